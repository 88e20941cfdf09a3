"""The inputs that a question may fairly test: drafted by the driver, vetted by the reference and its peers."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from questioner.engine.authoring.problems import problem
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants import remedies
from questioner.engine.building.plan import agreement
from questioner.engine.building.plan.exclusions import Exclusions
from questioner.engine.execution.oracle import disputed_cases
from questioner.engine.execution.recording import Recording, Trial
from questioner.engine.execution.runtime import HookError
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.driver import Driver
from questioner.engine.inputs.realistic_inputs import likened
from questioner.engine.inputs.value_types.base import NoValueType
from questioner.engine.search.strategies.crossover import crossover
from questioner.engine.search.strategies.exhaustive import small_cases
from questioner.engine.search.strategies.returned_values import with_returned_values
from questioner.model.plan import Case, Step

USUAL_STEPS = 1024
DRAFTS_A_STEP = 2.5
_OPENINGS = 300
_SAMPLED_STEPS, _SMALL_STEPS = 300, 1500
_SYSTEMATIC_CALLS_A_METHOD = 24
_ALIASING_SAMPLE = 80


class Batch(NamedTuple):
    trials: Sequence[Trial]
    recording: Recording


class CaseSource:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.exclusions = Exclusions(draft)
        self.openings: list[Step] = []
        """Calls that are known to make an instance."""
        self._copying: frozenset[int] = frozenset()
        try:
            self.driver: Driver = draft.space.driver(draft.question.settings.seed)
        except NoValueType as missing:
            raise problem("generator", remedies.for_missing_generator(draft, missing), draft.control.path) from None
        except HookError as error:
            raise problem("hook", f"Making your fixed values threw {error}", draft.control.path) from None

    @property
    def usual_plan_steps(self) -> int:
        return int(min(USUAL_STEPS, 2 * USUAL_STEPS // self.driver.step_cost) * self.driver.breadth)

    @property
    def batch_steps(self) -> int:
        return int(self.usual_plan_steps * DRAFTS_A_STEP)

    def sample(self) -> Recording:
        """A first look at the solution, with whatever it crashes on left in."""
        space, driver = self.draft.space, self.driver
        cases = driver.single_calls(_SAMPLED_STEPS, systematic=True)
        cases = cases[: self.usual_plan_steps // 4] if driver.runs_programs and not driver.has_sequences else cases
        cases += self._likened(cases[::3]) if self.draft.question.samples else []
        if driver.has_sequences:
            openings = openings_in(space.oracle.vet(cases).fair)
            cases += driver.systematic_methods(openings, _SYSTEMATIC_CALLS_A_METHOD)
            cases += driver.sequences(2 * _SAMPLED_STEPS, openings)
        return space.draft(cases)

    def small_sample(self, openings: Sequence[Step] = ()) -> Recording:
        """A second look, for a class of input that chance seldom hits."""
        return self.draft.space.draft(small_cases(self.driver, openings, _SMALL_STEPS))

    def lifelike(self, steps: int) -> Sequence[Trial]:
        """Cases that resemble the description's examples, if it has any."""
        return self.admit(self._likened(self.drafts(steps))).trials if self.draft.question.samples else []

    def _likened(self, cases: Sequence[Case]) -> list[Case]:
        draw = Draw(Random(len(cases)), self.driver.constants)
        return [likened(case, self.draft.question.samples, draw) for case in cases]

    def systematic(self) -> list[Trial]:
        """The author's lists, and simple and edge values. This comes first, since it finds the openings."""
        driver = self.driver
        trials = self._vetted(driver.single_calls(0, systematic=True))
        if driver.interface.has_receivers:
            self.openings = openings_in([*trials, *self._vetted(driver.single_calls(_OPENINGS))])
            refusals = [trial for trial in trials if not openings_in([trial])]
            cases = [driver.observed(step) for step in openings_in(trials)] + driver.pairs(self.openings)
            trials = refusals + self._vetted(
                cases + driver.systematic_methods(self.openings, _SYSTEMATIC_CALLS_A_METHOD)
            )
        return list(self.agreed(trials, ordinary=True).trials)

    def first_sample(self, steps: int) -> list[Trial]:
        trials = self.admit(self.drafts(steps)).trials
        if self.driver.has_sequences:
            fed_back = with_returned_values(trials, self.driver.interface, self.draft.question.settings.seed)
            again = self.admit(list(fed_back)).trials
            trials = [trial for pair in zip_longest(again, trials) for trial in pair if trial]
            self._copying = frozenset(op for op in range(len(self.driver.calls)) if self._is_unaffected(op, trials))
        if self._copying:
            disturbed = self.driver.disturbed([trial.case for trial in trials[1::2]], self._copying)
            return [*trials[::2], *self.admit(disturbed, ordinary=False).trials]
        return list(trials)

    def crossed(self, trials: Sequence[Trial]) -> list[Trial]:
        def vet(cases: list[Case]) -> Sequence[Trial]:
            return self.admit(cases, ordinary=False).trials

        return crossover(trials, self.driver.interface, self.driver.constants, self.usual_plan_steps * 2, vet)

    def drafts(self, steps: int, *, null_elements: bool = False) -> list[Case]:
        return self.driver.drafts(steps, self.openings, self._copying, null_elements=null_elements)

    def admit(self, cases: Sequence[Case], *, ordinary: bool = True, tolerate_overflow: bool = False) -> Batch:
        """The fair ones. On `ordinary` inputs, solutions that disagree fail the build."""
        return self.agreed(self._vetted(cases, tolerate_overflow), ordinary=ordinary)

    def _vetted(self, cases: Sequence[Case], tolerate_overflow: bool = False) -> list[Trial]:
        vetting = self.draft.space.oracle.vet(cases, tolerate_overflow=tolerate_overflow)
        # A filter that trips over a null inside a collection has not said that such input is fair.
        self.exclusions.add(
            each for each in vetting.excluded if not (each.flaw == "broken" and holds_null(each.trial.case))
        )
        return vetting.fair

    def agreed(self, trials: Sequence[Trial], *, ordinary: bool) -> Batch:
        oracle = self.draft.space.oracle
        if ordinary:
            agreement.require_one_answer(self.draft, [trial.case for trial in trials])
        recording = oracle.recording_of(trials)
        disputed = agreement.disputed(self.draft, recording, is_fatal=ordinary)
        self.exclusions.add_disputed([trials[index] for index in sorted(disputed)])
        disputed.update(*(disputed_cases(each.replay(recording, "ALL")) for each in self.draft.programs.rivals))
        if disputed:
            trials = [trial for index, trial in enumerate(trials) if index not in disputed]
            recording = oracle.recording_of(trials)
        return Batch(trials, recording)

    def _is_unaffected(self, operation: int, trials: Sequence[Trial]) -> bool:
        """Whether every solution is immune to a caller who changes what it passed to, or got from, the operation."""
        using = [trial for trial in trials if any(step.operation == operation for step in trial.case.steps)]
        may_share = self.driver.interface.operations[operation].comparison.may_share
        if may_share or not using or not self.driver.shares_containers(operation):
            return False
        sample = using[:_ALIASING_SAMPLE]
        recording = self.draft.space.oracle.record(self.driver.disturbed([t.case for t in sample], {operation}))
        return all(
            [seen.answer for seen in trial.seen] == [seen.answer for seen in again]
            for trial, again in zip(sample, recording.observations, strict=True)
        ) and not agreement.disputed(self.draft, recording, is_fatal=False)


def holds_null(case: Case) -> bool:
    return any(item.kind == "null" for step in case.steps for value in step.values() for item in value.items)


def openings_in(trials: Sequence[Trial]) -> list[Step]:
    made = (step for trial in trials for step, seen in trial.steps if step.makes is not None and seen.has_instance)
    return [step for step in dict.fromkeys(made) if not any(value.kind == "receiver" for value in step.values())]
