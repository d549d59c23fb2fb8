"""treebench get"""

import click

from core.cli import options
from core.cli.terminal import Bar, print_json, warn


@click.command("get")
@click.argument("name", nargs=-1)
@click.option("--release", help="Such as 2.16. By default, the treebank's latest.")
@click.option("--list", "listing", is_flag=True, help="List the treebanks that suit NAME, or all of them.")
@options.as_json
def command(name: tuple[str, ...], release: str | None, listing: bool, as_json: bool) -> None:
    """Download a UD treebank, such as English-EWT or en_ewt, and say where its files are.

    A treebank that has been downloaded is never written again, so its files can be edited in place.
    """
    if listing:
        _list(" ".join(name), release, as_json)
    elif name:
        _get(" ".join(name), release, as_json)
    else:
        raise click.UsageError("Name a treebank, such as English-EWT. --list shows them all.")


def _get(name: str, release: str | None, as_json: bool) -> None:
    from core.releases.catalogue import find
    from core.releases.fetching import get
    from core.releases.folders import NO_TEXT
    from core.releases.licence import read_licence

    entry = find(name)
    release = entry.release(release)
    with Bar() as progress:
        folder = get(entry, release, progress)
    licence = read_licence(folder.path)
    files = {role: str(paths[0]) for role, paths in folder.files.items()}
    if licence.calls_for_care:
        warn(licence.summary)
    if folder.lacks_text():
        warn(NO_TEXT)
    if as_json:
        about = {"name": entry.name, "release": release, "folder": str(folder.path), "files": files}
        print_json(about | {"licence": licence.name or None, "non_commercial": licence.non_commercial})
    else:
        click.echo(f"{entry.name}, release {release} ({licence.name or 'licence unknown'})")
        for role, path in files.items():
            click.echo(f"{role:5}  {path}")


def _list(query: str, release: str | None, as_json: bool) -> None:
    from core.releases.catalogue import plain_release, search
    from core.releases.fetching import downloaded

    here = downloaded()
    entries = [entry for entry in search(query) if not release or plain_release(release) in entry.releases]
    if as_json:
        keys = ("name", "language", "prefix", "releases")
        print_json(
            [
                {key: getattr(entry, key) for key in keys} | {"downloaded": here.get(entry.repository, [])}
                for entry in entries
            ]
        )
    elif not entries:
        raise click.ClickException("No treebank suits that.")
    else:
        width = max(len(entry.name) for entry in entries)
        for entry in entries:
            notes = entry.notes(here.get(entry.repository, []))
            click.echo(f"{entry.name:{width}}  {entry.span:12}  {notes}".rstrip())
