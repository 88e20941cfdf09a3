"""Compares a program's output with what a test expects."""

import time
from bisect import bisect_right
from itertools import accumulate

import regex

_SECONDS = 5


class Overdue(Exception):
    """The comparison ran out of time."""


def matches(output: bytes, expected: bytes | None, pattern: str | None, sensitivity: str) -> bool:
    """Give either `expected` or `pattern`. Raises Overdue."""
    if expected is None:
        try:
            search = regex.fullmatch if sensitivity == "exact" else regex.search
            return search(pattern or "", _text(output), timeout=_SECONDS, concurrent=True) is not None
        except (TimeoutError, MemoryError):
            raise Overdue from None
    if sensitivity == "loose":
        return _holds_loosely(_text(output).casefold().split(), _text(expected).casefold().split())
    return expected in output if sensitivity == "strict" else expected == output


def _text(content: bytes) -> str:
    return content.decode(errors="surrogateescape")


def _holds_loosely(output: list[str], expected: list[str]) -> bool:
    """The output may have space only where the expected text has some. A pattern would be too slow for long texts."""
    haystack, needle = "".join(output), "".join(expected)
    gaps, allowed = list(accumulate(map(len, output))), set(accumulate(map(len, expected)))
    deadline, start = time.thread_time() + _SECONDS, -1
    while (start := haystack.find(needle, start + 1)) >= 0:
        within = range(bisect_right(gaps, start), bisect_right(gaps, start + len(needle) - 1))
        if all(gaps[index] - start in allowed for index in within):
            return True
        if time.thread_time() > deadline:
            raise Overdue
    return False
