"""treebench search"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from core.cli import options
from core.cli.terminal import (
    Bar,
    advising_representation,
    print_json,
    print_table,
    refuse_inputs,
    report_broken,
    warn,
)
from core.errors import TreebenchError
from core.progress import Progress
from core.wording import counted

if TYPE_CHECKING:
    from core.search import Corpus, Groups, Hit, Matches
    from core.treebank import Treebank
    from core.treebank.pairing import Pairing


@click.command("search")
@click.argument("path", metavar="IN", type=options.INPUT)
@click.argument("text", metavar="REQUEST")
@click.option("-r", "--representation", "name", help="Search in this one. By default, the one that IN is in.")
@click.option("--count", is_flag=True, help="Print just the number of matches.")
@click.option("--by", "keys", metavar="KEY", multiple=True, help="Group by a key such as W.lemma; up to two.")
@click.option(
    "--against", metavar="PARSED", type=options.INPUT, help="A parse of IN, for P: edges and blame."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the matches as a table (.csv, .tsv), or their sentences as a treebank (.conllu).",
)
@options.as_json
@options.rules
@options.reading
def command(
    path: Path,
    text: str,
    name: str | None,
    count: bool,
    keys: tuple[str, ...],
    against: Path | None,
    output: Path | None,
    as_json: bool,
    rules: tuple[Path, ...],
    skip_broken: bool,
) -> None:
    """Find a Grew request such as 'pattern { V -[obj]-> N }', or plain words, or a sentence id."""
    from core.search import RequestError, export, group_by, hits, parse_request, search
    from core.search.exporting import is_table
    from core.search.searching import MAX_KEPT_CELLS

    if count and keys:
        raise click.UsageError("--count prints one number, and --by one for each group; use one of them.")
    listing = not (count or keys or output)
    keep = is_table(output) if output else listing
    try:
        request = parse_request(text)
        with Bar() as progress:
            corpus = _open(path, name, against, rules, skip_broken, progress)
            if output:
                refuse_inputs(output, path, against)
            matches = search(corpus, request, MAX_KEPT_CELLS if keep or keys else 0, progress=progress)
            groups = group_by(corpus, matches, keys, progress) if keys else None
            if output:
                export(corpus, matches, output, groups, progress)
    except RequestError as error:
        raise TreebenchError(error.with_caret()) from error

    if listing:
        matches.require_complete()
    if as_json:
        print_json(_summary(matches, groups, hits(corpus, matches) if listing else None))
    elif count:
        click.echo(matches.count)
    elif groups:
        print_table([[*keys, "matches"], *([*values, size] for values, size in groups.groups)])
    else:
        if listing:
            sys.stdout.writelines(map(_line, hits(corpus, matches)))
        click.echo(f"Matches: {matches.count:,}. Sentences: {len(matches.found_sentences):,}.", err=True)


def _open(
    path: Path,
    name: str | None,
    against: Path | None,
    rules: tuple[Path, ...],
    skip_broken: bool,
    progress: Progress,
) -> Corpus:
    from core.search import Corpus
    from core.treebank import read_treebank

    # Broken sentences stay in place, so that the others keep their numbers; the search passes over them.
    treebank = read_treebank(path)
    report_broken(treebank.errors(), skip_broken)
    if not (name or against or rules):
        return Corpus(treebank)

    from core.cli.comparing import stop_if_broken
    from core.representations import as_gold, convert
    from core.representations.recognition import declared_or
    from core.representations.user_rules import user_catalogue
    from core.treebank.pairing import pair

    catalogue = user_catalogue(rules, treebank)
    shown = catalogue.representation(name or treebank.header.representation or "ud", treebank.source)
    if not against:
        return Corpus(convert(treebank, shown, progress))
    gold, parsed = as_gold(treebank), read_treebank(against)
    stop_if_broken(parsed, skip_broken)
    with advising_representation():
        made_in = declared_or(parsed, name, catalogue, gold)
    pairing = pair(gold, parsed)
    trees = pairing.trees_over(gold)
    _say_what_is_left_out(gold, pairing, int(trees.present.sum()))
    return Corpus.with_parse(gold, shown, trees, made_in, progress=progress)


def _say_what_is_left_out(gold: Treebank, pairing: Pairing, covered: int) -> None:
    from core.cli.comparing import print_left_out
    from core.treebank.gaps import describe_gaps, find_gaps

    ours, theirs = find_gaps(gold, pairing, with_problems_of_gold=False)
    gaps = {"gold": ours, "the parse": theirs}
    retokenised = (
        f"{counted(len(pairing.overlaps), 'sentence')} tokenised differently" if pairing.overlaps else ""
    )
    if left_out := ", and ".join(filter(None, [describe_gaps(gaps), retokenised])):
        whole = counted(len(gold), "sentence")
        warn(f"The parse's arcs are searched in {covered:,} of {whole}. Left out: {left_out}.")
        print_left_out(gaps, err=True)


def _line(hit: Hit) -> str:
    names = [f"{name}={node}:{form}" for name, (node, form) in hit.nodes.items()]
    names += [f"{name}={label}" for name, label in hit.edges.items()]
    context = f"{hit.left} [{hit.text}] {hit.right}".strip()
    place = [str(hit.sentence + 1), *filter(None, [hit.file]), hit.sent_id]
    return "\t".join([*place, " ".join(names), context]) + "\n"


def _summary(matches: Matches, groups: Groups | None, hits: Iterable[Hit] | None) -> dict[str, Any]:
    summary: dict[str, Any] = {"count": matches.count, "sentences": len(matches.found_sentences)}
    if groups:
        summary["keys"] = groups.keys
        summary["groups"] = [{"values": values, "count": size} for values, size in groups.groups]
    if hits is not None:
        summary["matches"] = [
            {
                "sentence": hit.sentence + 1,
                **({"file": hit.file} if hit.file else {}),
                "sent_id": hit.sent_id or None,
                "nodes": {name: {"id": node, "form": form} for name, (node, form) in hit.nodes.items()},
                "edges": hit.edges,
            }
            for hit in hits
        ]
    return summary
