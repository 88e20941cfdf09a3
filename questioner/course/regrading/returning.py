"""What goes back to students: a file of feedback for each, in a zip that their LMS takes."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from questioner.course.labs import Lab
from questioner.course.regrading.standings import Mark, Standing
from questioner.course.reports.feedback import feedback_text
from questioner.course.rosters import Student
from questioner.model.files import replacing

_LONGEST_NAME = 80


def write_feedback(
    path: Path, standings: Iterable[Standing], lab: Lab, names_for: Callable[[Standing], Sequence[str]] | None = None
) -> None:
    """`names_for` knows better than the download who is to get it."""
    own_names = FileNames()
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in standings:
            known = [name for mark in standing.marks.values() if (name := mark.row.feedback_name)][:1]
            for name in (names_for(standing) if names_for else known) or [f"{own_names.of(standing.student)}.txt"]:
                archive.writestr(name, "\n\n".join(_sections(standing, lab)).encode(errors="replace") + b"\n")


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
    lines = [f"{lab.title}: {_out_of(standing.grades[lab.title], lab.full_marks(lab.title))}"] if lab.title else []
    if len(lab.assignments) > 1:
        marks = ((slug, standing.marks.get(slug)) for slug in lab.assignments)
        lines += [f"{slug}: {_out_of(mark.points, lab.points[slug])}" for slug, mark in marks if mark]
    return [*lines, *map(str, standing.decisions)]


def _sections(standing: Standing, lab: Lab) -> Iterator[str]:
    yield "\n".join(summary(standing, lab))
    for slug in dict.fromkeys([*lab.assignments, *standing.marks]):
        if mark := standing.marks.get(slug):
            yield f"== {slug}: {mark.row.result['verdict'].replace('_', ' ')}\n{_text(mark)}"


def _text(mark: Mark) -> str:
    conflict = "Several versions were handed in, so staff must choose which counts. This is the last.\n"
    return conflict * mark.is_in_conflict + feedback_text(mark.row.result)


def _out_of(points: float | None, full_marks: float) -> str:
    return "not graded yet" if points is None else f"{round(points, 2):g} out of {round(full_marks, 2):g}"
