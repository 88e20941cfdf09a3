"""The inputs of single calls of one operation."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.resolver import TypeResolver
from questioner.engine.inputs.value_types.author_generators import Authored, seeded
from questioner.engine.inputs.value_types.base import NoValueType, ValueType
from questioner.engine.inputs.value_types.containers import ANY_SEQUENCE, as_tuple
from questioner.engine.inputs.value_types.linked_structures import Structures
from questioner.engine.inputs.value_types.numbers import WholeNumbers
from questioner.engine.inputs.value_types.own_classes import Choices
from questioner.model.operations import FILES, STDIN, Operation
from questioner.model.plan import Step
from questioner.model.shapes import STRING
from questioner.model.values import NULL, Value, string

_MOST_COMBINATIONS = 256
_NULL_RATE = 0.03
_TUPLE_RATE = 0.35
_LARGEST_SMALL_SIZE = 10


class Calls:
    """Makes steps that lack only their receiver. Raises NoValueType for a type that nothing generates."""

    def __init__(self, index: int, operation: Operation, resolver: TypeResolver, *, uses_arguments: bool) -> None:
        self.index = index
        self.operation = operation
        self.makes = resolver.interface.made_by(operation)
        self._fixed = [] if operation.domain.fixed is None else resolver.listed("group", operation.domain.fixed)
        self._streams: dict[str, ValueType] = {}
        if operation.reads_stdin:
            self._streams["stdin"] = resolver.of(STDIN)
        if operation.reads_files:
            self._streams["files"] = resolver.of(FILES)
        self._is_program = operation.shape.is_main
        self.value_types: list[ValueType] | None
        try:
            self.value_types = [self._type_of(position, resolver) for position in range(len(operation.parameters))]
        except NoValueType:
            if operation.domain.random is None and not self._fixed:
                raise
            self.value_types = None
        if self._is_program and operation.parameters and not uses_arguments:
            self.value_types = [Choices((Value("array", STRING.name),))]

    def _type_of(self, position: int, resolver: TypeResolver) -> ValueType:
        shape, linked = self.operation.parameters[position], self.operation.domain.linked.get(position)
        if name := self.operation.domain.file_names.get(position):
            return Choices((string(name) if shape == STRING else Value("library", shape.name, (string(name),)),))
        value_type = resolver.of(shape)
        return value_type.shaped(linked.form) if linked and isinstance(value_type, Structures) else value_type

    def systematic(self, draw: Draw) -> list[Step]:
        """The author's lists, or else combinations of simple and edge values."""
        if self._fixed or self.operation.domain.random is not None or self.value_types is None:
            steps = [self._step([group], draw) for group in self._fixed]
        else:
            steps = self.built_in(draw)
        for field, value_type in self._streams.items():
            for value in (*value_type.simple(), *value_type.edge()):
                step = self.random(draw)
                steps.append(self._marked(step._replace(**{field: value})))  # type: ignore[arg-type]
        return steps

    def built_in(self, draw: Draw) -> list[Step]:
        if self.value_types is None:
            return []
        simple = [value_type.simple() or [value_type.random(draw)] for value_type in self.value_types]
        rows: list[Sequence[Value]] = list(islice(product(*simple), _MOST_COMBINATIONS))
        for position, value_type in enumerate(self.value_types):
            for value in (*value_type.simple(), *value_type.edge(), *([NULL] if position in self._nullable else [])):
                for others in (_firsts(simple), [draw.pick(options) for options in simple], self._arguments(draw)):
                    rows.append([*others[:position], value, *others[position + 1 :]])
        rows += self._roots(draw)
        return list(dict.fromkeys(self._step(row, draw) for row in rows))

    def _roots(self, draw: Draw) -> Iterator[list[Value]]:
        """Equal numbers whose product is one of the solution's constants, such as the sides of a limit on volume."""
        types = enumerate(self.value_types or ())
        positions = [at for at, each in types if isinstance(each, WholeNumbers) and each.kind in ("int", "long")]
        for count, constant in product(range(2, min(len(positions), 3) + 1), draw.constants.whole):
            if 100 <= constant < 2**53 and (root := round(constant ** (1 / count))) ** count == constant:
                row = self._arguments(draw)
                yield [Value(each.kind, root) if at in positions[:count] else each for at, each in enumerate(row)]

    def random(self, draw: Draw) -> Step:
        if self._fixed and ((self.value_types is None and self.operation.domain.random is None) or draw.chance(0.1)):
            return self._step([draw.pick(self._fixed)], draw)
        if self.operation.domain.random is not None:
            return self._step([seeded("group", self.operation.domain.random, draw)], draw)
        arguments = self._arguments(draw)
        if self.operation.domain.fixed is None and not draw.world:
            for position in self._nullable:
                if draw.chance(_NULL_RATE):
                    arguments[position] = NULL
        return self._step(arguments, draw)

    def uniform(self, draw: Draw) -> Step:
        """Only for an operation whose inputs are ours to choose."""
        return self._step([each.uniform(draw) for each in self.value_types or ()], draw)

    def small(self, most: int, draw: Draw) -> list[Step]:
        """Every combination of values up to some size, which is the largest that gives no more than `most`."""
        value_types = [*(self.value_types or ()), *self._streams.values()]
        rows: list[tuple[Value, ...]] = []
        for size in range(1, _LARGEST_SMALL_SIZE + 1):
            options = [list(islice(each.small(size), most + 1)) or [each.random(draw)] for each in value_types]
            if math.prod(map(len, options)) > most and rows:
                break
            rows = list(islice(product(*options), most))
        count = len(self.value_types or ())
        streams = (dict(zip(self._streams, row[count:], strict=True)) for row in rows)
        return [
            self._marked(Step(self.index, None, row[:count], stream.get("stdin"), stream.get("files")))
            for row, stream in zip(rows, streams, strict=True)
        ]

    def varied(self, step: Step, draw: Draw) -> Step:
        """The same call, or one that differs in a single argument."""
        is_ours = self.operation.domain.random is None and not step.authored
        if not (is_ours and self.value_types and len(step.arguments) == len(self.value_types)) or draw.chance(0.4):
            return step
        position = draw.between(0, len(step.arguments) - 1)
        changed = self.value_types[position].random(draw)
        return step._replace(arguments=(*step.arguments[:position], changed, *step.arguments[position + 1 :]))

    def _arguments(self, draw: Draw) -> list[Value]:
        """Containers and strings come first, so that the other arguments can be their indices and elements."""
        values = [NULL] * len(self._in_drawing_order)
        for position, value_type in self._in_drawing_order:
            values[position] = value_type.random(draw)
        return values

    @cached_property
    def _in_drawing_order(self) -> list[tuple[int, ValueType]]:
        return sorted(enumerate(self.value_types or ()), key=lambda pair: pair[1].drawing_order)

    @cached_property
    def _nullable(self) -> list[int]:
        return [at for at, value_type in enumerate(self.value_types or ()) if self._is_nullable(at, value_type)]

    def _is_nullable(self, position: int, value_type: ValueType) -> bool:
        if isinstance(value_type, Authored) and (value_type.edge_values, value_type.generator) != (None, None):
            return False
        excluded = self.operation.parameters[position].is_primitive or position in self.operation.domain.not_null
        return not (excluded or self._is_program)

    def _step(self, arguments: Sequence[Value], draw: Draw) -> Step:
        if self.operation.domain.takes_tuples and draw.chance(_TUPLE_RATE):
            pairs = zip(arguments, self.operation.parameters, strict=False)
            arguments = [as_tuple(value) if shape.name in ANY_SEQUENCE else value for value, shape in pairs]
        streams = {field: value_type.random(draw) for field, value_type in self._streams.items()}
        return self._marked(Step(self.index, None, tuple(arguments), streams.get("stdin"), streams.get("files")))

    def _marked(self, step: Step) -> Step:
        arguments = () if self._is_program else step.arguments
        inputs = [value for value in (*arguments, step.stdin, step.files) if value]
        is_authored = bool(inputs) and all(value.is_drawn for value in inputs)
        return step if is_authored == step.authored else step._replace(authored=is_authored)


def _firsts(options: Sequence[Sequence[Value]]) -> list[Value]:
    return [values[min(1, len(values) - 1)] if values[0].atom == 0 else values[0] for values in options]
