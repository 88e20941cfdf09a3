"""Whether a random operation's answers vary as the solution's do. The thresholds are the JVM's."""

import math
from collections import Counter
from collections.abc import Sequence

from questioner.model.observations import Observation
from questioner.model.values import NUMBERS

_COMMON_SHARE = 0.12
_LARGEST_GAP = 0.25
_VARIETY_MARGIN = 4
_TELLING_DRAWS = 24


def complaint_about(actual: Sequence[Observation], expected: Sequence[Observation]) -> str | None:
    theirs, ours = _shares(actual), _shares(expected)
    calls = f"In {len(expected)} calls it gave"
    if len(theirs) == 1 and max(ours.values()) < 1 - _COMMON_SHARE:
        return f"{calls} the same answer every time."
    misses_one = any(share >= _COMMON_SHARE and answer not in theirs for answer, share in ours.items())
    is_narrower = _lacks_some(actual, expected) and not _lacks_some(expected, actual)
    if misses_one or is_narrower or len(theirs) * _VARIETY_MARGIN < len(ours):
        return f"{calls} {len(theirs)} different answers, and never some that should be common."
    pairs = [(share, ours.get(answer, 0)) for answer, share in theirs.items()]
    if uneven := [(found, wanted) for found, wanted in pairs if abs(found - wanted) > _LARGEST_GAP]:
        found, wanted = max(uneven)
        return f"{calls} one answer {found:.0%} of the time, which should come about {wanted:.0%} of the time."
    return None


def _lacks_some(draws: Sequence[Observation], others: Sequence[Observation]) -> bool:
    """Whether the others often give an answer that these never do, or a number beyond all of these."""
    given = _shares(draws)
    if any(share * len(others) >= _TELLING_DRAWS for answer, share in _shares(others).items() if answer not in given):
        return True
    ours, theirs = _numbers(draws), _numbers(others)
    low, high = min(ours, default=-math.inf), max(ours, default=math.inf)
    return max(sum(each < low for each in theirs), sum(each > high for each in theirs)) >= _TELLING_DRAWS


def _numbers(draws: Sequence[Observation]) -> list[float]:
    return [each.returned.real for each in draws if each.returned and each.returned.kind in NUMBERS]


def _shares(draws: Sequence[Observation]) -> dict[object, float]:
    counts = Counter((each.returned, each.arguments_after, each.stdout) for each in draws)
    return {answer: count / len(draws) for answer, count in counts.items()}
