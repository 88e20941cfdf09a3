"""The stage that runs a submission beside the reference."""

from collections import Counter
from collections.abc import Sequence

from questioner.grading.attempt import Attempt
from questioner.grading.feedback import explain
from questioner.grading.shrinking import smallest_failure
from questioner.grading.wording import Transcript

BEST_WRONG_SCORE = 0.9


def check(attempt: Attempt) -> None:
    attempt.replay = replay = attempt.runnable.replay(attempt.exam.recording, "GRADE")
    if replay.mismatches:
        trial, mismatch = smallest_failure(attempt.exam, attempt.runnable, attempt.question.plan, replay.mismatches)
        transcript = Transcript(attempt.question, attempt.language.notation, trial.case.steps, trial.seen)
        raise explain(attempt, transcript, mismatch, partial_credit(replay.outcomes, attempt.question.answers))


def partial_credit(outcomes: str, answers: Sequence[int]) -> float:
    """Each distinct right answer weighs the same, and the share that one constant answer would earn counts as 0."""
    cases = Counter(answers)
    passed = Counter(answer for answer, outcome in zip(answers, outcomes, strict=True) if outcome == ".")
    earned = sum(passed[answer] / count for answer, count in cases.items())
    return round(BEST_WRONG_SCORE * max(0.0, earned - 1) / max(1, len(cases) - 1), 3)
