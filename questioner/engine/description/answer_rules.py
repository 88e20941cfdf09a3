"""Reads what a description asks of an answer, besides its value."""

import re
from collections.abc import Collection, Iterator

from questioner.engine.description.rules.scope import Passage, passages_in
from questioner.engine.description.sentences import sentences_of

_IN_PLACE = re.compile(
    r"\bin[ -]?place\b|\b(?:modif(?:y|ies)|mutates?|overwrites?)\b|\bside[ -]effect"
    r"|\b(?:list|array|dictionary|set) itself"
)
_CHANGED = re.compile(r"\b(?:modif|mutat|overwrit|rearrang)\w*")
_CHANGING = re.compile(
    r"(?:^|\b(?:that|which|and|should|must|to|it|then) )(?:also )?(?:remove|delete|insert|add|append|replace"
    r"|swap|sort|reverse"
    r"|fill|move|shift|rotate|clear|pop|push|update|change|partition|store|put|increment|double|empties|empty"
    r"|copy|copies)s?\b"
)
_PERMITTED_OR_DENIED = re.compile(r"\b(?:not|never|without|may|can|could|free|allowed|wants?|follow[ -]?up)\b|n't")
_ANY_ORDER = re.compile(
    r"\b(?:return|answer|result|output|print|iterat|yield)\w*\b.*\bin (?:any|arbitrary|no particular) order"
    r"|\border\b[\w -]*\b(?:does not|doesn't) matter"
)
_ANY_ANSWER = re.compile(
    r"\breturn any (?!order|remaining|other)\w+|\b(?:print|return)s? (?:any one|any of|either)\b"
    r"|\b(?:ties?|tied|same|equal\w*|several|multiple)\b.*\b(?:pick|choose)s? (?:any one|any of|either)\b"
    r"|\b(?:does not|doesn't) matter which\b|\b(?:return|print)s? an? \w+ of your choice"
    r"|\bany (?:valid |such |one )?(?:answer|solution|of them|of these|one) (?:is|will be|will) (?:accept|fine"
    r"|correct|do)"
    r"|\b(?:other than|apart from|beyond) that\b.*\bany order"
    r"|(?:multiple|several|more than one) (?:\w+ )?(?:answers?|solutions?).*\bany\b"
)
SPEAKS_OF_A_TIE = re.compile(
    r"(?i)\b(?:ties?|tied|same|equal\w*|share[sd]?|unique|distinct|than the others|(?:only|exactly) one|several"
    r"|multiple|more than one)\b"
)
_BREAKS_A_TIE = re.compile(
    r"\b(?:first|last|earlie\w+|late[rs]t?|(?:left|right)-?most|(?:lower|lowest|smaller|smallest) (?:index|position)"
    r"|alphabet\w+|lexicograph\w+|stable)\b"
)
_PICKS = re.compile(r"\b(?:\w+est|most|least|best|max\w*|min\w*|top)\b")
_ASKS_FOR_ISOLATION = re.compile(
    r"\b(?:cop(?:y|ies|ied)|clone|defensive\w*|immutab\w+|unmodifiable|snapshot|independent\w*|encapsulat\w+|expos\w+|shar\w+|alias\w*"
    r"|new (?:\w+ )?(?:list|array|set|map|dict\w*))\b"
    r"|(?:not|n't|never|without) (?:\w+ ){0,3}(?:affect|chang|modif|alter)"
)


def asks_to_change_an_argument(description: str, *, returns_a_container: bool) -> bool:
    """ "Sort the list and return the number of swaps" does. "Sort the list and return it" asks only for a result."""
    without_asides = (
        re.sub(r" \((?:do not|don't|not|never|without) [^()]*\)", "", each) for each in _lowered(description)
    )
    requests = [each for each in without_asides if not _PERMITTED_OR_DENIED.search(each)]
    if any(map(_IN_PLACE.search, requests)):
        return True
    names_a_change = any(_CHANGING.search(each) and re.search(r"\breturns?\b", each) for each in requests[:3])
    is_a_search = re.search(r"\b(?:min|max)", " ".join(requests))
    return not returns_a_container and (any(map(_CHANGED.search, requests)) or (names_a_change and not is_a_search))


def leaves_the_argument_free(description: str, *, returns_its_like: bool) -> bool:
    """Who is asked for "a version of the array" may well change it and return it, unless it is to be a new one."""
    text = " ".join(_lowered(description))
    if re.search(r"\b(?:may|can|free to) (?:modify|change|mutate|overwrite)\b", text):
        return True
    return returns_its_like and not re.search(r"\b(?:new|cop(?:y|ies))\b", text) and not asks_to_leave_unchanged(text)


def asks_for_a_copy(description: str) -> bool:
    return any(
        re.search(r"\b(?:copy|clone)\b|\bnew (?:\w+ ){0,2}(?:list|tree|graph|nodes)", each)
        for each in _lowered(description)
    )


def asks_to_reuse_nodes(description: str) -> bool:
    pattern = r"\bin[ -]?place\b|\bsplic|\bre-?(?:link|use)|(?:without|not|no) (?:\w+ ){0,2}new nodes|existing nodes"
    return any(re.search(pattern, each) and "follow" not in each for each in _lowered(description))


def asks_to_leave_unchanged(description: str) -> bool:
    pattern = r"(?:not|never|without) (?:be )?(?:modif|chang|alter|mutat)|\bun(?:changed|modified|touched)|\bintact"
    return any(re.search(pattern, each) for each in _lowered(description))


def asks_for_isolation(description: str) -> bool:
    """Of an object's state from the arrays and collections that its callers hold."""
    return any(map(_ASKS_FOR_ISOLATION.search, _lowered(description)))


def breaks_ties(description: str) -> bool:
    """Whether it says which of several equally good answers is wanted."""
    about = (each for each in _lowered(description) if SPEAKS_OF_A_TIE.search(each) or _PICKS.search(each))
    return any(map(_BREAKS_A_TIE.search, about))


def offers_of_any_order(description: str, methods: Collection[str]) -> Iterator[Passage]:
    return (each for each in passages_in(description, methods) if _ANY_ORDER.search(each.text.lower()))


def offer_of_any_answer(description: str) -> str | None:
    """The sentence which says that several answers are right, if there is one."""
    return next((each.text for each in sentences_of(description) if _ANY_ANSWER.search(each.text.lower())), None)


def _lowered(description: str) -> list[str]:
    return [sentence.text.lower() for sentence in sentences_of(description)]
