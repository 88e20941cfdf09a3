"""Partial credit, in the order in which a teacher gives it: a slip of form, a missed special case, a wrong idea."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import compress
from operator import truediv
from typing import NamedTuple

from questioner.engine.execution.replay import PASSED
from questioner.model.results import Part


class Credit(NamedTuple):
    score: float
    reason: str
    """Completes the sentence "It earns partial credit, because"."""
    counts_a_slip: bool = False

    def less_a_slip(self) -> "Credit":
        reason = f"{self.reason}, and its wording or layout differs too"
        return Credit(FOR_A_SLIP.score * self.score, reason, counts_a_slip=True)


NO_CREDIT = Credit(0, "")
FOR_A_SLIP = Credit(0.9, "its results are all right, and only their wording or layout differs")
FOR_A_CHANGED_ARGUMENT = Credit(0.75, "its results are right, and it only changes an argument")
FOR_A_NEARLY_RIGHT_PART = 0.75
BEST_WRONG_PART = 0.5

USUAL_SHARE = 0.75
"""An answer that is right this often, and on the description's examples, misses only special cases."""
_LEAST_SHARE_OUTSIDE_A_CLASS = 0.4
_NEARLY_RIGHT = (0.65, 0.85)
_BEST_WRONG_IDEA, _BEST_WITH_A_WRONG_PART = 0.6, 0.75


def share_right(outcomes: str, answers: Sequence[Hashable]) -> float:
    """Each distinct right answer weighs the same, and the share that one constant answer would earn counts as 0."""
    cases = Counter(answers)
    passed = Counter(compress(answers, map(PASSED.__eq__, outcomes)))
    earned = math.fsum(map(truediv, passed.values(), map(cases.__getitem__, passed)))
    return max(0.0, earned - 1) / max(1, len(cases) - 1)


def credit_for_whole(share: float, *, fails_an_example: bool = False, fails_one_class: bool = False) -> Credit:
    """`fails_one_class` says that all the inputs which it fails are of one class, such as the empty ones."""
    if share >= (_LEAST_SHARE_OUTSIDE_A_CLASS if fails_one_class else USUAL_SHARE) and not fails_an_example:
        least, most = _NEARLY_RIGHT
        return Credit(least + (most - least) * share, "it misses only special cases")
    wrong_on = "an example in the description" if fails_an_example else "ordinary inputs"
    return Credit(_BEST_WRONG_IDEA * share, f"it gets {share:.0%} of the answers right, but is wrong on {wrong_on}")


def credit_for_parts(parts: Sequence[Part]) -> Credit:
    """A member too many is as slight a fault as a missed special case."""
    average = _average(parts)
    passed = f"{sum(part.status == 'passed' for part in parts)} of its {len(parts)} parts pass"
    if all(part.score >= FOR_A_NEARLY_RIGHT_PART or part.name == "design" for part in parts if part.weight):
        return Credit(_NEARLY_RIGHT[1] * average, f"{passed}, and the rest have only slight faults")
    return Credit(_BEST_WITH_A_WRONG_PART * average, f"{passed}, though not all of the rest are nearly right")


def credit_with_tests(others: Credit | None, tests: Sequence[Part]) -> Credit:
    """The author's tests count for as much as all of ours, which `others` is the credit for, if there are any."""
    passed = f"it passes {sum(part.status == 'passed' for part in tests)} of the question's {len(tests)} own tests"
    score = (others.score + _average(tests)) / 2 if others else _average(tests)
    reason = f"{passed}, and {others.reason}" if others and others.reason else passed
    return Credit(min(score, FOR_A_SLIP.score), reason)


def _average(parts: Sequence[Part]) -> float:
    return sum(part.score * part.weight for part in parts) / (sum(part.weight for part in parts) or 1)
