"""What students hand work in to: a question or a homework. Regrading and delivery treat the two alike."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

from questioner.model.files import MAX_FILES
from questioner.model.languages import LanguageName, language_of
from questioner.model.question import Question
from questioner.model.results import Result, Verdict
from questioner.sources.handins import sources_among
from questioner.sources.notebooks import is_notebook
from questioner.sources.projects import Ambiguous, Project, readable_texts
from questioner.sources.walking import is_tool_output
from questioner.workers.grader import Grader

_SIGNS_OF_MISSING_CODE = ("compile_error", "design_error")


class Work(NamedTuple):
    """One student's files, by paths that are safe to create."""

    files: Mapping[str, bytes]
    executable: frozenset[str] = frozenset()
    language: LanguageName | None = None
    doubt: str | None = None
    """Why these may not be all of the work as the student wrote it. A failure that this could explain has no score."""
    is_a_guess: bool = False
    """They were handed in for several questions, and declare nothing of this one."""


class Ungradable(Exception):
    """A hand-in that never reaches the grader."""

    def __init__(self, verdict: Verdict, message: str) -> None:
        super().__init__(message)
        self.result: dict[str, Any] = {
            "verdict": verdict,
            "score": None if verdict == "error" else 0,
            "message": message,
        }


class Assignment(Protocol):
    most_files: int
    most_bytes: int
    takes_typed_code: bool
    """Code from a text box has no file name."""

    @property
    def slug(self) -> str: ...

    @property
    def hash(self) -> str:
        """Changes with anything that could change a result."""

    def wants(self, name: str) -> bool: ...

    def skips(self, name: str, siblings: Collection[str]) -> bool:
        """Whether a file or folder is not even to be looked into."""

    def mentions(self, name: str) -> bool:
        """Whether it asks for a file by this very name."""

    def identity(self, work: Work) -> object:
        """Equal for two pieces of work that must get the same result."""

    def code(self, work: Work) -> dict[str, str]:
        """What staff want to read of it, by file name."""

    def mark(self, work: Work, grader: Grader) -> dict[str, Any]:
        """The fields of a result: at least verdict, score and message. Students may see all of it."""


@dataclass(frozen=True)
class QuestionAssignment:
    question: Question
    with_hints: bool = False
    # Room for a whole project. The grader has tighter limits for the files that the question reaches.
    most_files = 2000
    most_bytes = 16 << 20
    takes_typed_code = True

    @property
    def slug(self) -> str:
        return self.question.slug

    @property
    def hash(self) -> str:
        return self.question.hash + ("+hints" if self.with_hints else "")

    def wants(self, name: str) -> bool:
        return language_of(name) is not None or is_notebook(name)

    def skips(self, name: str, siblings: Collection[str]) -> bool:
        return is_tool_output(name, siblings)

    def mentions(self, name: str) -> bool:
        return False

    def identity(self, work: Work) -> object:
        language, files = self.sources(work)
        # A lone file is often named after its student, and no result quotes that name.
        contents = files.values() if len(files) == 1 else files.items()
        return language, work.doubt, *contents

    def code(self, work: Work) -> dict[str, str]:
        return {name: text for name, text in self._answer(work).items() if text is not None}

    def _answer(self, work: Work) -> dict[str, str | None]:
        """The files that are graded, each with its text if it has one."""
        language, files = self.sources(work)
        texts = readable_texts(files, self.question.bank.encoding)
        names = list(texts)
        with suppress(Ambiguous):
            names = Project(self.question, texts, language).answer_files() if len(texts) > 1 else names
        return {name: texts[name] for name in names[:MAX_FILES]}

    def mark(self, work: Work, grader: Grader) -> dict[str, Any]:
        result = self.result(work, grader)
        if result.verdict == "compile_error" and None in self._answer(work).values():
            # A damaged upload, or a document under a source file's name, says nothing about the student's code.
            result = Result(language=result.language, verdict="error", score=None, message=result.message)
        return result.model_dump(mode="json")

    def result(self, work: Work, grader: Grader, *, tests: bool = False) -> Result:
        """With `tests`, the work is tests that a student wrote."""
        language, files = self.sources(work)
        grade = grader.grade_tests if tests else partial(grader.grade, hint=self.with_hints)
        result = grade(self.question, files, language)
        if work.doubt and result.verdict in _SIGNS_OF_MISSING_CODE:
            return Result(language=language, verdict="error", score=None, message=unscored(work, result.message))
        return result

    def sources(self, work: Work) -> tuple[LanguageName, Mapping[str, bytes]]:
        """Files whose names give no language are taken to be in the question's."""
        if work.language or not any(map(language_of, work.files)):
            return work.language or self.question.language, work.files
        return sources_among(work.files, self.question)


def names_file(text: str, name: str) -> bool:
    """Whether the text has the whole name, and not just a longer one that includes it."""
    return name in text and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", text) is not None


def unscored(work: Work, failure: str) -> str:
    return f"{work.doubt} What could be read did not pass, and has been given no score.\n\n{failure}"
