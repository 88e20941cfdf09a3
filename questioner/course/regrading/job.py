"""One regrade, from reading the submissions to writing the tables."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from questioner.course.handins.sorting import Unanswered
from questioner.course.labs import Given, Lab, open_lab
from questioner.course.options import Format, Repeated
from questioner.course.regrading.class_page import ClassPage
from questioner.course.regrading.decisions import Decisions, read_decisions
from questioner.course.regrading.dispatching import Dispatcher
from questioner.course.regrading.disputes import Dispute, find_disputes
from questioner.course.regrading.executors import dask_executor, local_executor
from questioner.course.regrading.gradebooks import canvas, moodle, tables
from questioner.course.regrading.gradebooks.feedback_files import write_feedback
from questioner.course.regrading.gradebooks.history import History, open_history
from questioner.course.regrading.lateness import Lateness
from questioner.course.regrading.people import MoodlePeople, People, added_students
from questioner.course.regrading.similarity import write_handins
from questioner.course.regrading.standings import Standing, counted, standings
from questioner.course.regrading.store import FILE_NAME, Store, open_store
from questioner.course.regrading.summary import Regrade
from questioner.course.regrading.worksheet import Worksheet
from questioner.course.rosters import read_roster
from questioner.course.wording import listed
from questioner.homework import Sandbox
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically
from questioner.workers.machine import default_workers

PathLike = str | os.PathLike[str]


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
    sheet = None if worksheet is None else Worksheet(Path(worksheet))
    if sheet and not lab.title:
        raise QuestionerError("A worksheet has one grade for each student. List the questions in an assignment.toml.")
    with open_store(out, against=earlier) as store:
        decisions = read_decisions(out, lab, earlier)
        lateness = Lateness(decisions, sheet)
        with dask_executor(scheduler) if scheduler else local_executor(workers or default_workers()) as executor:
            graded = Dispatcher(store, executor, lab, progress).run(lateness.marked(roster.entries))
            handins = counted(store.rows_by_student(), lab, repeated)
            rows = (mark.row for _, marks in handins for mark in marks.values())
            disputes = list(find_disputes(rows, lab.questions, store, executor))
        if next(store.rows(), None) is None:
            raise QuestionerError(f"There are no submissions in {source}.")
        students = store.students()
        people = MoodlePeople(students, decisions, sheet) if sheet else People(added_students(students, decisions))
        outputs = _Outputs(out, earlier, store, lab, decisions, repeated, people, sheet)
        if similarity:
            write_handins(out / "similarity", counted(store.rows_by_student(), lab, repeated), lab, store)
        with open_history(out) as history:
            history.keep(store.finish(history.take(outputs.standings(), lab)), earlier)
            return outputs.write(graded, disputes, roster.format, history, lateness.problems(roster.format == "moodle"))


class _Outputs(NamedTuple):
    folder: Path
    earlier: Path | None
    store: Store
    lab: Lab
    decisions: Decisions
    repeated: Repeated | None
    people: People
    worksheet: Worksheet | None

    def standings(self) -> Iterator[Standing]:
        """Read afresh for each file, so that memory does not grow with the class."""
        return standings(self.store.rows_by_student(), self.lab, self.decisions, self.repeated, self.people)

    def write(
        self, graded: int, disputes: list[Dispute], format: Format, history: History, problems: list[str]
    ) -> Regrade:
        out, store, lab, decisions = self.folder, self.store, self.lab, self.decisions
        conflicts, notes = self._write_grades()
        results, gone = store.changes(), store.gone()
        history.leave_out(gone or ())
        rows = tables.write_changes(out / "changes.csv", results, history, lab)
        # An earlier release kept results, and no gradebook.
        changed = sum(1 for _ in history.changes()) if history.has_earlier else rows
        unapplied = decisions.unmatched(self.people.ambiguous, bool(self.worksheet))
        page = ClassPage(self.standings(), lab, store)
        done = Regrade(
            verdicts=store.verdicts(),
            graded=graded,
            changed=changed,
            format=format,
            conflicts=conflicts,
            disputes=disputes,
            gone=gone,
            unmatched=[*problems, *unapplied, *self.people.problems],
            notes=[*decisions.needless(), *notes],
            ungraded=page.ungraded_ids,
            unanswered=store.count(Unanswered.RULE),
        )
        write_atomically(out / "report.html", page.html(done, history.changes()).encode(errors="replace"))
        return done

    def _write_grades(self) -> tuple[list[str], list[str]]:
        """Returns the IDs whose entries are in conflict, and sentences for staff."""
        out, store, lab = self.folder, self.store, self.lab
        answered = store.questions() | {each.question for each in self.decisions}
        slugs = [slug for slug in lab.assignments if slug in answered]
        tables.write_results(out / "results.jsonl", store.rows())
        tables.write_grades(out / "grades.csv", store.rows())
        tables.write_totals(out / "totals.csv", self.standings(), lab, slugs)
        write_feedback(out / "feedback.zip", self.standings(), lab, bool(self.worksheet))
        conflicts, others = canvas.write(out / "canvas.csv", self.standings(), lab, [lab.title] if lab.title else slugs)
        notes = moodle.write(out, self.standings(), lab, self.worksheet, self.earlier) if self.worksheet else []
        if others:
            names = listed([each.relative_to(out).as_posix() for each in others])
            notes.append(f"Students who lack a grade for some question are not in canvas.csv. Also import {names}.")
        return conflicts, notes


def _require_choice(name: str, value: str | None, choices: tuple[str, ...]) -> None:
    if value is not None and value not in choices:
        raise QuestionerError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
