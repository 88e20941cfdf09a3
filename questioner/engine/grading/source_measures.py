"""What can be measured of a submission from its source alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mutators.syntax import Node
from questioner.engine.inputs.constants import table_bits
from questioner.engine.languages.frontend import Frontend
from questioner.engine.languages.submission import Assembly
from questioner.engine.loaded_question import LoadedQuestion


@dataclass
class SourceMeasures:
    loaded: LoadedQuestion
    language: Frontend
    assembly: Assembly

    @cached_property
    def complexity(self) -> int:
        paths = sum(map(self.language.paths, self.assembly.walk()))
        return paths + (self.loaded.question.kind == "snippet")

    @cached_property
    def table_bits(self) -> int:
        """How much it could have memorised."""
        return table_bits(self.assembly.walk(), self.loaded.literals)

    def has_more_lines_than(self, most: int) -> bool:
        """Most submissions are too short to need their lines counted."""
        tops = (node for unit in self.assembly.units for node in unit.code if node not in unit.removed)
        return sum(len(node.tree.lines_of(node.span)) for node in tops) > most and self.source_lines > most

    @cached_property
    def source_lines(self) -> int:
        """Those that hold code, imports and a trial main aside."""
        total = 0
        for unit in self.assembly.units:
            outermost = [node for node in unit.removed if node.parent not in unit.removed]
            total += len(_code_lines(unit.code) - _code_lines(outermost))
        return total


def _code_lines(nodes: Iterable[Node]) -> set[int]:
    return {line for node in nodes for line in node.tree.code_lines(node.span)}
