"""Both scores of the parse on show, and how one becomes the other."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from core.evaluation.blame_chart import draw_blame
from core.evaluation.review import Review
from core.workspace.score_report import ScoreReport, score_report
from gui.bench import Bench
from gui.panels.chart_view import ChartView
from gui.widgets import empty_state, row, styled

LONGEST_TITLE = "Inverted to UD"  # of a row; the line under the table names the representation in full


class ScoresPanel(QFrame):
    errors_chosen = Signal(object)

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        styled(self, "card")
        self.workspace, self.theme = bench.workspace, bench.theme
        self._charted: Review | None = None
        self._html = ""
        self.figures, self.empty = styled(QTextBrowser(), "bare"), empty_state()
        self.figures.setAccessibleName("Scores")
        self.figures.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.figures.document().setDocumentMargin(6)
        self.figures.setMinimumWidth(
            self.fontMetrics().horizontalAdvance(LONGEST_TITLE + "  100.00" * 4) + 32
        )
        self.chart = ChartView(bench, "From the score before inversion to the score after it")
        self.chart.activated.connect(self.errors_chosen)
        layout = row(self.figures, self.chart, self.empty, spacing=0, margin=4, parent=self)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.workspace.results_changed.subscribe(self._refresh)
        self.theme.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        parse, review = self.workspace.document.parse, self.workspace.review
        report = score_report(self.workspace)
        if isinstance(report, str):
            self.empty.setText(report)
        elif (html := self._to_html(report)) != self._html:
            self._html = html
            self.figures.setHtml(html)
        charted = review if not isinstance(report, str) and report.inverted else None
        charted = charted if charted and charted.summary["words"] else None  # none may be tokenised alike
        self.empty.setVisible(isinstance(report, str))
        self.figures.setVisible(not isinstance(report, str))
        self.chart.setVisible(charted is not None)
        if parse and charted and charted is not self._charted:
            note = "Only the sentences that are tokenised alike" * bool(parse.retokenised)
            self.chart.show_chart(
                partial(draw_blame, summary=charted.summary, causes=parse.representation.causes, note=note)
            )
        self._charted = charted

    def _to_html(self, report: ScoreReport) -> str:
        muted, warning = self.theme.names["muted"], self.theme.names["warning_paper"]
        header = "".join(_cell(f'<span style="color: {muted}">{name}</span>') for name in report.measures)
        rows = [f"<td></td>{header}"]
        for title, (las, *others) in report.rows:
            cells = "".join(_cell(value) for value in (f"<b>{las}</b>", *others))
            short = title if len(title) <= len(LONGEST_TITLE) else "As trained"
            rows.append(f'<td style="white-space: nowrap">{escape(short)}</td>{cells}')
        return (
            f'<table width="100%" cellspacing="0" cellpadding="1"><tr>{"</tr><tr>".join(rows)}</tr></table>'
            + "".join(
                f'<p style="margin: 4px 1px 0 1px"><b>{escape(text)}</b></p>' for text in report.findings
            )
            + "".join(
                f'<p style="margin: 4px 1px 0 1px; background: {warning}">{escape(text)}</p>'
                for text in report.warnings
            )
            + f'<p style="margin: 4px 1px 0 1px; color: {muted}">{escape(report.setting)}</p>'
        )


def _cell(html: str) -> str:
    return f'<td align="right" style="white-space: nowrap; padding-left: 6px">{html}</td>'
