"""Phrases that messages share."""

from collections.abc import Sequence

_MOST_LISTED = 5


def listed(names: Sequence[str]) -> str:
    """Such as "a, b and c". A long list is cut short, and says how many are left."""
    shown = list(names[:_MOST_LISTED])
    if len(names) > _MOST_LISTED:
        shown.append(f"{len(names) - _MOST_LISTED:,} more")
    return " and ".join([", ".join(shown[:-1]), shown[-1]]) if len(shown) > 1 else "".join(shown)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
