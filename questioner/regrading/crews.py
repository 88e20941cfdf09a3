"""Where batches of work are marked: on this machine's workers, or on a Dask cluster's."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from questioner.assignments import Assignment, Work
from questioner.banks.memory import own_fingerprint
from questioner.errors import QuestionerError
from questioner.grader import Grader

Marks = list[dict[str, Any]]


class Crew(NamedTuple):
    submit: Callable[[Assignment, Sequence[Work]], "Future[Marks]"]
    size: int


@contextmanager
def local_crew(workers: int) -> Iterator[Crew]:
    threads = ThreadPoolExecutor(workers)
    try:
        with Grader(workers) as grader:
            yield Crew(lambda assignment, batch: threads.submit(_mark, assignment, batch, grader), workers)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def dask_crew(scheduler: str) -> Iterator[Crew]:
    try:
        from distributed import Client, get_worker
    except ImportError as error:
        raise QuestionerError("--scheduler needs Dask. Install Questioner with its `cluster` extra.") from error
    try:
        client: Any = Client(scheduler, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise QuestionerError(f"Cannot reach the Dask scheduler at {scheduler}: {error}") from error
    with client, client.get_executor(pure=False) as executor:
        shipped: dict[str, Any] = {}

        def submit(assignment: Assignment, batch: Sequence[Work]) -> "Future[Marks]":
            # As a task's result it reaches each node once, and is made again if the node that holds it is lost.
            if assignment.hash not in shipped:
                shipped[assignment.hash] = client.submit(_Parcel.opened, _Parcel(assignment), pure=False)
            future: Future[Marks] = executor.submit(
                _mark_on_a_node, shipped[assignment.hash], _Parcel(batch), own_fingerprint(), get_worker
            )
            return future

        yield Crew(submit, max(2, sum(client.nthreads().values())))


class _Parcel:
    """Keeps Dask from searching our data for tasks."""

    def __init__(self, content: Any) -> None:
        self._content = content

    def opened(self) -> Any:
        return self._content


def _mark(assignment: Assignment, batch: Sequence[Work], grader: Grader) -> Marks:
    return [assignment.mark(work, grader) for work in batch]


_starting = threading.Lock()


def _mark_on_a_node(assignment: Assignment, batch: _Parcel, version: str, get_worker: Callable[[], Any]) -> Marks:
    if version != own_fingerprint():
        raise QuestionerError("A Dask worker has another version of Questioner. Install the same one on every node.")
    with _starting:
        grader = _node_grader(get_worker().state.nthreads)
    return _mark(assignment, batch.opened(), grader)


@cache
def _node_grader(threads: int) -> Grader:
    """It stays warm for as long as the Dask worker lives, and its JVMs die with that."""
    return Grader(threads)
