"""The files that nothing may be written over while a document is open."""

import os
from pathlib import Path

from core.editing.saving import why_kept_as_it_is
from core.errors import FileError
from core.files import resolved, same_file
from core.workspace.document import Document
from core.workspace.parse import Setup


def why_in_use(document: Document, path: Path) -> str:
    """Empty for a file that the whole treebank may be saved to."""
    own, setups = document.gold.files, (parse.model for parse in document.parses)
    uses = {
        "one of the treebank’s files, and would get the sentences of them all": own if len(own) > 1 else (),
        "part of an annotation that is being adjudicated": [version.path for version in document.versions],
        "part of an open parse": [
            file for parse in document.parses for file in parse.files if file not in own
        ],
        "what an open parse was trained on": [
            each.training for each in setups if isinstance(each, Setup) and each.training not in (None, *own)
        ],
        "the workspace": [document.workspace_file],
    }
    folders = resolved(path).parents
    for use, paths in uses.items():
        if any(same_file(each, path) or resolved(each) in folders for each in paths if each):
            return f"{path.name} is {use}."
    return why_kept_as_it_is(path)


def check_free(document: Document, path: Path) -> None:
    """Raises FileError for a file that an export must not replace."""
    if not os.path.exists(path):  # noqa: PTH110 (it never raises)
        return
    if any(same_file(file, path) for file in document.gold.files):
        raise FileError(path, None, "An export may not replace a file of the open treebank.")
    if reason := why_in_use(document, path):
        raise FileError(path, None, f"{reason} Choose another name.")
