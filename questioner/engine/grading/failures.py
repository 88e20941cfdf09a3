"""Words the result of a submission that failed on a call."""

import hashlib
import textwrap

from questioner.engine.execution.replay import Replay
from questioner.engine.feedback import printed_text
from questioner.engine.feedback.mismatches import explanation_of
from questioner.engine.feedback.transcript import Transcript, clipped
from questioner.engine.grading.attempt import Attempt, ShownFailure
from questioner.engine.grading.rejection import FailedCall
from questioner.engine.grading.scores import NO_CREDIT, Credit
from questioner.engine.languages.linked_notation import legend
from questioner.model.observations import Mismatch
from questioner.model.results import Failure

_TESTS_IN_A_SIGNATURE = 3


def explain(
    attempt: Attempt, failure: ShownFailure, credit: Credit = NO_CREDIT, right_if: str | None = None
) -> FailedCall:
    trial, mismatch = failure
    transcript = Transcript(attempt.question, attempt.language.notation, trial.case.steps, trial.seen)
    printed = printed_text.debugging_output(transcript, mismatch)
    thrown = mismatch.actual.thrown
    place = (
        attempt.assembly.place(thrown.file, thrown.line)
        if thrown and mismatch.aspect in ("HALT", "EXCEPTION")
        else None
    )
    callers = [attempt.assembly.place(each.file, each.line) for each in thrown.callers] if thrown and place else []
    explanation = explanation_of(transcript, mismatch)
    calls = transcript.calls()
    when = "on the last of these calls" if len(calls) > 1 else "on this call"
    if attempt.question.kind == "snippet":
        when = "when it started from these values" if transcript.steps[-1].arguments else "when it ran"
    lines = [
        f"Your code {explanation.summary} {when}:",
        transcript.listing(),
        *(
            printed_text.comparison(transcript, mismatch)
            or [f"Expected: {explanation.expected}", f"Actual:   {explanation.actual}"]
        ),
        *([f"That happened on {place}: {clipped(place.code)}"] if place else []),
        *(f"It was called from {each}: {clipped(each.code)}" for each in filter(None, callers)),
        *filter(None, [explanation.hint, mismatch.actual.complaint and clipped(mismatch.actual.complaint, 1000)]),
        *legend([*calls[-1:], explanation.expected, explanation.actual]),
        *(["On that call your code printed:", textwrap.indent(printed, "    ")] if printed else []),
    ]
    halt = mismatch.actual.halt
    return FailedCall(
        "limit_exceeded" if halt else "incorrect",
        "\n".join(lines),
        credit=NO_CREDIT if halt else credit,
        line=place and place.line,
        rule=halt and halt.lower(),
        attempt=attempt,
        shown=failure,
        failure=Failure(
            calls=calls,
            expected=explanation.expected,
            actual=explanation.actual,
            stdin=transcript.stdin(),
            printed=printed,
            signature=_signature(attempt.replay, mismatch),
            right_if=right_if,
        ),
    )


def _signature(replay: Replay, shown: Mismatch) -> str:
    """Which tests fail, and what it does on the first few. One that only a probe fails goes by the input found."""
    seen = [each.actual for each in replay.mismatches[:_TESTS_IN_A_SIGNATURE] or [shown]]
    answers = [(each.status, each.returned, each.arguments_after) for each in seen]
    facts = [replay.failing or shown.expected.arguments, answers]
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:12]
