"""Reads what a sentence says of an input in passing, as in "the seats (n is at least 1)", whatever else it says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from questioner.engine.authoring.description.statements import Inference, read_statement
from questioner.engine.authoring.description.wording import FOREIGN, REFERENCE, Wording
from questioner.engine.inputs.domain.quantities import words_in
from questioner.engine.inputs.domain.stating import Stating

_CONDITIONAL = re.compile(
    r"\b(?:if|when|whenever|whether|unless|until|while|otherwise|such that|so that|for example|suppose|true|false"
    r"|checks?|ensures?|make sure|must|should|invalid|valid)\b"
)
_OF_THE_ANSWER = re.compile(r"\b(?:returns?|returning|prints?|gives?|yields?|counts?|finds?|how many|those)\b")
_BRACKETS = re.compile(r" \(([^()]*)\)")
_A_CLAUSE_FOLLOWS = r"(?=(?:[\w\[\]]+ ){1,3}(?:is|are|has|have|can|may|will)\b)"
_BETWEEN_CLAUSES = re.compile(
    rf": |; |, (?:so|which) |(?:, (?:and |but |where )?|(?<!p\d) (?:and|but|where) ){_A_CLAUSE_FOLLOWS}"
)
"""Not at every comma, since half of a list of letters would be a false constraint."""
_CLAUSE = re.compile(r"(?P<subject>[\w\[\] ]+?) (?P<verb>is|are|will|has|have|contains?|can(?:not)?)\b(?P<rest>.*)")
_ATTACHING = re.compile(r"\b(?:of|for|in|on|at|to|from|with|by|than|per|that|which|who|no|some|not|after|before)\b")
_BARE_RANGE = re.compile(r"-?\d+ (?:to|through) \d+")
_MOST_WORDS_OF_A_NAME = 3
_HOW_MANY = re.compile(r"there (?:is|are|will) (?:always )?(?:be )?(?:always )?(at least|at most|exactly) (\d+) (\w+)$")
_CODE = r"-?\d+ (?:is |means |stands |marks |represents |= )?(?:for )?(?:an? )?[a-z]+(?: [a-z]+){0,2}?"
_FIRST_CODE = r"(?<![\w.])(?=-?\d+ (?:is|means|for|stands|marks|represents|=) )"
_CODES = re.compile(rf"{_FIRST_CODE}{_CODE}(?:(?:,? and |,? or |, ){_CODE})+(?=$|[,)])")


class Remark(NamedTuple):
    statement: str
    may_define: bool = False
    """As "a strong password has 8 characters" does, which is not said of every password."""


def read_remarks(wording: Wording, say: Stating) -> Iterator[Inference]:
    text = _with_nouns_linked(_CONDITIONAL.split(wording.text)[0], say)
    for remark in (
        *_in_brackets(text, say),
        *_in_clauses(_BRACKETS.sub("", text), say),
        *_codes(text, say),
        *_rows(text, say),
    ):
        for inference in read_statement(remark.statement, wording, say, may_guess_subject=False) or ():
            yield inference._replace(is_doubtful=remark.may_define)


def _with_nouns_linked(text: str, say: Stating) -> str:
    """The word "fees" may be `battery_fee`, and "each mark" an element of `marks`."""
    nouns = ["".join(words_in(name)[-1:]).removesuffix("s") for name in say.names]
    for at, noun in enumerate(nouns):
        if nouns.count(noun) == 1 and len(noun) > 2:
            text = re.sub(rf"\b{noun}s?\b(?= (?:is|are|has|have|will|can|and)\b| \()", f"p{at}", text)
    return text


def _in_brackets(text: str, say: Stating) -> Iterator[Remark]:
    """Without a subject, they are about the input that was named last, unless the answer has been spoken of since."""
    for found in _BRACKETS.finditer(text):
        if _CLAUSE.match(found[1]):
            yield from _in_clauses(found[1], say)
        elif named := list(re.finditer(REFERENCE, before := text[: found.start()])):
            since = before[named[-1].end() :]
            is_of_a_number = re.search(r"\b\d+\b(?!#)|positive|negative", found[1])
            is_cut_off = re.search(r"[,)]| and ", since) or re.search(r"\b(?:return|print)", before)
            if not since or (is_of_a_number and not is_cut_off):
                yield Remark(f"{named[-1][0]} is {'from ' * bool(_BARE_RANGE.fullmatch(found[1]))}{found[1]}")


def _in_clauses(text: str, say: Stating) -> Iterator[Remark]:
    for clause in _BETWEEN_CLAUSES.split(_OF_THE_ANSWER.split(text)[0]):
        if counted := _HOW_MANY.match(clause):
            yield Remark(_as_a_length(*counted.groups(), say=say))
        elif (found := _CLAUSE.match(clause)) and not _ATTACHING.search(found["subject"]):
            yield from _of_each_input(found["subject"], found["verb"], found["rest"])


def _as_a_length(comparison: str, count: str, things: str, *, say: Stating) -> str:
    """Whatever there are at least three of, it takes three elements of the only list to hold them."""
    sequences = [each for each in say.subjects if say.sort(each) == "sequence"]
    is_unnamed = not re.fullmatch(rf"{REFERENCE}|{FOREIGN}", things)
    if is_unnamed and comparison == "at least" and len(sequences) == 1 and not say.is_grid(sequences[0]):
        things = say.term(sequences[0])
    return f"{things} has {comparison} {count} elements"


def _of_each_input(subject: str, verb: str, rest: str) -> Iterator[Remark]:
    """In "quiz p0 and bonuses are positive", only p0 is known. What merely *can* be so rules nothing out."""
    if verb == "can" and not re.match(r" (?:only|never|not|be anything) ", rest):
        return
    verb = {"can": "is", "cannot": "is not"}.get(verb, verb)
    for words in map(str.split, subject.split(" and ")):
        if 0 < len(words) <= _MOST_WORDS_OF_A_NAME and re.fullmatch(REFERENCE, words[-1]):
            yield Remark(f"{words[-1]} {verb}{rest}", may_define=len(words) > 1)


def _rows(text: str, say: Stating) -> Iterator[Remark]:
    grids = list(filter(say.is_grid, say.subjects))
    if len(grids) == 1 and re.search(r"\bat least 1 row\b", _OF_THE_ANSWER.split(text)[0]):
        yield Remark(f"{say.term(grids[0])} is not empty")


def _codes(text: str, say: Stating) -> Iterator[Remark]:
    """As in "0 for free and 1 for taken", which is about the only grid or list of whole numbers."""
    holders = [each for each in say.subjects if say.sort(each) == "sequence" and say.sort(say.leaf(each)) == "whole"]
    if len(holders) == 1 and (found := _CODES.search(re.split(r"\b(?:return|print)", text)[0])):
        codes = " or ".join(re.findall(r"-?\d+", found[0]))
        yield Remark(f"{say.term(say.leaf(holders[0]))} is {codes}")
