"""Phrases about how often values occur."""

import re
from collections.abc import Iterator

from questioner.engine.authoring.description.phrases.base import (
    AMOUNT,
    UNITS,
    Claim,
    Topic,
    phrase,
)
from questioner.engine.inputs.domain.stating import Misfit
from questioner.model.domain import Subject

_TIMES = r"(?:exactly |only |just )?(once|twice|thrice|(?:\d|three|four) times)"
_FEW = {"a": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "thrice": 3, "four": 4}


def _count(words: str) -> int:
    word = words.split()[0]
    return int(word) if word.isdigit() else _FEW[word]


@phrase(
    r"(?:(at least|at most|exactly|only) (\d+|one)|no|not (?:have|contain)(?: any)?) (?:occurrences? of )?"
    r"(#\d+#|-?\d+|zero)(?:'?s)?(?= ?(?:$|,|characters?|cells?))"
)
def occurrences(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    count = _count(found[2] or "0")
    value = "".join(topic.wording.quoted(found[3])) or int(found[3].replace("zero", "0"))
    yield topic.say.occurs(
        subject, value, 0 if found[1] == "at most" else count, None if found[1] == "at least" else count
    )


@phrase(
    rf"(?:appears?|occurs?) {_TIMES},? (?:except(?: for)?|but for|only) (\d|one|two)(?: \w+)?,?(?: which| that| will)*"
    rf" (?:appears?|occurs?) {_TIMES}"
)
def repeats_but_for_some(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.repeats(subject, [_count(found[1])], _count(found[2]), _count(found[3]))


@phrase(rf"(?:appears?|occurs?) (?:either )?(at most )?{_TIMES}(?: or {_TIMES})?")
def repeats(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    times = range(1, _count(found[2]) + 1) if found[1] else [_count(each) for each in found.groups()[1:] if each]
    is_once = list(times) == [1]
    if not (is_once and found[1]) and not re.match("each|every|all", topic.words):
        raise Misfit
    is_of_letters = topic.say.sort(subject) == "string"
    distinct = topic.say.distinct_letters if is_of_letters else topic.say.distinct
    yield distinct(subject) if is_once else topic.say.repeats(subject, times)


@phrase(rf"exactly (\d) (?:repeated|duplicated?) {UNITS}")
def some_repeats(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.repeats(subject, [1], int(found[1]), 2)


@phrase(rf"at least (\d+|p\d+|k) (?:different|distinct|unique) {UNITS}", "same|equal|identical")
def variety(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield f"distinct({topic.say.term(subject)}) >= {found[1]}"


@phrase(
    r"(?:a )?permutation of (?:all )?(?:the )?(?:\w+ )?(?:in the range |from |between )?"
    rf"\[?(0|1)(?:, ?| to | and |\.\.)({AMOUNT})\]?"
    rf"|(?:every|each|all(?: the)?) \w+ from (0|1) to ({AMOUNT}) exactly once"
)
def permutation_of_a_range(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    (first, last), size = filter(None, found.groups()), topic.say.length(subject)
    yield topic.say.distinct(subject)
    yield f"{first} <= {topic.quantity(subject)} {'<' if first == '0' else '<='} {size}"
    if count := re.match(r"p\d+|[a-z]\b", last):
        yield f"{count[0]} == {size}"
