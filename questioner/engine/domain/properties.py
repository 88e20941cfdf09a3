"""For each property that an input may be required to have: whether it does, and the nearest input that does."""

import calendar
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from random import Random

from questioner.engine.domain import counts, graphs
from questioner.engine.domain.bounds import Bounds, Interval, moved_into
from questioner.engine.inputs import regular_expressions
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.plain_values import Opaque, Plain, slots
from questioner.engine.inputs.value_types.text import matching
from questioner.model.domain import (
    Among,
    Balanced,
    Date,
    Distinct,
    Edges,
    Layout,
    Letters,
    Matches,
    NotNull,
    Occurs,
    OneOf,
    Permutation,
    Property,
    Repeats,
    Replies,
    Sorted,
    Subsequence,
)

FITTING_ORDER = (
    *(NotNull, Letters, OneOf, Matches, Balanced, Distinct, Occurs, Repeats, Edges),
    *(Among, Subsequence, Permutation, Sorted, Layout, Replies, Date),
)
"""Each undoes as little as it can of those before it."""

_MOST_TRIES = 200
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_YEARS = (1583, 2999)
"""Earlier dates depend on the calendar."""
_NUMBER_IN_A_LINE = re.compile(r"(?<![^ ,])-?\d{1,300}(?:\.\d+)?(?![^ ,])")
_NUMERAL = re.compile(r"\s*[+-]?\d{1,18}\s*")


def holds(rule: Property, inputs: list[Plain]) -> bool:
    if isinstance(rule, Date):
        return all(inputs[at] == number for at, number in _date(rule, inputs).items())
    return all(_has(rule, holder[at], inputs) for holder, at in slots(rule.subject, inputs))


def fit(rule: Property, inputs: list[Plain], bounds: Bounds) -> None:
    if isinstance(rule, Date):
        inputs[:] = (_date(rule, inputs).get(at, each) for at, each in enumerate(inputs))
        return
    for holder, at in slots(rule.subject, inputs):
        if holder[at] is not None and not _has(rule, holder[at], inputs):
            holder[at] = _nearest(rule, holder[at], inputs, bounds)


def _has(rule: Property, item: Plain, inputs: list[Plain]) -> bool:
    if item is None or isinstance(rule, NotNull):
        return item is not None or not isinstance(rule, NotNull)
    if isinstance(item, Opaque):  # It is from one of the author's lists.
        return True
    match rule:
        case OneOf(values=values):
            return item in values
        case Letters(letters=letters, positions=(), exempt=()):
            return not item.strip(letters)
        case Letters():
            return bool(item == _with_letters(rule, item))
        case Matches(pattern=pattern):
            return compiled(pattern).fullmatch(item) is not None
        case Balanced():
            return bool(item == _balanced(item))
        case Among(within=within, is_absent=is_absent):
            return (item in (inputs[within] or ())) != is_absent
        case Replies():
            return bool(item == _replies(rule, item))
    return _has_arrangement(rule, item, inputs)


def _has_arrangement(rule: Property, items: Plain, inputs: list[Plain]) -> bool:
    match rule:
        case Occurs():
            return counts.occurs(rule, items)
        case Repeats():
            return counts.repeats(rule, items)
        case Edges():
            return graphs.has_form(rule, items, inputs)
        case Subsequence(of=of):
            rest = iter(inputs[of] or ())
            return all(each in rest for each in items)
        case Sorted(direction="down" | "through"):
            return bool(items == _sorted_grid(rule, items))
        case Sorted(is_descending=is_descending, column=column):
            keys = [_order(_cell(each, column)) for each in items]
            return keys == sorted(keys, reverse=is_descending)
        case Distinct(across_rows=across_rows, column=column):
            cells = [_key(_cell(each, column)) for each in (_cells(items) if across_rows else items)]
            return len(set(cells)) == len(cells)
        case Permutation(of=of):
            return Counter(map(_key, items)) == Counter(map(_key, inputs[of] or ()))
        case Layout():
            return bool(items) and items == _laid_out(rule, items)
    raise TypeError(rule)


