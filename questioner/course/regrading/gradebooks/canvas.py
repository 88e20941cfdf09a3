"""The gradebook for Canvas to import, which has room for one grade for each student and question."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from questioner.course.labs import Lab
from questioner.course.regrading.rounding import rounded
from questioner.course.regrading.spreadsheets import write_csv
from questioner.course.regrading.standings import Standing
from questioner.course.rosters import Student

_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


class Written(NamedTuple):
    conflicts: list[str]
    """The IDs that have more than one score for a cell."""
    others: list[Path]
    """The further files to import."""


def write(path: Path, standings: Iterable[Standing], lab: Lab, columns: Sequence[str]) -> Written:
    """A blank cell would clear a grade in Canvas, so the grades of a row with gaps go in a file for each column."""
    conflicts: list[str] = []
    apart: dict[str, list[Sequence[object]]] = {}

    def whole_rows() -> Iterator[Sequence[object]]:
        for standing in standings:
            grades = {column: rounded(grade) for column in columns if (grade := standing.grades[column]) is not None}
            if grades and len(grades) == len(columns):
                yield [*_identity(standing.student), *grades.values()]
                continue
            if any(mark.is_in_conflict for mark in standing.marks.values()):
                conflicts.append(standing.student.id)
            for column, grade in grades.items():
                apart.setdefault(column, []).append([*_identity(standing.student), grade])

    _write(path, whole_rows(), lab, columns)
    others = {slug: path.with_suffix("") / f"{slug}.csv" for slug in lab.assignments if not lab.title}
    for slug, other in others.items():
        if slug in apart:
            _write(other, apart[slug], lab, [slug])
        elif other.is_file():
            other.unlink()
    return Written(list(dict.fromkeys(conflicts)), [others[slug] for slug in apart])


def _write(path: Path, rows: Iterable[Sequence[object]], lab: Lab, columns: Sequence[str]) -> None:
    full_marks = ["Points Possible", *[""] * (len(_IDENTITY) - 1), *map(lab.full_marks, columns)]
    write_csv(path, (*_IDENTITY, *columns), chain([full_marks], rows))


def _identity(student: Student) -> list[str | None]:
    name = student.name or student.id
    if not student.canvas_column and name != student.id:
        # With no ID, Canvas goes by the name alone, and would give two namesakes' grades to one of them.
        name = f"{name} ({student.id})"
    cells = {"Student": name, student.canvas_column: student.id}
    return [cells.get(column) for column in _IDENTITY]
