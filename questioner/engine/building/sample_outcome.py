"""What came of running one of a description's displays."""

from typing import NamedTuple

from questioner.engine.description.displays import Display
from questioner.model.plan import Case


class Outcome(NamedTuple):
    display: Display
    case: Case
    difference: tuple[str, str] | None = None
    """What the description shows, and what the solution gives instead."""
    shows_output: bool = True
    differs_in_blank_lines: bool = False

    @property
    def operations(self) -> set[int]:
        return {step.operation for step in self.case.steps}


class CannotRun(Exception):
    """Its message completes the sentence "It is not run, because"."""
