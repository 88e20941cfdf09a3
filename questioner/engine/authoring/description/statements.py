"""Finds what a sentence speaks of, and what it says of that."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from questioner.engine.authoring.description.alphabets import alphabet_of
from questioner.engine.authoring.description.formulas import RELATION
from questioner.engine.authoring.description.graphs import read_graph
from questioner.engine.authoring.description.phrases import PHRASES, Claim, Topic, made_of
from questioner.engine.authoring.description.wording import (
    ELEMENT_NOUNS,
    FOREIGN,
    INPUT_NOUNS,
    NUMBER_NOUNS,
    REFERENCE,
    SEQUENCE_NOUNS,
    STRING_NOUNS,
    Wording,
    subject_of,
)
from questioner.engine.inputs.domain.formulas import BadFormula
from questioner.engine.inputs.domain.stating import Misfit, Stating
from questioner.model.domain import Constraint, Subject

_NOUNS = f"{SEQUENCE_NOUNS}|{STRING_NOUNS}|{NUMBER_NOUNS}|{ELEMENT_NOUNS}|{INPUT_NOUNS}"
_FILLER = re.compile(
    rf"\b(?:{_NOUNS}|an?|the|all|each|every|both|any|of|in|and|also|given|passed|provided|2|two|is|are|be|will|must|always"
    r"|has|have|with|contains?|consists?|do|does|that|its?|they|them|their|whole|valid|2d|[01]-indexed"
    r"|inclusive|exclusive|iterables?|tuples?|dict(?:ionary)?"
    r"|only|already|guaranteed|to|there|least|lengths?|sizes?|order|long|tokens|range|from|should|columns?|represents?|coordinates"
    r"|positions?|times?|dates?|address|not(?= ,))\b|[,:() ]"
)
_VERB = re.compile(
    r"\b(?:(?:only )?(?:consists?|contains?)|is|are|will|must|has|have|does|do|cannot|never|also|appears?"
    r"|occurs?|exists?"
    r"|lies?|ranges?|follows?|should|represents?|(?:starts?|begins?|ends?)(?= with| and ends?))\b"
)
_CONSISTS = re.compile(
    r"(?:(?:will |must )?(?:only )?(?:consist(?:s|ing)?|made(?: up)?|composed|comprised)(?: only| solely| entirely)? of"
    r"|(?:will |must )?(?:only )?contain(?:s|ing)?|(?:has|have|with) only) (?P<list>.*)"
)
_IS = re.compile(r"(?:is|are|will be|must be)(?: equal to)? (?P<list>.*)")
_INTRODUCTION = re.compile(
    r"\b(?:takes?|taking|given|accepts?|accepting|receives?|gets|handed|is passed|has parameters?"
    r"|made (?:from|with))\b(?: in| as input)?"
)
_MENTION = re.compile(
    r"(?<!return)(?<!returns)(?<!returning)(?<!print)(?<!prints)(?<! as)(?<! is)(?<! be)(?<!build)(?<!builds)"
    r"(?<!create)"
    r"(?<!creates)(?<!make)(?<!makes)(?<!produces)(?<!into) (?=(?:an?|two|three|the given) )"
)
_END_OF_INPUTS = re.compile(
    r"\b(?:returns?|returning|prints?|if|whether|when|unless|otherwise|throws?|(?:so|such) that|your task|you (?:need"
    r"|have|must|can|will|may))\b"
    r"|(?:, |\band )(?:then )?(?:find|determine|compute|count|check|write|calculate|implement|tell|output|sort"
    r"|reverse|merge"
    r"|remove|replace|convert|create|build|make|add|split|rotate|move|insert|produce|yield|design|modif|change"
    r"|turn)(?:s|y|ies)?\b"
)
_NEXT_INPUT = re.compile(
    r"(?:,? and|,|,? along with|,? as well as) (?:also |there is also )?"
    r"(?=(?:an?|another|the|all|two|three|\d) |p\d+ (?:may|can) )"
)
_ASIDE = re.compile(
    r"\b(?:represent|denot|indicat|describ|specif|giving|where\b|which (?:may|can|might)|that (?:may|can))"
)
_NOT_SURE = re.compile(
    r"(?:\b(?:not|never|possibly|maybe|may|might|can|could|necessarily|nearly|almost|partially|or|some)"
    r" (?:be )?(?:an? )?)$"
)


_PLAINER = {
    r"^(?:all )?(?:the )?(?:parenthese|bracket)s (?:are|will be) ": "the string is ",
    r"\b(occurs?|appears?) at least once in\b": r"\1 in",
    r"\b(?:is|are) guaranteed to (?:be )?(?=appear|occur|exist)|\b(?:will|must) (?=appear|occur|exist)": "",
    r"^there (?:is|are|will be) (.*?) in (.*)$": r"\2 has \1",
    r"^there (?:is|are|will be) ": "it has ",
    r"^(.*) (occurs?|appears?) at most once in (.*)$": r"\1 in \3 \2 at most once",
    r",? if (?:it is )?non-empty$| and (?:may|can|might) (?:contain|have|include) .*| initially$": "",
    r"^(p\d+) and (p\d+) are not equal$": r"\1 and \2 are distinct",
    r"^(?:the )?sum of (p\d+)(?:\[i\])? is (?:equal to )?(?=\d)": r"the sum of \1 is exactly ",
}


class Inference(NamedTuple):
    claim: Claim
    opposite: str
    """How the description would speak of the inputs that it rules out."""
    is_doubtful: bool = False
    """It holds only if the solution makes nothing of those inputs."""


def read_statement(text: str, wording: Wording, say: Stating, *, may_guess_subject: bool) -> list[Inference] | None:
    """None unless every word of it is understood."""
    if say.origin == "promise" and (claims := read_graph(text, say) or _read_positions(text, wording, say)):
        return [Inference(claim, "invalid") for claim in claims]
    inferences = _read_simple_statement(text, wording, say, may_guess_subject)
    return _read_conjunction(text, wording, say, may_guess_subject) if inferences is None else inferences


def _read_positions(text: str, wording: Wording, say: Stating) -> list[Constraint] | None:
    """Reads "p0[4] == p0[7] == '-', and all other p0[i]'s are digits", and rows that carry on each other's order."""
    with suppress(Misfit):
        if re.fullmatch(r"the first \w+ (?:of|in) each row is greater than the last \w+ of the previous row", text):
            return [say.sorted_grid(each, "through") for each in say.subjects if say.is_grid(each)]
        if found := re.fullmatch(r"((?:p\d+\[\d+\] == )+)(#\d+#),? and all other \S+ are (.*)", text):
            subject, positions = (
                subject_of(found[1].partition("[")[0]),
                list(map(int, re.findall(r"\[(\d+)", found[1]))),
            )
            marks, others = (alphabet_of(each, wording) for each in (found[2], found[3]))
            if marks and others:
                rest = say.letters_at(subject, others, positions, is_elsewhere=True)
                return [say.letters_at(subject, marks, positions), rest]
    return None


