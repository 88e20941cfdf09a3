"""What the languages' ways of writing values and calls have in common."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from questioner.engine.languages.linked_notation import drawn
from questioner.model.operations import Operation
from questioner.model.values import Value

_NAMED_FLOATS = {"NaN": "NaN", "Infinity": "POSITIVE_INFINITY", "-Infinity": "NEGATIVE_INFINITY"}
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", "\b": "\\b", "\\": "\\\\"}


def quoted(text: str, quote: str = '"', also_escape: str = "") -> str:
    """A literal in which nothing is invisible, and nothing can act on a terminal."""

    def escaped(character: str) -> str:
        if character in _ESCAPES or character in quote + also_escape:
            return _ESCAPES.get(character, "\\" + character)
        if character == " " or unicodedata.category(character)[0] not in "CZ":
            return character
        units = character.encode("utf-16-be", "surrogatepass").hex()
        return "".join(f"\\u{units[at : at + 4]}" for at in range(0, len(units), 4))

    return quote + "".join(map(escaped, text)) + quote


def simple_name(class_name: str) -> str:
    return re.split(r"[.$]", class_name)[-1]


def library_factory(value: Value) -> str | None:
    """The static method that makes a library's value from text, if no constructor does."""
    if value.text.startswith("java.time."):
        return f"{simple_name(value.text)}.parse"
    return "Path.of" if value.text == "java.nio.file.Path" else None


def constructed(maker: str, value: Value, write: Callable[[Value], str]) -> str:
    arguments = ", ".join(write(item) for item in value.items if item.kind != "field")
    fields = ", ".join(f"{item.text} = {write(item)}" for item in value.items if item.kind == "field")
    return f"{maker}({arguments})" + (f" with {{{fields}}}" if fields else "")


def type_variables(operation: Operation) -> str:
    """What a method with the same parameters declares, as in `<K, V> `."""
    names = {part.name: None for shape in operation.parameters for part in shape.walk() if part.kind == "variable"}
    return f"<{', '.join(names)}> " if names else ""


class SharedNotation:
    """Writes results the way collections print, which is shorter than the code that would make them."""

    def literal(self, value: Value) -> str:
        match value.kind:
            case "null":
                return "null"
            case "boolean":
                return "true" if value.atom else "false"
            case "char":
                return quoted(value.text, "'")
            case "string":
                return quoted(value.text)
        return value.text

    def sentence(self, text: str) -> str:
        return text

    def formula(self, formula: Value) -> str:
        """The body of a lambda."""
        if formula.kind != "formula":
            return self.result(formula, {})
        parts = list(map(self.formula, formula.items))
        match formula.text, parts:
            case "note", _:
                return "{ /* notes the call */ }"
            case name, []:
                return name
            case ".", [owner, _]:
                return f"{owner}.{formula.items[1].text}"
            case ("max" | "compareTo") as name, _:
                return f"{name.removesuffix('To')}({', '.join(parts)})"
            case name, [owner, *arguments] if name.isalpha():
                return f"{owner}.{name}({', '.join(arguments)})"
        return f" {formula.text} ".join(parts)

    def result(self, value: Value, names: Mapping[int, str]) -> str:
        if value.kind == "linked":
            return drawn(value, lambda cell: self.result(cell, names))
        return self._joined(value, [self.result(item, names) for item in value.items], names)

    def _joined(self, value: Value, parts: Sequence[str], names: Mapping[int, str]) -> str:
        """`parts` are its items, written already."""
        match value.kind:
            case "array" | "list":
                return f"[{', '.join(parts)}]"
            case "set" | "map":
                return f"{{{', '.join(parts)}}}"
            case "entry":
                return "=".join(parts)
            case "field":
                return f"{value.text}={parts[0]}"
            case "record" | "object" | "constructed":
                return f"{simple_name(value.text)}({', '.join(parts)})"
        return self._named(value, parts, names)

    def _named(self, value: Value, parts: Sequence[str], names: Mapping[int, str]) -> str:
        match value.kind:
            case "enum":
                return f"{simple_name(value.text)}.{value.items[0].text}"
            case "library":
                return quoted(value.items[0].text)[1:-1] if value.items else "the keyboard"
            case "receiver" | "instance":
                name = names.get(value.integer) if value.kind == "receiver" else None
                details = ", ".join(parts)
                return f"{name or 'an instance'}{f' ({details})' if details else ''}"
            case "node":
                return f"<node {value.integer + 1} of the first argument>"
            case "lambda":
                return self.formula(value.items[0])
            case "opaque":
                return f"<{simple_name(value.text)}>"
            case "cycle":
                return "..."
        return self.literal(value)


class JvmNotation(SharedNotation, ABC):
    """What is written alike in Java and Kotlin."""

    def value(self, value: Value, names: Mapping[int, str]) -> str:
        """An expression that makes the value."""
        if value.kind in ("float", "double") and value.text in _NAMED_FLOATS:
            return f"{value.kind.title()}.{_NAMED_FLOATS[value.text]}"
        parts = [self.value(item, names) for item in value.items]
        if value.kind == "object" and value.text == "Optional":
            return f"Optional.of({parts[0]})" if parts else "Optional.empty()"
        return self._expression(value, parts, names) or self.result(value, names)

    def call(self, operation: Operation, class_name: str, receiver: str | None, arguments: Sequence[str]) -> str:
        if operation.role == "both":
            return f"{operation.shape.name}({receiver})"
        if not operation.shape.descriptor:
            return f"{receiver or class_name}.{operation.shape.name}"
        if operation.role == "value":
            receiver, *arguments = arguments
        return self._invocation(operation, class_name, receiver, arguments)

    @abstractmethod
    def _expression(self, value: Value, parts: Sequence[str], names: Mapping[int, str]) -> str | None:
        """None for a value that is made as it is printed. `parts` make its items."""

    @abstractmethod
    def _invocation(self, operation: Operation, class_name: str, receiver: str | None, arguments: Sequence[str]) -> str:
        """Of a method or constructor."""
