"""Grades submissions on warm workers."""

import logging
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar, get_args

from jvm_bridge.errors import SetupError
from questioner import kernel
from questioner.model.audits import Representative, Split
from questioner.model.errors import QuestionerError
from questioner.model.files import MAX_FILES, MAX_SOURCE_CHARACTERS, NotText, TooLarge, source_text
from questioner.model.jobs import (
    AuditJob,
    BuildJob,
    Built,
    GradeJob,
    Job,
    Learned,
    LearnJob,
    PackageQuery,
    Query,
    Starter,
    StarterJob,
)
from questioner.model.languages import LanguageName, platform_of
from questioner.model.question import Question
from questioner.model.results import Result
from questioner.sources.projects import Ambiguous, Project, readable_texts
from questioner.workers.pool import Pools
from questioner.workers.process import WorkerError

A = TypeVar("A")
SubmittedCode = str | bytes | Mapping[str, str | bytes]
"""One file's content, or several files by name."""

_OUR_FAULT = "The grader failed, which says nothing about your code. Try again, and tell the course staff."
_CPU_SECONDS = 600
TRUST_VARIABLE = "QUESTIONER_TRUST_PYTHON"
_log = logging.getLogger("questioner")


class Grader(AbstractContextManager["Grader"]):
    """Any number of threads may share one. Workers start when they are first needed and stay warm until `close`."""

    def __init__(self, workers: int = 1, *, trust_python: bool = False) -> None:
        """With `trust_python`, Python is graded even where the operating system cannot confine it."""
        self._pools = Pools(workers)
        self._trusts_python = trust_python or os.environ.get(TRUST_VARIABLE) == "1"

    def start(self, language: LanguageName = "java") -> None:
        """Starts the workers for a language in the background, so that the first grade waits less."""
        self._pools[platform_of(language)].start()

    def keep_a_spare(self) -> None:
        """One more JVM waits, warm, in case a submission leaves another unfit to go on. Grade something first."""
        self._pools["jvm"].keep_a_spare()

    def grade(
        self, question: Question, source: SubmittedCode, language: LanguageName | None = None, *, hint: bool = False
    ) -> Result:
        """Whatever is submitted gets a verdict. Raises SetupError if this machine cannot run the question.

        With `hint`, a wrong answer is also searched for the line to change, unless the bank has turned that off.
        """
        return self._grade(question, source, language or question.usual_language, tests=False, hint=hint)

    def grade_tests(self, question: Question, source: SubmittedCode, language: LanguageName | None = None) -> Result:
        """Grades tests that a student wrote. Raises QuestionerError if the question cannot take them."""
        language = language or question.usual_language
        if reason := question.why_tests_are_not_offered(language):
            raise QuestionerError(f"{question.slug} cannot grade tests in {language.title()}: {reason}.")
        return self._grade(question, source, language, tests=True)

    def _grade(
        self, question: Question, source: SubmittedCode, language: LanguageName, *, tests: bool, hint: bool = False
    ) -> Result:
        if language not in get_args(LanguageName):
            raise ValueError(f"language must be 'java', 'kotlin' or 'python', not {language!r}")
        if platform_of(language) != question.platform:
            return Result(
                language=language, verdict="compile_error", score=0, message=_other_platform(question, language)
            )
        self.require_support(question)
        try:
            files = _texts(question, source, language, tests=tests)
        except Ambiguous as error:
            return Result(language=language, verdict="error", score=None, message=str(error), rule="ambiguous")
        except NotText as error:
            return Result(language=language, verdict="compile_error", score=0, message=str(error))
        except TooLarge as error:
            return Result(language=language, verdict="limit_exceeded", score=0, message=str(error), rule="source")
        job = GradeJob(question_hash=question.hash, language=language, files=files, are_tests=tests, wants_hint=hint)
        try:
            result = self._run(job, question)
        except WorkerError as error:
            # The details may quote the solution, so they go to the log and not to the student.
            _log.error("Grading a submission to %s failed twice: %s", question.slug, error)
            return Result(language=language, verdict="error", score=None, message=_OUR_FAULT)
        if result.verdict == "correct":
            self._pools[question.platform].warm_spares_with(language, job, lambda query: question.canonical)
        return result

    def learn(self, question: Question, source: SubmittedCode, language: LanguageName | None = None) -> Learned:
        """Searches at length for a case that exposes a submission which is known to be wrong."""
        language = language or question.usual_language
        if platform_of(language) != question.platform:
            return Learned(outcome="rejected", message=_other_platform(question, language))
        self.require_support(question)
        files = _texts(question, source, language, tests=False)
        return self._run(LearnJob(question_hash=question.hash, language=language, files=files), question)

    def starter(self, question: Question, language: LanguageName) -> Starter:
        """The code and the public tests that students start from. Raises QuestionerError for another language."""
        if language not in question.tracks:
            raise QuestionerError(f"{question.slug} has no solution in {language.title()}.")
        self.require_support(question)
        return self._run(StarterJob(question_hash=question.hash, language=language), question)

    def splits(self, question: Question, answers: Sequence[Representative], *, only_tested: bool) -> list[Split]:
        """Where answers that are otherwise right part from the solution. It may be on inputs that are not tested."""
        self.require_support(question)
        job = AuditJob(question_hash=question.hash, answers=tuple(answers), only_tested=only_tested)
        return self._run(job, question)

    def rebuild(self, question: Question, changes: Mapping[str, str]) -> Built:
        """From the sources that it holds, with some files changed or added."""
        sources = question.sources
        assert sources
        job = BuildJob(
            path=sources.control,
            slug=question.slug,
            files={**sources.files, **changes},
            rivals=sources.rivals,
            bank=question.bank,
            release=question.release,
            accept_survivors=sources.accepts_survivors,
        )

        def respond(query: Query[Any]) -> object:
            return sources.packages.get(query.name, {}) if isinstance(query, PackageQuery) else None

        return self._pools[question.platform].run(job, respond)

    def _run(self, job: Job[A], question: Question) -> A:
        # Each stage has a budget of its own, so only a fault of ours gets this far.
        most_cpu_seconds = _CPU_SECONDS * max(1, question.settings.timeout_multiplier)
        return self._pools[question.platform].run(job, lambda query: question.canonical, most_cpu_seconds)

    def require_support(self, question: Question) -> None:
        """Raises SetupError unless this machine can grade answers to the question safely."""
        if question.platform == "jvm":
            self._require_release(question)
            return
        self.require_confinement()
        if question.python and question.python > sys.version_info[:2]:
            wanted, ours = (f"{each[0]}.{each[1]}" for each in (question.python, sys.version_info))
            raise SetupError(
                f"{question.slug} was built on Python {wanted}, and this is {ours}. "
                f"Install Questioner on Python {wanted}, or build the question again on {ours}."
            )

    def require_confinement(self) -> None:
        """Raises SetupError unless Python answers can be confined here, or are trusted."""
        if not self._trusts_python and (reason := kernel.why_unavailable()):
            raise SetupError(
                f"Python answers are not graded here, because the operating system cannot confine them: {reason}. "
                f"They could read the solution and your files. If you trust the code, set {TRUST_VARIABLE}=1."
            )

    def _require_release(self, question: Question) -> None:
        jdk = self._pools["jvm"].launcher.toolchain.jdk
        if question.release > jdk.feature:
            raise SetupError(
                f"{question.slug} was built for Java {question.release}, and the JDK in {jdk.home} is {jdk.feature}. "
                f"Use a newer JDK, or set java_release = {jdk.feature} in the bank's questioner.toml and build again."
            )

    def close(self) -> None:
        self._pools.close()

    def __exit__(self, *_: object) -> None:
        self.close()


def _other_platform(question: Question, language: LanguageName) -> str:
    return f"This question is to be answered in {question.language.title()}, and this is {language.title()}."


def _texts(question: Question, source: SubmittedCode, language: LanguageName, *, tests: bool) -> dict[str, str]:
    """Raises Ambiguous, NotText or TooLarge, but not for a file that has nothing to do with the question."""
    files, encoding = source if isinstance(source, Mapping) else {"": source}, question.bank.encoding
    names = list(files)
    if len(names) > 1:
        project = Project(question, readable_texts(files, encoding), language)
        names = project.test_files() if tests else project.answer_files()
    if len(names) > MAX_FILES:
        raise TooLarge(f"There are more than {MAX_FILES} source files.")
    texts = {name: source_text(files[name], encoding) for name in names}
    if sum(map(len, texts.values())) > MAX_SOURCE_CHARACTERS:
        raise TooLarge
    return texts
