from PySide6.QtWidgets import QWidget

from gui.bench import Bench


class SearchPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
