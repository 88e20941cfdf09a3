"""Points are exact until they are written, and are rounded here, once."""

from decimal import ROUND_HALF_UP, Decimal


def rounded(points: float) -> float:
    """To two places. A half goes up, even where binary arithmetic has left it a hair short."""
    return float(Decimal(f"{points:.9f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def cell(points: float | None) -> float | None:
    return None if points is None else rounded(points)


def figure(points: float | None) -> str:
    return "" if points is None else f"{rounded(points):.15g}"
