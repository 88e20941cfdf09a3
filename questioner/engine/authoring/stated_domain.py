"""The constraints that an author has stated, by annotations and in the description."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from questioner.engine.authoring.description.constraints import read_constraints
from questioner.engine.authoring.description.examples import Example
from questioner.engine.inputs.domain.fitting import Constraints, parameters_of
from questioner.engine.inputs.domain.formulas import relations_of
from questioner.engine.inputs.domain.stating import Stating
from questioner.model.domain import Constraint, Domain, Formula, Letters, Subject
from questioner.model.interface import Interface, Operation

_EITHER_CASE = re.compile(
    r"(?i)(?:either|any|mixed|both|ignor\w+(?: the)?|regardless of) case|case[ -]insensitiv"
    r"|case does(?:n't| not) matter|(?:sometimes|may|might|can)\b[^.]*\b(?:lower|upper)[ -]?case"
)


class Design(NamedTuple):
    """What the control file's code says of a question."""

    interface: Interface
    declared: Mapping[int, Sequence[Constraint]]
    """By operation, the constraints of annotations or hints."""


class Stated(NamedTuple):
    domain: Domain
    unclear: list[str]
    """The promises that cannot be honoured."""
    doubtful: dict[int, list[Constraint]]
    """By operation, what the description may or may not mean of every input."""


def read_domain(description: str, design: Design, examples: Sequence[Example]) -> Stated:
    interface = design.interface
    described, unclear, tied, doubtful = read_constraints(description, interface)
    by_operation = {}
    for index, operation in enumerate(interface.operations):
        constraints = list(design.declared.get(index, ()))
        own_examples = [example for example in examples if example.step.operation == index]
        for stated in described.get(index, ()):
            if constraint := _agreeing(_in_either_case(stated, operation, description), operation, own_examples):
                constraints.append(constraint)
            elif stated.origin == "promise":
                unclear.append(f"{stated.sentence.rstrip('.')} (so it was read, but an example breaks that)")
        if not re.search(r"(?i:null)|\bNone\b", description):
            constraints += _not_null(operation, constraints)
        generated = {at for at, shape in enumerate(operation.inputs) if interface.is_generated(shape)}
        by_operation[index] = tuple(
            each for each in _without_repeats(constraints) if not parameters_of(each) & generated
        )
    with_constructor = {index: tuple(_without_repeats(each)) for index, each in tied.items() if each}
    constrained = {index: each for index, each in by_operation.items() if each}
    for index, own in doubtful.items():
        own[:] = (_in_either_case(each, interface.operations[index], description) for each in own)
    return Stated(Domain(constraints=constrained, with_constructor=with_constructor), unclear, doubtful)


def _agreeing(constraint: Constraint, operation: Operation, examples: Sequence[Example]) -> Constraint | None:
    """An example is surer than our reading of a sentence. One that shows a refusal is outside on purpose."""
    steps = [example.step for example in examples if not example.throws]
    if all(map(Constraints(operation, [constraint]).admit, steps)):
        return constraint
    if isinstance(constraint, Letters) and constraint.origin == "promise" and not constraint.positions:
        values = (value for step in steps for value in step.arguments[constraint.subject.parameter].walk())
        shown = "".join(value.text for value in values if value.kind in ("string", "char"))
        return Stating(operation, "promise").letters(constraint.subject, constraint.letters + shown)
    return None


def _in_either_case(constraint: Constraint, operation: Operation, description: str) -> Constraint:
    """A description may list some letters, and only later say that their case does not matter."""
    if not isinstance(constraint, Letters) or constraint.origin == "promise" or not _EITHER_CASE.search(description):
        return constraint
    return Stating(operation, "description").letters(
        constraint.subject, constraint.letters + constraint.letters.swapcase()
    )


def _not_null(operation: Operation, constraints: Sequence[Constraint]) -> Iterator[Constraint]:
    """Whoever says that an array is sorted takes it to be there."""
    say = Stating(operation, "description")
    for position in sorted({at for each in constraints if each.origin != "annotation" for at in parameters_of(each)}):
        if not operation.parameters[position].is_primitive and position not in (*operation.not_null, *operation.linked):
            yield say.not_null(Subject(position))


def _without_repeats(constraints: Sequence[Constraint]) -> Iterator[Constraint]:
    """A description often says a thing twice, in prose and in a list."""
    said: set[str] = set()
    for constraint in constraints:
        claims = {constraint.model_dump_json(exclude={"sentence", "origin"})}
        if isinstance(constraint, Formula):
            claims = {min(str(each), str(each.mirrored())) for each in relations_of(constraint.text)}
        if not claims <= said:
            said |= claims
            yield constraint
