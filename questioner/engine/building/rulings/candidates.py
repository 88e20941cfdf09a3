"""The classes of input that need a ruling, each with what speaks against it, if anything does."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from questioner.engine.building.draft import Draft
from questioner.engine.building.rulings.described_values import is_a_name
from questioner.engine.building.rulings.input_uses import Uses, alphabets_counted_from, value_of
from questioner.engine.description.claims import Claim
from questioner.engine.description.cues import Cue, Cues, may_be_signed
from questioner.engine.description.normal_form import words_in
from questioner.engine.description.sentences import Sentence, sentences_of
from questioner.engine.domain.constraints import Stating
from questioner.engine.domain.fitting import parameters_of
from questioner.engine.domain.input_classes import InputClass, input_classes
from questioner.engine.feedback.transcript import clipped
from questioner.engine.inputs.plain_values import is_dict
from questioner.model.domain import Ruling, RulingSource, Scope, Standing, Subject
from questioner.model.operations import Operation

_ORDINARY_MOST = 10_000_000
_LEAST_CODES = 3
_ENDS_OF_A_RANGE = re.compile(
    r"^(?:lo(?:w|wer)?\w* (?:hi|upper)|min\w* max|(?:start|begin)\w* (?:end|stop)|from\w* to)"
)
_PLAIN_STRINGS = re.compile(r"(?i)\b(?:str(?:ing)?`?s|lines)\b")
_GRID = re.compile(r"\b(?:matrix|matrices|grid|board|image|columns?)\b")


class Candidate(NamedTuple):
    input_class: InputClass
    source: RulingSource | None = None
    """None if only what the solution does on it could keep it from counting."""
    reason: str = ""
    may_be_of_the_result: bool = False
    """As "distinct" is in "return the number of distinct words"."""


class Verdict(NamedTuple):
    standing: Standing
    source: RulingSource
    reason: str


def ruling_on(scope: Scope, input_class: InputClass, verdict: Verdict, draft: Draft) -> Ruling:
    return Ruling(
        scope=scope,
        constraint=input_class.excluded_by,
        kind=input_class.kind,
        members=input_class.members(Stating(draft.question.interface.signature_in(scope))),
        **verdict._asdict(),
    )


def stated(claim: Claim) -> Candidate:
    subject = getattr(claim.constraint, "subject", Subject(min(parameters_of(claim.constraint))))
    source: RulingSource = "promise" if claim.is_promise else "phrase"
    return Candidate(InputClass(claim.kind, subject, claim.constraint), source, quotation(claim.sentence))


def quotation(sentence: Sentence) -> str:
    return f'The description says: "{clipped(sentence.text.strip(), 160)}".'


def cued(cue: Cue) -> Candidate:
    said = quotation(cue.sentence) if cue.sentence else f"The description speaks of a {cue.words}."
    return Candidate(cue.input_class, "cue", f"{said} That may be meant to rule them out.", cue.may_be_of_the_result)


def of_a_quantity(input_class: InputClass) -> Candidate:
    return Candidate(input_class, "cue", "Going by what it is called, it is a quantity, as a count or a price is.")


class Suspects:
    """Of one scope, the classes that the description does not plainly rule out."""

    def __init__(self, signature: Operation, scope: Scope, cues: Cues, draft: Draft) -> None:
        self._signature, self._scope, self._cues, self._draft = signature, scope, cues, draft
        self._say = Stating(signature)

    def __iter__(self) -> Iterator[Candidate]:
        """Null comes first, since it would hide why the solution crashes on anything else."""
        stock = [
            each
            for each in input_classes(self._signature)
            if each.subject.parameter not in self._signature.domain.file_names or each.kind == "null"
        ]
        yield from (Candidate(each) for each in stock if each.kind == "null")
        cues = [each for each in self._cues.raised() if not self._is_found_out(each.input_class)]
        yield from map(cued, cues)
        for subject in (each for each in self._say.subjects if each.parameter not in self._signature.domain.file_names):
            yield from self._outside_its_codes(subject)
            yield from self._outside_its_alphabet(subject)
        for number in self._say.numbers:
            yield from self._unnatural(number)
        yield from self._reversed_ranges()
        yield from self._overlapping()
        yield from (self._suspected(each, cues) for each in stock if each.kind != "null")

    def _uses(self, subject: Subject) -> Uses:
        tree = self._draft.programs.reference_tree
        if self._scope.class_name:
            return Uses.of_field(tree, self._say.names[subject.parameter], subject.route)
        return Uses.of_parameter(tree, self._signature, subject)

    def _is_found_out(self, input_class: InputClass) -> bool:
        return input_class.kind == "unsorted" and self._uses(input_class.subject.each()).are_compared_with_each_other

    def _suspected(self, input_class: InputClass, cues: Sequence[Cue]) -> Candidate:
        kind, subject, constraint = input_class
        say, uses = self._say, self._uses(subject)
        if kind == "negative":
            if positive := [each for each in cues if each.input_class[:2] == ("not-positive", subject)]:
                return cued(positive[0]._replace(input_class=input_class))
            if uses.falls_through:
                return Candidate(input_class, "solution", f"The solution only uses it {uses.falls_through}.")
            if "digit" in words_in(self._cues.text) and not say.sized:
                return cued(Cue(input_class, "number's digits"))
        if kind == "past-the-end" and len(say.sized) == 1 and uses.position:
            (sequence,) = say.sized
            size = say.length(
                Subject(sequence.parameter, (0,)) if say.is_grid(sequence) and uses.is_a_column else sequence
            )
            if "<=" in constraint.sentence:
                within = say.compared(subject, f"<= {size}")
                return Candidate(InputClass(kind, subject, within), "solution", "The solution uses it as a position.")
            if uses.position == "index":  # A search of an empty sequence starts at 0 too.
                within = say.compared(subject, f"< max(1, {size})")
                return Candidate(InputClass(kind, subject, within), "solution", "The solution uses it as an index.")
        if kind == "unequal-lengths" and uses.is_zipped:
            return Candidate(input_class, "solution", "The solution just stops at the end of the shorter one.")
        if kind == "empty" and say.sort(subject) == "string":
            return self._of_an_empty_text(input_class)
        if (kind == "ragged" or (kind == "empty" and subject.route)) and (grid := _GRID.search(self._cues.text)):
            return cued(Cue(input_class, grid[0]))
        return Candidate(input_class)

    def _of_an_empty_text(self, input_class: InputClass) -> Candidate:
        """A list of strings may hold one. A list of words or of cities does not."""
        subject = input_class.subject
        if subject.route and not _PLAIN_STRINGS.search(self._draft.control.description):
            return Candidate(input_class, "cue", "The description does not call them strings, and shows no empty one.")
        is_named = is_a_name(self._say.names[subject.parameter]) and "name" in self._cues.text
        return cued(Cue(input_class, "name")) if is_named else Candidate(input_class)

    def _unnatural(self, number: Subject) -> Iterator[Candidate]:
        """No price is -3, and nobody buys two billion eggs."""
        say, uses = self._say, self._uses(number)
        is_a_part = any(each is not None for each in number.route) and not is_dict(say.shapes[number.parameter])
        own = [name for name in uses.names if not (is_a_part and name == say.names[number.parameter])]
        natural = self._cues.natural_range(own if is_a_part else [say.names[number.parameter], *own])
        if natural is None and not number.route and self._is_measured_against_a_quantity(number, uses):
            natural = 0, None
        if natural is None:
            return
        least, most = natural
        if most is not None:
            yield of_a_quantity(InputClass("out-of-range", number, say.between(number, least, most)))
        elif least:
            yield of_a_quantity(InputClass("not-positive", number, say.compared(number, "> 0", "positive")))
        yield of_a_quantity(InputClass("negative", number, say.compared(number, ">= 0", "not negative")))
        if self._cues.names_members("negative", number):  # Then it is a number like any other.
            return
        ordinary = max(_ORDINARY_MOST, 10 * self._draft.programs.constants.largest_threshold)
        huge = InputClass("huge", number, say.compared(number, f"<= {ordinary}"))
        yield Candidate(huge, "convention", "Nobody expects so large a quantity.")

    def _is_measured_against_a_quantity(self, number: Subject, uses: Uses) -> bool:
        """Then it is one too, whatever it is called."""
        names, own = self._say.names, self._say.names[number.parameter]
        others = (names[each.parameter] for each in self._say.numbers if each != number and not each.route)
        compared = (each for each in others if each in uses.compared_with)
        return not may_be_signed([own]) and any(self._cues.natural_range([each]) for each in compared)

    def _reversed_ranges(self) -> Iterator[Candidate]:
        say = self._say
        for first, second in pairwise(each for each in say.numbers if not each.route):
            if _ENDS_OF_A_RANGE.search(f"{say.names[first.parameter]} {say.names[second.parameter]}".lower()):
                in_order = InputClass("reversed", first, say.compared(first, f"<= {say.term(second)}"))
                yield Candidate(in_order, "cue", "Going by what they are called, they are the two ends of a range.")

    def _overlapping(self) -> Iterator[Candidate]:
        """Is "aa" in "aaa" once, or twice?"""
        texts = [each for each in self._say.subjects if self._say.sort(each) == "string"]
        for part, text in permutations(texts, 2) if "overlap" not in self._draft.control.description.lower() else ():
            if self._uses(part).is_sought_throughout:
                input_class = InputClass("overlapping", part, self._say.no_overlaps(part, text))
                yield Candidate(input_class, "cue", "The description does not say whether copies may overlap.")

    def _outside_its_alphabet(self, subject: Subject) -> Iterator[Candidate]:
        is_text = self._say.sort(self._say.leaf(subject)) in ("string", "char")
        if is_text and (letters := alphabets_counted_from(self._draft.programs.reference_tree)):
            input_class = InputClass("other-characters", subject, self._say.letters(subject, letters))
            yield Candidate(
                input_class, "solution", "The solution does arithmetic on each character's place in an alphabet."
            )

    def _outside_its_codes(self, subject: Subject) -> Iterator[Candidate]:
        uses, sort = self._uses(subject), self._say.sort(subject)
        if not uses.is_only_a_code or self._signature.shape.type.unboxed.name == "boolean":
            return
        reason = "The solution only tests it for being one of some values."
        if sort == "whole":
            codes = sorted({each for each in map(value_of, uses.tests) if isinstance(each, int)})
            if len(codes) >= _LEAST_CODES and codes[-1] - codes[0] < len(codes):
                within = self._say.between(subject, codes[0], codes[-1])
                yield Candidate(InputClass("other-values", subject, within), "solution", reason)
        elif sort in ("string", "char") and (words := words_for(uses, self._draft.control.description)):
            words = [each for each in words if sort == "string" or len(each) == 1]
            yield Candidate(InputClass("other-values", subject, self._say.one_of(subject, words)), "solution", reason)


def words_for(uses: Uses, text: str) -> list[str]:
    """The codes that the solution tests for, and those that a text lists beside them. None unless there are several."""
    codes = [each for each in map(value_of, uses.tests) if isinstance(each, str)]
    lists = [each.split("/") for each in re.findall(r"\w+(?:/\w+)+", text)]
    lists += (re.findall(r"""["'`]([^"'`\s]+)["'`]""", each.text) for each in sentences_of(text))
    words = [*codes, *(word for each in lists if not set(codes).isdisjoint(each) for word in each)]
    if len(set(words)) < 2:
        return []
    cases = [str.lower, str.upper, str.title] if uses.ignores_case else []
    return list(dict.fromkeys([*words, *(case(word) for case in cases for word in words)]))
