"""Follows a piece of sample code, making its calls of the question's operations on the solution.

It knows what handouts use: literals, variables, lists, joined text, printing, `if`, `while`, and a loop over a list.
So each sample becomes an ordinary case, which can be tested on every submission in any language.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mutators.syntax import Node
from questioner.engine.building.draft import Draft
from questioner.engine.building.examples.shown_text import GAP
from questioner.engine.building.sample_outcome import CannotRun
from questioner.engine.inputs.plain_values import Opaque, Plain, typed
from questioner.engine.languages.notation import simple_name
from questioner.model.interface import ReceiverType
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.plan import Case, Step
from questioner.model.shapes import CONSTRUCTOR, TypeShape
from questioner.model.values import WHOLE_NUMBERS, Value, walk_all

_LIST_MAKERS = ("ArrayList", "LinkedList", "of", "asList", "listOf", "mutableListOf", "arrayOf", "intArrayOf")
_PLAIN_KINDS = (*WHOLE_NUMBERS, "null", "boolean", "char", "string")
_MOST_STEPS = 200


class Instance(NamedTuple):
    number: int
    type: ReceiverType


class Threw(Exception):
    """The solution threw, where the sample goes on."""


@dataclass
class Interpreter:
    draft: Draft
    steps: list[Step] = field(default_factory=list)
    printed: str = ""
    printed_by_the_solution: str = ""
    """The same, with gaps for the sample's own words, which a handout may have copied badly."""
    _rounds: int = 0
    _variables: dict[str, Plain] = field(default_factory=dict)
    _instances: dict[int, Instance] = field(default_factory=dict)

    @property
    def case(self) -> Case:
        return self.draft.space.oracle.sized(Case(tuple(self.steps), fresh=True))

    def run(self, node: Node) -> Plain:
        """Returns the value of the statement, if it has one. Raises CannotRun and Threw."""
        match node.kind:
            case "variable" if node.get("initializer"):
                self._variables[node.name] = value = self._value(node["initializer"])
                return value
            case "assignment" if node.name == "=" and node["variable"].kind == "identifier":
                self._variables[node["variable"].name] = value = self._value(node["expression"])
                return value
            case "block":
                for statement in node.all("statements"):
                    self.run(statement)
            case "if":
                for branch in node.all("then" if self._known(node["condition"], bool) else "else"):
                    self.run(branch)
            case "for_each":
                for item in list(self._known(node["expression"], list)):
                    self._variables[node["variable"].name] = item
                    self.run(node["body"])
            case "while":
                while self._known(node["condition"], bool):
                    self._count_a_round()
                    self.run(node["body"])
            case "import" | "empty_statement":
                pass
            case _:
                return self._value(node.get("expression") or node if node.kind == "expression_statement" else node)
        return None

    def _count_a_round(self) -> None:
        self._rounds += 1
        if self._rounds > _MOST_STEPS:
            raise CannotRun("it is too long")

    def _known(self, node: Node, kind: type) -> Any:
        if type(value := self._value(node)) is not kind:
            raise _too_much(node)
        return value

    def _value(self, node: Node) -> Plain:
        match node.kind:
            case "parenthesized":
                return self._value(node.children[0])
            case "identifier" if node.name in self._variables:
                return self._variables[node.name]
            case "string_literal" if node.get("expression"):
                return _Text(tuple(self._spliced(node)))
            case "string_literal" | "char_literal":
                return node.name
            case "boolean_literal" | "null_literal":
                return {"true": True, "false": False}.get(node.name)
            case "int_literal" | "long_literal" | "double_literal" | "float_literal":
                return ast.literal_eval(node.name)
            case "new_array" if not node.get("dimensions"):
                return list(map(self._value, node.all("initializers")))
            case "unary" if node.name in ("-", "!"):
                operand = node.children[0]
                return not self._known(operand, bool) if node.name == "!" else -self._number(operand)
            case "binary" if node.name == "+":
                return self._sum(node)
            case "call" | "new" | "select":
                return self._call(node)
        raise _too_much(node)

    def _number(self, node: Node) -> float:
        if type(value := self._value(node)) not in (int, float):
            raise _too_much(node)
        return value  # type: ignore[no-any-return]

    def _sum(self, node: Node) -> Plain:
        values = [self._value(each) for each in node.children]
        if any(isinstance(each, str | _Text) for each in values):
            return _Text(
                tuple(piece for pair in zip(node.children, values, strict=True) for piece in self._pieces(*pair))
            )
        if all(type(each) in (int, float) for each in values):
            return sum(values)
        raise _too_much(node)

    def _spliced(self, template: Node) -> Iterator["_Piece"]:
        if ":" in "".join(template.tree.text[each.end] for each in template.all("expression")):
            raise _too_much(template)  # A field with a format.
        for part in sorted(template.children, key=lambda each: each.start):
            is_own = part.kind == "text"
            yield from [_Piece(part.text, is_own=True)] if is_own else self._pieces(part, self._value(part))

    def _pieces(self, node: Node, value: Plain) -> Sequence["_Piece"]:
        if isinstance(value, _Text):
            return value.pieces
        return [_Piece(self.text_of(value), is_own=node.kind == "string_literal")]

    def text_of(self, value: Plain, *, is_nested: bool = False) -> str:
        """As the language prints it. What only the running program could tell is a gap."""
        is_python = self.draft.question.platform == "python"
        match value:
            case _Text():
                return value.text
            case Instance() if not (is_python and is_nested):
                text = self._invoke(("toString", "__str__", "__repr__"), value, [])
                return text if isinstance(text, str) else GAP
            case list():
                return f"[{', '.join(self.text_of(each, is_nested=True) for each in value)}]"
            case None | bool() | str() | int() | float() if is_python:
                return repr(value) if is_nested else str(value)
            case None | bool():
                return "null" if value is None else str(value).lower()
            case str() | int():
                return str(value)
            case float() if value == 0 or 1e-3 <= abs(value) < 1e7:
                return repr(value)
        return GAP

    def _call(self, node: Node) -> Plain:
        callee = node.get("callee") or node.get("identifier") or node
        name, owner = (callee.get("type") or callee).name, callee.get("expression")
        if name in ("print", "println") and (owner is None or owner.text == "System.out"):
            return self._print(node, ending="" if name == "print" and node.tree.language != "python" else "\n")
        is_a_class = owner is not None and owner.kind == "identifier" and owner.name not in self._variables
        receiver = None if owner is None or is_a_class else self._value(owner)
        arguments = [_plain(self._value(each)) for each in node.all("arguments")]
        if isinstance(receiver, list) and name in ("add", "append") and len(arguments) == 1:
            return receiver.append(arguments[0])
        if name == "toString" and owner and owner.name == "Arrays" and len(arguments) == 1:
            return self.text_of(arguments[0])
        if isinstance(receiver, list) and name in ("size", "length"):
            return len(receiver)
        if receiver is None or isinstance(receiver, Instance):
            names = (name, f"get{name[:1].upper()}{name[1:]}") if node.kind == "select" else (name,)
            if (result := self._invoke(names, receiver, arguments)) is not _NO_SUCH_OPERATION:
                return result
        if receiver is None and name in _LIST_MAKERS:
            return list(arguments[0]) if node.kind == "new" and arguments and type(arguments[0]) is list else arguments
        if receiver is None and (made := self._constructed(name, arguments)):
            return Opaque(made)
        raise _too_much(node)

    def _print(self, node: Node, ending: str) -> None:
        for at, argument in enumerate(node.all("arguments")):
            for piece in (*[_Piece(" ", is_own=False)] * bool(at), *self._pieces(argument, self._value(argument))):
                self.printed += piece.text
                self.printed_by_the_solution += GAP if piece.is_own and piece.text.strip() else piece.text
        self.printed += ending
        self.printed_by_the_solution += ending

    def _invoke(self, names: Sequence[str], receiver: Instance | None, arguments: Sequence[Plain]) -> Plain:
        interface = self.draft.question.interface
        for index, operation in enumerate(interface.operations):
            is_served = interface.serves(receiver.type, operation) if receiver else True
            if operation.name in names and operation.needs_receiver == bool(receiver) and is_served:
                with suppress(ValueError):
                    values = _values(arguments, operation.parameters)
                    return self._take(Step(index, receiver and receiver.number, values), operation, arguments)
        return _NO_SUCH_OPERATION

    def _take(self, step: Step, operation: Operation, arguments: Sequence[Plain]) -> Plain:
        if operation.reads_stdin or operation.reads_files or len(self.steps) >= _MOST_STEPS:
            raise CannotRun("it needs typed input or files" if len(self.steps) < _MOST_STEPS else "it is too long")
        made = self.draft.question.interface.made_by(operation)
        self.steps.append(step._replace(makes=len(self.steps) if made else None))
        seen = self.draft.space.oracle.record([self.case]).observations[0][-1]
        self.printed += seen.stdout
        self.printed_by_the_solution += seen.stdout
        if seen.status != "RETURNED":
            raise (
                Threw(seen) if seen.thrown else CannotRun("the solution does not finish it, or your filter refuses it")
            )
        for argument, before, after in zip(arguments, seen.arguments, seen.arguments_after, strict=False):
            if isinstance(argument, list) and before != after:
                argument[:] = map(self._result, after.items)
        return self._returned(seen, made)

    def _returned(self, seen: Observation, made: ReceiverType | None) -> Plain:
        if made and seen.returned and seen.returned.kind == "instance":
            number = len(self.steps) - 1
            return self._instances.setdefault(number, Instance(number, made))
        return self._result(seen.returned) if seen.returned else None

    def _result(self, value: Value) -> Plain:
        if value.kind == "receiver" and value.integer in self._instances:
            return self._instances[value.integer]
        if value.kind == "list" and value.atom not in ("tuple", "iterator", None):
            return list(map(self._result, value.items))
        return value.real if value.kind == "double" else value.atom if value.kind in _PLAIN_KINDS else Opaque(value)

    def _constructed(self, name: str, arguments: Sequence[Plain]) -> Value | None:
        """An object of a class that students are given."""
        for shape in self.draft.question.interface.value_classes:
            for method in shape.methods if simple_name(shape.name) == name and not shape.is_record else ():
                with suppress(ValueError):
                    if method.name == CONSTRUCTOR:
                        return Value("constructed", shape.name, _values(arguments, method.parameters))
        return None


class _Piece(NamedTuple):
    text: str
    is_own: bool
    """It is one of the sample's literals."""


class _Text(NamedTuple):
    pieces: tuple[_Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


_NO_SUCH_OPERATION = object()


def _plain(value: Plain) -> Plain:
    return value.text if isinstance(value, _Text) else value


def _values(arguments: Sequence[Plain], shapes: Sequence[TypeShape]) -> tuple[Value, ...]:
    """Raises ValueError if they do not fit."""

    def as_input(item: Plain) -> Plain:
        if isinstance(item, Instance):
            return Opaque(Value("receiver", item.number))
        return list(map(as_input, item)) if isinstance(item, list) else item

    values = tuple(typed(as_input(item), shape) for item, shape in zip(arguments, shapes, strict=True))
    if any(each.kind in ("object", "opaque", "cycle", "instance") for each in walk_all(values)):
        raise ValueError(values)  # A snapshot of a result cannot be made again.
    return values


def _too_much(node: Node) -> CannotRun:
    return CannotRun(f"it uses `{node.text.partition(chr(10))[0].strip()}`")
