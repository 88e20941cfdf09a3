"""One regrade, from reading the submissions to writing the tables."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from questioner.course.labs import Given, Lab, open_lab
from questioner.course.options import Format, Repeated
from questioner.course.regrading import gradebook, tables
from questioner.course.regrading.class_page import ClassPage, Notices
from questioner.course.regrading.decisions import FILE_NAME as DECISIONS
from questioner.course.regrading.decisions import Decisions, read_decisions
from questioner.course.regrading.dispatching import Dispatcher
from questioner.course.regrading.disputes import Dispute, find_disputes
from questioner.course.regrading.executors import dask_executor, local_executor
from questioner.course.regrading.returning import write_feedback
from questioner.course.regrading.similarity import write_handins
from questioner.course.regrading.standings import Standing, standings
from questioner.course.regrading.store import FILE_NAME, Store, open_store
from questioner.course.regrading.worksheet import Worksheet
from questioner.course.rosters import read_roster
from questioner.course.wording import listed
from questioner.homework import Sandbox
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically
from questioner.workers.machine import default_workers

PathLike = str | os.PathLike[str]


class Regrade(NamedTuple):
    verdicts: Counter[str]
    graded: int
    """The rest were duplicates, or were known from an earlier run."""
    changed: int
    format: Format
    """What the submissions were read as."""
    conflicts: list[str]
    """The IDs that have no grade in the gradebook, because their several entries have different scores."""
    disputes: list[Dispute]
    gone: list[str] | None
    """The IDs that the earlier run had, and this one has not. None if there was no earlier run."""
    unmatched: list[str]
    """A sentence for each decision or student that has had no effect."""


def regrade(
    assignment: Given,
    submissions: PathLike,
    out: PathLike,
    *,
    format: Format | None = None,
    repeated: Repeated | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    against: PathLike | None = None,
    title: str | None = None,
    points: float | None = None,
    hint: bool = False,
    worksheet: PathLike | None = None,
    similarity: bool = False,
    sandbox: Sandbox | None = None,
    progress: Callable[[int], None] = lambda count: None,
) -> Regrade:
    """Running it again resumes. Raises QuestionerError.

    `format` says what the submissions are, where that cannot be recognised. `title`, `points` and `repeated` are for
    the gradebook, `worksheet` is Moodle's, and `sandbox` is for a homework.
    """
    out, source, earlier = Path(out), Path(submissions), None if against is None else Path(against)
    _require_choice("format", format, get_args(Format))
    _require_choice("repeated", repeated, get_args(Repeated))
    if out.resolve().is_relative_to(source.resolve()):
        raise QuestionerError(f"{out} is among the submissions. Write the results somewhere else.")
    if earlier and (not (earlier / FILE_NAME).is_file() or earlier.resolve() == out.resolve()):
        raise QuestionerError(f"{earlier} must be the output folder of another regrade.")
    if similarity and source.resolve().is_relative_to((out / "similarity").resolve()):
        raise QuestionerError(f"{source} would be written over. Move the submissions somewhere else.")
    roster = read_roster(source, format)
    lab = open_lab(assignment, sandbox or Sandbox(), title=title, points=points, hints=hint)
    moodle = None if worksheet is None else Worksheet(Path(worksheet), lab)
    with open_store(out, against=earlier) as store:
        decisions = read_decisions(out, lab, earlier)
        with dask_executor(scheduler) if scheduler else local_executor(workers or default_workers()) as executor:
            graded = Dispatcher(store, executor, lab, progress).run(roster.entries)
        if next(store.rows(), None) is None:
            raise QuestionerError(f"There are no submissions in {source}.")
        store.finish()
        outputs = _Outputs(out, store, lab, decisions, repeated)
        if similarity:
            write_handins(out / "similarity", outputs.standings(), lab, store)
        return outputs.write(graded, roster.format, moodle)


class _Outputs(NamedTuple):
    folder: Path
    store: Store
    lab: Lab
    decisions: Decisions
    repeated: Repeated | None

    def standings(self) -> Iterator[Standing]:
        """Read afresh for each file, so that memory does not grow with the class."""
        return standings(self.store.rows_by_student(), self.lab, self.decisions, self.repeated)

    def write(self, graded: int, format: Format, worksheet: Worksheet | None) -> Regrade:
        out, store, lab = self.folder, self.store, self.lab
        verdicts, answered = store.verdicts(), store.questions()
        slugs = [slug for slug in lab.assignments if slug in answered]
        columns = [column for column, own in lab.columns.items() if answered.intersection(own)]
        tables.write_results(out / "results.jsonl", store.rows())
        tables.write_grades(out / "grades.csv", store.rows())
        tables.write_totals(out / "totals.csv", self.standings(), lab, slugs)
        conflicts = gradebook.write(out / "canvas.csv", self.standings(), lab, columns)
        write_feedback(out / "feedback.zip", self.standings(), lab, worksheet.feedback_names if worksheet else None)
        strangers = worksheet.write(out / "moodle.csv", self.standings()) if worksheet else []
        changed = tables.write_changes(out / "changes.csv", store.changes())
        disputes = find_disputes(mark.row for each in self.standings() for mark in each.marks.values())
        unmatched = [
            *(
                f"Line {each.line} of {DECISIONS} has no effect: nothing was handed in for it by {each.id}."
                for each in self.decisions.unused()
            ),
            *([f"The worksheet has no line for {listed(strangers)}."] if strangers else []),
        ]
        notices = Notices(format, changed, store.gone(), conflicts, disputes, unmatched)
        write_atomically(
            out / "report.html", ClassPage(self.standings(), lab, store).html(notices).encode(errors="replace")
        )
        return Regrade(verdicts, graded, changed, format, conflicts, disputes, notices.gone, unmatched)


def _require_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise QuestionerError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
