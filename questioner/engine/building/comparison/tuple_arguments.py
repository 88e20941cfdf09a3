"""Decides which Python functions are given tuples as well as lists."""

from collections.abc import Sequence

from questioner.engine.building.draft import Draft
from questioner.engine.building.sampled_calls import calls_of
from questioner.engine.execution.recording import Recording
from questioner.engine.inputs.value_types.containers import ANY_SEQUENCE, as_tuple
from questioner.model.plan import Case

_CALLS = 40


def with_tuples(draft: Draft, sample: Recording) -> Draft:
    """A hint such as `Sequence` allows them, but the solution's answer must not depend on which it is given."""
    return draft.with_operations(
        each.with_domain(takes_tuples=True) if _treats_tuples_as_lists(draft, index, sample) else each
        for index, each in enumerate(draft.question.interface.operations)
    )


def _treats_tuples_as_lists(draft: Draft, index: int, sample: Recording) -> bool:
    parameters = draft.question.interface.operations[index].parameters
    if not (positions := [at for at, shape in enumerate(parameters) if shape.name in ANY_SEQUENCE]):
        return False
    calls = [each for each in calls_of(index, sample.trials, draft) if not each.crashes]
    calls = calls[:: 1 + len(calls) // _CALLS]
    again = draft.space.oracle.record([_given_tuples(each.trial.case, positions) for each in calls], "PROBE")
    pairs = zip(calls, again.observations, strict=True)
    return all(call.seen.answer == seen[-1].answer for call, seen in pairs)


def _given_tuples(case: Case, positions: Sequence[int]) -> Case:
    *earlier, last = case.steps
    arguments = tuple(as_tuple(each) if at in positions else each for at, each in enumerate(last.arguments))
    return case._replace(steps=(*earlier, last._replace(arguments=arguments)))
