"""The page that shows staff how a class did, each student's work, and the mistakes that they share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from questioner.course.labs import Lab
from questioner.course.options import FORMAT_TITLES
from questioner.course.regrading.gradebooks.history import GradeChange
from questioner.course.regrading.mistakes import Mistakes
from questioner.course.regrading.rounding import figure
from questioner.course.regrading.standings import Mark, Standing
from questioner.course.regrading.store import ResultRow, Store
from questioner.course.regrading.summary import Regrade
from questioner.course.reports import page
from questioner.course.reports.feedback import feedback_text
from questioner.course.rosters import Student
from questioner.course.wording import counted

_BANDS = 10
_MOST_STUDENTS = 10_000
_MOST_CODE_CHARACTERS = 40_000_000
"""A browser takes long to open more. The figures count everybody."""


@dataclass
class Spread:
    """Of grades, as shares of full marks."""

    bands: list[int] = field(default_factory=lambda: [0] * (_BANDS + 1))
    sum: float = 0

    def add(self, points: float | None, full_marks: float) -> None:
        if points is not None and full_marks:
            self.bands[min(_BANDS, int(round(points / full_marks * _BANDS, 6)))] += 1
            self.sum += points / full_marks


@dataclass
class QuestionCounts:
    outcomes: Counter[str] = field(default_factory=Counter)
    spread: Spread = field(default_factory=Spread)
    mistakes: Mistakes = field(default_factory=Mistakes)
    doubts: Counter[str] = field(default_factory=Counter)
    """By ID, how many right answers differ from the solution on a doubt's inputs."""
    failing: dict[str, int] = field(default_factory=dict)
    """By ID, the position of each student whose answer fails a call."""

    def positions_of(self, ids: list[str]) -> list[int]:
        return [self.failing[each] for each in ids if each in self.failing]

    def add(self, mark: Mark) -> None:
        self.outcomes[mark.outcome] += 1
        self.doubts.update(each["doubt"] for each in mark.row.result.get("findings", ()) if each.get("doubt"))


class Listed(NamedTuple):
    student: Student
    points: dict[str, float | None]
    total: float | None
    remarks: str
    headline: str
    works: list[tuple[str, str, int]]
    """For each question, its slug, its heading, and a position among the works."""


class Ungraded(NamedTuple):
    student: int
    questions: list[str]
    reason: str


class ClassPage:
    def __init__(self, standings: Iterable[Standing], lab: Lab, store: Store) -> None:
        self._lab, self._store = lab, store
        self._tallies = {slug: QuestionCounts() for slug in lab.assignments}
        self._students: list[Listed] = []
        self._ungraded: list[Ungraded] = []
        self._works: list[dict[str, Any]] = []
        self._positions: dict[str, int] = {}
        self._room = _MOST_CODE_CHARACTERS
        self._count = 0
        self._totals = Spread()
        self.ungraded_ids: list[str] = []
        for standing in standings:
            self._add(standing)

    def html(self, done: Regrade, changes: Iterable[GradeChange]) -> str:
        listing = [[each.headline, each.remarks, each.works] for each in self._students]
        return page(
            "class.html",
            lab=self._lab,
            figure=figure,
            counted=counted,
            read_as=FORMAT_TITLES[done.format],
            done=done,
            changes=sorted(islice(changes, _MOST_STUDENTS), key=lambda each: (each.new or 0) - (each.old or 0)),
            doubtful={each.slug: each.doubtful for each in self._lab.questions},
            tallies={slug: tally for slug, tally in self._tallies.items() if tally.outcomes},
            totals=self._totals,
            students=self._students,
            positions={(each.student.id, each.student.name): at for at, each in enumerate(self._students)},
            count=self._count,
            ungraded=self._ungraded,
            data={"works": self._works, "students": listing},
        )

    def _add(self, standing: Standing) -> None:
        lab = self._lab
        self._count += 1
        if lab.title:
            self._totals.add(standing.grades[lab.title], lab.full_marks(lab.title))
        for slug, mark in standing.marks.items():
            if slug in self._tallies and not mark.is_in_conflict:
                self._tallies[slug].add(mark)
                self._tallies[slug].spread.add(mark.points if lab.title else standing.grades[slug], lab.points[slug])
        if any(mark.is_pending and mark.row.result["score"] is None for mark in standing.marks.values()):
            self.ungraded_ids.append(standing.student.id)
        if len(self._students) < _MOST_STUDENTS:
            self._list(standing)

    def _list(self, standing: Standing) -> None:
        lab, position, marks = self._lab, len(self._students), standing.marks
        reasons: dict[str, list[str]] = {}
        for slug, mark in marks.items():
            if mark.is_in_conflict:
                reasons.setdefault("There are several entries, with different scores.", []).append(slug)
            elif mark.is_pending:
                reasons.setdefault(mark.row.result["message"], []).append(slug)
            elif slug in self._tallies and mark.row.result["score"] is not None and not mark.is_unanswered:
                self._add_mistake(self._tallies[slug], position, mark.row)
        self._ungraded += (Ungraded(position, slugs, reason) for reason, slugs in reasons.items())
        points = {slug: mark.points if lab.title else standing.grades.get(slug) for slug, mark in marks.items()}
        total = standing.grades[lab.title] if lab.title else None
        headline = "" if total is None else f"Total: {figure(total)} out of {figure(lab.full_marks(lab.title or ''))}"
        works = [(slug, self._heading(mark, points[slug]), self._work(mark)) for slug, mark in marks.items()]
        self._students.append(Listed(standing.student, points, total, standing.remarks, headline, works))

    def _add_mistake(self, tally: QuestionCounts, position: int, row: ResultRow) -> None:
        tally.mistakes.add(position, row.result, partial(self._store.code, row.key))
        if row.result.get("failure"):
            tally.failing[row.student.id] = position

    def _heading(self, mark: Mark, points: float | None) -> str:
        slug = mark.row.question
        earned = "" if points is None else f", {figure(points)} out of {figure(self._lab.points.get(slug, 0))}"
        return f"{slug or 'Hand-in'}: {mark.outcome}{earned}"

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
