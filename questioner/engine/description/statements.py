"""Reads what is plainly said of an input. It takes nothing from words that it does not wholly understand."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from questioner.engine.description.alphabets import made_of
from questioner.engine.description.normal_form import (
    CONDITION,
    ELEMENT_NOUNS,
    FOREIGN,
    INPUT_NOUNS,
    NUMBER_NOUNS,
    REFERENCE,
    SEQUENCE_NOUNS,
    STRING_NOUNS,
    TASK,
    Wording,
    subject_of,
)
from questioner.engine.description.phrases import PHRASES, Meant, Topic
from questioner.engine.domain.constraints import Misfit, Stating
from questioner.engine.domain.formulas import BadFormula
from questioner.model.domain import Subject

Statement = tuple[str, Meant]
"""The kind of the class that it rules out, and how."""

_NOUNS = f"{SEQUENCE_NOUNS}|{STRING_NOUNS}|{NUMBER_NOUNS}|{ELEMENT_NOUNS}|{INPUT_NOUNS}"
_IN_A_NOUN_PHRASE = (
    rf"{_NOUNS}|an?|the|all|each|every|both|any|of|in|given|original|passed|provided|[23]|two|three|is|are|that|which"
    r"|with|whole|2d|[01]-indexed|inclusive|exclusive|iterables?|tuples?|dict(?:ionary)?|order|called|named"
)
_FILLER = re.compile(
    rf"\b(?:{_IN_A_NOUN_PHRASE}|and|also|be|will|must|should|always|has|have|contains?|do|does|its?|they|them|their"
    r"|valid|only|already|guaranteed|to|there|lengths?|sizes?|long|range|from|columns?|represents?|times?|dates?)\b"
    r"|[,.:() ]"
)
_VERB = re.compile(
    r"\b(?:(?:only )?(?:consists?|contains?)|is|are|will|must|should|has|have|does|do|never|appears?|occurs?|exists?"
    r"|lies?|ranges?|follows?|represents?)\b"
)
_CONSISTS = re.compile(
    r"(?:(?:will |must )?(?:only )?(?:consist(?:s|ing)?|made(?: up)?|composed)(?: only| solely| entirely)? of"
    r"|(?:will |must )?(?:only )?contain(?:s|ing)?|(?:has|have|with) only) (?P<list>.*)"
)
_IS = re.compile(r"(?:is|are|will be|must be)(?: equal to)? (?P<list>.*)")
_TAKING = re.compile(r"\b(?:takes?|taking|accepts?|accepting|receives?|handed|made (?:from|with))\b(?: in)?|\bgiven\b")
_NEXT_INPUT = re.compile(r"(?:,? and|,|,? along with) (?=(?:an?|another|two|three|\d) )")
_KNOWN = rf"(?:(?:{_IN_A_NOUN_PHRASE}|{REFERENCE}|{FOREIGN}|#\d+#|@+)(?![\w-])|(?<=[\d@]) and (?=p\d|@)|[ ,()])*"
_NOUN_PHRASE = re.compile(
    rf"{_KNOWN}(?:(?:(?<=\ba )|(?<=\ban )|(?<=of )|(?<=@ ))(?!and |or |where)\w+\b(?! @+ \w){_KNOWN})?"
)
"""With its phrases masked by @. One unknown word may be its noun, but not an adverb, as in "a nearly sorted list"."""


def read_statement(text: str, wording: Wording, say: Stating, *, may_guess: bool) -> list[Statement] | None:
    """Reads "p0 is sorted", or "each element is positive and p1 is even". None unless every word is understood."""
    if (statements := _read_one_clause(text, wording, say, may_guess)) is not None:
        return statements
    for joint in re.finditer(r",? and (?:that )?|, ", text):
        first, second = text[: joint.start()], text[joint.end() :]
        if (verb := _VERB.search(first)) and (head := _read_one_clause(first, wording, say, may_guess)) is not None:
            if re.match(r"(?:but )?(?:\w+ )?(?:may|can|might) ", second):  # What merely may be so rules nothing out.
                return head
            second = first[: verb.start()] + second if _VERB.match(second) else second
            if (tail := read_statement(second, wording, say, may_guess=may_guess)) is not None:
                return head + tail
    return None


def _read_one_clause(text: str, wording: Wording, say: Stating, may_guess: bool) -> list[Statement] | None:
    text = re.sub(r"^there (?:is|are|will be) (.*?)(?: in (.*))?$", lambda it: f"{it[2] or 'it'} has {it[1]}", text)
    if (verb := _VERB.search(text)) is None:
        return None
    words, predicate = text[: verb.start()].strip(), text[verb.start() :]
    if _FILLER.sub("", re.sub(rf"{REFERENCE}|{FOREIGN}(?:\[\w+\])*|\bsum of", "", words)):
        return None
    for subjects in _subjects_of(words, say, may_guess=may_guess):
        with suppress(Misfit, BadFormula):
            return _read_predicate(predicate, Topic(say, wording, subjects, words))
    return None


def _read_predicate(predicate: str, topic: Topic) -> list[Statement]:
    """Raises Misfit or BadFormula."""
    listing = _CONSISTS.search(predicate) or _IS.match(predicate)
    if listing and not _FILLER.sub("", predicate[: listing.start()]) and not topic.mentions("sum of|lengths?|sizes?"):
        with suppress(Misfit):
            is_whole = listing.re is _IS and not topic.mentions("characters?|letters?")
            return list(_read_listing(listing["list"], topic, is_whole_value=is_whole))
    statements, rest = _read_phrases(predicate, topic)
    if _FILLER.sub("", rest) or (rest == predicate and re.search(r"valid|contain|consist", rest)):
        raise Misfit
    return statements


def _read_listing(text: str, topic: Topic, *, is_whole_value: bool = False) -> Iterator[Statement]:
    for subject in topic.subjects:
        yield "other-characters", made_of(topic.say, subject, text, topic.wording, is_whole_value=is_whole_value)


def _read_phrases(text: str, topic: Topic) -> tuple[list[Statement], str]:
    """Also returns the words that are left. Raises Misfit or BadFormula."""
    statements: list[Statement] = []
    for phrase in PHRASES:
        while found := phrase.pattern.search(text):
            statements += ((phrase.kind, each) for it in topic.subjects for each in phrase.said_of(it, topic, found))
            text = f"{text[: found.start()]},{text[found.end() :]}"
    return statements, text


def read_introductions(wording: Wording, say: Stating, *, may_guess: bool) -> Iterator[Statement]:
    """Reads "takes a sorted array and a positive int", each input as far as its words are understood."""
    for taking in _TAKING.finditer(wording.text):
        before = wording.text[: taking.start()]
        if CONDITION.search(before) and not before.endswith("the "):
            continue
        for words in _NEXT_INPUT.split(TASK.split(wording.text[taking.end() :])[0]):
            known = _noun_phrase(words, is_attributive=before.endswith("the "))
            for subjects in list(_subjects_of(_head_of(known), say, may_guess=may_guess))[:1]:
                yield from _read_qualities(known, words, Topic(say, wording, subjects, _without_phrases(known, "")))
            if known.strip(" ,") != words.strip(" ,") and not re.match(r"\w+ing\b|where\b", words[len(known) :]):
                break


def _read_qualities(known: str, words: str, topic: Topic) -> Iterator[Statement]:
    listing = _CONSISTS.search(words) or re.search(r"\b(?:string|word)s?(?: p\d+)? of (?P<list>.*)", words)
    if listing and listing.start() <= len(known) and ("contain" not in listing[0] or "only" in listing[0]):
        with suppress(Misfit):
            yield from list(_read_listing(listing["list"], topic))
    if not re.match(r" ?(?:or|but|and (?:\w+ )?negative)\b", words[len(known) :]):
        with suppress(Misfit, BadFormula):
            yield from _read_phrases(known, topic)[0]


def _noun_phrase(words: str, *, is_attributive: bool) -> str:
    """After "the given", only what comes before the noun is surely said of the input."""
    masked = _without_phrases(words, "@")
    found = re.match(rf"[@ ]*(?:{_NOUNS}|{REFERENCE})\b|", masked) if is_attributive else _NOUN_PHRASE.match(masked)
    return words[: found.end() if found else 0]


def _without_phrases(words: str, mask: str) -> str:
    for phrase in PHRASES:
        words = phrase.pattern.sub(lambda found: mask * len(found[0]), words)
    return words


def _head_of(noun_phrase: str) -> str:
    """The words that tell which input it is. In "an array of ints", that is the array."""
    words = _without_phrases(noun_phrase, "")
    if re.search(rf"{REFERENCE}|\b{FOREIGN}\b", words):
        return words
    nouns = re.findall(rf"\b(?:{_NOUNS})\b", words.partition(" of ")[0])
    return nouns[-1] if nouns else "input"


def _subjects_of(words: str, say: Stating, *, may_guess: bool) -> Iterator[Sequence[Subject]]:
    """What the words may stand for, the likeliest first. A noun in the singular must fit one parameter alone."""
    if named := list(dict.fromkeys(map(subject_of, re.findall(REFERENCE, words)))):
        yield named
    if named or FOREIGN in words or not may_guess:
        return
    sequences, strings = ([each for each in say.sized if say.sort(each) == sort] for sort in ("sequence", "string"))
    numbers = [each for each in say.numbers if not each.route]
    texts = [each for each in say.subjects if say.sort(say.leaf(each)) in ("string", "char")]
    for nouns, candidates in (
        (SEQUENCE_NOUNS, [sequences]),
        (STRING_NOUNS, [strings, texts]),
        (r"characters?|chars?|letters?", [texts]),
        (NUMBER_NOUNS, [sequences, numbers] if re.match("all|each|every", words) else [numbers]),
        (ELEMENT_NOUNS, [sequences]),
        (rf"{INPUT_NOUNS}|it|they|both", [say.subjects] if "input" in words else [say.subjects, sequences, strings]),
    ):
        if noun := re.search(rf"\b(?:{nouns})\b", words):
            is_plural = noun[0].endswith("s") or re.search(r"\b(?:they|both|all|each|every)\b", words)
            yield from (each for each in candidates if len(each) == 1 or (each and is_plural))
            return
