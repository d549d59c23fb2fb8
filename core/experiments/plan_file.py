"""Plans as TOML files, and the presets that ship with treebench."""

from dataclasses import replace
from os.path import expanduser
from pathlib import Path
from typing import Any

from core.errors import FileError, TreebenchError
from core.experiments.plan import Plan, PlanError
from core.experiments.storage import path_from
from core.files import read_toml, write_file
from resources import RESOURCES

PRESET_FOLDER = RESOURCES / "experiments" / "presets"
PRESETS = sorted(path.stem for path in PRESET_FOLDER.glob("*.toml"))

FORMAT_VERSION = 1
FILE_KEYS = ("train", "dev", "test", "task_data")


def preset(name: str, as_published: bool = False) -> Plan:
    """The study's plan, without data. `as_published` adds the parser and the tuning of its paper."""
    if name not in PRESETS:
        raise PlanError(f"There is no preset “{name}”; use {' or '.join(PRESETS)}.")
    table = read_toml(PRESET_FOLDER / f"{name}.toml")
    published = table.pop("as_published")
    return Plan(paper=name).updated(table | published if as_published else table)


def read_plan(path: Path) -> Plan:
    """Paths in the file start from its folder."""
    table = read_toml(path)
    version, name = table.pop("version", FORMAT_VERSION), table.pop("preset", None)
    published = table.pop("as_published", False)
    try:
        if version != FORMAT_VERSION:
            raise PlanError(f"The plan has format version {version}; update treebench.")
        if published is not False and (published is not True or not name):
            raise PlanError("as_published must be true or false, and needs a preset.")
        plan = (preset(name, published) if name else Plan()).updated(table)
        # Path.expanduser would raise for a user who does not exist.
        named = {key: expanduser(table[key]) for key in FILE_KEYS if table.get(key)}  # noqa: PTH111
        files: dict[str, Any] = {key: str(path.parent / name) for key, name in named.items()}
        return replace(plan, parsers=tuple(setup.portable(path.parent) for setup in plan.parsers), **files)
    except TreebenchError as error:
        raise FileError(path, None, str(error)) from error


def write_plan(plan: Plan, path: Path) -> None:
    import tomli_w

    table = replace(plan, parsers=tuple(setup.portable() for setup in plan.parsers)).to_data()
    table |= {key: path_from(path.parent, table[key]) for key in FILE_KEYS if table[key]}
    write_file(path, tomli_w.dumps({"version": FORMAT_VERSION, **table}, multiline_strings=True).encode())
