"""The classes of input that a description often leaves out without saying so."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from questioner.engine.domain.constraints import Stating
from questioner.model.domain import Constraint, Subject
from questioner.model.operations import Operation

_MEMBERS = {
    "null": "{} is `null`",
    "negative": "{} is negative",
    "not-positive": "{} is 0 or negative",
    "zero": "{} is 0",
    "huge": "{} is huge",
    "empty": "{} is empty",
    "spacing": "{} has extra spaces",
    "ragged": "the rows of {} differ in length",
    "not-square": "{} is not square",
    "repeats": "{} has repeated values",
    "unsorted": "{} is not sorted",
    "past-the-end": "{} is past the end",
    "overlapping": "{} is empty, or overlaps a copy of itself where it is looked for",
    "refused": "the solution refuses the call",
    "layout": "some text is spaced or written oddly",
    "other-form": "{} is unlike the description's samples",
}
_DENIALS = {
    r"`(-?\d+) <= (\S+) <= (\d+)`": r"`\2` is outside \1 to \3",
    r"(`[^`]+`)": r"\1 is false",
    r"(`[^`]+`) holds (.*)": r"\1 does not hold \2",
    r"(.*) have the same length": r"\1 differ in length",
    r"A (\w+ on .*?) is (.*)": r"a \1 is not \2",
    r"(`[^`]+`) is (?!not )(.*)": r"\1 is not \2",
}


class InputClass(NamedTuple):
    kind: str
    subject: Subject
    excluded_by: Constraint
    """Its members are the inputs that break this."""

    def members(self, say: Stating) -> str:
        """In words, which can follow "when"."""
        if self.kind in ("refused", "layout"):
            return _MEMBERS[self.kind]
        if self.kind not in _MEMBERS or self.subject.parameter >= len(say.subjects):
            return _denial(self.excluded_by.sentence.rstrip("."))
        return _MEMBERS[self.kind].format(say.shown(self.subject).replace("Each ", "some "))


def _denial(sentence: str) -> str:
    for pattern, denial in _DENIALS.items():
        if found := re.fullmatch(pattern, sentence):
            return found.expand(denial)
    return f"it is not so that {sentence[0].lower()}{sentence[1:]}"


def input_classes(operation: Operation) -> Iterator[InputClass]:
    """Of two that overlap, the smaller comes first."""
    say = Stating(operation)
    for subject in say.subjects:
        # Null is the empty linked structure.
        is_exempt = subject.parameter in (*operation.domain.not_null, *operation.domain.linked)
        if not operation.parameters[subject.parameter].is_primitive and not is_exempt:
            yield InputClass("null", subject, say.not_null(subject))
    for number in say.numbers:
        yield InputClass("negative", number, say.compared(number, ">= 0", "not negative"))
    for subject in say.subjects:
        if say.sort(subject) in ("whole", "real"):
            yield InputClass("zero", subject, say.compared(subject, "!= 0", "not 0"))
        for sequence in say.sized if say.sort(subject) == "whole" else ():
            for symbol in ("<=", "<"):
                yield InputClass("past-the-end", subject, say.compared(subject, f"{symbol} {say.length(sequence)}"))
        if subject in say.sized:
            yield from _of_a_sequence(say, subject)
    for first, second in combinations(say.sized, 2):
        yield InputClass("unequal-lengths", second, say.same_length(first, second))


def _of_a_sequence(say: Stating, sequence: Subject) -> Iterator[InputClass]:
    yield InputClass("empty", sequence, say.not_empty(sequence))
    if say.sort(sequence) == "string":
        yield InputClass("spacing", sequence, say.single_spaces(sequence))
    if say.sort(sequence) == "sequence" and say.sort(sequence.each()) in ("sequence", "string"):
        yield InputClass("empty", sequence.each(), say.not_empty(sequence.each()))
    if say.is_grid(sequence):
        yield InputClass("ragged", sequence, say.rectangular(sequence))
        yield InputClass("not-square", sequence, say.square(sequence))
    if say.sort(sequence) == "sequence" and say.sort(sequence.each()) in ("whole", "real", "string", "char"):
        yield InputClass("repeats", sequence, say.distinct(sequence))
        yield InputClass("unsorted", sequence, say.sorted(sequence))
