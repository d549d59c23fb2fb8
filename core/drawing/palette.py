"""Colours by role."""

import tomllib
from functools import cache
from typing import Literal

from resources import RESOURCES

Scheme = Literal["light", "dark", "print"]  # "print" has only the roles of diagrams


@cache
def palette(scheme: Scheme) -> dict[str, str]:
    return tomllib.loads((RESOURCES / "themes" / "colours.toml").read_text("utf-8"))[scheme]
