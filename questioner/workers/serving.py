"""A worker's side of the channel: it does one job after another."""

import os
import shutil
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NoReturn, Protocol, TypeVar, cast

from questioner.model.data import adapter_for
from questioner.model.jobs import Ask, Job, Query
from questioner.workers import confinement
from questioner.workers.channel import PULSE_CPU_SECONDS, Channel, Failed, Finished, Pulse, Reply

A = TypeVar("A")

_ORPHAN_CHECK_SECONDS = 0.2


class Handler(Protocol):
    @property
    def jobs(self) -> Sequence[type[Job[Any]]]: ...

    @property
    def is_spent(self) -> bool: ...

    @property
    def was_crowded(self) -> bool: ...

    def handle(self, job: Job[Any]) -> object: ...


def serve(socket: int, caller_pid: int, start: Callable[[Ask], Handler]) -> NoReturn:
    try:
        server = _Server(Channel(socket))
        threading.Thread(target=server.keep_watch, args=[caller_pid], daemon=True).start()
        server.run(start(server.ask))
    except (EOFError, ConnectionError):
        _leave()
    except BaseException:
        traceback.print_exc()
        os._exit(1)  # A normal exit would wait for the JVM's threads.


class _Server:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._is_busy = False

    def run(self, handler: Handler) -> NoReturn:
        while True:
            job = self._channel.receive(handler.jobs)
            self._is_busy = True
            outcome = self._outcome(handler, job)
            self._is_busy = False
            self._channel.send(outcome)

    @staticmethod
    def _outcome(handler: Handler, job: Job[Any]) -> Finished | Failed:
        try:
            content = adapter_for(job.answer_type).dump_python(handler.handle(job), mode="json")
            return Finished(content=content, is_spent=handler.is_spent, was_crowded=handler.was_crowded)
        except Exception as error:
            java_frames = error.stacktrace() if hasattr(error, "stacktrace") else ""
            return Failed(traceback=traceback.format_exc() + java_frames)

    def ask(self, query: Query[A], /) -> A:
        self._channel.send(query)
        return cast(A, adapter_for(query.answer_type).validate_python(self._channel.receive([Reply]).content))

    def keep_watch(self, caller_pid: int) -> None:
        """Shows the caller that a long job is at work, and ends this process when the caller has gone."""
        reported = 0.0
        # The end of the socket is no signal: a busy worker is not reading, and forks of the caller hold it open.
        while os.getppid() == caller_pid:
            time.sleep(_ORPHAN_CHECK_SECONDS)
            if self._is_busy and time.process_time() - reported >= PULSE_CPU_SECONDS:
                reported = time.process_time()
                with suppress(OSError):
                    self._channel.send(Pulse())
        _leave()


def _leave() -> NoReturn:
    """The caller has gone without tidying up after us."""
    shutil.rmtree(confinement.scratch_folder(), ignore_errors=True)
    os._exit(0)
