"""Reads the bounds that a description sets on how the cost of each method grows."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from questioner.engine.description.rules.scope import Passage, passages_in

_BOUND = re.compile(
    r"\bO\((?:[^()]|\([^()]*\))+\)`?"
    r"|(?i:\b(?:constant|logarithmic|linear)(?:[ -](?:amortized|amortised|average|expected|extra))?"
    r"[ -](?:time|run ?time|space|memory)\b)"
)
_OF_SPACE = re.compile(r"(?i)\b(?:space|memory)\b")
_OF_TIME = re.compile(r"(?i)\b(?:run ?)?time\b")
_DEMAND = re.compile(
    r"(?i)\b(?:must|should|shall|required?|needs? to|ha(?:s|ve) to)\b|^(?:write|implement|design|solve|do|make)\b"
)
_NO_DEMAND = re.compile(
    r"(?i)\b(?:than|not(?! exceed)|too|naive|brute|if|unless"
    r"|except|aim|assume|would|beat|avoid)\b|n't"
)
_AT_MOST = re.compile(r"(?i)\b(?:no|not(?: \w+)?) (?:more|worse|slower|longer) than\b")


class StatedBound(NamedTuple):
    sentence: str
    bound: str
    methods: tuple[str, ...]
    """None, unless it is plainly demanded of their time."""
    named: tuple[str, ...]
    """The methods that its sentence names."""


def read_bounds(description: str, methods: Collection[str]) -> Iterator[StatedBound]:
    for passage in (each for each in passages_in(description, methods) if not each.is_offer):
        bounds = list(_BOUND.finditer(passage.text))
        starts = [0, *(each.end() for each in bounds)]
        clauses = [passage.text[start : each.end()] for start, each in zip(starts, bounds, strict=False)]
        of_time = [each for each in bounds if not _is_of_space(each)]
        has_own_names = all(
            passage.named_in(clause) for clause, each in zip(clauses, bounds, strict=True) if each in of_time
        )
        for clause, found in zip(clauses, bounds, strict=True):
            is_plain = found in of_time and (len(of_time) == 1 or has_own_names) and _is_demanded(passage)
            about = passage.about(clause if len(of_time) > 1 else None) if is_plain else ()
            yield StatedBound(passage.text, found[0].rstrip("`"), about, passage.named_in(passage.text))


def _is_of_space(bound: re.Match[str]) -> bool:
    """By the words that follow it or, if those do not say, by the last that came before."""
    own = bound[0] + re.split(r",|\b(?:and|with|using|but)\b", bound.string[bound.end() :])[0]
    before = re.findall(f"{_OF_SPACE.pattern}|\\btime\\b", bound.string[: bound.start()].lower())
    if _OF_TIME.search(own) or _OF_SPACE.search(own):
        return not _OF_TIME.search(own)
    return bool(before) and before[-1] != "time"


def _is_demanded(passage: Passage) -> bool:
    """A sentence that is about some other piece of code sets no bound on the methods before it."""
    rest, named = _AT_MOST.sub("", _BOUND.sub("", passage.text)), passage.named_in(passage.text)
    is_of_other_code = not named and len(passage.methods) > 1 and re.search(r"`[a-z_]", rest)
    is_asked = _DEMAND.search(rest) or (
        named and re.search(r"\b(?:in|takes?|is|are) `?(?:O\(|\w+[ -]time)", passage.text)
    )
    return bool(is_asked) and not _NO_DEMAND.search(rest) and not is_of_other_code
