"""The steps of the settings search for the built-in parser."""

import tomllib
from dataclasses import replace
from typing import Any

from core.experiments.plan import Setup
from core.experiments.schedule import Procedure
from core.experiments.tuning.facts import Facts
from core.experiments.tuning.trials import MIN_GAIN, TIE, Climb
from core.parsers.builtin.settings import LIMITS, Learning, resolve

BEAM_GAIN = 0.2  # points; a wider beam makes every later training slower
FACTORS = {"hidden": (2,), "epochs": (1.6,), "dropout": (2, 0.5), "rate": (0.7, 1.4)}
TITLES = {"hidden": "hidden units", "rate": "learning rate"}

ADDITIONS = {
    "the function words on both sides": [
        "s0.l1.form s0.form b0.upos",
        "s1.form s0.form b0.upos",
        "s1.r1.form s0.form s0.upos",
        "s0.form s0.r1.tag b0.tag",
        "s2.form s1.upos s0.tag",
    ],
    "a longer look ahead": ["b2.tag", "b3.form", "s0.tag b1.form b2.upos", "s0.upos b0.upos b2.form"],
    "a deeper look into the stack": ["s2.form s0.tag", "s2.upos s2.left_tags s0.upos", "s3.tag s0.tag"],
    "word endings": ["s0.suffix3 b0.upos", "s0.upos b0.suffix3", "s1.suffix2 s0.suffix2"],
}
REMOVALS = {"lemma": "lemmas", "feats": "features", "distance": "distances", "shape": "word shapes"}


def steps(climb: Climb, facts: Facts) -> Procedure[None]:
    """Settings that the user named are kept. The parser itself adapts its features to the facts."""
    fixed = set(climb.best.setup.settings)
    first = _moves(climb.best.setup).beam
    for beam in () if "beam" in fixed else (2 * first, 4 * first):
        setups = {f"beam {beam}": climb.best.setup.changed(beam=beam)}
        if beam > LIMITS["beam"][1] or not (yield from climb.try_setups("Algorithm", setups, BEAM_GAIN)):
            break
    for title, templates in ADDITIONS.items():
        added = [own for own in templates if own not in _moves(climb.best.setup).templates]
        yield from _extend(climb, f"add {title}", "more_features", added, MIN_GAIN)
    for key, factors in FACTORS.items():
        value, (least, most) = getattr(_moves(climb.best.setup), key), LIMITS[key]
        for factor in () if key in fixed else factors:
            changed = type(value)(round(min(max(value * factor, least), most), 4))
            setups = {f"{TITLES.get(key, key)} {changed:g}": _with_moves(climb.best.setup, **{key: changed})}
            if (yield from climb.try_setups("Learner", setups, MIN_GAIN)):
                break
    for attribute, title in REMOVALS.items():
        moves = _moves(climb.best.setup)
        dropped = [own for own in (*moves.inputs, *moves.templates) if f".{attribute}" in own]
        yield from _extend(climb, f"drop {title}", "fewer_features", dropped, TIE)


def _extend(climb: Climb, title: str, key: str, features: list[str], margin: float) -> Procedure[None]:
    if features:
        joined = ", ".join(filter(None, [climb.best.setup.settings.get(key), *features]))
        yield from climb.try_setups("Features", {title: climb.best.setup.changed(**{key: joined})}, margin)


def _moves(setup: Setup) -> Learning:
    with setup.on_disk() as settings:
        return resolve(settings).moves


def _with_moves(setup: Setup, **changes: Any) -> Setup:
    """The learner's settings have no options of their own, so they go into the settings file."""
    import tomli_w

    table = tomllib.loads(setup.files.get("file", ""))
    table["moves"] = table.get("moves", {}) | changes
    return replace(setup, files={"file": tomli_w.dumps(table)})
