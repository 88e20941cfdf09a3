"""The gradebook for Canvas to import, which has room for one grade for each student and question."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from questioner.course.labs import Lab
from questioner.course.regrading.spreadsheets import write_csv
from questioner.course.regrading.standings import Standing
from questioner.course.rosters import Student

_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")


def write(path: Path, standings: Iterable[Standing], lab: Lab, columns: Sequence[str]) -> list[str]:
    """A cell is blank where there is no score, or more than one. Returns the IDs that have more than one."""
    conflicts: list[str] = []

    def lines() -> Iterator[Sequence[object]]:
        yield ["Points Possible", *[""] * (len(_IDENTITY) - 1), *map(lab.full_marks, columns)]
        for standing in standings:
            grades = [standing.grades[column] for column in columns]
            if None in grades and any(mark.is_in_conflict for mark in standing.marks.values()):
                conflicts.append(standing.student.id)
            if any(grade is not None for grade in grades):
                yield [*_identity(standing.student), *grades]

    write_csv(path, (*_IDENTITY, *columns), lines())
    return list(dict.fromkeys(conflicts))


def _identity(student: Student) -> list[str | None]:
    name = student.name or student.id
    if not student.canvas_column and name != student.id:
        # With no ID, Canvas goes by the name alone, and would give two namesakes' grades to one of them.
        name = f"{name} ({student.id})"
    cells = {"Student": name, student.canvas_column: student.id}
    return [cells.get(column) for column in _IDENTITY]
