"""Tells whether a description asks students to write a class or only mentions it, and whether it has state."""

import re
from collections.abc import Collection

from questioner.engine.description.sentences import sentences_of

KIND = r"(?:data ?class|(?:sub)?class|enum\w*|record|exception|named ?tuple)(?:e?s)?"
_WRITE = r"write|define|implement|complete|design|declare"
ASKS = rf"{_WRITE}|create|add|make"
"""The last three may also be said of an object."""
_ARTICLE = r"(?:(?:an?|the|two|three|your own) )?(?:(?:new|public|simple|small|helper) )*"
_IS_GIVEN = re.compile(
    r"(?i)\b(?:(?:is|are) (?:already )?(?:given|provided|supplied|defined for)|we (?:provide|give)"
    r"|(?:the|a) (?:given|provided))\b"
)
_STATE = re.compile(
    r"(?i)\b(?:class(?!=)|object|instance(?!,)|constructor|field|so far|remember\w*|running total|keeps? track|calls)\b"
    r"|\b(?:previous|earlier|last|first|next|each|every|later) (?:call|time it)|\b(?:been|is|was) (?:called|passed)"
)


def asks_for_class(description: str, name: str) -> bool:
    return not is_said_to_be_given(description, name) and _is_ordered(description, name)


def asks_for_method(description: str, name: str) -> bool:
    asking = re.compile(rf"(?i:\b(?:{ASKS}) {_ARTICLE}(?:method|function) )(?:[\w<>\[\]]+ ){{0,3}}{name}\(")
    return any(map(asking.search, sentences_about(description, name)))


def hands_out_class(description: str, name: str) -> bool:
    """A `Player` that "you are given" may be an argument, so it must be called a class or be said to be provided."""
    kind = rf"(?:{KIND}|interfaces?|types?)"
    after_its_kind = rf"{kind} (?:called |named )?(?:[A-Z]\w*,? (?:and )?)*{name}\b"
    before_its_kind = rf"{name}(?:,? (?:and )?[A-Z]\w*)* (?:{kind}\b|(?:is|are) (?:already )?(?:giv|prov|supp))"
    as_an_object = rf"(?:object|instance|value|list|array)s? of (?:\w+ ){{0,2}}{name}\b"
    about = sentences_about(description, name)
    text = ". ".join(each for each in about if re.search(f"{after_its_kind}|{before_its_kind}", each))
    return is_said_to_be_given(text, name) and not re.search(as_an_object, text) and not _is_ordered(description, name)


def _is_ordered(description: str, name: str) -> bool:
    """Whether it is the object of an instruction, alone or in a list."""
    listed = rf"(?:[A-Z]\w*,? (?:and )?)*{name}\b"
    as_a_class = rf"{_ARTICLE}(?:{KIND},? (?:called |named )?{listed}|{listed} {KIND}\b)"
    asking = re.compile(rf"\b(?i:{_WRITE}) {_ARTICLE}{listed}|\b(?i:{ASKS}) (?:.*(?:,| and) )?{as_a_class}")
    return any(map(asking.search, sentences_about(description, name)))


def sentences_about(description: str, name: str) -> list[str]:
    return [each.text.replace("`", "") for each in sentences_of(description) if re.search(rf"\b{name}\b", each.text)]


def is_said_to_be_given(description: str, name: str) -> bool:
    """In "Write a subclass `Square` of the given `Shape`", that is said of the one that follows."""
    for sentence in sentences_about(description, name):
        if _is_ordered(sentence, name):  # As in "Write a class `Stats` (its file is provided)".
            sentence = re.sub(r"\([^()]*\)", "", sentence)
        if found := _IS_GIVEN.search(sentence):
            before, after = sentence[: found.start()], sentence[found.end() :]
            is_of_what_follows = not found[0].lower().startswith(("is", "are")) or before.lower().endswith("you ")
            if re.search(rf"\b{name}\b", after if is_of_what_follows else before):
                return True
    return False


def speaks_of_state(description: str, names: Collection[str]) -> bool:
    """A story may have objects and calls in it. One that is about the code names a class or a method."""
    is_about_code = re.search(r"(?i)\b(?:class|method|function)\b", description) or any(
        name in description for name in names
    )
    return bool(is_about_code) and _STATE.search(description) is not None
