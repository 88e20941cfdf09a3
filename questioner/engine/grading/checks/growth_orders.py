"""Names the order of growth of costs that were counted at several sizes."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

_ORDERS = (
    (-9.0, "a constant"),
    (-1.0, "log n"),
    (0.3, "\u221an"),
    (0.75, "n"),
    (1.06, "n log n"),
    (1.36, "n\u221an"),
    (1.64, "n\u00b2"),
    (2.55, "n\u00b3"),
    (3.55, "n\u2074"),
    (9.0, "2\u207f"),
)
"""Each with the least exponent that is taken for it."""
_CONSTANT, _EXPONENTIAL = -9.0, 12.0
_LEAST_SIZE = 16
"""Below it, lower-order terms hide the highest."""
_ERRORS = {1: 0.25, 2: 0.08}
"""In an exponent, by how many doublings each half of the measured range has."""
_LEAST_ERROR = 0.025


class Growth(NamedTuple):
    exponent: float
    error: float = 0

    @property
    def name(self) -> str:
        return _ORDERS[self.rank][1]

    @property
    def rank(self) -> int:
        return _rank(self.exponent)

    @property
    def is_constant(self) -> bool:
        return self.exponent == _CONSTANT

    def exceeds(self, other: "Growth") -> bool:
        """Even if both were measured as wrongly as they may be."""
        return _rank(self.exponent - self.error) > _rank(other.exponent + other.error)


LINEAR = Growth(1)
_BOUNDS = {
    r"o\(log ?\(?n\)?\)|logarithmic": Growth(0),
    r"o\((?:n|[mn] ?\+ ?[mn])\)|\blinear time": LINEAR,
    r"o\(n ?\*? ?log ?\(?n\)?\)": Growth(1.15),
    r"o\(n(?:\^2|\u00b2)\)": Growth(2),
}


def bound_in(text: str) -> Growth | None:
    """The most generous that a text sets, leaving aside those that it rules out or that are about space."""
    clauses = re.split(r"[.;,]\s|\b(?:not|than)\b[^.]*?\)", text.lower().replace("`", ""))
    about_time = [each for each in clauses if not re.search(r"space|memory|too slow", each) or "time" in each]
    return max(
        (bound for pattern, bound in _BOUNDS.items() if any(re.search(pattern, each) for each in about_time)),
        default=None,
    )


def order_named(bound: str) -> Growth | None:
    """None for one in other terms than n, such as O(k)."""
    text = bound.lower()
    if re.match(r"o\(1\)|constant", text):
        return Growth(_CONSTANT)
    return LINEAR if text.startswith("linear") else bound_in(text)


def _rank(exponent: float) -> int:
    return max(0, sum(exponent >= least for least, _ in _ORDERS) - 1)


def growth_of(costs: Mapping[int, float]) -> Growth | None:
    """It compares how much the cost rose over the two halves of the range, so constant terms and factors cancel."""
    if _is_exponential(costs):
        return Growth(_EXPONENTIAL)
    sizes = [size for size in sorted(costs) if size.bit_count() == 1]
    while len(sizes) > 3 and sizes[0] < _LEAST_SIZE:
        del sizes[0]
    span = (len(sizes) - 1) // 2 if sizes else 0
    if not span or not {sizes[-1] >> span, sizes[-1] >> 2 * span} <= set(sizes) or sizes[-1] < _LEAST_SIZE:
        return None
    high, middle, low = (costs[sizes[-1] >> doublings] for doublings in (0, span, 2 * span))
    if min(high - middle, middle - low) < span / 2:
        return Growth(_CONSTANT) if abs(high - middle) < max(span / 2, min(high, middle)) else None
    return Growth(max(0.0, math.log2((high - middle) / (middle - low)) / span), _ERRORS.get(span, _LEAST_ERROR))


def _is_exponential(costs: Mapping[int, float]) -> bool:
    """A power has a steady slope on logarithmic axes, and this has one that keeps rising."""
    sizes = sorted(size for size in costs if costs[size] > 0)[-4:]
    slopes = [math.log(costs[b] / costs[a]) / math.log(b / a) for a, b in pairwise(sizes)]
    return len(slopes) > 1 and slopes[-1] > 4.3 and slopes[-1] > slopes[0] + 1 and slopes == sorted(slopes)
