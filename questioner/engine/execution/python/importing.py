"""Learns which of a program's top-level statements fail, hang or read input when it is imported."""

import ast
import re
from collections.abc import Collection
from itertools import count

from questioner.engine.execution.policy import PYTHON_LIMITS
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.snippets import beside
from questioner.engine.execution.python.step_reports import ABSURD
from questioner.model.data import adapter_for
from questioner.python_host.programs.importing import GUARD

_FAULT = re.compile(r"[\w ]{1,80}")


class GuardedProgram(PythonProgram):
    """Its top-level statements are numbered from 1 through all of its files, but for any `pass`."""

    def trees(self) -> dict[str, ast.Module]:
        trees, numbers = super().trees(), count(1)
        for tree in trees.values():
            tree.body = [_guarded(each, next(numbers)) for each in tree.body if not isinstance(each, ast.Pass)]
        return trees

    def faults(self, asked: Collection[str]) -> dict[int, str]:
        """By the number of the statement, what it did wrong. It may also spoil one of the `asked` names."""
        limits = {"depth": PYTHON_LIMITS.graded.depth, "cpu_seconds": PYTHON_LIMITS.cpu_millis / 1000}
        try:
            process = self.ask("GRADED", {"do": "import", "asked": sorted(asked), **limits})
            faults: dict[int, str] = adapter_for(dict[int, str]).validate_json(process.receive())
        except ABSURD:
            return {self.ending().position: "runs away"}
        self.close()
        return {number: fault if _FAULT.fullmatch(fault) else "fails" for number, fault in faults.items()}


def _guarded(statement: ast.stmt, number: int) -> ast.stmt:
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        return beside(statement).made(ast.Pass)  # Only hints still need it, and those are never evaluated.
    new = beside(statement)
    guard = new.made(ast.Call, func=new.name(GUARD), args=[new.number(number)], keywords=[])
    return new.made(ast.With, items=[ast.withitem(guard)], body=[statement])
