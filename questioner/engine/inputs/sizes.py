"""How large a case is."""

import math
from collections.abc import Sequence

from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.value_types.registry import type_of
from questioner.model.plan import Case, Size, Step
from questioner.model.values import FLOATING, NUMBERS, Value

PLAIN = 12
"""Even an honest exponential solution copes with numbers and lengths up to this."""
_LARGE = 40_000
_SPELLED = frozenset(("string", *FLOATING))


def sized(case: Case, constants: Constants) -> Case:
    """With its `size` and `magnitude` filled in. What the author supplied never makes it large."""
    magnitude = generated = 0.0
    for step in case.steps:
        largest = float(max(map(_magnitude, step.values()), default=0))
        magnitude = max(magnitude, largest)
        if not step.authored:
            generated = max(generated, largest)
    size: Size = "PLAIN"
    if generated > PLAIN:
        size = "LARGE" if generated <= max(_LARGE, 2 * constants.largest_threshold) else "EXTREME"
    return Case(case.steps, case.fresh, size, magnitude)


def _magnitude(value: Value) -> float:
    if value.kind == "int":  # Most values are, and a build sizes a hundred thousand.
        return abs(value.integer)
    value_type = type_of(value)
    return max(value_type.largest_number(value), value_type.length_of(value) or len(value.items))


def weight(steps: Sequence[Step]) -> tuple[int, int, float]:
    """How hard a case is to read: fewer calls, then fewer values and characters, then smaller numbers."""
    bulk, numbers = 0, []
    for step in steps:
        values = step.values()
        bulk += len(values) + step.disturbs
        for kind, atom, _ in values:
            if kind in _SPELLED:
                bulk += len(str(atom))
            if kind in NUMBERS:
                numbers.append(abs(float(atom or 0)))
    return len(steps), bulk, sum(map(math.log1p, filter(math.isfinite, numbers)))
