"""Inputs as Python's own numbers, strings and lists, which formulas can be worked out on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from questioner.engine.inputs.node_tables import Table
from questioner.engine.inputs.value_types.containers import empty_container
from questioner.model.domain import Subject
from questioner.model.nodes import LINKED
from questioner.model.operations import STDIN
from questioner.model.shapes import OBJECT, STRING, TypeShape
from questioner.model.values import FLOATING, NULL, WHOLE_NUMBERS, Value, floating, string, whole_range

Plain = Any
Sort = Literal["whole", "real", "boolean", "char", "string", "sequence", "other"]
Slot = tuple[list[Plain], int]
"""A list, and the position in it of one value."""

TUPLE = "Tuple"
_SORTS: dict[str, Sort] = {
    **dict.fromkeys(WHOLE_NUMBERS, "whole"),
    **dict.fromkeys(FLOATING, "real"),
    "boolean": "boolean",
    "char": "char",
    STRING.name: "string",
}


@dataclass(frozen=True)
class Opaque:
    """A value that no constraint looks into."""

    value: Value


@cache
def sort_of(shape: TypeShape) -> Sort:
    if shape == STDIN or shape.name == LINKED or empty_container(shape):
        return "sequence"
    return _SORTS.get(shape.unboxed.name, "other")


@cache
def element_of(shape: TypeShape) -> TypeShape:
    """A map has none that a constraint could look into, but see `_item_of`."""
    if shape == STDIN:
        return STRING
    return shape.arguments[0].without_wildcards if len(shape.arguments) == 1 else OBJECT


@cache
def _kind_of(shape: TypeShape) -> str:
    return shape.unboxed.name


@cache
def _item_of(shape: TypeShape) -> TypeShape:
    """The entries of a Python dict count as pairs."""
    return TypeShape("class", TUPLE, shape.arguments) if is_dict(shape) else element_of(shape)


def is_dict(shape: TypeShape) -> bool:
    return shape.name == "dict" and len(shape.arguments) == 2


def shape_of(subject: Subject, inputs: Sequence[TypeShape]) -> TypeShape:
    shape = inputs[subject.parameter]
    for position in subject.route:
        shape = part_of(shape, position)
    return shape


def part_of(shape: TypeShape, position: int | None) -> TypeShape:
    """A tuple of a fixed length has a type for each position."""
    if shape.name != TUPLE:
        return _item_of(shape)
    return shape.arguments[position] if position is not None and 0 <= position < len(shape.arguments) else OBJECT


def plain(value: Value, shape: TypeShape) -> Plain:
    if shape.name == LINKED and not value.is_drawn:
        value = Value("list", None, tuple(Table.of(value).keys) if value.kind == "linked" else ())
    if value.kind == "null":
        return None
    sort = "other" if value.is_drawn else sort_of(shape)
    if sort == "sequence":
        element = _item_of(shape)
        if sort_of(element) == "whole" and all(item.kind in WHOLE_NUMBERS for item in value.items):
            return [item.atom for item in value.items]
        return [plain(item, element) for item in value.items]
    if shape.name == TUPLE and value.kind in ("tuple", "entry", "list") and len(value.items) == len(shape.arguments):
        return [plain(*pair) for pair in zip(value.items, shape.arguments, strict=True)]
    if sort == "other":
        return Opaque(value)
    return value.real if sort == "real" else value.atom


def typed(item: Plain, shape: TypeShape) -> Value:
    """Raises ValueError if it is no value of that type. Of a linked structure, it gives only the keys."""
    sort, kind = sort_of(shape), _kind_of(shape)
    if sort == "whole" and type(item) is int and item in whole_range(kind):
        return Value(kind, item)
    match item:
        case None if not shape.is_primitive:
            return NULL
        case Opaque(value):
            return value
        case list() if is_dict(shape):
            return _dict_of(item, shape)
        case list() if sort == "sequence":
            empty = empty_container(shape) or Value("stdin")
            items = [typed(each, element_of(shape)) for each in item]
            if empty.kind in ("set", "map") and len(set(items)) < len(items):
                raise ValueError(item)
            return empty.holding(items)
        case list() if shape.name == TUPLE:
            return Value("tuple", None, tuple(typed(*pair) for pair in zip(item, shape.arguments, strict=True)))
        case dict() if is_dict(shape) and item:
            return _dict_of(list(map(list, item.items())), shape)
        case _ if shape.name in ("Union", "Literal") or (shape.kind == "variable" and not shape.arguments):
            return _of_any_option(item, shape)
        case bool() if sort == "boolean":
            return Value("boolean", item)
        case int() | float() if sort == "real":
            return floating(kind, item)
        case str() if sort == "string":
            return string(item)
        case str() if sort == "char" and len(item) == 1:
            return Value("char", item)
    raise ValueError(item)


def _dict_of(pairs: Sequence[Plain], shape: TypeShape) -> Value:
    entries = [Value("entry", None, typed(each, _item_of(shape)).items) for each in pairs]
    if len({entry.items[0] for entry in entries}) < len(entries):
        raise ValueError(pairs)
    return Value("map", "dict", tuple(entries))


def _of_any_option(item: Plain, shape: TypeShape) -> Value:
    for option in shape.arguments if shape.name == "Union" else (TypeShape("class", "int"), STRING):
        with suppress(ValueError):
            return typed(item, option)
    raise ValueError(item)


def slots(subject: Subject, inputs: list[Plain]) -> Iterator[Slot]:
    """Where each of the values is that a subject stands for."""
    found: list[Slot] = [(inputs, subject.parameter)]
    for position in subject.route:
        rows = [holder[at] for holder, at in found if isinstance(holder[at], list)]
        found = [(row, at) for row in rows for at in range(len(row)) if position in (None, at)]
    return iter(found)


def values_of(subject: Subject, inputs: Sequence[Plain]) -> list[Plain]:
    """Without those that are null or the author's."""
    found = [inputs[subject.parameter]]
    for position in subject.route:
        rows = [row for row in found if isinstance(row, list)]
        if position is None:
            found = [item for row in rows for item in row]
        else:
            found = [row[position] for row in rows if position < len(row)]
    return [each for each in found if each is not None and not isinstance(each, Opaque)]
