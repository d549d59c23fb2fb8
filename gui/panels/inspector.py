"""The selected word: its arcs, its fields and, in a sentence, why it is wrong."""

from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

from core.drawing.diagram import Mark
from core.treebank import Field, Sentence
from core.workspace.inspection import Inspection, describe_mark, inspect, inspect_versions
from core.workspace.sentence_view import SentenceView
from gui.bench import Bench
from gui.large_text import message_html

CUES = {Mark.PARSER: "✕", Mark.INTRODUCED: "▲", Mark.FORGIVEN: "✓"}
LONGEST_TEXT = 1500


class Inspector(QTextBrowser):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.workspace, self.theme = bench.workspace, bench.theme
        self._html = ""
        self.setAccessibleName("Inspector")
        self.setOpenLinks(False)
        self.document().setDocumentMargin(8)
        self.anchorClicked.connect(self._follow_link)
        self._restyle()
        self.theme.changed.connect(self._restyle)
        self.workspace.view_changed.subscribe(
            lambda: None if bench.after_edit.isActive() else self._refresh()
        )
        bench.after_edit.timeout.connect(self._refresh)
        self.workspace.marked.subscribe(self._refresh)
        self.workspace.selection_changed.subscribe(self._refresh)

    def _restyle(self) -> None:
        muted, paper = self.theme.names["muted"], self.theme.names["warning_paper"]
        self.document().setDefaultStyleSheet(
            f".muted {{ color: {muted} }} .mark {{ background: {paper}; margin: 0 }}"
        )
        self._html = ""
        self._refresh()

    def _refresh(self) -> None:
        view, word = self.workspace.view, self.workspace.word
        html = "" if view is None else self._word(view, word) if word else self._sentence(view)
        if mark := describe_mark(self.workspace.document):
            html = f'<p class="mark">&nbsp;{escape(mark)}</p>{html}'
        if html != self._html:
            self._html = html
            self.setHtml(html)

    def _sentence(self, view: SentenceView) -> str:
        hint = "Click a word, or press → in the trees, to inspect it."
        if self.workspace.document.versions:
            hint = "Press <b>Z</b> for the next undecided word, then <b>J</b>, <b>K</b> or <b>Y</b>."
        elif view.sentence.problem and view.sentence.problem.words_readable:
            hint = "Drag a word to its head, or select it and press <b>D</b>."
        elif view.parse and view.has_ud and not view.parse.representation.is_ud:
            hint = "Press <b>I</b> for the next error that inversion introduced, or <b>E</b> for any error."
        elif view.parse:
            hint = "Press <b>E</b> for the next error."
        text = escape(view.sentence.text[:LONGEST_TEXT])
        return f'<p dir="auto" style="font-size: large">{text}</p><p class="muted">{hint}</p>'

    def _word(self, view: SentenceView, word: int) -> str:
        forms = view.sentence.fields(Field.FORM)
        document = self.workspace.document
        found = (
            inspect_versions(document, view, word)
            if document.versions
            else inspect(view, word, self.workspace.representation)
        )
        heading = f'<b style="font-size: large">{_isolated(forms[word][:80])}</b>'
        if found.mark in CUES:
            colour = self.theme.names[found.mark.value]
            heading += f'&nbsp;&nbsp; <span style="color: {colour}">{CUES[found.mark]}</span>'
        parts = [f"{heading}&nbsp; <b>{escape(found.verdict)}</b>"]
        if found.message:
            parts.append(
                f'<span style="font-size: large">{message_html(found.message, view.sentence)}</span>'
            )
        if found.mark in (Mark.INTRODUCED, Mark.FORGIVEN) and not self._shows_raw_output(view):
            parts.append('<a href="raw">Show the parser’s own output</a>')
        fields = (
            f'<span class="muted">{name}</span>&nbsp;{_isolated(value[:300])}'
            for name, value in found.fields.items()
        )
        arcs = _arc_table(found, view.sentence)
        paragraphs = "".join(f'<p dir="ltr" style="margin: 0 0 6px 0">{part}</p>' for part in parts)
        return f'{paragraphs}{arcs}<p style="margin-top: 6px">{" &nbsp; ".join(fields)}</p>'

    def _shows_raw_output(self, view: SentenceView) -> bool:
        return view.parse is None or view.parse.representation.name == self.workspace.representation.name

    def _follow_link(self, link: QUrl) -> None:
        self.workspace.show_parse(self.workspace.document.parse, in_its_representation=True)


def _isolated(text: str) -> str:
    """So that a right-to-left word does not reorder the text round it."""
    return f"\u200e{escape(text)}\u200e"


def _arc_table(found: Inspection, sentence: Sentence) -> str:
    rows = []
    for arc in found.arcs:
        name = escape(arc.representation).replace("+", "+\u200b")  # a long name may break there
        cells = [f'<span class="muted">{name}</span>']
        for title, described in zip(found.columns, (arc.gold, arc.parsed), strict=True):
            cells.append(
                f'<span class="muted">{title}</span> {message_html(described, sentence)}' if described else ""
            )
        rows.append("".join(f'<td style="padding-right: 10px">{cell}</td>' for cell in cells))
    return f'<table cellspacing="0"><tr>{"</tr><tr>".join(rows)}</tr></table>'
