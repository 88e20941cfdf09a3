"""Smaller versions of a case, from tiny up to its own size, on which a program's growth can be measured."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from questioner.engine.inputs.sizes import PLAIN
from questioner.engine.inputs.value_types.base import Resize, spread
from questioner.engine.inputs.value_types.registry import type_of
from questioner.model.plan import Step, Steps
from questioner.model.values import Value

POINTS_A_DOUBLING = 4
_SHORTEST = 2
# Cost often hangs on whether a number is odd or prime, and keeping this remainder keeps much of that.
_MODULUS = 30


class Series(NamedTuple):
    """Versions of one case whose size grows by a constant factor from each point to the next."""

    points: int
    """The case itself would be at this point."""
    at: Callable[[int], Steps]


def series_for(steps: Steps) -> Iterator[Series]:
    """One for each thing that the cost may follow: the numbers, the largest of them alone, the lengths, or all."""
    values = [value for step in steps for value in step.values()]
    largest = int(max((type_of(value).largest_number(value) for value in values), default=0))
    longest = max([len(steps), *(type_of(value).length_of(value) or 0 for value in values)])

    def series(size: int, numbers: Callable[[float], Resize], lengths: Callable[[float], Resize]) -> Series:
        points = math.ceil(POINTS_A_DOUBLING * math.log2(size))
        return Series(points, lambda point: _resized(steps, numbers(point / points), lengths(point / points)))

    def unchanged(share: float) -> Resize:
        return lambda size: size

    def scaled(share: float) -> Resize:
        return lambda number: _like(number, number * largest ** (share - 1))

    def capped(share: float) -> Resize:
        return lambda number: _like(number, largest**share)

    def in_proportion(share: float) -> Resize:
        return lambda number: math.ceil(number * largest ** (share - 1))

    def shortened(share: float) -> Resize:
        return lambda length: max(min(length, _SHORTEST), round(length * longest ** (share - 1)))

    if largest > PLAIN:
        yield series(largest, scaled, unchanged)
        yield series(largest, capped, unchanged)
        yield series(largest, in_proportion, unchanged)
    if longest > _SHORTEST:
        yield series(longest, unchanged, shortened)
    if largest > PLAIN and longest > _SHORTEST:
        yield series(max(largest, longest), scaled, shortened)


def _like(number: int, wanted: float) -> int:
    """Near what is wanted, and no larger than the number. A small number is often a mode, and stays."""
    if number <= max(PLAIN, wanted):
        return number
    near = max(1, round(wanted))
    return near if near < 10 * _MODULUS else near - (near - number) % _MODULUS


def _resized(steps: Steps, numbers: Resize, lengths: Resize) -> Steps:
    def resize(value: Value) -> Value:
        if value.is_drawn:
            return value
        value_type = type_of(value)
        value = value_type.with_numbers_resized(value, numbers)
        if length := value_type.length_of(value):
            value = value_type.with_length(value, lengths(length))
        return value.holding(map(resize, value.items)) if value_type.has_free_parts else value

    def resize_inputs(step: Step) -> Step:
        return step._replace(arguments=tuple(map(resize, step.arguments)), stdin=step.stdin and resize(step.stdin))

    kept = {*spread(len(steps), lengths(len(steps))), len(steps) - 1}
    return tuple(resize_inputs(step) for index, step in enumerate(steps) if index in kept or step.makes is not None)
