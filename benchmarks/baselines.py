"""What a grade is compared with: compilers and JUnit as processes, and the least that a warm JVM could do."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.workload import Handin
from jvm_bridge.errors import SetupError
from jvm_bridge.hosted import jvm
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import CompileError
from questioner.engine.garbage import Collector
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.submission import Unparsable, WrongShape
from questioner.engine.loaded_question import LoadedQuestion

_JUNIT = "org.junit.platform:junit-platform-console-standalone:1.14.1"
_UPSTREAM = ("org.cs124.questioner:lib:2026.2.3", "org.cs124.jeed:core:2026.4.0")
_KOTLINC = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"
_SOURCES = {
    "Q.java": "public class Q { static boolean f(int a, int b, int c) { return a < b && b < c; } }",
    "QTest.java": "class QTest { @org.junit.jupiter.api.Test void t() { if (!Q.f(1, 2, 3)) throw new Error(); } }",
    "Q.kt": "fun f(a: Int, b: Int, c: Int) = a < b && b < c\n"
    "class QTest { @org.junit.jupiter.api.Test fun t() { check(f(1, 2, 3)) } }",
}


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def process(language: str) -> float:
    """Compiling one method with its test, and running that under JUnit's console launcher. For Python, pytest."""
    if language == "python":
        return _pytest()
    jdk, junit = jvm.toolchain().jdk, jvm.provided(_JUNIT)[0]
    libraries = os.pathsep.join([junit, *(jvm.provided("kotlin-library") if language == "kotlin" else ())])
    compiler = [jdk.tool("javac"), "-proc:none", "Q.java", "QTest.java"]
    if language == "kotlin":
        compiler = [jdk.tool("java"), "-cp", os.pathsep.join(jvm.provided("kotlin")), _KOTLINC, "-no-stdlib", "Q.kt"]
    launcher = [jdk.tool("java"), "-jar", junit, "execute", "-cp", f"out{os.pathsep}{libraries}", "-c", "QTest"]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in _SOURCES.items():
            Path(folder, name).write_text(text)

        def run() -> None:
            for command in ([*compiler, "-cp", libraries, "-d", "out"], launcher):
                subprocess.run(command, cwd=folder, check=True, capture_output=True)

        return milliseconds(run)


def _pytest() -> float:
    """One test of one function, with none of the plugins that happen to be installed."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_q.py").write_text("def f(a, b, c): return a < b < c\ndef test_f(): assert f(1, 2, 3)\n")
        environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        run = partial(subprocess.run, cwd=folder, env=environment, check=True, capture_output=True)
        return milliseconds(run, [sys.executable, "-m", "pytest", "-q"])


def stock_kotlin_compiler(handins: Iterable[Handin]) -> list[float]:
    """K2JVMCompiler's own entry point, called again and again in one JVM."""
    import jpype

    compiler = jpype.JClass(jvm.kit_loader("kotlin").loadClass(_KOTLINC))
    silence = jvm.java_class("java.io.PrintStream")(jvm.java_class("java.io.OutputStream").nullOutputStream())
    with tempfile.TemporaryDirectory() as folder:
        library = os.pathsep.join(jvm.provided("kotlin-library"))
        arguments = ["-no-stdlib", "-no-reflect", "-cp", library, "-d", f"{folder}/out", f"{folder}/A.kt"]

        def run(source: str) -> None:
            Path(folder, "A.kt").write_text(source)
            compiler().exec_(silence, *arguments)

        return [milliseconds(run, handin.source) for handin in handins]


class Floor:
    """In this process: compile, load and make the plan's calls. No gate, design check, probe, finding or feedback."""

    def __init__(self) -> None:
        self._questions: dict[str, LoadedQuestion] = {}
        self._collector = Collector()

    def times(self, handins: Iterable[Handin]) -> Iterator[float]:
        """Of those that compile and have the right design."""
        for question, source, name in handins:
            if question.slug not in self._questions:
                self._questions[question.slug] = LoadedQuestion.of(question)
            loaded, language = self._questions[question.slug], frontend_for(name)
            runtime = loaded.programs.runtime
            try:
                sources = language.assemble({"": source}, loaded.programs.spec(name)).sources
                binding = language.bind(question.interface, question.kind, runtime.compile(sources).facts)
            except (CompileError, Unparsable, WrongShape):
                continue
            start = time.perf_counter()
            Runnable(runtime.compile(sources), binding).replay(loaded.space.plan, "OUTCOMES")
            yield (time.perf_counter() - start) * 1000
            self._collector.after_a_grade()


def upstream() -> str:
    for coordinates in _UPSTREAM:
        try:
            jvm.provided(coordinates)
        except SetupError:
            continue
        return f"{coordinates} can be downloaded, but this benchmark has no driver for it"
    return "not run: Maven Central has neither of its libraries"
