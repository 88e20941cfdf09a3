"""Who gets a grade: each student behind a hand-in, and those without one whom staff give a mark."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from questioner.course.regrading.decisions import Decisions
from questioner.course.regrading.worksheet import Participant, Worksheet
from questioner.course.rosters import Student
from questioner.course.rosters.entries import folded
from questioner.course.wording import listed


class Person(NamedTuple):
    student: Student
    ids: Sequence[str]
    """What a decision may call them. Their own come before their team's."""
    participant: Participant | None = None


class People:
    """As the download lists them."""

    def __init__(self, absent: Sequence[Person] = ()) -> None:
        self.absent = absent
        self.problems: list[str] = []
        self.ambiguous: set[str] = set()
        """The IDs that could mean more than one student or team."""

    def behind(self, student: Student) -> Sequence[Person]:
        return [Person(student, [student.id])]


def added_students(students: Iterable[Student], decisions: Decisions) -> list[Person]:
    """Canvas knows them by the same kind of ID as their classmates."""
    missing = {folded(each.id): each.id for each in decisions if each.kind == "add-student"}
    columns: Counter[str] = Counter()
    for student in students if missing else ():
        missing.pop(folded(student.id), None)
        columns[student.canvas_column] += 1
    usual = max(columns, key=columns.__getitem__, default="")
    return [
        Person(Student(id_) if "@" in id_ else Student(id_, canvas_column=usual), [id_]) for id_ in missing.values()
    ]


class MoodlePeople(People):
    """As the worksheet lists them."""

    def __init__(self, students: Iterable[Student], decisions: Decisions, worksheet: Worksheet) -> None:
        super().__init__()
        matches = {student: worksheet.match(student) for student in students}
        claims = Counter(each.number for match in matches.values() for each in match.participants)
        contested = [s for s, match in matches.items() if any(claims[each.number] > 1 for each in match.participants)]
        strangers = [student for student, match in matches.items() if not match.participants]
        self._matches = {s: match for s, match in matches.items() if match.participants and s not in contested}
        self.problems = _problems(strangers, contested, worksheet)
        self.ambiguous = self._ambiguous(matches, worksheet)
        others = (self._person(each) for each in worksheet.participants.values() if each.number not in claims)
        self.absent = [
            person
            for person in others
            if any(each.kind in ("override", "add-student") for each in decisions.about(person.ids))
        ]

    def behind(self, student: Student) -> Sequence[Person]:
        if (match := self._matches.get(student)) is None:
            return [Person(student, self._clear([student.id]))]
        if match.is_a_team:
            return [self._person(each, student.id) for each in match.participants]
        return [self._person(each)._replace(student=student) for each in match.participants]

    def _person(self, participant: Participant, team_id: str = "") -> Person:
        student = Student(participant.number, participant.name or participant.label, bool(participant.late), "")
        ids = [participant.label, participant.number, participant.team, team_id]
        return Person(student, self._clear(ids), participant)

    def _clear(self, ids: Iterable[str]) -> list[str]:
        return [id_ for id_ in ids if id_ and folded(id_) not in self.ambiguous]

    def _ambiguous(self, students: Iterable[Student], worksheet: Worksheet) -> set[str]:
        meanings: dict[str, set[object]] = defaultdict(set)
        for each in worksheet.participants.values():
            meanings[each.number].add(each.label)
            meanings[folded(each.team)].add(each.team)
        for student in students:
            match = self._matches.get(student)
            first = match and match.participants[0]
            meaning = (first.team if match.is_a_team else first.label) if match and first else student
            meanings[folded(student.id)].add(meaning)
        return {id_ for id_, meant in meanings.items() if len(meant) > 1}


def _problems(strangers: Sequence[Student], contested: Sequence[Student], worksheet: Worksheet) -> list[str]:
    problems = [
        f"{each.id} is {each.name or 'unnamed'} in the download, but {other.name or other.label} in the worksheet, "
        "and so has no grade there. If they are one student, give the folder the worksheet's name."
        for each in strangers
        if (other := worksheet.participants.get(each.id))
    ]
    if unknown := [each.id for each in strangers if each.id not in worksheet.participants]:
        problems.append(f"The worksheet has no line for {listed(unknown)}.")
    if contested:
        names = listed([f"{each.name} ({each.id})" for each in contested])
        problems.append(f"The worksheet has the same lines for {names}, which stay blank. Keep one folder for each.")
    return problems
