"""Chooses the plan from many more fair cases than it has room for."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from questioner.engine.execution.recording import Trial
from questioner.engine.search.strategies.crossover import behaviour_of
from questioner.model.plan import Case

_SIZES = ("PLAIN", "LARGE", "EXTREME")
_LIFELIKE_SHARE = 0.6
_SYSTEMATIC_SHARE = 0.45
_CROSSED_SHARE = 0.4
_RETURNS_FOR_EACH_THROW = 4
# Every grade pays for the plan, so costly cases get in only while there are lines to spare.
_LINES_A_STEP = 400
_CHEAP_LINES_A_STEP = 200


def simplest_first(trials: Iterable[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: (_SIZES.index(trial.case.size), trial.weight))


def with_new_branches(trials: Iterable[Trial], covered: int = 0) -> Iterator[Trial]:
    for trial in trials:
        if trial.branches & ~covered:
            covered |= trial.branches
            yield trial


class Pool(NamedTuple):
    """Fair cases, by how they were made."""

    systematic: Sequence[Trial]
    lifelike: Sequence[Trial]
    sampled: Sequence[Trial]
    crossed: Sequence[Trial]


def select(needed: Sequence[Trial], pool: Pool, room: int) -> list[Trial]:
    """`needed` comes first and as it is. The rest follows, simplest first, until there are `room` steps."""
    systematic, lifelike, sampled, crossed = pool
    plan = _Plan(needed, room)
    plan.add(trial for trial in systematic if any(step.authored for step in trial.case.steps))
    plan.add(with_new_branches(simplest_first([*systematic, *sampled])))
    for trials, share in ((lifelike, _LIFELIKE_SHARE), (crossed, _CROSSED_SHARE), (systematic, _SYSTEMATIC_SHARE)):
        plan.fill(_varied(trials), plan.steps + int((room - plan.steps) * share))
    plan.fill(_varied(sampled), room)
    plan.fill(_varied([*systematic, *crossed]), room)
    chosen = list(plan.chosen.values())
    first = len({trial.case for trial in needed})
    return chosen[:first] + simplest_first(chosen[first:])


def fewest_covering(kills: Mapping[int, set[int]], cost: Sequence[int]) -> list[int]:
    """Greedy set cover: cases that between them expose every wrong program, the most telling for its cost first."""
    remaining = set().union(*kills.values())
    order = []
    while remaining:
        best = max(sorted(kills), key=lambda case: len(kills[case] & remaining) / cost[case])
        order.append(best)
        remaining -= kills[best]
    return order


class _Plan:
    def __init__(self, needed: Sequence[Trial], room: int) -> None:
        self.chosen: dict[Case, Trial] = {}
        self.steps = 0
        self._room = room
        self._spare_lines = room * _LINES_A_STEP
        self.add(needed)

    def add(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            if trial.case not in self.chosen:
                self.chosen[trial.case] = trial
                self.steps += len(trial.case.steps)

    def fill(self, trials: Iterable[Trial], until: int) -> None:
        for trial in trials:
            length = len(trial.case.steps)
            excess = max(0, sum(seen.ticks for seen in trial.seen) - length * _CHEAP_LINES_A_STEP)
            is_affordable = excess * 10 <= self._spare_lines  # No case may take more than a tenth of what is left.
            if is_affordable and trial.case not in self.chosen and self.steps + length <= min(until, self._room):
                self._spare_lines -= excess
                self.add([trial])


def _varied(trials: Sequence[Trial]) -> Iterator[Trial]:
    """Takes turns among the kinds of case, so that a rare path through the reference counts as much as a common one."""
    returning, throwing = (
        _in_turns([trial for trial in trials if all(seen.thrown for seen in trial.seen) == throws])
        for throws in (False, True)
    )
    for index, trial in enumerate(returning):
        yield trial
        if index % _RETURNS_FOR_EACH_THROW == 0 and throwing:
            yield throwing.pop(0)
    yield from throwing


def _in_turns(trials: Sequence[Trial]) -> list[Trial]:
    kinds: dict[Hashable, list[Trial]] = {}
    for trial in trials:
        kinds.setdefault(_kind(trial), []).append(trial)
    return [trial for trial in chain.from_iterable(zip_longest(*kinds.values())) if trial]


def _kind(trial: Trial) -> Hashable:
    steps = trial.case.steps
    if len(steps) > 1:
        return trial.case.size, len(steps).bit_length(), any(step.disturbs for step in steps)
    return trial.case.size, behaviour_of(trial)
