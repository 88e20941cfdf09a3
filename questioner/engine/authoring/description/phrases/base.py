"""How a phrase is declared, and the words that several of them share."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from questioner.engine.authoring.description.wording import (
    ELEMENT_NOUNS,
    NUMBER_NOUNS,
    REFERENCE,
    STRING_NOUNS,
    Wording,
)
from questioner.engine.inputs.domain.stating import Stating
from questioner.model.domain import Constraint, Subject

Claim = Constraint | str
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
        if self.mentions("number of (?:words|tokens)") and self.say.sort(subject) == "string":
            return f"words({self.say.term(subject)})"
        if self.mentions("sum of|total of"):
            return f"sum({self.say.term(self.say.leaf(subject, 'whole', 'real'))})"
        if re.search(rf"\b(?:lengths?|sizes?) of|number of (?:{ELEMENT_NOUNS}|{NUMBER_NOUNS}) in", self.words):
            return self.say.length(subject)
        return self.say.term(self.say.leaf(subject, "whole", "real"))

    def sized(self, subject: Subject) -> Subject:
        """In "each word in p0 is not empty", it is the word."""
        is_about_parts = re.match(rf"(?:each|every|all)(?: of)?(?: the)? (?:{STRING_NOUNS}|rows?)\b", self.words)
        return subject.each() if is_about_parts and self.say.sort(subject) == "sequence" else subject


Meaning = Callable[[Topic, Subject, re.Match[str]], Iterator[Claim]]


class Phrase(NamedTuple):
    pattern: re.Pattern[str]
    meaning: Meaning
    opposite: str
    """How a description speaks of the inputs that the phrase rules out."""


DECLARED: list[Phrase] = []

_MEASURE = (
    r"(?:the )?(?:number of (?:words in |(?:unique|distinct) (?:\w+ in )?)"
    rf"|m(?:ax|in)imum (?:element|value) (?:in|of) ){REFERENCE}"
)
_ATOM = (
    rf"-?(?:{_MEASURE}|\d+(?:\.\d+)?(?:e\d+)?|{REFERENCE}(?:\.(?:length|size)(?:\(\))?)?"
    rf"|(?:the )?length of {REFERENCE}|[b-z]\b)"
)
AMOUNT = rf"{_ATOM}(?: ?[-+*^/] ?{_ATOM})*"
UNITS = rf"(?:{ELEMENT_NOUNS}|{NUMBER_NOUNS}|strings?)"
COMPARISONS = {
    "at least": ">=", "no less than": ">=", "not less than": ">=", "no smaller than": ">=", "no fewer than": ">=",
    "greater than or equal to": ">=", "at most": "<=", "no more than": "<=", "no greater than": "<=",
    "no larger than": "<=", "not greater than": "<=", "not exceed": "<=", "up to": "<=",
    "less than or equal to": "<=", "greater than": ">", "larger than": ">", "more than": ">", "less than": "<",
    "never less than": ">=", "never below": ">=", "never before": ">=", "never earlier than": ">=", "not before": ">=",
    "never more than": "<=", "never greater than": "<=", "never above": "<=", "never after": "<=",
    "not more than": "<=", "smaller than": "<", "fewer than": "<", "exactly": "==", "equal to": "==",
}  # fmt: skip
COMPARISON = "|".join(COMPARISONS)
OUT_OF_RANGE = (
    r"range|outside|invalid|not between|(?:less|greater|more|smaller|larger) than(?! once)|below|above|negative"
)
WRONG_LENGTH = r"length|size|fewer|shorter|longer|too (?:few|many|short|long)|empty"


def phrase(pattern: str, opposite: str = "invalid") -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        DECLARED.append(Phrase(re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])"), meaning, opposite))
        return meaning

    return register
