"""Finds the wrong methods one at a time, and tests the others again without each."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal

from questioner.engine.execution.replay import PASSED, OutOfTime, Replay
from questioner.engine.grading.attempt import Attempt, Rejection, ShownFailure
from questioner.engine.grading.feedback import explain
from questioner.engine.grading.parts.blame import culprit
from questioner.engine.grading.parts.coverage import Calls, Tests, shown_to_work
from questioner.engine.grading.parts.members import part_names, weights
from questioner.engine.grading.scores import BEST_FAILED_PART
from questioner.engine.languages.submission import WrongShape
from questioner.engine.search.shrinking import smallest_failure
from questioner.model.results import Part

_UNTESTED = "It cannot be tested until the parts that it depends on are right."


class Marking:
    def __init__(self, attempt: Attempt, missing: Mapping[str, WrongShape]) -> None:
        self._attempt, self._space, self._interface = attempt, attempt.space, attempt.question.interface
        self._names = part_names(self._interface)
        self._missing = missing
        self._failed: dict[str, Rejection] = {}
        self._passed: list[Calls] = []
        self._shares: dict[str, float] = {}

    def parts(self) -> tuple[Part, ...]:
        with suppress(OutOfTime):
            self._find_the_wrong_ones()
        return tuple(self._parts())

    def _find_the_wrong_ones(self) -> None:
        attempt, failure = self._attempt, self._attempt.failure
        tests = self._tests()
        replay = attempt.replay if failure else self._replay(tests)
        attempt.replay = replay
        while True:
            self._passed.append(tests.passed_by(replay))
            failure = failure or self._failure_in(replay)
            if failure is None:
                return
            operation = culprit(attempt, failure, self._shown(), self._is_right_without)
            name = self._names[operation] or next(
                filter(None, (self._names[each.operation] for each in reversed(failure.trial.case.steps))), None
            )
            if name is None or name in self._failed:
                return
            self._failed[name] = explain(attempt, failure)
            self._shares[name] = _share_passed(tests, replay, operation)
            if failure.mismatch.actual.is_stuck:
                return
            tests, failure = self._tests(), None
            replay = self._replay(tests)

    def _tests(self, *also_left_out: int) -> Tests:
        """Nothing can be tested without a constructor, so a wrong one stays."""
        wrong = {*self._missing, *self._failed}
        left_out = {
            at
            for at, (name, operation) in enumerate(zip(self._names, self._interface.operations, strict=True))
            if name in self._missing
            or (name in wrong and not self._interface.is_maker(operation))
            or (wrong and operation.role == "both")
        }
        return Tests.of(self._space, frozenset({*left_out, *also_left_out}))

    def _replay(self, tests: Tests) -> Replay:
        return self._attempt.runnable.replay(tests.recording, "ALL")

    def _failure_in(self, replay: Replay) -> ShownFailure | None:
        """Not one of a constructor that is already known to be wrong."""
        cases, oracle = replay.recording.cases, self._space.oracle
        news = [
            each
            for each in replay.mismatches
            if self._names[cases[each.case_index].steps[each.step_index].operation] not in self._failed
        ]
        if not news:
            return None
        failure = ShownFailure(*smallest_failure(self._space, self._attempt.runnable, cases, news))
        return failure if oracle.is_fair(failure.trial, self._space.programs.peers(self._attempt.runnable)) else None

    def _shown(self) -> set[int]:
        shown = shown_to_work(
            self._interface, Tests.of(self._space), [calls for each in self._passed for calls in each]
        )
        return {at for at in shown if self._names[at] not in self._failed}

    def _is_right_without(self, operation: int, other: int) -> bool:
        tests = self._tests(other)
        replay = self._replay(tests)
        return replay.passed and operation in shown_to_work(
            self._interface, Tests.of(self._space), tests.passed_by(replay)
        )

    def _parts(self) -> Iterator[Part]:
        shown = {self._names[at] for at in self._shown()}
        for name, weight in weights(self._interface).items():
            if error := self._missing.get(name):
                place = self._attempt.assembly.place(error.file, error.line)
                yield Part(
                    name=name, status="missing", score=0, weight=weight, message=str(error), line=place and place.line
                )
            elif rejection := self._failed.get(name):
                score = round(BEST_FAILED_PART * self._shares[name], 3)
                yield Part(
                    name=name,
                    status="failed",
                    score=score,
                    weight=weight,
                    message=str(rejection),
                    line=rejection.details["line"],
                )
            else:
                status: Literal["passed", "untested"] = "passed" if name in shown else "untested"
                yield Part(
                    name=name,
                    status=status,
                    score=name in shown,
                    weight=weight,
                    message="" if name in shown else _UNTESTED,
                )


def _share_passed(tests: Tests, replay: Replay, operation: int) -> float:
    """Of the cases that call it. One that gives the same answer in all that it passes earns nothing."""
    calling = [
        (calls, outcome)
        for calls, outcome in zip(tests.calls, replay.outcomes, strict=True)
        if any(each == operation for each, _ in calls)
    ]
    passed = [calls for calls, outcome in calling if outcome == PASSED]
    answers = {answer for calls in passed for each, answer in calls if each == operation}
    is_a_stub = len(answers) < min(2, len(tests.answers.get(operation, ())))
    return 0 if is_a_stub or not calling else len(passed) / len(calling)
