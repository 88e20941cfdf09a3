"""Settles what is compared of a call, so that nothing is demanded which is only the solution's way of working."""

from collections.abc import Iterator, Sequence

from questioner.engine.building.comparison.hash_order import with_hash_order_settled
from questioner.engine.building.comparison.tuple_arguments import with_tuples
from questioner.engine.building.comparison.wording import with_wording
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.building.plan.agreement import ANOTHER_SEED, makes_random_numbers
from questioner.engine.building.plan.case_source import CaseSource
from questioner.engine.building.sampled_calls import Call, calls_of
from questioner.engine.description import answer_rules
from questioner.engine.domain.constraints import Stating
from questioner.engine.execution.recording import Recording, Trial
from questioner.engine.execution.replay import Replay
from questioner.engine.inputs.plain_values import sort_of
from questioner.model.interface import Interface
from questioner.model.operations import Operation
from questioner.model.plan import Identity
from questioner.model.shapes import VOID

_RESULT_DEMANDS = {
    "EXACT": "must return one of the nodes that it is given, and not a copy.",
    "REUSE": "must reuse the nodes that it is given.",
    "COPY": "must return only new nodes.",
}


def compared(draft: Draft, wrong_answers: Sequence[WrongProgram], planned: Sequence[Trial] = ()) -> Draft:
    """Whatever alone shows one of the author's wrong answers to be wrong is compared.

    `planned` are cases from an earlier plan, on which the solution did something that a sample had missed.
    """
    sample, interface = CaseSource(draft).sample(), draft.question.interface
    trials = [*sample.trials, *planned]
    replays = [each.runnable.replay(sample, "PROBE") for each in wrong_answers]
    varying, printers = _varying_operations(draft, sample), printers_in(trials, draft)
    # A wrong answer that passes so far may be one whose only mistake is to share its state.
    may_share = not (answer_rules.asks_for_isolation(draft.control.description) or any(it.passed for it in replays))
    operations, demands = [], []
    for index, original in enumerate(interface.operations):
        calls = calls_of(index, trials, draft)
        changed = _changed_arguments(calls)
        identity = _identity(original, calls, changed, draft.control.description)
        operation = original.with_comparison(
            identity=identity,
            ignored_arguments=_ignored_arguments(original, identity, calls, replays, draft.control.description),
            may_share=may_share,
            compares_output=original.comparison.compares_output or index in printers,
        )
        operation = _as_random(operation, interface, is_varying=index in varying) if varying else operation
        operations.append(operation.with_domain(limit=0) if _has_one_cursor(operation, calls) else operation)
        demands += [*_demands_on_arguments(operation, changed), *_demands_on_results(operation, calls)]
    draft = draft.with_operations(operations).having(demands=tuple(dict.fromkeys(demands)))
    draft = _with_output_settled(with_wording(draft, [*trials, *_sample_runs(draft)]), sample, wrong_answers)
    return with_hash_order_settled(with_tuples(draft, sample), sample)


def _sample_runs(draft: Draft) -> list[Trial]:
    return draft.space.oracle.record([each.case for each in draft.sample_runs]).trials if draft.sample_runs else []


def printers_in(trials: Sequence[Trial], draft: Draft) -> set[int]:
    steps = (pair for trial in trials for pair in trial.steps)
    flaw = draft.space.oracle.flaw
    return {step.operation for step, seen in steps if (seen.stdout or seen.stderr) and not flaw(step, seen)}


def _as_random(operation: Operation, interface: Interface, *, is_varying: bool) -> Operation:
    """What only shows an object's random state is judged by the check on the object. With none, the build fails."""
    if operation.comparison.check:
        return operation.with_comparison(is_random=is_varying or operation.comparison.checks_object)
    makers = (each for each in interface.operations if interface.serves(interface.made_by(each), operation))
    checked = next((each.comparison for each in makers if each.comparison.checks_object), None)
    if not (checked and is_varying and operation.needs_receiver):
        return operation
    return operation.with_comparison(check=checked.check, checks_own_types=True, checks_object=True)


