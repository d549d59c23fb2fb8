"""A sentence's annotation as plain values, which is what edits replace."""

from collections.abc import Mapping

from core.treebank import NO_HEAD, Field, Sentence, Tree

Row = tuple[str, ...]  # a word's ten fields
Annotation = tuple[Row, ...]  # word 1 comes first

BLANK = "_"
TAGS = (Field.LEMMA, Field.UPOS, Field.XPOS, Field.FEATS)


def annotation_of(sentence: Sentence) -> Annotation:
    """Its arcs are those of the sentence's tree, which is UD even where the file is not."""
    text = sentence.treebank.text.data
    written = tuple(tuple(str(text[start:end], "utf-8").split("\t")) for start, end in _extents(sentence))
    return written if sentence.problem else with_arcs(written, sentence.tree)


def forms_of(annotation: Annotation) -> tuple[str, ...]:
    return tuple(row[Field.FORM] for row in annotation)


def arcs_in(annotation: Annotation) -> Tree:
    """It may have cycles, and words with NO_HEAD."""
    return Tree.as_written([row[Field.HEAD] for row in annotation], [row[Field.DEPREL] for row in annotation])


def with_arcs(annotation: Annotation, tree: Tree) -> Annotation:
    """Only the arcs that differ are written, so an unusable head stays as it is until it is replaced."""
    old, values = arcs_in(annotation), {}
    for word in tree.words:
        head, label = tree.arc(word)
        if head != old.heads[word]:
            values[word, Field.HEAD] = BLANK if head == NO_HEAD else str(head)
        if label != old.labels[word]:
            values[word, Field.DEPREL] = label
    return with_values(annotation, values)


def with_values(annotation: Annotation, values: Mapping[tuple[int, Field], str]) -> Annotation:
    """`values` are by word ID and field."""
    rows = list(annotation)
    for (word, field), value in values.items():
        rows[word - 1] = (*rows[word - 1][:field], value, *rows[word - 1][field + 1 :])
    return tuple(rows)


def differences(old: Annotation, new: Annotation) -> dict[tuple[int, Field], str]:
    """The values of `new` that `old` does not have."""
    return {
        (word, field): after[field]
        for word, (before, after) in enumerate(zip(old, new, strict=True), 1)
        if before != after
        for field in Field
        if before[field] != after[field]
    }


def text_with(sentence: Sentence, annotation: Annotation) -> str:
    """The sentence's own lines, with this annotation in their fields."""
    treebank, pieces = sentence.treebank, []
    start, end = treebank.spans[sentence.index].tolist()
    for (row_start, row_end), row in zip(_extents(sentence), annotation, strict=True):
        pieces += [str(treebank.text.data[start:row_start], "utf-8"), "\t".join(row)]
        start = row_end
    return "".join([*pieces, str(treebank.text.data[start:end], "utf-8")])


def _extents(sentence: Sentence) -> list[list[int]]:
    """Where each word's ten fields start and end in the treebank's text."""
    return (
        sentence.treebank.bounds[sentence.first : sentence.first + len(sentence), [0, -1]] - [0, 1]
    ).tolist()
