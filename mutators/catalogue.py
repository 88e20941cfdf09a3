"""How a mutator is declared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mutators.syntax import Edit, Node

Examples = Mapping[str, Sequence[str]]
"""Code, and every mutant made of it. An empty list is a near miss."""
Mutate = Callable[[Node], Iterable[Edit]]


class Rule(NamedTuple):
    kinds: tuple[str, ...]
    mutate: Mutate
    examples: Examples


@dataclass(frozen=True)
class Mutator:
    name: str
    rules: dict[str, Rule]
    """For each language that it applies to."""
    extra: bool
    """Upstream does not use it, so its survivors are listed without failing a build."""


CATALOGUE: dict[str, Mutator] = {}


def mutator(
    *kinds: str,
    both: Examples | None = None,
    java: Examples | None = None,
    kotlin: Examples | None = None,
    python: Examples | None = None,
    extra: bool = False,
) -> Callable[[Mutate], Mutate]:
    """Declares a function from a node of one of these kinds to edits, each of which makes one mutant.

    Examples are members, statements or expressions. The last two may use the variables `i`, `n` (int), `x` (double),
    `b`, `c` (boolean), `s`, `t` (String), `a` (int array) and `list` (of int). `both` are for Java and Kotlin.
    A function that has the name of an earlier one is that mutator's rule for another language.
    """

    def register(mutate: Mutate) -> Mutate:
        examples = {
            "java": {**(both or {}), **(java or {})},
            "kotlin": {**(both or {}), **(kotlin or {})},
            "python": python,
        }
        name = mutate.__name__.replace("_", "-")
        rules = CATALOGUE.setdefault(name, Mutator(name, {}, extra)).rules
        rules.update({language: Rule(kinds, mutate, each) for language, each in examples.items() if each})
        return mutate

    return register
