"""Fits what is typed to the prompt that the reference shows. Only then is it known what a line is for."""

from collections.abc import Mapping, Sequence
from typing import Any
from zlib import crc32

Prompt = Mapping[str, Any]
"""As the fields of the model's."""


def fitted_reply(prompts: Sequence[Prompt], shown: str, line: str) -> str:
    """The same line always gives the same, and one that is allowed is left as it is."""
    fitting = (each for each in prompts if each["text"] == shown or (each["text"] and each["text"] in shown))
    prompt = max(fitting, key=lambda each: len(each["text"]), default=None)
    if prompt is None or line in prompt["options"]:
        return line
    if prompt["low"] is None:
        return str(prompt["options"][crc32(line.encode(errors="replace")) % len(prompt["options"])])
    try:
        number = float(line)
    except ValueError:
        return line
    return _within(number, prompt["low"], prompt["high"], is_whole="." not in line) or line


def _within(number: float, low: int, high: int | None, *, is_whole: bool) -> str | None:
    """None if it is there already. One that is just outside lands on a bound."""
    is_below = number < low
    if not (is_below or (high is not None and number > high)) or not abs(number) < 2**63:
        return None
    edge = low if is_below or high is None else high
    distance = abs(number - edge) - is_whole
    if high is not None:
        distance %= high - low + is_whole or 1
    moved = edge + distance if is_below else edge - distance
    return str(int(moved)) if is_whole else f"{moved:.2f}"
