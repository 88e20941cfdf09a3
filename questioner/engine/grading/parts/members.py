"""Which operations make up each part, and where a submission keeps those that it has."""

from collections.abc import Iterator
from typing import NamedTuple

from questioner.engine.grading.attempt import Attempt
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.submission import WrongShape
from questioner.model.interface import Interface, Operation
from questioner.model.plan import Binding, Member
from questioner.model.shapes import CONSTRUCTOR


def part_names(interface: Interface) -> tuple[str | None, ...]:
    """For each operation. Overloads share one, and what students do not write has none."""
    return tuple(_name(interface, each) for each in interface.operations)


def _name(interface: Interface, operation: Operation) -> str | None:
    if operation.role == "both" or operation.is_given or operation.is_initializer:
        return None
    name = "constructor" if operation.shape.name == CONSTRUCTOR else operation.shape.name
    return f"{simple_name(interface.owner_of(operation).name)}.{name}" if interface.written_types else name


def weights(interface: Interface) -> dict[str, float]:
    """In the question's order. Of overloads, the first that has a weight of its own gives it."""
    found: dict[str, float] = {}
    for name, operation in zip(part_names(interface), interface.operations, strict=True):
        if name and found.get(name, 1) == 1:
            found[name] = operation.weight
    return found


class Salvage(NamedTuple):
    binding: Binding
    missing: dict[str, WrongShape]


def salvage(attempt: Attempt, complaint: str) -> Salvage | None:
    """Binds each operation by itself, whatever its modifiers. `complaint` is that of the whole design's check."""
    interface = attempt.question.interface
    outcomes = list(_each_bound(attempt))
    bindings = [each for each in outcomes if isinstance(each, Binding)]
    if len({each.type for each in bindings}) != 1:
        return None
    members: list[Member | None] = [each.operations[0] if isinstance(each, Binding) else None for each in outcomes]
    named = zip(part_names(interface), outcomes, strict=True)
    missing = {name: each for name, each in named if name and isinstance(each, WrongShape)}
    for name, error in missing.items():
        if complaint.startswith(str(error).partition("\n")[0]):
            missing[name] = WrongShape(complaint, error.file, error.line)
    return Salvage(bindings[0].model_copy(update={"operations": tuple(members)}), missing)


def _each_bound(attempt: Attempt) -> Iterator[Binding | WrongShape]:
    interface = attempt.question.interface
    for operation in interface.operations:
        alone = interface.model_copy(update={"operations": (operation,)})
        try:
            yield attempt.language.bind(alone, "method", attempt.program.facts, attempt.assembly)
        except WrongShape as error:
            yield error
