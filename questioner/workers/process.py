"""One worker process, seen from the caller's side."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from questioner.model.data import Data, adapter_for
from questioner.model.jobs import QUERIES, JarsQuery, Job, LintQuery, Query
from questioner.workers import linting
from questioner.workers.channel import PULSE_CPU_SECONDS, Channel, Failed, Finished, Pulse, Reply
from questioner.workers.launcher import Launcher

A = TypeVar("A")
Responder = Callable[[Query[Any]], object]
"""Answers what a job asks of its caller."""

# Verdicts never rest on this: workers stop runaways themselves. It frees callers from a frozen process.
SILENCE_SECONDS = 300
_LOG_TAIL_BYTES = 2000
_MESSAGES: tuple[type[Data], ...] = (Finished, Failed, Pulse, *QUERIES)


class WorkerError(Exception):
    """A worker died, hung or hit a fault of ours."""


class CrowdedHeap(WorkerError):
    """A job ran out of memory beside what earlier jobs had left, so its answer says nothing."""


class WorkerProcess:
    def __init__(self, launcher: Launcher) -> None:
        self.process, socket, self._log, self._scratch = launcher.launch()
        self._channel = Channel(socket)
        self._launcher = launcher
        self._is_used = False
        self.is_spent = False

    def run(self, job: Job[A], respond: Responder, most_cpu_seconds: float) -> A:
        cpu_seconds = 0
        self._send(job)
        while True:
            match self._receive():
                case Finished() as finished:
                    if finished.was_crowded and self._is_used:
                        raise CrowdedHeap
                    self.is_spent, self._is_used = finished.is_spent, True
                    return cast(A, adapter_for(job.answer_type).validate_python(finished.content))
                case Failed(traceback=traceback):
                    raise WorkerError(traceback)
                case JarsQuery(names=names):
                    self._send(Reply(content=self._launcher.toolchain.provide(names)))
                case LintQuery(text=text):
                    self._send(Reply(content=linting.violations(text)))
                case Query() as query:
                    self._send(Reply(content=respond(query)))
                case Pulse():
                    cpu_seconds += PULSE_CPU_SECONDS
                    if cpu_seconds > most_cpu_seconds:
                        raise WorkerError(f"The job took more than {most_cpu_seconds} seconds of CPU time.")

    def _send(self, message: Data) -> None:
        with suppress(OSError):  # If it has died, listening will tell how.
            self._channel.send(message)

    def _receive(self) -> Data:
        try:
            if not self._channel.has_message(SILENCE_SECONDS):
                raise WorkerError(f"The worker did nothing for {SILENCE_SECONDS} seconds.")
            return self._channel.receive(_MESSAGES)
        except (EOFError, OSError) as error:
            self._log.seek(max(0, os.fstat(self._log.fileno()).st_size - _LOG_TAIL_BYTES))
            raise WorkerError(f"The worker died. {self._log.read().decode(errors='replace')}".strip()) from error

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def close(self) -> None:
        self.kill()
        self._channel.close()
        self._log.close()
