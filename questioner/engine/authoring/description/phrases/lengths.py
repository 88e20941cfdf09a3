"""Phrases about lengths and dimensions."""

import re
from collections.abc import Iterator
from itertools import pairwise

from questioner.engine.authoring.description.phrases.base import (
    AMOUNT,
    COMPARISON,
    COMPARISONS,
    UNITS,
    WRONG_LENGTH,
    Claim,
    Topic,
    phrase,
)
from questioner.engine.authoring.description.wording import (
    SEQUENCE_NOUNS,
)
from questioner.engine.inputs.domain.stating import Misfit
from questioner.model.domain import Subject


@phrase(r"(?:the )?(?:same|equal)[ -](?:lengths?|sizes?|number of elements)", r"length|size")
def same_length(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if len(topic.subjects) == 1:
        yield topic.say.rectangular(subject)
    yield from (topic.say.same_length(first, second) for first, second in pairwise(topic.subjects) if first == subject)


@phrase(rf"(?:lengths?|sizes?) ({AMOUNT}) and ({AMOUNT}),? respectively")
def respective_lengths(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if len(topic.subjects) != 2:
        raise Misfit
    yield f"{found[topic.subjects.index(subject) + 1]} == {topic.say.length(subject)}"


@phrase(rf"(?:size |dimensions? )?(\w+)(?: ?[x*] ?|[ -]by[ -])(\w+)(?=(?: [\w-]+){{0,3}} (?:{SEQUENCE_NOUNS})\b|$|,)")
def dimensions(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if not all(re.fullmatch(r"[a-z]|\d+|p\d+|rows|cols|columns", each) for each in found.groups()):
        raise Misfit
    yield topic.say.square(subject) if found[1] == found[2] else topic.say.rectangular(subject)
    yield f"{found[1]} == {topic.say.length(subject)}"
    yield f"{found[2]} == {topic.say.length(subject.each())}"


@phrase(r"(even|odd)[ -](?:length|size|number of elements)", r"length|size")
def parity_of_length(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    formula = f"{topic.say.length(subject)} % 2 == {int(found[1] == 'odd')}"
    yield topic.say.formula(formula, f"{topic.say.shown(subject)} has an {found[1]} length.")


@phrase(rf"(?:length|size) (?:of |is )?(?:({COMPARISON}) )?({AMOUNT})(?! and \d)", WRONG_LENGTH)
@phrase(rf"({COMPARISON}) ({AMOUNT}) (?:(?:distinct |positive )?{UNITS}(?: long)?|long)", WRONG_LENGTH)
@phrase(
    rf"(?:(?<=of )|(?<=containing )|(?<=has )|(?<=with ))()(\d+|[kmn]|p\d+)(?=(?: [\w-]+){{0,2}} {UNITS}\b)",
    WRONG_LENGTH,
)
def length(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield f"{topic.say.length(topic.sized(subject))} {COMPARISONS.get(found[1], '==')} {found[2]}"


@phrase(r"at least 1(?= (?:[\w-]+ )?words\b)|non-empty|(?:not|never)(?: be)? empty", "empty")
def not_empty(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.not_empty(topic.sized(subject))


@phrase(r"non-null|(?:not|never)(?: be)? null", "null")
def not_null(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.not_null(topic.sized(subject))


@phrase(r"square", "square")
def square(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.square(subject)


@phrase(r"rectangular|(?:not|never) (?:jagged|ragged)", r"rectangular|jagged|ragged|different lengths")
def rectangular(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.rectangular(subject)
