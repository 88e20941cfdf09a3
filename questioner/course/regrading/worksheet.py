"""Fills in the grading worksheet that Moodle gives out for an assignment."""

import html
import re
from collections.abc import Iterable
from pathlib import Path

from questioner.course.labs import Lab
from questioner.course.regrading.returning import summary
from questioner.course.regrading.spreadsheets import Line, read_csv, write_csv
from questioner.course.regrading.standings import Standing
from questioner.course.regrading.store import folded
from questioner.course.rosters import Student
from questioner.course.rosters.moodle import feedback_name
from questioner.model.errors import QuestionerError

_NEEDED = ("identifier", "grade", "maximum grade")


class Worksheet:
    def __init__(self, path: Path, lab: Lab) -> None:
        """Raises QuestionerError."""
        header, *self._lines = read_csv(path) or [Line(1, [])]
        self._header, self._lab = header.cells, lab
        self._columns = {name.strip().lower(): at for at, name in enumerate(header.cells)}
        if not all(name in self._columns for name in _NEEDED):
            raise QuestionerError(
                f"{path} lacks the columns Identifier, Grade and Maximum grade. "
                "Download the grading worksheet again, with Moodle's language set to English."
            )
        if not lab.title:
            raise QuestionerError(
                "A worksheet has one grade for each student. List the questions in an assignment.toml."
            )
        self._by_participant: dict[str, list[Line]] = {}
        self._by_group: dict[str, list[Line]] = {}
        for line in self._lines:
            if len(line.cells) != len(header.cells) or not re.fullmatch(
                r"\d+([.,]\d+)?", self._cell(line, "maximum grade")
            ):
                raise QuestionerError(
                    f"{path}:{line.number}: each line needs every column, and a maximum grade in points."
                )
            self._by_participant.setdefault(self._participant(line), []).append(line)
            self._by_group.setdefault(_letters(self._cell(line, "group")), []).append(line)

    def feedback_names(self, standing: Standing) -> list[str]:
        return [
            feedback_name(self._cell(line, "full name"), self._participant(line))
            for line in self._lines_of(standing.student)
        ]

    def write(self, path: Path, standings: Iterable[Standing]) -> list[str]:
        """Returns the IDs that it has no line for. Every other cell stays as it was."""
        strangers, title = [], self._lab.title or ""
        for standing in standings:
            if not (lines := self._lines_of(standing.student)):
                strangers.append(standing.student.id)
            if (grade := standing.grades[title]) is not None:
                for line in lines:
                    self._fill(line, grade / (self._lab.full_marks(title) or 1), summary(standing, self._lab))
        write_csv(path, self._header, (line.cells for line in self._lines))
        return strangers

    def _fill(self, line: Line, share: float, comments: list[str]) -> None:
        maximum = self._cell(line, "maximum grade")
        grade = f"{min(share, 1) * float(maximum.replace(',', '.')):.2f}"
        line.cells[self._columns["grade"]] = grade.replace(".", ",") if "," in maximum else grade
        written = html.unescape(self._cell(line, "feedback comments")).strip()
        is_ours = not written or written.startswith(f"{self._lab.title}: ")
        if "feedback comments" in self._columns and is_ours:
            line.cells[self._columns["feedback comments"]] = "<br>".join(map(html.escape, comments))

    def _lines_of(self, student: Student) -> list[Line]:
        """A team's number may be some participant's too, so the name must agree, if the worksheet shows one."""
        name = _letters(student.name or "")
        own = [line for line in self._by_participant.get(student.id, ()) if self._is_named(line, name)]
        return own or (self._by_group.get(name, []) if name else [])

    def _is_named(self, line: Line, name: str) -> bool:
        shown = _letters(self._cell(line, "full name"))
        return name.endswith(shown) if shown else name.startswith("participant")

    def _participant(self, line: Line) -> str:
        return re.sub(r"\D", "", self._cell(line, "identifier"))

    def _cell(self, line: Line, column: str) -> str:
        return line.cells[self._columns[column]] if column in self._columns else ""


def _letters(name: str) -> str:
    """A folder's name has lost some of the punctuation."""
    return "".join(filter(str.isalnum, folded(name)))
