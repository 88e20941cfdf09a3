"""Writes cases as a program's process reads them."""

from collections.abc import Sequence
from typing import Any

from questioner.model.plan import Generator, Step
from questioner.model.values import Value
from questioner.python_host import wire

_ATOMS = frozenset(("int", "long", "string", "char", "boolean", "null"))
_PLAIN_LISTS = ("list", "ArrayList")


class _NotNative(Exception):
    """JSON has no such value of its own."""


def encoded(step: Step, generators: Sequence[Generator]) -> bytes:
    """As the fields of the host's Step."""
    values = step.arguments
    if generators:
        values = tuple(_drawn(each, generators) if each.is_drawn else each for each in values)
    try:
        arguments, is_native = _natives(values), True
    except _NotNative:
        arguments, is_native = list(values), False
    lines = None if step.stdin is None else [line.atom for line in step.stdin.items]
    return wire.as_json((step.operation, step.receiver, arguments, is_native, lines, step.makes, step.disturbs))


def _natives(values: Sequence[Value]) -> list[Any]:
    return [each.atom if each.kind in _ATOMS else _native(each) for each in values]


def _native(value: Value) -> Any:
    if value.kind == "list" and value.atom in _PLAIN_LISTS:
        return _natives(value.items)
    if value.kind == "double":
        return value.real
    raise _NotNative


def _drawn(value: Value, generators: Sequence[Generator]) -> Value:
    options = generators[value.integer].values
    return options[value.items[0].integer % len(options)]
