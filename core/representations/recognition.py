"""Which representation a file is in."""

from core.errors import FileError
from core.representations.catalogue import Catalogue
from core.representations.conversion import declared_representation
from core.representations.representation import Representation
from core.treebank import Treebank


class UndeclaredRepresentation(FileError):
    """A file that does not say what it is, and whose labels show that it is not UD."""

    def __init__(self, path: str, labels: list[str], guess: str) -> None:
        super().__init__(path, None, f"It has labels that only a transform writes ({', '.join(labels[:4])}).")
        self.args, self.guess = (path, labels, guess), guess


def representation_of(
    treebank: Treebank, named: str | None, catalogue: Catalogue, gold: Treebank | None = None
) -> Representation:
    """What the file declares, or else what the user named, or else UD. Name and file may not disagree.

    Labels that `gold` has too are no sign of a transform.
    """
    source = gold.source if gold is not None else treebank.source
    if treebank.header.representation is not None:
        declared = declared_representation(treebank, source)
        if named and catalogue.with_rules(declared.rules).representation(named, declared.source) != declared:
            raise FileError(treebank.name, 1, f"The file says that it is in {declared.name}, not in {named}.")
        return declared
    if named is None and gold is not None and source == "pml":
        if not gold.header.has_phrases:
            return declared_representation(gold)
        gold = None  # several conversions share their labels, so gold's own prove nothing
    if named is None:
        usual = set(gold.trees.labels.used_values()) if gold is not None else set()
        if telling := catalogue.telling_labels(
            sorted(set(treebank.trees.labels.used_values()) - usual), source
        ):
            guess = "+".join(dict.fromkeys(telling.values()))
            raise UndeclaredRepresentation(treebank.name, list(telling), guess)
    return catalogue.representation(named or "ud", source)


def declared_or(
    treebank: Treebank, name: str | None, catalogue: Catalogue, gold: Treebank | None = None
) -> Representation:
    """`name` counts only for a file that does not say what it is, and is plainly not UD."""
    try:
        return representation_of(treebank, None, catalogue, gold)
    except UndeclaredRepresentation:
        return representation_of(treebank, name, catalogue, gold)
