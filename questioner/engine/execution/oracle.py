"""The one place that decides which inputs are fair: those inside the domain, that the reference handles cleanly, and
that its peers agree on.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import count, repeat
from typing import Literal, NamedTuple

from questioner.engine.domain.fitting import Fitter
from questioner.engine.execution.policy import Purpose, limits_for, rationing_for
from questioner.engine.execution.recording import Origin, Recording, Trial
from questioner.engine.execution.replay import PASSED, Replay, Runnable
from questioner.engine.execution.runtime import Program, Reference, Runtime
from questioner.engine.execution.spending import open_account
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.sizes import sized
from questioner.model.observations import Observation
from questioner.model.plan import Case, Hooks, Step
from questioner.model.question import Question
from questioner.model.values import FLOATING, walk_all

Flaw = Literal["filtered", "orphaned", "broken", "budget", "overflow", "non_finite", "exception"]

_UNFINISHED: dict[str, Flaw] = {"REFUSED": "filtered", "ORPHANED": "orphaned", "BROKEN": "broken", "HALTED": "budget"}
_REPAIRS = 4


class Exclusion(NamedTuple):
    """The trial's last step is the flawed one."""

    flaw: Flaw
    trial: Trial


class Vetting(NamedTuple):
    fair: list[Trial]
    excluded: list[Exclusion]


class Oracle:
    def __init__(
        self,
        question: Question,
        runtime: Runtime,
        control: Program,
        constants: Constants,
        earlier: "Oracle | None" = None,
    ) -> None:
        """It shares the reference of an `earlier` oracle of the same question, if their hooks are the same."""
        self.constants = constants
        self.fitter = Fitter(question.interface, question.domain)
        self.limits = limits_for(question.settings, question.platform)
        self._solution_throws = question.settings.solution_throws
        binding = question.interface.binding(kotlin=question.language == "kotlin")
        hooks = question.interface.hooks(question.domain, common_has_statics=runtime.common.facts.has_static_state)
        self._has_generators = bool(hooks.generators)
        self._fits_replies = any(each.prompts for each in hooks.operations)
        self._are_independent = not (hooks.solution_has_statics or hooks.common_has_statics)
        self.hooks: Hooks = hooks
        shared = earlier.reference if earlier and earlier.hooks == hooks else None
        self.reference: Reference = shared or runtime.load_reference(control, binding, hooks, self.limits)

    def record(self, cases: Sequence[Case], purpose: Purpose = "PLAN", *, random_seed: int = 0) -> Recording:
        trace = self.reference.record(cases, rationing_for(purpose, self.limits), random_seed)
        if account := open_account():
            account.charge(trace.work(), 0 if self._are_independent else sum(each.fresh for each in cases))
        return Recording(cases, trace, self.limits, self.flaw)

    def recording_of(self, trials: Sequence[Trial]) -> Recording:
        """Only what may have depended on the cases before it is recorded again."""
        cases = [trial.case for trial in trials]
        if not self._are_independent:
            return self.record(cases)
        origins = (trial.origin for trial in trials)
        known = [each if each and each.reference is self.reference else None for each in origins]
        missing = [case for case, origin in zip(cases, known, strict=True) if not origin]
        others = zip(repeat(self.record(missing).trace), count()) if missing else iter(())
        parts = [(origin.trace, origin.case_index) if origin else next(others) for origin in known]
        return Recording(cases, self.reference.gather(parts), self.limits, self.flaw)

    def admitted(self, cases: Iterable[Case]) -> list[Case]:
        """Each case brought inside the domain and given its size. Every search passes what it makes through this."""
        fitted = dict.fromkeys(map(self.fitter.fitted, cases))
        return [self.sized(case) for case in fitted if case.steps]

    def sized(self, case: Case) -> Case:
        return sized(case, self.constants)

    def flaw(self, step: Step, seen: Observation, tolerate_overflow: bool = False) -> Flaw | None:
        """Why no student should be held to what the reference did on a step."""
        if seen.status in _UNFINISHED:
            return _UNFINISHED[seen.status]
        if step.authored:
            return None
        if seen.thrown and not seen.thrown.deliberate and not self._solution_throws:
            return "exception"
        if tolerate_overflow:
            return None
        if seen.overflowed:
            return "overflow"
        return "non_finite" if not self.constants.has_non_finite and _has_non_finite(seen) else None

    def is_fair(self, trial: Trial, peers: Sequence[Runnable]) -> bool:
        """Whether the build would have admitted a case. `peers` are the author's other solutions."""
        if any(map(self.flaw, trial.case.steps, trial.seen)) or not self.fitter.admits(trial.case):
            return False
        if not peers:
            return True
        recording = self.record([trial.case])
        return not any(disputed_cases(peer.replay(recording, "FIRST")) for peer in peers)

    def vet(self, cases: Sequence[Case], *, tolerate_overflow: bool = False) -> Vetting:
        """Drops flawed steps. That changes what later steps meet, so a changed case is run again."""
        fair: dict[int, Trial] = {}
        excluded = []
        pending = dict(enumerate(self.admitted(cases)))
        for repairs_left in reversed(range(_REPAIRS)):
            if not pending:
                break
            recording = self.record(list(pending.values()), "DRAFT")
            origins = (Origin(self.reference, recording.trace, at) for at in count())
            trials = dict(zip(pending, map(Trial, recording.cases, recording.observations, origins), strict=True))
            pending = {}
            for index, trial in trials.items():
                flaws = self._flaws(trial, tolerate_overflow)
                if not flaws:
                    fair[index] = self._frozen(trial)
                    continue
                first = min(flaws)
                excluded.append(Exclusion(flaws[first], trial.cut(first + 1)))
                kept = tuple(step for at, step in enumerate(trial.case.steps) if at not in flaws)
                if repairs_left and kept:
                    pending[index] = self.sized(trial.case._replace(steps=kept))
                elif first:
                    fair[index] = self._frozen(trial.cut(first))
        return Vetting([fair[index] for index in sorted(fair)], excluded)

    def _flaws(self, trial: Trial, tolerate_overflow: bool) -> dict[int, Flaw]:
        """By position. The steps after a halt were not run."""
        steps = enumerate(zip(trial.case.steps, trial.seen, strict=False))
        return {at: flaw for at, (step, seen) in steps if (flaw := self.flaw(step, seen, tolerate_overflow))}

    def _frozen(self, trial: Trial) -> Trial:
        """Stores what was really typed, and what generators yielded if it is plain data, so that they need not run."""
        if not (self._has_generators or self._fits_replies):
            return trial
        steps = tuple(self._as_taken(step, seen) for step, seen in trial.steps)
        return trial if steps == trial.case.steps else Trial(self.sized(trial.case._replace(steps=steps)), trial.seen)

    def _as_taken(self, step: Step, seen: Observation) -> Step:
        if seen.plain and any(value.is_drawn for value in step.values()):
            return step._replace(arguments=seen.arguments, stdin=seen.stdin, files=seen.files)
        return step._replace(stdin=seen.stdin) if self._fits_replies and seen.stdin else step


def disputed_cases(solution: Replay) -> set[int]:
    """Those that one of the author's solutions gets wrong or does not finish."""
    return {index for index, outcome in enumerate(solution.outcomes) if outcome != PASSED}


def _has_non_finite(seen: Observation) -> bool:
    values = walk_all(filter(None, (seen.returned, *seen.arguments_after)))
    printed = "NaN" in seen.stdout or "Infinity" in seen.stdout
    return printed or any(not math.isfinite(part.real) for part in values if part.kind in FLOATING)