def _nearest(rule: Property, item: Plain, inputs: list[Plain], bounds: Bounds) -> Plain:
    match rule:
        case OneOf(values=values):
            return _one_of(values, item)
        case Letters():
            return _with_letters(rule, item)
        case Matches(pattern=pattern):
            return _matching(pattern, item)
        case Balanced():
            return _balanced(item)
        case Among(subject=subject, within=within, is_absent=True):
            options = _neighbours(item, bounds.interval_of(subject.parameter, len(subject.route), inputs))
            return next((each for each in options if each not in inputs[within]), item)
        case Among(within=within) if inputs[within]:
            return _one_of(tuple(inputs[within]), item)
    return _rearranged(rule, item, inputs, bounds)


def _rearranged(rule: Property, items: Plain, inputs: list[Plain], bounds: Bounds) -> Plain:
    match rule:
        case Occurs():
            return counts.with_occurrences(rule, items)
        case Repeats():
            return counts.with_repeats(rule, items)
        case Edges(subject=subject):
            lowest, _ = bounds.interval_of(subject.parameter, 2, inputs, column=0)
            return graphs.nearest_with_form(rule, items, inputs, first=int(lowest == 1))
        case Subsequence(of=of) | Permutation(of=of) if inputs[of] is not None:
            random = Random(repr(items))
            order = sorted(range(len(inputs[of])), key=lambda _: random.random())
            chosen = order if isinstance(rule, Permutation) else sorted(order[: len(items)])
            return _like(items, [inputs[of][at] for at in chosen])
        case Sorted(direction="down" | "through"):
            return _sorted_grid(rule, items)
        case Sorted(is_descending=is_descending, column=column):
            return _like(items, sorted(items, key=lambda each: _order(_cell(each, column)), reverse=is_descending))
        case Distinct(column=int() as column):
            return list({_key(_cell(row, column)): row for row in items}.values())
        case Distinct(subject=subject, across_rows=across_rows):
            interval = bounds.interval_of(subject.parameter, len(subject.route) + 1 + across_rows, inputs)
            taken: set[object] = set()
            if across_rows:
                return [row and _without_repeats(row, taken, interval) for row in items]
            return _like(items, _without_repeats(items, taken, interval))
        case Layout():
            return _laid_out(rule, items)
        case Replies():
            return _replies(rule, items)
    return items


@lru_cache(maxsize=64)
def compiled(pattern: str) -> re.Pattern[str]:
    """Raises re.error."""
    return re.compile(regular_expressions.for_python(pattern), re.ASCII)


def _matching(pattern: str, text: str) -> str:
    tidied = [text.strip(), " ".join(text.split()), "".join(text.split()), text.lower(), text.upper()]
    if _NUMERAL.fullmatch(text):
        tidied.append(str(int(text)))
    if found := next(filter(compiled(pattern).fullmatch, tidied), None):
        return found
    parts = regular_expressions.structure_of(pattern)
    return matching(parts, Draw(Random(text), Constants())) if parts else text


def _balanced(text: str) -> str:
    """A closing bracket with nothing to close opens instead."""
    kept, due = [], list[str]()
    for given in text:
        letter = given if given not in _OPENERS else due.pop() if due else _OPENERS[given]
        if letter in _CLOSERS:
            due.append(_CLOSERS[letter])
        kept.append(letter)
    return "".join([*kept, *reversed(due)])


def _laid_out(rule: Layout, lines: list[str]) -> list[str]:
    words = " ".join(lines).split()
    values = (words[1:] if rule.is_counted else words) or ["1"]
    count = [str(len(values))] if rule.is_counted else []
    return [*count, " ".join(values)] if rule.is_one_line else [*count, *values]


