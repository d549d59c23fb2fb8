"""Training, models and scoring."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gui.bench import Bench
from gui.dialogs.choosing_files import MODELS, ask_open, ask_save
from gui.dialogs.malt_dialog import MaltDialog
from gui.dialogs.train_dialog import TrainDialog
from gui.menus.menu import Menu


class ParserMenu(Menu):
    def __init__(self, bench: Bench, window: QWidget) -> None:
        super().__init__("&Parser", bench, window)
        trainer, space = bench.trainer, self.workspace
        self.train = self.command("&Train…", self.ask_training, "Ctrl+T", self.has_gold)
        self.train.setIconText("Train…")
        self.command("Train &Again in This Representation", self.train_again, "Ctrl+R", self.has_gold)
        self.follow = self.command(
            "&Follow the Toggles", self._toggle_following, "Ctrl+L", self.has_gold, lambda: trainer.following
        )
        self.follow.setToolTip("Train and parse again whenever the representation changes")
        self.command(
            "Try a &Sentence…",
            partial(self.show_tool, "gui.dialogs.try_dialog", "TryDialog"),
            "Ctrl+Shift+Y",
            self.has_gold,
        )
        self.command("&Cancel the Running Job", self._cancel, "Ctrl+.")
        self.addSeparator()
        self.command("&Next Parse", partial(self._step_parse, 1), "]", lambda: space.document.parses)
        self.command("&Previous Parse", partial(self._step_parse, -1), "[", lambda: space.document.parses)
        self.vote = self.command(
            "&Vote…", self._ask_voters, when=lambda: self.has_gold() and space.document.has_ud
        )
        self.addSeparator()
        ask_model = partial(ask_open, bench, window, "Run a model", MODELS, trainer.run_model)
        self.command("&Run a Model…", ask_model, when=self.has_gold)
        self.command(
            "Save the &Model…",
            self._save_model,
            when=lambda: space.document.parse and space.document.parse.model,
        )
        self.addSeparator()
        for text, field in (("Score P&unctuation", "punctuation"), ("Score Su&btypes", "subtypes")):
            self.command(
                text,
                partial(self._toggle_scoring, field),
                ticked=partial(lambda f: getattr(space.scoring, f), field),
            )
        self.careful = self.command(
            "Careful &Inversion", lambda: space.set_careful(not space.careful), ticked=lambda: space.careful
        )
        self.careful.setToolTip("Repair a parser’s complements before inverting them")
        self.addSeparator()
        self.command("S&et Up MaltParser…", lambda: MaltDialog(bench, window).open())
        self.clear_cache = self.command("C&lear Cached Results", trainer.clear_cache)

    def ask_training(self, follow: bool = False) -> None:
        TrainDialog(self.bench, self.owner, follow or self.bench.trainer.following).open()

    def train_again(self) -> None:
        """As the parse on show was trained, or else as last time."""
        if setup := self.bench.trainer.likely_setup():
            self.bench.trainer.train(setup, self.bench.trainer.following)
        else:
            self.ask_training()

    def _toggle_following(self) -> None:
        trainer = self.bench.trainer
        trainer.set_following(not trainer.following)
        if trainer.setup is None:
            self.ask_training(follow=True)

    def _ask_voters(self) -> None:
        from gui.dialogs.vote_dialog import VoteDialog

        VoteDialog(self.bench, self.owner).open()

    def _cancel(self) -> None:
        if job := self.workspace.jobs.running:
            self.workspace.jobs.cancel(job)

    def _step_parse(self, step: int) -> None:
        document = self.workspace.document
        parses = [None, *document.parses]
        self.workspace.show_parse(parses[(parses.index(document.parse) + step) % len(parses)], True)

    def _save_model(self) -> None:
        if parse := self.workspace.document.parse:
            save = partial(self.bench.trainer.save_model, parse)
            ask_save(
                self.bench, self.owner, "Save the model", MODELS, f"{parse.representation.name}.model", save
            )

    def _toggle_scoring(self, field: str) -> None:
        scoring = self.workspace.scoring
        self.workspace.set_scoring(scoring._replace(**{field: not getattr(scoring, field)}))