def _read_simple_statement(
    text: str, wording: Wording, say: Stating, may_guess_subject: bool
) -> list[Inference] | None:
    """Reads "each element of p0 is positive"."""
    for pattern, replacement in _PLAINER.items():
        text = re.sub(pattern, replacement, text)
    if (verb := _VERB.search(text)) is None:
        return None
    words, predicate = text[: verb.start()].strip(), text[verb.start() :]
    words = re.split(r", (?=the|all|each)", words)[-1]
    if _FILLER.sub("", re.sub(rf"{REFERENCE}|{FOREIGN}(?:\[\w+\])*|\bsum of", "", words)):
        return None
    for subjects in _subjects(words, say, may_guess=may_guess_subject):
        with suppress(Misfit, BadFormula):
            return _read_predicate(predicate, Topic(say, wording, subjects, words))
    return None


def read_clauses(wording: Wording, say: Stating, *, may_guess_subject: bool) -> Iterator[Inference]:
    """Reads those clauses of a longer sentence that are statements, such as "and `shift` is from 0 to 25"."""
    unconditional = re.split(
        r"\b(?:if|when|whether|unless|otherwise|returns?|prints?|such that|for example)\b", wording.text
    )[0]
    if clauses := re.split(
        r": |; |,(?: and| but| where)? (?=(?:the |each )?[\w[\]]+ (?:is|are|consists|contains|has|will)\b)",
        unconditional,
    )[1:]:
        for clause in (unconditional[: unconditional.index(clauses[0])], *clauses):
            text = re.sub(r"(?:,? (?:and|but|where)|[,:;])? $", "", clause)
            yield from read_statement(text, wording, say, may_guess_subject=may_guess_subject) or ()


