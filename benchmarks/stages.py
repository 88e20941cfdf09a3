"""Prints where the time of a warm grade and of a warm build goes. Name the language: java, kotlin or python."""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.workload import SAMPLES, handins, sample_questions
from questioner import Builder, Question
from questioner.banks.discovery import QuestionSource
from questioner.engine import garbage
from questioner.engine.building.pipeline import build_question
from questioner.engine.execution.jvm.runtime import JvmRuntime
from questioner.engine.execution.oracle import Oracle
from questioner.engine.execution.python import zygote
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.replay import Runnable
from questioner.engine.grading import pipeline
from questioner.engine.grading.checks import behaviour
from questioner.engine.inputs.driver import Driver
from questioner.engine.loaded_question import LoadedQuestion
from questioner.model.jobs import BuildJob, PackageQuery
from questioner.model.languages import LanguageName

_GRADES: dict[LanguageName, int] = {"java": 1000, "kotlin": 200, "python": 600}
_LEAST_SHARE = 0.01
_OF_A_GRADE = {
    "parsing": [(pipeline, "assembled")],
    "compiling": [(pipeline, "compiled")],
    "making the plan's calls, and shrinking a failure": [(behaviour, "run_the_plan")],
    "marking the parts of a wrong answer": [(pipeline, "_parts")],
}
_OF_A_BUILD = {
    "drawing inputs": [(Driver, "single_calls"), (Driver, "sequences")],
    "fitting them to the domain": [(Oracle, "admitted")],
    "running the solution": [(Oracle, "record")],
    "running mutants and other solutions": [(Runnable, "take")],
    "compiling": [(JvmRuntime, "compile"), (PythonProgram, "__init__")],
}


class Clock:
    """Time in a function that another has called counts for the outer one."""

    def __init__(self) -> None:
        self._seconds = Counter[str]()
        self._is_running = False

    def timed(self, label: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **named: Any) -> Any:
            if self._is_running:
                return function(*arguments, **named)
            self._is_running, start = True, time.perf_counter()
            try:
                return function(*arguments, **named)
            finally:
                self._is_running = False
                self._seconds[label] += time.perf_counter() - start

        return run

    def watch(self, stages: Mapping[str, Sequence[tuple[Any, str]]], stack: ExitStack) -> None:
        for label, functions in stages.items():
            for owner, name in functions:
                stack.enter_context(patch.object(owner, name, self.timed(label, getattr(owner, name))))

    @contextmanager
    def reporting(self, title: str, count: int) -> Iterator[None]:
        self._seconds.clear()
        start = time.perf_counter()
        yield
        total = time.perf_counter() - start
        shares = {label: seconds / total for label, seconds in self._seconds.items() if seconds / total >= _LEAST_SHARE}
        print(f"{title}: {total / count * 1000:.1f} ms on average")
        for label, share in (*shares.items(), ("the rest", 1 - sum(shares.values()))):
            print(f"  {label:<40}{share:4.0%}")


def grades(questions: Sequence[Question], language: LanguageName) -> None:
    loaded = {each.slug: LoadedQuestion.of(each) for each in questions if language in each.tracks}
    work, count, clock = handins(questions, language, runaways=0), _GRADES[language], Clock()

    later_checks = [
        clock.timed("probing" if each.__module__ == behaviour.__name__ else "other checks, and findings", each)
        for each in pipeline.CHECKS_AFTER_THE_PLAN
    ]

    def grade_some() -> None:
        for question, source, _ in islice(work, count):
            pipeline.grade(loaded[question.slug], language, {"": source})
            _end_job(language)

    with ExitStack() as stack:
        clock.watch(_OF_A_GRADE, stack)
        stack.enter_context(patch.object(pipeline, "CHECKS_AFTER_THE_PLAN", later_checks))
        grade_some()
        with clock.reporting("A grade that is no runaway", count):
            grade_some()


def builds(found: Sequence[QuestionSource], releases: Mapping[str, int], language: LanguageName) -> None:
    def build(source: QuestionSource) -> None:
        bank, release = source.bank_files.bank(source.path), releases[source.slug]
        job = BuildJob(path=str(source.path), slug=source.slug, files=source.files(), bank=bank, release=release)
        build_question(job, lambda query: source.package(query.name) if isinstance(query, PackageQuery) else None)
        _end_job(language)

    clock = Clock()
    with ExitStack() as stack:
        clock.watch(_OF_A_BUILD, stack)
        for each in found:
            build(each)
        with clock.reporting("A build", len(found)):
            for each in found:
                build(each)


def _end_job(language: LanguageName) -> None:
    if language == "python":
        zygote.current().end_of_job()


def main() -> None:
    """The engine runs in this process, as it does in a worker."""
    language = next(each for each in _GRADES if each == sys.argv[1])
    garbage.collect_seldom()
    zygote.start()
    with tempfile.TemporaryDirectory() as folder, Builder() as builder:
        questions = sample_questions(Path(folder))
        garbage.Collector()
        grades(questions, language)
        releases = {each.slug: each.release for each in questions if list(each.tracks) == [language]}
        builds([each for each in builder.find([SAMPLES, folder]) if each.slug in releases], releases, language)


if __name__ == "__main__":
    main()
