"""Writes values, calls and declarations as Python."""

import re
from collections.abc import Mapping, Sequence

from questioner.engine.languages.notation import SharedNotation, quoted, simple_name
from questioner.model.operations import Operation
from questioner.model.plan import MODULE, SCRIPT
from questioner.model.shapes import BOXES, CONSTRUCTOR, OBJECT, STRING, VOID, ClassShape, MemberShape, TypeShape
from questioner.model.values import Value

_TYPES = {
    "long": "int", "double": "float", "boolean": "bool", "char": "str", STRING.name: "str", OBJECT.name: "object",
    VOID.name: "None", "Tuple": "tuple",
}  # fmt: skip
_CONSTANTS = {"NaN": 'float("nan")', "Infinity": 'float("inf")', "-Infinity": 'float("-inf")'}
_INFIX = {
    "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+", "sub": "-", "mul": "*",
    "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**", "matmul": "@", "and": "&", "or": "|", "xor": "^",
    "iadd": "+=", "isub": "-=", "imul": "*=",
}  # fmt: skip
_SPECIAL_CALLS = {
    **{f"__{name}__": f"{{0}} {symbol} {{1}}" for name, symbol in _INFIX.items()},
    **{f"__{name}__": f"{name}({{0}})" for name in "len str repr bool int float hash iter next reversed abs".split()},  # noqa: SIM905
    "__contains__": "{1} in {0}", "__getitem__": "{0}[{1}]", "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]", "__neg__": "-{0}", "__radd__": "{1} + {0}", "__rmul__": "{1} * {0}",
}  # fmt: skip


class PythonNotation(SharedNotation):
    def type(self, shape: TypeShape) -> str:
        parts = list(map(self.type, shape.arguments))
        if shape.kind == "generated":
            return parts[0]
        if shape.name in BOXES:
            return self.type(shape.unboxed)
        match shape.name:
            case "Union":
                return " | ".join(parts)
            case "Literal":
                return f"Literal[{', '.join(each.name for each in shape.arguments)}]"
            case "Callable":
                return f"Callable[[{', '.join(parts[:-1])}], {parts[-1]}]"
            case "tuple":
                parts.append("...")
        name = _TYPES.get(shape.name) or simple_name(shape.name)
        return f"{name}[{', '.join(parts)}]" if parts else name

    def literal(self, value: Value) -> str:
        match value.kind:
            case "null":
                return "None"
            case "boolean":
                return str(bool(value.atom))
            case "char" | "string":
                return quoted(value.text)
        return _CONSTANTS.get(value.text, value.text) if value.kind == "double" else value.text

    def formula(self, formula: Value) -> str:
        parts = list(map(self.formula, formula.items)) if formula.kind == "formula" else []
        match formula.text, parts:
            case "note", []:
                return "note_the_call()"
            case "length", [text]:
                return f"len({text})"
            case "toUpperCase", [text]:
                return f"{text}.upper()"
            case "contains", [text, part]:
                return f"{part} in {text}"
        return super().formula(formula)

    def value(self, value: Value, names: Mapping[int, str]) -> str:
        return self.result(value, names)

    def result(self, value: Value, names: Mapping[int, str]) -> str:
        if value.kind in ("linked", "library", "lambda", "enum"):
            return self._whole(value, names)
        return super().result(value, names)

    def _joined(self, value: Value, parts: Sequence[str], names: Mapping[int, str]) -> str:
        listed = ", ".join(parts)
        match value.kind, value.atom:
            case ("tuple", _) | ("list", "tuple"):
                return f"({listed},)" if len(parts) == 1 else f"({listed})"
            case "list", "iterator":
                return f"iter([{listed}])"
            case "list", str() as name if name not in ("list", "ArrayList"):
                return f"{name}([{listed}])"
            case "set", "frozenset":
                return f"frozenset({{{listed}}})" if parts else "frozenset()"
            case "set", _ if not parts:
                return "set()"
            case "entry", _:
                return ": ".join(parts)
            case "opaque", "Object" | "object":
                return "object()"
        return super()._joined(value, parts, names)

    def _whole(self, value: Value, names: Mapping[int, str]) -> str:
        if value.kind == "lambda":
            body, *parameters = map(self.formula, value.items)
            return f"lambda {', '.join(parameters)}: {body}" if parameters else f"lambda: {body}"
        if value.kind != "library" or not value.items:
            return super().result(value, names)
        text, name = value.items[0].text, simple_name(value.text)
        if name == "int":
            return str(int(text, 16)) if len(text) < 3000 else "<a huge number>"
        if value.text.startswith("datetime."):
            return f"{name}.fromisoformat({quoted(text)})"
        return f"{'bytes.fromhex' if name == 'bytes' else name}({quoted(text)})"

    def call(self, operation: Operation, class_name: str, receiver: str | None, arguments: Sequence[str]) -> str:
        name, owner = operation.shape.name, operation.member.owner
        if operation.member.name == SCRIPT:
            return "python answer.py"
        if operation.role == "value":
            receiver, *arguments = arguments
        elif not operation.needs_receiver:
            receiver = None if owner == MODULE else f"{owner}()" if operation.member.holder else owner
        if operation.shape.is_field:
            return f"{receiver}.{name}"
        if operation.shape.accessor == "setter":
            return f"{receiver}.{name} = {arguments[0]}"
        if name in _SPECIAL_CALLS:
            return _SPECIAL_CALLS[name].format(receiver, *arguments)
        callee = receiver if name in (CONSTRUCTOR, "__call__") else f"{receiver}.{name}" if receiver else name
        return f"{callee}({', '.join(_as_passed(operation.member.descriptor, arguments))})"

    def sentence(self, text: str) -> str:
        return re.sub(r"(\w+(?:\[[^\]`]*\])*)\.length\b", r"len(\1)", text).replace("`null`", "`None`")

    def binding(self, name: str, shape: TypeShape, expression: str) -> str:
        return f"{name} = {expression}"

    def signature(self, operation: Operation) -> str:
        name = "__init__" if operation.shape.name == CONSTRUCTOR else operation.shape.name
        own = operation.parameter_names[operation.role == "value" :]
        parameters = own if operation.role == "static" else ("self", *own)
        return f"self.{name}" if operation.shape.is_field else f"def {name}({', '.join(parameters)})"

    def declaration(self, member: MemberShape, class_name: str, *, with_modifiers: bool) -> str:
        name = class_name if member.name == CONSTRUCTOR else member.name
        return name if member.is_field else f"{name}({', '.join(map(self.type, member.parameters))})"

    def header(self, shape: ClassShape) -> str:
        return f"class {simple_name(shape.name)}"


def _as_passed(descriptor: str, arguments: Sequence[str]) -> list[str]:
    keywords = list(filter(None, descriptor.strip("()").split(",")))
    count = len(arguments) - len(keywords)
    pairs = zip(keywords, arguments[count:], strict=True)
    by_name = (f"*{each}" if name == "*" else f"{name}={each}" for name, each in pairs)
    return [*arguments[:count], *by_name]
