"""Every switch there is, and the way from a name to its representation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from core.errors import RepresentationError
from core.representations.function_heads.family import FunctionHeadFamily
from core.representations.hybrid.family import HybridFamily
from core.representations.hybrid.pml_step import NO_UD
from core.representations.representation import Representation
from core.representations.rules import Rule, built_in_rules
from core.representations.step import Family, Switch
from core.treebank import Source

# Modules that hold a FAMILY. Their steps are applied in this order, after function heads and phrases.
FAMILY_MODULES = ("splitting", "lifting")


class Catalogue:
    """Menus, names and tests all read this one table."""

    def __init__(self, user_rules: Iterable[Rule] = ()) -> None:
        self.user_rules = {rule.name: rule for rule in user_rules}
        function_heads = FunctionHeadFamily(built_in_rules(), list(self.user_rules.values()))
        self.families: list[Family] = [function_heads, HybridFamily(function_heads.rules)]
        self.families += (import_module(f"{__package__}.{name}").FAMILY for name in FAMILY_MODULES)
        self._by_step = [switch for family in self.families for switch in family.switches]
        groups = [switch.group for switch in self._by_step]
        # As they are shown: a switch may join the group of an earlier family.
        self.switches: list[Switch] = sorted(self._by_step, key=lambda switch: groups.index(switch.group))
        self._switch_of = {choice.part: switch for switch in self.switches for choice in switch.choices}

    @property
    def rules_as_data(self) -> list[Any]:
        """The user's own, as `with_rules` takes them in another process."""
        return [rule.data for rule in self.user_rules.values()]

    def with_rules(self, rules: Iterable[Any]) -> Catalogue:
        """With the rules that a file or model brought along. They replace those of the same name."""
        return Catalogue([*self.user_rules.values(), *map(Rule.from_data, rules)])

    def representation(self, name: str, source: Source) -> Representation:
        if source == "pml" and name.strip() == "ud":
            raise RepresentationError(f"{NO_UD} Use one of its conversions, such as coordROW+pmcDEFAULT.")
        chosen: dict[str, str] = {}
        for part in [] if name.strip() == "ud" else map(str.strip, name.split("+")):
            if part not in self._switch_of:
                raise RepresentationError(
                    f"There is no representation “{part}”. "
                    f"Use ud, or join some of these with +: {', '.join(self._switch_of)}."
                )
            key = self._switch_of[part].key
            if key in chosen:
                raise RepresentationError(f"“{name}” has both {chosen[key]} and {part}; use one of them.")
            chosen[key] = part
        return self.from_switches(chosen, source)

    def from_switches(self, chosen: Mapping[str, str], source: Source) -> Representation:
        """`chosen` maps the key of each switch that is on to the part of the name that it contributes."""
        chosen = {
            key: part for family in self.families for key, part in family.complete(chosen, source).items()
        }
        steps = tuple(step for family in self.families if (step := family.step(chosen, source)))
        name = "+".join(chosen[switch.key] for switch in self._by_step if switch.key in chosen)
        rules = tuple(rule for family in self.families for rule in family.user_rules(chosen))
        return Representation(name or "ud", source, rules, chosen, steps)

    def switched(self, current: Representation, key: str, part: str | None) -> Representation:
        """With one switch set. Switches that imply each other go off together."""
        chosen = dict(current.chosen)
        if part is not None:
            chosen[key] = part
        elif key in chosen:
            alone = self.from_switches({key: chosen[key]}, current.source).chosen
            unavoidable = self.from_switches({}, current.source).chosen
            going = {key, *(alone.keys() - unavoidable.keys())}
            chosen = {other: value for other, value in chosen.items() if other not in going}
        return self.from_switches(chosen, current.source)

    def telling_labels(self, labels: Sequence[str], source: Source) -> dict[str, str]:
        """Those of the labels that only a transform writes, each with a part of a name that would."""
        found: dict[str, str] = {}
        for switch in self.switches if labels else ():
            part = switch.choices[-1].part
            with suppress(RepresentationError):  # not every switch suits every source
                step = self.representation(part, source).steps[-1]
                telling = [label for label in labels if label not in found and step.introduces(label)]
                found |= dict.fromkeys(telling, step.guess(telling) or part)
        return found
