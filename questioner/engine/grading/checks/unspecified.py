"""Tells a right answer where it differs from the solution on inputs that are in doubt. That costs nothing."""

from contextlib import suppress
from functools import partial

from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import OutOfTime
from questioner.engine.feedback.mismatches import explanation_of
from questioner.engine.feedback.transcript import Transcript, clipped
from questioner.engine.grading.attempt import Attempt
from questioner.engine.search.space import SearchSpace
from questioner.model.observations import Mismatch
from questioner.model.question import DoubtfulTests
from questioner.model.results import Finding


def check(attempt: Attempt) -> None:
    """It comes last, so that nothing which happens here can touch the verdict."""
    for tests in attempt.question.doubtful if attempt.reference else ():
        recording = attempt.space.kept(("doubtful", tests.doubt.id), partial(_recorded, attempt.space, tests))
        with suppress(OutOfTime):
            replay = attempt.runnable.replay(recording, "PROBE", wants_sites=False)
            hangs = (
                each.halt for each in replay.overruns if each.halt and tests.cases[each.case_index].size == "PLAIN"
            )
            if mismatch := min((*replay.mismatches, *hangs), key=lambda each: each.case_index, default=None):
                attempt.findings.append(_finding(attempt, tests, recording, mismatch))


def _recorded(space: SearchSpace, tests: DoubtfulTests) -> Recording:
    rulings = (each for each in space.question.domain.rulings if each.doubt != tests.doubt.id)
    return space.under(rulings).oracle.record(tests.cases)


def _finding(attempt: Attempt, tests: DoubtfulTests, recording: Recording, mismatch: Mismatch) -> Finding:
    trial = recording.up_to(mismatch)
    transcript = Transcript(attempt.question, attempt.language.notation, trial.case.steps, trial.seen)
    explanation = explanation_of(transcript, mismatch)
    return Finding(
        check="unspecified",
        message=f"The question does not say what {clipped('; '.join(transcript.calls()))} should do. "
        f"The solution: {explanation.expected}. Your code: {explanation.actual}.",
        hint="This costs no marks.",
        doubt=tests.doubt.id,
    )
