"""A compiled Python program, and the process in which it runs."""

import __future__

import ast
import hashlib
import marshal
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple, Self

from mutators.syntax import TOO_COMPLEX, Fault
from questioner.engine.execution.bytecode import CompiledClass
from questioner.engine.execution.python import zygote
from questioner.engine.execution.python.instrumenting import Instrumenter, Layout
from questioner.engine.execution.python.likeness import likeness_of
from questioner.engine.execution.python.outlining import facts_of
from questioner.engine.execution.runtime import CompileError, Role
from questioner.model.languages import Source
from questioner.model.observations import Likeness
from questioner.model.shapes import WrittenLine
from questioner.python_host import wire
from questioner.python_host.programs import library
from questioner.python_host.programs.modules import module_name

_ONLY_MODULE = "__answer__"
"""A file that is called `random.py` can still import the real one."""


class Compiled(NamedTuple):
    code: bytes
    layout: Layout
    modules: Mapping[str, CodeType]


class Given(NamedTuple):
    """The code that a question gives to every program."""

    modules: Mapping[str, CodeType]
    imports: frozenset[str] = frozenset()


@contextmanager
def compiling(file: str) -> Iterator[None]:
    """Turns whatever Python's compiler raises into a CompileError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SyntaxError as error:
        is_too_deep = "too many" in error.msg and ("nested" in error.msg or "levels" in error.msg)
        code = TOO_COMPLEX if is_too_deep else type(error).__name__
        raise CompileError([Fault(file, error.lineno or 1, code, error.msg)]) from None
    except (RecursionError, MemoryError):
        raise CompileError([Fault(file, 0, TOO_COMPLEX, "")]) from None


def parsed(source: Source) -> ast.Module:
    """Raises CompileError."""
    with compiling(source.name):
        return ast.parse(source.text, source.name)


def code_of(tree: ast.Module, file: str) -> CodeType:
    """Hints are never evaluated, so that one which lacks its import does no harm. Raises CompileError."""
    with compiling(file):
        code: CodeType = compile(tree, file, "exec", __future__.annotations.compiler_flag, dont_inherit=True)
    return code


def _explain_assertions(tree: ast.Module, file: str) -> None:
    """As pytest does when it imports a file, so that a failure shows the values."""
    from _pytest.assertion.rewrite import rewrite_asserts

    rewrite_asserts(tree, b"", file)


@dataclass
class Host:
    """A process, which holds one program at a time. Variants of a program share it, since forking is slow."""

    for_authors: bool
    for_tests: bool = False
    process: zygote.Process | None = None
    program: object = None
    known: set[object] = field(default_factory=set)
    """That program's code and setups, as far as the process has been sent them."""

    def open_for(self, program: "PythonProgram") -> zygote.Process:
        source = zygote.current().for_tests if self.for_tests else zygote.current()
        if self.process and program.needs_numpy and not self.process.needs.numpy:
            self.process.close()
        if self.process is None or not self.process.is_open:
            needs = zygote.Needs(self.for_authors, program.needs_numpy)
            self.process, self.program = source.new_process(needs), None
        if program is not self.program:
            self.program, self.known = program, set()
        source.note_use(self.process)
        return self.process


class PythonProgram:
    def __init__(self, sources: Sequence[Source], given: Given, host: Host) -> None:
        """The last source is the one that is run. Raises CompileError."""
        self._sources = sources
        self._given = given.modules
        self.host = host
        self._compiled: dict[Role, Compiled] = {}
        trees = self.trees()
        with compiling(sources[-1].name if sources else ""):
            self.facts = facts_of(trees, given.modules)
        self.imports = given.imports | {use.owner for use in self.facts.references}
        self.needs_numpy = any(map(library.is_numpy, self.imports))
        self._compiled["GRADED"] = self._instrumented(trees, "GRADED")

    def trees(self) -> dict[str, ast.Module]:
        """New ones, by file."""
        return {source.name: parsed(source) for source in self._sources}

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256("".join(map(ast.dump, self.trees().values())).encode(errors="replace")).hexdigest()

    @cached_property
    def likeness(self) -> Likeness:
        _, layout, modules = self.compiled("GRADED")
        return likeness_of(self._sources, modules, layout)

    @cached_property
    def written_lines(self) -> list[WrittenLine]:
        layout = self.compiled("GRADED").layout
        places = sorted({place for block in layout.blocks for place in block})
        return [WrittenLine(file=each.file, line=each.line, branches=2 * layout.sites.count(each)) for each in places]

    @property
    def bytecode(self) -> Mapping[str, CompiledClass]:
        return {}

    def is_measurable(self) -> bool:
        return True

    def joined(self, other: Self) -> Self:
        return self

    def compiled(self, role: Role) -> Compiled:
        if role not in self._compiled:
            self._compiled[role] = self._instrumented(self.trees(), role)
        return self._compiled[role]

    def _instrumented(self, trees: Mapping[str, ast.Module], role: Role) -> Compiled:
        layout, own = Layout(), {}
        functions = {name for source in self._sources for name in re.findall(r"\bdef\s+(\w+)", source.text)}
        for file, tree in trees.items():
            with compiling(file):
                if self.host.for_tests:
                    _explain_assertions(tree, file)
                Instrumenter(file, layout, role, functions, notes_ties=self.host.for_authors).visit(tree)
            own[module_name(file) if len(trees) > 1 else _ONLY_MODULE] = code_of(tree, file)
        code = marshal.dumps((dict(self._given), own, len(layout.blocks), layout.functions, layout.tests))
        return Compiled(code, layout, own)

    def ask(self, role: Role, request: Mapping[str, Any], bulk: bytes = b"", setup: bytes = b"") -> zygote.Process:
        """Returns the process, for its answer to be read. Raises Unresponsive."""
        process, known = self.host.open_for(self), self.host.known
        messages, about = [], {"role": role, "setup": hash(setup)}
        for key, action, content in ((role, "keep", self.compiled(role).code), ((role, setup), "set up", setup)):
            if content and key not in known:
                known.add(key)
                messages += [wire.as_json({**about, "do": action}), content]
        process.send(*messages, wire.as_json({**about, **request}), bulk)
        return process

    def ending(self) -> zygote.Ending:
        """Of the process that has just proved unresponsive."""
        assert self.host.process
        return self.host.process.ending()

    def close(self) -> None:
        if self.host.process:
            self.host.process.close()
