"""Takes one program through recorded cases, a batch at a time."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, repeat
from typing import Any

from questioner.engine.execution.python.batches import Batch, Recorded
from questioner.engine.execution.python.failures import Failures, Inquiry
from questioner.engine.execution.python.fatal_steps import FatalSteps
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.run_totals import RunTotals
from questioner.engine.execution.python.step_reports import ABSURD, Answer, answer_from
from questioner.engine.execution.python.zygote import Process
from questioner.engine.execution.runtime import Role
from questioner.model.observations import Cost, Coverage, Mismatch, Progress
from questioner.model.plan import Request

_FIRST_BATCH, _BATCH_GROWTH = 24, 8
"""A run that stops at a mismatch mostly finds one at once, and one halt is mostly followed by another."""
_EFFORT_OF_A_PLAIN_HALT = 0.5
"""At the least. However small its budget, the program must be loaded again."""
_MOST_FATAL_STEPS = 2
_RUNS = count()


@dataclass
class _Pass:
    """The work of one request."""

    request: Request
    failures: dict[int, str] = field(default_factory=dict)
    mismatches: list[Mismatch] = field(default_factory=list)
    halt: Mismatch | None = None
    effort: float = 0
    cpu_millis: int = 0

    @property
    def is_over(self) -> bool:
        is_spent = self.effort > self.request.most_effort or self.cpu_millis > self.request.most_cpu_millis
        return is_spent or self.halt is not None or (self.request.stops_at_mismatch and bool(self.mismatches))


class PythonRun:
    def __init__(self, program: PythonProgram, role: Role, setup: bytes, recorded: Recorded) -> None:
        self._program = program
        self._is_only_measured = role == "CHARGED"
        if self._is_only_measured and not program.compiled("GRADED").layout.has_charges:
            role = "GRADED"  # Its process has that code already.
        self._role: Role = role
        self._setup = setup
        self._recorded = recorded
        self._limits = recorded.limits
        self._number = next(_RUNS)
        self._totals = RunTotals(recorded, program.compiled(role).layout)

    def take(self, request: Request) -> Progress:
        cases, order, work = self._recorded.cases, self._recorded.batch_for(request), _Pass(request)
        wanted = range(len(cases)) if request.cases is None else request.cases
        start = bisect_left(order.indices, request.start, key=wanted.index)
        size = _FIRST_BATCH if request.stops_at_mismatch or request.start else len(order)
        while start < len(order) and not work.is_over:
            start, size = start + self._take(order.part(start, size), work), size * _BATCH_GROWTH
        reached = wanted[request.start : wanted.index(order.indices[start - 1]) + 1 if work.is_over else None]
        marks = work.failures
        if len(order) < len(wanted):
            marks = {at: "-" for at in reached if cases[at].size not in request.budgets} | marks
        return Progress(
            outcomes="".join(map(marks.get, reached, repeat("."))) if marks else "." * len(reached),
            mismatches=tuple(work.mismatches[: request.most_mismatches]),
            halt=work.halt,
            effort=work.effort,
            cpu_millis=work.cpu_millis,
        )

    def _take(self, batch: Batch, work: _Pass) -> int:
        """Returns how many of the cases it got through."""
        fatal = FatalSteps()
        while True:
            try:
                answer = self._answer(batch, work, fatal)
                failures = self._failures(batch, answer, work.request)
                self._totals.note_coverage(batch, answer.summary)
                break
            except ABSURD:
                fatal.note(self._program.ending(), most=_MOST_FATAL_STEPS)
        work.cpu_millis += answer.summary.cpu_millis + self._limits.cpu_millis * len(fatal)
        taken = self._note_failures(batch, failures, work) or batch.place_of(len(answer.lines) - 1) + 1
        work.effort += self._totals.note_costs(batch.part(0, taken), answer)
        return taken

    def _ask(self, message: Mapping[str, Any], bulk: bytes) -> Process:
        return self._program.ask(self._role, message, bulk, self._setup)

    def _answer(self, batch: Batch, work: _Pass, fatal: FatalSteps) -> Answer:
        request, limits = work.request, self._limits
        message = {
            "do": "take",
            "run": self._number,
            "seed": 0,
            "cpu_seconds": limits.cpu_millis / 1000,
            "budget": {"depth": limits.graded.depth, "output_bytes": limits.graded.output_bytes},
            "fatal": fatal,
            "most_effort": request.most_effort - work.effort,
            "most_seconds": (request.most_cpu_millis - work.cpu_millis) / 1000,
            "wants_costs": request.cases is not None and not self._is_only_measured,
            "wants_sites": request.wants_sites and not self._is_only_measured,
        }
        return answer_from(self._ask(message, batch.encoded), batch)

    def _failures(self, batch: Batch, answer: Answer, request: Request) -> Failures:
        inquiry, last = Inquiry(self._recorded, batch, self._ask), len(answer.digests) - 1
        doubts = [] if self._is_only_measured else inquiry.doubts(answer)
        if answer.summary.is_halted and doubts[-1:] != [last]:
            doubts.append(last)
        return inquiry.failures(doubts, request)

    def _note_failures(self, batch: Batch, failures: Failures, work: _Pass) -> int | None:
        """If one of them ends the request, returns how many of the cases count."""
        work.failures |= dict.fromkeys(map(batch.indices.__getitem__, failures.others), "F")
        for place, mismatch in sorted(failures.mismatches.items()):
            is_halt = mismatch.aspect == "HALT"
            work.failures[batch.indices[place]] = "H" if is_halt else "F"
            if is_halt:
                work.halt = mismatch
                is_plain = self._recorded.cases[mismatch.case_index].size == "PLAIN"
                work.effort += 1 if mismatch.actual.halt != "LINES" else _EFFORT_OF_A_PLAIN_HALT * is_plain
            else:
                work.mismatches.append(mismatch)
            if is_halt or work.request.stops_at_mismatch:
                return place + 1
        return None

    def coverage(self) -> Coverage:
        return self._totals.coverage()

    def costs(self) -> list[Cost | None]:
        return self._totals.costs()

    def work(self) -> tuple[int, ...]:
        return self._totals.work()

    def weigh(self, cases: Sequence[int]) -> int:
        """Python frees as it goes, so what a call allocates says little."""
        return 0

    def unload(self) -> None:
        self._number = next(_RUNS)
