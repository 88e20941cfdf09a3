"""Values of the types that only Python's hints have: tuples of a fixed length, unions and literals."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product, zip_longest

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.base import TypeContext, ValueType
from questioner.engine.inputs.value_types.numbers import ordinary
from questioner.engine.inputs.value_types.own_classes import Choices
from questioner.model.shapes import VOID, TypeShape
from questioner.model.values import NULL, Value, string

_MOST_COMBINATIONS = 8


@dataclass(frozen=True)
class Tuples(ValueType):
    kinds = ("tuple",)
    has_free_parts = True

    parts: tuple[ValueType, ...]
    is_a_record: bool
    """Its parts differ in type, as a name and a score do."""
    is_ruled: bool

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        if shape.name != "Tuple":
            return None
        is_ruled = not context.interface.makes_ordinary_parts_only
        return cls(tuple(map(context.of, shape.arguments)), len(set(shape.arguments)) > 1, is_ruled)

    def simple(self) -> Sequence[Value]:
        combinations = product(*(part.simple()[:2] for part in self.parts))
        return [Value("tuple", None, each) for each in islice(combinations, _MOST_COMBINATIONS)]

    def random(self, draw: Draw) -> Value:
        parts = [part.random(draw) for part in self.parts]
        if self.is_a_record:
            parts = [ordinary(each, draw.constants, is_ruled=self.is_ruled) for each in parts]
        if earlier := draw.recall(self, 0.35):  # Ties are where sorting and counting go wrong.
            parts = [draw.pick(pair) for pair in zip(earlier.items, parts, strict=True)]
        return draw.remember(self, Value("tuple", None, tuple(parts)))


@dataclass(frozen=True)
class Unions(ValueType):
    options: tuple[ValueType, ...]

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        if shape.name == "Literal":
            constants = (ast.literal_eval(each.name) for each in shape.arguments)
            return Choices(tuple(string(each) if isinstance(each, str) else Value("int", each) for each in constants))
        if shape.name != "Union":
            return None
        return cls(tuple(Choices((NULL,)) if each == VOID else context.of(each) for each in shape.arguments))

    def simple(self) -> Sequence[Value]:
        rows = zip_longest(*(option.simple()[:4] for option in self.options))
        return [value for row in rows for value in row if value]

    def edge(self) -> Sequence[Value]:
        return [value for option in self.options for value in option.edge()]

    def random(self, draw: Draw) -> Value:
        """The first is the usual one."""
        return draw.pick([self.options[0], *self.options]).random(draw)
