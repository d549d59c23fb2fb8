"""PML files: which belong together, and their XML."""

from collections.abc import Iterator
from functools import lru_cache
from os.path import normpath
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from core.errors import FileError
from core.files import read_at_most

MAX_FILE_BYTES = 128 * 2**20
MAX_TAGS = 5_000_000  # each takes far more memory than its bytes
LAYER_ROOTS = {".a": "lvadata", ".m": "lvmdata", ".w": "lvwdata"}

Xml: TypeAlias = etree._Element


def tree_files(paths: list[Path]) -> list[Path]:
    """The files with trees that the paths stand for."""
    found = dict.fromkeys(map(_tree_file, paths))
    # A knitted file beside its triple is the same document again.
    return [file for file in found if file.suffix == ".a" or file.with_suffix(".a") not in found]


def _tree_file(path: Path) -> Path:
    if path.suffix.lower() in (".a", ".pml"):
        return path
    trees = path.with_suffix(".A" if path.suffix.isupper() else ".a")
    if not trees.is_file():
        raise FileError(path, None, f"Its trees belong in {trees.name} beside it, which is missing.")
    return trees


def name_of(element: Xml) -> str:
    return element.tag.rpartition("}")[2]


def parts_of(element: Xml) -> dict[str, Xml]:
    return {name_of(child): child for child in element}


def text_of(element: Xml | None) -> str:
    """On one line and with no tabs, so that it can stand in a column."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def items_of(element: Xml | None) -> list[Xml]:
    """A list wraps each item in LM, but a single item may stand without it."""
    if element is None:
        return []
    return element.findall("{*}LM") or ([element] if len(element) or text_of(element) else [])


class Document:
    """One file of one layer."""

    def __init__(self, path: Path, layer: str) -> None:
        self.path, self.root = path, _parse(path)
        if name_of(self.root) != LAYER_ROOTS[layer]:
            found, expected = name_of(self.root), LAYER_ROOTS[layer]
            cause = f"It starts with <{found}>, where the Latvian Treebank’s PML has <{expected}>."
            raise FileError(path, self.root.sourceline, cause)
        self.files = {file.get("id"): file for file in self.root.iterfind("{*}head/{*}references/{*}reffile")}
        self.by_id = {item.get("id"): item for item in self.root.iter("{*}m", "{*}w")}

    def sentences(self) -> Iterator[Xml]:
        return iter(items_of(self.root.find("{*}trees")))

    def referenced_path(self, key: str, layer: str) -> Path:
        """A document may name only a file of that layer, in or below the folder above its own."""
        if key not in self.files:
            raise FileError(self.path, None, f"It refers to “{key}#…”, but has no <reffile> with that id.")
        href = self.files[key].get("href", "")
        folder = self.path.absolute().parent
        path = Path(normpath(folder / href.replace("\\", "/")))
        if path.suffix.lower() != layer or not path.is_relative_to(normpath(folder / "..")):
            cause = f"“{href}” must name a {layer} file beside this one, or at most one folder up."
            raise FileError(self.path, self.files[key].sourceline, cause)
        return path


class Layers:
    """Follows references from layer to layer. Only the files of the document at hand are kept."""

    def __init__(self) -> None:
        self._open = lru_cache(maxsize=8)(self._referenced)

    def follow(self, source: Document, reference: Xml, layer: str) -> tuple[Document, Xml | None]:
        """The element meant, and its file. In a knitted file, the reference holds the content itself."""
        if len(reference):
            return source, reference
        key, _, identifier = text_of(reference).rpartition("#")
        target = self._open(source, key or layer[1:], layer)
        return (source, None) if target is None else (target, target.by_id.get(identifier))

    def _referenced(self, source: Document, key: str, layer: str) -> Document | None:
        if layer == ".w" and key not in source.files:
            return None
        path = source.referenced_path(key, layer)
        if path.is_file():
            return Document(path, layer)
        if layer == ".w":  # it adds only the spacing
            return None
        raise FileError(
            source.path, source.files[key].sourceline, f"Its words are in {path}, which is missing."
        )


def _parse(path: Path) -> Xml:
    content = read_at_most(path, MAX_FILE_BYTES)
    if content is None:
        raise FileError(path, None, f"A PML file may hold at most {MAX_FILE_BYTES >> 20} MiB.")
    if content.count(b"<") > MAX_TAGS:
        raise FileError(path, None, f"A PML file may hold at most {MAX_TAGS:,} tags.")
    # The parser also refuses nesting deeper than 256 elements, which bounds every recursion over a tree.
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        told = error.msg.replace("\n", "")
        too_deep = "Excessive depth" in told
        cause = "Elements may be nested at most 256 deep" if too_deep else f"This is not valid XML: {told}"
        raise FileError(path, error.lineno, f"{cause}.") from error
    for entity in root.iter(etree.Entity):
        raise FileError(
            path, entity.sourceline, f"Entities such as {entity.text} are not read; write it out."
        )
    return root
