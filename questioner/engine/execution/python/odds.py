"""Whether a random operation's answers vary as the solution's do. The thresholds are the JVM's, for 256 draws."""

from collections import Counter
from collections.abc import Sequence

from questioner.model.observations import Observation

_COMMON_SHARE = 0.12
_LARGEST_GAP = 0.25
_VARIETY_MARGIN = 4


def complaint_about(actual: Sequence[Observation], expected: Sequence[Observation]) -> str | None:
    theirs, ours = _shares(actual), _shares(expected)
    calls = f"In {len(expected)} calls it gave"
    if len(theirs) == 1 and max(ours.values()) < 1 - _COMMON_SHARE:
        return f"{calls} the same answer every time."
    misses_one = any(share >= _COMMON_SHARE and answer not in theirs for answer, share in ours.items())
    if misses_one or len(theirs) * _VARIETY_MARGIN < len(ours):
        return f"{calls} {len(theirs)} different answers, and never some that should be common."
    pairs = [(share, ours.get(answer, 0)) for answer, share in theirs.items()]
    if uneven := [(found, wanted) for found, wanted in pairs if abs(found - wanted) > _LARGEST_GAP]:
        found, wanted = max(uneven)
        return f"{calls} one answer {found:.0%} of the time, which should come about {wanted:.0%} of the time."
    return None


def _shares(draws: Sequence[Observation]) -> dict[object, float]:
    counts = Counter((each.returned, each.arguments_after, each.stdout) for each in draws)
    return {answer: count / len(draws) for answer, count in counts.items()}
