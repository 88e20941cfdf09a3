"""Changes to the values of a case, and to the number of its calls."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property, partial
from typing import NamedTuple

from questioner.engine.inputs.value_types.registry import type_of
from questioner.model.interface import Interface
from questioner.model.plan import Case, Step
from questioner.model.values import Value

LONGEST = 1100
"""The most items, characters or repeated calls that a variation has."""


Change = Callable[[Value], Value | None]
"""None where a value cannot be changed in that way."""


class Spot(NamedTuple):
    """Where a value is: its step, then its position among the inputs and within each container."""

    step: int
    route: tuple[int, ...]
    value: Value


class Variations:
    def __init__(self, interface: Interface, case: Case) -> None:
        self._operations = interface.operations
        self.case = case
        self.spots = [
            spot
            for index, step in enumerate(case.steps)
            if not interface.has_generated_domain(self._operations[step.operation]) and step.files is None
            for spot in _spots(index, (), step.inputs)
        ]
        """The values that may be changed. Where the author wrote a generator, we invent nothing."""

    def on(self, case: Case) -> "Variations":
        """For a case that differs from this one only in single values."""
        other = copy(self)
        other.case = case
        return other

    @cached_property
    def numbers(self) -> list[Spot]:
        return [spot for spot in self.spots if number_in(spot.value) is not None]

    def of_kind(self, *kinds: str) -> list[Spot]:
        return [spot for spot in self.spots if spot.value.kind in kinds]

    def changed(self, spots: Sequence[Spot], change: Change) -> Iterator[Case]:
        """One case with all of the spots changed, unless some cannot be."""
        steps = list(self.case.steps)
        for index, route, value in spots:
            if (new := change(value)) is None:
                return
            steps[index] = steps[index].with_inputs(_replaced(steps[index].inputs, route, new))
        if spots:
            yield self.case._replace(steps=tuple(steps))

    def resized(self, size: int, *, is_relative: bool = False) -> Iterator[Case]:
        """Each whole array, list and string in turn, then all together for those that must match."""
        whole = [spot for spot in self.of_kind("array", "list", "string", "stdin") if len(spot.route) == 1][:3]
        groups = [[spot] for spot in whole]
        for group in [*groups, whole] if len(whole) > 1 else groups:
            yield from self.changed(group, partial(_resized, size=size, is_relative=is_relative))

    def repeated(self, index: int, times: int) -> Iterator[Case]:
        """More calls like one step: the same again, and with new values so that a set or map grows."""
        steps = self.case.steps
        for copies in self._copies(index, times):
            yield self.case._replace(steps=(*steps[:index], *copies, *steps[index:]))

    def filled(self, index: int, times: int) -> Iterator[Case]:
        """A new instance, exactly this many calls like one step, and then each other kind of call that the case has."""
        receiver = self.case.steps[index].receiver
        construction = [step for step in self.case.steps[:index] if self._sets_up(step, receiver)]
        series = list(self._copies(index, times))
        if len(construction) != 1 or construction[0].receiver is not None or not series:
            return
        copies, others = series[-1], self._one_call_of_each_method(receiver)
        for other in others:
            is_free = any(self.case.steps[spot.step].operation == other.operation for spot in self.spots)
            if is_free and _kinds_of(other) == _kinds_of(copies[0]):
                other = other._replace(arguments=copies[0].arguments, authored=False)
            yield self.case._replace(steps=(*construction, *copies, other, *others))

    def _sets_up(self, step: Step, receiver: int | None) -> bool:
        return step.makes == receiver or self._operations[step.operation].is_initializer

    def _one_call_of_each_method(self, receiver: int | None) -> list[Step]:
        calls: dict[int, Step] = {}
        for step in self.case.steps:
            takes_instance = any(value.kind == "receiver" for value in step.values())
            is_limited = self._operations[step.operation].domain.limit is not None
            if step.receiver is not None and not (takes_instance or is_limited):
                calls[step.operation] = step._replace(receiver=receiver, makes=None)
        return list(calls.values())

    def _copies(self, index: int, times: int) -> Iterator[list[Step]]:
        step = self.case.steps[index]
        operation = self._operations[step.operation]
        is_limited = operation.domain.limit is not None or operation.is_initializer
        if is_limited or step.makes is not None or len(self.case.steps) == 1:
            return
        own = [spot for spot in self.spots if spot.step == index and len(spot.route) == 1][:1]
        for spots in ([], own) if own else ([],):
            changes = (partial(_numbered, number=number) for number in range(1, min(times, LONGEST) + 1))
            yield [next(self.changed(spots, change), self.case).steps[index] for change in changes]


def number_in(value: Value) -> float | None:
    return type_of(value).number_in(value)


def with_number(value: Value, number: float) -> Value | None:
    return type_of(value).with_number(value, number)


def replaced_by(new: Value) -> Change:
    return lambda value: new


def becoming(number: float) -> Change:
    return lambda value: with_number(value, number)


def moved(by: float) -> Change:
    return lambda value: with_number(value, (number_in(value) or 0) + by)


def _numbered(value: Value, number: int) -> Value | None:
    return type_of(value).numbered(value, number)


def _resized(value: Value, size: int, is_relative: bool) -> Value | None:
    value_type = type_of(value)
    if not (length := value_type.length_of(value)):
        return None
    wanted = size + length if is_relative else size
    values_an_item = max(1, len(value.walk()) // length)
    is_affordable = 0 <= wanted <= LONGEST and wanted * values_an_item <= 2 * LONGEST
    return value_type.with_length(value, wanted) if is_affordable else None


def _kinds_of(step: Step) -> list[str]:
    return [value.kind for value in step.arguments]


def _spots(step: int, route: tuple[int, ...], values: Sequence[Value]) -> Iterator[Spot]:
    for position, value in enumerate(values):
        yield Spot(step, (*route, position), value)
        if type_of(value).has_free_parts:
            yield from _spots(step, (*route, position), value.items)


def _replaced(values: tuple[Value, ...], route: tuple[int, ...], new: Value) -> tuple[Value, ...]:
    at = route[0]
    inner = values[at].holding(_replaced(values[at].items, route[1:], new)) if route[1:] else new
    return (*values[:at], inner, *values[at + 1 :])
