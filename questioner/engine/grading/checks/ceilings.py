"""The stage that stops enumerated answers."""

from collections.abc import Iterator

from questioner.engine.grading.attempt import Attempt, Rejection

_ADVICE = "Look for a rule that covers every input, rather than listing cases one by one."


def check(attempt: Attempt) -> None:
    for rule, actual in _measures(attempt):
        limit = attempt.limits.get(rule)
        if limit and limit.hard is not None and actual > limit.hard:
            message = f"Your code has {actual} {limit.unit}, and this question allows at most {limit.hard}. {_ADVICE}"
            raise Rejection("limit_exceeded", message, rule=rule)


def _measures(attempt: Attempt) -> Iterator[tuple[str, int]]:
    yield "complexity", attempt.complexity
    yield "size", attempt.program.facts.size
    if (lines := attempt.limits.get("source_lines")) and attempt.has_more_lines_than(lines.hard or 0):
        yield "source_lines", attempt.source_lines
