"""The stage that stops enumerated answers."""

from collections.abc import Iterator

from questioner.engine.grading.attempt import Compiled
from questioner.engine.grading.rejection import Rejection

_ADVICE = "Look for a rule that covers every input, rather than listing cases one by one."


def check(submission: Compiled) -> None:
    for rule, actual in _measures(submission):
        limit = submission.limits.get(rule)
        if limit and limit.hard is not None and actual > limit.hard:
            message = f"Your code has {actual} {limit.unit}, and this question allows at most {limit.hard}. {_ADVICE}"
            raise Rejection("limit_exceeded", message, rule=rule)


def _measures(submission: Compiled) -> Iterator[tuple[str, int]]:
    yield "complexity", submission.measures.complexity
    yield "size", submission.program.facts.size
    if (lines := submission.limits.get("source_lines")) and submission.measures.has_more_lines_than(lines.hard or 0):
        yield "source_lines", submission.measures.source_lines
