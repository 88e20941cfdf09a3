"""Asks Z3 for arguments that take a branch, or that tell two programs apart. They are guesses until they are run."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import z3

from questioner.engine.domain.fitting import Constraints
from questioner.engine.execution.bytecode import Method, signature
from questioner.engine.execution.runtime import Program
from questioner.engine.search.symbolic.assumptions import of_bounded
from questioner.engine.search.symbolic.machine import Machine, entered
from questioner.engine.search.symbolic.model import Model
from questioner.engine.search.symbolic.paths import Ending, Unsupported, any_of, can_differ
from questioner.engine.search.symbolic.terms import SORTS, Term, character, length, narrowed, number, solve
from questioner.model.plan import Member
from questioner.model.shapes import Modifier
from questioner.model.values import Value, string

_EFFORT = 1_000_000
_LENGTHS = (1, 2, 3, 4)
_MOST_BRANCHES = 8
_MODEST = 10_000
_KINDS = {"Z": "boolean", "B": "byte", "S": "short", "I": "int", "J": "long", "C": "char"}
_STRING = "Ljava/lang/String;"

Arguments = tuple[Value, ...]
Target = tuple[Program, Member]


class _Input(NamedTuple):
    descriptor: str
    term: Term
    parts: list[Term]
    """The numbers that it is made of."""

    @property
    def kind(self) -> str:
        return "C" if self.descriptor == _STRING else self.descriptor[-1]

    def value(self, evaluate: Callable[[Term], Term]) -> Value:
        numbers = [evaluate(part).as_signed_long() for part in self.parts]
        as_atom: dict[str, Callable[[int], str | int]] = {"C": chr, "Z": bool}
        atoms = list(map(as_atom.get(self.kind, int), numbers))
        if self.descriptor == _STRING:
            return string("".join(map(str, atoms)))
        items = tuple(Value(_KINDS[self.kind], atom) for atom in atoms)
        return Value("array", _KINDS[self.kind], items) if self.descriptor[0] == "[" else items[0]


class Comparison(NamedTuple):
    guesses: list[Arguments]
    """At inputs on which two programs differ."""
    is_refuted: bool
    """There are none among short inputs, and every path was followed for the shortest."""


class _Exploration(NamedTuple):
    inputs: list[_Input]
    endings: list[list[Ending]]
    """By program."""
    facts: list[Term]
    is_complete: bool


def taking_branches(
    program: Program, member: Member, lines: Collection[int], domain: Constraints, steps: int
) -> Iterator[Arguments]:
    """For each way that a branch on these lines can go."""
    for inputs, (endings,), facts, _ in _explorations([(program, member)], domain, steps):
        turns = sorted({turn for ending in endings for turn in ending.path.turns if turn[0] in lines})
        for turn in turns[:_MOST_BRANCHES]:
            _, guess = _solution(inputs, [_cleanly([each for each in endings if turn in each.path.turns]), *facts])
            if guess is not None:
                yield guess


def compare(reference: Target, other: Target, domain: Constraints, steps: int) -> Comparison:
    guesses, verdicts, has_complete_check = [], set(), False
    for inputs, (ours, theirs), facts, is_complete in _explorations([reference, other], domain, steps):
        with suppress(z3.Z3Exception):  # The two return different types.
            verdict, guess = _solution(inputs, [_cleanly(ours), any_of(theirs), can_differ(ours, theirs, {}), *facts])
            verdicts.add(verdict)
            has_complete_check |= is_complete and bool(ours)
            guesses += [] if guess is None else [guess]
    return Comparison(guesses, verdicts == {"unsat"} and has_complete_check)


def _cleanly(endings: Sequence[Ending]) -> Term:
    return z3.Or(*(z3.And(ending.condition, z3.Not(z3.Or(*ending.path.overflows))) for ending in endings))


def _explorations(targets: Sequence[Target], domain: Constraints, steps: int) -> Iterator[_Exploration]:
    """For ever longer arrays and strings, until there are too many paths. Other types of parameter get none."""
    found = [program.bytecode[member.owner].methods.get(member.name + member.descriptor) for program, member in targets]
    methods = [method for method, (_, member) in zip(found, targets, strict=True) if method and not member.omitted]
    descriptors = signature(targets[0][1].descriptor)[0]
    are_known = all(each == _STRING or each.removeprefix("[") in _KINDS for each in descriptors)
    if len(methods) < len(targets) or not descriptors or not are_known:
        return
    model = Model([program.bytecode for program, _ in targets], has_other_code=True)
    for size in _LENGTHS if any(len(each) > 1 for each in descriptors) else [0]:
        inputs = [_input(position, descriptor, size, model) for position, descriptor in enumerate(descriptors)]
        facts = list(of_bounded(domain, [each.parts if len(each.descriptor) > 1 else each.term for each in inputs]))
        if z3.is_false(z3.simplify(z3.And(*facts))):
            continue
        lengths = [(length(each.term), number("I", size)) for each in inputs if len(each.descriptor) > 1]
        facts += (term == value for term, value in lengths)
        endings, is_complete = [], True
        for (program, _), method in zip(targets, methods, strict=True):
            machine = Machine(program.bytecode, model, is_exact=False, most_steps=steps)
            try:
                endings.append(machine.run(entered(method, _arguments(method, inputs)), lengths))
            except Unsupported:
                return
            if not endings[0]:
                return
            facts += machine.facts
            is_complete &= machine.is_complete
        yield _Exploration(inputs, endings, facts, is_complete)
        if not is_complete:
            return


def _arguments(method: Method, inputs: Sequence[_Input]) -> list[Term]:
    return [*([] if method.has(Modifier.STATIC) else [number("A", 255)]), *(each.term for each in inputs)]


def _input(position: int, descriptor: str, size: int, model: Model) -> _Input:
    reference, indices, kind = number("A", position + 1), [number("I", index) for index in range(size)], descriptor[-1]
    if descriptor == _STRING:
        return _Input(descriptor, reference, [character(reference, index) for index in indices])
    if descriptor[0] == "[":
        memory = model.heap.get(kind.replace("Z", "B"))
        parts = [number(kind, 65) if memory is None else memory[z3.Concat(reference, index)] for index in indices]
        return _Input(descriptor, reference, [narrowed(kind, part) for part in parts])
    term = narrowed(kind, z3.Const(f"argument {position}", SORTS[kind]))
    return _Input(descriptor, term, [term])


def _solution(inputs: Sequence[_Input], claims: list[Term]) -> tuple[str, Arguments | None]:
    """The solver's verdict, and its answer: modest numbers if there are any, and printable text."""
    letters = (part for each in inputs if each.kind == "C" for part in each.parts)
    printable = [z3.And(part >= ord(" "), part <= ord("~")) for part in letters]
    modest = [z3.And(part >= -_MODEST, part <= _MODEST) for each in inputs for part in each.parts]
    verdict, evaluate = solve([*claims, *printable], _EFFORT)
    if verdict == "unsat":
        return verdict, None
    modest_verdict, evaluate_modestly = solve([*claims, *printable, *modest], _EFFORT)
    if "sat" not in (verdict, modest_verdict):
        return verdict, None
    return "sat", tuple(each.value(evaluate_modestly if modest_verdict == "sat" else evaluate) for each in inputs)
