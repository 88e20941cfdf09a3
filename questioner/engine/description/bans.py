"""Reads what a description forbids an answer to use: functions that it names, and loops."""

import re
from typing import NamedTuple

from questioner.engine.description.sentences import sentences_of

_BAN = re.compile(
    r"(?i)\b(?:(?:do|may|must|should|can) ?not|don't|can't|never|not (?:allowed|permitted) to|without) "
    r"(?:use|using|call|calling) (?P<things>.*)"
)
_NOT_A_RULE = re.compile(
    r"(?i)\b(?:try|challenge|bonus|follow[ -]?up|hint|tip|optional\w*|if|unless|except|other than|more than|ideally"
    r"|prefer\w*|also possible|inside|within|only)\b|\?|\b(?:can|could) you\b"
)
_FILLER = re.compile(
    r"(?i)\b(?:the|an?|any|either|python's|java's|kotlin's|built-?in|library|functions?|methods?|statements?"
    r"|such as|like|at all|here|of any kind|in (?:your|this) \w+|for this \w+|to (?:do|solve) (?:this|it))\b"
)
_JOINT = re.compile(r",|\b(?:and|n?or)\b")
_NAME = re.compile(r"(?P<quote>`?)\.?(?P<name>[A-Za-z_]\w*(?:\.\w+)*)(?P<call>\(\))?`?")
_SHORTCUTS = frozenset(("sort", "sorted", "max", "min", "sum", "len", "reverse", "reversed", "abs", "pow", "sqrt"))
"""These are taken for functions even when they are written as plain words."""
_KEYWORDS = frozenset(
    ("if", "else", "for", "while", "do", "in", "switch", "when", "break", "continue", "return", "new")
)


class Bans(NamedTuple):
    calls: tuple[str, ...]
    loops: bool


def read_bans(description: str) -> Bans:
    things: list[str] = []
    for sentence in sentences_of(description):
        if (ban := _BAN.search(sentence.text)) and not _NOT_A_RULE.search(sentence.text):
            things += (each.strip(" .:!") for each in _JOINT.split(_FILLER.sub("", ban["things"])))
    names = (found for each in things if (found := _NAME.fullmatch(each)))
    loops = any(re.fullmatch(r"loops?|iteration", each) for each in things)
    return Bans(tuple(dict.fromkeys(found["name"] for found in names if _is_a_function(found))), loops)


def _is_a_function(found: re.Match[str]) -> bool:
    name = found["name"]
    is_code = bool(found["quote"] or found["call"]) or "." in name
    return name in _SHORTCUTS or (is_code and name not in _KEYWORDS and not name.rpartition(".")[2][0].isupper())
