"""Finds the wrong methods one at a time, and tests the others again without each."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from questioner.engine.execution.replay import OutOfTime, Replay, Runnable
from questioner.engine.grading.attempt import Compiled, ShownFailure
from questioner.engine.grading.failures import explain
from questioner.engine.grading.parts.blame import Blame, Inquiry
from questioner.engine.grading.parts.code import Code
from questioner.engine.grading.parts.coverage import Calls, Tests, shown_to_work
from questioner.engine.grading.parts.members import PartShape, implementations, parts_of
from questioner.engine.grading.rejection import FailedCall, Rejection
from questioner.engine.grading.scores import BEST_WRONG_PART, FOR_A_NEARLY_RIGHT_PART, USUAL_SHARE
from questioner.engine.languages.submission import WrongShape
from questioner.engine.search.shrinking import smallest_failure
from questioner.model.results import Part
from questioner.model.shapes import CONSTRUCTOR

_UNTESTED = "It cannot be tested until the parts that it depends on are right."


class Marking:
    def __init__(self, submission: Compiled, runnable: Runnable, missing: Mapping[str, WrongShape]) -> None:
        self._submission, self._space, self._interface = submission, submission.space, submission.question.interface
        self._runnable = runnable
        """With the edits that have cured its failures so far."""
        self._shapes = parts_of(self._interface)
        self._code = Code(submission, self._shapes.values())
        self._missing = {self._shapes[name]: error for name, error in missing.items()}
        self._failed: dict[PartShape, Rejection] = {}
        self._left_out: set[PartShape] = set()
        self._scores: dict[PartShape, float] = {}
        self._passed: list[Calls] = []
        self._is_explained = False
        """Whether the wrong parts account for every failure."""
        self._is_proven = False

    def parts(self, failed: FailedCall | None = None) -> tuple[Part, ...]:
        """`failed` is how it did on the plan, if its design let it be run."""
        with suppress(OutOfTime):
            self._find_the_wrong_ones(failed)
        return tuple(self._parts())

    def _find_the_wrong_ones(self, failed: FailedCall | None) -> None:
        tests = self._tests()
        failure, replay = (failed.shown, failed.attempt.replay) if failed else (None, self._replay(tests))
        while True:
            self._passed.append(tests.passed_by(replay))
            if (failure := failure or self._failure_in(replay)) is None:
                self._is_explained = True
                return
            is_stuck = failure.mismatch.actual.is_stuck
            attempt = self._submission.run_as(replay)
            inquiry = Inquiry(attempt, failure, self._code, self._shown())
            blame = inquiry.blame(self._is_right_without, is_first=not (self._failed or self._missing or is_stuck))
            if blame and blame.part not in self._failed:
                self._failed[blame.part] = explain(attempt, failure)
                self._scores[blame.part] = self._score_of(blame.part, tests, replay)
            if blame is None or is_stuck:
                return
            self._is_proven = blame.is_proven
            if blame.is_proven or not self._set_aside(blame, inquiry):
                self._is_explained = True
                return
            tests, failure = self._tests(), None
            replay = self._replay(tests)

    def _set_aside(self, blame: Blame, inquiry: Inquiry) -> bool:
        """So that the fault shows no more. Returns whether that has changed anything."""
        if blame.mended:
            self._runnable = blame.mended
            return True
        before = len(self._left_out)
        self._left_out.add(blame.part)
        if blame.part in self._code.run_by_constructors:  # Its objects are still used, but not what it spoils in them.
            witnesses = [each for each in inquiry.witnesses() if each != blame.part]
            spoiled = {name for each in witnesses for name in self._code.fields_of(each)}
            self._left_out.update(witnesses, (it for it in self._shapes.values() if spoiled & self._code.fields_of(it)))
        return len(self._left_out) > before

    def _operations_of(self, parts: Iterable[PartShape]) -> set[int]:
        wanted, interface = set(parts), self._interface
        return {at for at, each in enumerate(interface.operations) if wanted & set(implementations(interface, each))}

    def _tests(self, *suspects: PartShape) -> Tests:
        """Without the wrong methods, and those that call one. Nothing can be tested without a constructor."""
        wrong = {*self._left_out, *suspects}
        spoiled = wrong | {each for each in self._shapes.values() if not wrong.isdisjoint(self._code.called_by(each))}
        operations = self._interface.operations
        left_out = {at for at in self._operations_of(spoiled) if not self._interface.is_maker(operations[at])}
        left_out |= self._operations_of(self._missing)
        left_out |= {at for at, each in enumerate(operations) if each.role == "both" and (wrong or self._missing)}
        return Tests.of(self._space, frozenset(left_out))

    def _replay(self, tests: Tests) -> Replay:
        return self._runnable.replay(tests.recording, "ALL")

    def _failure_in(self, replay: Replay) -> ShownFailure | None:
        """Not one of a constructor that is already known to be wrong."""
        cases, oracle, known = (
            replay.recording.cases,
            self._space.oracle,
            self._operations_of(self._left_out & self._failed.keys()),
        )
        news = [
            each for each in replay.mismatches if cases[each.case_index].steps[each.step_index].operation not in known
        ]
        if not news:
            return None
        failure = ShownFailure(*smallest_failure(self._space, self._runnable, cases, news))
        return failure if oracle.is_fair(failure.trial, self._space.programs.peers(self._runnable)) else None

    def _shown(self) -> set[int]:
        passed = [calls for each in self._passed for calls in each]
        return shown_to_work(self._interface, Tests.of(self._space), passed) - self._operations_of(self._failed)

    def _is_right_without(self, suspect: PartShape) -> bool:
        return self._runnable.replay(self._tests(suspect).recording, "FIRST").passed

    def _parts(self) -> Iterator[Part]:
        shown = self._shown()
        for name, shape in self._shapes.items():
            part = partial(Part, name=name, weight=shape.weight)
            if error := self._missing.get(shape):
                place, is_there = self._submission.assembly.place(error.file, error.line), self._code.declares(shape)
                yield part(
                    status="failed" if is_there else "missing", score=0, message=str(error), line=place and place.line
                )
            elif rejection := self._failed.get(shape):
                yield part(status="failed", score=self._scores[shape], message=rejection.message, line=rejection.line)
            elif shown & self._operations_of([shape]) or self._is_cleared(shape):
                yield part(status="passed", score=1)
            else:
                yield part(status="untested", score=0, message=_UNTESTED)

    def _is_cleared(self, shape: PartShape) -> bool:
        """No part loses marks for what one fault elsewhere explains, unless it does nothing at all."""
        is_hidden_by_one = len(self._failed) == 1 or shape in self._left_out
        has_one_fault = self._is_explained and is_hidden_by_one and not self._missing
        stubs = [each for each in self._shapes.values() if each not in self._failed and self._code.is_a_stub(each)]
        is_idle = shape in stubs or (shape.method == CONSTRUCTOR and bool(stubs))
        return self._is_proven or (has_one_fault and not is_idle)

    def _score_of(self, part: PartShape, tests: Tests, replay: Replay) -> float:
        """It is nearly right if it passes the examples that call it, and most of what is asked of it."""
        operations, question = self._operations_of([part]), self._space.question
        share = tests.share_passed(replay, operations)
        failing = {replay.recording.cases[each].steps for each in replay.failing}
        fails_an_example = any(question.plan[each].steps in failing for each in question.examples)
        is_nearly_right = share >= USUAL_SHARE and not fails_an_example
        return FOR_A_NEARLY_RIGHT_PART if is_nearly_right else round(BEST_WRONG_PART * share, 3)
