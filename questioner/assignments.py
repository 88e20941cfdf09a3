"""What students hand work in to: a question or a homework. Regrading and delivery treat the two alike."""

import hashlib
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Protocol

from questioner.files import MAX_FILES, MAX_SOURCE_BYTES
from questioner.grader import Grader
from questioner.homework import Homework, Sandbox, run_homework
from questioner.question import Question
from questioner.results import LanguageName, Result
from questioner.submissions import language_of, sources_among


class Work(NamedTuple):
    """One student's files, by paths that are safe to create."""

    files: Mapping[str, bytes]
    executable: frozenset[str] = frozenset()
    language: LanguageName | None = None


class Assignment(Protocol):
    most_files: int
    most_bytes: int

    @property
    def slug(self) -> str: ...

    @property
    def hash(self) -> str:
        """Changes with anything that could change a result."""

    def wants(self, name: str) -> bool: ...

    def identity(self, work: Work) -> object:
        """Equal for two pieces of work that must get the same result."""

    def mark(self, work: Work, grader: Grader) -> dict[str, Any]:
        """The fields of a result: at least verdict, score and message. Students may see all of it."""


@dataclass(frozen=True)
class QuestionAssignment:
    question: Question
    most_files = 2 * MAX_FILES
    most_bytes = 2 * MAX_SOURCE_BYTES

    @property
    def slug(self) -> str:
        return self.question.slug

    @property
    def hash(self) -> str:
        return self.question.hash

    def wants(self, name: str) -> bool:
        return language_of(name) is not None

    def identity(self, work: Work) -> object:
        language, files = self._chosen(work)
        return language, *(files.values() if len(files) == 1 else files.items())

    def mark(self, work: Work, grader: Grader) -> dict[str, Any]:
        return self.result(work, grader).model_dump(mode="json")

    def result(self, work: Work, grader: Grader) -> Result:
        language, files = self._chosen(work)
        return grader.grade(self.question, files, language)

    def _chosen(self, work: Work) -> tuple[LanguageName, Mapping[str, bytes]]:
        if work.language or (len(work.files) == 1 and not any(map(language_of, work.files))):
            return work.language or self.question.language, work.files
        language, names = sources_among(sorted(work.files), self.question.language)
        return language, {name: work.files[name] for name in names}


@dataclass(frozen=True)
class HomeworkAssignment:
    homework: Homework
    sandbox: Sandbox
    most_files = 5000
    most_bytes = 64 << 20

    @property
    def slug(self) -> str:
        return self.homework.config.homework

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(repr((self.homework.hash, self.sandbox)).encode()).hexdigest()

    def wants(self, name: str) -> bool:
        return True

    def identity(self, work: Work) -> object:
        return sorted(work.files.items()), sorted(work.executable)

    def mark(self, work: Work, grader: Grader) -> dict[str, Any]:
        with tempfile.TemporaryDirectory(prefix="questioner-") as folder:
            try:
                _write(work, Path(folder))
            except (FileExistsError, NotADirectoryError, IsADirectoryError):
                return {"verdict": "compile_error", "score": 0, "message": "A file and a folder have the same name."}
            result = run_homework(self.homework, folder, sandbox=self.sandbox, grader=grader).for_students()
        verdict = "error" if result.score is None else "correct" if result.passed else "incorrect"
        return {"verdict": verdict, "message": result.summary(), **result.model_dump(mode="json")}


def _write(work: Work, folder: Path) -> None:
    for name, content in work.files.items():
        path = folder.joinpath(*(part for part in PurePosixPath(name).parts if part not in ("/", "//", "..")))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(0o755 if name in work.executable else 0o644)
