"""Writes values, calls and declarations as Kotlin."""

import re
from collections.abc import Mapping, Sequence

from questioner.engine.languages.notation import JvmNotation, constructed, library_factory, quoted, simple_name
from questioner.model.operations import Operation
from questioner.model.shapes import (
    BOXES,
    CONSTRUCTOR,
    OBJECT,
    VOID,
    ClassShape,
    Declared,
    MemberShape,
    Modifier,
    TypeShape,
)
from questioner.model.values import SCANNER, Value

_NAMES = {
    OBJECT.name: "Any",
    VOID.name: "Unit",
    **{name: primitive.title() for box, primitive in BOXES.items() for name in (box, primitive)},
}
_KINDS = {Modifier.INTERFACE: "interface", Modifier.ENUM: "enum class", Modifier.ABSTRACT: "abstract class"}
_LEAST = {"int": -(2**31), "long": -(2**63)}


class KotlinNotation(JvmNotation):
    def type(self, shape: TypeShape) -> str:
        shape = shape.without_wildcards
        if shape.kind == "array" and shape.arguments[0].is_primitive:
            return f"{_NAMES[shape.arguments[0].name]}Array"
        name = "Array" if shape.kind == "array" else _NAMES.get(shape.name) or simple_name(shape.name)
        is_generic = shape.kind != "variable" and shape.arguments
        return name + (f"<{', '.join(map(self.type, shape.arguments))}>" if is_generic else "")

    def _declared(self, shape: TypeShape) -> str:
        """Only the question mark tells a box from its primitive."""
        return self.type(shape) + ("?" if shape.name in BOXES else "")

    def literal(self, value: Value) -> str:
        return quoted(value.text, also_escape="$") if value.kind == "string" else super().literal(value)

    def result(self, value: Value, names: Mapping[int, str]) -> str:
        """An object is shown by what its getters return, which Kotlin reads as properties."""
        if value.kind == "field" and (getter := re.fullmatch(r"get([A-Z])(\w*)\(\)", value.text)):
            value = Value("field", getter[1].lower() + getter[2], value.items)
        return super().result(value, names)

    def _expression(self, value: Value, parts: Sequence[str], names: Mapping[int, str]) -> str | None:
        match value.kind:
            case "array":
                maker = f"{value.text}ArrayOf" if value.text in BOXES.values() else "arrayOf"
                return f"{maker}({', '.join(parts)})"
            case "list" | "set" | "map":
                return f"{value.kind}Of({', '.join(parts)})"
            case "entry" | "field":
                return " to ".join(parts)
            case "library" if value == SCANNER:
                return "Scanner(System.`in`)"
            case "record" | "library":
                return f"{library_factory(value) or simple_name(value.text)}({', '.join(parts)})"
            case "constructed":
                return constructed(simple_name(value.text), value, lambda item: self.value(item, names))
            case "lambda":
                body, *parameters = map(self.formula, value.items)
                return f"{{ {', '.join(parameters)} -> {body} }}" if parameters else f"{{ {body} }}"
            case "opaque":
                return "Any()"
        if value.kind in _LEAST and value.atom == _LEAST[value.kind]:
            return f"{value.kind.title()}.MIN_VALUE"
        return value.text + {"long": "L", "float": "f"}[value.kind] if value.kind in ("long", "float") else None

    def _invocation(self, operation: Operation, class_name: str, receiver: str | None, arguments: Sequence[str]) -> str:
        shape = operation.shape
        if shape.has(Modifier.VARARGS) and not shape.omitted:
            arguments = [*arguments[:-1], *_spread(arguments[-1])]
        if shape.is_extension:
            scope, (target, *arguments) = receiver if operation.needs_receiver else None, arguments
            use = _use(operation, class_name, f"({target})" if target.startswith(("-", "{")) else target, arguments)
            return f"with({scope}) {{ {use} }}" if scope else use
        return _use(operation, class_name, receiver, arguments)

    def binding(self, name: str, shape: TypeShape, expression: str) -> str:
        return f"val {name} = {expression}"

    def declaration(self, member: MemberShape, class_name: str, *, with_modifiers: bool) -> str:
        visibility = _visibility(member) if with_modifiers else ""
        types = list(map(self._declared, member.parameters))
        if member.has(Modifier.VARARGS) and types and not member.omitted:
            types[-1] = f"vararg {self._declared(member.parameters[-1].arguments[0])}"
        if member.name == CONSTRUCTOR:
            return f"{visibility}constructor({', '.join(types)})"
        if not member.descriptor:
            keyword = "val" if member.has(Modifier.FINAL) else "var"
            return f"{visibility}{keyword} {member.name}: {self._declared(member.type)}"
        if with_modifiers and member.accessor and member.property_name:
            member = member.model_copy(update={"kotlin_property": member.property_name})
        name = member.written_name
        if member.is_extension:
            name = f"{types.pop(0)}.{name}"
        is_placed = with_modifiers and member.has(Modifier.STATIC) and not member.is_extension
        where = " at the top level or in the companion object" if is_placed else ""
        if member.kotlin_property:
            return f"{visibility}{'var' if types else 'val'} {name}: {[*types, self._declared(member.type)][0]}{where}"
        result = "" if member.type == VOID else f": {self._declared(member.type)}"
        return f"{visibility}fun {name}({', '.join(types)}){result}{where}"

    def header(self, shape: ClassShape) -> str:
        word = next((word for modifier, word in _KINDS.items() if shape.has(modifier)), "class")
        if shape.is_record:
            word = "@JvmRecord data class"
        elif shape.is_sealed:
            word = f"sealed {word.removeprefix('abstract ')}"
        variables = f"<{', '.join(map(self._variable, shape.variables))}>" if shape.variables else ""
        supertypes = filter(None, (shape.superclass, *shape.interfaces))
        parents = [self.type(each) for each in supertypes if each != OBJECT and each.name != "java.lang.Record"]
        inherits = f" : {', '.join(parents)}" if parents and not shape.has(Modifier.ENUM) else ""
        return f"{_visibility(shape)}{word} {simple_name(shape.name)}{variables}{inherits}"

    def _variable(self, variable: TypeShape) -> str:
        return " : ".join([variable.name, *(self.type(bound) for bound in variable.arguments[:1] if bound != OBJECT)])


def _use(operation: Operation, class_name: str, receiver: str | None, arguments: Sequence[str]) -> str:
    shape, dot = operation.shape, f"{receiver}." if receiver else ""
    if shape.kotlin_property or (receiver and not operation.kotlin_may_use_function):
        return " = ".join([f"{dot}{shape.property_name}", *arguments])
    return f"{dot}{class_name if shape.name == CONSTRUCTOR else shape.name}({', '.join(arguments)})"


def _spread(array: str) -> list[str]:
    """What is written for a `vararg` parameter."""
    items = re.fullmatch(r"\w*[aA]rrayOf\((.*)\)", array)
    return list(filter(None, [items[1]])) if items else [f"*{array}"]


def _visibility(declared: Declared) -> str:
    if declared.has(Modifier.PRIVATE):
        return "private "
    return "protected " if declared.has(Modifier.PROTECTED) else ""
