"""Runs a program once, however many students hand it in with other comments, layout and names for its locals."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from questioner.engine.execution.runtime import Run
from questioner.model.observations import Cost, Coverage, Likeness, Line, Mismatch, Progress
from questioner.model.plan import Request

T = TypeVar("T")
L = TypeVar("L", bound=Line)

_MOST_RUNS = 2048
_NAMING_A_LOCAL = ("NullPointerException", "NameError", "UnboundLocalError")


@dataclass
class _Reply:
    """What a run said to one call, and what it said to the calls that have ever followed that one."""

    content: Any = None
    lines: Sequence[Line] = ()
    """Of the program that was run."""
    following: dict[Hashable, "_Reply"] = field(default_factory=dict)


_runs: LRUCache[Hashable, _Reply] = LRUCache(_MOST_RUNS)


class SharedRun:
    """It starts the program only at the first call that no program like it has had at that point."""

    def __init__(self, start: Callable[[], Run], likeness: Likeness, circumstances: Hashable) -> None:
        self._start = start
        self._lines = likeness.lines
        self._last = _runs.setdefault((likeness.digest, circumstances), _Reply())
        self._skipped: list[Callable[[Run], object]] = []

    @cached_property
    def _run(self) -> Run:
        return self._start()

    def take(self, request: Request) -> Progress:
        def is_repeatable(progress: Progress) -> bool:
            is_by_the_clock = request.is_timed or progress.cpu_millis > request.most_cpu_millis
            failures = (*progress.mismatches, *filter(None, [progress.halt]))
            return not is_by_the_clock and all(map(_is_repeatable, failures))

        call = request.model_dump_json(exclude={"most_cpu_millis"})
        return self._reply(call, lambda run: run.take(request), _moved_progress, is_repeatable)

    def coverage(self) -> Coverage:
        return self._reply("coverage", lambda run: run.coverage(), _moved_coverage)

    def costs(self) -> list[Cost | None]:
        return self._reply("costs", lambda run: run.costs())

    def work(self) -> Sequence[int]:
        return self._reply("work", lambda run: run.work())

    def weigh(self, cases: Sequence[int]) -> int:
        return self._reply(tuple(cases), lambda run: run.weigh(cases))

    def unload(self) -> None:
        if "_run" in vars(self):
            self._run.unload()
        self._skipped.append(lambda run: run.unload())
        self._last = self._last.following.setdefault("unload", _Reply())

    def _reply(
        self,
        call: Hashable,
        ask: Callable[[Run], T],
        moved: Callable[[T, "_Moves"], T] = lambda content, moves: content,
        is_repeatable: Callable[[T], bool] = lambda content: True,
    ) -> T:
        if known := self._last.following.get(call):
            self._last = known
            self._skipped.append(ask)
            moves = {(old.file, old.line): new.line for old, new in zip(known.lines, self._lines, strict=True)}
            return moved(cast(T, known.content), moves)
        while self._skipped:
            self._skipped.pop(0)(self._run)
        reply = _Reply(content := ask(self._run), self._lines)
        if is_repeatable(content):
            self._last.following[call] = reply
        self._last = reply
        return content


def _is_repeatable(failure: Mismatch) -> bool:
    seen = failure.actual
    return not seen.is_stuck and not (seen.thrown and seen.thrown.type.endswith(_NAMING_A_LOCAL))


_Moves = Mapping[tuple[str, int], int]
"""From a line of the program that was run, to its number in this one."""


def _moved(places: Sequence[L], moves: _Moves) -> tuple[L, ...]:
    return tuple(each.model_copy(update={"line": moves.get((each.file, each.line), each.line)}) for each in places)


def _moved_coverage(coverage: Coverage, moves: _Moves) -> Coverage:
    return coverage.model_copy(
        update={"unreached": _moved(coverage.unreached, moves), "sites": _moved(coverage.sites, moves)}
    )


def _moved_progress(progress: Progress, moves: _Moves) -> Progress:
    def moved(failure: Mismatch) -> Mismatch:
        if not (thrown := failure.actual.thrown):
            return failure
        line = moves.get((thrown.file or "", thrown.line), thrown.line)
        thrown = thrown.model_copy(update={"line": line, "callers": _moved(thrown.callers, moves)})
        return failure.model_copy(update={"actual": failure.actual.model_copy(update={"thrown": thrown})})

    halt = progress.halt and moved(progress.halt)
    return progress.model_copy(update={"mismatches": tuple(map(moved, progress.mismatches)), "halt": halt})
