"""A few cases that a submission fails and a few that it passes, with the lines that each one runs."""

import math
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from questioner.engine.execution.policy import for_any_size, small
from questioner.engine.execution.replay import DIFFERED, HALTED, NOT_RUN, PASSED, Runnable
from questioner.engine.execution.runtime import Program
from questioner.engine.grading.attempt import Attempt, ShownFailure
from questioner.engine.inputs.sizes import weight
from questioner.model.observations import Line
from questioner.model.plan import Case, Request

_MOST_FAILING, _MOST_PASSING = 12, 24


class Spectrum(NamedTuple):
    """For each case, the lines that it ran."""

    failing: Sequence[frozenset[Line]]
    """The failure that the student is shown comes first."""
    passing: Sequence[frozenset[Line]]
    executable: frozenset[Line]

    def suspicion(self, line: Line) -> float:
        """Ochiai's measure: 1 for a line that every failing case runs, and no passing one."""
        failed, passed = (sum(line in lines for lines in runs) for runs in (self.failing, self.passing))
        return failed / math.sqrt(len(self.failing) * (failed + passed)) if failed else 0


class Effect(NamedTuple):
    cured: float
    """The share of the failing cases."""
    broken: float
    """The share of the passing ones. Where two mistakes cancel out, putting one right breaks a case."""
    cures_the_shown: bool

    @property
    def gain(self) -> float:
        return self.cured - self.broken


class Evidence:
    def __init__(self, attempt: Attempt, shown: ShownFailure) -> None:
        self.shown = shown
        self._effects: WeakKeyDictionary[Program, Effect] = WeakKeyDictionary()
        plan, outcomes = attempt.question.plan, attempt.replay.outcomes
        failing, passing = (
            _spread([case for case, outcome in zip(plan, outcomes, strict=True) if outcome in wanted], most)
            for wanted, most in (((DIFFERED, HALTED), _MOST_FAILING), ((PASSED, NOT_RUN), _MOST_PASSING))
        )
        cases = [case._replace(fresh=True) for case in (shown.trial.case, *failing, *passing)]
        self._recording = attempt.space.recalled(("evidence", *cases), lambda: attempt.space.oracle.record(cases))
        runs = [self._alone(attempt.runnable, at) for at in range(len(cases))]
        self.failing = tuple(at for at, (outcome, _) in enumerate(runs) if outcome != PASSED)
        self.passing = tuple(at for at, (outcome, _) in enumerate(runs) if outcome == PASSED)
        _, executable = self._alone(attempt.runnable)
        lines = [executable - unreached for _, unreached in runs]
        self.spectrum = Spectrum([lines[at] for at in self.failing], [lines[at] for at in self.passing], executable)

    def effect_of(self, runnable: Runnable) -> Effect:
        """Of a change to the submission. Several edits may give one program."""
        if runnable.program not in self._effects:
            self._effects[runnable.program] = self._effect_of(runnable)
        return self._effects[runnable.program]

    def _effect_of(self, runnable: Runnable) -> Effect:
        outcomes = self._outcomes(runnable, self.failing)
        cured = outcomes.count(PASSED)
        broken = len(self.passing) - self._outcomes(runnable, self.passing).count(PASSED) if cured else 0
        return Effect(cured / len(self.failing), broken / max(1, len(self.passing)), outcomes[:1] == PASSED)

    def is_first_failure_cured_by(self, runnable: Runnable) -> bool:
        return self._outcomes(runnable, self.failing[:1]) == PASSED

    def _outcomes(self, runnable: Runnable, cases: tuple[int, ...]) -> str:
        run = runnable.start(self._recording)
        try:
            return runnable.take(run, self._request(cases)).outcomes
        finally:
            run.unload()

    def _alone(self, runnable: Runnable, *cases: int) -> tuple[str, frozenset[Line]]:
        """The outcome, and the lines that were not reached."""
        run = runnable.start(self._recording)
        try:
            outcomes = runnable.take(run, self._request(cases)).outcomes if cases else ""
            return outcomes, frozenset(run.coverage().unreached)
        finally:
            run.unload()

    def _request(self, cases: tuple[int, ...]) -> Request:
        budgets = for_any_size(small(self._recording.limits.graded))
        return Request(cases=cases, budgets=budgets, stops_at_mismatch=False)


def _spread(cases: Sequence[Case], most: int) -> list[Case]:
    """Light ones run few lines, and so tell most. Some heavy ones keep a repair from fitting only those."""
    plain = [case for case in cases if case.size == "PLAIN"]
    ordered = sorted(plain or cases, key=lambda case: weight(case.steps))
    if len(ordered) <= most:
        return ordered
    light, rest = ordered[: most // 2], ordered[most // 2 :]
    return [*light, *rest[:: math.ceil(len(rest) / len(light))]]
