from PySide6.QtWidgets import QWidget

from gui.bench import Bench


class SuspectsPanel(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()

    def look(self) -> None:
        pass

    def step(self, step: int) -> None:
        pass
