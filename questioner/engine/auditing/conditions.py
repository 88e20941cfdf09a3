"""The simple conditions on a call's inputs, from which an explanation is chosen."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from questioner.engine.domain.constraints import Stating, listed
from questioner.engine.domain.fitting import Constraints
from questioner.engine.domain.formulas import BadFormula
from questioner.engine.domain.input_classes import input_classes
from questioner.engine.inputs.plain_values import Plain
from questioner.model.domain import Constraint, Subject
from questioner.model.operations import STDIN, Operation

_OPPOSITES = {"==": "!=", "<": ">=", ">": "<="}
_MOST_CONSTANTS = 12
_CHARACTERS = {
    "uppercase letters": ("an uppercase letter", r"[A-Z]"),
    "digits": ("a digit", r"[0-9]"),
    "spaces": ("a space", r" "),
}
_TEXT_FORMS = {
    "has punctuation": r"[^\w\s]",
    "has a character that is not ASCII": r"[^\0-\x7f]",
    "starts or ends with a space": r"^\s|\s$",
    "has one character three times in a row": r"(.)\1\1",
    "has one character twice in a row": r"(.)\1",
    "has a piece that overlaps a copy of itself": r"(.)(.{0,3})\1\2\1",
}


class Condition(NamedTuple):
    words: str
    """They can follow "when"."""
    test: Callable[[list[Plain]], object]
    excluded_by: str | None = None
    """A sentence for the description, if it has a way to say the opposite."""

    def holds_for(self, inputs: list[Plain]) -> bool:
        with suppress(TypeError, AttributeError, ValueError, IndexError):  # It is null, or has nothing in it.
            return bool(self.test(inputs))
        return False


def conditions_on(operation: Operation, constants: Sequence[int]) -> Iterator[Condition]:
    """The plainest first."""
    say = Stating(operation)
    for each in input_classes(operation):
        yield _breaking(operation, each.excluded_by, each.members(say))
    yield from _comparisons(say, constants)
    for subject in say.sized:
        yield from _of_a_text(say, subject) if say.sort(subject) == "string" else _of_a_sequence(say, subject)
    for first, second in combinations(say.subjects, 2):
        yield from _of_a_pair(say, first, second)
        yield from _of_a_pair(say, second, first)
    if operation.inputs[-1:] == (STDIN,):
        yield from _of_typed_numbers(constants)


def _breaking(operation: Operation, constraint: Constraint, words: str) -> Condition:
    rule = Constraints(operation, [constraint])
    return Condition(words, lambda inputs: not rule.hold_for(inputs), constraint.sentence)


def _comparisons(say: Stating, constants: Sequence[int]) -> Iterator[Condition]:
    numbers = [say.term(each) for each in say.numbers if not each.route]
    terms = [*numbers, *map(say.length, say.sized)]
    limits = dict.fromkeys([0, 1, 2, 3, *constants[:_MOST_CONSTANTS]])
    pairs = [*combinations(terms, 2), *((term, str(limit)) for term in terms for limit in limits)]
    pairs += ((say.term(each), str(limit)) for each in say.numbers if each.route for limit in limits)
    for left, right in pairs:
        for symbol, opposite in _OPPOSITES.items():
            with suppress(BadFormula):
                words = say.formula(f"{left} {symbol} {right}").sentence.rstrip(".")
                some = " for some `i`" * ("[" in left)
                yield _breaking(say.operation, say.formula(f"{left} {opposite} {right}"), words + some)
    for term in terms:
        name = say.formula(f"{term} == 0").sentence.partition(" ==")[0]
        yield _breaking(say.operation, say.formula(f"{term} % 2 == 0"), f"{name}` is odd")
        yield _breaking(say.operation, say.formula(f"{term} % 2 != 0"), f"{name}` is even")


def _of_a_text(say: Stating, text: Subject) -> Iterator[Condition]:
    def has(pattern: str, inputs: list[Plain]) -> object:
        return re.search(pattern, inputs[text.parameter])

    for name, (one, pattern) in _CHARACTERS.items():
        others = listed(["lowercase letters", *(each for each in _CHARACTERS if each != name)])
        yield Condition(
            f"{say.shown(text)} has {one}", partial(has, pattern), f"{say.shown(text)} consists of {others}."
        )
    for words, pattern in _TEXT_FORMS.items():
        yield Condition(f"{say.shown(text)} {words}", partial(has, pattern))


def _of_a_sequence(say: Stating, sequence: Subject) -> Iterator[Condition]:
    def is_tied(best: Callable[..., Any], measure: Callable[[Plain], Any], inputs: list[Plain]) -> bool:
        measures = [measure(each) for each in inputs[sequence.parameter]]
        return measures.count(best(measures)) > 1

    name, sort = say.shown(sequence), say.sort(sequence.each())
    if sort in ("whole", "real"):
        yield Condition(f"all of {name} are negative", lambda inputs: max(inputs[sequence.parameter]) < 0)
        for word, best in (("largest", max), ("smallest", min)):
            yield Condition(f"there is a tie for the {word} of {name}", partial(is_tied, best, float))
    if sort in ("string", "sequence"):
        for word, best in (("longest", max), ("shortest", min)):
            yield Condition(f"there is a tie for the {word} of {name}", partial(is_tied, best, len))


def _of_a_pair(say: Stating, part: Subject, whole: Subject) -> Iterator[Condition]:
    def occurrences(inputs: list[Plain]) -> int:
        return int(inputs[whole.parameter].count(inputs[part.parameter]))

    is_text = say.sort(whole) == "string" and say.sort(part) in ("string", "char")
    if is_text or (say.sort(whole) == "sequence" and say.sort(whole.each()) == say.sort(part)):
        names = say.shown(part), say.shown(whole)
        yield Condition("{} is not in {}".format(*names), lambda it: not occurrences(it), "{} is in {}.".format(*names))
        yield Condition("{} is in {} more than once".format(*names), lambda it: occurrences(it) > 1)


def _of_typed_numbers(constants: Sequence[int]) -> Iterator[Condition]:
    def numbers(inputs: list[Plain]) -> list[float]:
        return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", " ".join(inputs[-1]))]

    yield Condition("a negative number is typed", lambda inputs: min(numbers(inputs)) < 0)
    yield Condition("a number is typed twice", lambda inputs: len(set(numbers(inputs))) < len(numbers(inputs)))
    yield Condition("only one line is typed", lambda inputs: len(inputs[-1]) == 1)
    for constant in dict.fromkeys([0, *constants[:_MOST_CONSTANTS]]):
        yield Condition(f"{constant} is typed", partial(lambda value, inputs: value in numbers(inputs), constant))
