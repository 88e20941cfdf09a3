"""Finds the ranges that prose gives to numbers, and guesses whose they are from the words that stand near.

It reads far more than `statements` does, and is less sure. So each guess is tried against the solution.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from questioner.engine.authoring.description.text import Sentence
from questioner.engine.inputs.domain.quantities import WELCOMES_NEGATIVES, Range, words_in

_LEAST = r"(?P<{}>[0-3]|zero|one|two)\b(?![.,]\d)"
_RANGE = re.compile(
    r"(?:between|from|\(|, |\bis |\bare |range |\bof )\s*(?P<low>-?\d+)(?: to | and |-|\.\.)(?P<high>\d+)\b(?![.,]\d)"
    rf"|(?:at least|no less than|never less than) {_LEAST.format('least')}(?= ?[,)]|$| (?:to|and|but|each)\b)"
    rf"|{_LEAST.format('or_more')} or (?:more|greater|above)(?= ?[,)]|$)"
    r"|(?P<positive>(?<!not )\bpositive\b(?! or| and neg)|(?:greater than|above|more than) (?:0|zero)\b(?![.,]\d))"
    r"|(?P<natural>non-?negative|(?:not|n't|never|no)(?: be)? negative)"
)
_NUMBER_WORDS = {"zero": "0", "one": "1", "two": "2"}
_CONDITIONAL = re.compile(r"\b(?:if|when|whether|unless|until|otherwise|as long as|for example)\b")
_TASK = re.compile(
    r"\b(?:write|define|implement|create|returns?|returning|prints?|outputs?|yields?|results?|answers?)\b"
)
_TAKING = re.compile(
    r"\b(?:takes?|taking|given|accepts?|receives?|reads?|asks?|prompts?|enters?|types?|made (?:from|with)|where"
    r"|for an?)\b"
)
_DOING = re.compile(r"\b(?:returns?|prints?|outputs?|yields?|so|into|and (?:then )?\w+s (?:it|them|the|an?))\b")
_COMMAND = re.compile(r"(?!(?:all|both|in|for|on|at|of|with|assume) )\w+ (?:an?|the|every|each|all|its|up|how) ")
_OUTCOME = re.compile(
    r"\)?(?: [a-z]+)? ?(?:[:=]|->|(?:as|is|are|means?|gets?|pays?|costs?|counts?|earns?|gives?|scores?)\b)"
)
"""After a range, it shows that the range is one case of a rule."""
_MOST = re.compile(
    r"(?: [a-z]+){0,3},? (?:no (?:bigger|larger|greater|more) than|at most|up to) (\d+(?:,\d{3})*)(?= ?[,)]|$)"
)
_OF_ALL = re.compile(r"(?:all|every)(?: of)?(?: the)? \w+ (?:is|are|will be)(?: always)?(?: an?)? $")
_OF_SEVERAL = re.compile(r"\b(?:both|all|each|two|three|they)\b(?: (?:are|is|will|be|always|of them))* $")
_COMMON_WORDS = frozenset(
    ("the", "how", "many", "much", "enter", "your", "you", "what", "please", "number", "for", "are", "each", "num")
)
_WORDS_AHEAD, _LETTERS_OF_A_STEM = 4, 4


class _Mention(NamedTuple):
    bounds: Range
    owners: list[int]


def ranges_in(text: str) -> Iterator[Range]:
    return map(_bounds, _RANGE.finditer(text.lower()))


def described_ranges(
    sentences: Iterable[Sentence], names: Sequence[Collection[str]], *, are_all: bool
) -> dict[int, Range]:
    """`names` has all that each number is called. If they `are_all` that the question has, order may decide."""
    words = [{word for name in each for word in words_in(name)} - _COMMON_WORDS for each in names]
    texts = (each.text.lower().replace("`", "") for each in sentences)
    mentions = [each for text in texts for each in _mentions(_CONDITIONAL.split(text)[0].rstrip(", "), words)]
    mentions = [each for each in mentions if not _is_one_case_of_a_rule(each, mentions)]
    is_in_order = all(not each.owners or at in each.owners for at, each in enumerate(mentions))
    if are_all and len(mentions) == len(names) and is_in_order:
        return {at: each.bounds for at, each in enumerate(mentions)}
    return {owner: each.bounds for each in reversed(mentions) for owner in each.owners}


def _mentions(text: str, words: Sequence[set[str]]) -> Iterator[_Mention]:
    start = 0
    for found in _RANGE.finditer(text):
        before, (low, high) = text[start : found.start()], _bounds(found)
        start = found.end()
        if high is None and (most := _MOST.match(text, found.end())):
            high = int(most[1].replace(",", ""))
        is_no_range = high is not None and (high <= low or _OUTCOME.match(text, found.end()))
        if is_no_range or not _is_about_an_input(text[: found.end()]) or re.search(WELCOMES_NEGATIVES, text):
            continue
        nearby = words_in(before)[::-1]
        if _OF_SEVERAL.search(before):
            named = sorted({at for word in nearby for at in _owners(word, words)})
            yield _Mention((low, high), named if len(named) > 1 else list(range(len(words))))
            continue
        if found["positive"] or found["natural"]:
            nearby[:0] = words_in(re.split(r"[,)]| and ", text[found.end() :])[0])[:_WORDS_AHEAD]
        owners = next(filter(None, (_owners(word, words) for word in nearby)), [])
        yield _Mention((low, high), owners or list(range(len(words)) if _OF_ALL.match(before) else ()))


def _is_about_an_input(text: str) -> bool:
    """Of a range at the end of it. "Make every value positive" is about the result."""
    if text.count("(") > text.count(")"):
        return True
    if taking := list(_TAKING.finditer(text)):
        return not _DOING.search(text, taking[-1].end())
    return not (_COMMAND.match(text) or _TASK.search(text))


def _is_one_case_of_a_rule(mention: _Mention, mentions: Sequence[_Mention]) -> bool:
    """As in "ages 0 to 12 pay half, and ages 13 to 64 pay in full". One number has one range."""
    rivals = {each.bounds for each in mentions if each.bounds[1] is not None and set(each.owners) & set(mention.owners)}
    return mention.bounds[1] is not None and len(rivals) > 1


def _owners(word: str, words: Sequence[set[str]]) -> list[int]:
    return [at for at, own in enumerate(words) if any(_are_alike(word, each) for each in own)]


def _are_alike(first: str, second: str) -> bool:
    """As "rain" and "rainfall" are."""
    short, long = sorted((first.removesuffix("s"), second.removesuffix("s")), key=len)
    is_a_stem = len(short) >= _LETTERS_OF_A_STEM and long.startswith(short)
    return is_a_stem or (short == long and short not in ("a", "i", ""))


def _bounds(found: re.Match[str]) -> Range:
    if found["low"]:
        return int(found["low"]), int(found["high"])
    least = found["least"] or found["or_more"] or ("0" if found["natural"] else "1")
    return int(_NUMBER_WORDS.get(least, least)), None
