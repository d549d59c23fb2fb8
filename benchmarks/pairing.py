"""Time `eval` and `agree` on versions that must be paired or aligned, beside udeval and at a larger size.

python -m benchmarks.pairing TREEBANK

TREEBANK is uncompressed UD. The other versions are made from it. Times are CPU seconds of all processes.
"""

import json
import re
import resource
import tempfile
from pathlib import Path
from random import Random

import click

from benchmarks.processes import PEERS, TREEBENCH, run


@click.command(help=__doc__)
@click.argument("treebank", type=click.Path(exists=True, path_type=Path))
@click.option("--copies", default=10, show_default=True, help="The size of the second round.")
def main(treebank: Path, copies: int) -> None:
    sentences = treebank.read_text("utf-8").strip().split("\n\n")
    with tempfile.TemporaryDirectory() as folder:
        for size in (1, copies):
            gold = [_copy(sentence, copy) for copy in range(size) for sentence in sentences]
            versions = {
                "the same words": gold,
                "shuffled, a tenth missing": Random(1).sample(gold, len(gold) * 9 // 10),
                "retokenised throughout": list(map(_retokenised, gold)),
            }
            paths = [Path(folder, name) for name in ("gold", "other")]
            paths[0].write_text("\n\n".join([*gold, ""]), "utf-8")
            print(f"{len(gold):,} sentences")
            for name, version in versions.items():
                paths[1].write_text("\n\n".join([*version, ""]), "utf-8")
                _time(name, paths, with_peer=size == 1 and len(version) == len(gold))


def _time(name: str, paths: list[Path], with_peer: bool) -> None:
    seconds, output = _cpu(*TREEBENCH, "eval", *paths, "--json")
    line = f"  {name}: eval {seconds:.2f} s, LAS {json.loads(output)['scores']['las']:.2f}"
    line += f"; agree {_cpu(*TREEBENCH, 'agree', *paths, '--json')[0]:.2f} s"
    if with_peer:
        peer, output = _cpu(PEERS / "udeval", "--multiple-roots-okay", *paths)
        line += f"; udeval {peer:.2f} s ({peer / seconds:.0f}x), LAS {re.findall(r'[0-9.]+', output)[1]}"
    print(line, flush=True)


def _cpu(*command: object) -> tuple[float, str]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = run(*command).output
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, output


def _copy(sentence: str, number: int) -> str:
    """With an id and a first word of its own."""
    return (
        re.sub(r"^(# sent_id = |1\t)", rf"\g<1>{number}", sentence, flags=re.MULTILINE)
        if number
        else sentence
    )


def _retokenised(sentence: str) -> str:
    """Its last word becomes a multiword token with a second word, unless it is in one already."""
    lines = [line for line in sentence.split("\n") if not re.match(r"[0-9]+\.", line)]
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    last = rows[-1]
    if not any(row[0].endswith(f"-{last[0]}") for row in rows):
        added = [str(int(last[0]) + 1), "x", "_", "X", "_", "_", last[0], "dep", "_", "_"]
        rows[-1:] = [[f"{last[0]}-{added[0]}", last[1], *"_" * 8], last, added]
    return "\n".join("\t".join([*row[:8], "_", row[9]]) for row in rows)


if __name__ == "__main__":
    main()
