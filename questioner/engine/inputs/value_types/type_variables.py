"""Values for parameters that take anything: `Object` and type variables."""

from collections.abc import Sequence
from dataclasses import dataclass

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.base import TypeContext, ValueType
from questioner.engine.inputs.value_types.numbers import Booleans, Reals, WholeNumbers
from questioner.engine.inputs.value_types.text import Strings
from questioner.model.shapes import OBJECT, STRING, TypeShape
from questioner.model.values import Value

_DEEPEST_LIST = 3
_COMPARABLE = "java.lang.Comparable"

STAND_INS = (TypeShape("class", "int"), STRING)
"""The types that a type variable may stand for, by a draw's variant."""


def is_open(shape: TypeShape) -> bool:
    """Whether any of the stand-ins will do for it."""
    if shape.kind in ("variable", "wildcard"):
        return not shape.arguments or shape.arguments[0].name in (OBJECT.name, _COMPARABLE)
    return shape.name == _COMPARABLE


@dataclass(frozen=True)
class Variables(ValueType):
    """A type variable stands for one type throughout a case, so that its values can be compared."""

    options: tuple[ValueType, ...]

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        if is_open(shape) and context.constants.tested_container and not shape.mentions(_COMPARABLE):
            return context.of(OBJECT)
        if is_open(shape):
            return cls((WholeNumbers("int", context.constants), Strings(context.constants)))
        return context.of(shape.arguments[0]) if shape.kind in ("variable", "wildcard") else None

    def simple(self) -> Sequence[Value]:
        return self.options[0].simple()

    def random(self, draw: Draw) -> Value:
        return self.options[draw.variant % len(self.options)].random(draw)


@dataclass(frozen=True)
class Objects(ValueType):
    options: tuple[ValueType, ...]
    lists: ValueType | None
    """Of further objects, where the solution looks for those."""

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        if shape.name != OBJECT.name:
            return None
        constants = context.constants
        atoms = WholeNumbers("int", constants), Strings(constants), Reals("double", constants), Booleans()
        container = constants.tested_container
        return cls(atoms, context.of(TypeShape("class", container, (OBJECT,))) if container else None)

    def simple(self) -> Sequence[Value]:
        return [*(option.simple()[0] for option in self.options), Value("opaque", "Object")]

    def random(self, draw: Draw) -> Value:
        if draw.receivers and draw.chance(0.7):
            return Value("receiver", draw.pick(list(draw.receivers)))
        if self.lists and draw.depth <= _DEEPEST_LIST and draw.chance(0.4):
            return self.lists.random(draw)
        return draw.pick(self.options).random(draw) if draw.chance(0.95) else Value("opaque", "Object")
