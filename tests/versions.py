"""Versions of a text: with ids, or tokenised and split at random."""

from itertools import pairwise

from core.treebank import Tree, read_text
from tests.trees import conllu, with_mistakes

LABELS = ["nsubj", "obj", "obl:arg", "case", "cop", "aux", "det", "punct", "conj", "cc"]


def version(*sentences, name="text"):
    """From "s1: some words" or "some words". Each word hangs on the first; "#dep" gives them that label."""
    return read_text(written(*sentences), name)


def written(*sentences):
    blocks = []
    for sentence in sentences:
        sent_id, _, words = sentence.rpartition(": ")
        words, _, label = words.partition(" #")
        arcs = (
            f"{form}/X/{'_' if label == '_' else int(place > 0)}/{label or 'dep'}"
            for place, form in enumerate(words.split())
        )
        blocks.append(f"# sent_id = {sent_id}\n" * bool(sent_id) + conllu(" ".join(arcs)))
    return "".join(blocks)


def cut(sequence, random, chance):
    places = [place for place in range(1, len(sequence)) if random.random() < chance]
    return [sequence[start:end] for start, end in pairwise([0, *places, len(sequence)])]


def tokenised(text, random):
    """Each token as its form and its words."""
    tokens = []
    for form in cut(text, random, 0.6):
        words = [form]
        if random.random() < 0.25:
            words = cut(form, random, 0.7) if len(form) > 1 and random.random() < 0.6 else []
            words += random.choices(["a", "A", "č", "ab"], k=max(0, 2 - len(words)) + (random.random() < 0.2))
        elif len(form) > 1 and random.random() < 0.1:
            form = form[0] + random.choice(" \u00a0") + form[1:]
        tokens.append((form, words if len(words) > 1 else [form]))
    return tokens


def annotated(tokens, random):
    """One sentence, mostly a chain, so that two annotations often agree."""
    forms = [word for _, words in tokens for word in words]
    chain = Tree([0, *range(len(forms))], ["", *(LABELS[ord(form[0]) % len(LABELS)] for form in forms)])
    tree, lines, word = with_mistakes(chain, random, LABELS), [], 0
    for token, words in tokens:
        if len(words) > 1:
            lines.append(f"{word + 1}-{word + len(words)}\t{token}" + "\t_" * 8)
        for form in words:
            word += 1
            lines.append(f"{word}\t{form}\t_\tX\t_\t_\t{tree.heads[word]}\t{tree.labels[word]}\t_\t_")
    return "\n".join([*lines, "", ""])


def two_tokenisations(random):
    """CoNLL-U twice, for the same characters. Some parts are tokenised alike, and most are not."""
    versions = ["", ""]
    for _ in range(random.randint(1, 4)):
        text = "".join(random.choices("abAč", k=random.randint(1, 14)))
        shared = tokenised(text, random) if random.random() < 0.4 else None
        for side in (0, 1):
            sentences = cut(shared or tokenised(text, random), random, 0.15)
            versions[side] += "".join(annotated(tokens, random) for tokens in sentences)
    return versions
