"""The stages that run a submission beside the reference."""

from collections.abc import Sequence
from itertools import islice

from questioner.engine.execution.overruns import Overruns
from questioner.engine.execution.replay import OutOfTime
from questioner.engine.grading.attempt import Attempt, Rejection, ShownFailure
from questioner.engine.grading.failure_classes import excusing_constraint
from questioner.engine.grading.feedback import HALTS, explain
from questioner.engine.grading.probing import probes
from questioner.engine.grading.scores import FOR_RIGHT_RESULTS, score_of_whole
from questioner.engine.search.exposure import find_exposure
from questioner.engine.search.shrinking import smallest_failure
from questioner.model.observations import Mismatch
from questioner.model.plan import Case
from questioner.model.question import Question

_CPU_MILLIS = 30_000


def cpu_millis_for(question: Question) -> int:
    """The backstop on all of a submission's calls together."""
    return int(_CPU_MILLIS * max(1, question.settings.timeout_multiplier))


def check(attempt: Attempt) -> None:
    try:
        attempt.replay = replay = attempt.runnable.replay(attempt.space.plan, "GRADE")
        overruns = Overruns(attempt.space.oracle, replay)
        mismatches = replay.mismatches or list(islice(overruns.failures(), 1))
    except OutOfTime:
        seconds = cpu_millis_for(attempt.question) // 1000
        message = f"Your code ran for more than {seconds} seconds over all the tests. {HALTS['TIME'][1]}"
        raise Rejection("limit_exceeded", message, rule="time") from None
    if mismatches:
        raise _failure(attempt, attempt.question.plan, mismatches)
    attempt.excused = overruns.excused


def probe(attempt: Attempt) -> None:
    """The author's own solutions define the domain, so they are not probed."""
    if attempt.reference and (exposure := find_exposure(attempt.space, probes(attempt))):
        raise _failure(attempt, exposure.cases, [exposure.mismatch])


def _failure(attempt: Attempt, cases: Sequence[Case], mismatches: Sequence[Mismatch]) -> Rejection:
    attempt.failure = failure = ShownFailure(*smallest_failure(attempt.space, attempt.runnable, cases, mismatches))
    is_stuck = any(each.actual.is_stuck for each in mismatches)
    right_if = None if is_stuck else excusing_constraint(attempt.space, attempt.replay, failure.trial.case)
    score = score_of_whole(attempt.replay.outcomes, attempt.question.answers)
    if all(map(_only_spoils_an_argument, mismatches)):
        score = max(score, FOR_RIGHT_RESULTS)
    return explain(attempt, failure, score, right_if)


def _only_spoils_an_argument(mismatch: Mismatch) -> bool:
    """The result is right, and what is wrong is a change to an argument that the solution leaves alone."""
    return mismatch.aspect == "ARGUMENTS" and mismatch.expected.arguments_after in ((), mismatch.expected.arguments)
