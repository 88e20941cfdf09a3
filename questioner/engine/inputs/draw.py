"""What the values of one case are drawn with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from random import Random
from typing import TypeVar

from questioner.engine.inputs.constants import Constants
from questioner.model.interface import ReceiverType
from questioner.model.values import Value

T = TypeVar("T")

LEVELS = 8
_STEPS = 2.0**53
_WEIGHT = itemgetter(0)


@dataclass
class Draw:
    """Remembers what it has drawn, because bugs live where values meet: equal keys, an index and its array."""

    random: Random
    constants: Constants
    level: int = 1
    """From 1 to LEVELS: how large values may be."""
    extreme: bool = False
    null_elements: bool = False
    world: int = 0
    """If set, numbers and strings come from only this many, so that calls keep meeting the same keys and indices."""
    variant: int = 0
    """Picks the type that stands for a type variable, which must stay the same throughout a case."""
    depth: int = 0
    """How many containers deep the next value is."""
    nesting: int = 0
    """How many times over the next value is a part of its own type."""
    receivers: dict[int, ReceiverType] = field(default_factory=dict)
    """The instances made so far, by number."""
    lengths: list[int] = field(default_factory=list)
    seen: dict[object, list[Value]] = field(default_factory=dict)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: int, high: int) -> int:
        """Both ends included. Built on random() alone, the one method that Python promises to keep stable."""
        random = self.random.random
        return low + (int(random() * _STEPS) << 53 | int(random() * _STEPS)) % (high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random.random() * len(options))]

    def weighted(self, options: Sequence[tuple[float, T]]) -> T:
        point = self.random.random() * sum(map(_WEIGHT, options))
        for weight, option in options:
            if (point := point - weight) < 0:
                return option
        return options[-1][1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random.random())

    def remember(self, key: object, value: Value) -> Value:
        self.seen.setdefault(key, []).append(value)
        return value

    def recall(self, key: object, probability: float) -> Value | None:
        earlier = self.seen.get(key)
        return self.pick(earlier) if earlier and self.chance(probability) else None
