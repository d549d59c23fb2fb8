"""The parts of an HTML report. All text is escaped."""

from base64 import b64encode
from html import escape

from core.experiments.entries import Entry, Table
from resources import RESOURCES

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(title: str, parts: list[str]) -> str:
    """A page that needs no other file, and can run no script."""
    style = (RESOURCES / "experiments" / "report.css").read_text("utf-8")
    head = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>",
        f"<h1>{escape(title)}</h1>",
    ]
    return "\n".join([*head, *filter(None, parts), "</html>\n"])


def paragraph(kind: str, text: str) -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if text else ""


def section(title: str, content: str, caption: str) -> str:
    return f"<section>\n<h2>{escape(title)}</h2>\n{content}\n{paragraph('caption', caption)}\n</section>"


def table_section(table: Table) -> str:
    return section(table.title, table_element(table), table.caption)


def table_element(table: Table) -> str:
    def cell(tag: str, entry: Entry, column: str) -> str:
        classes = " ".join(["paper"] * column.startswith("Paper") + ["marked"] * entry.marked)
        star = '<span class="star">*</span>' * entry.marked
        return f'<{tag} class="{classes}">{escape(entry.text)}{star}</{tag}>'.replace(' class=""', "", 1)

    def line(tag: str, entries: list[Entry]) -> str:
        return f"<tr>{''.join(cell(tag, *pair) for pair in zip(entries, table.header, strict=True))}</tr>"

    lines = [line("th", list(map(Entry, table.header))), *(line("td", row) for row in table.rows)]
    return '<div class="scrolls"><table>\n' + "\n".join(lines) + "\n</table></div>"


def picture_section(title: str, svg: bytes, caption: str) -> str:
    picture = b64encode(svg).decode()
    image = f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{picture}">'
    return section(title, image, caption)
