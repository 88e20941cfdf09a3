"""The files that a regrade leaves for staff."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from questioner.course.labs import Lab
from questioner.course.regrading.gradebooks.history import History
from questioner.course.regrading.rounding import cell
from questioner.course.regrading.spreadsheets import write_csv
from questioner.course.regrading.standings import Standing
from questioner.course.regrading.store import ResultChange, ResultRow
from questioner.model.files import replacing

_LONGEST_CELL = 1000


def write_results(path: Path, rows: Iterable[ResultRow]) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        for student, question, result, *_ in rows:
            record = {"id": student.id, "name": student.name, "late": student.late, "question": question, **result}
            file.write(json.dumps(record) + "\n")


def write_grades(path: Path, rows: Iterable[ResultRow]) -> None:
    def cells(row: ResultRow) -> Sequence[object]:
        student, result = row.student, row.result
        message = " ".join(result["message"][:_LONGEST_CELL].split())
        late = "late" * student.late
        return student.id, student.name, row.question, result["verdict"], result["score"], late, message

    write_csv(path, ("id", "name", "question", "verdict", "score", "late", "message"), map(cells, rows))


def write_changes(path: Path, results: Iterable[ResultChange], history: History, lab: Lab) -> int:
    """A row for each result that changed, and one for each grade that changed though none of its results did."""

    def rows() -> Iterator[Sequence[object]]:
        shown = set()
        for result in results:
            grade = (result.id, result.name, "" if lab.title else result.question)
            shown.add(grade)
            yield (*result, *history.grades(*grade))
        for id_, name, question, old, new in history.changes():
            if (id_, name, question) not in shown:
                yield (id_, name, question, None, None, None, None, old, new)

    return write_csv(path, (*ResultChange._fields, "old_grade", "new_grade"), rows())


def write_totals(path: Path, standings: Iterable[Standing], lab: Lab, slugs: Sequence[str]) -> None:
    def cells(standing: Standing) -> Sequence[object]:
        student, marks = standing.student, standing.marks
        points = [marks[slug].points if slug in marks else None for slug in slugs]
        total = [standing.grades[lab.title]] if lab.title else []
        return (student.id, student.name, "late" * student.late, *map(cell, [*points, *total]), standing.remarks)

    write_csv(
        path, ("id", "name", "late", *slugs, *(["total"] if lab.title else []), "decisions"), map(cells, standings)
    )
