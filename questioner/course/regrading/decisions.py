"""What staff have decided, in a file that a regrade reads and never writes over."""

import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from questioner.course.labs import Lab
from questioner.course.regrading.spreadsheets import Line, read_csv, write_csv
from questioner.course.regrading.store import folded
from questioner.model.errors import QuestionerError

FILE_NAME = "decisions.csv"
_COLUMNS = ("id", "question", "decision", "value", "note")
_VALUE = re.compile(r"(?P<number>\d{1,7}(?:[.,]\d{1,9})?|\.\d{1,9})\s*(?P<percent>%?)")

Kind = Literal["late-penalty", "extension", "override"]


class Decision(NamedTuple):
    line: int
    id: str
    """Empty in the penalty for everybody who is late."""
    question: str
    kind: Kind
    value: float
    is_percentage: bool
    note: str

    def points(self, whole: float) -> float:
        return whole * self.value / 100 if self.is_percentage else self.value

    def __str__(self) -> str:
        amount = f"{self.value:g}{'%' if self.is_percentage else ' points'}"
        what = {
            "late-penalty": f"Late penalty of {amount}",
            "extension": "Extension, so no late penalty",
            "override": f"{self.question or 'Total'} set to {amount} by staff",
        }[self.kind]
        return f"{what} ({self.note})" if self.note else what


class Decisions:
    def __init__(self, decisions: Sequence[Decision] = ()) -> None:
        self._all = {(folded(each.id), each.question, each.kind): each for each in decisions}
        self._used: set[int] = set()

    def find(self, id_: str, kind: Kind, question: str = "") -> Decision | None:
        if decision := self._all.get((folded(id_), question, kind)):
            self._used.add(decision.line)
        return decision

    def unused(self) -> list[Decision]:
        """Those for an ID that nobody has asked about, which is likely to be mistyped."""
        return [each for each in self._all.values() if each.id and each.line not in self._used]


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
    if not id_ and kind != "late-penalty":
        raise ValueError(f"an {kind} needs the student's id")
    if question and (kind != "override" or question not in slugs):
        raise ValueError(f"only an override names a question, which must be one of {', '.join(lab.assignments)}")
    if kind == "override" and not question and not lab.title:
        raise ValueError("these questions have no total, so an override must name one")
    if kind == "extension":
        return Decision(number, id_, "", "extension", 0, False, " ".join(filter(None, [row["value"], row["note"]])))
    if value is None:
        raise ValueError("the value must be points, such as 2.5, or a percentage, such as 10%")
    amount = float(value["number"].replace(",", "."))
    full_marks = lab.points[slugs[question]] if question else sum(lab.points.values())
    if kind == "override" and not value["percent"] and amount > round(full_marks, 6):
        raise ValueError(f"full marks are {full_marks:g}. If you mean extra credit, give a percentage, such as 110%")
    return Decision(number, id_, slugs.get(question, ""), cast(Kind, kind), amount, bool(value["percent"]), row["note"])
