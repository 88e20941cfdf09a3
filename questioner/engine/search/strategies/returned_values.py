"""Feeds an instance's answers back to it: withdraw exactly the balance, or one more than it."""

from collections.abc import Iterator, Sequence
from random import Random

from questioner.engine.execution.recording import Trial
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.variation import Variations, becoming
from questioner.model.interface import Interface
from questioner.model.plan import Case
from questioner.model.values import NUMBERS

_RECENT = 3


def with_returned_values(trials: Sequence[Trial], interface: Interface, seed: int) -> Iterator[Case]:
    """For each sequence, the same with one argument replaced by a number near one that it was lately told."""
    draw = Draw(Random(seed), Constants())
    for trial in trials:
        variations = Variations(interface, trial.case)
        told = [
            (index, step.receiver, numbers)
            for index, (step, seen) in enumerate(trial.steps)
            if seen.returned and (numbers := [part.real for part in seen.returned.walk() if part.kind in NUMBERS])
        ]
        choices = [
            (spot, earlier[-_RECENT:])
            for spot in variations.of_kind(*NUMBERS)
            if len(spot.route) == 1
            if (earlier := [n for at, of, n in told if at < spot.step and of == trial.case.steps[spot.step].receiver])
        ]
        if choices:
            spot, recent = draw.pick(choices)
            numbers = draw.pick(recent)
            number = draw.pick([min(numbers), max(numbers), draw.pick(numbers)]) + draw.pick([0, 0, 1, 1, -1])
            yield from variations.changed([spot], becoming(number))
