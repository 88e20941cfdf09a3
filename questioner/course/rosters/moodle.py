"""Moodle's "Download all submissions", with or without a folder for each student."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from questioner.course.rosters.entries import Entry, Student, stray
from questioner.course.uploads.trees import File, Item

# The number is a participant's or a team's. Those who are in no team share a folder that has none.
_NAME = re.compile(r"(?P<name>.*?)(?:_(?P<number>\d+))?_assignsubmission_(?P<plugin>[a-z]+)_?(?P<file>.*)")

_Part = tuple[re.Match[str], Item]


def fits(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def entries(items: Sequence[Item]) -> Iterator[Entry]:
    parts: dict[Student, list[_Part]] = {}
    for item in items:
        if found := _NAME.fullmatch(item.name):
            student = Student(found["number"] or found["name"], found["name"], canvas_column="")
            parts.setdefault(student, []).append((found, item))
        else:
            yield stray(item)
    for student, own in parts.items():
        name = feedback_name(student.name or "", student.id) if student.id.isdecimal() else None
        yield Entry(student, partial(_handed_in, own), feedback_name=name)


def feedback_name(name: str, participant: str) -> str:
    """Moodle splits it at underscores, and takes the second part for the participant."""
    words = " ".join(re.findall(r"[^\W_]+", name))
    return f"{words}_{participant}_assignsubmission_file_/feedback.txt"


def _handed_in(parts: Sequence[_Part]) -> list[Item]:
    items: list[Item] = []
    for found, part in parts:
        inside = [replace(part, name=found["file"] or part.name)] if isinstance(part, File) else part.items()
        items += map(_as_text_box, inside) if found["plugin"] == "onlinetext" else inside
    return items


def _as_text_box(item: Item) -> Item:
    """The page's name is translated, so it is known by its suffix. Beside it are the pictures that it shows."""
    if isinstance(item, File) and item.kind == "upload" and item.name.lower().endswith(".html"):
        return replace(item, kind="text box")
    return item
