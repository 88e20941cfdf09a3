"""What staff have decided, in a file that a regrade reads and never writes over."""

import re
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from questioner.course.labs import Lab
from questioner.course.regrading.rounding import figure
from questioner.course.regrading.spreadsheets import Line, read_csv, write_csv
from questioner.course.rosters.entries import folded, time_of
from questioner.model.errors import QuestionerError

FILE_NAME = "decisions.csv"
_COLUMNS = ("id", "question", "decision", "value", "note")
_VALUE = re.compile(r"(?P<number>\d{1,7}(?:[.,]\d{1,9})?|\.\d{1,9})\s*(?P<percent>%?)")

Kind = Literal["late-penalty", "extension", "override", "deadline", "add-student"]


class Decision(NamedTuple):
    line: int
    id: str
    """Empty in a penalty or a deadline for everybody."""
    question: str
    kind: Kind
    value: float
    is_percentage: bool
    note: str
    time: datetime | None = None

    @property
    def place(self) -> str:
        return f"Line {self.line} of {FILE_NAME}"

    def points(self, whole: float) -> float:
        return whole * self.value / 100 if self.is_percentage else self.value

    def remark(self, scale: float = 1) -> str:
        """For a student, who may see the points on another scale."""
        amount = f"{self.value:g}%" if self.is_percentage else f"{figure(self.value * scale)} points"
        what = {
            "late-penalty": f"Late penalty of {amount}",
            "extension": "Extension, so no late penalty",
            "override": f"{self.question or 'Total'} set to {amount} by staff",
            "add-student": "Nothing was handed in",
        }[self.kind]
        return f"{what} ({self.note})" if self.note else what


class Decisions:
    """It is told what came of each, so that none goes without effect unnoticed."""

    def __init__(self, decisions: Sequence[Decision] = ()) -> None:
        self._all = decisions
        self._by_id: dict[str, list[Decision]] = {}
        for each in decisions:
            self._by_id.setdefault(folded(each.id), []).append(each)
        self._effective: set[int] = set()
        self._needless: dict[int, str] = {}

    def __iter__(self) -> Iterator[Decision]:
        return iter(self._all)

    def about(self, ids: Iterable[str]) -> list[Decision]:
        return [each for id_ in ids for each in self._by_id.get(folded(id_), ())]

    def find(self, ids: Iterable[str], kind: Kind, question: str = "") -> Decision | None:
        """That for the first of the IDs that has one."""
        return next((each for each in self.about(ids) if (each.kind, each.question) == (kind, question)), None)

    def note_effect(self, decision: Decision) -> None:
        self._effective.add(decision.line)

    def note_needless(self, decision: Decision, reason: str) -> None:
        self._needless[decision.line] = reason

    def needless(self) -> list[str]:
        """A sentence for each that was understood, and changed nobody's grade."""
        return [
            f"{each.place} has no effect: {self._needless[each.line]}."
            for each in self._all
            if each.line in self._needless and each.line not in self._effective
        ]

    def unmatched(self, ambiguous: Collection[str], has_worksheet: bool) -> list[str]:
        """A sentence for each that could not be applied, so that a grade may be wrong."""

        def reason(each: Decision) -> str:
            if each.kind == "deadline":
                return f"the download does not say when {each.id or 'anybody'} handed in"
            if folded(each.id) in ambiguous:
                return f"{each.id} could mean more than one student or team. Write Participant N, or the team's name"
            remedy = "If that id is right, add a line for it with the decision add-student"
            if has_worksheet:
                remedy = "The id must be in the worksheet, and needs an override to have a grade"
            return f"nothing was handed in by {each.id}. {remedy}"

        noted = self._effective | self._needless.keys()
        return [f"{each.place} has no effect: {reason(each)}." for each in self._all if each.line not in noted]


def read_decisions(out: Path, lab: Lab, earlier: Path | None) -> Decisions:
    """A new folder starts with those of the one that it is compared with. Raises QuestionerError."""
    path = out / FILE_NAME
    if not path.exists() and earlier and (earlier / FILE_NAME).is_file():
        shutil.copyfile(earlier / FILE_NAME, path)
    if not path.exists():
        write_csv(path, _COLUMNS, [])
    return Decisions(list(_decisions(path, lab)))


def _decisions(path: Path, lab: Lab) -> Iterator[Decision]:
    header, *lines = read_csv(path) or [Line(1, list(_COLUMNS))]
    names = [cell.strip().lower() for cell in header.cells]
    if not {"id", "decision", "value"} <= set(names) or not _are_distinct([name for name in names if name]):
        raise QuestionerError(f"{path}:{header.number}: the first line must name the columns: {','.join(_COLUMNS)}.")
    seen: dict[tuple[str, str, str], int] = {}
    for number, cells in lines:
        try:
            if any(map(str.strip, cells[len(names) :])):
                raise ValueError("it has more cells than the first line. Put quotation marks around text with a comma")
            row = dict.fromkeys(_COLUMNS, "") | dict(zip(names, map(str.strip, cells), strict=False))
            decision = _decision(number, row, lab)
            if (first := seen.setdefault((folded(decision.id), decision.question, decision.kind), number)) != number:
                raise ValueError(f"line {first} has decided this already. Remove one of them")
        except ValueError as error:
            raise QuestionerError(f"{path}:{number}: {error}.") from None
        yield decision


def _are_distinct(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names)


def _decision(number: int, row: dict[str, str], lab: Lab) -> Decision:
    """Raises ValueError."""
    kind, question = re.sub(r"[\s_]+", "-", row["decision"].lower()), row["question"].lower()
    id_, value = "" if row["id"] == "*" else row["id"].removeprefix("'"), _VALUE.fullmatch(row["value"])
    slugs = {slug.lower(): slug for slug in lab.assignments}
    if kind not in get_args(Kind):
        raise ValueError(f"the decision must be one of {', '.join(get_args(Kind))}")
    if not id_ and kind not in ("late-penalty", "deadline"):
        raise ValueError(f"an {kind} needs the student's id")
    if question and (kind != "override" or question not in slugs):
        raise ValueError(f"only an override names a question, which must be one of {', '.join(lab.assignments)}")
    if kind == "override" and not question and not lab.title:
        raise ValueError("these questions have no total, so an override must name one")
    if kind in ("extension", "add-student"):
        return Decision(number, id_, "", cast(Kind, kind), 0, False, f"{row['value']} {row['note']}".strip())
    if kind == "deadline":
        if (time := time_of(row["value"])) is None:
            raise ValueError("a deadline needs a date, a time and the offset from UTC, as in 2026-11-01 23:59 -05:00")
        return Decision(number, id_, "", "deadline", 0, False, row["note"], time)
    if value is None:
        raise ValueError("the value must be points, such as 2.5, or a percentage, such as 10%")
    amount = float(value["number"].replace(",", "."))
    full_marks = lab.points[slugs[question]] if question else lab.total
    if kind == "override" and not value["percent"] and amount > round(full_marks, 6):
        raise ValueError(f"full marks are {full_marks:g}. If you mean extra credit, give a percentage, such as 110%")
    return Decision(number, id_, slugs.get(question, ""), cast(Kind, kind), amount, bool(value["percent"]), row["note"])
