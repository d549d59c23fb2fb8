"""The steps of the settings search for MaltParser.

They are MaltOptimizer's, with two changes for the sake of a time budget: features are tried in small groups,
and the steps that usually gain most come first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from core.experiments.plan import Setup, describe_setting
from core.experiments.schedule import Procedure
from core.experiments.tuning.facts import Facts
from core.experiments.tuning.trials import MIN_GAIN, TIE, Climb
from core.parsers.malt import OPTIONS
from core.parsers.malt.features import as_setting, chosen_features
from core.parsers.registry import complete_settings

ALGORITHM_SHARE = 0.3  # of the budget, at most
MOSTLY_NONPROJECTIVE = 15  # percent of sentences
LOWER_COSTS, HIGHER_COSTS = (0.05, 0.02, 0.01), (0.2, 0.4, 0.6, 0.8)  # than LIBLINEAR's 0.1


def steps(climb: Climb, facts: Facts) -> Procedure[None]:
    """Settings that the user named are kept, but for features, which the search starts from."""
    start = climb.best.setup
    fixed = set(start.settings)
    if not (fixed & {"algorithm", "features", "pseudo_projective", "preset"} or start.files):
        yield from climb.within(ALGORITHM_SHARE, _choose_algorithm(climb, facts))
    places, first_features = _places(_settings(climb)["algorithm"]), _features(climb.best.setup)
    yield from _add(climb, _promising(places, facts))
    if "cost" not in fixed:
        yield from _tune_cost(climb)
    yield from _add(climb, _further(places, facts))
    for change in _algorithm_options(_settings(climb), facts):
        if not fixed & change.keys():
            yield from _try(climb, "Algorithm", change, MIN_GAIN)
    for feature in reversed(first_features):
        if kept := [own for own in _features(climb.best.setup) if own != feature]:
            yield from climb.try_setups("Features", {f"drop {feature}": _with_features(climb, kept)}, TIE)


def _settings(climb: Climb) -> dict[str, Any]:
    return complete_settings("malt", climb.best.setup.settings)


def _features(setup: Setup) -> list[str]:
    with setup.on_disk() as settings:
        return chosen_features(complete_settings("malt", settings))


def _with_features(climb: Climb, features: Sequence[str]) -> Setup:
    return replace(climb.best.setup, files={}).changed(features=as_setting(list(dict.fromkeys(features))))


def _try(climb: Climb, phase: str, change: dict[str, Any], margin: float = 0.0) -> Procedure[str | None]:
    title = "; ".join(describe_setting(own, change[own.key]) for own in OPTIONS if own.key in change)
    return climb.try_setups(
        phase, {title.removeprefix(f"{phase}: "): climb.best.setup.changed(**change)}, margin
    )


def _choose_algorithm(climb: Climb, facts: Facts) -> Procedure[None]:
    """The first trial was of nivreeager."""

    def attempt(algorithm: str, marking: str = "none") -> Procedure[str | None]:
        return _try(climb, "Algorithm", {"algorithm": algorithm, "pseudo_projective": marking})

    if facts.nonprojective <= MOSTLY_NONPROJECTIVE:
        stack_leads = yield from attempt("stackproj")
        yield from attempt("nivrestandard" if stack_leads else "covproj")
    if facts.nonprojective:
        yield from attempt("stacklazy")
        covington_leads = yield from attempt("covnonproj")
        if covington_leads or _settings(climb)["algorithm"] in ("nivreeager", "covproj"):
            if (yield from attempt("nivreeager", "head")):
                yield from attempt("covproj", "head")
        else:
            yield from attempt("stackeager")
            if (yield from attempt("stackproj", "head")):
                yield from attempt("nivrestandard", "head")


def _algorithm_options(settings: dict[str, Any], facts: Facts) -> Iterator[dict[str, Any]]:
    if settings["algorithm"].startswith("nivre"):
        yield from (
            {"allow_root": root, "allow_reduce": early} for root in (False, True) for early in (False, True)
        )
    if settings["algorithm"].startswith("cov"):
        yield from ({"allow_shift": True}, {"allow_root": False})
    if settings["pseudo_projective"] != "none":
        yield from ({"pseudo_projective": marking} for marking in ("baseline", "path", "head+path"))
    if facts.several_roots:
        yield from ({"covered_roots": end} for end in ("left", "right", "head"))


def _tune_cost(climb: Climb) -> Procedure[None]:
    for costs in (LOWER_COSTS, HIGHER_COSTS):
        for cost in costs:
            if not (yield from _try(climb, "Learner", {"cost": cost})):
                break
        if _settings(climb)["cost"]:
            return


def _add(climb: Climb, groups: dict[str, list[str]]) -> Procedure[None]:
    for title, added in groups.items():
        present = _features(climb.best.setup)
        if not set(added) <= set(present):
            yield from climb.try_setups(
                "Features", {f"add {title}": _with_features(climb, present + added)}, MIN_GAIN
            )


class _Places(NamedTuple):
    """The next arc would join `left[0]` and `right[0]`; the others lie further out."""

    left: list[str]
    right: list[str]


def _places(algorithm: str) -> _Places:
    def row(name: str, first: int = 0) -> list[str]:
        return [f"{name}[{index}]" for index in range(first, first + 5)]

    if algorithm.startswith("stack"):
        return _Places(row("Stack", 1), ["Stack[0]", *row("Lookahead")])
    if algorithm.startswith("cov"):
        return _Places(row("Left"), row("Right"))
    return _Places(row("ActiveStack" if algorithm == "2planar" else "Stack"), row("Input"))


def _read(column: str, *places: str) -> list[str]:
    return [f"{'Output' if column == 'DEPREL' else 'Input'}Column({column}, {place})" for place in places]


def _merge(*features: str) -> str:
    return f"Merge{'3' * (len(features) == 3)}({', '.join(features)})"


def _promising(places: _Places, facts: Facts) -> dict[str, list[str]]:
    (left, *_), (right, following, *_) = places
    tags, forms = _read("POSTAG", left, right), _read("FORM", left, right)
    dependents = [f"ldep({left})", f"rdep({left})", f"ldep({right})"]
    groups = {
        "each form with the other word's tag": [_merge(forms[0], tags[1]), _merge(forms[1], tags[0])],
        "the forms of dependents": _read("FORM", *dependents),
        "coarse tags": facts.two_tag_sets
        * [*_read("CPOSTAG", left, right, following), _merge(*_read("CPOSTAG", left, right))],
        "lemmas": facts.lemmas * _read("LEMMA", left, right, following),
        "single morphological features": facts.features
        * [f"Split({own},\\|)" for own in _read("FEATS", left, right, following)],
        "the tags of dependents": _read("POSTAG", *dependents),
        "the tags of neighbours": _read("POSTAG", f"pred({left})", f"succ({left})", f"pred({right})"),
        "the distance": [f"Distance({left}, {right}, 0|1|2|3|4|5|10)"],
    }
    return {title: features for title, features in groups.items() if features}


def _further(places: _Places, facts: Facts) -> dict[str, list[str]]:
    left, right = places
    pair = (left[0], right[0])
    tags, word = _read("POSTAG", *pair), "LEMMA" if facts.lemmas else "FORM"
    groups = {
        "both tags with a dependent's label": [
            _merge(*tags, label) for label in _read("DEPREL", f"ldep({right[0]})", f"rdep({left[0]})")
        ],
        "the two words together": [_merge(*_read(word, *pair))],
        "the left word with the right one's first dependent": [
            _merge(own, *_read("FORM", f"ldep({right[0]})")) for own in (tags[0], *_read(word, left[0]))
        ],
        "the labels of second dependents": _read(
            "DEPREL", f"rsib(ldep({left[0]}))", f"lsib(rdep({left[0]}))", f"rsib(ldep({right[0]}))"
        ),
        "each form with its own tag": [
            _merge(*both) for both in zip(_read("FORM", *pair), tags, strict=True)
        ],
        "a wider window of forms": _read("FORM", left[1], right[2]),
        "a wider window of tags": _read("POSTAG", left[2], right[4]),
        "whole morphology": facts.features * [*_read("FEATS", *pair), _merge(*_read("FEATS", *pair))],
        "the forms of neighbours": _read("FORM", f"pred({left[0]})", f"succ({left[0]})", f"pred({right[0]})"),
        "the next form with each tag": [_merge(*_read("FORM", right[1]), tag) for tag in tags],
        "each form with both tags": [_merge(form, *tags) for form in _read("FORM", *pair)],
    }
    return {title: features for title, features in groups.items() if features}
