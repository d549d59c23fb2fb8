"""From the XML of one sentence to its words and its tree."""

import re
from typing import NamedTuple

from core.treebank.limits import MAX_SENTENCE_WORDS
from core.treebank.pml.documents import Document, Layers, Xml, items_of, name_of, parts_of, text_of
from core.treebank.pml.elements import UNFILLED, Element, WrittenTree

PHRASE_TYPE_IN = {"xinfo": "xtype", "coordinfo": "coordtype", "pmcinfo": "pmctype"}


class BrokenSentence(Exception):
    def __init__(self, element: Xml, cause: str) -> None:
        self.line, self.cause = element.sourceline, cause


class Word(NamedTuple):
    form: str
    lemma: str
    tag: str
    space_after: bool


def read_sentence(xml: Xml, document: Document, layers: Layers) -> tuple[list[Word], WrittenTree]:
    reader = _Reader(document, layers)
    root = reader.node(xml)
    root.name = ""
    if not 0 < len(reader.words) <= MAX_SENTENCE_WORDS:
        cause = f"The sentence has {len(reader.words):,} words; it needs from 1 to {MAX_SENTENCE_WORDS:,}."
        raise BrokenSentence(xml, cause)
    reader.words.sort(key=lambda found: found[0])
    for number, (_, element, _) in enumerate(reader.words, 1):
        element.word = number
    return [word for _, _, word in reader.words], WrittenTree(root, reader.repairs)


class _Reader:
    def __init__(self, document: Document, layers: Layers) -> None:
        self.document, self.layers = document, layers
        self.words: list[tuple[int, Element, Word]] = []  # with their `ord`
        self.repairs: list[str] = []

    def node(self, xml: Xml) -> Element:
        parts = parts_of(xml)
        node = Element(_name(parts.get("role")), children=self._children(parts, room_for_phrase=True))
        word = node
        if phrase := node.phrase:
            word = Element(UNFILLED)
        if "reduction" in parts:
            word.reduction = text_of(parts["reduction"])
        if "m.rf" in parts:
            if phrase:
                self.repairs.append(f"the holder of the {phrase.name} phrase is also a word")
                node.children.append(word)
            order = text_of(parts.get("ord"))
            if not re.fullmatch(r"[-+]?[0-9]{1,18}", order):
                raise BrokenSentence(xml, "A node with <m.rf> needs a whole number in <ord>.")
            self.words.append((int(order), word, self._word(parts["m.rf"])))
        return node

    def _children(self, parts: dict[str, Xml], room_for_phrase: bool) -> list[Element]:
        children = []
        for xml in parts.get("children", ()):
            if name_of(xml) == "node":
                children.append(self.node(xml))
                continue
            if name_of(xml) not in PHRASE_TYPE_IN:
                cause = f"<children> holds <{name_of(xml)}>; use node, {', '.join(PHRASE_TYPE_IN)}."
                raise BrokenSentence(xml, cause)
            inner = parts_of(xml)
            phrase = Element(_name(inner.get(PHRASE_TYPE_IN[name_of(xml)])), is_phrase=True)
            phrase.children = self._children(inner, room_for_phrase=False)
            if not phrase.children:
                self.repairs.append(f"the {phrase.name} phrase has no members")
            elif room_for_phrase:
                children.append(phrase)
                room_for_phrase = False
            else:
                self.repairs.append(f"the {phrase.name} phrase has no node of its own")
                children.append(Element(UNFILLED, children=[phrase]))
        return children

    def _word(self, reference: Xml) -> Word:
        layer, morphology = self.layers.follow(self.document, reference, ".m")
        if morphology is None:
            raise BrokenSentence(reference, f"{layer.path.name} has no word “{text_of(reference)}”.")
        parts = parts_of(morphology)
        tokens = items_of(parts.get("w.rf"))
        last = self.layers.follow(layer, tokens[-1], ".w")[1] if tokens else None
        joined = last is not None and text_of(last.find("{*}no_space_after")) == "1"
        form, lemma, tag = (text_of(parts.get(key)) for key in ("form", "lemma", "tag"))
        tag = re.sub(r"[\[\] ]", "", tag).replace(UNFILLED, "")
        return Word(form or "_", lemma or "_", tag or "_", not joined)


def _name(xml: Xml | None) -> str:
    return text_of(xml).replace(" ", "_") or UNFILLED
