"""What came of running one of a description's displays."""

from typing import Literal, NamedTuple

from questioner.engine.description.displays import Display
from questioner.model.plan import Case

Leeway = Literal["blank lines", "numerals", "wording"]
"""What a handout is careless of, so that students may be too."""


class Outcome(NamedTuple):
    display: Display
    case: Case
    difference: tuple[str, str] | None = None
    """What the description shows, and what the solution gives instead."""
    shows_output: bool = True
    leeway: Leeway | None = None

    @property
    def operations(self) -> set[int]:
        return {step.operation for step in self.case.steps}


class CannotRun(Exception):
    """Its message completes the sentence "It is not run, because"."""
