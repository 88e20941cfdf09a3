"""The one method of each functional interface of the JDK's and of Kotlin's, and of a Python `Callable`."""

import re
from typing import NamedTuple

from questioner.model.shapes import OBJECT, VOID, ClassShape, Modifier, TypeShape

_PACKAGE = "java.util.function."
_NAME = re.compile(
    r"(?P<source>Int|Long|Double|Boolean)?(?:To(?P<target>Int|Long|Double))?(?P<two>Bi(?=[A-Z]))?"
    r"(?P<kind>Predicate|Function|Consumer|Supplier|UnaryOperator|BinaryOperator)"
)
_BOOLEAN, _INT = TypeShape("class", "boolean"), TypeShape("class", "int")
_DESCRIPTORS = {"int": "I", "long": "J", "double": "D", "boolean": "Z", "void": "V"}


class Signature(NamedTuple):
    declarer: str
    name: str
    parameters: tuple[TypeShape, ...]
    result: TypeShape
    descriptor: str


def signature_of(shape: TypeShape, declared: ClassShape | None = None) -> Signature | None:
    """`declared` is the type's own shape, if it is one of the question's."""
    if declared:
        methods = [each for each in declared.methods if each.has(Modifier.ABSTRACT)]
        if not declared.has(Modifier.INTERFACE) or len(methods) != 1 or declared.interfaces:
            return None
        (method,), actual = methods, declared.bindings(shape)
        parameters = tuple(each.substituted(actual) for each in method.parameters)
        return Signature(shape.name, method.name, parameters, method.type.substituted(actual), method.descriptor)
    if shape.name == "Callable":
        return Signature(shape.name, "__call__", shape.arguments[:-1], shape.arguments[-1], "()")
    arguments = [*shape.without_wildcards.arguments, OBJECT, OBJECT, OBJECT]
    if found := re.fullmatch(r"kotlin\.jvm\.functions\.Function([012])", shape.name):
        return _erased(shape.name, "invoke", arguments[: int(found[1])], arguments[int(found[1])])
    if shape.name.startswith(_PACKAGE) and (found := _NAME.fullmatch(shape.name.removeprefix(_PACKAGE))):
        return _of_the_function_package(shape.name, found, arguments)
    return {
        "java.util.Comparator": _erased(shape.name, "compare", arguments[:1] * 2, _INT),
        "java.lang.Runnable": _erased(shape.name, "run", [], VOID),
        "java.util.concurrent.Callable": _erased(shape.name, "call", [], arguments[0]),
    }.get(shape.name)


def _of_the_function_package(name: str, parts: re.Match[str], arguments: list[TypeShape]) -> Signature:
    """Its names are regular: `IntToLongFunction` has `long applyAsLong(int)`."""
    source, target = (parts[key] and TypeShape("class", parts[key].lower()) for key in ("source", "target"))
    first, count = source or arguments[0], 2 if parts["two"] else 1
    parameters = [source] if source else arguments[:count]
    match parts["kind"]:
        case "Predicate":
            return _erased(name, "test", parameters, _BOOLEAN)
        case "Consumer":
            return _erased(name, "accept", parameters, VOID)
        case "Supplier":
            return _erased(name, f"getAs{parts['source']}" if source else "get", [], first)
        case "Function":
            result = target or arguments[0 if source else count]
            return _erased(name, f"applyAs{parts['target']}" if target else "apply", parameters, result)
    operands = [first] * (2 if parts["kind"] == "BinaryOperator" else 1)
    if source:
        return _erased(name, f"applyAs{parts['source']}", operands, first)
    return _erased(_PACKAGE + ("BiFunction" if operands[1:] else "Function"), "apply", operands, first)


def _erased(declarer: str, name: str, parameters: list[TypeShape], result: TypeShape) -> Signature:
    *taken, returned = (_DESCRIPTORS.get(each.name, "Ljava/lang/Object;") for each in (*parameters, result))
    return Signature(declarer, name, tuple(parameters), result, f"({''.join(taken)}){returned}")
