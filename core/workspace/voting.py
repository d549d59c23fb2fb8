"""A vote among the open parses."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from core.errors import FileError
from core.jobs.queue import Job
from core.parsers.voting import vote
from core.progress import Progress
from core.representations import Catalogue, invert
from core.representations.hybrid.pml_step import NO_UD
from core.treebank import Treebank
from core.treebank.pairing import pair
from core.workspace.notice import Notice
from core.workspace.parse import Parse
from core.workspace.parse_reading import laid_over
from core.workspace.tasks import find_repairs
from core.workspace.workspace import Workspace

FEWEST_VOTERS = 3  # of two, the first wins every tie


def open_experiment_parses(workspace: Workspace, folder: Path) -> None:
    """They join the open parses, if the experiment was tested on the open treebank, or on part of it."""
    document = workspace.document

    def take(parses: list[Parse]) -> None:
        for parse in parses if document is workspace.document else ():
            workspace.add_parse(parse, show=False)

    workspace.worker.request(("voters", folder), partial(read_experiment_parses, document.gold, folder), take)


def read_experiment_parses(gold: Treebank, folder: Path, progress: Progress) -> list[Parse]:
    from core.workspace.experiment_parses import read_parses

    cells = read_parses(folder, progress)
    if not cells:
        raise FileError(folder, None, "The experiment has no finished parse yet.")
    if cells[0].gold.source == "pml":
        raise FileError(folder, None, NO_UD)
    return [laid_over(gold, cell.parse, pair(gold, cell.gold.with_trees(cell.parse.trees))) for cell in cells]


def start_vote(workspace: Workspace, voters: Sequence[Parse]) -> None:
    document = workspace.document

    def take(parse: Parse) -> None:
        if document is workspace.document:
            workspace.add_parse(parse, show=False)
            workspace.show_parse(parse, in_its_representation=True)
        else:
            document.parses.append(parse)  # the tour gives the document back
            workspace.notified.emit(Notice("The vote was for a treebank that is not on show.", "note"))

    task = partial(vote_parses, document.gold, list(voters), workspace.careful)
    workspace.jobs.add(Job(f"Vote among {len(voters)} parses", task, take))


def vote_parses(gold: Treebank, voters: Sequence[Parse], careful: bool, progress: Progress) -> Parse:
    """It runs in a child process. Gold lends only its words."""
    inverted = []
    for done, parse in enumerate(voters):
        part = progress.part(0.8 * done / len(voters), 0.8 * (done + 1) / len(voters))
        representation = find_repairs(gold, parse, part) if careful else parse.representation
        inverted.append(invert(gold, representation, parse.trees))
    return Parse(
        f"{'careful ' * careful}vote of {len(voters)}",
        Catalogue().representation("ud", gold.source),
        vote(inverted, progress.part(0.8, 1)),
        max(parse.seen_in_training for parse in voters),
    )
