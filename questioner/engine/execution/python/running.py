"""Takes one program through recorded cases. Only where its digest differs from the reference's is it asked more."""

import json
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, repeat
from operator import itemgetter, ne, truediv
from typing import NamedTuple, cast

from pydantic import Field, NonNegativeInt

from questioner.engine.execution.python.deaths import Deaths
from questioner.engine.execution.python.judging import Judge
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.zygote import Unresponsive
from questioner.engine.execution.runtime import Role
from questioner.model.data import Data, adapter_for
from questioner.model.observations import Cost, Coverage, Line, Mismatch, Observation, Progress, Site
from questioner.model.plan import Case, Limits, Request
from questioner.python_host import wire

_FIRST_BATCH, _BATCH_GROWTH = 24, 8
"""A run that stops at a mismatch mostly finds one at once, and one halt is mostly followed by another."""
_EFFORT_OF_A_PLAIN_HALT = 0.5
"""At the least. However small its budget, the program must be loaded again."""
_DETAILS_AT_ONCE = 256
_MOST_DEATHS = 2
_MOST_ORDERS = 4
_RUNS = count()
_ABSURD = (Unresponsive, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
"""What reading an answer raises if the program itself wrote it."""


class Expected(NamedTuple):
    """One case, as the reference took it."""

    opening: bytes
    steps: Sequence[bytes]
    digests: Sequence[int]
    """Of the case up to each step that the reference took."""
    most_ticks: int
    first_result: bool | int | str | None
    """If it is of a type whose values are equal or not, with no tolerance."""
    document: bytes


class Order(NamedTuple):
    """The cases of a request that are to be run, in columns."""

    indices: Sequence[int]
    encoded: Sequence[bytes]
    digests: Sequence[int | None]
    """None where agreeing with the reference is not enough, since one of the author's checks must be asked."""
    budgets: Sequence[int]
    """In lines."""

    def part(self, start: int, length: int) -> "Order":
        return Order(*(column[start : start + length] for column in self))  # type: ignore[arg-type]


@dataclass
class Recorded:
    cases: Sequence[Case]
    expected: Sequence[Expected]
    judge: Judge
    limits: Limits
    _observed: dict[int, list[Observation]] = field(default_factory=dict)
    _orders: dict[Hashable, Order] = field(default_factory=dict)

    def observed(self, index: int) -> list[Observation]:
        if index not in self._observed:
            (self._observed[index],) = observations_in(b"[%b]" % self.expected[index].document)
        return self._observed[index]

    def order(self, request: Request) -> Order:
        """From the first case, whatever the request's start. Most requests ask for the same."""
        key = request.cases, frozenset(request.budgets), frozenset(request.lengths.items())
        if key not in self._orders:
            if len(self._orders) >= _MOST_ORDERS:
                self._orders.popitem()
            self._orders[key] = self._ordered(request)
        return self._orders[key]

    def _ordered(self, request: Request) -> Order:
        checked = {at for at, each in enumerate(self.judge.hooks.operations) if each.check}
        rows = []
        for at in range(len(self.cases)) if request.cases is None else request.cases:
            case, expected = self.cases[at], self.expected[at]
            if case.size in request.budgets and (length := request.lengths.get(at, len(expected.digests))):
                least_lines = expected.most_ticks * self.limits.multiplier
                encoded = b"%b%b],%d]" % (expected.opening, b",".join(expected.steps[:length]), least_lines)
                is_checked = checked and any(step.operation in checked for step in case.steps)
                digest = None if is_checked else expected.digests[length - 1]
                rows.append((at, encoded, digest, max(self.limits.graded.lines, least_lines)))
        return Order(*map(list, zip(*rows, strict=True))) if rows else Order([], [], [], [])


def observations_in(document: bytes) -> list[list[Observation]]:
    return cast(list[list[Observation]], adapter_for(list[list[Observation]]).validate_json(document))


class Summary(Data):
    digests: list[int] = Field(min_length=1)
    lines: list[NonNegativeInt]
    costs: list[tuple[int, int, int, int]]
    """Of each case's last step: the lines, the depth and the characters printed. Then the case's milliseconds."""
    is_halted: bool
    depths: list[int]
    printers: list[int]
    covered: str
    sites: list[tuple[int, int, int | float | None, int]]
    cpu_millis: int = Field(ge=0)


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
        self._role: Role = role
        self._setup = setup
        self._recorded = recorded
        self._judge, self._limits = recorded.judge, recorded.limits
        self._layout = program.compiled(role).layout
        self._number = next(_RUNS)
        self._lines: dict[int, int] = {}
        self._costs: dict[int, tuple[int, int, int, int]] = {}
        self._depths: set[int] = set()
        self._printed = False
        self._covered = 0
        self._sites: dict[int, Site] = {}

    def take(self, request: Request) -> Progress:
        cases, order, work = self._recorded.cases, self._recorded.order(request), _Pass(request)
        wanted = range(len(cases)) if request.cases is None else request.cases
        start = bisect_left(order.indices, request.start, key=wanted.index)
        size = _FIRST_BATCH if request.stops_at_mismatch or request.start else len(order.indices)
        while start < len(order.indices) and not work.is_over:
            start, size = start + self._take(order.part(start, size), work), size * _BATCH_GROWTH
        reached = wanted[request.start : wanted.index(order.indices[start - 1]) + 1 if work.is_over else None]
        outcomes = dict.fromkeys(reached, ".")
        if len(order.indices) < len(wanted):
            outcomes.update((at, "-") for at in reached if cases[at].size not in request.budgets)
        return Progress(
            outcomes="".join((outcomes | work.failures).values()),
            mismatches=tuple(work.mismatches[: request.most_mismatches]),
            halt=work.halt,
            effort=work.effort,
            cpu_millis=work.cpu_millis,
        )

    def _take(self, batch: Order, work: _Pass) -> int:
        """Returns how many of the cases it got through."""
        deaths = Deaths()
        while True:
            try:
                summary = self._summary(batch, work, deaths)
                failures = sorted(self._failures(batch, summary, work), key=itemgetter(0))
                self._note_coverage(batch.indices, summary)
                break
            except _ABSURD:
                deaths.note(self._program.ending(), most=_MOST_DEATHS)
        work.cpu_millis += summary.cpu_millis + self._limits.cpu_millis * len(deaths)
        return self._note_outcomes(batch, summary, failures, work)

    def _summary(self, batch: Order, work: _Pass, deaths: Deaths) -> Summary:
        request, limits = work.request, self._limits
        message = {
            "do": "take",
            "run": self._number,
            "seed": 0,
            "cpu_seconds": limits.cpu_millis / 1000,
            "budget": limits.graded.model_dump(),
            "lines": {size: budget.lines for size, budget in request.budgets.items()},
            "fatal": deaths,
            "most_effort": request.most_effort - work.effort,
            "most_seconds": (request.most_cpu_millis - work.cpu_millis) / 1000,
            "wants_costs": request.cases is not None and self._role != "CHARGED",
        }
        process = self._program.ask(self._role, message, b"[%b]" % b",".join(batch.encoded), self._setup)
        summary = Summary.model_validate_json(process.receive())
        if not len(summary.lines) == len(summary.digests) <= len(batch.indices):
            raise Unresponsive
        return summary

    def _failures(self, batch: Order, summary: Summary, work: _Pass) -> Iterator[tuple[int, Mismatch | None]]:
        """By place in the batch. Those beyond the few that the request wants in full may come without details."""
        request, last = work.request, len(summary.digests) - 1
        doubtful = [] if self._role == "CHARGED" else list(compress(count(), map(ne, summary.digests, batch.digests)))
        if summary.is_halted and doubtful[-1:] != [last]:
            doubtful.append(last)
        if not request.stops_at_mismatch and len(doubtful) > 2 * request.most_mismatches:
            plainly_wrong = self._plainly_wrong(batch, doubtful)[max(0, request.most_mismatches) :]
            yield from ((place, None) for place in plainly_wrong)
            doubtful = sorted({*doubtful} - {*plainly_wrong})
        size = 1 if request.stops_at_mismatch else _DETAILS_AT_ONCE
        while doubtful:
            places, doubtful, size = doubtful[:size], doubtful[size:], min(size * _BATCH_GROWTH, _DETAILS_AT_ONCE)
            process = self._program.ask(self._role, {"do": "details", "places": places}, setup=self._setup)
            for place, seen in zip(places, observations_in(process.receive()), strict=True):
                if mismatch := self._first_mismatch(index := batch.indices[place], request.lengths.get(index), seen):
                    yield place, mismatch
                    if request.stops_at_mismatch:
                        return

    def _plainly_wrong(self, batch: Order, places: Sequence[int]) -> list[int]:
        recorded, exact = self._recorded, self._judge.exact_operations
        expected = {
            place: result
            for place in places
            if (result := recorded.expected[batch.indices[place]].first_result) is not None
            if recorded.cases[batch.indices[place]].steps[0].operation in exact
        }
        if not expected:
            return []
        process = self._program.ask(self._role, {"do": "results", "places": list(expected)}, setup=self._setup)
        pairs = zip(expected.items(), json.loads(process.receive()), strict=True)
        return [place for (place, wanted), found in pairs if type(found) is type(wanted) and found != wanted]

    def _first_mismatch(self, index: int, length: int | None, seen: Sequence[Observation]) -> Mismatch | None:
        case = self._recorded.cases[index]
        for at, expected in enumerate(self._recorded.observed(index)[:length]):
            if difference := self._judge.compare(case.steps[at].operation, case.magnitude, expected, seen[at]):
                aspect, actual, argument = difference
                return Mismatch(
                    case_index=index, step_index=at, aspect=aspect, argument=argument, expected=expected, actual=actual
                )
        return None

    def _note_outcomes(
        self, batch: Order, summary: Summary, failures: Sequence[tuple[int, Mismatch | None]], work: _Pass
    ) -> int:
        taken = len(summary.digests)
        for place, mismatch in failures:
            is_halt = mismatch is not None and mismatch.aspect == "HALT"
            work.failures[batch.indices[place]] = "H" if is_halt else "F"
            if mismatch and is_halt:
                work.halt = mismatch
                is_plain = self._recorded.cases[mismatch.case_index].size == "PLAIN"
                work.effort += 1 if mismatch.actual.halt != "LINES" else _EFFORT_OF_A_PLAIN_HALT * is_plain
            elif mismatch:
                work.mismatches.append(mismatch)
            if is_halt or work.request.stops_at_mismatch:
                taken = place + 1
                break
        work.effort += sum(map(truediv, summary.lines[:taken], batch.budgets))
        self._lines.update(zip(batch.indices[:taken], summary.lines, strict=False))
        self._costs.update(zip(batch.indices[:taken], summary.costs, strict=False))
        return taken

    def _note_coverage(self, batch: Sequence[int], summary: Summary) -> None:
        operations = self._judge.hooks.operations
        self._printed |= any(not operations[at].compares_output for at in summary.printers)
        self._depths.update(max(0, activations - 1) for activations in summary.depths)
        self._covered |= int.from_bytes(bytes.fromhex(summary.covered), "little")
        for number, outcomes, gap, position in summary.sites:
            file, line = self._layout.sites[number]
            case, step = batch[position >> wire.STEP_BITS], position % (1 << wire.STEP_BITS)
            _ = self._recorded.cases[case].steps[step]
            if known := self._sites.get(number):
                outcomes |= known.outcomes
                if known.gap is not None and (gap is None or abs(known.gap) <= abs(gap)):
                    gap, case, step = known.gap, known.case_index, known.step_index
            self._sites[number] = Site(
                file=file, line=line, number=number, outcomes=outcomes, gap=gap, case_index=case, step_index=step
            )

    def coverage(self) -> Coverage:
        blocks = list(enumerate(self._layout.blocks))
        reached = {place for number, block in blocks if self._covered >> 8 * number & 1 for place in block}
        unreached = sorted({place for _, block in blocks for place in block} - reached)
        return Coverage(
            lines=tuple(map(self._lines.get, range(len(self._recorded.cases)), repeat(0))),
            recursion_depths=tuple(sorted(self._depths)),
            printed=self._printed,
            unreached=tuple(Line(file=each.file, line=each.line) for each in unreached),
            sites=tuple(site for _, site in sorted(self._sites.items())),
        )

    def costs(self) -> list[Cost | None]:
        return [self._cost(at) if at in self._lines else None for at in range(len(self._recorded.cases))]

    def _cost(self, index: int) -> Cost:
        total = self._lines[index]
        lines, depth, printed, millis = self._costs.get(index, (total, 0, 0, 0))
        return Cost(
            lines=lines, lines_of_case=total, depth=depth, allocated_bytes=0, output_bytes=printed, cpu_millis=millis
        )

    def weigh(self, cases: Sequence[int]) -> int:
        """Python frees as it goes, so what a call allocates says little."""
        return 0

    def unload(self) -> None:
        self._number = next(_RUNS)
