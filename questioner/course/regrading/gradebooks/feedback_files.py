"""What goes back to students: a file of feedback for each, in a zip that their LMS takes."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from questioner.course.labs import Lab
from questioner.course.regrading.rounding import figure
from questioner.course.regrading.standings import Mark, Standing
from questioner.course.reports.feedback import feedback_text
from questioner.course.rosters import Student, moodle
from questioner.course.uploads.packing import packed_as
from questioner.model.files import replacing

_LONGEST_NAME = 80


def write_feedback(path: Path, standings: Iterable[Standing], lab: Lab, has_worksheet: bool) -> None:
    own_names = FileNames()
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in standings:
            name = _name_for_the_lms(standing, has_worksheet) or f"{own_names.of(standing.student)}.txt"
            text = "\n\n".join(_sections(standing, lab)).encode(errors="replace") + b"\n"
            archive.writestr(name, packed_as(name, "feedback.txt", text))


def _name_for_the_lms(standing: Standing, has_worksheet: bool) -> str | None:
    """A worksheet knows better than the download who is to get it."""
    if participant := standing.participant:
        return moodle.feedback_name(participant.name or "Participant", participant.number)
    names = (mark.row.feedback_name for mark in standing.marks.values())
    return None if has_worksheet else next(filter(None, names), None)


class FileNames:
    """Safe on any system, and distinct even where case is ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def of(self, student: Student) -> str:
        """It has no underscore, so that no LMS takes it for a name of its own."""
        stem = name = "-".join(re.findall(r"[^\W_]+", student.id))[:_LONGEST_NAME] or "student"
        while name.casefold() in self._taken:
            name = f"{stem}-{len(self._taken)}" if name == stem else f"{name}-1"
        self._taken.add(name.casefold())
        return name


def summary(standing: Standing, lab: Lab) -> list[str]:
    """The grade, and how it came about."""
    scale, title = standing.scale(lab), lab.title
    lines = [f"{title}: {_out_of(standing.grades[title], lab.full_marks(title), scale)}"] if title else []
    for slug in lab.assignments if len(lab.assignments) > 1 else ():
        if (mark := standing.marks.get(slug)) and (mark.points is not None or mark.is_pending):
            lines.append(f"{slug}: {_out_of(mark.points, lab.points[slug], scale)}")
    return [*lines, *(each.remark(scale) for each in standing.decisions)]


def _sections(standing: Standing, lab: Lab) -> Iterator[str]:
    yield "\n".join(summary(standing, lab))
    for slug in dict.fromkeys([*lab.assignments, *standing.marks]):
        if mark := standing.marks.get(slug):
            yield f"== {slug}: {mark.outcome}\n{_text(mark)}"


def _text(mark: Mark) -> str:
    conflict = "Several versions were handed in, so staff must choose which counts. This is the last.\n"
    return conflict * mark.is_in_conflict + feedback_text(mark.row.result)


def _out_of(points: float | None, full_marks: float, scale: float) -> str:
    return "not graded yet" if points is None else f"{figure(points * scale)} out of {figure(full_marks * scale)}"
