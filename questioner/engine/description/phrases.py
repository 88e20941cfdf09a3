"""The plain ways to say something of an input, and the constraint that each one means."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from questioner.engine.description.formulas import in_python
from questioner.engine.description.normal_form import (
    ELEMENT_NOUNS,
    NUMBER_NOUNS,
    REFERENCE,
    SEQUENCE_NOUNS,
    STRING_NOUNS,
    Wording,
    subject_of,
)
from questioner.engine.domain.constraints import Misfit, Stating
from questioner.model.domain import Constraint, Subject

Meant = Constraint | str
"""A string is a formula that may have names such as `n` in it, whose meaning is not known yet."""


@dataclass(frozen=True)
class Topic:
    """What a phrase is said of."""

    say: Stating
    wording: Wording
    subjects: Sequence[Subject]
    words: str
    """Those that name it, such as "each element of p0"."""

    def mentions(self, nouns: str) -> bool:
        return re.search(rf"\b(?:{nouns})\b", self.words) is not None

    def quantity(self, subject: Subject) -> str:
        """The number that a comparison is about."""
        if self.mentions("sum of") and self.say.sort(subject) == "sequence":
            return f"sum({self.say.term(self.say.leaf(subject, 'whole', 'real'))})"
        if self.say.sort(subject) in ("sequence", "string") and self.mentions(rf"lengths?|sizes?|number of {_UNITS}"):
            return self.say.length(self.sized(subject))
        return self.say.term(self.say.leaf(subject, "whole", "real"))

    def sized(self, subject: Subject) -> Subject:
        """In "each word in p0 is not empty", it is the word."""
        is_about_parts = re.match(rf"(?:each|every|all)(?: of)?(?: the)? (?:{STRING_NOUNS}|rows?)\b", self.words)
        return subject.each() if is_about_parts and self.say.sort(subject) == "sequence" else subject


Meaning = Callable[[Topic, Subject, re.Match[str]], Iterator[Meant]]
"""Raises Misfit or BadFormula if the phrase cannot be said of the subject."""


class Phrase(NamedTuple):
    kind: str
    """Of the class of input that it rules out."""
    pattern: re.Pattern[str]
    meaning: Meaning

    def said_of(self, subject: Subject, topic: Topic, found: re.Match[str]) -> Iterator[Meant]:
        for meant in self.meaning(topic, subject, found):
            yield in_python(meant, topic.say) if isinstance(meant, str) else meant


PHRASES: list[Phrase] = []
"""A phrase comes before any that is part of it."""

_ATOM = (
    rf"-?(?:\d+(?:\.\d+)?(?:e\d+)?|{REFERENCE}(?:\.(?:length|size)(?:\(\))?)?|(?:the )?length of {REFERENCE}|[b-z]\b)"
)
_AMOUNT = rf"{_ATOM}(?: ?[-+*^/] ?{_ATOM})*"
_UNITS = rf"(?:{ELEMENT_NOUNS}|{NUMBER_NOUNS}|strings?)"
_DENIALS = ("no", "not", "never", "not be", "never be", "cannot", "cannot be")
_MORE, _LESS = ("more than", "greater than", "larger than"), ("less than", "smaller than", "fewer than")
_COMPARISONS = {
    **{f"{no} {words}": "<=" for no in _DENIALS for words in (*_MORE, "exceeds", "exceed", "above", "over", "after")},
    **{f"{no} {words}": ">=" for no in _DENIALS for words in (*_LESS, "below", "under", "before")},
    **dict.fromkeys(("at least", "greater than or equal to"), ">="),
    **dict.fromkeys(("at most", "up to", "less than or equal to"), "<="),
    **dict.fromkeys(_MORE, ">"),
    **dict.fromkeys(_LESS, "<"),
    **dict.fromkeys(("exactly", "equal to"), "=="),
}
_COMPARISON = "|".join(_COMPARISONS)
_OR_MORE = r" or (?:more|greater|higher|above|larger|longer)"
_NO = r"(?:no|not (?:have|contain)(?: any)?|without(?: any)?)"
_NOT = r"(?:non-|(?:not|never)(?: be)? )"
_TIMES = {"once": 1, "twice": 2, "three times": 3, "3 times": 3}
_YEARS = r"19[7-9]\d|20\d\d"
_DATES = (
    (_YEARS, "0[1-9]|1[0-2]", r"0[1-9]|1\d|2[0-8]"),
    (_YEARS, "0[13-9]|1[0-2]", "29|30"),
    (_YEARS, "0[13578]|1[02]", "31"),
    ("199[26]|20[02468][048]", "02", "29"),
)
_DATE_FORM = r"yyyy[-/.]mm[-/.]dd|(?:dd[-/.]mm|mm[-/.]dd)[-/.]yyyy"


def _phrase(kind: str, pattern: str) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        PHRASES.append(Phrase(kind, re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])"), meaning))
        return meaning

    return register


# Text


@_phrase("spacing", r"(?:separated|delimited) by (?:a |exactly )?(?:single|one|1) spaces?|space-separated")
def _single_spaces(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.single_spaces(subject)


@_phrase("spacing", rf"{_NO} leading (?:or|and|nor) (?:no )?trailing (?:white)?spaces?")
def _trimmed(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.matches(subject, r"(\S(.*\S)?)?", "has no space at either end")


@_phrase("other-form", rf"{_NO} leading (?:zero(?:e?s)?|0'?s)(?:,? except.*)?")
def _no_leading_zeros(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    if topic.say.sort(subject) == "sequence":
        yield topic.say.compared(Subject(subject.parameter, (*subject.route, 0)), "!= 0")
    elif topic.say.sort(subject) != "whole":
        yield topic.say.matches(subject, r"0|[1-9]\d*", "is a number with no leading zeros")


@_phrase(
    "other-form",
    rf"(?:in|of|follows?) the form(?:at)? (#\d+#|[hms:]+)|(?:(?:as|in|of) (?:the form(?:at)? )?)?({_DATE_FORM})"
    r"|valid (?:dates?|p\d+)(?: between .*)?",
)
def _in_a_format(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    """A date is taken to be written year first, unless the sentence shows something else."""
    form = "".join(topic.wording.quoted(found[1] or "")).lower() or found[1] or found[2]
    if not form and "date" in f"{found[0]} {topic.say.names[subject.parameter].lower()}":
        shown = re.search(_DATE_FORM, f"{topic.wording.text} {topic.wording.literals}".lower())
        form = shown[0] if shown else "yyyy-mm-dd" * (not topic.wording.literals)
    if form in ("hh:mm", "hh:mm:ss"):
        pattern = r"([01]\d|2[0-3])" + r":[0-5]\d" * form.count(":")
    elif form and re.fullmatch(_DATE_FORM, form):
        template = re.sub(r"([ymd])\1+", r"({\1})", form.replace(".", r"\."))
        pattern = "|".join(template.format(y=year, m=month, d=day) for year, month, day in _DATES)
    else:
        raise Misfit
    yield topic.say.matches(subject, pattern, f"has the form `{form.upper()}`")


@_phrase("other-form", r"(?:valid|balanced|well-formed) (?:parenthes[ie]s|brackets?)|balanced$")
def _balanced(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.balanced(subject)


@_phrase("not-binary", r"binary(?! search| tree| repr)|(?:0|zero)'?s and (?:1|one)'?s")
def _binary(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    if subject not in topic.say.sized:
        raise Misfit
    is_text = topic.say.sort(topic.say.leaf(subject)) in ("string", "char")
    yield topic.say.letters(subject, "01") if is_text else topic.say.one_of(subject, [0, 1])


@_phrase("other-characters", rf"(lower|upper)-case(?= (?:english )?(?:{STRING_NOUNS}|letter|character|p\d+)\b)")
def _of_one_case(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    has_spaces = "spaces" in found.string or topic.mentions("sentences?|texts?|phrases?")
    yield topic.say.letters(subject, (ascii_lowercase if found[1] == "lower" else ascii_uppercase) + " " * has_spaces)


# Counts


@_phrase("counts", r"(at least|at most|exactly) (\d+) (#\d+#|-?\d+)(?:'?s)?(?= ?(?:$|,|characters?|cells?))")
def _occurrences(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    count, value = int(found[2]), "".join(topic.wording.quoted(found[3])) or int(found[3])
    yield topic.say.occurs(subject, value, count * (found[1] != "at most"), None if found[1] == "at least" else count)


@_phrase(
    "counts",
    rf"(?:appears?|occurs?) (?:exactly |either )?(at most )?({'|'.join(_TIMES)})(?: or ({'|'.join(_TIMES)}))?"
    r"(?:,? except(?: for)? (one|two)\b.* once)?",
)
def _repeats(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    if not topic.mentions("each|every|all"):
        raise Misfit
    times = range(1, _TIMES[found[2]] + 1) if found[1] else [_TIMES[each] for each in found.group(2, 3) if each]
    yield topic.say.repeats(subject, times, {"one": 1, "two": 2}.get(found[4], 0))


@_phrase("counts", r"(?:at least 1|an?|some) (?:repeated|duplicate) (?:letter|character)")
def _some_repeat(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.matches(subject, r".*(.).*\1.*", "has some character twice")


@_phrase(
    "counts",
    rf"permutation of (?:all )?(?:the )?(?:\w+ )?(?:in the range |from )?\[?(0|1)(?:, ?| to |\.\.)({_AMOUNT})\]?",
)
def _permutation_of_a_range(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    size = topic.say.length(subject)
    yield topic.say.distinct(subject)
    yield f"{found[1]} <= {topic.quantity(subject)} {'<' if found[1] == '0' else '<='} {size}"
    if count := re.match(r"p\d+|[a-z]\b", found[2]):
        yield f"{count[0]} == {size}"


# Lengths


@_phrase("unequal-lengths", r"(not (?:be |have )?)?(?:the )?(?:same|equal)[ -](?:lengths?|sizes?)")
def _same_length(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    say = topic.say
    if len(topic.subjects) == 1 and not found[1]:
        yield say.rectangular(subject)
    for first, second in (pair for pair in pairwise(topic.subjects) if pair[0] == subject):
        yield f"{say.length(first)} != {say.length(second)}" if found[1] else say.same_length(first, second)


@_phrase(
    "ragged",
    rf"(?:size )?([a-z]|p?\d+)(?: ?[x*] ?|[ -]by[ -])([a-z]|p?\d+)(?=(?: [\w-]+){{0,3}} (?:{SEQUENCE_NOUNS})\b|$|,)",
)
def _dimensions(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.square(subject) if found[1] == found[2] else topic.say.rectangular(subject)
    yield f"{found[1]} == {topic.say.length(subject)}"
    yield f"{found[2]} == {topic.say.length(subject.each())}"


@_phrase("length", rf"(?:lengths?|sizes?) ({_AMOUNT}) and ({_AMOUNT}),? respectively")
def _respective_lengths(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    if len(topic.subjects) != 2:
        raise Misfit
    yield f"{found[topic.subjects.index(subject) + 1]} == {topic.say.length(subject)}"


@_phrase("length", r"(even|odd)[ -](?:length|size)")
def _parity_of_length(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    formula = f"{topic.say.length(subject)} % 2 == {int(found[1] == 'odd')}"
    yield topic.say.formula(formula, f"{topic.say.shown(subject)} has an {found[1]} length.")


@_phrase("length", r"(?:length|size) (?:of |is )?(\d+)(?:, \d+)*,? or (\d+)")
def _one_of_some_lengths(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield f"{found[1]} <= {topic.say.length(topic.sized(subject))} <= {found[2]}"


@_phrase(
    "length",
    rf"(?:(?<=of )|(?<=containing )|(?<=has )|(?<=with ))()(\d+|[kmn]|p\d+)({_OR_MORE})?"
    rf"(?=(?: [\w-]+){{0,2}} {_UNITS}\b)",
)
@_phrase("length", rf"({_COMPARISON}) ({_AMOUNT})() (?:{_UNITS}(?: long)?|long)")
@_phrase(
    "length",
    rf"(?:length|size) (?!(?<=the length )of p\d)(?:of |is )?(?:({_COMPARISON}) )?({_AMOUNT})(?! and \d)({_OR_MORE})?",
)
@_phrase("length", rf"({_COMPARISON}) (?:length|size) ({_AMOUNT})()")
def _length(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    symbol = ">=" if found[3] else _COMPARISONS.get(found[1], "==")
    yield f"{topic.say.length(topic.sized(subject))} {symbol} {found[2]}"


@_phrase("empty", rf"{_NOT}empty")
def _not_empty(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.not_empty(topic.sized(subject))


@_phrase("null", rf"{_NOT}null")
def _not_null(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.not_null(topic.sized(subject))


@_phrase("not-square", r"square")
def _square(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.square(subject)


@_phrase("ragged", r"rectangular")
def _rectangular(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.rectangular(subject)


# Numbers


@_phrase("out-of-range", r"(?<![-+*/] )(\d+)(?: ?\.\. ?|-| to | through )(\d+)(?![.,]?\d)")
@_phrase("out-of-range", r"(0|1)(?:, \d)+,? or (\d)")
@_phrase(
    "out-of-range", rf"(?:(?:with)?in )?(?:the )?(?:inclusive )?(?:range |interval )\[({_AMOUNT}), ?({_AMOUNT})[\])]"
)
@_phrase(
    "out-of-range",
    rf"(?:between|from|(?:with)?in the range(?: of)?) ({_AMOUNT})(?: and | to | through | ?\.\. ?)({_AMOUNT})",
)
def _in_range(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    is_open = re.search(r"\[.*\)$", found[0]) or re.match(r",? \(?exclusive", found.string[found.end() :])
    yield f"{found[1]} <= {topic.quantity(subject)} {'<' if is_open else '<='} {found[2]}"


@_phrase("too-small", rf"()({_AMOUNT}){_OR_MORE}(?! \w+s\b)")
@_phrase("out-of-range", rf"({_COMPARISON}) ({_AMOUNT})(?! (?:\w+ )?\w\w+s\b)")
@_phrase("too-small", r"(at least|greater than|more than) ([01])(?![.,]?\d| \w\w+s\b)")
def _compared(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield f"{topic.quantity(subject)} {_COMPARISONS.get(found[1], '>=')} {found[2]}"


@_phrase("negative", rf"{_NOT}negative")
def _not_negative(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.formula(f"{topic.quantity(subject)} >= 0", f"{_number(topic, subject)} is not negative.")


@_phrase("not-positive", r"(?:strictly )?positive")
def _positive(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.formula(f"{topic.quantity(subject)} > 0", f"{_number(topic, subject)} is positive.")


def _number(topic: Topic, subject: Subject) -> str:
    if topic.quantity(subject).startswith(("len(", "sum(")):
        return f"The {'sum' if topic.mentions('sum of') else 'length'} of {topic.say.shown(subject)}"
    return topic.say.shown(topic.say.leaf(subject, "whole", "real"))


@_phrase("zero", rf"{_NOT}(?:zero|0)")
def _not_zero(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield topic.say.compared(subject, "!= 0", "not 0")


@_phrase(
    "other-values",
    r"(even|odd)(?! if| though| when| indic| index| posit| number of)|(?:multiples? of|divisible by) (p?\d+)",
)
def _remainder(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    yield f"{topic.quantity(subject)} % {found[2] or 2} == {int(found[1] == 'odd')}"


@_phrase(
    "past-the-end", rf"valid (?:index(?:es)?|indices|positions?)(?: (?:in|into|of|for) (?:the )?(?:{REFERENCE}|\w+))?"
)
def _valid_index(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    named = list(map(subject_of, re.findall(REFERENCE, found[0]))) or topic.say.sized
    if len(named) != 1 or named == [subject]:
        raise Misfit
    yield f"0 <= {topic.quantity(subject)} < {topic.say.length(named[0])}"


# Order, and what one input shares with another


@_phrase(
    "unsorted",
    r"(?:(?:sorted|ordered|arranged) )?(?:in (?:an? )?)?(?P<strict>strictly )?"
    r"(?P<way>(?:non-)?(?:in|de)creasing|(?:a|de)scending|alphabetical|lexicographic(?:al)?)(?: order)?"
    r"(?: (?:of|by) (?P<key>p\d+\[\w\]\[\d\]))?|(?:sorted,? )?(?:from )?\w{3,}est (?:first|to \w+est)|sorted",
)
def _in_order(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    say, down = topic.say, r"descending|(?<!non-)decreasing|non-increasing|(?:larg|high|bigg|tall|long)est (?:first|to)"
    is_descending = re.search(down, found["way"] or found.string) is not None
    of_rows, of_columns = (say.is_grid(subject) and each in topic.wording.text for each in ("row", "column"))
    if of_columns:
        yield say.sorted_columns(subject, is_descending=is_descending)
    if of_rows or not of_columns:
        subject = subject.each() if of_rows else subject
        subject = subject_of(found["key"]) if found["key"] else subject
        yield say.sorted(subject, is_descending=is_descending)
        yield from [say.distinct(subject)] if found["strict"] else []


@_phrase(
    "repeats", rf"(?:pairwise |all )?(?:distinct|unique|different)(?! lengths?| sizes?)|{_NO} (?:duplicate|repeat)\w*"
)
def _distinct(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    say, words = topic.say, f"{topic.words} {found.string}"
    if not subject.route and say.sort(subject) in ("whole", "real", "char") and len(topic.subjects) > 1:
        others = topic.subjects[topic.subjects.index(subject) + 1 :]
        yield from (f"{say.term(subject)} != {say.term(other)}" for other in others)
    elif [each.route for each in topic.subjects] == [(None, 0), (None, 1)] and topic.mentions("pairs"):
        yield say.edges(Subject(subject.parameter), "simple")
    elif re.search(r"character|letter", words) and say.sort(say.leaf(subject)) == "string":
        yield say.distinct_letters(subject)
    elif subject.route == (None,) and not re.search(rf"{_UNITS} (?:of|in) p", topic.words):
        yield say.distinct(subject.container())
    elif subject.route[-2:] == (None, None):
        yield say.distinct(subject.container().container(), across_rows=True)
    else:
        is_about_cells = re.search(rf"\b(?:{NUMBER_NOUNS}|elements?|entries|cells?)\b", words) and not subject.route
        yield say.distinct(subject, across_rows=bool(is_about_cells))


@_phrase("other", rf"(subsequence|permutation|anagram) of (?:the )?(?:\w+ )?({REFERENCE})")
@_phrase(
    "other",
    r"((?:not|never) (?:be |appear |occur )?in|(?:appears?|occurs?|exists?)(?: at least once)? in|(?<=is )in"
    rf"|(?<=are )in|subset of|(?<=is )an? (?:(?:{NUMBER_NOUNS}) (?:from|in)|element (?:from|in|of)))"
    rf" (?:the )?(?:\w+ )?({REFERENCE})$",
)
def _part_of_another(topic: Topic, subject: Subject, found: re.Match[str]) -> Iterator[Meant]:
    say, other = topic.say, subject_of(found[2])
    if other.parameter == subject.parameter:
        raise Misfit
    if found[1] == "subsequence":
        yield say.subsequence(subject, other)
    elif found[1] in ("permutation", "anagram"):
        yield say.permutation(subject, other)
    else:
        yield say.among(subject, other, is_absent=found[1].startswith(("not", "never")))
