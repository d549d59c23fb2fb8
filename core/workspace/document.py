"""What is open: a gold treebank, the edits and marks made to it, and parses of it."""

from dataclasses import dataclass, field
from pathlib import Path

from core.editing.adjudication import Version
from core.editing.annotation import Annotation
from core.editing.history import History
from core.editing.marks import ReviewMark
from core.evaluation.review import Changes
from core.files import file_title
from core.representations import Representation
from core.treebank import Treebank, read_text
from core.workspace.parse import Parse


@dataclass(eq=False)
class Document:
    gold: Treebank = field(default_factory=lambda: read_text("", ""))  # as edited; in UD, unless it is PML
    paths: tuple[Path, ...] = ()  # the files or the folder, as they were asked for
    encoding: str | None = None  # where the user has named one
    declared: Representation | None = None  # what the files are in
    loading: bool = False  # `gold` is only the beginning of the file
    parses: list[Parse] = field(default_factory=list)
    parse: Parse | None = None  # the one on show
    index: int = 0  # of the sentence on show
    changes: dict[Representation, Changes] = field(default_factory=dict)
    marks: dict[int, ReviewMark] = field(default_factory=dict)  # by sentence
    stray_marks: list[ReviewMark] = field(default_factory=list)  # their sentences are no longer there
    versions: tuple[Version, ...] = ()  # the two annotations that `gold` is being decided from
    workspace_file: Path | None = None
    history: History = field(init=False)

    def __post_init__(self) -> None:
        self.history = History(self.gold)

    @property
    def path(self) -> Path | None:
        """For several files, the folder of the first."""
        return None if not self.paths else self.paths[0] if len(self.paths) == 1 else self.paths[0].parent

    @property
    def title(self) -> str:
        more = f" and {len(self.paths) - 1:,} more" * (len(self.paths) > 1)
        return (self.paths[0].name or str(self.paths[0].resolve().name)) + more if self.paths else ""

    @property
    def stem(self) -> str:
        """To name its exports by."""
        return file_title(self.path or Path("treebank"))

    def annotations(self, index: int) -> list[Annotation | None]:
        """A sentence in each of the `versions`."""
        return [version.annotation(index) for version in self.versions]

    @property
    def ready(self) -> bool:
        return len(self.gold) > 0 and not self.loading

    @property
    def has_ud(self) -> bool:
        return self.gold.source != "pml"

    @property
    def only_representation(self) -> Representation | None:
        """PML that came as CoNLL-U has lost the phrases that other conversions start from."""
        return None if self.has_ud or self.gold.header.has_phrases else self.declared

    @property
    def editable(self) -> bool:
        """PML's arcs are derived from its phrases, so there is nowhere to store an edit to them."""
        return self.ready and self.has_ud
