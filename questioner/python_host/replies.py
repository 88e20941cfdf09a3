"""Fits what is typed to the prompt that the reference shows. Only then is it known what a line is for."""

import re
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import Any
from zlib import crc32

Prompt = Mapping[str, Any]
"""As the fields of the model's."""

_NUMBER = re.compile(r"(?<![^ ,])-?\d{1,4000}(?:\.\d+)?(?![^ ,])")


def fitted_reply(prompts: Sequence[Prompt], caller: FrameType, line: str) -> str:
    """The same line always gives the same, and one that is allowed is left as it is."""
    prompt = next((each for each in prompts if each["line"] == caller.f_lineno), None)
    if prompt is None or line in prompt["options"] or (prompt["pattern"] and re.fullmatch(prompt["pattern"], line)):
        return line
    if prompt["bounds"]:
        return _NUMBER.sub(lambda found: _within(found[0], *prompt["bounds"]), line)
    return str(prompt["options"][crc32(line.encode(errors="replace")) % len(prompt["options"])])


def _within(numeral: str, low: int, high: int) -> str:
    """One that is just outside lands on a bound."""
    is_whole = "." not in numeral
    number = int(numeral) if is_whole else float(numeral)
    if low <= number <= high:
        return numeral
    edge, direction = (low, 1) if number < low else (high, -1)
    moved = edge + direction * ((abs(number - edge) - is_whole) % (high - low + is_whole))
    return str(moved) if is_whole else f"{moved:.2f}"
