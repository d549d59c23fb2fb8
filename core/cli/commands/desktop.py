"""treebench desktop"""

import sys
from pathlib import Path

import click


@click.command("desktop")
@click.option("--remove", is_flag=True, help="Take it out again.")
def command(remove: bool) -> None:
    """Add treebench to your menu of applications, on Linux."""
    from core import desktop_entry

    if remove:
        click.echo(f"Removed {desktop_entry.remove()}")
    else:
        click.echo(f"Wrote {desktop_entry.install([sys.executable, str(Path(sys.argv[0]).absolute())])}")
