"""treebench agree"""

from functools import partial
from pathlib import Path
from typing import Any

import click

from core.cli import options
from core.cli.terminal import Bar, print_json, print_table, warn
from core.errors import TreebenchError

PRINTED_CONFUSIONS = 10


@click.command("agree")
@click.argument("a_path", metavar="A", type=options.INPUT)
@click.argument("b_path", metavar="B", type=options.INPUT)
@click.option("-r", "--representation", "name", help="What to compare them in. UD by default.")
@click.option(
    "--from", "undeclared", metavar="REP", help="What a file is in that is not UD and does not say so."
)
@click.option("--no-punct", is_flag=True, help="Leave out words that either side tags PUNCT.")
@click.option("--subtypes", is_flag=True, help="Compare whole labels, such as nmod:poss.")
@options.as_json
@options.rules
@options.reading
def command(
    a_path: Path,
    b_path: Path,
    name: str | None,
    undeclared: str | None,
    no_punct: bool,
    subtypes: bool,
    as_json: bool,
    rules: tuple[Path, ...],
    skip_broken: bool,
) -> None:
    """Measure the agreement between two annotations, each a file or a folder. Neither is gold."""
    from core.cli.comparing import print_left_out, read_both
    from core.evaluation.agreement import common_representation, in_common_terms, measure_agreement
    from core.evaluation.scores import Scoring
    from core.representations.recognition import UndeclaredRepresentation
    from core.representations.user_rules import user_catalogue

    catalogue, versions = user_catalogue(rules), read_both(a_path, b_path, skip_broken)
    try:
        a, b = map(partial(in_common_terms, catalogue=catalogue, undeclared=undeclared), versions)
    except UndeclaredRepresentation as error:
        advice = f"Pass --from with its representation (perhaps {error.guess}), or --from ud if it is UD."
        raise TreebenchError(f"{error} {advice}") from error
    representation = common_representation(a, b, name, catalogue)
    with Bar() as progress:
        agreement = measure_agreement(a, b, representation, Scoring(not no_punct, subtypes), progress)

    if left_out := agreement.left_out():
        warn(f"The figures leave out {left_out}.")
    if as_json:
        print_json(agreement.summary())
    else:
        _print_agreement(agreement.summary(), left_out)
        print_left_out({"A": agreement.a.gaps, "B": agreement.b.gaps})


def _print_agreement(summary: dict[str, Any], left_out: str) -> None:
    from core.evaluation.agreement import describe_extent, figures_of

    click.echo(describe_extent(summary) + f"\nLeft out: {left_out}" * bool(left_out) + "\n")
    print_table(figures_of(summary).items())
    if confusions := summary["confusions"][:PRINTED_CONFUSIONS]:
        click.echo()
        rows = ([f"{each['a']} / {each['b']}", each["words"]] for each in confusions)
        print_table([["Label in A / in B", "Words"], *rows])
