"""The stage that requires recursion where the question asks for it."""

from dataclasses import replace

from mutators.syntax import LOOPS
from questioner.engine.execution.replay import OutOfTime
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.checks.own_calls import OwnCalls
from questioner.engine.grading.rejection import Rejection

# A self-call that only flips a sign or swaps two arguments reaches two depths: 0 and 1.
_DEPTHS_OF_REAL_RECURSION = 3


def check(attempt: Attempt) -> None:
    if attempt.reference and (depths := attempt.reference.recursion_depths) and (lack := _lack(attempt, depths)):
        message = f"Your code gives the right answers, but this question asks for recursion, and {lack}."
        raise Rejection("constraint_failed", message, rule="recursion")


def _lack(attempt: Attempt, reference_depths: int) -> str | None:
    if is_recursive(attempt, reference_depths):
        calls, asked = OwnCalls(attempt.assembly), attempt.question.rules.recursive_methods
        return next((f"your {each} has none" for each in asked if not calls.may_recurse(each)), None)
    if max(attempt.replay.coverage.recursion_depths, default=0) > 0:
        return "its recursive calls do not do the work"
    return f"no {attempt.question.terms.function} of yours calls itself"


def is_recursive(attempt: Attempt, reference_depths: int) -> bool:
    """Whether the program recurses, to a depth that follows its input if it also loops, and needs to."""
    depths = attempt.replay.coverage.recursion_depths
    if max(depths, default=0) == 0:
        return False
    if any(attempt.assembly.walk(*LOOPS)) and len(depths) < min(reference_depths, _DEPTHS_OF_REAL_RECURSION):
        return False
    try:
        return not replace(attempt.runnable, role="WITHOUT_RECURSION").replay(attempt.space.plan, "FIRST").passed
    except OutOfTime:
        return True
