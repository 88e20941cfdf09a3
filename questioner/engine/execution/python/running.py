"""Takes one program through recorded cases. Only where its digest differs from the reference's is it asked more."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, cast

from pydantic import Field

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
"""A run that stops at a mismatch mostly finds one at once."""
_DETAILS_AT_ONCE = 256
_MOST_DEATHS = 2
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
    document: bytes


@dataclass
class Recorded:
    cases: Sequence[Case]
    expected: Sequence[Expected]
    _observed: dict[int, list[Observation]] = field(default_factory=dict)
    _whole: dict[int, bytes] = field(default_factory=dict)

    def observed(self, index: int) -> list[Observation]:
        if index not in self._observed:
            (self._observed[index],) = observations_in(b"[%b]" % self.expected[index].document)
        return self._observed[index]

    def encoded(self, index: int, length: int | None, multiplier: int) -> bytes:
        if length is not None or index not in self._whole:
            case = self.expected[index]
            steps = b",".join(case.steps[: len(case.digests) if length is None else length])
            text = b"%b%b],%d]" % (case.opening, steps, case.most_ticks * multiplier)
            return text if length is not None else self._whole.setdefault(index, text)
        return self._whole[index]


def observations_in(document: bytes) -> list[list[Observation]]:
    return cast(list[list[Observation]], adapter_for(list[list[Observation]]).validate_json(document))


Row = tuple[int, int, int, int, int, int]
"""Of a case, the digest and the lines. Then of its last step, the lines, depth, characters printed and milliseconds."""


class Summary(Data):
    cases: list[Row] = Field(min_length=1)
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
    outcomes: dict[int, str] = field(default_factory=dict)
    mismatches: list[Mismatch] = field(default_factory=list)
    halt: Mismatch | None = None
    effort: float = 0
    cpu_millis: int = 0

    @property
    def is_over(self) -> bool:
        is_spent = self.effort > self.request.most_effort or self.cpu_millis > self.request.most_cpu_millis
        return is_spent or self.halt is not None or (self.request.stops_at_mismatch and bool(self.mismatches))


class PythonRun:
    def __init__(
        self, program: PythonProgram, role: Role, setup: bytes, recorded: Recorded, judge: Judge, limits: Limits
    ) -> None:
        self._program = program
        self._role: Role = role
        self._setup = setup
        self._recorded = recorded
        self._judge = judge
        self._limits = limits
        self._layout = program.compiled(role).layout
        self._checked = {at for at, each in enumerate(judge.hooks.operations) if each.check}
        self._number = next(_RUNS)
        self._rows: dict[int, Row] = {}
        self._depths: set[int] = set()
        self._printed = False
        self._covered = 0
        self._sites: dict[int, Site] = {}

    def take(self, request: Request) -> Progress:
        cases, work = self._recorded.cases, _Pass(request)
        order = (range(len(cases)) if request.cases is None else request.cases)[request.start :]
        empty = {index for index, length in request.lengths.items() if not length}
        pending = [at for at in order if cases[at].size in request.budgets and at not in empty and cases[at].steps]
        size = _FIRST_BATCH if request.stops_at_mismatch else len(pending)
        while pending and not work.is_over:
            taken = self._take(pending[:size], work)
            pending, size = pending[taken:], size * _BATCH_GROWTH
        reached = order[: order.index(next(reversed(work.outcomes))) + 1] if work.is_over else order
        outcomes = (work.outcomes.get(at) or ("." if cases[at].size in request.budgets else "-") for at in reached)
        return Progress(
            outcomes="".join(outcomes),
            mismatches=tuple(work.mismatches[: request.most_mismatches]),
            halt=work.halt,
            effort=work.effort,
            cpu_millis=work.cpu_millis,
        )

    def _take(self, batch: Sequence[int], work: _Pass) -> int:
        """Returns how many of the cases it got through."""
        deaths = Deaths()
        while True:
            try:
                summary = self._summary(batch, work, deaths)
                mismatches = dict(self._mismatches(batch, summary, work))
                self._note_coverage(batch, summary)
                break
            except _ABSURD:
                deaths.note(self._program.ending(), most=_MOST_DEATHS)
        work.cpu_millis += summary.cpu_millis + self._limits.cpu_millis * len(deaths)
        return self._note_outcomes(batch, summary, mismatches, work)

    def _summary(self, batch: Sequence[int], work: _Pass, deaths: Deaths) -> Summary:
        request, limits = work.request, self._limits
        cases = (self._recorded.encoded(at, request.lengths.get(at), limits.multiplier) for at in batch)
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
            "is_timed": request.is_timed,
        }
        process = self._program.ask(self._role, message, b"[%b]" % b",".join(cases), self._setup)
        summary = Summary.model_validate_json(process.receive())
        if len(summary.cases) > len(batch):
            raise Unresponsive
        return summary

    def _mismatches(self, batch: Sequence[int], summary: Summary, work: _Pass) -> Iterator[tuple[int, Mismatch]]:
        """By place in the batch."""
        expected, lengths = self._recorded.expected, work.request.lengths
        doubtful = [
            place
            for place, (at, row) in enumerate(zip(batch, summary.cases, strict=False))
            if row[0] != expected[at].digests[lengths.get(at, 0) - 1] or (self._checked and self._is_checked(at))
        ]
        if summary.is_halted and doubtful[-1:] != [last := len(summary.cases) - 1]:
            doubtful.append(last)
        if self._role == "CHARGED":  # Only its costs are wanted.
            doubtful = doubtful[-1:] if summary.is_halted else []
        size = 1 if work.request.stops_at_mismatch else _DETAILS_AT_ONCE
        while doubtful:
            places, doubtful, size = doubtful[:size], doubtful[size:], min(size * _BATCH_GROWTH, _DETAILS_AT_ONCE)
            process = self._program.ask(self._role, {"do": "details", "places": places}, setup=self._setup)
            for place, seen in zip(places, observations_in(process.receive()), strict=True):
                if mismatch := self._first_mismatch(batch[place], lengths.get(batch[place]), seen):
                    yield place, mismatch
                    if work.request.stops_at_mismatch:
                        return

    def _is_checked(self, index: int) -> bool:
        return any(step.operation in self._checked for step in self._recorded.cases[index].steps)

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
        self, batch: Sequence[int], summary: Summary, mismatches: dict[int, Mismatch], work: _Pass
    ) -> int:
        usual, multiplier, expected = self._limits.graded.lines, self._limits.multiplier, self._recorded.expected
        for place, (at, row) in enumerate(zip(batch, summary.cases, strict=False)):
            self._rows[at] = row
            work.effort += max(row[1], 0) / max(usual, expected[at].most_ticks * multiplier)
            work.outcomes[at] = "."
            if mismatch := mismatches.get(place):
                work.outcomes[at] = "H" if mismatch.aspect == "HALT" else "F"
                if mismatch.aspect == "HALT":
                    work.halt = mismatch
                    work.effort += mismatch.actual.halt != "LINES"
                else:
                    work.mismatches.append(mismatch)
                if work.halt or work.request.stops_at_mismatch:
                    return place + 1
        return len(summary.cases)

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
        lines = [0] * len(self._recorded.cases)
        for at, row in self._rows.items():
            lines[at] = row[1]
        return Coverage(
            lines=tuple(lines),
            recursion_depths=tuple(sorted(self._depths)),
            printed=self._printed,
            unreached=tuple(Line(file=each.file, line=each.line) for each in unreached),
            sites=tuple(site for _, site in sorted(self._sites.items())),
        )

    def costs(self) -> list[Cost | None]:
        return [_cost(self._rows[at]) if at in self._rows else None for at in range(len(self._recorded.cases))]

    def weigh(self, cases: Sequence[int]) -> int:
        """Python frees as it goes, so what a call allocates says little."""
        return 0

    def unload(self) -> None:
        self._number = next(_RUNS)


def _cost(row: Row) -> Cost:
    _, total, lines, depth, printed, millis = row
    return Cost(
        lines=lines, lines_of_case=total, depth=depth, allocated_bytes=0, output_bytes=printed, cpu_millis=millis
    )
