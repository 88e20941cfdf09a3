"""Finds the value type for a declared type: the author's own if there is one, and else ours."""

from collections.abc import Callable, Sequence

from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.read_calls import Reading
from questioner.engine.inputs.value_types.author_generators import Authored
from questioner.engine.inputs.value_types.base import NoValueType, ValueType
from questioner.engine.inputs.value_types.own_classes import Recursive
from questioner.engine.inputs.value_types.registry import BASIC_TYPES, VALUE_TYPES
from questioner.model.interface import Interface, TypeGenerators
from questioner.model.shapes import ClassShape, Facts, TypeShape, ancestors
from questioner.model.values import Value, drawn

_DEEPEST = 24


class TypeResolver:
    def __init__(
        self,
        interface: Interface,
        classes: Sequence[ClassShape],
        constants: Constants,
        reading: Reading,
        count: Callable[[int], int],
    ) -> None:
        """`classes` holds those that every program has. `count` gives the length of an author's list."""
        self.interface = interface
        self.constants = constants
        self.reading = reading
        self._generators = interface.type_generators
        self._classes = {shape.name: shape for shape in classes}
        self._count = count
        self._found: dict[TypeShape, ValueType] = {}
        self._open: set[TypeShape] = set()

    def of(self, shape: TypeShape) -> ValueType:
        """Raises NoValueType."""
        shape = shape.unboxed
        if shape not in self._found:
            if shape in self._open:
                return Recursive(shape, self)
            if len(self._open) > _DEEPEST:  # As in a `Box<T>` that holds a `Box<List<T>>`.
                raise NoValueType(shape)
            self._open.add(shape)
            known = dict(self._found)
            try:
                self._found[shape] = self._authored(shape) or self._built_in(shape)
            except NoValueType:
                self._found = known  # Those that were found meanwhile may refer to it.
                raise
            finally:
                self._open.discard(shape)
        return self._found[shape]

    def declared(self, name: str) -> ClassShape | None:
        return self._classes.get(name)

    def subtypes(self, name: str) -> list[ClassShape]:
        named = (each for each in self._classes.values() if each.is_reachable)
        return [each for each in named if name in self._classes and name in ancestors(each, self._classes)]

    def listed(self, kind: str, generator: int) -> tuple[Value, ...]:
        return tuple(drawn(kind, generator, index) for index in range(self._count(generator)))

    def _built_in(self, shape: TypeShape) -> ValueType:
        for candidate in BASIC_TYPES if self.interface.makes_basic_types_only else VALUE_TYPES:
            if value_type := candidate.for_shape(shape, self):
                return value_type
        raise NoValueType(shape)

    def _authored(self, shape: TypeShape) -> ValueType | None:
        if (own := self._generators_for(shape)) is None:
            return None
        simple, edge = (None if number is None else self.listed("drawn", number) for number in (own.simple, own.edge))
        try:
            fallback = self._built_in(shape) if own.random is None else None
        except NoValueType:
            if not (simple or edge):
                raise
            fallback = None
        return Authored(simple, edge, own.random, fallback)

    def _generators_for(self, shape: TypeShape) -> TypeGenerators | None:
        exact = [each for each in self._generators if each.type == shape]
        alike = [each for each in self._generators if each.type.erasure == shape.erasure and _is_open(shape, each.type)]
        return next(iter(exact + alike), None)


def classes_for(interface: Interface, control: Facts, common: Facts) -> Sequence[ClassShape]:
    """Those that values can be made of. A question of basic types does not list its own enums and records."""
    asked = {shape.name for shape in interface.classes}
    own = [each for each in control.classes if each.name in asked or interface.makes_basic_types_only]
    return interface.hinted_classes or [*common.classes, *own]


def _is_open(*shapes: TypeShape) -> bool:
    return any(not shape.arguments or any(part.kind != "class" for part in shape.walk()) for shape in shapes)
