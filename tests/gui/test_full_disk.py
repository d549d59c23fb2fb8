"""No file can grow: a limit on their size stands in for a full disk."""

import os
from contextlib import contextmanager

import psutil
import pytest

from core.editing.journal import this_process
from core.editing.recovery import recover
from core.files import write_file
from core.parsers.cache import ResultCache, cached
from core.treebank import read_treebank
from core.workspace.files import SAMPLE

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit another process")


@contextmanager
def full_disk(size=100):
    family = [psutil.Process(), *psutil.Process().children()]
    before = family[0].rlimit(psutil.RLIMIT_FSIZE)
    for process in family:
        process.rlimit(psutil.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        for process in family:
            process.rlimit(psutil.RLIMIT_FSIZE, before)


def test_a_full_disk_damages_no_file_and_the_work_goes_on_when_there_is_room(user, tmp_path):
    (folder := tmp_path / "work").mkdir()
    gold, other, work = (folder / name for name in ("gold.conllu", "other.conllu", "work.treebench"))
    for path in (gold, other, work):
        path.write_bytes(SAMPLE.read_bytes())
    user.open(gold)
    bench, told = user.window.bench, []
    user.space.notified.subscribe(lambda notice: notice.kind == "note" or told.append(notice.text))
    with full_disk():
        bench.editor.make_root(1)
        bench.saver.save()
        user.settle()
        bench.saver.save_as(other)
        bench.files.export_gold(other)
        bench.returning.save_workspace(work)
        bench.settings.sync()
        user.settle()
    assert "may be lost unless you save" in told[0]
    assert ["Cannot write it: File too large" in text for text in told[1:]] == [True] * 4
    assert [path.read_bytes() for path in folder.iterdir()] == [SAMPLE.read_bytes()] * 3
    bench.keeper.mark(note="There is room again")
    assert list(recover(read_treebank(gold), this_process()).edits) == [0]
    bench.saver.save()
    user.settle()
    assert read_treebank(gold)[0].tree.heads[1] == 0


def test_a_result_that_the_cache_cannot_hold_is_not_lost(tmp_path):
    store, content = ResultCache(tmp_path), os.urandom(1000)
    with full_disk():
        result = cached(
            store, ".x", list, lambda: content, read_treebank, lambda made, path: write_file(path, made)
        )
    assert result == content and not list(tmp_path.iterdir())
