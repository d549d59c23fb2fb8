"""Values to complete a field with."""

from functools import partial

from core.editing.annotation import BLANK
from core.editing.values import standard_values, values_in_use
from core.events import Event
from core.representations import Representation
from core.treebank import Field
from core.workspace.workspace import Workspace


class Suggestions:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.arrived: Event[[]] = Event()
        self._in_use: dict[Representation, dict[Field, list[str]]] = {}
        self._typed: dict[Field, dict[str, None]] = {}
        workspace.opened.subscribe(self._in_use.clear)
        workspace.opened.subscribe(self._typed.clear)

    def values(self, field: Field, within: Representation) -> list[str]:
        """Commonest first. Until the treebank's own have `arrived`, there are only the standard ones."""
        space, document = self.workspace, self.workspace.document
        if within not in self._in_use and not space.worker.has(key := ("suggestions", document, within)):
            task = partial(values_in_use, document.gold, within)
            space.worker.request(key, task, partial(self._take, document, within))
        in_use, standard = (
            self._in_use.get(within, {}).get(field, []),
            standard_values(field, document.gold.source),
        )
        return list(dict.fromkeys([*in_use, *self._typed.get(field, ()), *standard]))

    def remember(self, field: Field, value: str) -> None:
        self._typed.setdefault(field, {}).update(dict.fromkeys(set(value.split("|")) - {"", BLANK}))

    def _take(self, document: object, within: Representation, found: dict[Field, list[str]]) -> None:
        if document is self.workspace.document:
            self._in_use[within] = found
            self.arrived.emit()
