"""Advice on a right answer. Each check compares one measure with the solutions' and returns data."""

from collections.abc import Callable, Iterator
from itertools import islice

from radon.complexity import cc_rank

from questioner.engine.feedback.transcript import Transcript, clipped
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.checks.growth import excesses, grows_more_slowly
from questioner.engine.grading.checks.library import classes_used, unfamiliar
from questioner.model.question import Measures
from questioner.model.results import Finding

QualityCheck = Callable[[Attempt, Measures], Iterator[Finding]]

_ALLOCATION_FLOOR = 2048
_MOST_DEAD_LINES = 5
_PRICE_OF_SPEED = ("allocation", "library")
"""A better algorithm than the solution's is not told off for these."""


def complexity(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    if attempt.measures.complexity > attempt.limits["complexity"].soft:
        yours, theirs = attempt.measures.complexity, reference.complexity
        yield Finding(
            check="complexity",
            message=f"Your code has {yours} paths (rank {cc_rank(yours)}); "
            f"the solution has {theirs} (rank {cc_rank(theirs)}).",
            hint="Look for branches that do the same thing, and for special cases that the general one covers.",
            actual=yours,
            reference=theirs,
        )


def source_lines(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    if attempt.measures.has_more_lines_than(attempt.limits["source_lines"].soft):
        yours, theirs = attempt.measures.source_lines, reference.source_lines
        message = f"Your code has {yours} lines, comments and blanks aside; the solution has {theirs}."
        hint = "Look for repeated code, and for variables that are used only once."
        yield Finding(check="source_lines", message=message, hint=hint, actual=yours, reference=theirs)


def class_size(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    yours, theirs = attempt.program.facts.size, reference.size
    if yours > attempt.limits["size"].soft:
        message = f"Your code compiles to {yours} instructions and constants; the solution compiles to {theirs}."
        hint = "Look for a table of values that could be computed."
        yield Finding(check="class_size", message=message, hint=hint, actual=yours, reference=theirs)


def executed_lines(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    yours, theirs = attempt.replay.lines, reference.executed_lines
    if yours > attempt.limits["executed_lines"].soft:
        message = f"Over all the tests your code ran {yours:,} lines; the solution ran {theirs:,}."
        hint = "Look for a loop that could stop sooner, or for work that is done again and again."
        yield Finding(check="executed_lines", message=message, hint=hint, actual=yours, reference=theirs)


def allocation(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    yours, language = attempt.replay.allocated, attempt.language.name
    if yours >= _ALLOCATION_FLOOR and language in attempt.question.tracks:
        theirs = attempt.loaded.allocation(language)
        if yours >= theirs * attempt.question.settings.allocation_failure_multiplier:
            yield Finding(
                check="allocation",
                message=f"On the first tests your code allocated {yours:,} bytes; the solution allocated {theirs:,}.",
                hint="Look for arrays, collections and strings that are copied or built without need.",
                actual=yours,
                reference=theirs,
            )


def growth(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    hint = "Look for a way that needs less work or memory as the input grows."
    for excess in islice(excesses(attempt, are_required=False), 1):
        yield Finding(check="growth", message=str(excess), hint=hint)
    if excused := attempt.excused:
        steps = attempt.question.plan[excused[0]].steps
        seen = attempt.space.plan.observed(excused[0])
        calls = Transcript(attempt.question, attempt.language.notation, steps, seen).calls()
        example = f", such as {clipped(calls[0])}" if len(calls) == 1 else ""
        yield Finding(
            check="growth",
            message=f"Your code is too slow to finish {len(excused)} of the tests with large inputs{example}. "
            "They were skipped, since its cost on smaller inputs shows that it is slow and not stuck.",
            hint=hint,
            actual=len(excused),
            reference=0,
        )


def dead_code(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    dead = attempt.dead_lines
    if len(dead) > attempt.limits["dead_code"].soft:
        for place in dead[:_MOST_DEAD_LINES]:
            yield Finding(
                check="dead_code",
                message=f"No test reaches {place}. Unreached lines: {len(dead)} in your code, "
                f"{reference.dead_lines} in the solution.",
                line=place.line,
                hint="Remove it, or check the condition that leads to it.",
                actual=len(dead),
                reference=reference.dead_lines,
            )


def extra_output(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    if attempt.replay.coverage.printed:
        prints = [call for call in attempt.assembly.walk("call") if call["callee"].name.startswith("print")]
        yield Finding(
            check="extra_output",
            message="Your code prints where the solution prints nothing.",
            line=prints[0].line if prints else None,
            hint="Remove the print statements that you used for debugging.",
            actual=max(1, len(prints)),
            reference=0,
        )


def library(attempt: Attempt, reference: Measures) -> Iterator[Finding]:
    if uses := unfamiliar(attempt):
        place = attempt.assembly.place(uses[0].file, uses[0].line)
        yield Finding(
            check="library",
            message=f"Your code uses {', '.join(use.top_level for use in uses)}, which the solution does not need.",
            line=place and place.line,
            hint="Check that the question is not meant to be solved without that.",
            actual=len(classes_used(attempt.program.facts)),
            reference=len(reference.library),
        )


CHECKS: tuple[QualityCheck, ...] = (
    complexity,
    source_lines,
    class_size,
    executed_lines,
    allocation,
    growth,
    dead_code,
    extra_output,
    library,
)


def collect(attempt: Attempt) -> None:
    if reference := attempt.reference:
        findings = [finding for check in CHECKS for finding in check(attempt, reference)]
        if any(each.check in _PRICE_OF_SPEED for each in findings) and grows_more_slowly(attempt):
            findings = [each for each in findings if each.check not in _PRICE_OF_SPEED]
        attempt.findings += findings
