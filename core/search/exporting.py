"""Matches as a table with their context, or as a treebank."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from core.errors import FileError
from core.files import COMPRESSIONS, write_atomically
from core.progress import SILENT, Progress
from core.search.corpus import Corpus
from core.search.grouping import Groups
from core.search.matches import Matches, NodeId, node_id
from core.spreadsheets import inert
from core.treebank import Field, write_treebank

CONTEXT_WORDS = 8
DELIMITERS = {".csv": ",", ".tsv": "\t"}
REPORT_ROWS = 10_000


class Hit(NamedTuple):
    """One match in its context. `text` runs from its leftmost word to its rightmost."""

    sentence: int  # counted from 0
    file: str  # empty unless the treebank has several
    sent_id: str
    left: str
    text: str  # the whole sentence, if the match has no word
    right: str
    nodes: dict[str, tuple[NodeId, str]]  # name: ID and form
    edges: dict[str, str]  # name: label


def hits(corpus: Corpus, matches: Matches, rows: Iterable[int] | None = None) -> Iterator[Hit]:
    graph, sent_ids = corpus.graph(matches.enhanced), corpus.comments("sent_id")
    forms = graph.field(Field.FORM)
    treebank = corpus.treebank
    files = [origin.name if len(treebank.origins) > 1 else "" for origin in treebank.origins]
    current, words, places = -1, [], {}
    for row in range(len(matches)) if rows is None else rows:
        sentence = matches.sentences.item(row)
        if sentence != current:
            nodes = slice(graph.starts[sentence], graph.starts[sentence + 1])
            current, words = sentence, [forms.values[code] for code in forms.codes[nodes].tolist()]
            ids = map(node_id, graph.ids[nodes].tolist(), graph.decimals[nodes].tolist())
            places = {node: place for place, node in enumerate(ids)}
        found = {name: matches.node(row, name) for name in matches.words}
        marked = [places[node] for node in found.values() if node] or [1, len(words) - 1]
        first, end = min(marked), max(marked) + 1
        yield Hit(
            sentence,
            files[treebank.origin_of[sentence]],
            sent_ids.values[sent_ids.codes[sentence]],
            " ".join(words[max(1, first - CONTEXT_WORDS) : first]),
            " ".join(words[first:end]),
            " ".join(words[end : end + CONTEXT_WORDS]),
            {name: (node, words[places[node]]) for name, node in found.items()},
            {name: str(matches.labels[matches.label_codes[name][row]]) for name in matches.edge_names},
        )


def export(
    corpus: Corpus, matches: Matches, path: Path, groups: Groups | None = None, progress: Progress = SILENT
) -> None:
    """A table for .csv and .tsv, with a column for each key of `groups`; the sentences for .conllu."""
    if is_table(path):
        matches.require_complete()
        _write_table(path, _match_rows(corpus, matches, groups, progress))
    else:
        write_treebank(corpus.treebank.select(matches.found_sentences), path)


def export_groups(groups: Groups, path: Path) -> None:
    if not is_table(path):
        raise FileError(path, None, "Groups are a table; use .csv or .tsv.")
    _write_table(path, [[*groups.keys, "matches"], *([*values, size] for values, size in groups.groups)])


def is_table(path: Path) -> bool:
    """False for a treebank. Any other name is refused."""
    suffix = path.suffix.lower()
    if suffix in DELIMITERS:
        return True
    if (Path(path.stem).suffix.lower() if suffix in COMPRESSIONS else suffix) == ".conllu":
        return False
    raise FileError(path, None, "End the name with .csv or .tsv for a table, or .conllu for a treebank.")


def _match_rows(
    corpus: Corpus, matches: Matches, groups: Groups | None, progress: Progress
) -> Iterator[Sequence[object]]:
    several = len(corpus.treebank.origins) > 1
    yield [
        *["sentence", *["file"] * several, "sent_id", "left", "match", "right"],
        *(f"{name}.{part}" for name in matches.words for part in ("id", "form")),
        *(f"{name}.label" for name in matches.edge_names),
        *(f"by {key}" for key in (groups.keys if groups else ())),
    ]
    for row, hit in enumerate(hits(corpus, matches)):
        if row % REPORT_ROWS == 0:
            progress.update(row / len(matches), "Writing matches")
        yield [
            *[hit.sentence + 1, *[hit.file] * several, hit.sent_id, hit.left, hit.text, hit.right],
            *(part for node in hit.nodes.values() for part in node),
            *hit.edges.values(),
            *(groups.groups[groups.of_match[row]].values if groups else ()),
        ]


def _write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with write_atomically(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig", newline="")  # Excel needs the mark to read UTF-8
        csv.writer(text, delimiter=DELIMITERS[path.suffix.lower()]).writerows(map(inert, row) for row in rows)
        text.detach()
