"""What is open: a gold treebank, and parses of it."""

from dataclasses import dataclass, field
from pathlib import Path

from core.evaluation.review import Changes
from core.representations import Representation
from core.treebank import Treebank, read_text
from core.workspace.parse import Parse


@dataclass(eq=False)
class Document:
    gold: Treebank = field(default_factory=lambda: read_text("", ""))  # in UD, unless it is PML
    path: Path | None = None
    loading: bool = False  # `gold` is only the beginning of the file
    parses: list[Parse] = field(default_factory=list)
    parse: Parse | None = None  # the one on show
    index: int = 0  # of the sentence on show
    changes: dict[Representation, Changes] = field(default_factory=dict)

    @property
    def ready(self) -> bool:
        return len(self.gold) > 0 and not self.loading

    @property
    def has_ud(self) -> bool:
        return self.gold.source != "pml"
