"""A worker that waits, warm, to take the place of one that can do no more."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from questioner.model.jobs import Job
from questioner.workers.process import Responder, WorkerError, WorkerProcess

_ROUNDS = 5
_CPU_SECONDS = 120


class Errand(NamedTuple):
    job: Job[Any]
    respond: Responder


class Spare:
    def __init__(self, worker: WorkerProcess, errands: Sequence[Errand]) -> None:
        """It warms itself in the background, on jobs that other workers have done without harm."""
        self.worker = worker
        self.is_ready = False
        threading.Thread(target=self._warm_up, args=[errands], daemon=True).start()

    def _warm_up(self, errands: Sequence[Errand]) -> None:
        with suppress(WorkerError, ValueError):  # It may be closed meanwhile.
            for job, respond in [*errands] * _ROUNDS:
                self.worker.run(job, respond, _CPU_SECONDS)
            self.is_ready = not self.worker.is_spent
