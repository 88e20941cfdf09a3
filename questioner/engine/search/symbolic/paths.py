"""The state of one path through bytecode, and the claim that two sets of paths can end differently."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import z3

from questioner.engine.execution.bytecode import Method
from questioner.engine.search.symbolic.terms import SORTS, Term, is_wide, kind_of

Local = tuple[int, str]
"""A slot, and the kind of value in it."""
LOOP_IN_AN_EXPRESSION = "a loop stands inside an expression"


class Unsupported(Exception):
    """The code is beyond the model. The message says how, to an author."""


@dataclass
class Frame:
    method: Method
    at: int = 0
    locals: dict[Local, Term] = field(default_factory=dict)
    stack: list[Term | None] = field(default_factory=list)
    """In words: None is the second half of a long or a double."""

    def local(self, local: Local) -> Term:
        """One that was set before the path began is any value at all."""
        return self.locals[local] if local in self.locals else z3.Const(f"local {local}", SORTS[local[1]])

    def push(self, term: Term) -> None:
        self.stack += [term, None] if is_wide(term) else [term]

    def pop(self, count: int) -> list[Term]:
        if len(self.stack) < count:
            raise Unsupported(LOOP_IN_AN_EXPRESSION)
        terms = []
        for _ in range(count):
            top = self.stack.pop()
            terms.append(self.stack.pop() if top is None else top)  # None is the second slot of a long or double.
        return terms[::-1]


@dataclass
class Path:
    frames: list[Frame]
    heap: dict[str, Term]
    """Each field and each kind of array, and under "world" the history of every call that was not followed."""
    condition: Term = field(default_factory=lambda: z3.BoolVal(True))
    overflows: list[Term] = field(default_factory=list)
    turns: list[tuple[int, int, int]] = field(default_factory=list)
    """The line, position and target of each branch taken."""
    steps: int = 0
    hard_terms: int = 0
    loops_entered: frozenset[int] = frozenset()

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    def forked(self, condition: Term) -> Path:
        frames = [replace(frame, locals=dict(frame.locals), stack=list(frame.stack)) for frame in self.frames]
        fork = replace(self, frames=frames, condition=self.condition & condition)
        fork.heap, fork.overflows, fork.turns = dict(self.heap), list(self.overflows), list(self.turns)
        return fork


class Ending(NamedTuple):
    """`how` is "return", "throw", an exception that the JVM raises, or "loop N" on reaching the Nth loop's head."""

    how: str
    values: list[Term]
    path: Path

    @property
    def condition(self) -> Term:
        return self.path.condition


def any_of(endings: Iterable[Ending]) -> Term:
    return z3.Or(*(ending.condition for ending in endings))


def can_differ(ours: Sequence[Ending], theirs: Sequence[Ending], live: Mapping[str, Sequence[Local]]) -> Term:
    """Within each list the conditions exclude each other. `live` gives the locals that matter at each loop."""
    differences = []
    for how in sorted({ending.how for ending in (*ours, *theirs)}):
        groups = [[ending for ending in endings if ending.how == how] for endings in (ours, theirs)]
        differences.append(any_of(groups[0]) != any_of(groups[1]))
        if all(groups):
            states = zip(*(_merged(group, live.get(how, ())) for group in groups), strict=True)
            differences.append(z3.And(any_of(groups[0]), z3.Or(*(z3.Not(a == b) for a, b in states if not a.eq(b)))))
    return z3.Or(*differences)


def _merged(endings: Sequence[Ending], live: Sequence[Local]) -> list[Term]:
    def state(ending: Ending) -> list[Term]:
        return [*ending.values, *ending.path.heap.values(), *map(ending.path.frames[0].local, live)]

    merged = state(endings[0])
    for ending in endings[1:]:
        pairs = zip(state(ending), merged, strict=True)
        merged = [old if new.eq(old) else z3.If(ending.condition, new, old) for new, old in pairs]
    return merged


def live_locals(method: Method) -> list[set[Local]]:
    """Before each instruction, the locals that may be read before they are next written."""
    live: list[set[Local]] = [set() for _ in method.code]
    is_settled = False
    while not is_settled:
        is_settled = True
        for at, (mnemonic, *operands) in reversed(list(enumerate(method.code))):
            needed = set().union(*(live[successor] for successor in method.successors(at)))
            if mnemonic[1:] == "STORE":
                needed = {local for local in needed if local[0] != operands[0]}
            elif mnemonic[1:] in ("LOAD", "INC"):
                needed.add((operands[0], kind_of(mnemonic)))
            is_settled &= needed == live[at]
            live[at] = needed
    return live
