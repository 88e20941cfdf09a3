"""Simpler versions of a case, the boldest first."""

from collections.abc import Iterator

from questioner.engine.inputs.value_types.base import removals
from questioner.engine.inputs.value_types.registry import type_of
from questioner.model.interface import Interface
from questioner.model.plan import Step, Steps
from questioner.model.values import Value


def simpler_cases(steps: Steps, interface: Interface) -> Iterator[Steps]:
    """Each keeps the last step."""
    history, last = steps[:-1], steps[-1:]
    for start, end in removals(len(history)):
        loses_initializer = any(interface.operations[step.operation].is_initializer for step in history[start:end])
        rest = _without_orphans(history[:start] + history[end:] + last)
        if rest[-1:] == last and not loses_initializer:
            yield rest
    for at in reversed(range(len(steps))):
        for step in _simpler_steps(steps[at], interface):
            yield (*steps[:at], step, *steps[at + 1 :])


def _simpler_steps(step: Step, interface: Interface) -> Iterator[Step]:
    if step.disturbs:
        yield step._replace(disturbs=False)
    if step.authored or interface.has_generated_domain(interface.operations[step.operation]):
        return
    yield from (step._replace(arguments=arguments) for arguments in _with_one_simpler(step.arguments))
    if step.stdin:
        yield from (step._replace(stdin=stdin) for stdin in _simpler_values(step.stdin))
    if step.files and interface.file_names:
        yield from (step._replace(files=files) for files in _simpler_values(step.files))


def _with_one_simpler(values: tuple[Value, ...]) -> Iterator[tuple[Value, ...]]:
    for at, value in enumerate(values):
        for simpler in _simpler_values(value):
            yield (*values[:at], simpler, *values[at + 1 :])


def _simpler_values(value: Value) -> Iterator[Value]:
    value_type = type_of(value)
    yield from value_type.simpler(value)
    if value_type.has_free_parts:
        yield from filter(value_type.admits, map(value.holding, _with_one_simpler(value.items)))


def _without_orphans(steps: Steps) -> Steps:
    made: set[int | None] = {None}
    kept = []
    for step in steps:
        if step.receiver in made and all(value.integer in made for value in step.values() if value.kind == "receiver"):
            made.add(step.makes)
            kept.append(step)
    return tuple(kept)
