"""Plant errors in 1% of a treebank's words, and count them among the top suspects.

python -m benchmarks.suspects TREEBANK [--seed N] [--hard]
"""

import time
from pathlib import Path

import click

from benchmarks.planting import Planter
from benchmarks.processes import verdict
from core.cli.terminal import print_table
from core.parsers.builtin import compile_kernels
from core.suspects import find_suspects
from core.treebank import read_treebank

SHARE = 0.01
TOPS = (25, 100, 500, 2000)
TARGET = 70  # of the top 100


@click.command(help=__doc__)
@click.argument("path", metavar="TREEBANK", type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=2027, help="Of the planting. The ranking was chosen with 1 and 2.")
@click.option("--hard", is_flag=True, help="Plant in the constructions that the parser gets wrong.")
def main(path: Path, seed: int, hard: bool) -> None:
    clean = read_treebank(path)
    compile_kernels()
    spoilt, planted = Planter(clean).plant(SHARE, seed, hard)
    started, cpu_started = time.perf_counter(), time.process_time()
    suspects = find_suspects(spoilt, clean.word_count)
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started

    is_restored = ~suspects.voted.differs_from(clean.trees)
    found = {top: [word for word in suspects.words[:top].tolist() if word in planted] for top in TOPS}
    found[len(suspects)] = [word for word in suspects.words.tolist() if word in planted]
    rows: list[list[object]] = [["Top", "Planted", "Heads", "Labels", "Suggestion is the original arc"]]
    for top, words in sorted(found.items()):
        kinds = [planted[word] for word in words]
        rows.append(
            [top, len(words), kinds.count("head"), kinds.count("label"), int(is_restored[words].sum())]
        )
    print(f"{path.name}: {len(planted):,} errors in {clean.word_count:,} words")
    print_table(rows)
    print(f"{seconds:.0f} s, and {cpu_seconds:.0f} s of processor time")
    print(f"At least {TARGET} of the top 100: {verdict(len(found[100]) >= TARGET)}")


if __name__ == "__main__":
    main()
