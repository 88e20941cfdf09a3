"""How a mutator is declared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from mutators.syntax import Edit, Node

Examples = Mapping[str, Sequence[str]]
"""Code, and every mutant made of it. An empty list is a near miss."""
Mutate = Callable[[Node], Iterable[Edit]]


@dataclass(frozen=True)
class Mutator:
    name: str
    kinds: tuple[str, ...]
    mutate: Mutate
    examples: Mapping[str, Examples]
    """For each language that it applies to."""
    extra: bool
    """Upstream does not use it, so its survivors are listed without failing a build."""

    def edits(self, node: Node) -> Iterable[Edit]:
        return self.mutate(node) if node.kind in self.kinds and node.tree.language in self.examples else ()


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
    A mutator applies to each language for which it has examples.
    """

    def register(mutate: Mutate) -> Mutate:
        shared = both or {}
        examples = {"java": {**shared, **(java or {})}, "kotlin": {**shared, **(kotlin or {})}, "python": python}
        name = mutate.__name__.replace("_", "-")
        CATALOGUE[name] = Mutator(name, kinds, mutate, {key: each for key, each in examples.items() if each}, extra)
        return mutate

    return register
