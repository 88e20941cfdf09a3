"""Tells which sentences promise something about the input, and which of those could not matter to a test."""

import re

from questioner.engine.description.normal_form import (
    CONDITION,
    FOREIGN,
    INPUT_NOUNS,
    NUMBER_NOUNS,
    REFERENCE,
    SEQUENCE_NOUNS,
    STRING_NOUNS,
)
from questioner.engine.description.sentences import Sentence
from questioner.engine.domain.constraints import Stating
from questioner.model.operations import STDIN

_MARKER = re.compile(
    r"\b(?:(?:you|we) (?:may|can|should|could) (?:\w+ )?assume|assume(?! (?:you|we)\b)"
    r"|(?:it is|it's|you are) guaranteed"
    r"|(?:inputs?|tests?|test ?cases?|test data) (?:is|are|will be) (?:generated|given|chosen) "
    r"(?:such|so|in a way|(?=that)))(?: ?that)? "
)
_DENIAL = re.compile(r"\b(?:not|never|cannot) (?:\w+ )?(?:assume|guaranteed)|^if\b.*\b(?:assume|guaranteed)")
_GUARANTEED_TO = re.compile(r"(?<!that )(?<!which )(?<!who )\b(?:is|are) guaranteed to\b")
REASSURANCE = re.compile(
    r"(?i)\b(?:(?:nobody|no one)(?! (?:could|did|had|was|\w+ed)\b)"
    r"|(?:there|that|we(?= \S+ (?:\w+ )?(?:give|pass|test))) (?:will not|won't|will never))\b"
)
"""A promise in everyday words."""
_ORIGIN = re.compile(
    rf"{REFERENCE}(?: \w+)? (?:is|was) (?:generated|obtained|formed|made) (?:by|from)\b|\boriginally (?:contain|sorted)"
    r"|\bforms? a tree\b"
)
"""To say where an input comes from is to promise that it is not just any."""
_ASIDE_ON_EACH = re.compile(r"\((?:every|each|no) (?:\S+ ){1,2}will\b[^()]*\)")
"""What is asked for is not said in brackets, so this is said of the input."""

_ABOUT_INPUT = re.compile(
    rf"{REFERENCE}|\b(?:{FOREIGN}|{INPUT_NOUNS}|{SEQUENCE_NOUNS}|{STRING_NOUNS}|{NUMBER_NOUNS}|elements?|solutions?"
    r"|answers?|pairs?|calls?|called|exists?|it|they)\b"
)
_RESTRICTING = re.compile(
    r"\b(?:valid|well-formed|always|never|only|exactly|at (?:least|most)|no|not|all|each|every|unique|sorted)\b"
)
"""Words that restrict something, whatever the description calls its input."""

_AT_MOST = r"(?:<=?|less than(?: or equal to)?|smaller than(?: or equal(?: to)?)?|at most|(?:not|never) exceed)"
_VAST = r"(?:\d ?\* ?)?(?:10\^(?:[3-9]|\d\d)|2\^\d\d|\d{4,})"
_OUT_OF_REACH = (
    r"(?:at most|no more than|up to) \S+(?: \* \S+)? (?:\w+ )?(?:calls|operations)|number of (?:calls|operations)",
    rf"called at most (?:\d\d+|{_VAST})|\b(?:total|sum|length|number)\b[^<>]*? {_AT_MOST} {_VAST}$",
)
"""Our inputs and sequences of calls are short."""
_ABOUT_THE_ANSWER = (
    r"\bfits? (?:with)?in(?:to|side)? (?:an? |the )?(?:\w+ )?(?:32|64|int|long|signed)|overflow|(?:32|64)[ -]bit",
    r"^(?:the )?(?:answer|result|output)s? (?:<|within|(?:is|are|will be) (?:less than|at most|in the range|accepted))",
    rf"^(?:the )?(?:length of the )?(?:answer|result|output)\b.* {_AT_MOST} {_VAST}(?: for .*)?$",
)
"""Inputs on which the solution overflows are left out anyway."""
_NO_RESTRICTION = (
    r"true or false|(?:been|already|is|are) (?:declared|defined|imported|initiali[sz]ed)|case[ -](?:in)?sensitive",
    r"\b(?:infinite|unlimited) (?:number|supply)|optimally|extra (?:space|memory)|under the (?:given )?constraints",
    r"only (?:white)?space character|^at least 1 call (?:in total )?will be made|^(?:that is|in other words),",
    r"^(?!.*\bonly\b)[\w ]+ (?:may|can|might) (?:contain|have|include)\b|^all (?:\w+ ){1,2}are integers$",
    r"\b(?:surrounded|bordered) by\b|^the following rules\b",
)
HARMLESS = re.compile("|".join([*_OUT_OF_REACH, *_ABOUT_THE_ANSWER, *_NO_RESTRICTION]))
_ONLY_VALID = re.compile(
    r".*\b(?:inputs?|user|arguments?|parameters?|types?|enters?)\b[^\d]*\b(?:valid|correct|integers?|numbers?)\b[^\d]*"
)


def promised(text: str, *, is_listed: bool) -> str | None:
    """What a sentence promises, if it is a promise."""
    if not _DENIAL.search(text) and (marker := _MARKER.search(text)):
        return text[marker.end() :]
    outright = CONDITION.split(text)[0]
    is_promise = is_listed or _GUARANTEED_TO.search(text) or _ORIGIN.search(outright) or REASSURANCE.search(outright)
    return text if is_promise else None


def is_a_promise(sentence: Sentence) -> bool:
    return promised(sentence.text.lower(), is_listed=sentence.is_listed) is not None


def matters(promise: str, say: Stating, *, is_listed: bool) -> bool:
    """Whether a test could break it."""
    if _ORIGIN.search(promise) or REASSURANCE.search(promise):
        return True
    takes_any = STDIN in say.shapes or all(say.sort(each) in ("whole", "real", "boolean") for each in say.subjects)
    if not promise or HARMLESS.search(promise) or (takes_any and _ONLY_VALID.fullmatch(promise)):
        return False
    # "Assume that a year has 365 days" says nothing of the input.
    return is_listed or _ABOUT_INPUT.search(promise) is not None or _RESTRICTING.search(promise) is not None


def is_a_flat_statement(text: str) -> bool:
    """As "the array will hold at least three primes" is. It promises as much as "assume" would."""
    if _ASIDE_ON_EACH.search(text):
        return True
    subject = rf"the (?:\w+ )?(?:{REFERENCE}|{SEQUENCE_NOUNS}|{STRING_NOUNS}|{INPUT_NOUNS})"
    is_flat = re.match(rf"{subject} (?:will|always|never|contains?|ha(?:s|ve))\b", text) and not CONDITION.search(text)
    is_of_the_result = re.match(r"the (?:new|result\w*|returned|output)\b", text)
    return bool(is_flat and not is_of_the_result and _RESTRICTING.search(text))
