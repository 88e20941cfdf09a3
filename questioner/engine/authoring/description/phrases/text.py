"""Phrases about the form of a string."""

import re
from collections.abc import Iterator

from questioner.engine.authoring.description.phrases.base import (
    Claim,
    Topic,
    phrase,
)
from questioner.engine.inputs.domain.stating import Misfit
from questioner.model.domain import Subject

_DAY_OF_A_YEAR = r"((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
_OCTET = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
FORMATS = {
    "hh:mm": r"([01]\d|2[0-3]):[0-5]\d",
    "hh:mm:ss": r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d",
    "yyyy-mm-dd": rf"(19[7-9]\d|20\d\d)-{_DAY_OF_A_YEAR}|(199[26]|20[02468][048])-02-29",
}


@phrase(
    r"(?:(?:separated|delimited) by (?:a |exactly )?(?:single|one|1) spaces?|(?:single-)?space-separated"
    r"|no (?:2 |two )?consecutive spaces|(?:only |exactly )?(?:a single|one|1) space between (?:\w+ ){0,2}words)"
)
def single_spaces(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.single_spaces(subject)


@phrase(
    r"(?:no|not (?:have|contain)(?: any)?|without(?: any)?) leading (?:or|and|nor) (?:no )?trailing (?:white)?spaces?"
)
def trimmed(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.matches(subject, r"(\S(.*\S)?)?", "has no space at either end")


@phrase(r"(?:no|not (?:have|contain)(?: any)?|without(?: any)?) leading (?:zero(?:e?s)?|0'?s)(?:,? except.*)?")
def no_leading_zeros(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    if topic.say.sort(subject) == "string":
        yield topic.say.matches(subject, r"0|[1-9]\d*", "is a number with no leading zeros")
    elif topic.say.sort(subject) == "sequence":
        yield topic.say.compared(Subject(subject.parameter, (*subject.route, 0)), "!= 0")


@phrase(r"at least 1 (word|letter|digit)")
def holds_one(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    pattern = {"word": r"\S", "letter": "[a-zA-Z]", "digit": r"\d"}[found[1]]
    yield topic.say.matches(subject, f".*{pattern}.*", f"has at least one {found[1]}")


@phrase(
    r"(?:valid (?:times? |dates? )?)?(?:in|of|follows?) the (?:form(?:at)? (#\d+#|[hmsyd:-]+)|(#\d+#"
    r"|[hmsyd:-]+) format)"
)
def in_a_format(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    written = found[1] or found[2]
    form = "".join(topic.wording.quoted(written)).lower() or written
    if form not in FORMATS:
        raise Misfit
    yield topic.say.matches(subject, FORMATS[form], f"has the form `{form.upper()}`")


@phrase(r"ipv4(?: address)?")
def ip_address(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.matches(subject, rf"{_OCTET}(\.{_OCTET}){{3}}", "is an IPv4 address")


@phrase(r"(?:(?:valid |gregorian |calendar )+(?:dates?|p\d+)|valid dates?)(?<!valid p\d)(?: between .*)?")
def a_date(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    """If it is written in another way, the examples will show that this reading is wrong."""
    yield topic.say.matches(subject, FORMATS["yyyy-mm-dd"], "has the form `YYYY-MM-DD`")


@phrase(r"(start|begin|end)s?(?: (?:and|or) (end)s?)? with (?:an? )?(letter|digit|#\d+#|space)s?")
def at_the_ends(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    quoted = "".join(topic.wording.quoted(found[3]))
    part = {"letter": "[a-zA-Z]", "digit": r"\d", "space": " "}.get(found[3]) or re.escape(quoted)
    name = f"`{quoted}`" if quoted else f"a {found[3]}"
    for end in filter(None, found.groups()[:2]):
        pattern = f".*{part}" if end == "end" else f"{part}.*"
        if re.search(r"\b(?:not|never) $", found.string[: found.start()]):
            yield topic.say.matches(subject, f"(?!{pattern}$).*", f"does not {end} with {name}")
        else:
            yield topic.say.matches(subject, pattern, f"{end}s with {name}")


@phrase(r"(?:valid|balanced|well-formed) (?:parenthes[ie]s|brackets?)|balanced$", r"balanced|valid|match")
def balanced(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.balanced(subject)


@phrase(r"at least 1 (?:repeated|duplicate) (?:letter|character)", "repeat|duplicate|twice")
def has_a_repeat(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Claim]:
    yield topic.say.matches(subject, r"(?s).*(.).*\1.*", "has some character twice")
