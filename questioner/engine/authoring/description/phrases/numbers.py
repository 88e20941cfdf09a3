"""Phrases about numbers."""

import re
from collections.abc import Iterator

from questioner.engine.authoring.description.phrases.base import (
    AMOUNT,
    COMPARISON,
    COMPARISONS,
    OUT_OF_RANGE,
    Claim,
    Topic,
    phrase,
)
from questioner.engine.inputs.domain.stating import Misfit
from questioner.model.domain import Subject


@phrase(
    rf"(?:between|from|(?:with)?in the range(?: of| from)?) ({AMOUNT})(?: and | to | through | ?\.\. ?)({AMOUNT})",
    OUT_OF_RANGE,
)
@phrase(
    rf"(?:(?:with)?in |from |(?=the range))(?:the )?(?:inclusive )?(?:range |interval )?(?:of )?"
    rf"\[({AMOUNT}), ?({AMOUNT})[\])]",
    OUT_OF_RANGE,
)
@phrase(rf"(?<=\()({AMOUNT})(?: to | through | ?\.\. ?|-)({AMOUNT})(?=\))", OUT_OF_RANGE)
def in_range(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    is_open = found[0].endswith(")") or re.match(r",? \(?exclusive", found.string[found.end() :])
    yield f"{found[1]} <= {topic.quantity(subject)} {'<' if is_open else '<='} {found[2]}"


@phrase(rf"({COMPARISON}) ({AMOUNT})(?! (?:\w+ )?\w\w+s\b)", OUT_OF_RANGE)
def compared(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield f"{topic.quantity(subject)} {COMPARISONS[found[1]]} {found[2]}"


@phrase(rf"({AMOUNT}) or (?:more|greater|higher|above|over|larger)(?! \w+s\b)", OUT_OF_RANGE)
@phrase(rf"(?:anything )?from ({AMOUNT}) up(?:wards?)?(?! to)", OUT_OF_RANGE)
def from_some_number_up(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield f"{topic.quantity(subject)} >= {found[1]}"


@phrase(r"non-negative|(?:not|never)(?: be)? negative|natural|unsigned", r"(?<!non-)negative|(?:less than|below|<) ?0")
def not_negative(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.compared(subject, ">= 0", "not negative")


@phrase(
    r"(?:strictly )?positive",
    r"(?<!non-)negative|no[nt][ -](?:a )?positive|(?:less than|below|<=?) ?[01]\b|or less|zero|is 0",
)
def positive(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.compared(subject, "> 0", "positive")


@phrase(r"non-zero|(?:not|never)(?: be)? (?:zero|0)", r"(?<!non-)zero|is 0")
def not_zero(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.compared(subject, "!= 0", "not 0")


@phrase(r"(?:even|odd)(?! if| though| when| indic| index| posit| number of)", r"\b(?:even|odd)\b")
def parity(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield f"{topic.quantity(subject)} % 2 == {int(found[0] == 'odd')}"


@phrase(r"(?:multiples? of|divisible by) (\d+|p\d+)", "multiple|divisible")
def multiple(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield f"{topic.quantity(subject)} % {found[1]} == 0"


@phrase(r"(?:(?<=\ba )|(?<=is )|(?<=are )|(?<=of ))prime(?=(?: numbers?| integers?)?$)", "prime")
def prime(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    primes = [number for number in range(2, 256) if all(number % divisor for divisor in range(2, number))]
    leaf = topic.say.leaf(subject, "whole")
    yield topic.say.one_of(leaf, primes).model_copy(update={"sentence": f"{topic.say.shown(leaf)} is a small prime."})


@phrase(r"(\d|two|three|four|five|six)-digit", "digit")
def digit_count(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    count = int(found[1]) if found[1].isdigit() else ("two", "three", "four", "five", "six").index(found[1]) + 2
    yield f"{10 ** (count - 1)} <= {topic.quantity(subject)} <= {10**count - 1}"


@phrase(r"binary(?! search| tree| repr)|(?:0|zero)'?s and (?:1|one)'?s")
def binary(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if topic.say.sort(topic.say.leaf(subject)) in ("string", "char"):
        yield topic.say.letters(subject, "01")
    elif topic.say.sort(subject) == "sequence":
        yield topic.say.one_of(subject, [0, 1])
    else:
        raise Misfit
