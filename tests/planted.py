"""A treebank so regular that any parser finds its two errors."""

from itertools import product

WRONG_HEAD, WRONG_LABEL = 7, 20  # sentences


def simple_text(errors=True):
    lines = []
    nouns = ["cat", "dog", "bird", "fox"]
    for index, (subject, verb, thing) in enumerate(product(nouns, ["sees", "hears", "likes"], nouns)):
        words = [
            ("a", "DET", 2, "det"),
            (subject, "NOUN", 3, "nsubj"),
            (verb, "VERB", 0, "root"),
            ("the", "DET", 3 if errors and index == WRONG_HEAD else 5, "det"),
            (thing, "NOUN", 3, "obl" if errors and index == WRONG_LABEL else "obj"),
        ]
        lines.append(f"# sent_id = s{index}")
        for word, (form, tag, head, label) in enumerate(words, 1):
            lines.append(f"{word}\t{form}\t{form}\t{tag}\t_\t_\t{head}\t{label}\t_\t_")
        lines.append("")
    return "\n".join(lines) + "\n"
