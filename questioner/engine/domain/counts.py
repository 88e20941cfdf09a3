"""How often values occur in an input, and the nearest input in which they occur as a constraint says."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from questioner.engine.inputs.plain_values import Plain
from questioner.model.domain import Occurs, Repeats


def occurs(rule: Occurs, item: Plain) -> bool:
    count = list(_cells(item)).count(rule.value)
    return rule.least <= count and (rule.most is None or count <= rule.most)


def with_occurrences(rule: Occurs, item: Plain) -> Plain:
    """It keeps its size. A surplus is overwritten with the other values that are there."""
    cells, random = list(_cells(item)), Random(repr(item))
    positions = sorted(range(len(cells)), key=lambda _: random.random())
    matching = [at for at in positions if cells[at] == rule.value]
    others = [at for at in positions if cells[at] != rule.value]
    for at in others[: max(0, rule.least - len(matching))]:
        cells[at] = rule.value
    for number, at in enumerate(matching[rule.most :] if rule.most is not None and others else ()):
        cells[at] = cells[others[number % len(others)]]
    return _shaped_like(item, iter(cells))


def repeats(rule: Repeats, item: Plain) -> bool:
    unusual = [count for count in Counter(map(repr, item)).values() if count not in rule.times]
    return unusual == [rule.exceptional_times] * rule.exceptions


def with_repeats(rule: Repeats, item: Plain) -> Plain:
    values, random = {repr(each): each for each in item}, Random(repr(item))
    counts, cells = Counter(map(repr, item)), []
    for number, (key, value) in enumerate(values.items()):
        usual = min(rule.times, key=lambda times: abs(times - counts[key]))
        cells += [value] * (rule.exceptional_times if number < rule.exceptions else usual)
    cells.sort(key=lambda _: random.random())
    return "".join(cells) if isinstance(item, str) else cells


def _cells(item: Plain) -> Iterator[Plain]:
    if isinstance(item, list):
        for each in item:
            yield from _cells(each)
    else:
        yield from item if isinstance(item, str) else [item]


def _shaped_like(item: Plain, cells: Iterator[Plain]) -> Plain:
    if isinstance(item, list):
        return [_shaped_like(each, cells) for each in item]
    return "".join(islice(cells, len(item))) if isinstance(item, str) else next(cells)
