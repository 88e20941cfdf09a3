"""One call made over and over on one object, until a count that the solution keeps reaches one of its constants."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from questioner.engine.inputs.driver import Driver
from questioner.model.plan import Case, Step
from questioner.model.shapes import VOID

_SHORTEST, _LONGEST = 16, 6000
_MOST_LENGTHS = 4


def long_runs(driver: Driver, openings: Sequence[Step]) -> Iterator[list[Case]]:
    """The shortest first. One count may drive another, as seconds drive minutes."""
    counts = {each for each in driver.constants.whole if each > 1}
    products = {one * other for one, other in combinations_with_replacement(counts, 2)}
    lengths = [each for group in (counts, products) for each in sorted(group) if _SHORTEST <= each <= _LONGEST]
    for length in lengths[:_MOST_LENGTHS]:
        yield [case for first, *_ in driver.by_type(openings) for case in _runs_on(first, length, driver)]


def _runs_on(opening: Step, length: int, driver: Driver) -> Iterator[Case]:
    made, *observers = driver.observed(opening).steps
    for calls in driver.methods_of(opening, driver.calls):
        operation = calls.operation
        if operation.shape.type == VOID and not operation.inputs and operation.domain.limit is None:
            step = Step(calls.index, receiver=0)
            yield driver.case([made, *[step] * (length - 1), *[*observers, step] * 2, *observers])
