"""A window that edits, saves, exports and trains in the folder that it is given, until it is killed."""

import json
import sys
from itertools import count
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from core.treebank import Field
from core.workspace.parse import Setup
from gui.window import Window

EDITS = 8  # before each save


def say(*words):
    print(json.dumps(words), flush=True)


def steps(bench, folder, name, work):
    space = bench.workspace
    yield bench.files.open_gold(folder / "gold", [folder / "parsed.conllu"])
    for turn in count():
        for number in range(EDITS):
            space.go_to(index := number * len(space.document.gold) // EDITS)
            say("editing", index, lemma := f"{name}-{turn}")
            bench.editor.set_fields(1, {Field.LEMMA: lemma})
            say("edited", index, lemma)
        say("working")
        yield work(bench, folder)
        say("worked")


def save_model(bench, folder):
    parse = bench.workspace.document.parse
    parse.model = folder / "made.model"
    bench.trainer.save_model(parse, folder / "saved.model")


WORK = {
    "save": lambda bench, folder: bench.saver.save(),
    "workspace": lambda bench, folder: bench.returning.save_workspace(folder / "work.treebench"),
    "export": lambda bench, folder: bench.files.export_gold(folder / "export.conllu"),
    "model": save_model,
    "train": lambda bench, folder: bench.trainer.train(Setup(folder / "gold")),
}


def main(folder, name, work):
    application, window = QApplication([]), Window()
    space, run = window.bench.workspace, steps(window.bench, Path(folder), name, WORK[work])
    space.notified.subscribe(lambda notice: say(notice.kind, notice.text))
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: space.worker.idle and space.jobs.idle and next(run))
    timer.start()
    application.exec()


if __name__ == "__main__":
    main(*sys.argv[1:])
