"""Learns the simplest condition on the input that picks out some cases."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from questioner.engine.auditing.conditions import Condition, conditions_on
from questioner.engine.domain.fitting import Constraints
from questioner.engine.search.space import SearchSpace
from questioner.model.plan import Case

_MOST_SHARE_OF_CASES = 0.85
_LEAST_RECALL, _LEAST_PRECISION = 0.95, 0.25
_NARROWING = 0.7
"""What must be left of a class, at most, for a more complicated condition to be worth it."""
_MOST_CONSTRAINTS = 3


class Explanation(NamedTuple):
    words: str | None
    cases: frozenset[int]
    constraints: tuple[str, ...] = ()


class _Class(NamedTuple):
    condition: Condition
    cases: frozenset[int]


class Explainer:
    def __init__(self, space: SearchSpace, cases: Sequence[Case]) -> None:
        self._space, self._cases = space, cases
        self._classes = cache(lambda operation: list(self._classes_of(operation)))

    def explanation(self, operation: int, example: int, cases: frozenset[int]) -> Explanation:
        """Of all the cases, or failing that of a part of them around the example."""
        classes = [each for each in self._classes(operation) if example in each.cases]
        covering = [each for each in classes if len(each.cases & cases) >= _LEAST_RECALL * len(cases)]
        if covering and len(cases) >= _LEAST_PRECISION * len((found := _narrowest(covering)).cases):
            return found
        pure = [each for each in classes if len(each.cases & cases) >= _LEAST_RECALL * len(each.cases)]
        if pure:
            condition, members = max(pure, key=lambda each: len(each.cases))
            return Explanation(condition.words, members, tuple(filter(None, [condition.excluded_by])))
        return Explanation(None, cases)

    def _classes_of(self, index: int) -> Iterator[_Class]:
        operation = self._space.question.interface.operations[index]
        read = Constraints(operation, ()).inputs_of
        calls = [[read(step) for step in case.steps if step.operation == index] for case in self._cases]
        for condition in conditions_on(operation, self._space.oracle.constants.whole):
            members = frozenset(at for at, inputs in enumerate(calls) if any(map(condition.holds_for, inputs)))
            if 0 < len(members) <= _MOST_SHARE_OF_CASES * sum(map(bool, calls)):
                yield _Class(condition, members)


def _narrowest(classes: Sequence[_Class]) -> Explanation:
    """One condition, or two together."""
    best = classes[0]
    for each in classes:
        best = each if len(each.cases) < _NARROWING * len(best.cases) else best
    second = min(classes, key=lambda each: len(each.cases & best.cases))
    by_size = sorted(classes, key=lambda each: (each is not best, len(each.cases)))
    sentences = tuple(filter(None, (each.condition.excluded_by for each in by_size)))[:_MOST_CONSTRAINTS]
    if len(both := best.cases & second.cases) < _NARROWING * len(best.cases):
        return Explanation(f"{best.condition.words} and {second.condition.words}", both, sentences)
    return Explanation(best.condition.words, best.cases, sentences)
