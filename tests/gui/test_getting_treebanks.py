import threading

import pytest
from PySide6.QtCore import Qt

from core.workspace.experiment_plans import likely_plan
from gui.dialogs.download_dialog import DownloadDialog
from gui.dialogs.release_dialog import ReleaseDialog, offer_release
from gui.dialogs.train_dialog import TrainDialog
from tests.https_server import serve_mirror

GUM = "UD_English-GUM/r2.17"


@pytest.fixture
def mirror(monkeypatch):
    with serve_mirror(monkeypatch) as pages:
        pages.publish(GUM, "en_gum-ud-train en_gum-ud-dev en_gum-ud-test", b"CC BY-NC-SA 4.0")
        yield pages


def test_a_download_is_cancelled_fails_and_then_opens_in_its_roles(mirror, user, home):
    user.click(user.window.welcome.download)
    dialog = user.dialog(DownloadDialog)
    user.qtbot.keyClicks(dialog.query, "eng gum")
    dialog.release.setCurrentText("2.17")
    train, asked, answered = f"/{GUM}/en_gum-ud-train.conllu", threading.Event(), threading.Event()
    mirror[train] = lambda: (asked.set(), answered.wait(60), (500, {}, b""))[-1]
    user.click(dialog.accept_button)
    user.wait(asked.is_set)
    dialog.reject()
    answered.set()
    assert dialog.isVisible() and "cancelled" in dialog.status.text()
    user.click(dialog.accept_button)
    user.wait(lambda: "status 500" in dialog.status.text())
    assert not (home / "data").exists() and not user.banner

    mirror[train] = mirror.content("train")
    user.qtbot.keyClick(dialog.query, Qt.Key.Key_Return)
    release = user.dialog(ReleaseDialog)
    assert "non-commercial" in release.licence.text() and release.licence.property("kind") == "warning"
    user.click(release.accept_button)
    user.settle()
    folder = user.space.document.path.parent
    assert user.space.document.path.name == "en_gum-ud-dev.conllu"
    user.press("Ctrl+T")
    assert user.dialog(TrainDialog).file.path() == folder / "en_gum-ud-train.conllu"
    assert likely_plan(user.space, None).test == str(folder / "en_gum-ud-test.conllu")


def test_a_whole_release_offers_each_treebank(mirror, user, tmp_path):
    assert not offer_release(user.window.bench, user.window, tmp_path)
    for name in ("UD_A-A/a-ud-test", "UD_B-B/b-ud-test", "UD_B-B/b-ud-train-a", "UD_B-B/b-ud-train-b"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.conllu").write_bytes(mirror.content("_" if "A" in name else name))
    assert offer_release(user.window.bench, user.window, tmp_path)
    dialog = user.dialog(ReleaseDialog)
    assert [radio.isEnabled() for radio in dialog.roles.values()] == [False, False, True]
    assert dialog.problem.isVisible() and "No licence" in dialog.licence.text()
    dialog.treebank.setCurrentIndex(1)
    assert not dialog.problem.isVisible()
    user.click(dialog.join)
    user.wait(dialog.join.isHidden)
    user.click(dialog.accept_button)
    user.settle()
    assert (user.space.document.path.name, len(user.space.document.gold)) == ("b-ud-train.conllu", 2)
