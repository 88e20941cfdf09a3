"""What one regrade or export is of: a question, a homework, a folder of questions, or an assignment.toml."""

import hmac
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic import ConfigDict, Field

from questioner.banks.builder import open_questions
from questioner.banks.reading import reading_settings
from questioner.course.assignments import Assignment, QuestionAssignment
from questioner.course.homework_assignment import HomeworkAssignment
from questioner.course.rosters.entries import folded
from questioner.homework import Homework, Sandbox, load_homework
from questioner.homework.loading import is_homework
from questioner.model.data import Data
from questioner.model.errors import QuestionerError
from questioner.model.files import read_source, source_text
from questioner.model.question import Question

FILE_NAME = "assignment.toml"
_SHORTEST_SECRET = 8
Given = Question | Homework | str | os.PathLike[str]


class Lab(NamedTuple):
    assignments: Mapping[str, Assignment]
    """By slug."""
    points: Mapping[str, float]
    title: str | None = None
    """Set if the points add up to one grade, which everybody is expected to answer all their questions for."""
    pools: tuple[tuple[str, ...], ...] = ()
    """Of each, a student is given one question."""
    secret: str = ""

    @property
    def slots(self) -> list[tuple[str, ...]]:
        """The slugs that may fill each line of the assignment."""
        pool_of = {slug: pool for pool in self.pools for slug in pool}
        return list(dict.fromkeys(pool_of.get(slug, (slug,)) for slug in self.assignments))

    @property
    def total(self) -> float:
        return sum(self.points[slot[0]] for slot in self.slots)

    def given_to(self, student_id: str) -> list[str]:
        """Each question draws its own number, so a change to a pool moves only the students that it must."""

        def number(slug: str) -> bytes:
            return hmac.digest(self.secret.encode(), f"{slug}\0{folded(student_id)}".encode(errors="replace"), "sha256")

        return [max(slot, key=number) for slot in self.slots] if self.pools else list(self.assignments)

    @property
    def questions(self) -> list[Question]:
        return [each.question for each in self.assignments.values() if isinstance(each, QuestionAssignment)]

    @property
    def columns(self) -> dict[str, list[tuple[str, ...]]]:
        """The gradebook's, each with the slots that it adds up."""
        return {self.title: self.slots} if self.title else {slug: [(slug,)] for slug in self.assignments}

    def full_marks(self, column: str) -> float:
        return round(self.total if self.title else self.points[column], 6)


class _Item(Data):
    model_config = ConfigDict(extra="forbid")

    question: str | None = None
    pool: tuple[str, ...] = ()
    points: float = Field(ge=0, le=1e6, strict=True)


class _Listing(Data):
    model_config = ConfigDict(extra="forbid")

    title: str = Field(min_length=1)
    secret: str = ""
    questions: tuple[_Item, ...] = Field(min_length=1)


def open_lab(
    given: Given, sandbox: Sandbox, *, title: str | None = None, points: float | None = None, hints: bool = False
) -> Lab:
    """`points` are full marks for each column of the gradebook. Raises QuestionerError."""
    if not isinstance(given, Question | Homework):
        path = Path(given) / FILE_NAME if (Path(given) / FILE_NAME).is_file() else Path(given)
        if path.suffix.lower() == ".toml":
            return _read_lab(path, title, points, hints)
        given = load_homework(given) if is_homework(path) else path
    assignments: list[Assignment]
    if isinstance(given, Homework):
        assignments = [HomeworkAssignment(given, sandbox)]
    else:
        questions = [given] if isinstance(given, Question) else open_questions(given)
        assignments = [QuestionAssignment(each, hints) for each in questions]
    by_slug = {each.slug: each for each in assignments}
    only_title = title or assignments[0].slug if len(by_slug) == 1 else None
    return Lab(by_slug, dict.fromkeys(by_slug, 100 if points is None else points), only_title)


def _read_lab(path: Path, title: str | None, full_marks: float | None, hints: bool) -> Lab:
    with reading_settings(path, [*_Listing.model_fields, *_Item.model_fields]):
        listing = _Listing.model_validate(tomllib.loads(source_text(read_source(path), "cp1252")))
    total = sum(item.points for item in listing.questions)
    if not total:
        raise QuestionerError(f"In {path}: the points add up to 0. Give some to at least one question.")
    assignments, points, pools = {}, {}, []
    for item in listing.questions:
        if (item.question is None) != bool(item.pool):
            raise QuestionerError(f"In {path}: give each of the [[questions]] either a `question` or a `pool`.")
        questions = [_question_at(path, name) for name in item.pool or [item.question or ""]]
        for question in questions:
            if question.slug in assignments:
                raise QuestionerError(
                    f"In {path}: two of the questions are called {question.slug}. Remove or rename one."
                )
            assignments[question.slug] = QuestionAssignment(question, hints)
            points[question.slug] = item.points if full_marks is None else item.points * full_marks / total
        pools += [tuple(each.slug for each in questions)] if item.pool else []
    if pools and len(listing.secret) < _SHORTEST_SECRET:
        raise QuestionerError(
            f"In {path}: a pool needs a `secret` of at least {_SHORTEST_SECRET} characters, below the title. "
            "Students could otherwise work out who is given which question."
        )
    return Lab(assignments, points, title or listing.title, tuple(pools), listing.secret)


def _question_at(listing: Path, name: str) -> Question:
    path = listing.parent / name.replace("\\", "/")
    if not os.path.exists(path):  # noqa: PTH110 - it takes any name
        raise QuestionerError(
            f"In {listing}: there is no {name}. Give a path from that file's folder, or build it first."
        )
    first, *others = open_questions(path)
    if others:
        raise QuestionerError(f"In {listing}: {name} holds {len(others) + 1} questions. List each one by itself.")
    return first
