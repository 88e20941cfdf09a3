"""Phrases about order, repeats, and what one input shares with another."""

import re
from collections.abc import Iterator

from questioner.engine.authoring.description.phrases.base import (
    Claim,
    Topic,
    phrase,
)
from questioner.engine.authoring.description.wording import (
    NUMBER_NOUNS,
    REFERENCE,
    subject_of,
)
from questioner.engine.inputs.domain.stating import Misfit
from questioner.model.domain import Subject


@phrase(
    r"(?:(?:sorted|ordered|arranged) )?(?:in (?:an? )?)?(?P<strict>strictly )?"
    r"(?P<way>(?:non-)?(?:in|de)creasing|(?:a|de)scending|alphabetical|lexicographic(?:al)?)(?: order)?"
    r"(?: (?:of|by) (?P<key>p\d+\[\w\]\[\d\]))?|sorted(?:,? (?:from )?(?:smallest|lowest|(?P<down>largest"
    r"|highest)) (?:to \w+est|first))?",
    r"(?:not|un) ?sorted|out of order|not in \w+ order",
)
def in_order(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    is_descending = found["way"] in ("decreasing", "descending", "non-increasing") or bool(found["down"])
    is_by_rows = topic.say.is_grid(subject) and topic.mentions("rows?")
    if topic.mentions("columns?"):
        yield topic.say.sorted_grid(subject, "down", is_descending=is_descending)
        if not is_by_rows:
            return
    subject = subject.each() if is_by_rows else subject
    subject = subject_of(found["key"]) if found["key"] else subject
    if not found["way"] and re.search(r"descending|(?<!non-)decreasing|non-increasing", found.string):
        return
    yield topic.say.sorted(subject, is_descending=is_descending)
    if found["strict"]:
        yield topic.say.distinct(subject)


@phrase(
    r"(?:pairwise |all )?(?:distinct|unique|different)(?! lengths?| sizes?)"
    r"|(?:no|not (?:have|contain)(?: any)?|without(?: any)?) (?:duplicate[sd]?|repeat(?:s|ed))",
    r"duplicate|repeat|more than once",
)
def distinct(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    say, words = topic.say, f"{topic.words} {found.string}"
    if not subject.route and say.sort(subject) in ("whole", "real", "char") and len(topic.subjects) > 1:
        others = topic.subjects[topic.subjects.index(subject) + 1 :]
        yield from (f"{say.term(subject)} != {say.term(other)}" for other in others)
    elif re.search(r"character|letter", words) and say.sort(say.leaf(subject)) == "string":
        yield say.distinct_letters(subject)
    elif subject.route == (None,) and not re.search(r"\b(?:values|elements|integers|strings) (?:of|in) p", topic.words):
        yield say.distinct(subject.container())
    elif subject.route[-2:] == (None, None):
        yield say.distinct(subject.container().container(), across_rows=True)
    else:
        is_about_cells = re.search(rf"\b(?:{NUMBER_NOUNS}|elements?|entries|cells?)\b", words) and not subject.route
        yield say.distinct(subject, across_rows=bool(is_about_cells))


@phrase(rf"(?:appears as an? )?subsequence (?:of|in) (?:the )?(?:\w+ )?({REFERENCE})")
def subsequence(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if subject_of(found[1]).parameter == subject.parameter:
        raise Misfit
    yield topic.say.subsequence(subject, subject_of(found[1]))


@phrase(rf"(?:not|never) (?:be |appear |occur |present )?in (?:the )?(?:\w+ )?({REFERENCE})$", "present|already")
def absent(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.among(subject, subject_of(found[1]), is_absent=True)


@phrase(rf"(?:permutation|anagram|rearrangement) of (?:the )?(?:\w+ )?({REFERENCE})")
def permutation(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.permutation(subject, subject_of(found[1]))


@phrase(
    rf"(?:(?:also )?(?:appears?|occurs?|exists?|present|found|contained|also) in"
    r"|(?<=is )in|(?<=are )in|(?<=be )in|subset of"
    rf"|(?:{NUMBER_NOUNS}|elements?) (?:from|of|in)) (?:the )?(?:\w+ )?({REFERENCE})$",
    r"absent|not (?:in|found|present|appear|occur)",
)
def among(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if subject_of(found[1]).parameter == subject.parameter:
        raise Misfit
    yield topic.say.among(subject, subject_of(found[1]))


@phrase(
    rf"valid (?:index|indices|positions?)(?: (?:in|into|of|for) (?:the )?(?:{REFERENCE}|\w+))?", r"bounds|range|invalid"
)
def valid_index(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    sized = [each for each in topic.say.subjects if topic.say.sort(each) in ("sequence", "string")]
    named = list(map(subject_of, re.findall(REFERENCE, found[0]))) or sized
    if len(named) != 1:
        raise Misfit
    yield f"0 <= {topic.quantity(subject)} < {topic.say.length(named[0])}"
