"""Where batches of work are marked: on this machine's workers, or on a Dask cluster's."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, NamedTuple, Protocol

from questioner.model.errors import QuestionerError
from questioner.workers.grader import Grader
from questioner.workers.own_code import own_fingerprint

Results = list[dict[str, Any]]

_SECONDS_WITHOUT_WORKERS = 30
_SECONDS_BETWEEN_CHECKS = 1


class Marker(Protocol):
    """An assignment, which marks work, or an auditor, which marks evidence."""

    @property
    def hash(self) -> str: ...

    def mark(self, work: Any, grader: Grader) -> dict[str, Any]: ...


class BatchExecutor(NamedTuple):
    submit: Callable[[Marker, Sequence[Any]], "Future[Results]"]
    size: int
    check: Callable[[], None] = lambda: None
    """Raises QuestionerError if waiting any longer is of no use."""

    def finished(self, running: Collection["Future[Results]"]) -> set["Future[Results]"]:
        """Waits for at least one."""
        while not (done := wait(running, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done):
            self.check()
        return done


@contextmanager
def local_executor(workers: int) -> Iterator[BatchExecutor]:
    with Grader(workers) as grader, executor_on(grader, workers) as executor:
        yield executor


@contextmanager
def executor_on(grader: Grader, workers: int) -> Iterator[BatchExecutor]:
    threads = ThreadPoolExecutor(workers)
    try:
        yield BatchExecutor(lambda assignment, batch: threads.submit(_grade, assignment, batch, grader), workers)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def dask_executor(scheduler: str) -> Iterator[BatchExecutor]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError as error:
        raise QuestionerError("--scheduler needs Dask. Install Questioner with its `cluster` extra.") from error
    try:
        client: Any = Client(scheduler, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise QuestionerError(f"Cannot reach the Dask scheduler at {scheduler}: {error}") from error
    cluster, log = _Cluster(client, scheduler), logging.getLogger("distributed.client")
    with ExitStack() as closing, client:
        # Dask logs tracebacks when it gives up on a lost scheduler, and our own error says all that they do.
        log.addFilter(while_connected := lambda record: cluster.is_connected())
        closing.callback(log.removeFilter, while_connected)
        try:
            yield BatchExecutor(cluster.submit, max(2, cluster.threads()), cluster.check)
        except KilledWorker as error:
            raise _interrupted("Dask workers died again and again on one batch. See their logs") from error
        except Exception as error:
            # Dask has no one exception for a lost scheduler: it depends on what the client was doing.
            if isinstance(error, CancelledError | CommClosedError) or not cluster.is_connected():
                raise cluster.lost() from error
            raise


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._executor = client.get_executor(pure=False)
        self._shipped: dict[str, Any] = {}
        self._last_had_workers = time.monotonic()

    def submit(self, assignment: Marker, batch: Sequence[Any]) -> "Future[Results]":
        # As a task's result it reaches each node once, and is made again if the node that holds it is lost.
        if assignment.hash not in self._shipped:
            self._shipped[assignment.hash] = self._client.submit(_Opaque.content, _Opaque(assignment), pure=False)
        self._last_had_workers = time.monotonic()
        future: Future[Results] = self._executor.submit(
            _grade_on_a_node, self._shipped[assignment.hash], _Opaque(batch), own_fingerprint()
        )
        return future

    def threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except OSError as error:
            raise self.lost() from error

    def is_connected(self) -> bool:
        return bool(self._client.status == "running")

    def check(self) -> None:
        """Workers get a while to start, or to come back."""
        if not self.is_connected():
            raise self.lost()
        if self.threads():
            self._last_had_workers = time.monotonic()
        elif time.monotonic() - self._last_had_workers > _SECONDS_WITHOUT_WORKERS:
            raise _interrupted(
                f"The Dask cluster has had no workers for {_SECONDS_WITHOUT_WORKERS} seconds. "
                f"Start some with `dask worker {self._address}`"
            )

    def lost(self) -> QuestionerError:
        return _interrupted(f"The Dask scheduler at {self._address} was lost. Start it again")


def _interrupted(remedy: str) -> QuestionerError:
    return QuestionerError(f"{remedy}, then run the same command to resume.")


class _Opaque:
    """Keeps Dask from searching our data for tasks."""

    def __init__(self, content: Any) -> None:
        self._content = content

    def content(self) -> Any:
        return self._content


def _grade(assignment: Marker, batch: Sequence[Any], grader: Grader) -> Results:
    return [assignment.mark(work, grader) for work in batch]


_starting = threading.Lock()


def _grade_on_a_node(assignment: Marker, batch: _Opaque, version: str) -> Results:
    from distributed import get_worker

    if version != own_fingerprint():
        raise QuestionerError("A Dask worker has another version of Questioner. Install the same one on every node.")
    with _starting:
        grader = _node_grader(get_worker().state.nthreads)
    return _grade(assignment, batch.content(), grader)


@cache
def _node_grader(threads: int) -> Grader:
    """It stays warm for as long as the Dask worker lives, and its JVMs die with that."""
    return Grader(threads)
