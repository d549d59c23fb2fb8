"""The command line. Commands import what they need when they run, so that the others start at once."""

import atexit
import gc
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from core import __version__
from core.cli import commands
from core.errors import TreebenchError


@click.command(hidden=True)
@click.argument("files", nargs=-1, type=click.Path(exists=True))
@click.option("--encoding", help="Of the files, if they are not Unicode.")
@click.pass_obj
def window(gui: Any, files: tuple[str, ...], encoding: str | None) -> None:
    """Open the window."""
    gui.open_window(list(files), encoding=encoding)


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        known = name in self.list_commands(context)
        return import_module(f"{commands.__name__}.{name}").command if known else None

    def resolve_command(self, context: click.Context, args: list[str]) -> Any:
        """A first word that is not a command, but looks like a file, is one for the window."""
        if not self.get_command(context, args[0]) and (os.path.exists(args[0]) or not args[0].isalpha()):  # noqa: PTH110
            return window.name, window, args
        return super().resolve_command(context, args)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except TreebenchError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException("There is not enough memory for this input.") from error


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    subcommand_metavar="[GOLD [PARSED]...] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="treebench")
@click.option("--demo", is_flag=True, help="Open the window and take the guided tour.")
@click.pass_context
def treebench(context: click.Context, demo: bool) -> None:
    """A workbench for dependency treebanks. With no command, it opens the window."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows pipe cannot encode every label
    if context.invoked_subcommand is None:
        context.obj.open_window([], demo)
    elif context.invoked_subcommand != window.name:
        # Commands make many short-lived lists and few cycles, so frequent collection only takes time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
