"""Makes new inputs out of those that make the reference do something rare.

Random text is seldom well formed. Joining and nesting the few inputs that are gives larger ones, and a small change
to one of them gives the near misses on which students' programs go wrong.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import TypeVar

from questioner.engine.execution.recording import Trial
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.variation import Variations, moved, number_in, with_number
from questioner.model.interface import Interface
from questioner.model.plan import Case
from questioner.model.values import Value, string

T = TypeVar("T")

_GENERATIONS = 4
_LONGEST = 24
_PARENTS_A_KIND = 6
_SMALL_ANSWER = 12
_SEQUENCES = ("string", "array", "list", "stdin")


def crossover(
    trials: Sequence[Trial],
    interface: Interface,
    constants: Constants,
    count: int,
    vet: Callable[[list[Case]], Sequence[Trial]],
) -> list[Trial]:
    """About `count` new single calls. None unless some input is a string or a sequence that we are free to change."""
    draw = Draw(Random(count), constants)
    seen = {trial.case.steps for trial in trials}
    kinds: dict[Hashable, list[Variations]] = {}
    children: list[Trial] = []
    for _ in range(_GENERATIONS):
        for trial in sorted((t for t in trials if len(t.seen) == 1 and t.case.size != "EXTREME"), key=_bulk):
            family = kinds.setdefault(behaviour_of(trial), [])
            if len(family) < _PARENTS_A_KIND and _bulk(trial) <= 3 * _LONGEST:
                family += [parent for parent in [Variations(interface, trial.case)] if parent.of_kind(*_SEQUENCES)]
        families = [family for family in kinds.values() if family]
        cases = []
        for _ in range(count // _GENERATIONS if families else 0):
            for case in _child(draw.pick(draw.pick(families)), draw.pick(draw.pick(families)), draw):
                if case.steps not in seen:
                    cases.append(case)
                    seen.add(case.steps)
        children += (trials := vet(cases))
    return children


def behaviour_of(trial: Trial) -> Hashable:
    """The path through the reference, and its answer if that is one of a few."""
    seen = trial.seen[0]
    answer = seen.returned.atom if seen.returned and not seen.returned.items else seen.stdout
    is_small = abs(answer) <= _SMALL_ANSWER if isinstance(answer, int) else len(answer or "") <= 2
    return trial.case.steps[0].operation, trial.branches, answer if is_small else None


def _bulk(trial: Trial) -> int:
    return sum(len(value.text) + 1 if value.kind == "string" else 1 for value in trial.case.steps[0].values())


def _child(parent: Variations, mate: Variations, draw: Draw) -> list[Case]:
    spot = draw.pick(parent.of_kind(*_SEQUENCES) if draw.chance(0.8) else parent.numbers or parent.of_kind(*_SEQUENCES))
    same_place = (each.value for each in mate.spots if each.route == spot.route and each.value.kind == spot.value.kind)
    is_alike = mate.case.steps[0].operation == parent.case.steps[0].operation
    other = next(same_place, spot.value) if is_alike else spot.value

    def change(value: Value) -> Value | None:
        if value.kind == "string":
            return string(_changed_text(value.text, other.text, draw))
        if value.kind in _SEQUENCES:
            return value.holding(_rearranged(value.items, other.items, other.items or value.items, draw))
        twin = number_in(draw.pick(parent.numbers).value)
        return with_number(value, twin or 0) if draw.chance(0.4) else moved(draw.pick([-1, 1]))(value)

    return list(parent.changed([spot], change))


def _changed_text(text: str, other: str, draw: Draw) -> str:
    numbers = list(re.finditer("[0-9]+", text))
    if numbers and draw.chance(0.4):
        found = draw.pick(numbers)
        number = abs(draw.pick([0, 1, int(found[0]), *draw.constants.whole]) + draw.pick([0, 0, 1, -1]))
        width = len(found[0]) + draw.pick([0, 0, 0, 0, 1, -9])
        return text[: found.start()] + str(number).zfill(width) + text[found.end() :]
    if draw.chance(0.15):  # What a lenient parser lets through.
        return draw.pick([f" {text}", f"{text} ", f"+{text}", f"0{text}", text.swapcase()])
    letters = draw.pick([text + other, "".join(draw.constants.alphabet), " +-.0aZ"])
    return "".join(_rearranged(text, other, letters, draw))


def _rearranged(parts: Sequence[T], other: Sequence[T], spares: Sequence[T], draw: Draw) -> list[T]:
    at = draw.pick([0, len(parts), *(draw.between(0, len(parts)) for _ in range(3))])
    end = min(len(parts), at + draw.pick([1, 1, 2, len(parts)]))
    before, middle, after = list(parts[:at]), list(parts[at:end]), list(parts[end:])
    spare = [draw.pick(spares)] if spares else []
    return draw.weighted(
        [
            (3, [*before, *other, *middle, *after]),
            (2, [*before, *after[:1], *middle, *after[1:]]),
            (2, [*before, *spare, *middle, *after]),
            (2, [*before, *spare, *middle[1:], *after]),
            (1, [*before, *after]),
            (1, spare * len(parts)),
            (1, [*before, *middle, *middle, *after]),
        ]
    )[:_LONGEST]
