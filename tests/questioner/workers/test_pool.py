"""What a pool does about workers that are crowded, busy or frozen."""

import signal
from contextlib import closing

import pytest

from questioner.workers import process
from questioner.workers.launcher import Launcher
from questioner.workers.pool import Pool
from questioner.workers.process import WorkerError
from tests.questioner.course.service.support import until
from tests.questioner.workers import sample_jobs
from tests.questioner.workers.sample_jobs import Keep, Spin


@pytest.fixture
def pool():
    with closing(Pool(1, Launcher(entry_point=sample_jobs.__name__))) as pool:
        yield pool


@pytest.mark.slow
def test_a_job_that_runs_out_of_a_used_heap_gets_a_new_one(pool):
    assert [pool.run(Keep(megabytes=400)) for _ in range(2)] == ["kept", "kept"]
    assert pool.run(Keep(megabytes=900)) == "out of memory"


def test_a_crowded_heap_does_not_use_up_the_retry(pool, monkeypatch):
    pool.run(Keep(megabytes=400))
    started = []

    def start_and_kill_the_first(launcher):
        started.append(process.WorkerProcess(launcher))
        started[0].kill()
        return started[-1]

    monkeypatch.setattr("questioner.workers.pool.WorkerProcess", start_and_kill_the_first)
    assert pool.run(Keep(megabytes=400)) == "kept"
    assert len(started) == 2


@pytest.mark.slow
def test_only_a_worker_that_does_nothing_is_given_up(pool, monkeypatch):
    pool.run(Spin(seconds=0))
    monkeypatch.setattr(process, "SILENCE_SECONDS", 5)
    (worker,) = pool._workers
    assert worker.run(Spin(seconds=2.5), print, 60) == "spun"
    with pytest.raises(WorkerError, match="CPU time"):
        worker.run(Spin(seconds=60), print, 0.5)
    monkeypatch.setattr(process, "SILENCE_SECONDS", 0.3)
    worker.process.send_signal(signal.SIGSTOP)
    with pytest.raises(WorkerError, match="did nothing"):
        worker.run(Spin(seconds=0), print, 60)


def test_a_warm_spare_takes_over_from_a_spent_worker(pool):
    pool.warm_spares_with("spin", Spin(seconds=0), print)
    pool.keep_a_spare()
    until(lambda: pool._spare.is_ready)
    spare = pool._spare.worker
    assert pool.run(Keep(megabytes=900)) == "out of memory"
    assert pool._idle == [spare] and pool.run(Spin(seconds=0)) == "spun"
    pool.close()
    assert spare.process.poll() is not None
