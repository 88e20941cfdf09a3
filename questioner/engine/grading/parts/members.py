"""Which operations make up each part, and where a submission keeps those that it has."""

from collections.abc import Iterator
from typing import NamedTuple

from questioner.engine.grading.attempt import Compiled
from questioner.engine.languages.kotlin.declarations import accessors_of
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.submission import WrongShape
from questioner.model.interface import Interface
from questioner.model.operations import Operation
from questioner.model.plan import MODULE, Binding, Member
from questioner.model.shapes import CONSTRUCTOR, Modifier


class PartShape(NamedTuple):
    """One method as one class implements it. Overloads are one part, and so are a property's accessors."""

    name: str
    class_name: str
    method: str
    weight: float
    accessors: tuple[str, ...] = ()
    """Where `method` is a Kotlin property, the methods that Java writes for it."""


def parts_of(interface: Interface) -> dict[str, PartShape]:
    """By name, in the question's order. Of overloads, the first that has a weight of its own gives it."""
    found: dict[str, PartShape] = {}
    for part in (part for each in interface.operations for part in implementations(interface, each)):
        if part.name not in found or found[part.name].weight == 1:
            found[part.name] = part
    return found


def implementations(interface: Interface, operation: Operation) -> list[PartShape]:
    """With those that override it. There are none of what students do not write."""
    if operation.role == "both" or operation.is_given or operation.is_initializer:
        return []
    owner, method = interface.owner_of(operation), operation.shape
    heirs = {each.type.name for each in interface.receivers if operation.needs_receiver and each.is_a(owner)}
    overriding = [
        shape.name
        for shape in interface.classes
        if shape.name in heirs - {owner.name}
        if any(each.name == method.name and not each.has(Modifier.ABSTRACT) for each in shape.methods)
    ]
    classes = overriding if overriding and method.has(Modifier.ABSTRACT) else [owner.name, *overriding]
    own = "constructor" if method.name == CONSTRUCTOR else method.written_name
    accessors = accessors_of(own) if method.kotlin_property else ()
    is_qualified = bool(interface.written_types) and operation.member.owner != MODULE
    return [
        PartShape(
            f"{each}.{own}" if is_qualified else own, each, method.written_name, operation.scoring.weight, accessors
        )
        for each in map(simple_name, classes)
    ]


class Salvage(NamedTuple):
    binding: Binding
    missing: dict[str, WrongShape]


def salvage(submission: Compiled, complaint: str) -> Salvage | None:
    """Binds each operation by itself, whatever its modifiers. `complaint` is that of the whole design's check."""
    interface = submission.question.interface
    outcomes = list(_each_bound(submission))
    bindings = [each for each in outcomes if isinstance(each, Binding)]
    if len({each.type for each in bindings}) != 1:
        return None
    members: list[Member | None] = [each.operations[0] if isinstance(each, Binding) else None for each in outcomes]
    missing = {
        part.name: outcome
        for operation, outcome in zip(interface.operations, outcomes, strict=True)
        if isinstance(outcome, WrongShape)
        for part in implementations(interface, operation)
    }
    for name, error in missing.items():
        if complaint.startswith(str(error).partition("\n")[0]):
            missing[name] = WrongShape(complaint, error.file, error.line)
    return Salvage(bindings[0].model_copy(update={"operations": tuple(members)}), missing)


def _each_bound(submission: Compiled) -> Iterator[Binding | WrongShape]:
    interface = submission.question.interface
    for operation in interface.operations:
        alone = interface.model_copy(update={"operations": (operation,)})
        try:
            yield submission.language.bind(alone, "method", submission.program.facts, submission.assembly)
        except WrongShape as error:
            yield error
