"""Arrays, collections and maps, in the shapes that a sharp teaching assistant would try."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice, product

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.author_generators import Authored
from questioner.engine.inputs.value_types.base import TypeContext, ValueType, removals, spread
from questioner.model.shapes import OBJECT, TypeShape
from questioner.model.values import CONTAINERS, FLOATING, NULL, NUMBERS, WHOLE_NUMBERS, Value, whole_range

_COLLECTIONS = {
    "java.lang.Iterable": Value("list", "ArrayList"),
    **{f"java.util.{name}": Value("list", "ArrayList") for name in ("Collection", "List", "ArrayList")},
    **{f"java.util.{name}": Value("list", "LinkedList") for name in ("Queue", "Deque", "LinkedList")},
    **{f"java.util.{name}": Value("list", name) for name in ("ArrayDeque", "Stack", "Vector", "PriorityQueue")},
    **{f"java.util.{name}": Value("set", "HashSet") for name in ("Set", "HashSet")},
    **{f"java.util.{name}": Value("set", "TreeSet") for name in ("SortedSet", "NavigableSet", "TreeSet")},
    "java.util.LinkedHashSet": Value("set", "LinkedHashSet"),
    **{f"java.util.{name}": Value("map", "HashMap") for name in ("Map", "HashMap")},
    **{f"java.util.{name}": Value("map", "TreeMap") for name in ("SortedMap", "NavigableMap", "TreeMap")},
    "java.util.LinkedHashMap": Value("map", "LinkedHashMap"),
    # Python's hints.
    **dict.fromkeys(("list", "Sequence", "Iterable"), Value("list", "list")),
    **{name: Value("list", name) for name in ("tuple", "deque")},
    **{name: Value("set", name) for name in ("set", "frozenset")},
    "Iterator": Value("list", "iterator"),
    "dict": Value("map", "dict"),
}
ANY_SEQUENCE = ("Sequence", "Iterable")
_LONGEST = 70
_HASHED_BY_CONTENT = (*NUMBERS, *CONTAINERS, "entry", "string", "char", "boolean")


def empty_container(shape: TypeShape) -> Value | None:
    return Value("array", shape.arguments[0].erasure) if shape.kind == "array" else _COLLECTIONS.get(shape.name)


def as_tuple(value: Value) -> Value:
    return value._replace(atom="tuple") if value.kind == "list" else value


def _order(value: Value) -> tuple[float, str]:
    return (value.real, "") if value.kind in NUMBERS else (len(value.items), value.text)


def _signed(value: Value, sign: int) -> Value:
    if value.kind in WHOLE_NUMBERS:
        number = sign * (abs(value.integer) or 1)
        return value._replace(atom=number) if number in whole_range(value.kind) else value
    if value.kind in FLOATING and value.text[-1].isdigit():
        return value._replace(atom=("-" if sign < 0 and value.real else "") + value.text.lstrip("-"))
    return value.holding(_signed(item, sign) for item in value.items) if value.kind in ("array", "list") else value


def _length(draw: Draw) -> int:
    near_constants = [number for number in draw.constants.whole if 2 < number < _LONGEST]
    if draw.depth > 1:
        return draw.between(0, min(draw.level, 8 - 2 * draw.depth if draw.depth < 4 else 2) + 1)
    if draw.lengths and draw.chance(0.5):
        return min(draw.pick(draw.lengths), _LONGEST)
    if near_constants and draw.chance(0.15):
        return draw.pick(near_constants) + draw.between(-1, 1)
    # Now and then past the 10 and 16 at which home-made buffers first grow.
    return draw.between(17, 40) if draw.level > 6 and draw.chance(0.1) else draw.between(1, 2 + draw.level)


@contextmanager
def _inside(draw: Draw) -> Iterator[None]:
    draw.depth += 1
    try:
        yield
    finally:
        draw.depth -= 1


class Container(ValueType):
    """What the types share whose values are any number of items."""

    has_free_parts = True

    @staticmethod
    def length_of(value: Value) -> int | None:
        return len(value.items)

    @staticmethod
    def with_length(value: Value, length: int) -> Value:
        return value.holding(value.items[index] for index in spread(len(value.items), length))

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        return (value.holding(value.items[:start] + value.items[end:]) for start, end in removals(len(value.items)))


@dataclass(frozen=True)
class Sequences(Container):
    """Arrays, lists and sets."""

    kinds = ("array", "list", "set")
    drawing_order = 0
    empty: Value
    element: ValueType
    nullable: bool
    is_authored: bool
    """The elements come from the author's generator, so we may arrange them but not change them."""

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        empty = empty_container(shape)
        if empty is None or empty.kind == "map":
            return None
        return cls.holding(shape.arguments[0] if shape.arguments else OBJECT, empty, context)

    @classmethod
    def holding(cls, element: TypeShape, empty: Value, context: TypeContext) -> "Sequences":
        element_type = context.of(element)
        return cls(empty, element_type, not element.is_primitive, isinstance(element_type, Authored))

    def simple(self) -> Sequence[Value]:
        items = self.element.simple()
        return [self.of(items[1:2]), self.empty, self.of(items), self.of(items[::-1])] if items else [self.empty]

    def edge(self) -> Sequence[Value]:
        items = [*self.element.simple(), *self.element.edge()][:24]
        choices = ([[item], [item, item], [item, items[0]], [items[0], item]] for item in items)
        return [self.of(chosen) for chosen in chain.from_iterable(choices)]

    def random(self, draw: Draw) -> Value:
        key = self.empty, self.element
        if not draw.depth and (earlier := draw.recall(key, 0.3)):
            return self.of(self._varied(list(earlier.items), draw))
        with _inside(draw):
            length = _length(draw)
            items = self._rows(length, draw) if isinstance(self.element, Sequences) else self._items(length, draw)
        if draw.null_elements and self.nullable and items:
            items[draw.between(0, len(items) - 1)] = NULL
        if not draw.depth:
            draw.lengths.append(len(items))
        return draw.remember(key, self.of(items))

    def uniform(self, draw: Draw) -> Value:
        longest = 3 if draw.depth else draw.pick([4, 10, 30])
        with _inside(draw):
            return self.of([self.element.uniform(draw) for _ in range(draw.between(0, longest))])

    def small(self, size: int) -> Iterator[Value]:
        is_nested = isinstance(self.element, Sequences)
        items = list(islice(self.element.small(2), 13 if is_nested else 3 + (size > 3)))
        longest = (size + 1) // 2 if is_nested else size
        return (self.of(chosen) for length in range(longest + 1) for chosen in product(items, repeat=length))

    @staticmethod
    def admits(value: Value) -> bool:
        return value.kind != "set" or len(set(value.items)) == len(value.items)

    def _items(self, length: int, draw: Draw) -> list[Value]:
        variety = draw.pick([length, length, length, length // 2 + 1, 2, 1]) or 1
        pool = [self.element.random(draw) for _ in range(variety)]
        items = pool if variety == length else [draw.pick(pool) for _ in range(length)]
        if not self.is_authored and draw.chance(0.25):
            sign = draw.pick([1, 1, -1])
            items = [_signed(item, sign) for item in items]
        return self._arranged(items, draw)

    def _arranged(self, items: list[Value], draw: Draw) -> list[Value]:
        ascending = sorted(items, key=_order)
        middle, turn = len(items) // 2, draw.between(0, len(items))
        rotated, nearly_sorted = ascending[turn:] + ascending[:turn], ascending[:-1] + items[:1]
        mirrored = items[: len(items) - middle] + items[:middle][::-1]
        return draw.weighted(
            [(8, items), (2, ascending), (1, ascending[::-1]), (0.5, rotated), (0.5, nearly_sorted), (1, mirrored)]
        )

    def _rows(self, count: int, draw: Draw) -> list[Value]:
        row = self.element
        assert isinstance(row, Sequences)
        count = min(count, 6)
        if isinstance(row.element, Sequences) or draw.chance(0.35):
            return [row.random(draw) for _ in range(count)]
        width = draw.pick([count, draw.between(1, 5)])
        with _inside(draw):
            cells = row._items(count * width, draw)
        grid = [cells[start : start + width] for start in range(0, count * width, width or 1)]
        if count == width and draw.chance(0.25):
            grid = [[grid[min(i, j)][max(i, j)] for j in range(width)] for i in range(count)]
        return [row.of(cells) for cells in grid]

    def _varied(self, items: list[Value], draw: Draw) -> list[Value]:
        at = draw.between(0, len(items))
        with _inside(draw):
            changed = [*items[:at], self.element.random(draw), *items[at + 1 :]]
        return draw.pick([items, items, items[::-1], draw.shuffled(items), items[:at], items[at:], changed])

    def of(self, items: Iterable[Value]) -> Value:
        return _filled(self.empty, dict.fromkeys(items) if self.empty.kind == "set" else items)


@dataclass(frozen=True)
class Maps(Container):
    kinds = ("map",)
    drawing_order = 0
    empty: Value
    keys: Sequences
    values: Sequences

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        empty = _COLLECTIONS.get(shape.name)
        if empty is None or empty.kind != "map":
            return None
        key, value = shape.arguments or (OBJECT, OBJECT)
        return cls(empty, Sequences.holding(key, empty, context), Sequences.holding(value, empty, context))

    @staticmethod
    def admits(value: Value) -> bool:
        return len({entry.items[0] for entry in value.items}) == len(value.items)

    def simple(self) -> Sequence[Value]:
        keys, values = self.keys.element.simple(), self.values.element.simple()
        return [self._of(keys[:1], values[1:]), self.empty, self._of(keys, values), self._of(keys, [*values[:1]] * 2)]

    def edge(self) -> Sequence[Value]:
        keys, values = self.keys.element, self.values.element
        return [
            *(self._of([key], values.simple()[1:]) for key in keys.edge()[:16]),
            *(self._of(keys.simple(), [value, value]) for value in values.edge()[:16]),
        ]

    def random(self, draw: Draw) -> Value:
        with _inside(draw):
            keys = list(dict.fromkeys(self.keys.element.random(draw) for _ in range(_length(draw))))
            values = self.values._items(len(keys), draw)
        if draw.null_elements and values:
            values[0] = NULL
        return self._of(keys, values)

    def _of(self, keys: Sequence[Value], values: Sequence[Value]) -> Value:
        return _filled(self.empty, (Value("entry", None, pair) for pair in zip(keys, values, strict=False)))


def _filled(empty: Value, items: Iterable[Value]) -> Value:
    """Hash tables of values that hash by identity would iterate differently on each side, so those keep order."""
    full = empty.holding(items)
    if full.atom not in ("HashSet", "HashMap"):
        return full
    by_identity = any(part.kind not in _HASHED_BY_CONTENT for part in full.walk())
    return full._replace(atom=f"Linked{full.text}") if by_identity else full
