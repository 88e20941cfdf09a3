"""Reads each entry, and has the work that is new graded."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future

from questioner.course.assignments import Ungradable, Work
from questioner.course.handins.collecting import collect_each
from questioner.course.handins.sorting import Unanswered
from questioner.course.homework_assignment import HomeworkAssignment
from questioner.course.labs import Lab
from questioner.course.regrading.executors import BatchExecutor, Results
from questioner.course.regrading.store import Store
from questioner.course.rosters import Entry
from questioner.workers.own_code import own_fingerprint

_BATCH = 32
_BATCHES_A_WORKER = 3
_MOST_WAITING = 1024
_LARGE_WORK_BYTES = 256 << 10


class Dispatcher:
    """Keeps a bounded number of batches under way, so that memory does not grow with the class."""

    def __init__(
        self,
        store: Store,
        executor: BatchExecutor,
        lab: Lab,
        progress: Callable[[int], None],
    ) -> None:
        self._store = store
        self._executor = executor
        self._lab, self._assignments, self._questions = lab, lab.assignments, lab.questions
        self._progress = progress
        self._waiting: dict[str, dict[str, Work]] = {}
        self._running: dict[Future[Results], list[str]] = {}
        self._unfinished: set[str] = set()
        self._read = self._graded = 0

    def run(self, entries: Iterable[Entry]) -> int:
        for self._read, entry in enumerate(entries, 1):
            self._take(entry)
            if self._read % _MOST_WAITING == 0:
                self._send(*self._waiting)
        self._send(*self._waiting)
        for slug in self._assignments if self._lab.title and len(self._assignments) > 1 else ():
            for student in self._store.students_without(slug):
                if slug in self._lab.given_to(student.id):
                    self._refuse(Entry(student), slug, Unanswered())
        self._settle(0)
        return self._graded

    def _take(self, entry: Entry) -> None:
        if entry.question and entry.question not in self._assignments:
            self._refuse(
                entry, entry.question, Ungradable("error", entry.problem or f"There is no question {entry.question}.")
            )
            return
        given = self._lab.given_to(entry.student.id)
        if entry.question and entry.question not in given:
            self._refuse(entry, self._in_place_of(entry.question, given), _of_another_variant(entry.question))
            return
        slugs = [entry.question] if entry.question else given
        among = [each for each in self._questions if each.slug in slugs] if len(slugs) > 1 else ()
        works = collect_each(entry, [self._assignments[slug] for slug in slugs], among)
        if self._lab.pools and not entry.question:
            works |= self._answers_to_other_variants(entry, given)
        if len(slugs) > 1 and not self._lab.title:
            works = self._those_that_are_meant(works)
        answers_none = all(isinstance(each, Unanswered) for each in works.values())
        for slug, work in works.items():
            if isinstance(work, Work):
                self._enrol(entry, slug, work)
            # Another entry of the same student's may have the answer.
            elif not isinstance(work, Unanswered) or answers_none:
                self._refuse(entry, slug, work)

    def _in_place_of(self, slug: str, given: Sequence[str]) -> str:
        return next(own for own, slot in zip(given, self._lab.slots, strict=True) if slug in slot)

    def _answers_to_other_variants(self, entry: Entry, given: Sequence[str]) -> dict[str, Ungradable]:
        """That gets no score, since the draw may have been made from another ID than the download has."""
        works = collect_each(entry, list(self._assignments.values()), self._questions)
        answered = [slug for slug, work in works.items() if isinstance(work, Work) and not work.is_a_guess]
        instead = {self._in_place_of(slug, given): slug for slug in answered}
        return {own: _of_another_variant(other) for own, other in instead.items() if own not in answered}

    def _those_that_are_meant(self, works: dict[str, Work | Ungradable]) -> dict[str, Work | Ungradable]:
        """Nobody need answer the whole of a folder of questions, so nothing is taken for a misnamed answer."""
        meant = {slug: work for slug, work in works.items() if isinstance(work, Work) and not work.is_a_guess}
        reasons = [each for each in works.values() if isinstance(each, Ungradable) and not isinstance(each, Unanswered)]
        return {**meant} or {"": [*reasons, Ungradable("error", "It answers none of the questions.")][0]}

    def _refuse(self, entry: Entry, slug: str, refusal: Ungradable) -> None:
        if not self._store.enrol(entry.student, slug, key := _key(refusal.result), entry.feedback_name):
            self._store.keep([(key, refusal.result)])

    def _enrol(self, entry: Entry, slug: str, work: Work) -> None:
        assignment = self._assignments[slug]
        key = _key(assignment.hash, assignment.identity(work))
        self._store.keep_code(key, assignment.code(work))
        if not self._store.enrol(entry.student, slug, key, entry.feedback_name) and key not in self._unfinished:
            self._unfinished.add(key)
            (batch := self._waiting.setdefault(slug, {}))[key] = work
            # Small batches at first keep every worker busy on a small class, and a homework is slow and large.
            is_full = len(batch) >= min(_BATCH, self._graded // _BATCH + 1)
            is_large = sum(map(len, work.files.values())) > _LARGE_WORK_BYTES
            if is_full or is_large or isinstance(assignment, HomeworkAssignment):
                self._send(slug)

    def _send(self, *slugs: str) -> None:
        for slug in slugs:
            batch = self._waiting.pop(slug)
            self._running[self._executor.submit(self._assignments[slug], list(batch.values()))] = list(batch)
            self._settle(_BATCHES_A_WORKER * self._executor.size)
        self._progress(self._read - len(self._unfinished))

    def _settle(self, most_running: int) -> None:
        while len(self._running) > most_running:
            for future in self._executor.finished(self._running):
                keys = self._running.pop(future)
                self._store.keep(zip(keys, future.result(), strict=True))
                self._unfinished.difference_update(keys)
                self._graded += len(keys)
            self._progress(self._read - len(self._unfinished))


def _of_another_variant(slug: str) -> Ungradable:
    return Ungradable("error", f"This answers {slug}, which is not the question that was drawn for this student's ID.")


def _key(*parts: object) -> str:
    """It covers Questioner's own code, so no release ever reuses a result that another one stored."""
    return hashlib.sha256(
        repr((own_fingerprint(), sys.version_info[:2], *parts)).encode(errors="backslashreplace")
    ).hexdigest()
