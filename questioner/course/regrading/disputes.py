"""Finds the classes of input on which many otherwise right submissions agree, against the solution."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from questioner.course.disagreements.evidence import Answer, gather
from questioner.course.disagreements.findings import Auditor
from questioner.course.regrading.executors import BatchExecutor
from questioner.course.regrading.store import ResultRow, Store
from questioner.model.audits import AuditFinding
from questioner.model.question import Question

_LEAST_COUNT = 3
_LEAST_SHARE = 0.1
"""Of the submissions that are right, or would be."""


class Dispute(NamedTuple):
    question: str
    constraint: str | None
    """The sentence that leaves the class out, if a build with one was shown to pass these submissions."""
    submissions: int
    calls: str
    expected: str
    actual: str
    """What most of them do on those calls."""
    ids: list[str]
    kind: str
    message: str


def find_disputes(
    rows: Iterable[ResultRow], questions: Sequence[Question], store: Store, executor: BatchExecutor
) -> Iterator[Dispute]:
    answers: dict[str, list[Answer]] = defaultdict(list)
    failures: dict[str, Counter[object]] = defaultdict(Counter)
    for row in rows:
        if answer := Answer.of(row.student.id, row.key, row.result):
            answers[row.question].append(answer)
            if failure := row.result.get("failure"):
                failures[row.question][tuple(failure["calls"])] += 1
    audits = [
        (question, RunningAudit(Auditor(question, explains_marks=True), answers[question.slug], store, executor))
        for question in questions
        if _has_a_common_failure(answers[question.slug], failures[question.slug])
    ]
    for question, audit in audits:
        for finding in audit.findings():
            if finding.kind == "solution_differs" or len(finding.would_pass) >= _LEAST_COUNT:
                yield _dispute(question, finding)


def _has_a_common_failure(answers: Sequence[Answer], failures: Counter[object]) -> bool:
    least = max(_LEAST_COUNT, _LEAST_SHARE * sum(each.signature is None for each in answers))
    return max(failures.values(), default=0) >= least


class RunningAudit:
    """It starts at once, so that several can run side by side.

    It is stored like a result, so a regrade with nothing new to grade starts no worker.
    """

    def __init__(self, auditor: Auditor, answers: Sequence[Answer], store: Store, executor: BatchExecutor) -> None:
        self._store, self._executor = store, executor
        self._key = hashlib.sha256(repr([each[:2] for each in answers]).encode(errors="backslashreplace")).hexdigest()
        self._result = store.result(self._key)
        if self._result is None:
            self._running = executor.submit(auditor, [gather(auditor.question, answers, store.code)])

    def findings(self) -> list[AuditFinding]:
        if self._result is None:
            self._executor.finished([self._running])
            (self._result,) = self._running.result()
            self._store.keep([(self._key, self._result)])
        return list(map(AuditFinding.model_validate, self._result["findings"]))


def _dispute(question: Question, finding: AuditFinding) -> Dispute:
    own, largest, *_ = finding.sides
    ids = list(finding.would_pass or largest.ids)
    return Dispute(
        question=question.slug,
        constraint=finding.constraint,
        submissions=len(ids),
        calls=finding.example,
        expected=own.behaviour,
        actual=largest.behaviour,
        ids=ids,
        kind=finding.kind,
        message=finding.message,
    )
