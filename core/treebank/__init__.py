"""Sentences, trees and CoNLL-U files."""

from core.treebank.column import Column, Field, Flags, Ints
from core.treebank.header import Header, Source
from core.treebank.origin import stamp_of
from core.treebank.problem import Problem
from core.treebank.reading import read_beginning, read_text, read_treebank
from core.treebank.sentence import Sentence
from core.treebank.tree import NO_HEAD, Tree, Trees, base
from core.treebank.treebank import Treebank
from core.treebank.writing import to_bytes, write_treebank

__all__ = [
    "NO_HEAD",
    "Column",
    "Field",
    "Flags",
    "Header",
    "Ints",
    "Problem",
    "Sentence",
    "Source",
    "Tree",
    "Treebank",
    "Trees",
    "base",
    "read_beginning",
    "read_text",
    "read_treebank",
    "stamp_of",
    "to_bytes",
    "write_treebank",
]
