"""The constants that a program mentions: the values around which it most likely changes its mind."""

import math
import operator
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from mutators.nodes import is_message
from mutators.syntax import NAMES, Node
from questioner.engine.inputs.character_classes import admitted_whitespace, classes_of, near_misses
from questioner.model.values import whole_range

T = TypeVar("T")

_TABLE_LITERALS = frozenset(f"{each}_literal" for each in ("int", "long", "float", "double", "char", "string"))
_BITS_A_CHARACTER = 4
_MOST_OF_A_KIND = 64
_LONGEST_TEXT = 64
_FOLDS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "^": operator.xor,
    "<<": lambda a, b: a << (b & 63),
    "**": lambda a, b: a ** min(abs(b), 65),
}
_NAMED_REALS = {"NaN": math.nan, "POSITIVE_INFINITY": math.inf, "NEGATIVE_INFINITY": -math.inf}
_ASKS_ABOUT = {"isNaN": [math.nan], "isInfinite": [math.inf, -math.inf], "isFinite": [math.nan, math.inf]}
_NEGATIVES = re.compile(r"(?i)(?<!non-)(?<!non)(?<!never )(?<!not )(?<!not be )(?<!never be )negative|temperature")
_RANGE = re.compile(r"(?:from|between|\() ?(-?\d+) (?:to|and) (\d+)")
_LIST_TYPE = re.compile(r"\b(?:[lL]ist|Collection|Iterable|Sequence)\b")
_LIMITS = {"Byte": "byte", "Short": "short", "Integer": "int", "Int": "int", "Long": "long"}


@dataclass(frozen=True)
class Constants:
    whole: tuple[int, ...] = ()
    real: tuple[float, ...] = ()
    characters: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    """Those that the program looks for come before those that it only prints or returns."""
    sought: int = 0
    """How many of `texts` it looks for."""

    near_misses: str = ""
    """The characters at the edges of the classes that it tells apart, such as letters or digits."""
    whitespace: str = ""
    """Besides the space, what texts may hold."""
    names_the_alphabet: bool = False
    """By its length, its ends or Python's constant."""
    tested_container: str | None = None
    """The type of list that it tests values for being, as one that takes nested lists does."""
    speaks_of_negatives: bool = False
    """The description does, and not to rule them out."""
    described_range: tuple[int, int] | None = None
    """The only one that the description gives, if it says nothing of values outside it."""

    @classmethod
    def of(cls, code: Iterable[Node], description: str = "") -> "Constants":
        """`code` is in source order."""
        nodes = list(_outside_messages(code))
        wholes = _whole_values(nodes)
        literals = [node for node in nodes if node.kind == "string_literal" and 0 < len(node.name) <= _LONGEST_TEXT]
        sought = _distinct(node.name for node in literals if not _is_output(node))
        characters = _distinct(node.name for node in nodes if node.kind == "char_literal" and len(node.name) == 1)
        classes = classes_of((node for node in nodes if node.kind in NAMES), sought)
        letters = "".join([*characters, *sought])
        return cls(
            whole=_distinct(wholes[node] for node in nodes if node in wholes),
            real=_distinct(number for node in nodes for number in _reals(node)),
            characters=characters,
            texts=_distinct([*sought, *(node.name for node in literals)]),
            sought=len(sought),
            near_misses=near_misses(classes),
            whitespace=admitted_whitespace(classes, letters, description),
            names_the_alphabet=_names_the_alphabet(nodes, letters),
            tested_container=next(filter(None, map(_container_tested_by, nodes)), None),
            speaks_of_negatives=bool(_NEGATIVES.search(description)),
            described_range=_only_range(description),
        )

    @property
    def telling(self) -> str:
        """The characters on which programs that class them differently part ways."""
        return self.whitespace + self.near_misses

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """The characters that the program mentions, also inside the texts that it looks for."""
        sought = "".join(self.texts[: self.sought])
        return tuple(letter for letter in dict.fromkeys((*self.characters, *sought)) if letter <= "\uffff")

    @cached_property
    def largest_threshold(self) -> int:
        """Larger numbers are limits and moduli, which no ordinary input comes near."""
        return max((abs(number) for number in self.whole if abs(number) < 2**24), default=0)

    @property
    def has_non_finite(self) -> bool:
        return not all(map(math.isfinite, self.real))


