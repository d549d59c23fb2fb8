"""Which treebanks UD has released, when, and under which names."""

import re
import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property

from core.errors import TreebenchError
from resources import RESOURCES

NAMES_SUGGESTED = 12


def release_order(release: str) -> tuple[int, ...]:
    """2.9 comes before 2.18."""
    return tuple(map(int, release.split(".")))


def plain_release(typed: str) -> str:
    """2.16 for the tag r2.16 and the archive's v2.16."""
    return re.sub("^[rv]", "", typed.strip().lower())


@dataclass(frozen=True)
class Entry:
    """The fields are explained in resources/ud-treebanks.toml."""

    name: str  # English-EWT
    code: str
    first: str
    last: str
    formerly: dict[str, str] = field(default_factory=dict)
    train: list[str] = field(default_factory=list)
    older_train: list[str] = field(default_factory=list)
    text: bool = True

    @property
    def repository(self) -> str:
        return f"UD_{self.name}"

    @property
    def language(self) -> str:
        return self.name.partition("-")[0].replace("_", " ")

    @property
    def prefix(self) -> str:
        return _prefix(self.name, self.code)

    @property
    def releases(self) -> list[str]:
        """The newest first."""
        every = all_releases()
        return every[every.index(self.last) : every.index(self.first) + 1]

    @property
    def span(self) -> str:
        return self.last if self.first == self.last else f"{self.first} to {self.last}"

    def notes(self, downloaded: list[str]) -> str:
        notes = [f"downloaded: {', '.join(downloaded)}"] * bool(downloaded) + ["no text"] * (not self.text)
        return "; ".join(notes + ["retired"] * (self.last != all_releases()[0]))

    def release(self, wanted: str | None) -> str:
        """`wanted` as the catalogue writes it; by default, the last."""
        release = plain_release(wanted) if wanted else self.last
        # UD goes on after the catalogue was written.
        is_newer = re.fullmatch(r"[0-9]{1,3}\.[0-9]{1,3}", release) and (
            release_order(release) > release_order(all_releases()[0])
        )
        if release not in self.releases and not is_newer:
            raise TreebenchError(f"{self.name} has no release “{wanted}”; it has {', '.join(self.releases)}.")
        return release

    def prefixes(self, release: str) -> list[str]:
        """How the file names may start at that release, the likeliest first."""
        names = [
            name for name, last in self.formerly.items() if release_order(release) <= release_order(last)
        ]
        found = []
        for name in names[:1]:  # a treebank that moved to another language had that one's code
            kin = (entry for entry in catalogue() if entry.name.split("-")[0] == name.split("-")[0])
            found += [_prefix(name, next(kin, self).code), _prefix(name, self.code)]
        return list(dict.fromkeys([*found, self.prefix]))

    @cached_property
    def spellings(self) -> list[list[str]]:
        """The words of each name and prefix, past or present."""
        old_prefixes = [self.prefixes(last)[0] for last in self.formerly.values()]
        return list(map(_words, [self.name, self.prefix, *self.formerly, *old_prefixes]))


@cache
def catalogue() -> list[Entry]:
    entries = tomllib.loads((RESOURCES / "ud-treebanks.toml").read_text("utf-8"))
    return [Entry(name, **facts) for name, facts in entries.items()]


@cache
def all_releases() -> list[str]:
    """The newest first."""
    releases = {release for entry in catalogue() for release in (entry.first, entry.last)}
    return sorted(releases, key=release_order, reverse=True)


def search(query: str) -> list[Entry]:
    """The treebanks in whose names, past or present, each word of the query starts a word."""
    wanted = _words(query)

    def suits(entry: Entry) -> bool:
        words = [word for spelling in entry.spellings for word in spelling]
        return all(any(word.startswith(start) for word in words) for start in wanted)

    return list(filter(suits, catalogue()))


def find(name: str) -> Entry:
    """By its name, a former name or its prefix, or by words that suit one treebank alone."""
    wanted = _words(name)
    # A bare language was once a name, but whoever types it today has yet to choose among its treebanks.
    typed = " ".join(name.lower().replace("_", " ").split())
    found = (
        [entry for entry in catalogue() if typed in (entry.language.lower(), entry.code)]
        or [entry for entry in catalogue() if wanted in entry.spellings]
        or search(name)
    )
    if len(found) == 1:
        return found[0]
    if found:
        names = [entry.name for entry in found[:NAMES_SUGGESTED]] + ["…"] * (len(found) > NAMES_SUGGESTED)
        raise TreebenchError(f"“{name}” suits {len(found)} treebanks; choose one: {', '.join(names)}.")
    by_words = {" ".join(_words(entry.name)): entry.name for entry in catalogue()}
    near = [by_words[words] for words in get_close_matches(" ".join(wanted), by_words)]
    advice = f"Did you mean {' or '.join(near)}?" if near else "“treebench get --list” names them all."
    raise TreebenchError(f"UD has no treebank “{name}”. {advice}")


def _prefix(name: str, code: str) -> str:
    return "_".join([code, *name.lower().split("-")[1:]])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"^\s*ud[ _]", "", text.lower()))
