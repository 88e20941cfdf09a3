"""Reads the grading worksheet that Moodle gives out for an assignment: who takes part, in which team, and how late."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from questioner.course.regrading.spreadsheets import read_csv
from questioner.course.rosters import Student
from questioner.course.rosters.entries import folded
from questioner.model.errors import QuestionerError

_NEEDED = ("identifier", "grade", "maximum grade")


class Participant(NamedTuple):
    number: str
    name: str
    """Empty under anonymous marking."""
    team: str
    late: bool | None
    """None if the worksheet does not say."""
    maximum: float
    cells: Sequence[str]

    @property
    def label(self) -> str:
        return f"Participant {self.number}"


class Match(NamedTuple):
    participants: Sequence[Participant]
    is_a_team: bool = False


class Worksheet:
    def __init__(self, path: Path) -> None:
        """Raises QuestionerError."""
        lines = read_csv(path)
        self.header = lines[0].cells if lines else []
        self.columns = {" ".join(name.lower().split()): at for at, name in enumerate(self.header)}
        if not all(name in self.columns for name in _NEEDED):
            raise QuestionerError(
                f"The first line of {path} lacks the columns Identifier, Grade and Maximum grade. "
                "Download the grading worksheet again, with Moodle's language set to English."
            )
        self.participants: dict[str, Participant] = {}
        self._teams: dict[str, list[Participant]] = {}
        for number, cells in lines[1:]:
            try:
                participant = self._participant(cells)
            except ValueError as error:
                raise QuestionerError(f"{path}:{number}: {error}. Download the grading worksheet again.") from None
            self.participants[participant.number] = participant
            self._teams.setdefault(_letters(participant.team), []).append(participant)

    def _participant(self, cells: Sequence[str]) -> Participant:
        """Raises ValueError."""
        row = {name: cells[at].strip() for name, at in self.columns.items() if at < len(cells)}
        if len(cells) != len(self.header) or not re.fullmatch(r"\d+([.,]\d+)?", row["maximum grade"]):
            raise ValueError("each line needs every column, and a maximum grade in points")
        number = re.sub(r"\D", "", row["identifier"])
        if not number or number in self.participants:
            raise ValueError("each line needs an identifier of its own, such as Participant 7")
        # Such as "Submitted for grading - 2 hours late - Graded". Moodle has allowed for its own extensions.
        late = "late" in _words(row["status"]) if "status" in row else None
        maximum = float(row["maximum grade"].replace(",", "."))
        return Participant(number, row.get("full name", ""), row.get("group", ""), late, maximum, cells)

    def match(self, student: Student) -> Match:
        """Whose hand-in it is. A team's number may be some participant's too, so a number alone does not tell."""
        name, own = student.name or "", self.participants.get(student.id)
        if members := self._team(name):
            return Match(members, is_a_team=True)
        if own and _letters(own.name) and _letters(name).endswith(_letters(own.name)):
            return Match([own])
        # A name may have changed between the two downloads, or be hidden in one of them.
        is_alike = own and not own.team and name and (not own.name or _words(name) & _words(own.name))
        return Match([own] if own and (is_alike or _letters(name) == "participant") else [])

    def _team(self, name: str) -> list[Participant]:
        """A folder's name has lost some of the punctuation, which may be all that tells Team 1.1 from Team 11."""
        members = self._teams.get(_letters(name), []) if _letters(name) else []
        is_one_team = len({each.team for each in members}) == 1
        return members if is_one_team else [each for each in members if folded(each.team) == folded(name)]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", folded(text)))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))
