"""Partial credit."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import compress
from operator import truediv

from questioner.engine.execution.replay import DIFFERED, HALTED, PASSED
from questioner.model.results import Part

BEST_WRONG_SCORE = 0.9
BEST_FAILED_PART = 0.5
FOR_A_SLIP = 0.9
"""What is left of a score after a slip in the wording or layout of printed text."""
FOR_RIGHT_RESULTS = 0.75
"""At least, if the only mistake is to change an argument."""
_LEAST_SHARE_OF_A_PROBE = 0.1


def share_right(outcomes: str, answers: Sequence[Hashable]) -> float:
    """Each distinct right answer weighs the same, and the share that one constant answer would earn counts as 0."""
    cases = Counter(answers)
    passed = Counter(compress(answers, map(PASSED.__eq__, outcomes)))
    earned = math.fsum(map(truediv, passed.values(), map(cases.__getitem__, passed)))
    share = max(0.0, earned - 1) / max(1, len(cases) - 1)
    if DIFFERED in outcomes or HALTED in outcomes:
        return share
    # A probe found the failure, which counts as one more answer.
    return share * (1 - max(_LEAST_SHARE_OF_A_PROBE, 1 / (len(cases) + 1)))


def score_of_whole(outcomes: str, answers: Sequence[Hashable]) -> float:
    return round(BEST_WRONG_SCORE * share_right(outcomes, answers), 3)


def score_of_parts(parts: Sequence[Part]) -> float:
    return (
        BEST_WRONG_SCORE * sum(part.score * part.weight for part in parts) / (sum(part.weight for part in parts) or 1)
    )
