"""Checks that the reference agrees with itself, and with the author's other solutions."""

import re
from collections.abc import Sequence

from questioner.engine.authoring.problems import problem
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants import remedies
from questioner.engine.execution.oracle import disputed_cases
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import Runnable
from questioner.engine.feedback.mismatches import explanation_of
from questioner.engine.search.shrinking import smallest_failure
from questioner.model.observations import Mismatch
from questioner.model.operations import Operation
from questioner.model.plan import Case

ANOTHER_SEED = 1 << 20


def require_one_answer(draft: Draft, cases: Sequence[Case]) -> None:
    """Runs the reference twice, with different random numbers and different identity hash codes."""
    recording = draft.space.oracle.record(cases, random_seed=ANOTHER_SEED)
    _, reference = draft.solutions()[0]
    for mismatch in reference.replay(recording, "FIRST").mismatches:
        if mismatch.aspect != "HALT":
            length = mismatch.step_index + 1
            transcript = draft.transcript(
                cases[mismatch.case_index].steps[:length], recording.observed(mismatch.case_index)[:length]
            )
            explanation = explanation_of(transcript, mismatch)
            if mismatch.aspect == "AUTHOR" and transcript.last_operation.comparison.check:
                own = f"the solution's own answer, {explanation.actual}"
                message = f"Your {draft.terms.check} rejects {own}, or fails on it:"
                message += f"\n{transcript.listing()}"
                if draft.question.platform == "python" and transcript.last_operation.comparison.checks_own_types:
                    message += (
                        "\nIt can use only the attributes that students write, and their methods without arguments."
                    )
                raise problem("check", message, draft.control.path, draft.control.subject.line)
            message = (
                f"The solution gives two answers for one input:\n{transcript.listing()}\n"
                f"First:  {explanation.expected}\nSecond: {explanation.actual}\n"
                + _cause(draft, transcript.last_operation, mismatch)
            )
            raise problem("nondeterministic", message, draft.control.path, draft.control.subject.line)


def _cause(draft: Draft, operation: Operation, mismatch: Mismatch) -> str:
    if mismatch.actual.complaint is not None or mismatch.aspect == "AUTHOR":
        return f"Your own check rejects the solution: {mismatch.actual.complaint or 'it gave no message.'}"
    if operation.needs_receiver and not operation.parameters and makes_random_numbers(draft):
        return remedies.for_a_random_object(draft, operation)
    if draft.question.platform == "python":
        causes = "Look for randomness, and for a global variable or a default value that one call leaves to the next."
        return f"{causes}\nAre several answers right? {remedies.for_several_answers(draft, operation)}"
    generators = " Generators must take all their randomness from the Random that they are given."
    return (
        "Look for randomness, for hashCode or toString inherited from Object, and for the order of a HashMap whose "
        "keys have no hashCode of their own."
        + (generators if draft.question.interface.generators else "")
        + f"\nAre several answers right? {remedies.for_several_answers(draft, operation)}"
    )


def makes_random_numbers(draft: Draft) -> bool:
    uses = draft.programs.reference.program.facts.references
    return any(re.search(r"(?i)random|shuffle", use.owner + use.name) for use in uses)


def disputed(draft: Draft, recording: Recording, *, is_fatal: bool) -> set[int]:
    """The cases that some solution does not pass. If `is_fatal`, only large and extreme ones may be among them."""
    indices: set[int] = set()
    for file, solution in draft.solutions():
        replay = solution.replay(recording, "ALL")
        serious = [each for each in replay.mismatches if _is_ordinary(recording.cases[each.case_index], each)]
        if is_fatal and serious:
            raise file.problem("disagreement", _disagreement(draft, solution, recording, serious), file.subject)
        indices |= disputed_cases(replay)
    return indices


def _is_ordinary(case: Case, mismatch: Mismatch) -> bool:
    is_probe = any(step.disturbs for step in case.steps)
    return not is_probe and (case.size == "PLAIN" or (case.size == "LARGE" and mismatch.aspect != "HALT"))


def _disagreement(draft: Draft, solution: Runnable, recording: Recording, failures: Sequence[Mismatch]) -> str:
    trial, mismatch = smallest_failure(draft.space, solution, recording.cases, failures, asks_peers=False)
    transcript = draft.transcript(trial.case.steps, trial.seen)
    explanation, control = explanation_of(transcript, mismatch), draft.terms.control
    return (
        f"This solution disagrees with the {control}:\n{transcript.listing()}\n"
        f"{control.capitalize()}: {explanation.expected}\nThis solution: {explanation.actual}\n"
        "Fix the one that is wrong. "
        f"If the question does not cover this input, rule it out with {draft.terms.filter}."
    )
