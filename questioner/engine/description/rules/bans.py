"""Reads what a description forbids an answer to use: functions and classes that it names, and loops."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from questioner.engine.description.rules.scope import Passage, passages_in
from questioner.model.question import Ban

_BANS = (
    re.compile(
        r"(?i)\b(?:(?:do|may|must|should|can) ?not|don't|can't|never|not (?:allowed|permitted) to|without|avoid) "
        r"(?:use|using|call|calling|import|importing) (?P<things>.*)"
    ),
    re.compile(
        r"(?i)^(?:using|calling|(?:the )?use of|(?=loops\b)) ?(?P<things>.*) (?:is|are) "
        r"(?:not (?:allowed|permitted)|forbidden|banned|prohibited)\b"
    ),
)
_QUALIFIED = re.compile(r"(?i)(?<!`)\b(?:if|unless|except|other than|more than|inside|within|only)\b")
_FILLER = re.compile(
    r"(?i)(?<![`.])\b(?:the|an?|any|either|python's|java's|kotlin's|built-?in|library|functions?|methods?|statements?"
    r"|class(?:es)?|such as|like|at all|here|anywhere|of any kind|in (?:your|this) \w+|for this \w+"
    r"|to (?:do|solve) (?:this|it))\b"
)
_PLACE = re.compile(r"(?i) (?:in|for|to (?:write|implement)) (?P<place>.*)")
_JOINT = re.compile(r",|\b(?:and|n?or)\b")
_NAME = re.compile(r"(?P<quote>`?)\.?(?P<name>[A-Za-z_]\w*(?:\.\w+)*)(?:<[^`]*>)?(?P<call>\(\))?`?")
_SHORTCUTS = frozenset(("sort", "sorted", "max", "min", "sum", "len", "reverse", "reversed", "abs", "pow", "sqrt"))
"""These are taken for functions even when they are written as plain words."""
_KEYWORDS = frozenset(
    ("if", "else", "for", "while", "do", "in", "switch", "when", "break", "continue", "return", "new")
)


class Bans(NamedTuple):
    read: list[Ban]
    unread: list[str]
    """The sentences that forbid something more."""


def read_bans(description: str, methods: Collection[str] = ()) -> Bans:
    bans = Bans([], [])
    for passage in (each for each in passages_in(description, methods) if not each.is_offer):
        if found := next(filter(None, (pattern.search(passage.text) for pattern in _BANS)), None):
            listed = [None] if _QUALIFIED.search(passage.text) else list(_listed(passage, found))
            bans.read.extend(each for each in listed if each and each not in bans.read)
            bans.unread.extend([passage.text] * (None in listed))
    return bans


def _listed(passage: Passage, found: re.Match[str]) -> Iterator[Ban | None]:
    things, around = found["things"], passage.text.replace(found["things"], "")
    if (place := _PLACE.search(things)) and passage.named_in(place["place"]):
        things, around = things[: place.start()], place["place"]
    elif re.search(r"(?i)\banywhere\b|\bin (?:your|this) class\b", things):
        around = "anywhere"
    for thing in filter(None, (each.strip(" .:!") for each in _JOINT.split(_FILLER.sub("", things)))):
        ban = _ban_on(thing)
        # What a class keeps its data in is no one method's business.
        scope = passage.named_in(around) if ban and ban.kind == "class" else passage.about(around)
        yield ban and ban._replace(methods=() if scope == passage.methods else scope)


def _ban_on(thing: str) -> Ban | None:
    if re.fullmatch(r"(?i)loops?|iteration", thing):
        return Ban("loop")
    if not (found := _NAME.fullmatch(thing)):
        return None
    name = found["name"]
    is_code = bool(found["quote"] or found["call"]) or "." in name
    last = name.rpartition(".")[2]
    if last[0].isupper():
        is_a_class = not last.isupper() and (is_code or re.search("[a-z][A-Z]", last))
        return Ban("class", last if is_code else last.removesuffix("s")) if is_a_class else None
    is_a_package = re.fullmatch(r"(?:javax?|kotlin)(?:\.[a-z]+)+", name) and not found["call"]
    return Ban("call", name) if name in _SHORTCUTS or (is_code and name not in _KEYWORDS and not is_a_package) else None
