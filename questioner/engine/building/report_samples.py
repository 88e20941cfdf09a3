"""Picks values from a plan that show an author what each parameter is given."""

from bisect import bisect_left
from itertools import accumulate

from questioner.engine.building.draft import Draft
from questioner.engine.domain.constraints import Stating
from questioner.engine.feedback.transcript import Transcript, clipped
from questioner.engine.inputs.value_types.base import spread
from questioner.model.shapes import CONSTRUCTOR
from questioner.model.values import Value

_SHOWN = 6
_LONGEST = 80
_TESTS_OF_A_KIND, _STEPS_OF_A_TEST = 12, 6


def sample_inputs(draft: Draft) -> dict[str, tuple[str, ...]]:
    """From the start of the plan, where its simplest values are, to its end."""
    question, notation = draft.question, draft.control.language.notation
    values: dict[tuple[int, int], dict[Value, None]] = {}
    for step in (step for case in question.plan for step in case.steps):
        for position, value in enumerate(step.inputs):
            if not any(part.is_drawn or part.kind == "receiver" for part in value.walk()):
                values.setdefault((step.operation, position), {})[value] = None
    samples = {}
    for (index, position), distinct in sorted(values.items()):
        operation, ordered = question.interface.operations[index], list(distinct)
        method = question.class_name if operation.shape.name == CONSTRUCTOR else operation.shape.written_name
        chosen = [ordered[at] for at in spread(len(ordered), min(_SHOWN, len(ordered)))]
        name = "typed lines" if chosen[0].kind == "stdin" else Stating(operation).names[position]
        shown = (notation.result(each._replace(kind="list") if each.kind == "stdin" else each, {}) for each in chosen)
        samples[f"{method}: {name}"] = tuple(clipped(text, _LONGEST) for text in shown)
    return samples


def sample_tests(draft: Draft) -> tuple[tuple[str, str], ...]:
    """Those that first kill a mutant, and some from all over the plan."""
    question, notation = draft.question, draft.control.language.notation
    ends = list(accumulate(len(case.steps) for case in question.plan))
    killers = sorted({bisect_left(ends, mutant.killed_at) for mutant in question.mutants if mutant.killed_at})
    chosen = {*killers[:_TESTS_OF_A_KIND], *spread(len(ends), min(_TESTS_OF_A_KIND, len(ends)))}
    tests = []
    for at in sorted(chosen & {*range(len(ends))}):
        trial = draft.space.plan.prefix(at, _STEPS_OF_A_TEST)
        transcript = Transcript(question, notation, trial.case.steps, trial.seen)
        calls = "\n".join(clipped(call, 2 * _LONGEST) for call in transcript.calls())
        tests.append((calls, clipped(transcript.outcome(trial.seen[-1], is_students=False), 2 * _LONGEST)))
    return tuple(tests)


def supplied_calls(draft: Draft) -> tuple[str, ...]:
    """Those from the author's fixed lists. What a random generator yields is among the other samples."""
    operations = draft.question.interface.operations
    calls: list[str] = []
    for at, case in enumerate(draft.question.plan):
        listed = [
            step.authored
            and operations[step.operation].domain.fixed is not None
            and operations[step.operation].domain.random is None
            for step in case.steps
        ]
        if any(listed) and len(calls) < _TESTS_OF_A_KIND:
            trial = draft.space.plan.prefix(at, listed.index(True) + 1)
            calls.append(clipped(draft.transcript(trial.case.steps, trial.seen).calls()[-1], 2 * _LONGEST))
    return tuple(dict.fromkeys(calls))
