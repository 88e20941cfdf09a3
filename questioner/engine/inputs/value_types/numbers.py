"""Booleans and numbers."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.base import Resize, TypeContext, ValueType
from questioner.model.shapes import TypeShape
from questioner.model.values import FLOATING, NUMBERS, WHOLE_NUMBERS, Value, floating, string, whole_range

_BOUNDS = (2, 5, 10, 20, 100, 1_000, 5_000, 30_000)
"""By level. The product of two fits in an int."""
_LARGEST_REAL, _LARGEST_VARIED_REAL = 1e6, 1e9


def ordinary(value: Value, constants: Constants, *, is_ruled: bool = False) -> Value:
    """For a field or a column, such as a price or a score. Its sign and range are left to any rulings on it."""
    if value.kind not in NUMBERS:
        return value
    number = value.real if math.isfinite(value.real) else 0
    low, high = constants.described_range or (-math.inf if constants.speaks_of_negatives else 0, math.inf)
    low, high = (-math.inf, math.inf) if is_ruled else (low, high)
    largest = max(_BOUNDS[-1], 2 * constants.largest_threshold)
    number = math.fmod(abs(number) if low >= 0 else number, largest)
    if not low <= number <= high:
        number = low + abs(number) % (high - low + 1)
    return Value(value.kind, int(number)) if value.kind in WHOLE_NUMBERS else floating(value.kind, min(number, high))


class Booleans(ValueType):
    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        return cls() if shape.name == "boolean" else None

    def simple(self) -> Sequence[Value]:
        return [Value("boolean", False), Value("boolean", True)]

    def random(self, draw: Draw) -> Value:
        return Value("boolean", draw.chance(0.5))


@dataclass(frozen=True)
class WholeNumbers(ValueType):
    kinds = tuple(WHOLE_NUMBERS)
    kind: str
    constants: Constants

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        kind = "int" if shape.name == "java.lang.Number" else shape.name
        return cls(kind, context.constants) if kind in WHOLE_NUMBERS else None

    def simple(self) -> Sequence[Value]:
        return self._values([0, 1, -1, 2])

    def edge(self) -> Sequence[Value]:
        limits = whole_range(self.kind)
        near = [landmark + offset for offset in (0, -1, 1) for landmark in self._landmarks]
        return self._values([*near, limits[0], limits[-1]])

    def random(self, draw: Draw) -> Value:
        return draw.remember("whole", Value(self.kind, self.number(draw)))

    def uniform(self, draw: Draw) -> Value:
        bits = draw.pick([bits for bits in (4, 8, 12, 16, 32, 64) if bits <= WHOLE_NUMBERS[self.kind]])
        return Value(self.kind, draw.between(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1))

    def small(self, size: int) -> Iterator[Value]:
        """Negative numbers reach less far."""
        numbers = range(-max(1, 2 ** (size - 2)), 2**size + 1)
        return iter(self._values(sorted(numbers, key=lambda number: (abs(number) + (number < 0), number < 0))))

    @staticmethod
    def number_in(value: Value) -> float:
        return value.integer

    @staticmethod
    def with_number(value: Value, number: float) -> Value | None:
        is_in_range = abs(number) <= 2**63 and round(number) in whole_range(value.kind)
        return value._replace(atom=round(number)) if is_in_range else None

    @staticmethod
    def numbered(value: Value, number: int) -> Value | None:
        return WholeNumbers.with_number(value, value.integer + number)

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        size, sign = abs(value.integer), -1 if value.integer < 0 else 1
        for smaller in dict.fromkeys((0, 1, 2, size // 100, size // 10, size // 2, size - 1)):
            if 0 <= smaller < size:
                yield value._replace(atom=sign * smaller)

    @staticmethod
    def largest_number(value: Value) -> float:
        return abs(value.integer)

    @staticmethod
    def with_numbers_resized(value: Value, resize: Resize) -> Value:
        size = resize(abs(value.integer))
        return value._replace(atom=-size if value.integer < 0 else size)

    def number(self, draw: Draw) -> int:
        if draw.world:
            return draw.between(0, draw.world - 1) if draw.chance(0.9) else draw.pick([-1, draw.world])
        weight_of_constants = 1 if draw.depth else 4
        ways: list[tuple[float, Callable[[Draw], int]]] = [
            (4, self._by_level),
            (0.5, self._patterned),
            (2 if draw.seen.get("whole") else 0, self._near_an_earlier_one),
            (3 if draw.lengths and not draw.depth else 0, self._index),
            (weight_of_constants if self._landmarks else 0, self._from_constants),
            (8 if draw.extreme else 0, self._extreme),
        ]
        number = draw.weighted(ways)(draw)
        limits = whole_range(self.kind)
        return number if number in limits else draw.between(limits[0], limits[-1]) % 100

    def _values(self, numbers: Sequence[int]) -> list[Value]:
        return [Value(self.kind, number) for number in dict.fromkeys(numbers) if number in whole_range(self.kind)]

    @cached_property
    def _landmarks(self) -> list[int]:
        reals = [int(number) for number in self.constants.real if abs(number) < 2**53]
        return [number for number in (*self.constants.whole, *reals) if abs(number) > 1]

    def _by_level(self, draw: Draw) -> int:
        size = draw.between(0, _BOUNDS[draw.level - 1])
        return -size if draw.chance(0.25) else size

    def _patterned(self, draw: Draw) -> int:
        """Repeated digits, palindromes, squares and powers: what number puzzles ask about."""

        def digit() -> str:
            return draw.pick("0112259") if draw.chance(0.5) else str(draw.between(0, 9))

        digits = "".join(digit() for _ in range(1 + draw.level // 5))
        base = draw.between(2, 2 + 3 * draw.level)
        palindromes = [int(digits + digits[::-1]), int(digits + digits[-2::-1])]
        repeated = int(digits[0] * draw.between(2, 4))
        powers = [base * base, 2 ** draw.between(1, 6 + draw.level), 10 ** draw.between(1, 4)]
        number = draw.pick([*palindromes, repeated, *powers, base * (base + 1) // 2])
        return (number + draw.pick([0, 0, 0, 0, 1, -1])) * draw.pick([1, 1, 1, -1])

    def _near_an_earlier_one(self, draw: Draw) -> int:
        first, second = (draw.pick(draw.seen["whole"]).integer for _ in range(2))
        return draw.pick(
            [first, first, first, first, first + 1, first - 1, -first, 2 * first, first + second, first - second]
        )

    def _index(self, draw: Draw) -> int:
        length = draw.pick(draw.lengths)
        if length and draw.chance(0.7):
            return draw.between(0, length - 1)
        return draw.pick([-1, 0, length - 1, length, length, length + 1, 2 * length, -length])

    def _from_constants(self, draw: Draw) -> int:
        first, second = draw.pick(self._landmarks), draw.pick(self._landmarks)
        times = draw.between(1, draw.pick([3, 12, 30]))
        # The first multiple of one constant past another is where two rules meet.
        past = (second // first + draw.between(0, 4)) * first
        anchor = draw.pick(
            [first, first, first * times, first * times, past, past, first + second, second - first, first * second]
        )
        if draw.chance(0.25):
            return draw.between(*sorted((draw.pick([0, second]), draw.pick([first, 2 * first]))))
        return (anchor + draw.pick([0, 0, 0, 1, -1])) * (-1 if draw.chance(0.1) else 1)

    def _extreme(self, draw: Draw) -> int:
        least, most = whole_range(self.kind)[0], whole_range(self.kind)[-1]
        digits = draw.between(3, len(str(most)) - 1) if most > 999 else 2
        sign = draw.pick([1, 1, -1])
        at_the_limits = [least, most, least + draw.between(0, 3), most - draw.between(0, 3)]
        anywhere = [draw.between(least, most), sign * draw.between(0, 10**digits)]
        with_carries = sign * int("".join(draw.pick("11299") for _ in range(digits)))
        near_a_power = sign * (2 ** draw.pick([7, 8, 15, 16, 24, 30, 31, 32, 53]) + draw.between(-1, 1))
        return draw.pick([*at_the_limits, *anywhere, with_carries, near_a_power])


@dataclass(frozen=True)
class Reals(ValueType):
    """Finite and moderate, unless the reference itself mentions other values."""

    kinds = FLOATING
    kind: str
    constants: Constants

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        return cls(shape.name, context.constants) if shape.name in FLOATING else None

    def simple(self) -> Sequence[Value]:
        return [self._value(number) for number in (0.0, 1.0, -1.0, 0.5, 2.5)]

    def edge(self) -> Sequence[Value]:
        numbers = [landmark + offset for offset in (0, -0.01, 0.01, -1, 1) for landmark in self._landmarks]
        return list(dict.fromkeys(map(self._value, [*numbers, 0.1, -0.1])))

    def random(self, draw: Draw) -> Value:
        if earlier := draw.recall(self.kind, 0.2):
            return earlier
        if self._landmarks and draw.chance(0.3):
            anchor = draw.pick(self._landmarks) * draw.pick([1, 1, 1, 2, -1])
            number = anchor + draw.pick([0, 0, 0.25, -0.25, 0.001, -0.001])
        else:
            whole = self._wholes.number(draw)
            fraction = draw.pick(
                [0, 0, 0.5, draw.between(0, 7) / 8, draw.between(0, 99) / 100, draw.between(0, 9999) / 10000]
            )
            number = math.fmod(whole, _LARGEST_REAL) + fraction
        return draw.remember(self.kind, self._value(number))

    def uniform(self, draw: Draw) -> Value:
        most = 10 ** draw.between(2, 8)
        return floating(self.kind, draw.between(-most, most) / 100)

    @staticmethod
    def number_in(value: Value) -> float:
        return value.real

    @staticmethod
    def with_number(value: Value, number: float) -> Value | None:
        return floating(value.kind, round(number, 4)) if abs(number) <= _LARGEST_VARIED_REAL else None

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        if math.isfinite(value.real):
            yield from (floating(value.kind, each) for each in (0, 1, round(value.real), round(value.real / 10, 1)))

    @staticmethod
    def largest_number(value: Value) -> float:
        return abs(value.real) if math.isfinite(value.real) else 0

    @staticmethod
    def with_numbers_resized(value: Value, resize: Resize) -> Value:
        if not math.isfinite(value.real):
            return value
        fraction, whole = math.modf(abs(value.real))
        return floating(value.kind, math.copysign(resize(int(whole)) + fraction, value.real))

    @cached_property
    def _landmarks(self) -> list[float]:
        return [*self.constants.real, *(number for number in self.constants.whole if 1 < abs(number) < 2**31 - 1)]

    @cached_property
    def _wholes(self) -> WholeNumbers:
        return WholeNumbers("int", Constants(whole=self.constants.whole))

    def _value(self, number: float) -> Value:
        digits = 6 if self.kind == "float" else 12
        return floating(self.kind, float(f"{number:.{digits}g}"))


@dataclass(frozen=True)
class BigNumbers(ValueType):
    """Whole numbers and decimals of any length, which are made from their text."""

    kinds = ("java.math.BigInteger", "java.math.BigDecimal", "decimal.Decimal")
    class_name: str
    digits: WholeNumbers | Reals

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        if shape.name == "java.math.BigInteger":
            return cls(shape.name, WholeNumbers("long", context.constants))
        is_decimal = shape.name in cls.kinds
        return cls(shape.name, Reals("double", Constants(context.constants.whole))) if is_decimal else None

    def simple(self) -> Sequence[Value]:
        return [self._value(value) for value in self.digits.simple()]

    def edge(self) -> Sequence[Value]:
        return [self._value(value) for value in self.digits.edge()]

    def random(self, draw: Draw) -> Value:
        return self._value(self.digits.random(draw))

    def _value(self, number: Value) -> Value:
        return Value("library", self.class_name, (string(number.text),))
