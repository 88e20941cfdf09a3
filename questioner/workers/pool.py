"""Worker processes that are started on demand, and killed when in doubt."""

import math
import os
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn, TypeVar, get_args

from questioner.model.jobs import Job, Query
from questioner.model.languages import Platform
from questioner.workers.launcher import Launcher
from questioner.workers.process import CrowdedHeap, Responder, WorkerError, WorkerProcess
from questioner.workers.spare import Errand, Spare

A = TypeVar("A")


def _unexpected(query: Query[Any]) -> NoReturn:
    raise WorkerError(f"This job has no need of a {type(query).__name__}.")


class Pool:
    """Runs jobs on up to `size` workers. Any number of threads may share it."""

    def __init__(self, size: int, launcher: Launcher | None = None) -> None:
        if size < 1:
            raise ValueError("A pool needs at least one worker.")
        self.launcher = launcher or Launcher()
        self._size = size
        self._closed = False
        self._forget_workers()
        _POOLS.add(self)

    def _forget_workers(self) -> None:
        self._changed = threading.Condition()
        self._workers: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []
        self._spare: Spare | None = None
        self._errands: dict[object, Errand] = {}
        self._wants_a_spare = False
        self._everyone: set[WorkerProcess] = set()
        """The spare too."""
        weakref.finalize(self, _kill, self._everyone, os.getpid())

    def warm_spares_with(self, kind: object, job: Job[Any], respond: Responder) -> None:
        """A spare does the first job of each kind that is given here."""
        with self._changed:
            self._errands.setdefault(kind, Errand(job, respond))

    def keep_a_spare(self) -> None:
        """A pool also starts to keep one once a job has spent a worker."""
        with self._changed:
            self._wants_a_spare = True
            if self._spare is None and self._errands and not self._closed:
                self._spare = Spare(self._new_process(), list(self._errands.values()))

    def _new_process(self) -> WorkerProcess:
        self._everyone.add(worker := WorkerProcess(self.launcher))
        return worker

    def _replace(self, worker: WorkerProcess) -> None:
        self._discard(worker)
        if self._spare and self._spare.is_ready:
            self._workers.add(self._spare.worker)
            self._idle.append(self._spare.worker)
            self._spare = None
        if self._wants_a_spare or worker.is_spent:
            self.keep_a_spare()

    def run(self, job: Job[A], respond: Responder = _unexpected, most_cpu_seconds: float = math.inf) -> A:
        """Runs one job, and once more on a new worker if the first one fails."""
        attempt = partial(self._attempt, job, respond, most_cpu_seconds)
        with suppress(WorkerError):
            try:
                return attempt(wants_new_worker=False)
            except CrowdedHeap:  # Nothing has failed yet, so the job keeps its retry.
                return attempt(wants_new_worker=True)
        return attempt(wants_new_worker=True)

    def start(self) -> None:
        """Starts every worker now, without waiting for any to be ready."""
        with self._changed:
            while len(self._workers) < self._size:
                self._workers.add(worker := self._new_process())
                self._idle.append(worker)

    def _attempt(self, job: Job[A], respond: Responder, most_cpu_seconds: float, *, wants_new_worker: bool) -> A:
        worker = self._borrow(wants_new_worker)
        reusable = False
        try:
            answer = worker.run(job, respond, most_cpu_seconds)
            reusable = not worker.is_spent
            return answer
        finally:
            with self._changed:
                if reusable and not self._closed:
                    self._idle.append(worker)
                elif self._closed:
                    self._discard(worker)
                else:
                    self._replace(worker)
                self._changed.notify()

    def _borrow(self, wants_new_worker: bool) -> WorkerProcess:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._idle or len(self._workers) < self._size)
            if self._closed:
                raise RuntimeError("These workers have been closed.")
            for dead in [worker for worker in self._idle if worker.process.poll() is not None]:
                self._idle.remove(dead)  # Finding that out mid-job would cost the job its one retry.
                self._discard(dead)
            if self._idle and not wants_new_worker:
                return self._idle.pop()
            if len(self._workers) == self._size:
                self._discard(self._idle.pop(0))
            self._workers.add(worker := self._new_process())
            return worker

    def _discard(self, worker: WorkerProcess) -> None:
        self._workers.discard(worker)
        self._everyone.discard(worker)
        worker.close()

    def close(self) -> None:
        """Kills every worker. Jobs that are under way raise."""
        with self._changed:
            self._closed = True
            _kill(self._everyone, os.getpid())
            while self._idle:
                self._discard(self._idle.pop())
            self._changed.notify_all()


class Pools(dict[Platform, Pool]):
    """One for each platform. A pool has no worker until it is used, so a course needs only what its languages do."""

    def __init__(self, size: int, launcher: Callable[[Platform], Launcher] = Launcher) -> None:
        super().__init__({platform: Pool(size, launcher(platform)) for platform in get_args(Platform)})

    def close(self) -> None:
        for pool in self.values():
            pool.close()


def _kill(workers: set[WorkerProcess], owner_pid: int) -> None:
    if os.getpid() == owner_pid:
        for worker in list(workers):
            worker.kill()


def _after_fork() -> None:
    """A forked web server process must not talk to its parent's workers."""
    for pool in _POOLS:
        pool._forget_workers()


_POOLS: "weakref.WeakSet[Pool]" = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
