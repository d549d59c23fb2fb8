"""Search with Grew's request language or with plain text; docs/search.md describes both.

Sentences count from 0, as in the treebank. Words are named by their IDs, and 0 is the anchor.

    corpus = Corpus(treebank)                     # already in the representation to search
    corpus = Corpus.with_parse(ud_gold, shown, parsers_own_trees, made_in, scoring)     # converts both
    matches = search(corpus, text)
    groups = group_by(corpus, matches, ["e.label", "D.upos"])       # one or two keys
    matches.select(groups.of_match == 3)                            # the matches of groups.groups[3]
    export(corpus, matches, path)                                   # .csv, .tsv or .conllu

Keep a corpus for the next request; it cannot be pickled. `Matches`, `Groups` and `RequestError` can. Counts
are always exact, but past a limit only some rows are kept, and then `group_by` and a table export refuse.

Plain text gives `matches.plain`, and the names `first` and `last` for the ends of the phrase. Both are 0
where a sentence id was found.

A long search reports progress and keeps its memory bounded. To cancel it, end its process.
"""

from core.search.corpus import Corpus
from core.search.exporting import Hit, export, export_groups, hits
from core.search.grouping import UNDEFINED, Group, Groups, group_by
from core.search.matches import Matches
from core.search.parsing import parse_request
from core.search.request import RequestError
from core.search.searching import search

__all__ = [
    "UNDEFINED",
    "Corpus",
    "Group",
    "Groups",
    "Hit",
    "Matches",
    "RequestError",
    "export",
    "export_groups",
    "group_by",
    "hits",
    "parse_request",
    "search",
]
