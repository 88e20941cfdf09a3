"""Holds printed text against what a handout shows, which is never exact about blank lines and indentation."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

GAP = "\0"
"""Stands for any text."""
_ELLIPSIS = re.compile(r"(?m)^ *[(\[]?(?:\.\.\.|\u2026).*$")
_LONG_DECIMAL = re.compile(r"\d+\.\d{10,}")
_LEAST_LIKENESS = 0.6
_LONGEST_COMPARED = 2000


def agrees(shown: str, printed: str) -> bool:
    """The handout may leave lines out, with an ellipsis. Or else the printed text may have gaps."""
    if _ELLIPSIS.search(shown):
        return GAP in printed or _fits(_tidied(_ELLIPSIS.sub(GAP, shown)).split(GAP), _tidied(printed))
    return _fits(_tidied(printed).split(GAP), _tidied(shown))


def resembles(shown: str, printed: str) -> bool:
    """Whether it is meant to be of the same program."""
    one, other = (_tidied(each)[:_LONGEST_COMPARED].lower() for each in (shown, printed))
    return SequenceMatcher(None, one, other, autojunk=False).ratio() >= _LEAST_LIKENESS


def first_difference(shown: str, printed: str) -> tuple[str, str]:
    """The two lines, each in quotes, or "nothing more"."""
    sides = ([*(f"`{line}`" for line in _tidied(each).splitlines()), "nothing more"] for each in (shown, printed))
    return next((pair for pair in zip(*sides, strict=False) if pair[0] != pair[1]), ("nothing more", "nothing more"))


def _tidied(text: str) -> str:
    rounded = _LONG_DECIMAL.sub(lambda number: repr(round(float(number[0]), 9)), text)
    return "\n".join(filter(None, map(str.strip, rounded.split("\n"))))


def _fits(pieces: Sequence[str], text: str) -> bool:
    if len(pieces) == 1:
        return pieces[0] == text
    first, *inner, last = map(str.strip, pieces)
    at = len(first) if text.startswith(first) else -1
    for piece in inner:
        at = found + len(piece) if at >= 0 and (found := text.find(piece, at)) >= 0 else -1
    return at >= 0 and text[at:].endswith(last)
