"""One audit, from reading the answers to keeping the findings."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from questioner.banks.builder import Builder
from questioner.course.auditing.language_model import LanguageModel
from questioner.course.auditing.model_answers import answers_by
from questioner.course.auditing.preconditions import preconditions_by
from questioner.course.auditing.records import Records
from questioner.course.disagreements.evidence import Answer
from questioner.course.disagreements.findings import Auditor
from questioner.course.labs import open_lab
from questioner.course.options import Format
from questioner.course.regrading.dispatching import Dispatcher
from questioner.course.regrading.disputes import RunningAudit
from questioner.course.regrading.executors import executor_on
from questioner.course.regrading.store import open_store
from questioner.course.rosters import Entry, Student, read_roster
from questioner.course.uploads.trees import Folder
from questioner.homework import Sandbox
from questioner.model.audits import AuditFinding
from questioner.model.errors import QuestionerError
from questioner.model.languages import SUFFIXES, language_of
from questioner.model.question import Question, load
from questioner.sources.notebooks import is_notebook
from questioner.workers.grader import Grader
from questioner.workers.machine import default_workers

PathLike = str | os.PathLike[str]
_LEAST_ANSWERS = 2


class Audit(NamedTuple):
    findings: list[AuditFinding]
    verdicts: Counter[str]
    """Of the answers."""
    usable: int
    """How many of them ran."""
    can_be_reviewed: bool
    """The question's source was given, and the findings are kept beside it."""


def audit(
    question: PathLike,
    answers: Sequence[PathLike] = (),
    *,
    model: str | None = None,
    format: Format | None = None,
    workers: int | None = None,
    progress: Callable[[int], None] = lambda count: None,
) -> Audit:
    """Changes no grade, and no source. Nothing is sent anywhere unless a `model` is named. Raises QuestionerError."""
    if not (answers or model):
        raise QuestionerError("There is nothing to audit against. Give some answers, or --model.")
    entries = [_entries_in(Path(each), format) for each in answers]
    path, workers = Path(question), workers or default_workers()
    has_source = path.is_dir() or path.suffix.lower() in SUFFIXES
    built, records, found = _built(path, model) if has_source else (load(path), Records(path), [])
    with Grader(workers) as grader, tempfile.TemporaryDirectory(prefix="questioner-") as scratch:
        entries += [answers_by(LanguageModel(model, records.folder), built, grader)] if model else []
        with open_store(Path(scratch)) as store, executor_on(grader, workers) as executor:
            own = (each for each in chain(*entries) if each.question in (None, built.slug))
            Dispatcher(store, executor, open_lab(built, Sandbox()), progress).run(own)
            ran = list(filter(None, (Answer.of(row.student.id, row.key, row.result) for row in store.rows())))
            verdicts = store.verdicts()
            if len(ran) < _LEAST_ANSWERS and not found:
                raise _too_few(verdicts, len(ran), records.folder if model else None)
            found += RunningAudit(Auditor(built), ran, store, executor).findings()
    found = [each for each in found if each.id not in records.dismissed()]
    if has_source:
        records.keep(found)
    return Audit(found, verdicts, len(ran), has_source)


def _entries_in(path: Path, format: Format | None) -> Iterator[Entry]:
    if not path.exists():
        raise QuestionerError(f"There is no file or folder named {path}.")
    if path.is_file() and (language_of(path.name) or is_notebook(path.name)):
        return (Entry.of(Student(str(path)), each) for each in Folder(path.parent).items() if each.name == path.name)
    return read_roster(path, format).entries


def _built(path: Path, model: str | None) -> tuple[Question, Records, list[AuditFinding]]:
    """If all that stops the build is promises, it is built with the model's conditions for them."""
    with Builder() as builder:
        found = builder.find_one(path)
        (build,), records = builder.build_all([found]), Records(found.path)
        problems, proposed = build.report.problems, list[AuditFinding]()
        if model and problems and all(each.filter for each in problems):
            proposed, build = preconditions_by(LanguageModel(model, records.folder), problems, found, builder)
    return build.question, records, proposed


def _too_few(verdicts: Counter[str], usable: int, replies: Path | None) -> QuestionerError:
    counts = ", ".join(f"{count} {verdict.replace('_', ' ')}" for verdict, count in verdicts.most_common())
    remedy = f" The model's replies are in {replies}. Delete them to ask again, or name a stronger model." * bool(
        replies
    )
    return QuestionerError(
        f"An audit needs at least {_LEAST_ANSWERS} answers that run, and has {usable} ({counts or 'none'}).{remedy}"
    )
