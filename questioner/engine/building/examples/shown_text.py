"""Holds printed text against what a handout shows, which is never exact about blank lines and indentation."""

import re
import textwrap
from collections.abc import Sequence
from difflib import SequenceMatcher

from questioner.engine.building.sample_outcome import Leeway
from questioner.engine.description.displays import displays_in

GAP = "\0"
"""Stands for any text."""
_ELLIPSIS = re.compile(r"(?m)^ *[(\[]?(?:\.\.\.|\u2026).*$")
_LONG_DECIMAL = re.compile(r"\d+\.\d{10,}")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_NEEDLESS_ZEROS = re.compile(r"(?<=\d)\.0(?!\d)")
_SMALL_WORDS = ("a", "an", "the", "of")
_LEAST_LIKENESS = 0.6
_LONGEST_COMPARED = 2000


def agrees(shown: str, printed: str) -> bool:
    """The handout may leave lines out, with an ellipsis. Or else the printed text may have gaps."""
    if _ELLIPSIS.search(shown):
        return GAP in printed or _fits(_tidied(_ELLIPSIS.sub(GAP, shown)).split(GAP), _tidied(printed))
    return _fits(_tidied(printed).split(GAP), _tidied(shown)) and (GAP in printed or _is_drawn_alike(shown, printed))


def has_more_lines(text: str, other: str) -> bool:
    """For certain, so not if the other may have left some out."""
    is_whole = GAP not in other and not _ELLIPSIS.search(other)
    return is_whole and len(_tidied(text).splitlines()) > len(_tidied(other).splitlines())


def _is_drawn_alike(shown: str, printed: str) -> bool:
    """In a drawing whose lines start in different columns, the indentation is the point."""
    wanted, found = ([line for line in textwrap.dedent(each).splitlines() if line.strip()] for each in (shown, printed))
    margins = [[len(line) - len(line.lstrip()) for line in lines] for lines in (wanted, found)]
    return margins[0] == margins[1] or not any(margins[0]) or re.search(r"\w", shown + printed) is not None


def _differs_only_in_numerals(shown: str, printed: str) -> bool:
    """As `3` and `3.0` do."""
    return agrees(*(_NEEDLESS_ZEROS.sub("", each) for each in (shown, printed)))


def _slips_in(shown: str, printed: str) -> set[str] | None:
    """The form of each printed line that is shown with other punctuation, case or small words. None for any worse."""
    wanted, found = (_tidied(each).split("\n") for each in (shown, printed))
    pairs = [pair for pair in zip(wanted, found, strict=False) if pair[0] != pair[1]]
    is_slight = len(wanted) == len(found) and all(_gist(one) == _gist(other) for one, other in pairs)
    return {_form_of(line) for _, line in pairs} if is_slight and pairs else None


def _form_of(line: str) -> str:
    return _NUMBER.sub("0", line.strip())


def _gist(line: str) -> list[str]:
    """In a line with no word, such as a row of stars, every mark counts."""
    words = re.findall(rf"{_NUMBER.pattern}|\w+", line.lower())
    return [each for each in words if each not in _SMALL_WORDS] or [line]


def resembles(shown: str, printed: str) -> bool:
    """Whether it is meant to be of the same program."""
    one, other = (_tidied(each)[:_LONGEST_COMPARED].lower() for each in (shown, printed))
    return SequenceMatcher(None, one, other, autojunk=False).ratio() >= _LEAST_LIKENESS


def first_difference(shown: str, printed: str) -> tuple[str, str]:
    """The two lines, each in quotes, or "nothing more"."""
    texts = [_tidied(shown), _tidied(printed)]
    if texts[0] == texts[1]:  # It is in the indentation of a drawing.
        texts = [textwrap.dedent(each).strip("\n").replace(" ", "\u00b7") for each in (shown, printed)]
    sides = ([*(f"`{line}`" for line in each.splitlines()), "nothing more"] for each in texts)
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


def leeway_for(shown: str, printed: str, description: str) -> Leeway | None:
    """Of two texts that do not agree. The handout contradicts itself if it also shows the solution's wording."""
    if _differs_only_in_numerals(shown, printed):
        return "numerals"
    forms = {_form_of(line.printed) for each in displays_in(description) for line in each.lines}
    return "wording" if (slips := _slips_in(shown, printed)) and slips <= forms else None
