"""Takes one program through recorded cases. Only where its digest differs from the reference's is it asked more."""

import json
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, count, pairwise, repeat
from operator import itemgetter, ne, truediv
from typing import NamedTuple

from pydantic import Field, FiniteFloat

from questioner.engine.execution.python.batches import Batch, Recorded, observations_in
from questioner.engine.execution.python.deaths import Deaths
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.zygote import Unresponsive
from questioner.engine.execution.runtime import Role
from questioner.model.data import Data
from questioner.model.observations import Cost, Coverage, Line, Mismatch, Observation, Progress, Site
from questioner.model.plan import Request

_FIRST_BATCH, _BATCH_GROWTH = 24, 8
"""A run that stops at a mismatch mostly finds one at once, and one halt is mostly followed by another."""
_EFFORT_OF_A_PLAIN_HALT = 0.5
"""At the least. However small its budget, the program must be loaded again."""
_DETAILS_AT_ONCE = 256
_MOST_DEATHS = 2
_RUNS = count()
_ABSURD = (Unresponsive, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
"""What reading an answer raises if the program itself wrote it."""


class Summary(Data):
    costs: list[tuple[int, int, FiniteFloat]]
    """Of each step, if they were asked for: the depth, the characters printed and the milliseconds."""
    is_halted: bool
    depths: list[int]
    printers: list[int]
    covered: str
    sites: list[tuple[int, int, int | float | None, int]]
    cpu_millis: int = Field(ge=0)


class _Answer(NamedTuple):
    summary: Summary
    digests: Sequence[int]
    lines: Sequence[int]
    """Both are by step."""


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
        self._costs: dict[int, Cost] = {}
        self._depths: set[int] = set()
        self._printed = False
        self._covered = 0
        self._sites: dict[int, Site] = {}

    def take(self, request: Request) -> Progress:
        cases, order, work = self._recorded.cases, self._recorded.batch_for(request), _Pass(request)
        wanted = range(len(cases)) if request.cases is None else request.cases
        start = bisect_left(order.indices, request.start, key=wanted.index)
        size = _FIRST_BATCH if request.stops_at_mismatch or request.start else len(order)
        while start < len(order) and not work.is_over:
            start, size = start + self._take(order.part(start, size), work), size * _BATCH_GROWTH
        reached = wanted[request.start : wanted.index(order.indices[start - 1]) + 1 if work.is_over else None]
        outcomes = dict.fromkeys(reached, ".")
        if len(order) < len(wanted):
            outcomes.update((at, "-") for at in reached if cases[at].size not in request.budgets)
        return Progress(
            outcomes="".join((outcomes | work.failures).values()),
            mismatches=tuple(work.mismatches[: request.most_mismatches]),
            halt=work.halt,
            effort=work.effort,
            cpu_millis=work.cpu_millis,
        )

    def _take(self, batch: Batch, work: _Pass) -> int:
        """Returns how many of the cases it got through."""
        deaths = Deaths()
        while True:
            try:
                answer = self._answer(batch, work, deaths)
                failures = sorted(self._failures(batch, answer, work.request), key=itemgetter(0))
                self._note_coverage(batch, answer.summary)
                break
            except _ABSURD:
                deaths.note(self._program.ending(), most=_MOST_DEATHS)
        work.cpu_millis += answer.summary.cpu_millis + self._limits.cpu_millis * len(deaths)
        taken = self._note_failures(batch, failures, work) or batch.place_of(len(answer.lines) - 1) + 1
        self._note_costs(batch.part(0, taken), answer, work)
        return taken

    def _answer(self, batch: Batch, work: _Pass, deaths: Deaths) -> _Answer:
        request, limits = work.request, self._limits
        message = {
            "do": "take",
            "run": self._number,
            "seed": 0,
            "cpu_seconds": limits.cpu_millis / 1000,
            "budget": {"depth": limits.graded.depth, "output_bytes": limits.graded.output_bytes},
            "fatal": deaths,
            "most_effort": request.most_effort - work.effort,
            "most_seconds": (request.most_cpu_millis - work.cpu_millis) / 1000,
            "wants_costs": request.cases is not None and self._role != "CHARGED",
        }
        process = self._program.ask(self._role, message, batch.encoded, self._setup)
        summary = Summary.model_validate_json(process.receive())
        digests, lines = array("q", process.receive()), array("Q", process.receive())
        is_whole = summary.is_halted or len(digests) in batch.starts
        if not (
            is_whole and 0 < len(digests) == len(lines) <= len(batch.steps) and len(summary.costs) in (0, len(lines))
        ):
            raise Unresponsive
        return _Answer(summary, digests, lines)

    def _failures(self, batch: Batch, answer: _Answer, request: Request) -> Iterator[tuple[int, Mismatch | None]]:
        """By place in the batch. Those beyond the few that the request wants in full may come without details."""
        doubts = self._doubts(batch, answer)
        if not request.stops_at_mismatch and len(doubts) > 2 * request.most_mismatches:
            wrong = self._plainly_wrong(batch, doubts, 2 * request.most_mismatches)[max(0, request.most_mismatches) :]
            for place in wrong:
                del doubts[place]
            yield from zip(wrong, repeat(None))
        pending, size = list(doubts.items()), 1 if request.stops_at_mismatch else _DETAILS_AT_ONCE
        while pending:
            some, pending, size = dict(pending[:size]), pending[size:], min(size * _BATCH_GROWTH, _DETAILS_AT_ONCE)
            # A case mostly fails at its first doubtful step.
            found = self._mismatches(batch, [positions[0] for positions in some.values()])
            found |= self._mismatches(batch, [at for place in some.keys() - found for at in some[place][1:]])
            yield from found.items()
            if found and request.stops_at_mismatch:
                return

    def _doubts(self, batch: Batch, answer: _Answer) -> dict[int, list[int]]:
        """The positions of the steps that are not known to be right, by the place of their case."""
        last = len(answer.digests) - 1
        positions = [] if self._role == "CHARGED" else list(compress(count(), map(ne, answer.digests, batch.digests)))
        if answer.summary.is_halted and positions[-1:] != [last]:
            positions.append(last)
        if len(batch) == len(batch.steps):
            return {position: [position] for position in positions}
        doubts: dict[int, list[int]] = {}
        for position in positions:
            doubts.setdefault(batch.place_of(position), []).append(position)
        return doubts

    def _plainly_wrong(self, batch: Batch, doubts: Mapping[int, Sequence[int]], few: int) -> list[int]:
        """Results mostly tell, so arguments are looked at only if more than a few cases are left in doubt."""
        pending = {place: positions[0] for place, positions in doubts.items()}
        for with_arguments in (False, True):
            message = {"do": "glimpses", "positions": list(pending.values()), "with_arguments": with_arguments}
            glimpses = json.loads(self._program.ask(self._role, message, setup=self._setup).receive())
            wanted = self._recorded.wanted(batch, pending.values())
            rows = zip(pending.items(), wanted, glimpses, strict=True)
            pending = {place: at for (place, at), each, seen in rows if not each.is_missed_by(seen)}
            if len(pending) <= few:
                break
        return [place for place in doubts if place not in pending]

    def _mismatches(self, batch: Batch, positions: Sequence[int]) -> dict[int, Mismatch]:
        """The first of each case, among these steps."""
        found: dict[int, Mismatch] = {}
        if positions:
            process = self._program.ask(self._role, {"do": "details", "positions": positions}, setup=self._setup)
            for position, seen in zip(positions, observations_in(process.receive()), strict=True):
                place = batch.place_of(position)
                if place not in found and (mismatch := self._mismatch(*batch.step_at(position), seen)):
                    found[place] = mismatch
        return found

    def _mismatch(self, index: int, at: int, seen: Observation) -> Mismatch | None:
        case, expected = self._recorded.cases[index], self._recorded.observed(index)[at]
        if (difference := self._judge.compare(case.steps[at].operation, case.magnitude, expected, seen)) is None:
            return None
        aspect, actual, argument = difference
        return Mismatch(
            case_index=index, step_index=at, aspect=aspect, argument=argument, expected=expected, actual=actual
        )

    def _note_failures(self, batch: Batch, failures: Sequence[tuple[int, Mismatch | None]], work: _Pass) -> int | None:
        """If one of them ends the request, returns how many of the cases count."""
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
                return place + 1
        return None

    def _note_costs(self, batch: Batch, answer: _Answer, work: _Pass) -> None:
        lines, costs = answer.lines, answer.summary.costs
        bounds = [*batch.starts[:-1], min(batch.starts[-1], len(lines))]
        totals = lines[: len(batch)]
        if bounds[-1] > len(batch):  # Some case has several steps.
            before = [0, *accumulate(lines)]
            totals = [before[end] - before[start] for start, end in pairwise(bounds)]
        work.effort += sum(map(truediv, totals, batch.budgets))
        self._lines.update(zip(batch.indices, totals, strict=True))
        for index, (start, end) in zip(batch.indices, pairwise(bounds), strict=True) if costs else ():
            depth, printed, _ = costs[end - 1]
            millis = int(sum(each for _, _, each in costs[start:end]))
            self._costs[index] = Cost(
                lines=lines[end - 1], depth=depth, allocated_bytes=0, output_bytes=printed, cpu_millis=millis
            )

    def _note_coverage(self, batch: Batch, summary: Summary) -> None:
        operations = self._judge.hooks.operations
        self._printed |= any(not operations[at].compares_output for at in summary.printers)
        self._depths.update(max(0, activations - 1) for activations in summary.depths)
        self._covered |= int.from_bytes(bytes.fromhex(summary.covered), "little")
        for number, outcomes, gap, position in summary.sites:
            file, line = self._layout.sites[number]
            case, step = batch.step_at(position)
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
            lines=self.work(),
            recursion_depths=tuple(sorted(self._depths)),
            printed=self._printed,
            unreached=tuple(Line(file=each.file, line=each.line) for each in unreached),
            sites=tuple(site for _, site in sorted(self._sites.items())),
        )

    def costs(self) -> list[Cost | None]:
        return list(map(self._costs.get, range(len(self._recorded.cases))))

    def work(self) -> tuple[int, ...]:
        return tuple(map(self._lines.get, range(len(self._recorded.cases)), repeat(0)))

    def weigh(self, cases: Sequence[int]) -> int:
        """Python frees as it goes, so what a call allocates says little."""
        return 0

    def unload(self) -> None:
        self._number = next(_RUNS)