def _read_conjunction(text: str, wording: Wording, say: Stating, may_guess: bool) -> list[Inference] | None:
    """Reads "p0 is sorted and p1 is positive", or "p0 is sorted and has no duplicates"."""
    for joint in re.finditer(r",? and (?:that )?|, ", text):
        first, second = text[: joint.start()], text[joint.end() :]
        if (verb := _VERB.search(first)) and _VERB.search(second):
            second = first[: verb.start()] + second if _VERB.match(second) else second
            if (head := _read_simple_statement(first, wording, say, may_guess)) is not None:
                tail = read_statement(second, wording, say, may_guess_subject=may_guess)
                return None if tail is None else head + tail
    return None


def _read_predicate(predicate: str, topic: Topic) -> list[Inference]:
    """Raises Misfit or BadFormula."""
    listing = _CONSISTS.search(predicate) or _IS.match(predicate)
    if listing and not _FILLER.sub("", predicate[: listing.start()]) and not topic.mentions("sum of"):
        with suppress(Misfit):
            is_whole_value = listing.re is _IS and not topic.mentions("characters?|letters?")
            alphabets = [
                made_of(topic, each, listing["list"], is_whole_value=is_whole_value) for each in topic.subjects
            ]
            return [Inference(alphabet, "invalid|other character") for alphabet in alphabets]
    inferences: list[Inference] = []
    rest = predicate
    for each in PHRASES:
        while found := each.pattern.search(rest):
            claims = [claim for subject in topic.subjects for claim in each.meaning(topic, subject, found)]
            inferences += (Inference(claim, each.opposite) for claim in claims)
            rest = f"{rest[: found.start()]},{rest[found.end() :]}"
    if re.search(r"(?:positive|non-negative) (?:whole )?\w+s$", predicate):  # Of some unit, such as dollars.
        rest = rest.rpartition(" ")[0]
    rest = re.sub(r"\bnumbers? of [a-z]+$", "", rest) if inferences else rest
    if _FILLER.sub("", rest) or (not inferences and re.search(r"valid|contain|consist", rest)):
        raise Misfit
    return inferences


def read_introductions(
    wording: Wording, say: Stating, *, may_guess_subject: bool, is_opening: bool
) -> Iterator[Inference]:
    """Reads "takes a sorted array and a positive int" for whatever it can tell. The rest is no promise."""
    for words in _introductions(wording.text, is_opening=is_opening):
        if re.search(r"(?<!that )(?<!which )\b(?:is|are)\b", _ASIDE.split(words)[0]):
            yield from read_statement(words, wording, say, may_guess_subject=False) or ()
            continue
        described, *aside = _ASIDE.split(words, maxsplit=1)
        for subjects in list(_introduced(described, say, may_guess=may_guess_subject))[:1]:
            yield from _read_qualities(described, Topic(say, wording, subjects, described))
        for clause in re.findall(r"\bwhere (.*)", words) if aside else ():
            yield from read_statement(clause, wording, say, may_guess_subject=False) or ()
            if re.search("[<>]", clause):
                yield Inference(clause.strip("(), "), "range|outside|invalid")
        if re.search(r"\b(?:is|returns?|gives?|prints?) \S+ for\b", wording.text):  # It is one case of a rule.
            continue
        for formula in re.findall(rf"\(((?:[^()]|\(\))*(?:{RELATION})(?:[^()]|\(\))*)\)", described):
            yield Inference(formula, "range|outside|invalid")


def _introductions(text: str, *, is_opening: bool) -> Iterator[str]:
    """The words about each input."""
    start = _INTRODUCTION.search(text)
    if start and not re.search(r"\b(?:if|when|unless|for example)\b", text[: start.start()]):
        inputs = _END_OF_INPUTS.split(text[start.end() :], maxsplit=1)[0]
        yield from (part.strip(" ,") for part in _NEXT_INPUT.split(inputs))
    elif is_opening:
        unconditional = re.split(r"\b(?:if|when|unless|otherwise|stores?|keeps?|normali\w+|simplif\w+)\b", text)[0]
        for part in _MENTION.split(unconditional)[1:]:
            yield re.split(r":|\b(?:that|which|is|are|to|and|as)\b(?! \d)", _END_OF_INPUTS.split(part)[0])[0].strip(
                " ,"
            )