def table_bits(code: Iterable[Node], known: Collection[str]) -> int:
    """How much its literals could tell of the right answers. Those that are `known`, and what it prints, are free."""
    bits = 0
    for node in _outside_messages(code):
        if node.kind in _TABLE_LITERALS and node.name not in known and not _is_printed(node):
            is_whole = node.kind in ("int_literal", "long_literal")
            bits += int(node.name).bit_length() if is_whole else _BITS_A_CHARACTER * len(node.name)
    return bits


def _names_the_alphabet(nodes: Sequence[Node], letters: str) -> bool:
    is_named = any(node.name in ("26", "ascii_lowercase", "ascii_uppercase") for node in nodes)
    return is_named or {"a", "z"} <= set(letters.lower())


def _container_tested_by(node: Node) -> str | None:
    if node.kind == "instance_of":
        return "java.util.List" if _LIST_TYPE.search(node.children[-1].text) else None
    is_a_test = node.kind == "call" and node["callee"].name == "isinstance"
    return "list" if is_a_test and _LIST_TYPE.search(node.children[-1].text) else None


def _only_range(description: str) -> tuple[int, int] | None:
    ranges = {(int(low), int(high)) for low, high in _RANGE.findall(description) if int(low) < int(high)}
    return ranges.pop() if len(ranges) == 1 and not re.search(r"(?i)outside|invalid|otherwise", description) else None


def _distinct(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))[:_MOST_OF_A_KIND]


def _outside_messages(code: Iterable[Node]) -> Iterator[Node]:
    """Annotations and the messages of exceptions have no say in what a program does."""
    inert: set[Node | None] = set()
    for node in code:
        if node.parent in inert or node.kind == "annotation" or is_message(node):
            inert.add(node)
        else:
            yield node


def _is_output(literal: Node) -> bool:
    node = _whole_text(literal)
    return _is_printed(literal) or node.is_in("return", "yield") or (node.role == "body" and node.is_in("case"))


def _is_printed(literal: Node) -> bool:
    call = _whole_text(literal).parent
    return call is not None and call.kind == "call" and call["callee"].name.startswith(("print", "format", "input"))


def _whole_text(literal: Node) -> Node:
    node = literal
    while node.parent is not None and (node.is_in("parenthesized", "conditional") or node.parent.name == "+"):
        node = node.parent
    return node


def _whole_values(nodes: Sequence[Node]) -> dict[Node, int]:
    """Of the expressions that are constant. Operands come after their operation, so this works backwards."""
    values: dict[Node, int] = {}
    for node in reversed(nodes):
        if (value := _whole(node, values)) is not None and abs(value) <= 2**64:
            values[node] = value
    return values


def _whole(node: Node, known: dict[Node, int]) -> int | None:
    if node.kind in ("int_literal", "long_literal"):
        return int(node.name)
    if node.kind == "select" and node.name in ("MIN_VALUE", "MAX_VALUE") and node["expression"].name in _LIMITS:
        return whole_range(_LIMITS[node["expression"].name])[0 if node.name == "MIN_VALUE" else -1]
    if node.kind not in ("parenthesized", "unary", "binary") or not all(child in known for child in node.children):
        return None
    match node.name, [known[child] for child in node.children]:
        case "", [value]:
            return value
        case "-", [value]:
            return -value
        case name, [left, right] if name in _FOLDS:
            return _FOLDS[name](left, right)
    return None


def _reals(node: Node) -> list[float]:
    if node.kind in ("float_literal", "double_literal"):
        return [-float(node.name) if node.parent and node.parent.kind == "unary" else float(node.name)]
    if node.kind == "select":
        return [_NAMED_REALS[node.name]] if node.name in _NAMED_REALS else _ASKS_ABOUT.get(node.name, [])
    return []
