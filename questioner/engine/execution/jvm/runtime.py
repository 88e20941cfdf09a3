"""Compiles Java and Kotlin in this worker's JVM, and loads what they compile to."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from jvm_bridge.allowlist.rules import allows
from jvm_bridge.hosted import jvm, kotlinc
from jvm_bridge.hosted.javac import javac
from questioner.engine.comparison.judge import Judge
from questioner.engine.execution.jvm.program import JvmProgram, classes_of, handle_of, no_classes
from questioner.engine.execution.jvm.running import JvmReference, JvmSuite
from questioner.engine.execution.runtime import HASH_WORDS, Environment, Privilege, Program
from questioner.model.interface import Interface
from questioner.model.languages import LanguageName, Source, language_of
from questioner.model.plan import Binding, Hooks, Limits
from questioner.model.shapes import LibraryUse


class JvmRuntime:
    def __init__(self, environment: Environment, extra_jars: tuple[str, ...] = ()) -> None:
        self.environment = environment
        self._jars = jvm.provided(*environment.libraries) + extra_jars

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

    def with_test_framework(self) -> "JvmRuntime":
        return JvmRuntime(self.environment, jvm.provided("testing"))

    def load_suite(self, tests: Program, limits: Limits, interface: Interface) -> JvmSuite:
        suite_class, loader = jvm.runtime_class("run.Suite"), jvm.loader(self._jars)
        return JvmSuite(suite_class(handle_of(tests), self.common.handle, loader, limits.model_dump_json()))
