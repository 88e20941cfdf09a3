"""Texts that match a regular expression which a program mentions."""

import re
import warnings
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from questioner.inputs.draw import Draw

_PRINTABLE = [chr(code) for code in range(ord(" "), ord("~") + 1)]
_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "SPACE": r"\s", "NOT_SPACE": r"\S", "WORD": r"\w", "NOT_WORD": r"\W"}
_MOST_EXTRA_REPEATS = 3
_MOST_REPEATS = 40


@lru_cache(maxsize=256)
def parsed(text: str) -> Any:
    """None unless the text reads as a pattern of several parts. Python's syntax is near enough to Java's."""
    if not re.search(r"\\[dwsDWS]|\[.+\]|\|.|\{\d", text):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return _parser.parse(text)
    except (re.error, OverflowError):
        return None


def matching(pattern: Any, draw: Draw) -> str:
    return "".join(_part(str(operator), operand, draw) for operator, operand in pattern)[:200]


def _part(operator: str, operand: Any, draw: Draw) -> str:
    if operator.endswith("_REPEAT"):
        least, most, repeated = operand
        count = draw.between(least, min(most, least + _MOST_EXTRA_REPEATS))
        return "".join(matching(repeated, draw) for _ in range(min(count, _MOST_REPEATS)))
    if operator in ("BRANCH", "SUBPATTERN"):
        return matching(draw.pick(operand[1]) if operator == "BRANCH" else operand[-1], draw)
    if operator in ("LITERAL", "NOT_LITERAL", "ANY", "IN"):
        return draw.pick([letter for letter in _PRINTABLE if _admits(operator, operand, letter)] or [""])
    return ""


def _admits(operator: str, operand: Any, letter: str) -> bool:
    match operator:
        case "LITERAL" | "NOT_LITERAL":
            return bool(ord(letter) == operand) == (operator == "LITERAL")
        case "RANGE":
            return bool(operand[0] <= ord(letter) <= operand[1])
        case "CATEGORY":
            return re.match(_CATEGORIES[str(operand).removeprefix("CATEGORY_")], letter) is not None
        case "IN":
            is_negated = str(operand[0][0]) == "NEGATE"
            return any(_admits(str(kind), detail, letter) for kind, detail in operand[is_negated:]) != is_negated
    return True
