"""Writes steps as a program's process reads them."""

import marshal
from collections.abc import Sequence
from typing import Any

from questioner.model.plan import Generator, Step
from questioner.model.values import Value
from questioner.python_host import wire

EncodedStep = tuple[tuple[Any, ...], bytes]
"""The fields of the host's Step, and its arguments."""

_ATOMS = frozenset(("int", "long", "string", "char", "boolean", "null"))


class _NotNative(Exception):
    """The program's process must make this value for itself."""


def encoded(step: Step, generators: Sequence[Generator]) -> EncodedStep:
    values = step.arguments
    if generators:
        values = tuple(_drawn(each, generators) if each.is_drawn else each for each in values)
    try:
        arguments, is_native = _natives(values), True
    except (_NotNative, TypeError):  # A key may not be hashable.
        arguments, is_native = list(map(_as_tuples, values)), False
    lines = None if step.stdin is None else tuple(line.atom for line in step.stdin.items)
    files = None if step.files is None else tuple(map(_file, step.files.items))
    fields = (step.operation, step.receiver, is_native, lines, files, step.makes, step.disturbs)
    return fields, marshal.dumps(arguments, wire.WITHOUT_REFERENCES)


def _file(entry: Value) -> tuple[str, bytes]:
    name, content = entry.items
    return name.text, content.text.encode(errors="replace")


def _natives(values: Sequence[Value]) -> list[Any]:
    return [each.atom if each.kind in _ATOMS else _native(each) for each in values]


def _native(value: Value) -> Any:
    match value:
        case "list", "list" | "ArrayList", items:
            return _natives(items)
        case "double", _, _:
            return value.real
        case "list" | "tuple", "tuple", items:
            return tuple(_natives(items))
        case "map", _, entries:
            return dict(_natives(entry.items) for entry in entries)
    raise _NotNative


def _as_tuples(value: Value) -> tuple[Any, ...]:
    return value.kind, value.atom, list(map(_as_tuples, value.items))


def _drawn(value: Value, generators: Sequence[Generator]) -> Value:
    options = generators[value.integer].values
    return options[value.items[0].integer % len(options)]
