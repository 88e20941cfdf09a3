"""A compiled program in this worker's JVM."""

from functools import cached_property
from typing import Any, Self

from jvm_bridge.hosted import jvm
from mutators.syntax import read_faults
from questioner.engine.execution.bytecode import CompiledClass, read_classes
from questioner.engine.execution.runtime import CompileError, Program
from questioner.model.observations import Likeness
from questioner.model.shapes import Facts, WrittenLine


class JvmProgram:
    def __init__(self, handle: Any, common: Any, jars: tuple[str, ...]) -> None:
        """`common` is the handle of the common code, and `jars` are the bank's libraries."""
        self.handle = handle
        self._common = common
        self._jars = jars

    @cached_property
    def facts(self) -> Facts:
        return Facts.model_validate_json(bytes(self.handle.facts(self._common, jvm.loader(self._jars))))

    @cached_property
    def fingerprint(self) -> str:
        return str(self.handle.fingerprint())

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness.model_validate_json(bytes(self.handle.likeness()))

    @cached_property
    def written_lines(self) -> list[WrittenLine]:
        return [WrittenLine(**line) for line in jvm.read_json(self.handle.writtenLines())]

    @cached_property
    def bytecode(self) -> dict[str, CompiledClass]:
        return read_classes(jvm.read_json(self.handle.bytecode()))

    @cached_property
    def jar(self) -> str:
        """A file of the classes, for a compiler that reads its class path from disk."""
        return str(self.handle.writeJar())

    def is_measurable(self) -> bool:
        return bool(self.handle.fitsWithProbes())

    def joined(self, other: Self) -> Self:
        return type(self)(self.handle.joined(other.handle), self._common, self._jars)


def no_classes() -> Any:
    return jvm.runtime_class("compile.Program")(jvm.java_class("java.util.Map").of())


def classes_of(compilation: Any) -> Any:
    """Raises CompileError."""
    if (handle := compilation.program()) is None:
        raise CompileError(read_faults(jvm.read_json(compilation.faultsJson())))
    return handle


def handle_of(program: Program) -> Any:
    assert isinstance(program, JvmProgram)
    return program.handle
