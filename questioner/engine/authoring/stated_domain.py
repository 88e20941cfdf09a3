"""The constraints that an author has stated, by annotations and in the description."""

from collections.abc import Iterator, Sequence

from questioner.engine.authoring.cleaning import declarations
from questioner.engine.authoring.declared_constraints import declared_constraints
from questioner.engine.authoring.description.constraints import read_constraints
from questioner.engine.authoring.description.examples import Example
from questioner.engine.authoring.members import annotated_members, members_of_type
from questioner.engine.authoring.question_files import QuestionFiles
from questioner.engine.inputs.domain.fitting import Constraints, parameters_of
from questioner.engine.inputs.domain.formulas import relations_of
from questioner.engine.inputs.domain.stating import Stating
from questioner.model.domain import Constraint, Domain, Formula, Letters, Subject
from questioner.model.interface import Interface, Operation
from questioner.model.shapes import Facts


def read_domain(
    authored: QuestionFiles, interface: Interface, control: Facts, examples: Sequence[Example]
) -> tuple[Domain, list[str]]:
    """Also returns the promises that cannot be honoured."""
    file = authored.control
    described, unclear, tied = read_constraints(file.description, interface)
    members = annotated_members(file.language.owners(control, authored.class_name), declarations(file))
    members += (member for name in interface.written_types for member in members_of_type(name, file, control))
    nodes = {(each.member.owner, each.shape.name, each.shape.descriptor): each.parameter_nodes for each in members}
    by_operation = {}
    for index, operation in enumerate(interface.operations):
        parameters = nodes.get((operation.member.owner, operation.shape.name, operation.shape.descriptor), [])
        constraints = list(declared_constraints(operation, parameters[: len(operation.shape.parameters)], file))
        own_examples = [example for example in examples if example.step.operation == index]
        for stated in described.get(index, ()):
            if constraint := _agreeing(stated, operation, own_examples):
                constraints.append(constraint)
            elif stated.origin == "promise":
                unclear.append(f"{stated.sentence.rstrip('.')} (so it was read, but an example breaks that)")
        if "null" not in file.description.lower():
            constraints += _not_null(operation, constraints)
        generated = {at for at, shape in enumerate(operation.inputs) if interface.is_generated(shape)}
        by_operation[index] = tuple(
            each for each in _without_repeats(constraints) if not parameters_of(each) & generated
        )
    with_constructor = {index: tuple(_without_repeats(each)) for index, each in tied.items() if each}
    constrained = {index: each for index, each in by_operation.items() if each}
    return Domain(constraints=constrained, with_constructor=with_constructor), unclear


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
