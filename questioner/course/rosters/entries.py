"""What every format is read into."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple, Self

from questioner.course.uploads.trees import File, Item, contents
from questioner.model.languages import LanguageName


class Student(NamedTuple):
    id: str
    name: str | None = None
    late: bool = False
    canvas_column: str = "SIS Login ID"
    """The gradebook column in which Canvas knows this id. Empty if it knows it in none."""


class Entry(NamedTuple):
    student: Student
    items: Callable[[], Sequence[Item]] = tuple
    """What is at the top of the hand-in."""
    question: str | None = None
    language: LanguageName | None = None
    source: bytes | None = None
    """The code itself, where there are no files."""
    is_single_file: bool = False
    """The file's name is the student's, and need not say what the file is."""
    has_canvas_names: bool = False
    """The items are in the order in which they were uploaded, and Canvas may have numbered their names."""
    problem: str | None = None
    """Why there is nothing to grade, through no known fault of the student's."""
    feedback_name: str | None = None
    """What the LMS needs a file of feedback to be called, to give it to this student."""
    says_if_late: bool = False
    """The download marks late work, so this is on time unless it is marked."""
    handed_in_at: datetime | None = None

    @classmethod
    def of(cls, student: Student, item: Item) -> Self:
        return cls(student, partial(contents, [item]), is_single_file=isinstance(item, File))


def folded(id_: str) -> str:
    """Equal for two IDs that a person would take for one."""
    return unicodedata.normalize("NFKC", id_).casefold().strip()


def time_of(text: str) -> datetime | None:
    """From a form such as 2026-11-01 23:59 -05:00. Without its offset from UTC, a time could be hours out."""
    try:
        time = datetime.fromisoformat(re.sub(r"\s+(?=Z$|[+-][\d:]+$)", "", " ".join(text.split())))
    except ValueError:
        return None
    return time if time.tzinfo else None


def stray(item: Item) -> Entry:
    """For something in an export that is not named as the export names things."""
    problem = f"The name {item.name} does not say whose it is, as the others in this export do. Rename or remove it."
    return Entry(Student(item.name, canvas_column=""), problem=problem)