def _read_qualities(words: str, topic: Topic) -> Iterator[Inference]:
    if listing := _CONSISTS.search(words) or re.search(r"\b(?:string|word)s?(?: p\d+)? of (?P<list>.*)", words):
        with suppress(Misfit):
            if "contain" not in listing[0] or "only" in listing[0]:
                alphabets = [
                    made_of(topic, each, _up_to_the_end_of_an_aside(listing["list"]), is_whole_value=False)
                    for each in topic.subjects
                ]
                yield from (Inference(alphabet, "invalid|other character") for alphabet in alphabets)
                words = words[: listing.start()] + "".join(re.findall(r" separated by .*", words))
    if re.search(r"(?<!non-)negative", words) and "positive" in words:
        return
    for each in PHRASES:
        for found in each.pattern.finditer(words):
            is_sure = not _NOT_SURE.search(words[: found.start()]) and not words[found.end() :].startswith(" or ")
            is_sure = is_sure and not words[: found.start()].endswith("but ")  # "A quarter of it, but at most 35".
            with suppress(Misfit, BadFormula):
                claims = [claim for subject in topic.subjects for claim in each.meaning(topic, subject, found)]
                yield from (Inference(claim, each.opposite) for claim in claims if is_sure)
                words = words.replace(found[0], "," * len(found[0]), 1)


def _up_to_the_end_of_an_aside(words: str) -> str:
    return words if "(" in words else words.partition(")")[0]


def _introduced(words: str, say: Stating, *, may_guess: bool) -> Iterator[Sequence[Subject]]:
    """A name counts unless it follows a word such as "length", and so only measures the input."""
    names = re.sub(r"\([^()]*\)|(?:length|size|than|to|between|from|most|least|in|range) \[?p\d+.*", "", words)
    names = re.sub(rf"p\d+(?: ?x ?|-by-| by )\w+|(?<=of )p\d+(?= (?:\w+ )?(?:{_NOUNS}))", "", names)
    if FOREIGN in names or re.search(REFERENCE, names):
        yield from _subjects(names, say, may_guess=False)
    elif head := re.search(rf"\b(?:{SEQUENCE_NOUNS})\b", re.split(r" of ", words)[0]) or re.search(
        rf"\b(?:{_NOUNS})\b", words
    ):
        yield from _subjects(head[0], say, may_guess=may_guess)


def _subjects(words: str, say: Stating, *, may_guess: bool) -> Iterator[Sequence[Subject]]:
    """What the words may stand for, the likeliest first. A noun in the singular must fit one parameter alone."""
    if named := [subject_of(reference) for reference in re.findall(REFERENCE, words)]:
        yield named
    if named or FOREIGN in words or not may_guess:
        return
    by_sort = {sort: [each for each in say.subjects if say.sort(each) == sort] for sort in ("sequence", "string")}
    numbers = [each for each in say.subjects if say.sort(each) in ("whole", "real")]
    texts = [each for each in say.subjects if say.sort(say.leaf(each)) in ("string", "char")]
    for nouns, candidates in (
        (SEQUENCE_NOUNS, [by_sort["sequence"]]),
        (STRING_NOUNS, [by_sort["string"], texts]),
        (r"characters?|chars?|letters?", [texts]),
        (NUMBER_NOUNS, [by_sort["sequence"], numbers] if re.match("all|each|every", words) else [numbers]),
        (ELEMENT_NOUNS, [by_sort["sequence"]]),
        (rf"{INPUT_NOUNS}|it|they|both", [say.subjects, by_sort["sequence"], by_sort["string"], numbers]),
    ):
        if noun := re.search(rf"\b(?:{nouns})\b", words):
            is_plural = noun[0].endswith("s") or re.search(r"\b(?:they|both|all|each|every)\b", words)
            yield from (each for each in candidates if len(each) == 1 or (each and is_plural))
            return
