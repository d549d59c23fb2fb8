"""Damaged bytes and values, and processes that should have ended."""

import copy
import time
from contextlib import suppress

import psutil

from core.leftovers import started

ODD_VALUES = [
    None,
    -1,
    2,
    10**30,
    1e300,
    float("nan"),
    "",
    "x",
    "\0",
    "\ud800",
    "{0}",
    [],
    [[]],
    {},
    {"a": {}},
    True,
]


def damaged(content, chance):
    spot, size = chance.randrange(len(content)), chance.choice([1, 1, 2, 8, 500])
    new = chance.choice(
        [chance.randbytes(size), bytes(size), b"", content[chance.randrange(len(content)) :][:size]]
    )
    return content[:spot] + new + content[spot + chance.choice([size, size, size, 0, len(content)]) :]


def with_odd_value(data, chance, more=()):
    """A copy of JSON data, with one value anywhere in it replaced or removed."""
    data = place = copy.deepcopy(data)
    while True:
        key = chance.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not (place[key] and isinstance(place[key], dict | list) and chance.random() < 0.8):
            break
        place = place[key]
    place[key] = chance.choice([*ODD_VALUES, *more])
    if chance.random() < 0.1:
        del place[key]
    return data


def survivors(family, seconds=20):
    """Those of these processes that do not end by themselves. They are killed."""
    deadline = time.monotonic() + seconds
    while (family := [each for each in family if started(each.pid)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    for each in family:
        with suppress(psutil.Error):
            each.kill()
    return family