def _varying_operations(draft: Draft, sample: Recording) -> set[int]:
    """Those whose answers depend on the random numbers, in a question that has a check."""
    if not (any(each.comparison.check for each in draft.question.interface.operations) and makes_random_numbers(draft)):
        return set()
    random = set()
    for round_ in range(1, 1 + max(1, 32 // len(sample.cases))):
        again = draft.space.oracle.record(sample.cases, "DRAFT", random_seed=round_ * ANOTHER_SEED)
        for trial, observations in zip(sample.trials, again.observations, strict=True):
            pairs = zip(trial.steps, observations, strict=False)
            random |= {step.operation for (step, first), second in pairs if first.answer != second.answer}
    return random


def _has_one_cursor(operation: Operation, calls: Sequence[Call]) -> bool:
    """If the solution's own iterators disturb each other, an answer's may."""
    counts = (each.seen.returned.items for each in calls if each.seen.returned)
    return operation.comparison.result == "NESTED" and any(len(set(each)) > 1 for each in counts)


def _changed_arguments(calls: Sequence[Call]) -> set[int]:
    changed = set()
    for call in calls:
        for position, (before, after) in enumerate(zip(call.seen.arguments, call.seen.arguments_after, strict=False)):
            if before != after and before.kind not in ("receiver", "instance"):
                changed.add(position)
    return changed


def _origins(calls: Sequence[Call]) -> set[str]:
    """Of the nodes in the results: "node" for one that the call was given, and "boolean" for a new one."""
    parts = (part for call in calls if call.seen.returned for part in call.seen.returned.walk())
    return {cell.kind for part in parts if part.kind == "column" and not part.text for cell in part.items}


def _identity(operation: Operation, calls: Sequence[Call], changed: set[int], description: str) -> Identity:
    origins = _origins(calls)
    if operation.comparison.identity == "IGNORED" or operation.comparison.check or len(origins) != 1:
        return "IGNORED"
    if origins == {"boolean"}:
        return "REUSE" if answer_rules.asks_for_a_copy(description) else "IGNORED"
    if not changed:  # It only finds a node.
        return "EXACT"
    return "REUSE" if answer_rules.asks_to_reuse_nodes(description) else "IGNORED"


def _ignored_arguments(
    operation: Operation, identity: Identity, calls: Sequence[Call], replays: Sequence[Replay], description: str
) -> tuple[int, ...]:
    changed = _changed_arguments(calls)
    if operation.comparison.check:
        return tuple(sorted(changed))
    if operation.comparison.identity != "IGNORED":  # It makes one structure out of others, of which little may be left.
        is_kept = not changed and (identity != "IGNORED" or answer_rules.asks_to_leave_unchanged(description))
        return () if is_kept else tuple(sorted({*changed, *operation.domain.linked}))
    is_its_purpose = operation.shape.type == VOID and not any(call.seen.stdout for call in calls)
    returns_a_container = sort_of(operation.shape.type) in ("sequence", "string")
    is_asked_for = answer_rules.asks_to_change_an_argument(description, returns_a_container=returns_a_container)
    is_shown = any(each.mismatches and {m.aspect for m in each.mismatches} == {"ARGUMENTS"} for each in replays)
    functions = {at for call in calls for at, value in enumerate(call.step.arguments) if value.kind == "lambda"}
    if is_its_purpose or is_asked_for or is_shown or operation.comparison.verify:
        return ()
    alike = [at for at, shape in enumerate(operation.parameters) if shape == operation.shape.type]
    free = {
        at
        for at, shape in enumerate(operation.parameters)
        if sort_of(shape) == "sequence"
        if answer_rules.leaves_the_argument_free(description, returns_its_like=alike == [at])
    }
    return tuple(sorted((changed | free) - functions))


def _demands_on_arguments(operation: Operation, changed: set[int]) -> Iterator[str]:
    say = Stating(operation)
    for subject in say.subjects if not operation.comparison.verify and not operation.shape.is_main else ():
        if say.sort(subject) == "sequence" and subject.parameter not in operation.comparison.ignored_arguments:
            is_changed = subject.parameter in changed
            yield f"{say.shown(subject)} must be {'changed in place' if is_changed else 'left unchanged'}."


def _demands_on_results(operation: Operation, calls: Sequence[Call]) -> Iterator[str]:
    name = f"`{operation.shape.name}`"
    if operation.comparison.identity != "IGNORED":
        yield f"{name} {_RESULT_DEMANDS['COPY' if _origins(calls) == {'boolean'} else operation.comparison.identity]}"
    ends = (call.seen.returned.items[-1] for call in calls if call.seen.returned and call.seen.returned.items)
    if any(end.kind == "words" for end in ends):
        yield f"Past its end, the iterator from {name} must throw `NoSuchElementException`."


def _with_output_settled(draft: Draft, sample: Recording, wrong_answers: Sequence[WrongProgram]) -> Draft:
    """Every character counts, if one of the author's wrong answers differs only in what would be forgiven."""
    interface = draft.question.interface
    if (
        interface.output != "TRIMMED"
        or not wrong_answers
        or not any(each.comparison.compares_output for each in interface.operations)
    ):
        return draft

    def passing(tried: Draft) -> list[bool]:
        recording = tried.space.draft(sample.cases)
        return [each.runnable.replay(recording, "PROBE").passed for each in wrong_answers]

    exact = draft.having(interface=interface.model_copy(update={"output": "EXACT", "wording": None}))
    message = f"Output must match exactly, because an {draft.terms.incorrect} example differs only in form."
    return draft if passing(draft) == passing(exact) else exact.noting(draft.remark("output", message))
