"""Suspects as rows of text."""

from core.suspects.finding import VOTERS, Suspect
from core.treebank import Field, Treebank

COLUMNS = ["Sentence", "Word", "Gold", "Suggested", "Parsers"]


def suspect_row(gold: Treebank, suspect: Suspect) -> list[str]:
    forms = gold[suspect.sentence].fields(Field.FORM)

    def arc(head: int, label: str) -> str:
        which = f" ({head})" * (forms.count(forms[head]) > 1)
        return f"{label} of {forms[head]}{which}" if head else label

    votes = f"{suspect.votes} of {len(VOTERS)}"
    return [
        f"{suspect.sentence + 1:,}",
        forms[suspect.word],
        arc(*suspect.gold),
        arc(*suspect.suggested),
        votes,
    ]
