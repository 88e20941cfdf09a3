"""Cases, with what the reference did on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import NamedTuple

from questioner.engine.execution.runtime import Reference, Trace
from questioner.engine.inputs.sizes import weight
from questioner.model.observations import Mismatch, Observation
from questioner.model.plan import Case, Limits, Step


class Origin(NamedTuple):
    reference: Reference
    trace: Trace
    case_index: int


@dataclass(frozen=True)
class Trial:
    """A case, and what the reference did on each of its steps."""

    case: Case
    seen: Sequence[Observation]
    origin: Origin | None = field(default=None, compare=False, repr=False)
    """Where this very case was recorded, so that it need not be again."""

    @property
    def steps(self) -> Iterator[tuple[Step, Observation]]:
        return zip(self.case.steps, self.seen, strict=True)

    @cached_property
    def branches(self) -> int:
        bits = 0
        for observation in self.seen:
            bits |= observation.branches
        return bits

    @cached_property
    def weight(self) -> tuple[int, int, float]:
        return weight(self.case.steps)

    def cut(self, length: int) -> "Trial":
        return Trial(self.case._replace(steps=self.case.steps[:length]), self.seen[:length])


@dataclass
class Recording:
    """Cases that the reference has run, against which other programs are replayed."""

    cases: Sequence[Case]
    trace: Trace
    limits: Limits
    flaw: Callable[[Step, Observation], object]
    number: int = field(default_factory=count().__next__, init=False)
    """No other has it."""

    @cached_property
    def observations(self) -> list[list[Observation]]:
        """By case, then by step. A case ends early where the reference ran out of budget."""
        return self.trace.observations(range(len(self.cases)))

    @cached_property
    def trials(self) -> list[Trial]:
        return [Trial(case, seen).cut(len(seen)) for case, seen in zip(self.cases, self.observations, strict=True)]

    @cached_property
    def are_moderate(self) -> list[bool]:
        """By case, whether it is not extreme."""
        return [case.size != "EXTREME" for case in self.cases]

    def observed(self, case_index: int) -> list[Observation]:
        return self.trace.observations(range(case_index, case_index + 1))[0]

    def prefix(self, case_index: int, length: int) -> Trial:
        """The first steps of one case."""
        return Trial(self.cases[case_index], self.observed(case_index)).cut(length)

    def up_to(self, mismatch: Mismatch) -> Trial:
        """Its case, ending with the step that differs."""
        return self.prefix(mismatch.case_index, mismatch.step_index + 1)

    @cached_property
    def fair_lengths(self) -> dict[int, int]:
        """For each case that has a flawed step, the number of steps before it."""
        lengths: dict[int, int] = {}
        for irregular in self.trace.irregular_steps():
            if self.flaw(self.cases[irregular.case_index].steps[irregular.step_index], irregular.seen):
                lengths.setdefault(irregular.case_index, irregular.step_index)
        return lengths
