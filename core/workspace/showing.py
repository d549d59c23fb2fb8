"""The panes that the workspace has on show."""

from core.workspace.adjudicator import adjudication_panes
from core.workspace.looks import dressed
from core.workspace.panes import Row, panes_of
from core.workspace.workspace import Workspace


def rows_on_show(space: Workspace) -> list[Row]:
    if (view := space.view) is None:
        return []
    if space.document.versions and space.compared is None:
        rows = adjudication_panes(space.document, view, space.representation, space.ud)
    else:
        rows = panes_of(view, space.representation, space.compared, space.phrases_shown)
    return dressed(rows, view, space.look)
