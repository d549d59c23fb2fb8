"""Any text as LaTeX that prints it, in the fonts and the direction of its scripts."""

import re
import unicodedata
from itertools import groupby

from core.drawing.diagram import first_direction
from core.drawing.geometry import Type

_ESCAPES = {
    **{letter: f"\\{letter}" for letter in "#$%_{}"},
    "&": r"\symbol{38}",  # \& parts the words of a deptext
    "[": "{[}",  # or it would be an option of the \& before it
    "]": "{]}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "∅": r"$\emptyset$",
}
_LIGATURE = re.compile(r"(?<=([-,]))(?=\1)|(?<=[!?])(?=‘)")  # -- would be a dash, and ,, a quotation mark
_LOST_SPACE = re.compile(r"(?<![^ ]) | $")  # TeX would drop it
# What pdflatex can print with the T1 encoding and no further package.
_COMMON = re.compile(r"[ -~\xa0-\xac\xae-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€™∅]")
# Scripts that need shaping, or that Noto Serif lacks. fontspec and the Noto fonts know them by these names.
_SCRIPTS = """Arabic Armenian Bengali Coptic Devanagari Ethiopic Georgian Gothic Gujarati Gurmukhi Hebrew
    Kannada Khmer Lao Malayalam Myanmar Oriya Sinhala Syriac Tamil Telugu Thaana Thai"""
_FONTS = {
    **{script: (f"Noto Sans {script}", script) for script in _SCRIPTS.split()},
    "Tibetan": ("Noto Serif Tibetan", "Tibetan"),
    "Han": ("Noto Sans CJK JP", "CJK"),
    "Hangul": ("Noto Sans CJK KR", "Hangul"),
    "Symbols": ("DejaVu Sans", "Default"),
    "Other": ("Noto Serif", "Default"),
}
_NUMBER = re.compile(r"\d+(?:[.,:/٫٬]\d+)*")
_EM_SHARES = {
    **dict.fromkeys("ijlft.,:;!'|()[]- ", 0.32),
    **dict.fromkeys("rsIcez", 0.43),
    **dict.fromkeys("mwMW@%&<>=+#—…", 0.85),
}


class Typesetter:
    """It remembers the scripts that it has met, for the preamble."""

    def __init__(self) -> None:
        self.scripts: set[str] = set()

    def __call__(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        if is_common(text):
            return _escaped(text)
        backwards, runs = first_direction(text) > 0, []
        for (script, run_backwards), letters in groupby(_classified(text, backwards), lambda each: each[1:]):
            run = _escaped("".join(letter for letter, *_ in letters))
            turn = _turn(run_backwards) * (run_backwards != backwards)
            if script:
                self.scripts.add(script)
                turn += f"\\noto{script} "
            runs.append(f"{{{turn}{run}}}" if turn else run)
        return f"\\mbox{{{_turn(True)}{''.join(runs)}}}" if backwards else "".join(runs)

    def preamble(self, engine: str) -> list[str]:
        if engine == "pdflatex":
            return [r"\usepackage[T1]{fontenc}", r"\usepackage{lmodern}"]
        faces = (
            f"\\newfontface\\noto{name}{{{family}}}[Renderer=HarfBuzz, Script={script}]"
            for name, (family, script) in _FONTS.items()
            if name in self.scripts
        )
        return [r"\usepackage{fontspec}", *faces]


def is_common(text: str) -> bool:
    return all(map(_COMMON.match, text))


def estimate(text: str, kind: Type) -> float:
    """About the width that TeX will give a text. It depends on no font of this machine."""
    return kind * sum(map(_em_share, text))


def _em_share(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0.0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return _EM_SHARES.get(letter, 0.74 if letter.isupper() else 0.52)


def _escaped(text: str) -> str:
    escaped = "".join(_ESCAPES.get(letter, letter) for letter in text)
    return _LOST_SPACE.sub("~", _LIGATURE.sub(r"\\/", escaped))


def _turn(backwards: bool) -> str:
    return r"\textdir TRT " if backwards else r"\textdir TLT "


def _classified(text: str, backwards: bool) -> list[tuple[str, str, bool]]:
    """Each letter with its script and whether it runs backwards. Numbers never do."""
    digits = {place for number in _NUMBER.finditer(text) for place in range(*number.span())}
    scripts = [_script(letter) for letter in text]
    latin = "Other" if "Other" in scripts else ""  # one word should not mix two Latin fonts
    letters: list[tuple[str, str, bool]] = []
    for place, (letter, script) in enumerate(zip(text, scripts, strict=True)):
        if letters and unicodedata.category(letter) in ("Mn", "Me", "Cf") and letters[-1][1]:
            letters.append((letter, *letters[-1][1:]))  # a mark or a joiner is shaped with its letter
        else:
            way = -1 if place in digits else first_direction(letter)
            letters.append(
                (letter, script or (latin if letter != "∅" else ""), way > 0 if way else backwards)
            )
    return letters


def _script(letter: str) -> str:
    """The key of its font; empty for the document's own."""
    if _COMMON.match(letter):
        return ""
    name = re.split("[ -]", unicodedata.name(letter, ""))[0].title()
    if name in _FONTS:
        return name
    if unicodedata.east_asian_width(letter) in ("W", "F", "H") and unicodedata.category(letter) != "So":
        return "Han"
    return "Symbols" if unicodedata.category(letter) in ("So", "Sm") else "Other"
