"""The page that shows staff how a class did, each student's work, and the mistakes that they share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from questioner.course.labs import Lab
from questioner.course.options import FORMAT_TITLES, Format
from questioner.course.regrading.disputes import Dispute
from questioner.course.regrading.mistakes import Mistakes
from questioner.course.regrading.standings import Mark, Standing
from questioner.course.regrading.store import Store
from questioner.course.reports import page
from questioner.course.reports.feedback import feedback_text
from questioner.course.rosters import Student

_BANDS = 10
_MOST_STUDENTS = 10_000
_MOST_CODE_CHARACTERS = 40_000_000
"""A browser takes long to open more. The figures count everybody."""


class Notices(NamedTuple):
    format: Format
    changed: int
    gone: list[str] | None
    """None on a first run."""
    conflicts: Sequence[str]
    disputes: Sequence[Dispute]
    unmatched: Sequence[str]


@dataclass
class Tally:
    verdicts: Counter[str] = field(default_factory=Counter)
    bands: list[int] = field(default_factory=lambda: [0] * (_BANDS + 1))
    points: float = 0
    mistakes: Mistakes = field(default_factory=Mistakes)
    doubts: Counter[str] = field(default_factory=Counter)
    """By ID, how many right answers differ from the solution on a doubt's inputs."""

    def add(self, result: dict[str, Any]) -> None:
        self.verdicts[result["verdict"]] += 1
        self.doubts.update(each["doubt"] for each in result.get("findings", ()) if each.get("doubt"))
        if (score := result["score"]) is not None:
            self.bands[int(round(score * _BANDS, 6))] += 1
            self.points += score


class Listed(NamedTuple):
    student: Student
    points: dict[str, float | None]
    total: float | None
    remarks: str
    works: list[tuple[str, int]]
    """For each question, a position among the works."""


class Ungraded(NamedTuple):
    student: int
    questions: list[str]
    reason: str


class ClassPage:
    def __init__(self, standings: Iterable[Standing], lab: Lab, store: Store) -> None:
        self._lab, self._store = lab, store
        self._tallies = {slug: Tally() for slug in lab.assignments}
        self._students: list[Listed] = []
        self._ungraded: list[Ungraded] = []
        self._works: list[dict[str, Any]] = []
        self._positions: dict[str, int] = {}
        self._room = _MOST_CODE_CHARACTERS
        self._count = 0
        for standing in standings:
            self._add(standing)

    def html(self, notices: Notices) -> str:
        return page(
            "class.html",
            lab=self._lab,
            read_as=FORMAT_TITLES[notices.format],
            notices=notices,
            doubtful={each.slug: each.doubtful for each in self._lab.questions},
            tallies={slug: tally for slug, tally in self._tallies.items() if tally.verdicts},
            students=self._students,
            count=self._count,
            ungraded=self._ungraded,
            data={"works": self._works, "students": [[each.remarks, each.works] for each in self._students]},
        )

    def _add(self, standing: Standing) -> None:
        self._count += 1
        for slug, mark in standing.marks.items():
            if slug in self._tallies and not mark.is_in_conflict:
                self._tallies[slug].add(mark.row.result)
        if len(self._students) < _MOST_STUDENTS:
            self._list(standing)

    def _list(self, standing: Standing) -> None:
        position, marks = len(self._students), standing.marks
        reasons: dict[str, list[str]] = {}
        for slug, mark in marks.items():
            if mark.is_in_conflict:
                reasons.setdefault("There are several entries, with different scores.", []).append(slug)
            elif mark.row.result["score"] is None:
                reasons.setdefault(mark.row.result["message"], []).append(slug)
            elif slug in self._tallies:
                self._tallies[slug].mistakes.add(position, mark.row.result)
        self._ungraded += (Ungraded(position, slugs, reason) for reason, slugs in reasons.items())
        points = {slug: mark.points for slug, mark in marks.items()}
        total = standing.grades[self._lab.title] if self._lab.title else None
        works = [(slug, self._work(mark)) for slug, mark in marks.items()]
        self._students.append(Listed(standing.student, points, total, standing.remarks, works))

    def _work(self, mark: Mark) -> int:
        """Identical work is stored once. A lone file may be named after its student, so its name is left out."""
        key, result = mark.row.key, mark.row.result
        if key not in self._positions:
            code = self._store.code(key)
            self._room -= sum(map(len, code.values()))
            files = [[name if len(code) > 1 else "", text] for name, text in code.items()]
            self._positions[key] = len(self._works)
            self._works.append(
                {
                    "verdict": result["verdict"].replace("_", " "),
                    "feedback": feedback_text(result),
                    "files": files if self._room > 0 else [],
                    "marked": _marked_lines(result, list(code)),
                }
            )
        return self._positions[key]


def _marked_lines(result: dict[str, Any], files: Sequence[str]) -> list[tuple[str, int]]:
    """A message about one of several files names it."""
    places = [(each["file"], each["line"]) for each in (*result.get("errors", ()), result.get("hint")) if each]
    if line := result.get("line"):
        places.append((next((name for name in files if f"line {line} of {name}" in result["message"]), None), line))
    return [(file or "", line) for file, line in places]
