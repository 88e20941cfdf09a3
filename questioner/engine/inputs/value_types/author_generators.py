"""Values from the author's own lists and generators."""

from collections.abc import Sequence
from dataclasses import dataclass

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.base import ValueType
from questioner.model.values import Value, drawn

_MAX_SEED = 2**47


@dataclass(frozen=True)
class Authored(ValueType):
    """The author's own values of a type. With no @RandomType, `fallback` gives whatever they left out."""

    simple_values: tuple[Value, ...] | None
    edge_values: tuple[Value, ...] | None
    generator: int | None
    fallback: ValueType | None

    def simple(self) -> Sequence[Value]:
        return self.fallback.simple() if self.simple_values is None and self.fallback else self.simple_values or ()

    def edge(self) -> Sequence[Value]:
        return self.fallback.edge() if self.edge_values is None and self.fallback else self.edge_values or ()

    def random(self, draw: Draw) -> Value:
        listed = [*(self.simple_values or ()), *(self.edge_values or ())]
        if self.fallback and not (listed and draw.chance(0.2)):
            return self.fallback.random(draw)
        if self.generator is None:
            return draw.pick(listed)
        return draw.recall(self, 0.15) or draw.remember(self, seeded("drawn", self.generator, draw))


def seeded(kind: str, generator: int, draw: Draw) -> Value:
    return drawn(kind, generator, draw.between(0, _MAX_SEED), draw.level)
