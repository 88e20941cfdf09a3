"""Values of the question's own enums, records and classes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product, zip_longest

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.base import NoValueType, TypeContext, ValueType
from questioner.engine.inputs.value_types.functions import Lambdas
from questioner.engine.inputs.value_types.numbers import ordinary
from questioner.model.shapes import CONSTRUCTOR, Modifier, TypeShape
from questioner.model.values import NULL, Value, string

_DEEPEST = 3


@dataclass(frozen=True)
class Choices(ValueType):
    values: tuple[Value, ...]

    def simple(self) -> Sequence[Value]:
        return self.values

    def random(self, draw: Draw) -> Value:
        return draw.pick(self.values)


class Enums(Choices):
    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        declared = context.declared(shape.name)
        if declared is None or not declared.has(Modifier.ENUM):
            return None
        names = [field.name for field in declared.fields if field.has(Modifier.ENUM)]
        return cls(tuple(Value("enum", shape.name, (string(name),)) for name in names) or (NULL,))


@dataclass(frozen=True)
class _Composite(ValueType):
    has_free_parts = True

    name: str
    parts: tuple[tuple[str, ValueType], ...]
    """A field has a name, and an argument has none."""

    def random(self, draw: Draw) -> Value:
        return draw.recall(self, 0.2) or draw.remember(self, self._of(self._random_parts(draw)))

    def _random_parts(self, draw: Draw) -> list[Value]:
        return [part.random(draw) for _, part in self.parts]

    def _of(self, values: Sequence[Value]) -> Value:
        named = zip(self.parts, values, strict=True)
        items = (Value("field", name, (value,)) if name else value for (name, _), value in named)
        return Value(self.kinds[0], self.name, tuple(items))


class Records(_Composite):
    kinds = ("record", "field", "entry")

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        declared = context.declared(shape.name)
        if declared is None or not declared.is_record:
            return None
        actual = declared.bindings(shape)
        parts = ((part.name, context.of(part.type.substituted(actual))) for part in declared.components)
        return cls(shape.name, tuple(parts))

    def simple(self) -> Sequence[Value]:
        combinations = product(*(part.simple()[:2] for _, part in self.parts))
        return [self._of(values) for values in islice(combinations, 8)]


@dataclass(frozen=True)
class Constructed(_Composite):
    """Objects from one constructor of a plain class. If that takes nothing, their open fields are set."""

    kinds = ("constructed",)

    is_ruled: bool
    """Rulings speak of its parts. Otherwise they get only ordinary values."""

    @classmethod
    def all_for(cls, shape: TypeShape, context: TypeContext) -> list[ValueType]:
        declared = context.declared(shape.name)
        if declared is None or not declared.is_concrete or declared.is_inner:
            return []
        constructors = [each for each in declared.methods if each.name == CONSTRUCTOR and each.is_reachable]
        changeable = (each for each in declared.fields if not each.has(Modifier.STATIC | Modifier.FINAL))
        fields = [each for each in changeable if each.is_reachable]
        interface = context.interface
        ruled = None if interface.makes_ordinary_parts_only else interface.makers_of_values().get(shape.name)
        options: list[ValueType] = []
        for constructor in constructors:
            parts = [("", each) for each in constructor.parameters] or [(each.name, each.type) for each in fields]
            with suppress(NoValueType):
                typed = ((name, context.of(part.substituted(declared.bindings(shape)))) for name, part in parts)
                options.append(cls(shape.name, tuple(typed), is_ruled=ruled is not None and ruled.shape == constructor))
        return options

    def simple(self) -> Sequence[Value]:
        combinations = product(*(part.simple()[1::-1] for _, part in self.parts))
        return [self._of(values) for values in islice(combinations, 4)]

    def _random_parts(self, draw: Draw) -> list[Value]:
        return [ordinary(each, draw.constants, is_ruled=self.is_ruled) for each in super()._random_parts(draw)]


@dataclass(frozen=True)
class Alternatives(ValueType):
    """Objects of a class, or of any of the question's classes that extend it."""

    options: tuple[ValueType, ...]

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        options = Constructed.all_for(shape, context)
        for subtype in context.subtypes(shape.name):
            arguments = shape.arguments if len(subtype.variables) == len(shape.arguments) else ()
            own = TypeShape("class", subtype.name, arguments)
            with suppress(NoValueType):
                whole = Enums.for_shape(own, context) or Records.for_shape(own, context)
                options += [whole] if whole else Constructed.all_for(own, context)
        return cls(tuple(options)) if options else None

    def simple(self) -> Sequence[Value]:
        rows = zip_longest(*(option.simple()[:4] for option in self.options))
        return [value for row in rows for value in row if value][:8]

    def random(self, draw: Draw) -> Value:
        leaves = [option for option in self.options if option.simple()] if draw.nesting >= _DEEPEST else ()
        return draw.pick(leaves or self.options).random(draw)


@dataclass(frozen=True, eq=False)
class Recursive(ValueType):
    """A type as a part of itself. It ends in null only if it has no other way to end."""

    shape: TypeShape
    context: TypeContext

    def random(self, draw: Draw) -> Value:
        whole = self.context.of(self.shape)
        if draw.nesting >= min(_DEEPEST, draw.level - 1) and not whole.simple():
            return NULL
        draw.nesting += (cost := 1 if draw.level > 3 else 2)
        try:
            return whole.random(draw)
        finally:
            draw.nesting -= cost


@dataclass(frozen=True)
class Receivers(ValueType):
    """Instances that earlier steps of the case have made."""

    types: frozenset[TypeShape]
    fresh: ValueType | None
    """Where a question has several classes, a call may need an instance that no step has made yet."""

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        own = [each for each in context.interface.receivers if not each.is_given]
        if not (types := frozenset(each.type for each in own if each.is_a(shape))):
            return None
        constructors = (each for each in context.interface.operations if each.role == "constructor")
        are_the_authors = any(each.domain.filter or each.domain.random is not None for each in constructors)
        if not context.interface.written_types or are_the_authors:
            return cls(types, None)
        return cls(types, Alternatives.for_shape(shape, context) or Lambdas.for_shape(shape, context))

    def simple(self) -> Sequence[Value]:
        return self.fresh.simple() if self.fresh else []

    def random(self, draw: Draw) -> Value:
        fitting = [number for number, made in draw.receivers.items() if made.type in self.types]
        if self.fresh and (not fitting or draw.chance(0.2)):
            return self.fresh.random(draw)
        return Value("receiver", draw.pick(fitting)) if fitting else NULL
