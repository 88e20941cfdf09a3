"""Finds answers that depend on the order in which a hash table happens to iterate."""

import re
from dataclasses import replace

from questioner.engine.authoring.problems import problem
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants import remedies
from questioner.engine.execution.recording import Recording
from questioner.engine.feedback.mismatches import explanation_of
from questioner.engine.inputs.sizes import weight
from questioner.model.observations import Mismatch
from questioner.model.shapes import CONSTRUCTOR

_TABLES = re.compile(r"java\.util\.(?:Hash)?(?:Map|Set)|set|frozenset")


def with_hash_order_settled(draft: Draft, sample: Recording) -> Draft:
    """Any order is accepted where that settles it. Otherwise the author must decide."""
    uses, interface = draft.programs.reference.program.facts.references, draft.question.interface
    has_tables = any(_TABLES.fullmatch(name) for name in (*interface.class_names, *(use.owner for use in uses)))
    if not has_tables or draft.control.comment_lines("hash order"):
        return draft
    while differences := _differences(draft, sample := draft.space.oracle.record(sample.cases, "DRAFT")):
        operations = list(draft.question.interface.operations)
        failure = min(differences, key=lambda each: weight(sample.cases[each.case_index].steps[: each.step_index + 1]))
        index = sample.cases[failure.case_index].steps[failure.step_index].operation
        if operations[index].comparison.is_unordered:
            raise _undecided(draft, sample, failure)
        operations[index] = operations[index].with_comparison(is_unordered=True)
        draft, shape = draft.with_operations(operations), operations[index].shape
        if shape.name != CONSTRUCTOR:
            message = f"`{shape.name}` may give its items in any order, since the solution's is a hash table's."
            draft = draft.noting(draft.remark("order", message, shape.line))
    return draft


def _differences(draft: Draft, sample: Recording) -> list[Mismatch]:
    """Rounding may differ too, when numbers are added in another order, so extreme cases do not count."""
    replay = replace(draft.programs.reference, role="REORDERED").replay(sample, "PROBE")
    ordinary = (each for each in replay.mismatches if sample.cases[each.case_index].size != "EXTREME")
    differences = [each for each in ordinary if each.aspect not in ("HALT", "AUTHOR", "ODDS")]
    is_steady = not differences or draft.programs.reference.replay(sample, "PROBE").passed
    return differences if is_steady else []


def _undecided(draft: Draft, sample: Recording, failure: Mismatch) -> Exception:
    trial = sample.prefix(failure.case_index, failure.step_index + 1)
    transcript = draft.transcript(trial.case.steps, trial.seen)
    explanation, operation = explanation_of(transcript, failure), transcript.last_operation
    message = (
        f"The solution's answer depends on the order in which a hash table iterates:\n{transcript.listing()}\n"
        f"In one order: {explanation.expected}\nIn another:   {explanation.actual}\n"
        "Choose an order, use it in the solution and say so in the description. Or are both right? "
        f"{remedies.for_several_answers(draft, operation)}\n"
        "If students must match the order of the language's own tables, add this comment instead:\n"
        f"    {draft.terms.comment} hash order"
    )
    return problem("several_answers", message, draft.control.path, operation.shape.line or None)
