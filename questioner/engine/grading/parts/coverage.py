"""What a submission's passing calls show of each operation. A stub passes whatever asks nothing of it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import PASSED, Replay
from questioner.engine.search.space import SearchSpace
from questioner.model.interface import Interface

_MANY_ANSWERS = 8

Calls = Sequence[Sequence[tuple[int, object]]]
"""By case, the operation and the right answer of each step."""


class Tests:
    """The plan, without the calls of some operations."""

    def __init__(self, space: SearchSpace, left_out: frozenset[int]) -> None:
        self.recording: Recording = space.plan
        if left_out:
            kept = (
                tuple(step for step in case.steps if step.operation not in left_out) for case in space.question.plan
            )
            cases = [case._replace(steps=steps) for case, steps in zip(space.question.plan, kept, strict=True) if steps]
            self.recording = space.oracle.record([trial.case for trial in space.oracle.vet(cases).fair])

    @classmethod
    def of(cls, space: SearchSpace, left_out: frozenset[int] = frozenset()) -> "Tests":
        return space.cached(("tests without", left_out), lambda: cls(space, left_out))

    @cached_property
    def calls(self) -> Calls:
        return [[(step.operation, seen.answer) for step, seen in trial.steps] for trial in self.recording.trials]

    @cached_property
    def answers(self) -> dict[int, set[object]]:
        return _answers(self.calls)

    def passed_by(self, replay: Replay) -> Calls:
        whole = [calls for calls, outcome in zip(self.calls, replay.outcomes, strict=True) if outcome == PASSED]
        return [*whole, *(self.calls[each.case_index][: each.step_index] for each in replay.mismatches)]

    def share_passed(self, replay: Replay, operations: set[int]) -> float:
        """Of the cases that call these operations. A constant answer earns nothing.

        A sequence ends at its first wrong answer, so one special case, such as an empty object, may fail most. Where
        all that fail want the same answer, it is the share of the distinct answers.
        """
        possible = {answer for each in operations for answer in self.answers.get(each, ())}
        given = {answer for calls in self.passed_by(replay) for each, answer in calls if each in operations}
        pairs = zip(self.calls, replay.outcomes, strict=True)
        outcomes = [outcome for calls, outcome in pairs if any(each in operations for each, _ in calls)]
        if len(given) < min(2, len(possible)) or not outcomes:
            return 0
        failed = [self.calls[each.case_index][each.step_index] for each in replay.mismatches]
        missed = {answer for each, answer in failed if each in operations} or {answer for _, answer in failed}
        by_answers = len(given - missed) / len(given | missed) if len(missed) == 1 else 0
        return max(outcomes.count(PASSED) / len(outcomes), by_answers if len(given) >= _MANY_ANSWERS else 0)


def shown_to_work(interface: Interface, plan: Tests, passed: Calls) -> set[int]:
    """Those that gave two different right answers, or whose effect was then seen by one that did."""
    given = _answers(passed)
    shown = {operation for operation, answers in given.items() if len(answers) > 1}
    is_stateless = not (interface.has_receivers or interface.has_static_state)
    if is_stateless or all(len(answers) < 2 for answers in plan.answers.values()):
        return shown | {operation for operation in given if len(plan.answers.get(operation, ())) < 2}
    for calls in passed:
        last = max((at for at, (operation, _) in enumerate(calls) if len(given[operation]) > 1), default=0)
        shown.update(operation for operation, _ in calls[:last] if len(plan.answers.get(operation, ())) < 2)
    return shown


def _answers(calls: Calls) -> dict[int, set[object]]:
    answers = defaultdict(set)
    for operation, answer in (call for case in calls for call in case):
        answers[operation].add(answer)
    return dict(answers)
