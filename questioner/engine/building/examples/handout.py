"""Runs each sample run and piece of sample code in a description, and says which could not be run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mutators.syntax import Node
from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.building.draft import Draft
from questioner.engine.building.examples import sample_code
from questioner.engine.building.examples.sample_runs import SampleRun, program_in
from questioner.engine.building.sample_outcome import CannotRun, Outcome
from questioner.engine.description.answer_rules import offer_of_any_answer
from questioner.engine.description.displays import Display, displays_in, files_shown
from questioner.engine.feedback.transcript import clipped
from questioner.model.results import Remark

_CALL_IN_PROSE = re.compile(r"`([\w.]+\([^`]*\));?`[^`.]*$")
_LONGEST_QUOTATION = 60


def with_samples_run(draft: Draft) -> Draft:
    """Those that the solution agrees with become cases. Raises Unbuildable if it contradicts one."""
    outcomes, notes = list[Outcome](), []
    for display, output in _with_their_output(draft):
        try:
            outcomes += filter(None, [_outcome(display, output, draft)])
        except CannotRun as reason:
            notes.append(_remark("example", f"This example is not run, because {reason}.", display, draft))
    agreed, problems = [each for each in outcomes if not each.difference], []
    for outcome in outcomes:
        if outcome.difference and _is_superseded(outcome, agreed, draft):
            message = (
                "This example is not tested: the solution does otherwise, as a later part of the description does."
            )
            notes.append(_remark("example", message, outcome.display, draft))
        elif outcome.difference and not _has_several_answers(outcome, draft):
            shown, given = map(clipped, outcome.difference)
            message = f"This example shows {shown}, where the solution gives {given}.\nCorrect the one that is wrong."
            problems.append(_remark("example_mismatch", message, outcome.display, draft))
    if problems:
        raise Unbuildable(*dict.fromkeys(problems))
    return replace(draft.noting(*notes), sample_runs=tuple(agreed))


def _with_their_output(draft: Draft) -> Iterator[tuple[Display, Display | None]]:
    """Sample code comes with the display that shows what it prints. The prose may hold the code, if it is one call."""
    pending = [each for each in displays_in(draft.control.text_with_examples) if each.kind != "data"]
    while pending:
        display = pending.pop(0)
        call = _CALL_IN_PROSE.search(display.lead)
        if display.kind != "output" and _statements(display, draft):
            has_output = pending and pending[0].part == display.part and pending[0].kind != "code"
            has_output = has_output and not pending[0].typed  # That is a sample run in its own right.
            yield display, pending.pop(0) if has_output and not _statements(pending[0], draft) else None
        elif display.kind == "code":
            if "print" in display.text and pending and pending[0].kind != "code" and not pending[0].lead:
                del pending[:1]  # It is an aside, and so is its output.
        elif call and not display.typed and _statements(code := display._replace(text=f"{call[1]};"), draft):
            yield code, display
        else:
            yield display, None


def _statements(display: Display, draft: Draft) -> list[Node]:
    return sample_code.statements_in(display.text, draft)


def _outcome(display: Display, output: Display | None, draft: Draft) -> Outcome | None:
    if (output or display.kind != "output") and (statements := _statements(display, draft)):
        return sample_code.outcome_of(statements, display, output, draft)
    program, files = program_in(draft), files_shown(draft.control.description)
    if program is not None and (outcome := SampleRun(display, program, files, draft).outcome()):
        return outcome
    if display.kind == "output":
        raise CannotRun("it is not clear which code prints it")
    return None


def _is_superseded(outcome: Outcome, agreed: Sequence[Outcome], draft: Draft) -> bool:
    """By one under a later heading, or by another with the same input, as when a template's output is shown first."""
    later = (each for each in agreed if each.display.part > outcome.display.part or each.case == outcome.case)
    interface = draft.question.interface
    uses = {at for at in outcome.operations if not interface.is_maker(interface.operations[at])} or outcome.operations
    return any(each.operations & uses for each in later)


def _has_several_answers(outcome: Outcome, draft: Draft) -> bool:
    operations = draft.question.interface.operations
    has_a_hook = any(operations[at].comparison.has_own_judge for at in outcome.operations)
    is_unordered = any(operations[at].comparison.is_unordered for at in outcome.operations)
    return has_a_hook or is_unordered or offer_of_any_answer(draft.control.description) is not None


def _remark(kind: str, message: str, display: Display, draft: Draft) -> Remark:
    lines = [line for line in display.text.split("\n") if line.strip()] or [""]
    quotation = clipped(" / ".join(map(str.strip, lines[:3])), _LONGEST_QUOTATION)
    return draft.remark(kind, f"{message}\n    {quotation}", draft.line_of_display(lines))
