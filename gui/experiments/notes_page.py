"""Why cells failed, what else to bear in mind, and where the results come from."""

from PySide6.QtWidgets import QPlainTextEdit

from core.experiments.results import Results
from core.workspace.experiment_plans import describe_setup
from core.workspace.experiments import Experiments
from gui.experiments.page import Page
from gui.widgets import column


class NotesPage(Page):
    def __init__(self, experiments: Experiments) -> None:
        super().__init__(experiments)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Notes")
        self.text.document().setDocumentMargin(12)
        column(self.text, parent=self).setContentsMargins(0, 8, 0, 0)
        self.setFocusProxy(self.text)

    def applies(self) -> bool:
        return True

    def subject(self) -> object:
        return self.experiments.studies or self.experiments.results

    def refresh(self) -> None:
        results, studies = self.experiments.results, self.experiments.studies
        sections = _sections(results) if results else {}
        if studies:
            sections |= {
                "Failed systems": [cause for study in studies for cause in study.results.failures],
                "About the tasks": list(
                    dict.fromkeys(own for each in studies for own in each.results.notices)
                ),
                "Annotations joined to trees": studies[0].results.join_reports(),
            }
        sections["Kept in"] = [str(self.experiments.source)]
        text = "\n\n".join("\n    ".join([title, *lines]) for title, lines in sections.items() if lines)
        if text != self.text.toPlainText():
            self.text.setPlainText(text)


def _sections(results: Results) -> dict[str, list[str]]:
    return {
        "Failed cells": [
            f"{results.row_title(row)}: {cause}" for row in results.rows for cause in row.failures
        ],
        "Bear in mind": results.notices,
        "Data": [
            f"{part.capitalize()}: {own['name']}, {own['sentences']:,} sentences, {own['words']:,} words"
            for part, own in results.data.items()
        ],
        "Parsers": list(map(describe_setup, results.plan.parsers)),
        "Versions": [", ".join(f"{name} {version}" for name, version in results.versions.items())],
    }
