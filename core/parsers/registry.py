"""The parsers, by the names that the command line and model files use."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from core.errors import ParserError

if TYPE_CHECKING:
    from core.parsers.interface import Option, Parser, Settings

PARSERS = {"builtin": "core.parsers.builtin", "malt": "core.parsers.malt"}
DEFAULT_PARSER = "builtin"


def get_parser(name: str) -> Parser:
    if name not in PARSERS:
        raise ParserError(f"There is no parser “{name}”; use {' or '.join(PARSERS)}.")
    return cast("Parser", import_module(PARSERS[name]))


def complete_settings(name: str, chosen: Settings) -> dict[str, Any]:
    """A value for each of the parser's options: the chosen one, checked, or the default."""
    parser = get_parser(name)
    options = {option.key: option for option in parser.OPTIONS}
    for key in chosen.keys() - options.keys():
        raise ParserError(f"{parser.TITLE} has no setting “{key}”; it has {', '.join(options)}.")
    return {key: _checked(option, chosen.get(key, option.default)) for key, option in options.items()}


def _checked(option: Option, value: Any) -> Any:
    kind = type(option.default)
    allowed = ["true", "false"] if kind is bool else option.choices
    written = str(value).lower() if kind is bool else str(value)
    if allowed is not None and written not in allowed:
        raise ParserError(f"The setting {option.key} cannot be “{value}”; use one of {', '.join(allowed)}.")
    try:
        return written == "true" if kind is bool else kind(value)
    except (TypeError, ValueError, OverflowError) as error:
        raise ParserError(f"The setting {option.key} cannot be “{value}”; use a number.") from error
