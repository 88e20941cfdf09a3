"""Compiles the Python programs of one question."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import PurePath

from questioner.engine.execution.python import outlining
from questioner.engine.execution.python.importing import GuardedProgram
from questioner.engine.execution.python.program import Given, Host, PythonProgram, code_of, parsed
from questioner.engine.execution.python.recording import PythonReference
from questioner.engine.execution.python.suites import PythonSuite
from questioner.engine.execution.runtime import Environment, Privilege, Program, Tested
from questioner.model.interface import Interface
from questioner.model.languages import LanguageName, Source
from questioner.model.plan import Binding, Hooks, Limits
from questioner.model.shapes import LibraryUse


class PythonRuntime:
    def __init__(self, environment: Environment, *, is_for_tests: bool = False) -> None:
        self.environment = environment
        self._is_for_tests = is_for_tests

    @cached_property
    def common(self) -> PythonProgram:
        return PythonProgram(self.environment.common, Given({}), Host(for_authors=False))

    @cached_property
    def _given(self) -> Given:
        """It has no meter, since its lines are not the student's. The backstop still holds."""
        code = (code_of(parsed(each), each.name) for each in self.environment.common)
        return Given(dict(zip(self.given_modules, code, strict=True)), self.common.imports)

    @property
    def given_modules(self) -> list[str]:
        return [PurePath(each.name).stem for each in self.environment.common]

    def guarded(self, sources: Sequence[Source]) -> GuardedProgram:
        """Raises CompileError."""
        return GuardedProgram(sources, self._given, Host(for_authors=False))

    def compile(
        self, sources: Sequence[Source], *, beside: Sequence[Source] = (), for_authors: bool = False
    ) -> PythonProgram:
        """Tests have no given code of their own: they use that of the program under test."""
        return PythonProgram(
            sources, Given({}) if self._is_for_tests else self._given, Host(for_authors, self._is_for_tests)
        )

    def compile_variant(self, original: Program, sources: Sequence[Source]) -> PythonProgram:
        assert isinstance(original, PythonProgram)
        return PythonProgram(sources, self._given, original.host)

    def refused(
        self, uses: Iterable[LibraryUse], language: LanguageName, privileges: Iterable[Privilege] = ()
    ) -> list[LibraryUse]:
        granted = set(privileges)
        refused = (use for use in uses if not outlining.is_allowed(use, in_tests="testing" in granted))
        return [use for use in refused if not ("files" in granted and outlining.reaches_files(use))]

    def load_reference(self, control: Program, binding: Binding, hooks: Hooks, limits: Limits) -> PythonReference:
        assert isinstance(control, PythonProgram)
        return PythonReference(control, binding, hooks, limits)

    def for_tests(self, texts: Iterable[str]) -> "PythonRuntime":
        return PythonRuntime(self.environment, is_for_tests=True)

    def load_suite(self, tests: Program, limits: Limits, interface: Interface) -> PythonSuite:
        assert isinstance(tests, PythonProgram)
        return PythonSuite(tests, limits, interface, self.common)

    def load_author_suite(self, tests: Program, limits: Limits, interface: Interface, tested: Tested) -> PythonSuite:
        return self.load_suite(tests, limits, interface)
