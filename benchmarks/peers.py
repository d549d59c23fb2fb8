"""The same work done with udapi, conllu, udeval and MaltParser, each in the quickest way that we know."""

import gc
import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import ROOT, Command, megabytes_with_children

UDAPY = [Path(sys.executable).with_name("udapy"), "-q"]
UDEVAL = [Path(sys.executable).with_name("udeval"), "--multiple-roots-okay"]

# Each request, and the same count through udapi over `nodes`, the words of all sentences.
REQUESTS = {
    "two nodes": (
        "pattern { V [upos=VERB]; V -[nsubj]-> S }",
        "sum(1 for s in nodes if s.deprel == 'nsubj' and s.parent.upos == 'VERB')",
    ),
    "three nodes": (
        "pattern { V -[1=nsubj]-> S; V -[obj]-> O; O << S }",
        "sum(1 for o in nodes if o.deprel == 'obj'"
        " for s in o.parent.children if s.udeprel == 'nsubj' and o.precedes(s))",
    ),
    "without": (
        "pattern { N [upos=NOUN, Number=Sing] } without { N -[det]-> * }",
        "sum(1 for n in nodes if n.upos == 'NOUN' and n.feats['Number'] == 'Sing'"
        " and not any(c.deprel == 'det' for c in n.children))",
    ),
}
# Crossing arcs, arc lengths, depths and labels.
STATISTICS = """(lambda words: (
    sum(n.is_nonprojective() for n in words), sum(abs(n.ord - n.parent.ord) for n in words),
    sum(n.get_attrs(['depth'], stringify=False)[0] for n in words), len({n.deprel for n in words})
))(list(nodes))"""

# Like udapy, these collect no garbage and leave without freeing the trees.
_UDAPI = """
import gc, os, sys
gc.disable()
from udapi.core.document import Document
nodes = Document(sys.argv[1]).nodes
print({}, flush=True)
os._exit(0)
"""
_CONLLU = """
import gc, os, sys, conllu
gc.disable()
with open(sys.argv[1], encoding="utf-8") as source, open(sys.argv[2], "w", encoding="utf-8") as target:
    target.writelines(sentence.serialize() for sentence in conllu.parse_incr(source))
os._exit(0)
"""


def udapi_value(expression: str, path: Path) -> Command:
    return [sys.executable, "-c", _UDAPI.format(expression), path]


def udapi_copy(source: Path, target: Path) -> Command:
    return [*UDAPY, "read.Conllu", f"files={source}", "write.Conllu", f"files={target}"]


def conllu_copy(source: Path, target: Path) -> Command:
    return [sys.executable, "-c", _CONLLU, source, target]


def udapi_scores(gold: Path, parse: Path) -> Command:
    """UAS and LAS, where the words are the same."""
    readers = ["read.Conllu", f"files={gold}", "zone=gold", "read.Conllu", f"files={parse}", "zone=parse"]
    return [*UDAPY, *readers, "ignore_sent_id=1", "eval.Parsing", "gold_zone=gold"]


def udapi_tikz(path: Path, sent_id: str) -> Command:
    return [*UDAPY, "read.Conllu", f"files={path}", f"sent_id_filter=^{sent_id}$", "write.Tikz"]


def malt_jar() -> Path | None:
    named = os.environ.get("TREEBENCH_MALT_JAR")
    return Path(named).resolve() if named else next((ROOT / ".malt").glob("maltparser-*.jar"), None)


def malt(*arguments: object) -> Command:
    """With its default settings. It keeps its model in the working folder."""
    return ["java", "-jar", malt_jar(), "-c", "malt", *arguments]


def write_for_malt(path: Path, gold: Path) -> None:
    from core.parsers.malt.conllx import automatic_tag, write_conllx
    from core.treebank import read_treebank

    treebank = read_treebank(gold)
    write_conllx(path, treebank, automatic_tag(treebank), treebank.trees.labels.used_values())


class Loaded(NamedTuple):
    """What udapi takes once it is running, as the window is."""

    reading: float
    searching: float
    writing: float
    empty_megabytes: float
    megabytes: float


def time_loaded_udapi(path: Path, target: Path, count: str) -> Loaded:
    """For a process of its own."""
    import udapi.core.document

    gc.disable()
    empty, started = megabytes_with_children(), time.perf_counter()
    document = udapi.core.document.Document(str(path))
    reading, megabytes = time.perf_counter() - started, megabytes_with_children()
    started = time.perf_counter()
    eval(count, {"nodes": document.nodes})
    searched = time.perf_counter()
    document.store_conllu(str(target))
    writing = time.perf_counter() - searched
    gc.freeze()  # or leaving would take longer than all of this
    return Loaded(reading, searched - started, writing, empty, megabytes)


def time_conllu_reading(path: Path) -> float:
    """For a process of its own."""
    import conllu

    gc.disable()
    started = time.perf_counter()
    conllu.parse(path.read_text("utf-8"))
    return time.perf_counter() - started
