"""Shows what a failing call printed."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from questioner.engine.feedback.transcript import Transcript, clipped
from questioner.engine.languages.notation import quoted
from questioner.model.observations import Mismatch

_LINES_BEFORE, _LINES_AFTER = 8, 4
_LEAST_LINES_OF_A_DIFF = 4
_MOST_DEBUGGING_LINES = 12
_WORD = re.compile(r"-?[\d.]*\d|[^\W\d]+")


def comparison(transcript: Transcript, mismatch: Mismatch) -> list[str]:
    """Nothing, where the two texts are short enough to quote."""
    if mismatch.aspect != "STDOUT":
        return []
    return list(_screens(transcript, mismatch) if any(mismatch.expected.turns) else _diff(mismatch))


def debugging_output(transcript: Transcript, mismatch: Mismatch) -> str | None:
    if transcript.last_operation.comparison.compares_output or mismatch.aspect in ("STDOUT", "STDERR", "AUTHOR"):
        return None
    lines = (mismatch.actual.stdout + mismatch.actual.stderr).splitlines()
    shown = list(map(_visible, lines[:_MOST_DEBUGGING_LINES]))
    return "\n".join([*shown, *(["..."] if len(lines) > len(shown) else [])]).strip("\n") or None


def _screens(transcript: Transcript, mismatch: Mismatch) -> Iterator[str]:
    """Up to just past the first line that differs."""
    screens = [transcript.screen(side) for side in (mismatch.expected, mismatch.actual)]
    titles = ("It should look like this, with what is typed in [brackets]:", "Yours looks like this:")
    for title, screen, alike in zip(titles, screens, _lines_alike(screens), strict=True):
        start, end = max(0, alike - _LINES_BEFORE), alike + _LINES_AFTER
        before, after = (["..."] if is_cut else [] for is_cut in (start > 0, len(screen) > end))
        yield title
        yield from (f"    {line}" for line in (*before, *screen[start:end], *after))


def _lines_alike(screens: Sequence[Sequence[str]]) -> list[int]:
    """How many lines of each come before the first wrong word or number or, with none, before any difference."""
    for pair in zip_longest(*map(_words_in, screens), fillvalue=("", -1)):
        if pair[0][0] != pair[1][0]:
            return [at if word else len(screen) for (word, at), screen in zip(pair, screens, strict=True)]
    return [len(os.path.commonprefix([[line.rstrip() for line in screen] for screen in screens]))] * 2  # noqa: RUF071


def _words_in(screen: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each with its line."""
    return ((word, at) for at, line in enumerate(screen) for word in _WORD.findall(line.casefold()))


def _diff(mismatch: Mismatch) -> Iterator[str]:
    expected, actual = (
        [line.rstrip() for line in side.stdout.splitlines()] for side in (mismatch.expected, mismatch.actual)
    )
    if max(len(expected), len(actual)) < _LEAST_LINES_OF_A_DIFF or expected == actual or not actual:
        return
    alike = len(os.path.commonprefix([expected, actual]))  # noqa: RUF071
    yield f"The first difference is on line {alike + 1}. Lines with - are missing, and those with + are wrong:"
    yield from (f"      {_visible(line)}" for line in expected[max(0, alike - _LINES_AFTER) : alike])
    expected, actual = (lines[alike : alike + _LINES_BEFORE] for lines in (expected, actual))
    _, _, missing, _, spare = SequenceMatcher(None, expected, actual).get_opcodes()[0]
    yield from (f"    - {_visible(line)}" for line in expected[: min(missing, _LINES_AFTER)])
    yield from (f"    + {_visible(line)}" for line in actual[: min(spare, _LINES_AFTER)])


def _visible(line: str) -> str:
    return clipped(quoted(line, ""))
