"""Decides whether a random operation's answers vary as the solution's do.

The thresholds suit 256 draws or more, at which each lies more than five standard deviations from what two programs
with the same odds would show.
"""

import math
from collections import Counter
from collections.abc import Sequence

from questioner.model.observations import Observation
from questioner.model.values import NUMBERS

_COMMON_SHARE = 0.12
_LARGEST_GAP = 0.25
_VARIETY_MARGIN = 4
_TELLING_DRAWS = 24


class _Frequencies:
    def __init__(self, draws: Sequence[Observation]) -> None:
        self.answers = Counter[object]()
        self.numbers = Counter[float]()
        for draw in draws:
            self.answers[draw.returned, draw.arguments_after, draw.stdout] += draw.times
            if draw.returned and draw.returned.kind in NUMBERS:
                self.numbers[draw.returned.real] += draw.times
        self.total = self.answers.total()

    def share(self, answer: object) -> float:
        return self.answers[answer] / self.total

    def lacks_some_of(self, other: "_Frequencies") -> bool:
        """Whether the other often gives an answer that this never does, or a number beyond all of these."""
        missed = (times for answer, times in other.answers.items() if answer not in self.answers)
        low, high = min(self.numbers, default=-math.inf), max(self.numbers, default=math.inf)
        below = sum(times for number, times in other.numbers.items() if number < low)
        above = sum(times for number, times in other.numbers.items() if number > high)
        return max(below, above, *missed) >= _TELLING_DRAWS


def complaint_about(actual: Sequence[Observation], expected: Sequence[Observation]) -> str | None:
    theirs, ours = _Frequencies(actual), _Frequencies(expected)
    calls = f"In {ours.total} calls it gave"
    if len(theirs.answers) == 1 and max(map(ours.share, ours.answers)) < 1 - _COMMON_SHARE:
        return f"{calls} the same answer every time."
    misses_one = any(ours.share(each) >= _COMMON_SHARE for each in ours.answers.keys() - theirs.answers.keys())
    is_narrower = theirs.lacks_some_of(ours) and not ours.lacks_some_of(theirs)
    if misses_one or is_narrower or len(theirs.answers) * _VARIETY_MARGIN < len(ours.answers):
        return f"{calls} {len(theirs.answers)} different answers, and never some that should be common."
    shares = [(theirs.share(answer), ours.share(answer)) for answer in theirs.answers]
    if uneven := [(found, wanted) for found, wanted in shares if abs(found - wanted) > _LARGEST_GAP]:
        found, wanted = max(uneven)
        return f"{calls} one answer {found:.0%} of the time, which should come about {wanted:.0%} of the time."
    return None
