"""A submission at each point on its way through grading: assembled, compiled, and run on the plan."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from questioner.engine.execution.recording import Trial
from questioner.engine.execution.replay import Replay, Runnable
from questioner.engine.execution.runtime import Program
from questioner.engine.grading.dead_code import dead_lines
from questioner.engine.grading.source_measures import SourceMeasures
from questioner.engine.languages.frontend import Frontend
from questioner.engine.languages.submission import Assembly, Place
from questioner.engine.loaded_question import LoadedQuestion, OfAQuestion
from questioner.model.limits import Limit, limits_of
from questioner.model.observations import Mismatch
from questioner.model.question import Measures
from questioner.model.results import Finding


@dataclass
class Submission(OfAQuestion):
    loaded: LoadedQuestion
    language: Frontend
    assembly: Assembly
    measures: SourceMeasures
    findings: list[Finding]
    """So far. The later forms of a submission share this list."""

    @classmethod
    def of(cls, loaded: LoadedQuestion, language: Frontend, assembly: Assembly) -> "Submission":
        return cls(loaded, language, assembly, SourceMeasures(loaded, language, assembly), [])

    def compiled_to(self, program: Program) -> "Compiled":
        return Compiled(self.loaded, self.language, self.assembly, self.measures, self.findings, program)

    @property
    def reference(self) -> Measures | None:
        return self.question.measures_for(self.language.name)

    @cached_property
    def limits(self) -> dict[str, Limit]:
        return limits_of(self.question, self.reference) if self.reference else {}


@dataclass
class Compiled(Submission):
    program: Program

    def run_as(self, replay: Replay) -> "Attempt":
        program = replay.runnable.program
        return Attempt(self.loaded, self.language, self.assembly, self.measures, self.findings, program, replay)


@dataclass
class Attempt(Compiled):
    replay: Replay
    excused: Sequence[int] = ()
    """The plan's cases that are too large for it to finish, smallest first."""

    @property
    def runnable(self) -> Runnable:
        return self.replay.runnable

    @cached_property
    def dead_lines(self) -> list[Place]:
        tested = self.programs.spec(self.language.name).method_names
        return dead_lines(self.assembly, self.program, self.replay.coverage.unreached, tested)


class ShownFailure(NamedTuple):
    """The trial's last step is the one that fails."""

    trial: Trial
    mismatch: Mismatch
