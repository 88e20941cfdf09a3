"""The calls in a sample of cases, each with its inputs as plain data."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from questioner.engine.building.draft import Draft
from questioner.engine.domain.fitting import Constraints
from questioner.engine.execution.recording import Trial
from questioner.engine.inputs.plain_values import Plain, slots, typed
from questioner.model.domain import Subject
from questioner.model.interface import Interface
from questioner.model.observations import Observation
from questioner.model.plan import Case, Step


@dataclass(frozen=True)
class Call:
    """The last step of a trial."""

    trial: Trial
    inputs: list[Plain]

    @property
    def step(self) -> Step:
        return self.trial.case.steps[-1]

    @property
    def seen(self) -> Observation:
        return self.trial.seen[-1]

    def with_value(self, subject: Subject, item: Plain, interface: Interface) -> Case:
        """With one value in all the places of a subject. Raises ValueError if it cannot stand there."""
        inputs = deepcopy(self.inputs)
        for holder, at in slots(subject, inputs):
            holder[at] = item
        return self.with_step(
            self.step.with_inputs(list(map(typed, inputs, interface.operations[self.step.operation].inputs)))
        )

    def with_step(self, step: Step) -> Case:
        return Case((*self.trial.case.steps[:-1], step), fresh=True)

    @property
    def is_refused(self) -> bool:
        is_thrown = self.seen.thrown is not None and self.seen.thrown.deliberate and self.seen.status == "THREW"
        return is_thrown or self.seen.gave_up

    @property
    def crashes(self) -> bool:
        if self.seen.status == "HALTED":
            return self.trial.case.size == "PLAIN"
        return self.seen.status in ("THREW", "BROKEN") and not self.is_refused


def calls_of(operation: int, trials: Sequence[Trial], draft: Draft) -> list[Call]:
    reader = Constraints(draft.question.interface.operations[operation], ())
    calls = []
    for trial in trials:
        for at, (step, seen) in enumerate(zip(trial.case.steps, trial.seen, strict=False)):
            if step.operation == operation and seen.status not in ("REFUSED", "ORPHANED"):
                pictured = step._replace(arguments=seen.arguments, stdin=seen.stdin) if seen.plain else step
                if len(pictured.inputs) == len(draft.question.interface.operations[operation].inputs):
                    calls.append(Call(trial.cut(at + 1), reader.inputs_of(pictured)))
    return calls
