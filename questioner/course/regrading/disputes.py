"""Finds the classes of input on which many otherwise right submissions agree, against the solution."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from questioner.course.regrading.store import ResultRow

_LEAST_COUNT = 3
_LEAST_SHARE = 0.1
"""Of the submissions that are right, or would be."""


class Dispute(NamedTuple):
    question: str
    constraint: str
    """The sentence that would leave the class out."""
    submissions: int
    """Those that fail on nothing else."""
    calls: str
    expected: str
    actual: str
    """What most of them do on those calls."""
    ids: list[str]


def find_disputes(rows: Iterable[ResultRow]) -> list[Dispute]:
    right: Counter[str] = Counter()
    answers: dict[tuple[str, str], Counter[tuple[str, str, str]]] = defaultdict(Counter)
    ids: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in rows:
        right[row.question] += row.result["verdict"] == "correct"
        if (failure := row.result.get("failure")) and (constraint := failure.get("right_if")):
            calls, actual = "\n".join(failure["calls"]), failure["actual"]
            if actual.startswith("throws "):  # Those who throw the same exception agree, whatever its message.
                actual = actual.partition(":")[0]
            answers[row.question, constraint][calls, failure["expected"], actual] += 1
            ids[row.question, constraint].append(row.student.id)
    disputes = []
    for (question, constraint), counts in answers.items():
        ((answer, agreeing),) = counts.most_common(1)
        if agreeing >= max(_LEAST_COUNT, _LEAST_SHARE * (right[question] + counts.total())):
            disputes.append(Dispute(question, constraint, counts.total(), *answer, ids[question, constraint]))
    return sorted(disputes, key=lambda dispute: (dispute.question, -dispute.submissions))
