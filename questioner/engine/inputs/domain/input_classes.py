"""The classes of input that a description often leaves out without saying so."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from questioner.engine.inputs.domain.stating import Stating
from questioner.model.domain import Constraint, Subject
from questioner.model.interface import Operation

Kind = Literal[
    "null",
    "negative",
    "zero",
    "empty",
    "spacing",
    "ragged",
    "oblong",
    "unequal",
    "beyond",
    "negative element",
    "repeats",
    "unsorted",
    "undescribed",
    "unnatural",
    "vast",
    "nameless",
]


class InputClass(NamedTuple):
    kind: Kind
    subject: Subject
    excluded_by: Constraint
    """Its members are the inputs that break this."""


def input_classes(operation: Operation) -> Iterator[InputClass]:
    """Of two that overlap, the smaller comes first."""
    say = Stating(operation, "solution")
    sized = [each for each in say.subjects if say.sort(each) in ("sequence", "string")]
    for subject in say.subjects:
        is_exempt = subject.parameter in (*operation.not_null, *operation.linked)  # Null is the empty structure.
        if not operation.parameters[subject.parameter].is_primitive and not is_exempt:
            yield InputClass("null", subject, say.not_null(subject))
        if say.sort(subject) == "whole":
            yield from _of_a_number(say, subject, sized)
        elif subject in sized:
            yield from _of_a_sequence(say, subject)
    for first, second in combinations(sized, 2):
        yield InputClass("unequal", second, say.same_length(first, second))


def _of_a_number(say: Stating, number: Subject, sized: list[Subject]) -> Iterator[InputClass]:
    yield InputClass("negative", number, say.compared(number, ">= 0", "not negative"))
    yield InputClass("zero", number, say.compared(number, "!= 0", "not 0"))
    for sequence in sized:
        for symbol in ("<=", "<"):
            yield InputClass("beyond", number, say.compared(number, f"{symbol} {say.length(sequence)}"))


def _of_a_sequence(say: Stating, sequence: Subject) -> Iterator[InputClass]:
    yield InputClass("empty", sequence, say.not_empty(sequence))
    if say.sort(sequence) == "string":
        yield InputClass("spacing", sequence, say.single_spaces(sequence))
    if say.is_grid(sequence):
        yield InputClass("empty", sequence.each(), say.not_empty(sequence.each()))
        yield InputClass("ragged", sequence, say.rectangular(sequence))
        yield InputClass("oblong", sequence, say.square(sequence))
    if say.sort(sequence) == "sequence" and say.sort(say.leaf(sequence)) in ("whole", "real"):
        yield InputClass("negative element", sequence, say.compared(sequence, ">= 0", "not negative"))
    if say.sort(sequence) == "sequence" and say.sort(sequence.each()) in ("whole", "real", "string", "char"):
        yield InputClass("repeats", sequence, say.distinct(sequence))
        yield InputClass("unsorted", sequence, say.sorted(sequence))
