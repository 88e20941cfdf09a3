"""Each student's marks: which entry counts for each question, and what staff decided."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from questioner.course.labs import Lab
from questioner.course.options import Repeated
from questioner.course.regrading.decisions import Decision, Decisions
from questioner.course.regrading.store import ResultRow
from questioner.course.rosters import Student


class Mark(NamedTuple):
    row: ResultRow
    """The entry that counts."""
    points: float | None
    is_in_conflict: bool = False
    """Other entries have other scores, and nothing says which counts."""
    override: Decision | None = None


class Standing(NamedTuple):
    student: Student
    marks: Mapping[str, Mark]
    """By slug."""
    grades: Mapping[str, float | None]
    """By column of the gradebook, after every decision."""
    decisions: Sequence[Decision]

    @property
    def remarks(self) -> str:
        return "; ".join(map(str, self.decisions))


def standings(
    rows_by_student: Iterable[Sequence[ResultRow]], lab: Lab, decisions: Decisions, repeated: Repeated | None
) -> Iterator[Standing]:
    for rows in rows_by_student:
        for student, marks in _counted(rows, lab, repeated).items():
            yield _decided(student, marks, lab, decisions)


def _counted(rows: Sequence[ResultRow], lab: Lab, repeated: Repeated | None) -> dict[Student, dict[str, Mark]]:
    """Alice and alice may be two people, so each keeps a line. Canvas may take them for one, so they must agree."""
    entries: dict[tuple[Student, str], list[ResultRow]] = {}
    for row in rows:
        entries.setdefault((row.student, row.question), []).append(row)
    candidates = {key: _candidates(own, repeated) for key, own in entries.items()}
    marks: dict[Student, dict[str, Mark]] = {}
    for (student, question), own in candidates.items():
        rivals = [each for (other, slug), each in candidates.items() if slug == question and other.canvas_column]
        scores = {row.result["score"] for each in (rivals if student.canvas_column else [own]) for row in each}
        score = own[-1].result["score"] if len(scores) == 1 else None
        points = None if score is None else score * lab.points.get(question, 0)
        marks.setdefault(student, {})[question] = Mark(own[-1], points, len(scores) > 1)
    return marks


def _candidates(rows: Sequence[ResultRow], repeated: Repeated | None) -> Sequence[ResultRow]:
    if repeated != "best":
        return rows[-1:] if repeated == "last" else rows
    best = max(rows, key=lambda row: row.result["score"] or 0)
    # An entry without a score could be the best one.
    unscored = [row for row in rows if row.result["score"] is None and best.result["score"] != 1]
    return unscored[-1:] or [best]


def _decided(student: Student, marks: dict[str, Mark], lab: Lab, decisions: Decisions) -> Standing:
    """A late penalty comes off the overrides of questions, but not off an override of the total."""
    for slug, mark in marks.items():
        if slug in lab.points and (override := decisions.find(student.id, "override", slug)):
            marks[slug] = Mark(mark.row, override.points(lab.points[slug]), override=override)
    extension, total = (decisions.find(student.id, kind) for kind in ("extension", "override"))
    penalty = decisions.find(student.id, "late-penalty") or (
        decisions.find("", "late-penalty") if student.late else None
    )
    penalty = None if extension or total else penalty
    grades: dict[str, float | None] = {}
    for column, slugs in lab.columns.items():
        earned = [points for slug in slugs if slug in marks and (points := marks[slug].points) is not None]
        if total:
            grades[column] = round(total.points(lab.full_marks(column)), 2)
        elif len(earned) == len(slugs):
            grades[column] = round(max(0, sum(earned) - (penalty.points(sum(earned)) if penalty else 0)), 2)
        else:
            grades[column] = None
    applied = [*(mark.override for mark in marks.values()), penalty, extension, total]
    return Standing(student, marks, grades, list(filter(None, applied)))
