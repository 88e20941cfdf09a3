"""The stage that requires recursion where the question asks for it."""

from dataclasses import replace

from mutators.syntax import LOOPS
from questioner.engine.execution.replay import OutOfTime
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.rejection import Rejection

# A self-call that only flips a sign or swaps two arguments reaches two depths: 0 and 1.
_DEPTHS_OF_REAL_RECURSION = 3


def check(attempt: Attempt) -> None:
    if (
        attempt.reference
        and attempt.reference.recursion_depths
        and not is_recursive(attempt, attempt.reference.recursion_depths)
    ):
        has_token_call = max(attempt.replay.coverage.recursion_depths, default=0) > 0
        detail = (
            "its recursive calls do not do the work"
            if has_token_call
            else f"no {attempt.question.terms.function} of yours calls itself"
        )
        message = f"Your code gives the right answers, but this question asks for recursion, and {detail}."
        raise Rejection("constraint_failed", message, rule="recursion")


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
