"""Ever larger inputs for one operation, in the shapes that are worst for most algorithms."""

import math
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from questioner.engine.inputs.node_tables import Table
from questioner.engine.inputs.plain_values import element_of, sort_of
from questioner.engine.inputs.value_types.containers import empty_container
from questioner.engine.inputs.value_types.registry import type_of
from questioner.engine.inputs.value_types.type_variables import is_open
from questioner.model.operations import Operation
from questioner.model.plan import Case, Step
from questioner.model.shapes import TypeShape
from questioner.model.values import FLOATING, WHOLE_NUMBERS, Value, floating, string, whole_range

_LOW_RUNGS = (2, 4, 6, 8, 12, 16, 20)
"""Close together, since an exponential program gets no further."""
_LONGEST, _WIDEST, _MOST_CALLS, _LARGEST = 1024, 64, 256, 2**20
_GOLDEN_RATIO = 1.618033988749895


class Rung(NamedTuple):
    size: int
    case: Case
    calls: int = 1
    """How many of its last steps are the ones to measure."""


class Shape(NamedTuple):
    keys: Callable[[int], list[int]]
    number: Callable[[int], int | None]
    """For the numbers that are passed beside a sequence, such as a key to look for."""


def _ascending(size: int) -> list[int]:
    return list(range(2, 2 * size + 2, 2))


def _shuffled(size: int) -> list[int]:
    random = Random(size)
    return sorted(_ascending(size), key=lambda _: random.random())


