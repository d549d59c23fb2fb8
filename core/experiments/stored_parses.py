"""A parse from the folder of an experiment or a study, which may have come from anywhere."""

from pathlib import Path
from tokenize import TokenError

import numpy as np

from core.errors import FileError
from core.experiments.storage import DAMAGE, finite
from core.parsers.runs import Output, read_output
from core.treebank import Treebank, Trees
from core.treebank.tree import NO_HEAD


def read_parse(path: Path, gold: Treebank | None = None) -> Output:
    """Well-formed trees; over the words of `gold`, if that is given."""
    try:
        output = read_output(path)
        finite(output.seen_in_training)
        if not _well_formed(output.trees):
            raise ValueError("not trees")
    except (*DAMAGE, RuntimeError, SyntaxError, TokenError) as error:  # NumPy reads a header as Python
        raise FileError(path, None, "The stored parse is damaged.") from error
    if gold is not None and not np.array_equal(output.trees.starts, gold.trees.starts):
        raise FileError(path, None, "It is not a parse of the test sentences that are kept beside it.")
    return output


def _well_formed(trees: Trees) -> bool:
    starts, heads, labels = trees.starts, trees.heads, trees.labels
    return bool(
        all(array.ndim == 1 and array.dtype.kind == "i" for array in (starts, heads, labels.codes))
        and (starts[0], starts[-1], len(labels.codes)) == (0, len(heads), len(heads))
        and all(isinstance(label, str) for label in labels.values)
        and ((labels.codes >= 0) & (labels.codes < len(labels.values))).all()
        and (trees.lengths >= 0).all()
        and ((heads >= NO_HEAD) & (heads <= trees.lengths[trees.sentence_of])).all()
        and (trees.depths() >= 0).all()
    )
