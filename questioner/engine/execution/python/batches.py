"""Recorded cases, and the batches in which they are sent to a program's process."""

import marshal
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from typing import Any, cast

from questioner.engine.comparison.judge import Judge
from questioner.engine.execution.python.encoding import EncodedStep
from questioner.engine.execution.python.quick_checks import Pattern, arguments_pattern, output_pattern, result_pattern
from questioner.model.data import adapter_for
from questioner.model.observations import Observation
from questioner.model.plan import Case, Limits, Request
from questioner.model.values import Value
from questioner.python_host.passes import Opening
from questioner.python_host.records import Excerpted

_MOST_KEPT = 4

Checker = Callable[[str, Sequence[Sequence[Value]]], list[bool]]
"""Calls one of the author's checks on each list of values."""


@dataclass
class Expected:
    """One case, as the reference took it."""

    steps: Sequence[EncodedStep]
    document: bytes
    digests: Sequence[int]
    """Of each step that the reference took."""
    most_ticks: int
    irregular: Sequence[int]
    """The steps that did not return."""

    @cached_property
    def observed(self) -> list[Observation]:
        return observations_in(self.document)


@dataclass
class Batch:
    """A *place* counts its cases, and a *position* counts their steps."""

    indices: list[int] = field(default_factory=list)
    """Of each case, in its recording."""
    starts: list[int] = field(default_factory=lambda: [0])
    """The position of each case, and then of the end."""
    budgets: list[int] = field(default_factory=list)
    """Of each case, in lines."""
    steps: list[EncodedStep] = field(default_factory=list)
    openings: list[Opening | None] = field(default_factory=list)
    digests: list[int | None] = field(default_factory=list)
    """None where agreeing with the reference is not enough, since one of the author's checks must be asked."""
    patterns: dict[Excerpted, dict[int, Pattern]] = field(default_factory=dict)
    """By position, as far as they have been needed."""

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def has_single_steps(self) -> bool:
        return len(self.indices) == len(self.steps)

    @cached_property
    def encoded(self) -> bytes:
        """As the fields of the host's Batch."""
        distinct: dict[tuple[Any, ...], int] = {}
        choices = [distinct.setdefault(fields, len(distinct)) for fields, _ in self.steps]
        return marshal.dumps((list(distinct), choices, [arguments for _, arguments in self.steps], self.openings))

    def part(self, start: int, length: int) -> "Batch":
        if start == 0 and length >= len(self):
            return self
        places, starts = slice(start, start + length), self.starts[start : start + length + 1]
        own = slice(starts[0], starts[-1])
        starts = [each - own.start for each in starts]
        return Batch(
            self.indices[places], starts, self.budgets[places], self.steps[own], self.openings[own], self.digests[own]
        )

    def place_of(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def places_of(self, positions: Sequence[int]) -> Sequence[int]:
        return positions if self.has_single_steps else list(map(self.place_of, positions))

    def step_at(self, position: int) -> tuple[int, int]:
        """The index of its case in the recording, and its own in the case. Raises IndexError."""
        if not 0 <= position < len(self.steps):
            raise IndexError(position)
        place = self.place_of(position)
        return self.indices[place], position - self.starts[place]


@dataclass
class Recorded:
    cases: Sequence[Case]
    expected: Sequence[Expected]
    judge: Judge
    check: Checker
    limits: Limits
    _batches: dict[Hashable, Batch] = field(default_factory=dict)

    def observed(self, index: int) -> list[Observation]:
        return self.expected[index].observed

    def patterns(self, batch: Batch, positions: Sequence[int], part: Excerpted) -> Iterable[Pattern]:
        known = batch.patterns.setdefault(part, {})
        for at in filterfalse(known.__contains__, positions):
            known[at] = self._pattern(*batch.step_at(at), part)
        return map(known.__getitem__, positions)

    def _pattern(self, index: int, at: int, part: Excerpted) -> Pattern:
        case, seen = self.cases[index], self.observed(index)[at]
        operation = self.judge.hooks.operations[case.steps[at].operation]
        if part == "output":
            return output_pattern(seen, operation, self.judge.hooks)
        make = result_pattern if part == "result" else arguments_pattern
        return make(seen, operation, case.magnitude)

    def batch_for(self, request: Request) -> Batch:
        """From the first case, whatever the request's start. Most requests ask for the same."""
        budgets = frozenset((size, budget.lines) for size, budget in request.budgets.items())
        key = request.cases, budgets, frozenset(request.lengths.items())
        if key not in self._batches:
            if len(self._batches) >= _MOST_KEPT:
                self._batches.popitem()
            self._batches[key] = self._batch(request)
        return self._batches[key]

    def _batch(self, request: Request) -> Batch:
        checked = {at for at, each in enumerate(self.judge.hooks.operations) if each.check or each.draws > 1}
        batch, usual = Batch(), self.limits.graded.lines
        openings: dict[Opening, Opening] = {}  # marshal writes an object once, however often it occurs.
        for index in range(len(self.cases)) if request.cases is None else request.cases:
            case, expected = self.cases[index], self.expected[index]
            if case.size not in request.budgets or not (length := request.lengths.get(index, len(expected.digests))):
                continue
            least_lines = expected.most_ticks * self.limits.multiplier
            lines, whole_budget = max(request.budgets[case.size].lines, least_lines), max(usual, least_lines)
            batch.indices.append(index)
            batch.budgets.append(whole_budget)
            batch.steps += expected.steps[:length]
            batch.starts.append(len(batch.steps))
            opening = case.fresh, lines, 1 / whole_budget
            batch.openings += [openings.setdefault(opening, opening), *[None] * (length - 1)]
            pairs = zip(case.steps, expected.digests[:length], strict=False)
            batch.digests += [None if step.operation in checked else digest for step, digest in pairs]
        return batch


def observations_in(document: bytes) -> list[Observation]:
    return cast(list[Observation], adapter_for(list[Observation]).validate_json(document))
