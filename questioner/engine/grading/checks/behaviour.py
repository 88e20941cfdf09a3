"""The stages that run a submission beside the reference."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from questioner.engine.execution.overruns import Overruns
from questioner.engine.execution.replay import NOT_RUN, OutOfTime, Replay, Runnable
from questioner.engine.feedback.mismatches import HALTS
from questioner.engine.grading.attempt import Attempt, Compiled, ShownFailure
from questioner.engine.grading.checks.fresh_inputs import fresh_inputs
from questioner.engine.grading.checks.skipped_tests import finished_too_little, hang_in_untested_code
from questioner.engine.grading.checks.slips import with_slips_forgiven
from questioner.engine.grading.failure_classes import failing_class
from questioner.engine.grading.failures import explain
from questioner.engine.grading.probing import probes
from questioner.engine.grading.rejection import Rejection
from questioner.engine.grading.scores import FOR_A_CHANGED_ARGUMENT, FOR_A_SLIP, Credit, credit_for_whole, share_right
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.search.exposure import find_exposure
from questioner.engine.search.loop import Allowance
from questioner.engine.search.shrinking import smallest_failure
from questioner.engine.search.space import SearchSpace
from questioner.model.observations import Mismatch
from questioner.model.plan import Case
from questioner.model.question import Question

_CPU_MILLIS = 30_000
_SPECIAL_CASES = ("null", "empty", "zero", "negative", "not-positive")


def cpu_millis_for(question: Question) -> int:
    """The backstop on all of a submission's calls together."""
    return int(_CPU_MILLIS * max(1, question.settings.timeout_multiplier))


def run_the_plan(submission: Compiled, runnable: Runnable) -> Attempt:
    try:
        attempt = submission.run_as(runnable.replay(submission.space.plan, "GRADE"))
        overruns = Overruns(attempt.space.oracle, attempt.replay)
        mismatches = attempt.replay.mismatches or list(islice(overruns.failures(), 1))
        if not mismatches and overruns.excused and (hang := hang_in_untested_code(attempt, overruns)):
            mismatches = [hang]
        forgiving = with_slips_forgiven(attempt, mismatches)
    except OutOfTime:
        seconds = cpu_millis_for(submission.question) // 1000
        message = f"Your code ran for more than {seconds} seconds over all the tests. {HALTS['TIME'][1]}"
        raise Rejection("limit_exceeded", message, rule="time") from None
    if forgiving:
        raise _failure_with_slips(attempt, *forgiving)
    if mismatches:
        raise _failure(attempt, attempt.question.plan, mismatches)
    attempt.excused = overruns.excused
    if attempt.reference and finished_too_little(attempt):
        count = len(attempt.question.plan)
        message = (
            f"Your code finished only {count - len(attempt.excused)} of the {count} tests, which is too few to tell it "
            f"from a wrong answer. It was too slow for all the larger inputs. {HALTS['LINES'][1]}"
        )
        raise Rejection("limit_exceeded", message, rule="lines")
    return attempt


def probe(attempt: Attempt) -> None:
    """The author's own solutions define the domain, so they are not probed."""
    if attempt.reference and (exposure := find_exposure(attempt.space, probes(attempt))):
        raise _failure(attempt, exposure.cases, [exposure.mismatch])


def probe_afresh(attempt: Attempt) -> None:
    """A submission that passes the plan and fails here is scored here, since the plan may be all that it knows."""
    if not (attempt.reference and (recording := fresh_inputs(attempt))):
        return
    with suppress(OutOfTime):
        replay = attempt.runnable.replay(recording, "PROBE", wants_sites=False)
        if exposure := find_exposure(attempt.space, [Allowance([replay])]):
            finished = [at for at, outcome in enumerate(replay.outcomes) if outcome != NOT_RUN]
            answers = [tuple(seen.answer for seen in recording.observations[at]) for at in finished]
            share = share_right(replay.outcomes.replace(NOT_RUN, ""), answers)
            raise _failure(attempt, exposure.cases, [exposure.mismatch], credit_for_whole(share))


def _failure(
    attempt: Attempt, cases: Sequence[Case], mismatches: Sequence[Mismatch], credit: Credit | None = None
) -> Rejection:
    failure = ShownFailure(*smallest_failure(attempt.space, attempt.runnable, cases, mismatches))
    is_stuck = any(each.actual.is_stuck for each in mismatches)
    failing = None if is_stuck else failing_class(attempt.space, attempt.replay, failure.trial.case)
    is_special = failing is not None and failing.kind in _SPECIAL_CASES
    credit = credit or _credit_for(attempt.replay, attempt.question, fails_one_class=is_special)
    if all(map(_only_spoils_an_argument, mismatches)):
        credit = max(credit, FOR_A_CHANGED_ARGUMENT)
    return explain(attempt, failure, credit, failing.excluded_by.sentence if failing else None)


def _failure_with_slips(attempt: Attempt, space: SearchSpace, forgiven: Replay) -> Rejection:
    """A wrong result is shown before any slip."""
    plan = attempt.question.plan
    if forgiven.passed:
        return _failure(attempt, plan, attempt.replay.mismatches, FOR_A_SLIP)
    failure = ShownFailure(*smallest_failure(space, attempt.runnable, plan, forgiven.mismatches))
    # So that no part is taken for wrong because of a slip.
    excused = replace(attempt, loaded=LoadedQuestion(space), replay=forgiven)
    return explain(excused, failure, _credit_for(forgiven, attempt.question).less_a_slip())


def _credit_for(on_the_plan: Replay, question: Question, *, fails_one_class: bool = False) -> Credit:
    fails_an_example = not set(question.examples).isdisjoint(on_the_plan.failing)
    share = share_right(on_the_plan.outcomes, question.answers) if on_the_plan.failing else 1
    return credit_for_whole(share, fails_an_example=fails_an_example, fails_one_class=fails_one_class)


def _only_spoils_an_argument(mismatch: Mismatch) -> bool:
    """The result is right, and what is wrong is a change to an argument that the solution leaves alone."""
    return mismatch.aspect == "ARGUMENTS" and mismatch.expected.arguments_after in ((), mismatch.expected.arguments)
