import itertools
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from wildtable import processes
from wildtable.core.names import fold
from wildtable.lab.job import Job, seeds
from wildtable.lab.simulation import run_fights
from wildtable.processes import FAULT, Worker, call_in_process, call_on_file
from wildtable.refusal import Refusal

linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks at processes through /proc")


def alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@pytest.fixture
def worker():
    """A worker, which is let go when `needed` is cleared. Its work is given as `map`, which any process can import."""
    needed = [True]
    made = Worker(lambda: bool(needed), 3)
    made.needed = needed
    yield made
    needed.clear()


@pytest.fixture
def answer(worker, until):
    def ask(function, *arguments):
        task = worker.start(itertools.starmap, function, [arguments])
        until(lambda: task.ended)
        return task

    return ask


def test_a_task_keeps_the_last_thing_yielded(worker, until):
    task = worker.start(map, fold, ["A", "B"])
    until(lambda: task.ended)
    assert (task.latest, task.error) == ("b", "")


def test_a_refusal_is_passed_on_and_a_fault_is_logged(answer, caplog):
    assert "A run is at most" in answer(seeds, 1, 10**12).error
    assert answer(divmod, 1, 0).error == FAULT
    assert "ZeroDivisionError" in caplog.text


def test_stopped_work_keeps_what_it_had_and_makes_way(worker, answer, until):
    pid, endless = answer(os.getpid).latest, worker.start(itertools.count, 1)
    until(lambda: endless.latest)
    endless.cancel()
    assert answer(os.getpid).latest == pid != os.getpid()
    assert endless.ended
    assert endless.latest > 0


def test_stopped_work_is_broken_off_in_the_middle_of_its_fights(worker, answer, until, web_table, monkeypatch):
    monkeypatch.setattr(processes, "GRACE_SECONDS", 600)
    pid, job = answer(os.getpid).latest, Job.of(web_table.table.game)
    fights = worker.start(map, run_fights, [job, job], [range(1), range(10**8)])
    until(lambda: fights.latest)
    time.sleep(0.2)
    fights.cancel()
    assert answer(os.getpid).latest == pid
    assert (fights.latest.fights, fights.error) == (1, "")
    assert answer(run_fights, job, range(3)).latest.fights == 3


@linux
def test_it_gives_way_to_the_server(answer):
    assert answer(os.nice, 0).latest == min(19, os.nice(0) + 3)


@linux
def test_stopped_work_that_never_yields_is_killed(worker, answer, until, monkeypatch):
    monkeypatch.setattr(processes, "GRACE_SECONDS", 0.2)
    pid = answer(os.getpid).latest
    stuck = worker.start(map, time.sleep, [0, 600])
    stuck.latest = "nothing yet"
    until(lambda: stuck.latest is None)
    stuck.cancel()
    assert answer(os.getpid).latest != pid
    assert not alive(pid)


def test_a_process_that_dies_is_reported_and_replaced(answer):
    assert "ended before" in answer(os._exit, 1).error
    assert answer(abs, -2).latest == 2


@linux
def test_its_process_ends_once_it_is_not_needed(worker, answer, until):
    pid, endless = answer(os.getpid).latest, worker.start(itertools.count)
    worker.needed.clear()
    until(lambda: not alive(pid))
    assert endless.cancelled


@linux
@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_no_process_outlives_the_server(served, until, ending):
    served.begin().api.tell("/api/lab/simulation", scene=0, fights=1_000_000)
    until(lambda: served.api.read("/api/lab/trials")["simulation"]["report"])
    threads = Path(f"/proc/{served.process.pid}/task").iterdir()
    children = [pid for thread in threads for pid in (thread / "children").read_text().split()]
    assert children
    getattr(served.process, ending)()
    until(lambda: served.process.poll() is not None and not any(map(alive, children)))


def test_a_single_call_has_a_process_that_ignores_ctrl_c_and_then_ends(tmp_path):
    assert call_in_process(signal.getsignal, signal.SIGINT, if_killed="") == signal.SIG_IGN
    assert not alive(call_in_process(os.getpid, if_killed=""))
    (tmp_path / "file").write_bytes(b"a,b")
    assert call_on_file(bytes.split, tmp_path / "file", b",") == [b"a", b"b"]


def test_a_single_call_whose_process_dies_is_refused():
    with pytest.raises(Refusal, match="No luck"):
        call_in_process(os._exit, 1, if_killed="No luck.")
