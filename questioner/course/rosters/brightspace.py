"""Brightspace's download: a folder "USER-ASSIGNMENT - NAME - TIME" for each submission, or that before each file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from questioner.course.rosters.entries import Entry, Student, stray
from questioner.course.uploads.trees import File, Item, contents

INDEX = "index.html"
_NAME = re.compile(r"(?P<user>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\b20\d\d\b[^-]*?)(?: - (?P<file>.+))?")
_TIME = re.compile(r"(?P<date>.+20\d\d) (?P<hour>\d\d?)[_:]?(?P<minute>\d\d) (?P<half>[AP]M)")

_Part = tuple[re.Match[str], Item]


def fits(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def entries(items: Sequence[Item]) -> Iterator[Entry]:
    by_student: dict[Student, list[_Part]] = {}
    for item in items:
        if found := _NAME.fullmatch(item.name):
            by_student.setdefault(Student(found["user"], found["name"], canvas_column=""), []).append((found, item))
        elif item.name != INDEX:
            yield stray(item)
    for student, parts in by_student.items():
        times = {found["time"] for found, _ in parts}
        if len(times) > 1 and not all(map(_time_of, times)):
            yield Entry(
                student, problem="There are several submissions, whose dates are not in English. Keep only the last."
            )
        else:
            yield Entry(student, partial(_latest_files, parts))


def _latest_files(parts: Sequence[_Part]) -> Sequence[Item]:
    """A later submission adds to the earlier ones, and replaces what has the same name."""
    latest: dict[str, Item] = {}
    for found, part in sorted(parts, key=lambda part: _time_of(part[0]["time"]) or datetime.min):
        inside = [replace(part, name=found["file"] or part.name)] if isinstance(part, File) else part.items()
        latest.update((item.name, item) for item in inside)
    return contents(list(latest.values()))


def _time_of(text: str) -> datetime | None:
    """The colon has been taken out, so 111 PM is eleven minutes past one."""
    if found := _TIME.fullmatch(" ".join(text.split())):
        for date in ("%b %d, %Y", "%d %B, %Y"):
            with suppress(ValueError):
                return datetime.strptime("{date} {hour}:{minute} {half}".format_map(found), f"{date} %I:%M %p")
    return None
