"""The formats in which experiments and studies are exported."""

import csv
import io
import json
import warnings
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any

from core.errors import FileError
from core.experiments.entries import Entry, Table
from core.files import write_file
from core.spreadsheets import inert

TABLE_FORMATS = {".html": "HTML report", ".csv": "CSV", ".tex": "LaTeX tables", ".json": "JSON"}
CHART_FORMATS = {".pdf": "PDF", ".svg": "SVG", ".png": "PNG"}

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "\n": " ", "\r": " "}
    | {"Δ": r"$\Delta$", "−": "$-$", "–": "--", "“": "``", "”": "''", "ņ": r"\c{n}"}
)
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def check_suffix(path: Path, formats: Collection[str] = (*TABLE_FORMATS, *CHART_FORMATS)) -> str:
    if path.suffix.lower() not in formats:
        raise FileError(path, None, f"Name a file that ends in {', '.join(formats)}.")
    return path.suffix.lower()


def write_by_suffix(
    path: Path,
    as_html: Callable[[], str],
    as_csv: Callable[[], str],
    as_tables: Callable[[], Iterable[Table]],
    as_json: Callable[[], object],
    as_chart: Callable[[str], bytes],
) -> None:
    """Only the one that the suffix names is called; `as_chart` with pdf, svg or png."""
    match suffix := check_suffix(path):
        case ".html":
            content = as_html().encode()
        case ".csv":
            content = as_csv().encode("utf-8-sig")  # without the mark, Excel does not read UTF-8
        case ".tex":
            content = latex_tables(as_tables()).encode()
        case ".json":
            content = json.dumps(as_json(), indent=1).encode()
        case _:
            content = as_chart(suffix[1:])
    write_file(path, content)


def csv_text(lines: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(
        [round(cell, 4) if isinstance(cell, float) else inert(cell) for cell in line] for line in lines
    )
    return stream.getvalue()


def latex_tables(listed: Iterable[Table]) -> str:
    return "% Needs \\usepackage{adjustbox,booktabs}\n" + "\n".join(map(_latex_table, listed))


def _latex_table(table: Table) -> str:
    def line(entries: list[Entry]) -> str:
        cells = [own.text.translate(_LATEX) + r"\rlap{*}" * own.marked for own in entries]
        return " & ".join(cells) + r" \\"

    title = table.title.partition(". ")[2] or table.title  # LaTeX numbers the tables itself
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            r"\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
            r"\toprule",
            line(list(map(Entry, table.header))),
            r"\midrule",
            *map(line, table.rows),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{adjustbox}",
            rf"\caption{{{f'{title}. {table.caption}'.translate(_LATEX)}}}",
            "\\end{table}\n",
        ]
    )


def figure_bytes(figure: Any, kind: str) -> bytes:
    from matplotlib import rc_context

    stream = io.BytesIO()
    # Journals refuse the default Type 3 fonts; the salt makes equal charts give equal files.
    with rc_context({"pdf.fonttype": 42, "svg.hashsalt": "treebench"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(stream, format=kind, dpi=150, metadata=_UNDATED.get(kind))
    return stream.getvalue()
