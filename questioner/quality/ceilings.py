"""The stage that stops enumerated answers. The floors keep it from ever stopping an honest solution."""

from questioner.grading.attempt import Attempt, Rejection

_COMPLEXITY_FLOOR = 16
_SOURCE_LINES_FLOOR = 200
_SIZE_FLOOR = 1000
_SIZE_MULTIPLIER = 16
_ADVICE = "Look for a rule that covers every input, rather than listing cases one by one."


def check(attempt: Attempt) -> None:
    if (reference := attempt.reference) is None:
        return
    settings = attempt.question.settings
    size = attempt.program.facts.size
    most_paths = max(_COMPLEXITY_FLOOR, settings.max_complexity_multiplier * reference.complexity)
    most_lines = max(_SOURCE_LINES_FLOOR, settings.max_line_count_multiplier * reference.source_lines)
    for rule, unit, actual, ceiling in (
        ("complexity", "paths", attempt.complexity, most_paths),
        ("size", "instructions", size, max(_SIZE_FLOOR, _SIZE_MULTIPLIER * reference.size)),
        ("source_lines", "lines", attempt.source_lines, most_lines),
    ):
        if actual > (limit := int(ceiling)):
            message = f"Your code has {actual} {unit}, and this question allows at most {limit}. {_ADVICE}"
            raise Rejection("limit_exceeded", message, rule=rule)
