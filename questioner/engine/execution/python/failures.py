"""Finds the cases that a program failed. Only where its digest differs from the reference's is it asked more."""

import json
import marshal
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count, filterfalse
from operator import ne
from typing import Any, NamedTuple

from questioner.engine.comparison.judge import Difference
from questioner.engine.execution.python.batches import Batch, Recorded, observations_in
from questioner.engine.execution.python.quick_checks import is_unclear
from questioner.engine.execution.python.step_reports import Answer
from questioner.engine.execution.python.zygote import Process
from questioner.model.observations import Mismatch, Observation
from questioner.model.plan import OperationHooks, Request
from questioner.model.shapes import VOID
from questioner.model.values import NULL, Value, string
from questioner.python_host.records import AS_PASSED, Excerpted

_AS_PASSED = (Value(*AS_PASSED),)
_DETAILS_AT_ONCE, _GROWTH = 256, 8


class Failures(NamedTuple):
    """Both are by the place of a case in its batch."""

    mismatches: dict[int, Mismatch]
    others: Sequence[int]
    """Those beyond the few that were wanted in full."""


@dataclass
class Inquiry:
    """About the batch that a process has just taken. Its methods raise what `step_reports.ABSURD` lists."""

    recorded: Recorded
    batch: Batch
    ask: Callable[[Mapping[str, Any], bytes], Process]

    def doubts(self, answer: Answer) -> list[int]:
        """The positions of the steps that are not known to be right."""
        if answer.digests == self.batch.digests:
            return []
        return list(compress(count(), map(ne, answer.digests, self.batch.digests)))

    def failures(self, doubts: Sequence[int], request: Request) -> Failures:
        batch, few = self.batch, max(0, request.most_mismatches)
        # A case mostly fails at its first doubtful step.
        firsts = doubts if batch.has_single_steps else self._first_of_each_case(doubts)
        others: Sequence[int] = ()
        if not request.stops_at_mismatch and len(firsts) > 2 * few:
            unsettled = self._not_plainly_wrong(firsts, 2 * few)
            wrong = list(filterfalse(set(unsettled).__contains__, firsts))
            firsts, others = sorted(unsettled + wrong[:few]), batch.places_of(wrong[few:])
        mismatches: dict[int, Mismatch] = {}
        size = 1 if request.stops_at_mismatch else _DETAILS_AT_ONCE
        while firsts and not (mismatches and request.stops_at_mismatch):
            some, firsts, size = firsts[:size], firsts[size:], min(size * _GROWTH, _DETAILS_AT_ONCE)
            mismatches |= self._mismatches(some)
            cleared = (at for at in some if batch.place_of(at) not in mismatches)
            mismatches |= self._mismatches([each for at in cleared for each in self._later_in_its_case(at, doubts)])
        return Failures(mismatches, others)

    def _first_of_each_case(self, positions: Sequence[int]) -> list[int]:
        backwards = positions[::-1]
        return sorted(dict(zip(self.batch.places_of(backwards), backwards, strict=True)).values())

    def _later_in_its_case(self, position: int, doubts: Sequence[int]) -> Sequence[int]:
        end = self.batch.starts[self.batch.place_of(position) + 1]
        return doubts[bisect_right(doubts, position) : bisect_left(doubts, end)]

    def _not_plainly_wrong(self, positions: Sequence[int], few: int) -> list[int]:
        """Each part of a step is looked at only if more than a few steps are left in doubt."""
        operations = self.recorded.judge.hooks.operations
        parts: list[Excerpted] = ["result", "arguments"]
        if any(each.compares_output for each in operations):
            parts.insert(0, "output")
        for part in parts:
            excerpts = json.loads(self.ask({"do": "excerpts", "part": part}, marshal.dumps(list(positions))).receive())
            rows = zip(positions, self.recorded.patterns(self.batch, positions, part), excerpts, strict=True)
            positions = [
                at
                for at, pattern, excerpt in rows
                if pattern == excerpt or (type(excerpt) is not list and is_unclear(pattern, excerpt))
            ]
            if len(positions) <= few:
                break
        return list(positions)

    def _mismatches(self, positions: Sequence[int]) -> dict[int, Mismatch]:
        """The first of each case, among these steps."""
        found: dict[int, Mismatch] = {}
        if positions:
            process = self.ask({"do": "details"}, marshal.dumps(list(positions)))
            for position, seen in zip(positions, observations_in(process.receive()), strict=True):
                place = self.batch.place_of(position)
                if place not in found and (mismatch := self._mismatch(*self.batch.step_at(position), seen)):
                    found[place] = mismatch
        return found

    def _mismatch(self, index: int, at: int, seen: Observation) -> Mismatch | None:
        case, expected = self.recorded.cases[index], self.recorded.observed(index)[at]
        if seen.arguments_after == _AS_PASSED:
            seen = seen.model_copy(update={"arguments_after": expected.arguments})
        judge, operation = self.recorded.judge, case.steps[at].operation
        if refused := self._refused_draw(judge.hooks.operations[operation], expected, seen):
            seen, difference = refused, Difference("AUTHOR")
        elif found := judge.compare(operation, case.magnitude, expected, seen):
            difference = found
        else:
            return None
        aspect, argument, complaint = difference
        actual = seen.model_copy(update={"complaint": complaint}) if complaint else seen
        return Mismatch(
            case_index=index, step_index=at, aspect=aspect, argument=argument, expected=expected, actual=actual
        )

    def _refused_draw(self, operation: OperationHooks, expected: Observation, seen: Observation) -> Observation | None:
        """The first call whose answer the author's check does not accept."""
        if not (operation.check and expected.status == seen.status == "RETURNED"):
            return None
        draws = list({(each.answer, each.receiver): each for each in seen.draws or [seen]}.values())
        calls = [_shown_to_the_check(operation, expected, each) for each in draws]
        verdicts = zip(draws, self.recorded.check(operation.check.name, calls), strict=True)
        return next((draw for draw, is_accepted in verdicts if not is_accepted), None)


def _shown_to_the_check(operation: OperationHooks, expected: Observation, seen: Observation) -> list[Value]:
    if operation.checks_object:
        return [seen.receiver or seen.returned or NULL]
    return [*filter(None, [seen.receiver]), *expected.arguments, _checked_answer(operation, seen)]


def _checked_answer(operation: OperationHooks, seen: Observation) -> Value:
    if operation.result_type != VOID:
        return seen.returned or NULL
    return seen.arguments_after[operation.ignored_arguments[0]] if operation.ignored_arguments else string(seen.stdout)
