"""Tries every small input, and every short sequence of calls. Most mistakes show on one of them."""

from collections.abc import Sequence
from itertools import islice, product
from random import Random

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.driver import Driver
from questioner.engine.inputs.single_calls import Calls
from questioner.engine.inputs.sizes import weight
from questioner.model.plan import Case, Step

_CALLS_A_METHOD = 4
_OPENINGS = 3
_LONGEST_SEQUENCE = 8


def small_cases(driver: Driver, openings: Sequence[Step], steps: int) -> list[Case]:
    """About this many steps in all. An operation whose inputs are the author's to choose gets none."""
    draw = Draw(Random(steps), driver.constants, world=3)
    interface = driver.interface
    if any(each.operation.is_initializer for each in driver.calls):
        return []
    ours = [each for each in driver.calls if each.value_types is not None]
    ours = [each for each in ours if not interface.has_generated_domain(each.operation)]
    if driver.has_sequences:
        return _sequences(driver, [each for each in ours if each.operation.domain.limit is None], openings, steps, draw)
    return _single_calls(driver, ours, steps, draw)


def _single_calls(driver: Driver, ours: Sequence[Calls], steps: int, draw: Draw) -> list[Case]:
    most = steps // max(1, len(ours)) // driver.step_cost
    return [driver.case([step]) for each in ours for step in each.small(most, draw)]


def _sequences(driver: Driver, ours: Sequence[Calls], openings: Sequence[Step], steps: int, draw: Draw) -> list[Case]:
    if not driver.interface.has_receivers:
        calls = [step for each in ours for step in each.small(_CALLS_A_METHOD, draw)]
        return _runs(driver, [[]], calls, steps)
    others = [each for each in ours if not each.operation.needs_receiver and not each.makes]
    cases = _single_calls(driver, others, steps // 2, draw)
    groups = driver.by_type(sorted(openings, key=lambda step: weight([step])))
    for group in groups:
        made = driver.calls[group[0].operation].makes
        draw.receivers = {0: made} if made else {}
        methods = driver.methods_of(group[0], ours)
        most = _CALLS_A_METHOD ** (3 if made and made.is_given else 1)  # A function's arguments matter most.
        calls = [step._replace(receiver=0) for each in methods for step in each.small(most, draw)]
        starts = [[step._replace(makes=0)] for step in group[:_OPENINGS]]
        cases += _runs(driver, starts, calls, steps // len(groups))
    return cases


def _runs(driver: Driver, starts: Sequence[Sequence[Step]], calls: Sequence[Step], steps: int) -> list[Case]:
    """Every sequence of calls up to some length, each followed by all that can be observed."""
    observers = [step for step in calls if driver.interface.operations[step.operation].is_observer]
    length = 1
    while (
        length < _LONGEST_SEQUENCE
        and len(starts) * len(calls) ** (length + 1) * (length + 2 + len(observers)) <= steps * 2
    ):
        length += 1
    runs = islice(product(starts, product(calls, repeat=length)), steps // 2)
    return [driver.case([*start, *middle, *observers]) for start, middle in runs]
