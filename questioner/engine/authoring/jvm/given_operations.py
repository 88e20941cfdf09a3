"""Operations that students do not declare: the methods that their classes inherit, and those of what they return."""

from collections.abc import Iterator, Sequence

from questioner.engine.authoring.interface_builder import given_operation
from questioner.engine.authoring.jvm.asked_types import AskedTypes
from questioner.engine.inputs.functional_interfaces import Signature, signature_of
from questioner.engine.inputs.plain_values import element_of, sort_of
from questioner.engine.inputs.value_types.type_variables import is_open
from questioner.model.operations import Operation
from questioner.model.shapes import CONSTRUCTOR, OBJECT, STRING, ClassShape, Facts, MemberShape, Modifier, TypeShape

_GET_MESSAGE = Signature("java.lang.Throwable", "getMessage", (), STRING, "()Ljava/lang/String;")


def inherited(shape: ClassShape, owner: TypeShape | None, types: AskedTypes, common: Facts) -> Iterator[Operation]:
    """From common code, as far as their arguments are plain."""
    met = {(method.name, len(method.parameters)) for method in shape.methods}
    uses = [use for use in shape.parents if common.named(use.name)]
    for use in uses:
        parent = types.classes[use.name]
        actual = parent.bindings(use)
        uses += [each.substituted(actual) for each in parent.parents if common.named(each.name)]
        for method in parent.methods:
            is_callable = method.is_reachable and not method.has(Modifier.STATIC | Modifier.PROTECTED)
            signature = _signature(parent, method, actual)
            is_new = method.name != CONSTRUCTOR and (method.name, len(method.parameters)) not in met
            if is_callable and is_new and all(map(_is_plain, signature.parameters)):
                met.add((method.name, len(method.parameters)))
                yield given_operation(signature, owner)


def message_of_an_exception() -> Operation:
    return given_operation(_GET_MESSAGE, None)


def methods_of_result(result: TypeShape, types: AskedTypes, common: Facts) -> Sequence[Signature]:
    """If it is a function, or an interface of common code that students implement out of sight."""
    if declared := common.named(result.name):
        has_given_kinds = any(result.name in types.ancestors(each) for each in common.classes)
        abstract = [each for each in declared.methods if each.has(Modifier.ABSTRACT) and not has_given_kinds]
        return [_signature(declared, method, declared.bindings(result)) for method in abstract]
    return list(filter(None, [signature_of(result)]))


def _signature(declarer: ClassShape, method: MemberShape, actual: dict[str, TypeShape]) -> Signature:
    parameters = tuple(each.substituted(actual) for each in method.parameters)
    return Signature(declarer.name, method.name, parameters, method.type.substituted(actual), method.descriptor)


def _is_plain(shape: TypeShape) -> bool:
    if sort_of(shape) == "sequence":
        return _is_plain(element_of(shape))
    return sort_of(shape) != "other" or is_open(shape) or shape == OBJECT
