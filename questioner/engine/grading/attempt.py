"""One submission on its way through the stages of grading."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from mutators.syntax import Node
from questioner.engine.execution.recording import Trial
from questioner.engine.execution.replay import Replay, Runnable
from questioner.engine.execution.runtime import Program
from questioner.engine.grading.dead_code import dead_lines
from questioner.engine.inputs.constants import table_bits
from questioner.engine.languages.frontend import Frontend
from questioner.engine.languages.submission import Assembly, Place
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.programs import Programs
from questioner.engine.search.space import SearchSpace
from questioner.model.limits import Limit, limits_of
from questioner.model.observations import Mismatch
from questioner.model.question import Measures, Question
from questioner.model.results import Finding, Verdict


class Rejection(Exception):
    """Ends grading. `details` are further fields of the result."""

    def __init__(self, verdict: Verdict, message: str, **details: Any) -> None:
        super().__init__(message)
        self.verdict = verdict
        self.details = details


class ShownFailure(NamedTuple):
    """The trial's last step is the one that fails."""

    trial: Trial
    mismatch: Mismatch


@dataclass
class Attempt:
    """Each stage fills in what later ones need."""

    loaded: LoadedQuestion
    language: Frontend
    files: Mapping[str, str]
    runs_trials: bool = False
    assembly: Assembly = field(default_factory=lambda: Assembly(()))
    program: Program = field(init=False)
    runnable: Runnable = field(init=False)
    replay: Replay = field(init=False)
    excused: list[int] = field(default_factory=list)
    """The plan's cases that are too large for it to finish, smallest first."""
    failure: ShownFailure | None = None
    findings: list[Finding] = field(default_factory=list)

    @property
    def question(self) -> Question:
        return self.loaded.question

    @property
    def programs(self) -> Programs:
        return self.loaded.programs

    @property
    def space(self) -> SearchSpace:
        return self.loaded.space

    @property
    def reference(self) -> Measures | None:
        return self.question.measures_for(self.language.name)

    @cached_property
    def limits(self) -> dict[str, Limit]:
        return limits_of(self.question, self.reference) if self.reference else {}

    @cached_property
    def complexity(self) -> int:
        paths = sum(map(self.language.paths, self.assembly.walk()))
        return paths + (self.question.kind == "snippet")

    @cached_property
    def table_bits(self) -> int:
        """How much it could have memorised."""
        return table_bits(self.assembly.walk(), self.loaded.literals)

    @cached_property
    def dead_lines(self) -> list[Place]:
        tested = self.programs.spec(self.language.name).method_names
        return dead_lines(self.assembly, self.program, self.replay.coverage.unreached, tested)

    def has_more_lines_than(self, most: int) -> bool:
        """Most submissions are too short to need their lines counted."""
        tops = (node for unit in self.assembly.units for node in unit.code if node not in unit.removed)
        return sum(len(node.tree.lines_of(node.span)) for node in tops) > most and self.source_lines > most

    @cached_property
    def source_lines(self) -> int:
        """Those that hold code, imports and a leftover main aside."""
        total = 0
        for unit in self.assembly.units:
            outermost = [node for node in unit.removed if node.parent not in unit.removed]
            total += len(_code_lines(unit.code) - _code_lines(outermost))
        return total


def _code_lines(nodes: Iterable[Node]) -> set[int]:
    return {line for node in nodes for line in node.tree.code_lines(node.span)}