def _replies(rule: Replies, lines: list[Plain]) -> list[Plain]:
    interval = (-math.inf if rule.least is None else rule.least, math.inf if rule.most is None else rule.most)

    def within(numeral: re.Match[str]) -> str:
        number = float(numeral[0]) if "." in numeral[0] else int(numeral[0])
        return numeral[0] if (moved := moved_into(number, interval)) == number else str(moved)

    def fitted(line: Plain) -> Plain:
        if not isinstance(line, str) or line in rule.words:
            return line
        if rule.least is None and rule.most is None:
            return line if _NUMBER_IN_A_LINE.fullmatch(line) else _one_of(rule.words, line)
        return _NUMBER_IN_A_LINE.sub(within, line)

    meant = range(len(lines))[rule.start : rule.stop]
    return [fitted(line) if at in meant else line for at, line in enumerate(lines)]


def _date(rule: Date, inputs: list[Plain]) -> dict[int, int]:
    """The nearest, by the positions of its numbers."""
    numbers = [inputs[at] for at in (rule.subject.parameter, rule.month, rule.day)]
    if not all(isinstance(each, int) for each in numbers):  # They are from the author's lists.
        return {}
    year, month = int(moved_into(numbers[0], _YEARS)), int(moved_into(numbers[1], (1, 12)))
    day = int(moved_into(numbers[2], (1, calendar.monthrange(year, month)[1])))
    return {rule.subject.parameter: year, rule.month: month, rule.day: day}


def _with_letters(rule: Letters, text: str) -> str:
    def is_meant(position: int) -> bool:
        return position in rule.positions if rule.positions else position not in rule.exempt

    return "".join(_letter_among(rule.letters, letter) if is_meant(at) else letter for at, letter in enumerate(text))


def _sorted_grid(rule: Sorted, rows: Plain) -> Plain:
    """Sorting the columns leaves sorted rows sorted."""
    if None in rows or len(set(map(len, rows))) != 1:
        return rows
    if rule.direction == "through":
        cells = iter(sorted(_cells(rows), key=_order, reverse=rule.is_descending))
        return [list(islice(cells, len(row))) for row in rows]
    columns = [sorted(column, key=_order, reverse=rule.is_descending) for column in zip(*rows, strict=True)]
    return [[column[at] for column in columns] for at in range(len(rows))]


def _letter_among(letters: str, letter: str) -> str:
    for near in (letter, letter.swapcase()):
        if near in letters:
            return near
    return letters[(ord(letter) - ord("a")) % len(letters)]


def _one_of(values: tuple[Plain, ...], item: Plain) -> Plain:
    number = item if isinstance(item, int) else sum(map(ord, repr(item)))
    return values[number % len(values)]


def _without_repeats(items: Plain, taken: set[object], interval: Interval) -> list[Plain]:
    kept = []
    for item in items:
        for option in islice(_neighbours(item, interval), _MOST_TRIES):
            if _key(option) not in taken:
                taken.add(_key(option))
                kept.append(option)
                break
    return kept


def _neighbours(item: Plain, interval: Interval) -> Iterator[Plain]:
    """The item itself first."""
    yield item
    low, high = interval
    if isinstance(item, int | float) and not isinstance(item, bool):
        toward_zero = -1 if item > 100 else 1
        for distance in islice(count(toward_zero, toward_zero), _MOST_TRIES):
            yield from (number for number in (item + distance, item - distance) if low <= number <= high)
    elif isinstance(item, str) and item[-1:].islower():
        yield from (item[:-1] + chr(ord("a") + (ord(item[-1]) + shift) % 26) for shift in range(26))


def _like(original: Plain, items: list[Plain]) -> Plain:
    return "".join(items) if isinstance(original, str) else items


def _cell(row: Plain, column: int | None) -> Plain:
    if column is None:
        return row
    return row[column] if row and column < len(row) else None


def _cells(rows: Plain) -> Iterator[Plain]:
    return (cell for row in rows for cell in row or ())


def _key(item: Plain) -> object:
    return tuple(map(_key, item)) if isinstance(item, list) else item


def _order(item: Plain) -> tuple[Plain, ...]:
    """Null first. Rows go by their first element, then their second."""
    if item is None or isinstance(item, Opaque):
        return ()
    return (tuple(map(_order, item)),) if isinstance(item, list) else (item,)
