"""Why the inverse of one of the sixteen spoilt an arc that the parser had right.

The inverse's steps for that arc are retraced in gold and in the parse together, until they part.
"""

from typing import NamedTuple

from core.representations.hybrid.ud_inverse import Reading
from core.representations.step import Message, Mistake
from core.treebank import base as base_of

CAUSES = {
    "wrong-base": "Wrong base of a phrase",
    "missing-phrase": "Missing phrase",
    "stray-phrase": "Stray phrase",
    "wrong-role": "Wrong role in a phrase",
    "broken-coordination": "Broken coordination",
    "wrong-conjunct": "Missing or stray conjunct",
}
_PHRASES = {"xpred": "complex predicate", "coord": "coordination", "pmc": "punctuated phrase"}


class Retracing(NamedTuple):
    gold: Reading
    parse: Reading

    def explain(self, word: int, carrier: int) -> Mistake:
        return self._from_carrier(carrier) or self._among_conjuncts(word)

    def _from_carrier(self, carrier: int) -> Mistake | None:
        """The carrier's arc is the same in both trees."""
        gold, parse = self
        if gold.labels[carrier].is_base:
            return self._at_pivot(carrier)
        if gold.owners(carrier)[0] != parse.owners(carrier)[0]:
            return self._in_owner_list(carrier, 0)
        return self._in_selection(carrier) if gold.selected[carrier] != parse.selected[carrier] else None

    def _at_pivot(self, base: int) -> Mistake | None:
        """A base carries the arc of the pivot above it, whose own label holds the relation."""
        gold, parse = self
        pivot, level = gold.heads[base], gold.level(base)
        if gold.continues_coordination(base) != parse.continues_coordination(base):
            return self._broken_coordination(pivot)
        if mistake := self._in_owner_list(pivot, level) or self._in_owner_list(pivot, level + 1):
            return mistake
        expected, found = gold.bases[pivot][level][2], parse.bases[pivot][level][2]
        word = gold.owners(pivot)[level + 1]
        same_head = gold.result.heads[word] == parse.result.heads[word]
        if expected != found and (same_head or base_of(expected) != base_of(found)):
            return Mistake("wrong-role", pivot, ("gave ", pivot, f" the role {found} in its phrase"))
        return None

    def _in_selection(self, word: int) -> Mistake | None:
        gold, parse = self
        while True:
            head = gold.heads[word]
            if gold.continues_coordination(word) != parse.continues_coordination(word):
                return self._broken_coordination(head)
            if gold.level(word) >= 0:
                return self._in_owner_list(head, gold.level(word))
            if (gold.heads[head], gold.labels[head].level) != (parse.heads[head], parse.labels[head].level):
                return self._broken_coordination(head)
            word = head

    def _broken_coordination(self, member: int) -> Mistake:
        gold, parse = self
        deed: Message
        if parse.labels[member].kind != "coord":
            deed = ("left ", member, " out of its coordination")
        elif gold.labels[member].kind != "coord":
            deed = ("took ", member, " as part of the coordination of ", parse.selected[member])
        elif gold.heads[member] != parse.heads[member]:
            deed = ("joined ", member, " to ", parse.heads[member], " rather than to ", gold.heads[member])
        else:
            deed = ("put ", member, " at the wrong level of a nested coordination")
        return Mistake("broken-coordination", member, deed)

    def _in_owner_list(self, pivot: int, level: int) -> Mistake | None:
        """Follow bases down both trees."""
        while True:
            bases = [(_base(self.gold, pivot, at), _base(self.parse, pivot, at)) for at in range(level + 1)]
            expected, found = bases[-1]
            if expected != found:  # an earlier difference shifts the later entries, so it is the one to blame
                return self._other_base(pivot, *next(pair for pair in bases if pair[0] != pair[1]))
            if not expected:
                return None
            pivot, level = expected, 0

    def _other_base(self, pivot: int, expected: int, found: int) -> Mistake:
        gold, parse = self
        in_gold, in_parse = ({base for base, _, _ in reading.bases.get(pivot, ())} for reading in self)
        # A pivot that heads several phrases may have lost or gained one, which shifts the others.
        shifted = found in in_gold and _link(gold, found) == _link(parse, found)
        missing = expected and (not found or shifted)
        stray = not missing and (not expected or expected in in_parse)
        base = expected if missing else found
        phrase = _PHRASES[(gold if missing else parse).labels[base].kind]
        if _link(gold, base) == _link(parse, base):
            if gold.level(base) != parse.level(base):
                return self._broken_coordination(pivot)
            if missing:
                deed: Message = ("did not label ", pivot, f" as the head of a {phrase}")
                return Mistake("missing-phrase", pivot, deed)
        if missing:
            deed = ("did not take ", expected, f" as the base of the {phrase} under ", pivot)
            return Mistake("missing-phrase", expected, deed)
        if stray:
            return Mistake("stray-phrase", found, ("made ", pivot, f" head a {phrase} built on ", found))
        deed = ("took ", found, " rather than ", expected, f" as the base of the {phrase} under ", pivot)
        return Mistake("wrong-base", found, deed)

    def _among_conjuncts(self, separator: int) -> Mistake:
        """The separator is in the right coordination, but the next conjunct is another."""
        gold, parse = self
        expected, found = gold.result.heads[separator], parse.result.heads[separator]
        stray = separator < found < expected or expected < separator < found
        conjunct = found if stray else expected
        carrier = (parse if stray else gold).attached.carriers[conjunct]
        looks_right = _link(gold, carrier) == _link(parse, carrier) and not gold.labels[carrier].is_base
        if looks_right and (mistake := self._from_carrier(carrier)):
            return mistake
        owner = (parse if stray else gold).result.heads[conjunct]
        deed = ("took " if stray else "did not take ", conjunct, " as a conjunct of ", owner)
        return Mistake("wrong-conjunct", carrier, deed)


def _base(reading: Reading, pivot: int, level: int) -> int:
    bases = reading.bases.get(pivot, [])
    return bases[level][0] if level < len(bases) else 0


def _link(reading: Reading, word: int) -> tuple[int, str, int, str]:
    label = reading.labels[word]
    return reading.heads[word], label.kind, label.level, base_of(label.role)
