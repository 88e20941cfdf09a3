"""Settles what is compared of a call, so that nothing is demanded which is only the solution's way of working."""

import re
from collections.abc import Iterator, Sequence

from questioner.engine.authoring.description import answers
from questioner.engine.building.agreement import ANOTHER_SEED
from questioner.engine.building.context import BuildContext
from questioner.engine.building.hash_order import settle_hash_order
from questioner.engine.building.sampled_calls import Call, calls_of
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import Replay
from questioner.engine.inputs.domain.plain import sort_of
from questioner.engine.inputs.domain.stating import Stating
from questioner.model.interface import Operation
from questioner.model.plan import Identity, Output
from questioner.model.shapes import VOID

_RANDOMNESS = re.compile(r"(?i)random|shuffle")
_RESULT_DEMANDS = {
    "EXACT": "must return one of the nodes that it is given, and not a copy.",
    "REUSE": "must reuse the nodes that it is given.",
    "COPY": "must return only new nodes.",
}


def settle_comparison(context: BuildContext, sample: Recording, examples: Sequence[Replay]) -> None:
    """`examples` are the author's wrong answers on the sample. Whatever alone shows one to be wrong is compared."""
    interface, random = context.question.interface, _random_operations(context, sample)
    operations, demands = [], []
    for index, original in enumerate(interface.operations):
        calls = calls_of(index, sample.trials, context)
        changed = _changed_arguments(calls)
        identity = _identity(original, calls, changed, context.control.description)
        changes = {
            "identity": identity,
            "ignored_arguments": _ignored_arguments(original, identity, calls, examples, context.control.description),
            "is_random": index in random,
        }
        operations.append(operation := original.model_copy(update=changes))
        demands += [*_demands_on_arguments(operation, changed), *_demands_on_results(operation, calls)]
    context.revise(
        interface=interface.model_copy(update={"operations": tuple(operations)}), demands=tuple(dict.fromkeys(demands))
    )
    _settle_output(context, sample, examples)
    settle_hash_order(context)


def _random_operations(context: BuildContext, sample: Recording) -> set[int]:
    """Those with a check. Without one, randomness fails the build."""
    operations, uses = context.question.interface.operations, context.programs.reference.program.facts.references
    if not any(each.check for each in operations) or not any(_RANDOMNESS.search(use.owner + use.name) for use in uses):
        return set()
    random = set()
    for round_ in range(1, 1 + max(1, 32 // len(sample.cases))):
        again = context.space.oracle.record(sample.cases, "DRAFT", random_seed=round_ * ANOTHER_SEED)
        for trial, observations in zip(sample.trials, again.observations, strict=True):
            pairs = zip(trial.steps, observations, strict=False)
            random |= {step.operation for (step, first), second in pairs if first.answer != second.answer}
    return {index for index in random if operations[index].check}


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
    if operation.identity == "IGNORED" or operation.check or len(origins) != 1:
        return "IGNORED"
    if origins == {"boolean"}:
        return "REUSE" if answers.asks_for_a_copy(description) else "IGNORED"
    if not changed:  # It only finds a node.
        return "EXACT"
    return "REUSE" if answers.asks_to_reuse_nodes(description) else "IGNORED"


def _ignored_arguments(
    operation: Operation, identity: Identity, calls: Sequence[Call], examples: Sequence[Replay], description: str
) -> tuple[int, ...]:
    changed = _changed_arguments(calls)
    if operation.check:
        return tuple(sorted(changed))
    if operation.identity != "IGNORED":  # It makes one structure out of others, of which little may be left.
        is_kept = not changed and (identity != "IGNORED" or answers.asks_to_leave_unchanged(description))
        return () if is_kept else tuple(sorted({*changed, *operation.linked}))
    is_its_purpose = operation.shape.type == VOID and not any(call.seen.stdout for call in calls)
    returns_a_container = sort_of(operation.shape.type) in ("sequence", "string")
    is_asked_for = answers.asks_to_change_an_argument(description, returns_a_container=returns_a_container)
    is_shown = any(each.mismatches and {m.aspect for m in each.mismatches} == {"ARGUMENTS"} for each in examples)
    functions = {at for call in calls for at, value in enumerate(call.step.arguments) if value.kind == "lambda"}
    if is_its_purpose or is_asked_for or is_shown or operation.verify:
        return ()
    return tuple(sorted(changed - functions))


def _demands_on_arguments(operation: Operation, changed: set[int]) -> Iterator[str]:
    say = Stating(operation, "solution")
    for subject in say.subjects if not operation.verify and not operation.shape.is_main else ():
        if say.sort(subject) == "sequence" and subject.parameter not in operation.ignored_arguments:
            is_changed = subject.parameter in changed
            yield f"{say.shown(subject)} must be {'changed in place' if is_changed else 'left unchanged'}."


def _demands_on_results(operation: Operation, calls: Sequence[Call]) -> Iterator[str]:
    name = f"`{operation.shape.name}`"
    if operation.identity != "IGNORED":
        yield f"{name} {_RESULT_DEMANDS['COPY' if _origins(calls) == {'boolean'} else operation.identity]}"
    ends = (call.seen.returned.items[-1] for call in calls if call.seen.returned and call.seen.returned.items)
    if any(end.kind == "words" for end in ends):
        yield f"Past its end, the iterator from {name} must throw `NoSuchElementException`."


def recorded_with_output(context: BuildContext, sample: Recording, output: Output) -> Recording | None:
    """The sample again, with what is printed compared, which the build has not yet noted. None if nothing prints."""
    interface = context.question.interface
    printers = {step.operation for trial in sample.trials for step, seen in trial.steps if seen.stdout or seen.stderr}
    if not printers:
        return None
    operations = tuple(
        each.model_copy(update={"compares_output": at in printers}) for at, each in enumerate(interface.operations)
    )
    tried = interface.model_copy(update={"operations": operations, "output": output})
    oracle = context.loaded.revised(context.question.model_copy(update={"interface": tried})).space.oracle
    return oracle.record(oracle.admitted(sample.cases), "DRAFT")


def _settle_output(context: BuildContext, sample: Recording, examples: Sequence[Replay]) -> None:
    """Space at the end of a line counts if it is all that is wrong with one of the author's examples."""
    interface = context.question.interface
    if interface.output != "TRIMMED" or not examples:
        return

    def passing(output: Output) -> list[bool]:
        recording = recorded_with_output(context, sample, output)
        return [example.runnable.replay(recording, "PROBE").passed for example in examples] if recording else []

    if passing("TRIMMED") != passing("EXACT"):
        context.revise(interface=interface.model_copy(update={"output": "EXACT"}))
        context.note(
            "output",
            f"Space at the end of a line counts, because an {context.terms.incorrect} example differs only there.",
        )
