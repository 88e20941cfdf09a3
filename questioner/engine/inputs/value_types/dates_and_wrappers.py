"""Values of the standard libraries' other everyday types: `Optional`, `StringBuilder`, and dates and times."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.base import TypeContext, ValueType
from questioner.engine.inputs.value_types.own_classes import Choices
from questioner.model.shapes import OBJECT, STRING, TypeShape
from questioner.model.values import Value, string

_EMPTY = Value("object", "Optional")
_FORMATS = {
    **dict.fromkeys(("java.time.LocalDate", "datetime.date"), "%Y-%m-%d"),
    **dict.fromkeys(("java.time.LocalTime", "datetime.time"), "%H:%M:%S"),
    **dict.fromkeys(("java.time.LocalDateTime", "datetime.datetime"), "%Y-%m-%dT%H:%M:%S"),
    "java.time.YearMonth": "%Y-%m",
    "java.time.Duration": "PT%HH%MM%SS",
}
_LANDMARKS = tuple(map(datetime.fromisoformat, (
    "2024-03-15T09:30", "2024-03-16T12:00", "2025-03-15T00:00", "2000-01-01T17:45", "2024-02-29T23:59:59",
    "2023-02-28T12:00:01", "2023-03-01T11:59", "2023-12-31T00:01", "2024-01-31T13:00", "2024-03-17T01:00",
)))  # fmt: skip
_CONSTANTS = {
    "java.time.DayOfWeek": "MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY",
    "java.time.Month": "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER",
}


@dataclass(frozen=True)
class Optionals(ValueType):
    kinds = ("object",)
    has_free_parts = True

    content: ValueType

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        return cls(context.of([*shape.arguments, OBJECT][0])) if shape.name == "java.util.Optional" else None

    def simple(self) -> Sequence[Value]:
        return [_EMPTY, *(_EMPTY.holding([each]) for each in self.content.simple())]

    def edge(self) -> Sequence[Value]:
        return [_EMPTY.holding([each]) for each in self.content.edge()]

    def random(self, draw: Draw) -> Value:
        return _EMPTY if draw.chance(0.2) else _EMPTY.holding([self.content.random(draw)])


@dataclass(frozen=True)
class Builders(ValueType):
    texts: ValueType

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        return cls(context.of(STRING)) if shape.name == "java.lang.StringBuilder" else None

    def simple(self) -> Sequence[Value]:
        return list(map(self._of, self.texts.simple()))

    def random(self, draw: Draw) -> Value:
        return self._of(self.texts.random(draw))

    def _of(self, text: Value) -> Value:
        return Value("library", "java.lang.StringBuilder", (text,))


@dataclass(frozen=True)
class Times(ValueType):
    """Often a day, a month or some years from an earlier one, since that is where calendars go wrong."""

    name: str

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        if shape.name in _CONSTANTS:
            return Choices(tuple(Value("enum", shape.name, (string(name),)) for name in _CONSTANTS[shape.name].split()))
        return cls(shape.name) if shape.name in _FORMATS else None

    def simple(self) -> Sequence[Value]:
        return list(self._values(_LANDMARKS[:4]))

    def edge(self) -> Sequence[Value]:
        return list(self._values(_LANDMARKS[4:]))

    def random(self, draw: Draw) -> Value:
        earlier = draw.recall("moment", 0.6)
        start = datetime.fromisoformat(earlier.text) if earlier else draw.pick(_LANDMARKS)
        years = draw.pick([1, 4, draw.between(1, 30), *(n for n in draw.constants.whole if 1 < n < 100)])
        days = draw.pick([0, draw.between(0, 8), draw.between(0, 70), draw.between(0, 4000), round(365.25 * years)])
        seconds = draw.pick([0, 3600 * draw.between(0, 23), 60 * draw.between(0, 1439), draw.between(0, 86_399)])
        moment = start + timedelta(draw.pick([1, 1, -1]) * days + draw.pick([0, 0, 1, -1]), seconds)
        moment = moment if 1900 < moment.year < 2200 else start
        draw.remember("moment", string(moment.isoformat()))
        return next(self._values([moment]))

    def _values(self, moments: Sequence[datetime]) -> Iterator[Value]:
        return (Value("library", self.name, (string(each.strftime(_FORMATS[self.name])),)) for each in moments)
