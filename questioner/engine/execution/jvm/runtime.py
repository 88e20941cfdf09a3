"""Compiles Java and Kotlin in this worker's JVM, and loads what they compile to."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from jvm_bridge.allowlist.rules import allows
from jvm_bridge.hosted import jvm, kotlinc
from jvm_bridge.hosted.javac import javac
from questioner.engine.comparison.judge import Judge
from questioner.engine.execution.jvm.program import JvmProgram, classes_of, handle_of, no_classes
from questioner.engine.execution.jvm.running import JvmAuthorSuite, JvmReference, JvmSuite
from questioner.engine.execution.runtime import HASH_WORDS, Environment, Privilege, Program, Tested
from questioner.model.interface import Interface
from questioner.model.languages import LanguageName, Source, language_of
from questioner.model.plan import Binding, Hooks, Limits
from questioner.model.shapes import LibraryUse

_USES_JUNIT_4 = re.compile(r"\bimport +org\.junit\.(?!jupiter|platform|Assert)|@Test\( *\w")
"""Only its `@Test` takes arguments."""


class JvmRuntime:
    def __init__(self, environment: Environment, extra_jars: tuple[str, ...] = (), kotlin_kit: str = "") -> None:
        """The jars of `kotlin_kit` serve only to compile Kotlin."""
        self.environment = environment
        self._jars = jvm.provided(*environment.libraries) + extra_jars
        self._kotlin_kit = kotlin_kit
        self._for_tests: dict[str, JvmRuntime] = {}

    @cached_property
    def common(self) -> JvmProgram:
        if not self.environment.common_in("kotlin"):
            return self._common_java
        return self._common_java.joined(self._common_kotlin)

    @cached_property
    def _common_java(self) -> JvmProgram:
        classes = no_classes()
        if sources := self.environment.common_in("java"):
            classes = classes_of(javac(self.environment.release, self._jars, for_authors=True).compile(sources, ()))
        return JvmProgram(classes, no_classes(), self._jars)

    @cached_property
    def _common_kotlin(self) -> JvmProgram:
        classes = classes_of(self._compile_kotlin(self.environment.common_in("kotlin"), (), for_authors=True))
        return JvmProgram(classes, self._common_java.handle, self._jars)

    def compile(
        self, sources: Sequence[Source], *, beside: Sequence[Source] = (), for_authors: bool = False
    ) -> Program:
        """Common code in the same language is compiled alongside: Kotlin casts smartly only within one module."""
        language = language_of(sources[0].name) or "java"
        common = self.environment.common_in(language)
        compiler = self._compile_kotlin if language == "kotlin" else self._compile_java
        # Common code may carry the author's annotations. The allow-list keeps submissions from using them.
        compilation = compiler(sources, [*beside, *common], for_authors=for_authors or bool(common))
        return JvmProgram(classes_of(compilation), self.common.handle, self._jars)

    def _compile_kotlin(self, sources: Sequence[Source], beside: Sequence[Source], *, for_authors: bool) -> Any:
        jars = (*self._jars, self._common_java.jar) if self.environment.common_in("java") else self._jars
        jars += jvm.provided(self._kotlin_kit) if self._kotlin_kit else ()
        return kotlinc.compile_kotlin(sources, beside, self.environment.release, jars, for_authors=for_authors)

    def _compile_java(self, sources: Sequence[Source], beside: Sequence[Source], *, for_authors: bool) -> Any:
        jars = self._jars
        if self.environment.common_in("kotlin"):
            jars += (self._common_kotlin.jar, *jvm.provided("kotlin-library"))
        return javac(self.environment.release, jars, for_authors=for_authors).compile(sources, beside)

    def compile_variant(self, original: Program, sources: Sequence[Source]) -> Program:
        return self.compile(sources)

    def refused(
        self, uses: Iterable[LibraryUse], language: LanguageName, privileges: Iterable[Privilege] = ()
    ) -> list[LibraryUse]:
        lists = ["allowed", *(f"allowed_{privilege}" for privilege in privileges)]
        if language == "kotlin":
            lists.append("allowed_kotlin")

        def is_allowed(use: LibraryUse) -> bool:
            return any(allows(name, use.use, use.declarer, use.name, use.descriptor) for name in lists)

        return [use for use in uses if not is_allowed(use)]

    def load_reference(self, control: Program, binding: Binding, hooks: Hooks, limits: Limits) -> JvmReference:
        settings = (part.model_dump_json() for part in (binding, hooks, limits))
        testbed_class = jvm.runtime_class("run.Testbed")
        code = self.common.handle, handle_of(control), jvm.loader(self._jars)
        return JvmReference(testbed_class(*code, *settings, HASH_WORDS), Judge(hooks, "jvm"))

    def for_tests(self, texts: Iterable[str]) -> "JvmRuntime":
        is_junit_4 = any(map(_USES_JUNIT_4.search, texts))
        kit = "kotlin-test-junit4" if is_junit_4 else "kotlin-test-junit5"
        if kit not in self._for_tests:
            self._for_tests[kit] = JvmRuntime(self.environment, jvm.provided("testing"), kit)
        return self._for_tests[kit]

    def load_suite(self, tests: Program, limits: Limits, interface: Interface) -> JvmSuite:
        return JvmSuite(self._suite(tests, limits), self.common)

    def load_author_suite(self, tests: Program, limits: Limits, interface: Interface, tested: Tested) -> JvmAuthorSuite:
        return JvmAuthorSuite(self._suite(tests, limits), tested)

    def _suite(self, tests: Program, limits: Limits) -> Any:
        return jvm.runtime_class("suite.Suite")(handle_of(tests), jvm.loader(self._jars), limits.model_dump_json())
