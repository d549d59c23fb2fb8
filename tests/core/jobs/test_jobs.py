import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import numpy as np
import psutil
import pytest

from core.jobs.queue import Job, JobQueue, State
from core.jobs.worker import Worker
from tests import tasks
from tests.mishaps import survivors


@pytest.fixture
def calls():
    return SimpleQueue()


def run_until(calls, condition):
    while not condition():
        calls.get(timeout=60)()


def test_a_worker_drops_replaced_results_keeps_arrays_and_outlives_a_crash(calls):
    worker, results = Worker(calls.put), []
    large = np.arange(1_000_000).reshape(-1, 2)
    worker.request("a", partial(tasks.describe, large[:1]), results.append)
    worker.request("a", partial(tasks.describe, large), results.append)
    worker.request("b", partial(tasks.describe, large), results.append)
    worker.request("c", tasks.crash, results.append, results.append)
    worker.request("d", partial(tasks.describe, large), results.append)
    run_until(calls, lambda: worker.idle)
    worker.close()
    first, again, failure, after = results
    assert np.array_equal(first[0], large) and np.array_equal(after[0], large)
    assert again[1] == first[1], "the second request found the same array there"
    assert "ended with status 3" in failure.message


def test_a_newer_job_replaces_a_waiting_one_and_a_failure_stops_nothing(calls):
    queue, results = JobQueue(calls.put), []
    failing = queue.add(Job("failing", tasks.fail))
    for number in (1, 2):
        queue.add(Job(str(number), partial(tasks.describe, number), results.append, key="same"))
    run_until(calls, lambda: queue.idle)
    queue.close()
    assert failing.state is State.FAILED and failing.failure.message == "f.conllu:3: Wrong."
    assert [result[0] for result in results] == [2]


def test_a_message_that_cannot_travel_fails_its_own_request_and_no_other(calls):
    worker, results, large = Worker(calls.put), [], np.arange(1_000_000)
    troubles = [
        partial(tasks.describe, (large, lambda: None)),
        partial(tasks.describe, (tasks.Unreadable(), large)),
        tasks.return_unreadable,
        tasks.return_unsendable,
    ]
    for key, task in enumerate([*troubles, partial(tasks.describe, large)]):
        worker.request(key, task, results.append, results.append)
    run_until(calls, lambda: worker.idle)
    worker.close()
    for failure, cause in zip(results[:-1], ("lambda", "no number", "no number", "lambda"), strict=True):
        assert cause in failure.message and failure.details
    assert np.array_equal(results[-1][0], large)


@pytest.mark.parametrize("task", ["tasks.start_sleeper", "partial(tasks.match_for_ever, Path(sys.argv[1]))"])
def test_children_end_and_clear_up_when_their_parent_is_killed(tmp_path, task):
    program = (
        "import sys; from pathlib import Path\n"
        "from queue import SimpleQueue; from core.jobs.queue import *; from tests import tasks\n"
        "calls = SimpleQueue(); queue = JobQueue(calls.put)\n"
        "queue.warned.subscribe(lambda t: print(t, flush=True))\n"
        f"queue.add(Job('', {task}))\n"
        "while True: calls.get()()"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    root = Path(tasks.__file__).parent.parent
    with subprocess.Popen(
        [sys.executable, "-c", program, tmp_path / "file"], cwd=root, env=environment, stdout=subprocess.PIPE
    ) as parent:
        parent.stdout.readline()
        family = psutil.Process(parent.pid).children(recursive=True)
        assert len(family) >= 2 and list(tmp_path.iterdir())
        parent.kill()
    assert not survivors(family) and not list(tmp_path.iterdir())
