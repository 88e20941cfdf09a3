"""Each student's marks: which entry counts for each question, and what staff decided."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from questioner.course.handins.sorting import Unanswered
from questioner.course.labs import Lab
from questioner.course.options import Repeated
from questioner.course.regrading.decisions import Decision, Decisions
from questioner.course.regrading.people import People, Person
from questioner.course.regrading.store import ResultRow
from questioner.course.regrading.worksheet import Participant
from questioner.course.rosters import Student


class Mark(NamedTuple):
    row: ResultRow
    """The entry that counts."""
    points: float | None
    is_in_conflict: bool = False
    """Other entries have other scores, and nothing says which counts."""
    is_overridden: bool = False
    """Staff have set its points, or the total."""

    @property
    def is_pending(self) -> bool:
        return self.points is None and not self.is_overridden

    @property
    def is_unanswered(self) -> bool:
        return self.row.result.get("rule") == Unanswered.RULE

    @property
    def outcome(self) -> str:
        verdict: str = self.row.result["verdict"]
        if verdict == "error":
            return "marked by staff" if self.is_overridden else "not graded"
        return "not handed in" if self.is_unanswered else verdict.replace("_", " ")


class Standing(NamedTuple):
    student: Student
    marks: Mapping[str, Mark]
    """By slug."""
    grades: Mapping[str, float | None]
    """By column of the gradebook, after every decision, and not rounded."""
    decisions: Sequence[Decision]
    participant: Participant | None = None

    @property
    def remarks(self) -> str:
        return "; ".join(each.remark() for each in self.decisions)

    def scale(self, lab: Lab) -> float:
        """What one of our points is worth where the student sees it."""
        full_marks = lab.full_marks(lab.title) if self.participant and lab.title else 0
        return self.participant.maximum / full_marks if self.participant and full_marks else 1


def standings(
    rows_by_student: Iterable[Sequence[ResultRow]],
    lab: Lab,
    decisions: Decisions,
    repeated: Repeated | None,
    people: People,
) -> Iterator[Standing]:
    for student, marks in counted(rows_by_student, lab, repeated):
        for person in people.behind(student):
            yield _decided(person, marks, lab, decisions)
    for person in people.absent:
        marks = {slug: _unanswered(person.student, slug) for slug in lab.given_to(person.student.id) if lab.title}
        yield _decided(person, marks, lab, decisions, is_absent=True)


def counted(
    rows_by_student: Iterable[Sequence[ResultRow]], lab: Lab, repeated: Repeated | None
) -> Iterator[tuple[Student, dict[str, Mark]]]:
    """The marks of each hand-in, before any decision. A team of Moodle's is still one."""
    for rows in rows_by_student:
        yield from _counted(rows, lab, repeated).items()


def _counted(rows: Sequence[ResultRow], lab: Lab, repeated: Repeated | None) -> dict[Student, dict[str, Mark]]:
    """Alice and alice may be two people, so each keeps a line. Canvas may take them for one, so they must agree."""
    entries: dict[str, dict[Student, list[ResultRow]]] = {}
    for row in rows:
        entries.setdefault(row.question, {}).setdefault(row.student, []).append(row)
    marks: dict[Student, dict[str, Mark]] = {row.student: {} for row in rows}
    for question, by_student in entries.items():
        candidates = {student: _candidates(own, repeated) for student, own in by_student.items()}
        rivals = [row for student, own in candidates.items() if student.canvas_column for row in own]
        for student, own in candidates.items():
            scores = {row.result["score"] for row in (rivals if student.canvas_column else own)}
            score = own[-1].result["score"] if len(scores) == 1 else None
            points = None if score is None else score * lab.points.get(question, 0)
            marks[student][question] = Mark(own[-1], points, len(scores) > 1)
    return marks


def _candidates(rows: Sequence[ResultRow], repeated: Repeated | None) -> Sequence[ResultRow]:
    if repeated != "best":
        return rows[-1:] if repeated == "last" else rows
    best = max(rows, key=lambda row: row.result["score"] or 0)
    # An entry without a score could be the best one.
    unscored = [row for row in rows if row.result["score"] is None and best.result["score"] != 1]
    return unscored[-1:] or [best]


def _unanswered(student: Student, slug: str) -> Mark:
    return Mark(ResultRow(student, slug, Unanswered().result), 0)


def _decided(
    person: Person, earned: Mapping[str, Mark], lab: Lab, decisions: Decisions, is_absent: bool = False
) -> Standing:
    """A late penalty comes off the overrides of questions, but not off an override of the total."""
    student, ids, participant = person
    own = decisions.about(ids)
    # A student's own decision takes the place of their team's.
    overrides = {each.question: each for each in reversed(own) if each.kind == "override"}
    total, extension = overrides.pop("", None), decisions.find(ids, "extension")
    incurred = decisions.find([*ids, ""] if student.late else ids, "late-penalty")
    penalty = None if extension or total else incurred
    added = decisions.find(ids, "add-student") if is_absent else None

    marks = dict(earned)
    for slug, override in overrides.items():
        row = (marks.get(slug) or _unanswered(student, slug)).row
        marks[slug] = Mark(row, override.points(lab.points[slug]), is_overridden=True)
    for slug, mark in marks.items():
        # In a folder of questions, what could not be read belongs to none of them.
        if total or (overrides and not slug):
            marks[slug] = mark._replace(is_in_conflict=False, is_overridden=True)

    applied = [added, *(overrides.get(slug) for slug in marks), penalty, extension, total]
    effective = [added, total] if total else [added, *overrides.values(), penalty, extension if incurred else None]
    for each in [*own, *decisions.about([""])]:
        if each in effective:
            decisions.note_effect(each)
        elif each.kind != "deadline":
            decisions.note_needless(each, _why_needless(each, total))
    return Standing(student, marks, _grades(marks, lab, penalty, total), list(filter(None, applied)), participant)


def _grades(
    marks: Mapping[str, Mark], lab: Lab, penalty: Decision | None, total: Decision | None
) -> dict[str, float | None]:
    grades: dict[str, float | None] = {}
    for column, slots in lab.columns.items():
        # Staff may give the marks for another of a pool's questions than the one that was drawn.
        filled = ([marks[slug] for slug in slot if slug in marks] for slot in slots)
        counting = (max(own, key=lambda mark: (mark.is_overridden, mark.points is not None)) for own in filled if own)
        earned = [mark.points for mark in counting if mark.points is not None]
        if total:
            grades[column] = total.points(lab.full_marks(column))
        elif len(earned) == len(slots):
            grades[column] = max(0, sum(earned) - (penalty.points(sum(earned)) if penalty else 0))
        else:
            grades[column] = None
    return grades


def _why_needless(decision: Decision, total: Decision | None) -> str:
    if not decision.id:
        return "nobody is late, apart from any who have a line of their own"
    if decision.kind == "add-student":
        return f"{decision.id} is in the download"
    if total:
        return f"line {total.line} sets the total"
    return f"{decision.id} has no late penalty" if decision.kind == "extension" else "another line takes its place"