_SHAPES = (
    Shape(_ascending, lambda size: 4 * size + 1),
    Shape(_ascending, lambda size: 1),
    Shape(lambda size: _ascending(size)[::-1], lambda size: None),
    Shape(_shuffled, lambda size: size // 2 + 1),
    Shape(lambda size: [2] * size, lambda size: None),
)


def sized_positions(operation: Operation) -> list[int]:
    sorts = enumerate(map(sort_of, operation.inputs[: len(operation.parameters)]))
    return [at for at, sort in sorts if sort in ("sequence", "string") and at not in operation.domain.file_names]


def size_of(step: Step, operation: Operation) -> int:
    """The length of its longest sequence or, if it has none, its largest number."""
    if positions := sized_positions(operation):
        values = [step.arguments[at] for at in positions if at < len(step.arguments)]
        return max((type_of(value).length_of(value) or 0 for value in values), default=0)
    return max((abs(value.integer) for value in step.arguments if value.kind in WHOLE_NUMBERS), default=0)


def single_calls(operation: Operation, model: Step) -> Iterator[Rung]:
    """`model` is a costly call, which gives the other arguments and one more shape."""
    positions = sized_positions(operation)
    is_grid = any(sort_of(element_of(operation.inputs[at])) == "sequence" for at in positions)
    for size in _rungs(_WIDEST if is_grid else _LONGEST if positions else _LARGEST):
        rows = _with_sequences(operation, model, size) if positions else _with_numbers(model.arguments, size)
        for arguments in dict.fromkeys(rows):
            yield Rung(size, Case((model.with_inputs(arguments),)))


def repeated_calls(opening: Step, fillers: Sequence[Step], model: Step) -> Iterator[Rung]:
    """An instance is filled by so many calls, and is then given as many of the model's."""
    for size in _rungs(_MOST_CALLS):
        roomy = tuple(_number(each, 4 * size) if each.kind == "int" else each for each in opening.arguments)
        start = opening._replace(arguments=roomy, makes=0)
        low, mixed = _ascending(size), _shuffled(size)
        high = [key + 2 * size for key in low]
        indices = [key // 2 - 1 for key in mixed]
        for held, given in ((high, low[::-1]), (low, high), (low, mixed), (mixed, indices)):
            calls = [_with_key(model, key) for key in given]
            for filling in [[_with_key(filler, key) for key in held] for filler in fillers] or [[]]:
                yield Rung(size, Case((start, *filling, *calls), fresh=True), calls=size)


def _with_key(step: Step, key: int) -> Step:
    keyed = (
        _number(each, key) if each.kind in WHOLE_NUMBERS else string(_word(key)) if each.kind == "string" else each
        for each in step.arguments
    )
    return Step(step.operation, 0, tuple(keyed))


def _rungs(top: int) -> list[int]:
    return [*_LOW_RUNGS, *(2**power for power in range(5, top.bit_length()))]


def _with_numbers(model: Sequence[Value], size: int) -> Iterator[tuple[Value, ...]]:
    """Primes are worst for trial division, and numbers in the golden ratio for Euclid's algorithm."""
    positions = [at for at, value in enumerate(model) if value.kind in WHOLE_NUMBERS]
    prime = next(n for n in range(size, 1, -1) if all(n % d for d in range(2, math.isqrt(n) + 1)))
    choices = [dict.fromkeys(positions, each) for each in (size, prime, size - 1)]
    choices.append({at: round(size / _GOLDEN_RATIO**number) for number, at in enumerate(positions)})
    choices += ({**dict.fromkeys(positions, 1), large: size} for large in positions[:3])
    for numbers in choices if positions else ():
        yield tuple(_number(value, numbers[at]) if at in numbers else value for at, value in enumerate(model))


def _with_sequences(operation: Operation, model: Step, size: int) -> Iterator[tuple[Value, ...]]:
    positions = sized_positions(operation)
    for shape in _SHAPES:
        arguments, number = list(model.arguments), shape.number(size)
        for at, value in enumerate(arguments):
            if at in positions:
                arguments[at] = _filled(operation, at, shape.keys(size)) or value
            elif value.kind in WHOLE_NUMBERS and number is not None:
                arguments[at] = _number(value, number)
        yield tuple(arguments)
    if not any(part.items for at in positions for part in model.arguments[at].items if part.kind in ("array", "list")):
        for resize in (_stretched, _repeated):
            yield tuple(resize(value, size) if at in positions else value for at, value in enumerate(model.arguments))


def _stretched(value: Value, size: int) -> Value:
    can_stretch = type_of(value).length_of(value) and value.kind not in ("set", "map")
    return type_of(value).with_length(value, size) if can_stretch else value


def _repeated(value: Value, size: int) -> Value:
    if value.kind == "string":
        return string((value.text * size)[:size])
    return value.holding((value.items * size)[:size]) if value.kind in ("array", "list") else _stretched(value, size)


def _filled(operation: Operation, position: int, keys: Sequence[int]) -> Value | None:
    if (linked := operation.domain.linked.get(position)) is None:
        return _sequence(operation.parameters[position], keys)
    cells = [_element(linked.element, key, keys) for key in keys]
    if len(linked.node.data) > 1 or None in cells:
        return None
    present = list(filter(None, cells))
    balanced = Table.single(linked.node, present[:1]).grown(len(keys), linked.form, lambda count: 0)
    return balanced.with_keys(present[: len(balanced)], linked.form).value()


def _sequence(shape: TypeShape, keys: Sequence[int]) -> Value | None:
    if sort_of(shape) == "string":
        return string("".join(_word(key // 2)[-1] for key in keys))
    empty, cells = empty_container(shape), [_element(element_of(shape), key, keys) for key in keys]
    if empty is None or empty.kind == "map" or None in cells:
        return None
    return empty.holding(dict.fromkeys(filter(None, cells)) if empty.kind == "set" else filter(None, cells))


def _element(shape: TypeShape, key: int, keys: Sequence[int]) -> Value | None:
    kind = "int" if is_open(shape) else shape.unboxed.name
    if kind in WHOLE_NUMBERS:
        return _number(Value(kind), key)
    if kind in FLOATING:
        return floating(kind, key)
    match sort_of(shape):
        case "string":
            return string(_word(key))
        case "char":
            return Value("char", _word(key // 2)[-1])
        case "boolean":
            return Value("boolean", key % 4 == 2)
        case "sequence" if sort_of(element_of(shape)) != "sequence":
            return _sequence(shape, [key * len(keys) + each for each in keys])
    return None


def _number(like: Value, number: int) -> Value:
    return Value(like.kind, min(number, whole_range(like.kind)[-1]))


def _word(number: int) -> str:
    """They are in the same order as their numbers."""
    return "".join(chr(ord("a") + number // 26**place % 26) for place in (2, 1, 0))
