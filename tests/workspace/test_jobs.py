import threading

import pytest

from ova_desktop import InputError
from ova_desktop.workspace.jobs import Jobs, Lane, Task, Turn

from ..gestures import run_until


@pytest.fixture
def log():
    return []


@pytest.fixture
def jobs(qtbot, log):
    jobs = Jobs(None, log.append)
    yield jobs
    jobs.close()


@pytest.mark.parametrize(
    ("turn", "results"),
    [
        (Turn.INTERRUPT, ["c1", "c2"]),
        (Turn.FOLLOW, ["a1", "c1", "c2"]),
        (Turn.QUEUE, ["a1", "a2", "b1", "b2", "c1", "c2"]),
    ],
)
def test_a_new_job_takes_its_turn(jobs, log, turn, results):
    task = Task(Lane.TRAINING, turn)
    for name in "abc":
        jobs.start(task, lambda watch, name=name: [f"{name}1", f"{name}2"], log.append)
    jobs.finish(*Lane)
    assert log == results


def test_a_result_that_is_already_on_its_way_is_dropped_on_cancel(jobs, log):
    task, sent = Task(Lane.TRAINING, Turn.INTERRUPT), threading.Event()

    def work(watch):
        yield "late"
        sent.set()

    jobs.start(task, work, log.append)
    assert sent.wait(10)
    assert jobs.has(task)
    jobs.cancel(Lane.TRAINING)
    assert not jobs.has(task)
    jobs.finish(*Lane)
    assert log == []


def test_lanes_do_not_wait_for_each_other_and_closing_stops_them(jobs, log):
    jobs.start(Task(Lane.TRAINING, Turn.QUEUE), lambda watch: [watch.cancel.wait(60)], log.append)
    jobs.start(Task(Lane.SAVING, Turn.QUEUE), lambda watch: ["saved"], log.append)
    run_until(lambda: log, 10)
    jobs.close()
    jobs.start(Task(Lane.SAVING, Turn.QUEUE), lambda watch: ["too late"], log.append)
    assert (log, jobs.busy(*Lane)) == (["saved"], False)


@pytest.mark.parametrize(("error", "said"), [(InputError("No."), "No."), (MemoryError(), "memory")])
def test_a_fault_in_the_input_or_the_machine_is_a_sentence(jobs, log, error, said):
    def work(watch):
        raise error

    jobs.start(Task(Lane.TRAINING, Turn.QUEUE), work)
    jobs.finish(*Lane)
    assert said in log[0]
