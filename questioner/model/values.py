"""Values as plain data: the inputs of a plan, and snapshots of what calls produce."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

WHOLE_NUMBERS = {"byte": 8, "short": 16, "int": 32, "long": 64}
"""Each kind's width in bits."""
FLOATING = ("float", "double")
NUMBERS = frozenset((*WHOLE_NUMBERS, *FLOATING))
CONTAINERS = ("array", "list", "set", "map")
_DRAWN = ("drawn", "group")


class Value(NamedTuple):
    """One value, stored as `[kind, atom, items]`.

    | kind                     | atom                     | items                                   |
    |--------------------------|--------------------------|-----------------------------------------|
    | null                     |                          |                                         |
    | a primitive type, string | the value; floats as text|                                         |
    | array                    | the component type       | elements                                |
    | list, set, map           | the implementing class   | elements, or entries                    |
    | entry                    |                          | key and value                           |
    | enum, library            | the class                | the constant's name, or the value's text|
    | record, object           | the class                | fields                                  |
    | field                    | its name                 | its value                               |
    | opaque                   | what sort of thing it is |                                         |
    | cycle                    |                          | (stands for something left out)         |
    | receiver                 | its number in the case   |                                         |
    | instance                 | its text, if known       |                                         |
    | stdin; files             |                          | lines; entries of path and content      |
    | constructed              | the class                | arguments, then fields to set           |
    | linked                   | the node class           | columns and links, with a row a node    |
    | column, links            | the field's name         | a cell for each node                    |
    | link                     | a row                    |                                         |
    | node                     | a row of the first linked structure among the call's arguments     |
    | lambda                   | the interface            | its formula, then its parameters        |
    | formula                  | an operator or parameter | operands                                |
    | words                    | what a result amounts to |                                         |
    | drawn                    | an author's generator    | an index, or a seed and a level         |
    | group                    | the same, for all of a call's arguments at once                    |
    """

    kind: str
    atom: bool | int | str | None = None
    items: tuple[Value, ...] = ()

    def walk(self) -> list[Value]:
        return walk_all((self,))

    @property
    def is_drawn(self) -> bool:
        """Whether it stands for something that one of the author's generators will yield."""
        return self.kind in _DRAWN

    @property
    def text(self) -> str:
        return str(self.atom)

    @property
    def integer(self) -> int:
        return int(self.atom or 0)

    @property
    def real(self) -> float:
        return float(self.atom or 0)

    def holding(self, items: Iterable[Value]) -> Value:
        return Value(self.kind, self.atom, tuple(items))


NULL = Value("null")
SCANNER = Value("library", "java.util.Scanner")
"""One that reads what is typed."""


def walk_all(values: Iterable[Value]) -> list[Value]:
    """Each of them, followed by its parts. A generator's seed is no part of the input that it yields."""
    found = []
    for value in values:
        found.append(value)
        if value.items and value.kind not in _DRAWN:
            found += walk_all(value.items)
    return found


def string(text: str) -> Value:
    return Value("string", text)


def floating(kind: str, number: float) -> Value:
    """Spelled as Double.valueOf reads it."""
    return Value(kind, repr(float(number)).replace("inf", "Infinity").replace("nan", "NaN"))


@cache
def whole_range(kind: str) -> range:
    half = 1 << (WHOLE_NUMBERS[kind] - 1)
    return range(-half, half)


def drawn(kind: str, generator: int, *numbers: int) -> Value:
    return Value(kind, generator, tuple(Value("long", number) for number in numbers))
