"""Moves numbers and lengths within the bounds that formulas give them."""

import math
from collections.abc import Sequence
from copy import deepcopy
from itertools import islice, product
from random import Random

from questioner.engine.domain.formulas import Indices, Place, Relation
from questioner.engine.inputs.plain_values import Plain, Slot, element_of, shape_of, slots, sort_of
from questioner.engine.inputs.variation import LONGEST
from questioner.model.shapes import TypeShape

Interval = tuple[float, float]

_EXTREME = 2**30
_REAL_MARGIN = 0.01
_MOST_LOOSENED = 4
_NUDGES = (1, -1, 2, -2, 3, -3)
_FIRST_ITEMS: dict[str, Plain] = {"whole": 1, "real": 1.0, "boolean": False, "char": "a", "string": "a", "sequence": []}


class Bounds:
    def __init__(self, shapes: Sequence[TypeShape], relations: Sequence[Relation]) -> None:
        self.shapes, self.relations = shapes, relations
        by_place: dict[Place, list[Relation]] = {}
        for relation in relations:
            if relation.symbol != "!=" and (sides := _changeable_sides(relation)):
                place, side = max(sides, key=lambda pair: pair[0].rank)
                by_place.setdefault(place, []).append(side)
        self._by_place = dict(sorted(by_place.items(), key=lambda pair: pair[0].rank))
        """Each relation under the place that gives way, which is on its left."""

    def fit(self, inputs: list[Plain]) -> None:
        """Lengths first, then single numbers, then elements, so that each can depend on those before it."""
        for place, relations in self._by_place.items():
            if place.is_diagonal or any(relation.right.ranges for relation in relations):
                for slot, indices in place.slots(inputs, {}):
                    self._move(place, slot, _interval(relations, inputs, indices, _margin(slot)))
            elif not all(relation.holds(inputs) for relation in relations):
                found = list(slots(place.subject, inputs))
                interval = _interval(relations, inputs, {}, max(map(_margin, found[:1]), default=1))
                for slot in found:
                    self._move(place, slot, interval)

    def loosen(self, inputs: list[Plain]) -> None:
        """For what `fit` could not mend: changes the other side of a relation, or tries small changes to it."""
        for relation in self.relations:
            broken = [indices for holds, indices in relation.claims(inputs) if not holds]
            for indices in broken[:_MOST_LOOSENED]:
                if not self._move_the_other_side(relation, inputs, indices):
                    self._nudge(relation, inputs, indices)

    def interval_of(self, parameter: int, depth: int, inputs: list[Plain], column: int | None = None) -> Interval:
        """Of the elements of a parameter that lie this deep."""
        places = [place for place in self._by_place if not place.is_length and len(place.route) == depth]
        places = [place for place in places if column is None or place.subject.route[-1] in (None, column)]
        relations = [each for place in places if place.parameter == parameter for each in self._by_place[place]]
        return _interval(relations, inputs, {}, 1)

    def _move_the_other_side(self, relation: Relation, inputs: list[Plain], indices: Indices) -> bool:
        sides = _changeable_sides(relation)
        if relation.symbol == "!=" or len(sides) < 2:
            return False
        place, side = min(sides, key=lambda pair: pair[0].rank)
        for slot, _ in place.slots(inputs, indices):
            self._move(place, slot, _interval([side], inputs, indices, _margin(slot)))
        return True

    def _nudge(self, relation: Relation, inputs: list[Plain], indices: Indices) -> None:
        """Keeps the first small change after which fewer relations are broken."""
        before = self._faults(inputs)
        for place, nudge in product((*relation.right.places_within, *relation.left.places_within)[:2], _NUDGES):
            changed = deepcopy(inputs)
            for (holder, at), _ in islice(place.slots(changed, indices), 1):
                if place.is_length or _is_number(holder[at]):
                    wanted = (len(holder[at]) if place.is_length else holder[at]) + nudge
                    self._move(place, (holder, at), (wanted, wanted))
            self.fit(changed)
            if self._faults(changed) < before:
                inputs[:] = changed
                return

    def _faults(self, inputs: list[Plain]) -> int:
        return sum(not holds for relation in self.relations for holds, _ in relation.claims(inputs))

    def _move(self, place: Place, slot: Slot, interval: Interval) -> None:
        (holder, at), (low, high) = slot, interval
        item = holder[at]
        if place.is_length and isinstance(item, list | str):
            length = int(moved_into(len(item), (max(low, 0), high)))
            if length != len(item) and 0 <= length <= LONGEST:
                holder[at] = _resized(item, length, shape_of(place.subject, self.shapes))
        elif _is_number(item):
            holder[at] = moved_into(item, interval)
        elif _is_char(item) and math.isfinite(low) and math.isfinite(high):
            holder[at] = chr(int(moved_into(ord(item), interval)))


def moved_into(number: float, interval: Interval) -> float:
    """Equal numbers stay equal, and others mostly stay apart. Those just outside, and extreme ones, land on a bound."""
    low, high = interval
    if low <= number <= high:
        return number
    if isinstance(number, int):
        low, high = (math.ceil(low) if low > -math.inf else low), (math.floor(high) if high < math.inf else high)
    edge, direction = (low, 1) if number < low or low > high else (high, -1)
    if low >= high or not abs(number) < _EXTREME:
        return edge
    step = 1 if isinstance(number, int) else 0
    distance = abs(number - edge) - step
    if math.isfinite(high - low):
        distance %= high - low + step
    return round(edge + direction * distance, 6)


def _changeable_sides(relation: Relation) -> list[tuple[Place, Relation]]:
    return [(side.left.place, side) for side in (relation, relation.mirrored()) if side.left.place]


def _interval(relations: Sequence[Relation], inputs: list[Plain], indices: Indices, margin: float) -> Interval:
    """If the bounds leave no room, those that are constants win."""
    low, high = -math.inf, math.inf
    for relation in sorted(relations, key=lambda each: bool(each.right.parameters)):
        bounds = [ord(each) if _is_char(each) else each for each in relation.right.values(inputs, indices)]
        bounds = list(filter(_is_number, bounds))
        gap = 0 if "=" in relation.symbol else margin
        if bounds and relation.symbol[0] in ">=":
            low = max(low, min(high, max(bounds) + gap))
        if bounds and relation.symbol[0] in "<=":
            high = min(high, max(low, min(bounds) - gap))
    return low, high


def _margin(slot: Slot) -> float:
    holder, at = slot
    return _REAL_MARGIN if isinstance(holder[at], float) else 1


def _is_number(item: Plain) -> bool:
    return isinstance(item, int | float) and not isinstance(item, bool)


def _is_char(item: Plain) -> bool:
    return isinstance(item, str) and len(item) == 1


def _resized(items: Plain, length: int, shape: TypeShape) -> Plain:
    """New items resemble the old, and follow from them alone."""
    if length <= len(items):
        return items[:length]
    random = Random(f"{items}{length}")
    first = _FIRST_ITEMS.get("char" if isinstance(items, str) else sort_of(element_of(shape)))
    if not items and first is None:
        return items
    models = list(items) or [first]
    added = [_resembling(models[int(random.random() * len(models))], random) for _ in range(length - len(items))]
    return items + ("".join(added) if isinstance(items, str) else added)


def _resembling(item: Plain, random: Random) -> Plain:
    offset = int(random.random() * 5) - 2
    if isinstance(item, list):
        return [_resembling(each, random) for each in item]
    if _is_number(item) and abs(item) < 100:
        return item + offset
    if isinstance(item, str) and "c" <= item[-1:] <= "x":
        return item[:-1] + chr(ord(item[-1]) + offset)
    return deepcopy(item)
