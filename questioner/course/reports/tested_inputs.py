"""Which inputs a question tests, told from its rulings and held against its plan."""

from collections.abc import Iterator
from typing import NamedTuple

from questioner.model.domain import NotNull, Scope, Subject
from questioner.model.question import Question
from questioner.model.values import NULL


class RulingRow(NamedTuple):
    members: str
    counts: str
    reason: str
    excuses: int = 0


def ruling_rows(question: Question) -> Iterator[RulingRow]:
    """What the author supplies is tested whatever the rulings say."""
    authored = {step.operation for case in question.plan for step in case.steps if step.authored}
    for ruling in question.domain.rulings:
        counts = {"in": "Yes", "doubtful": "Not until you say so", "out": "No"}[ruling.standing]
        may_be_supplied = bool(authored) if ruling.scope.operation is None else ruling.scope.operation in authored
        if may_be_supplied and ruling.standing != "in" and ruling.kind != "filtered":
            counts = "Only if you supplied it"
        yield RulingRow(_within(ruling.scope, question) + ruling.members, counts, ruling.reason, ruling.excuses)
    yield from _nulls_without_a_ruling(question)


def _nulls_without_a_ruling(question: Question) -> Iterator[RulingRow]:
    """Only in Java does a type leave it open."""
    ruled = {
        (each.scope, each.constraint.subject)
        for each in question.domain.rulings
        if isinstance(each.constraint, NotNull)
    }
    for index, operation in enumerate(question.interface.operations if question.language == "java" else ()):
        calls = [step.arguments for case in question.plan for step in case.steps if step.operation == index]
        for at, (name, shape) in enumerate(zip(operation.parameter_names, operation.parameters, strict=False)):
            values = [value for arguments in calls for value in arguments[at : at + 1]]
            may_be_passed = NULL in values or any(each.is_drawn for each in values)
            if values and not (shape.is_primitive or may_be_passed or (Scope(index), Subject(at)) in ruled):
                yield RulingRow(f"{_within(Scope(index), question)}`{name}` is `null`", "No", "No test passes it.")


def _within(scope: Scope, question: Question) -> str:
    interface, owner = question.interface, scope.class_name
    if scope.operation is not None and sum(bool(each.inputs) for each in interface.operations) > 1:
        owner = interface.operations[scope.operation].name
    return f"In {owner}, " if owner else ""


def count_of_fixed_inputs(question: Question) -> int:
    """Beside a random generator's, the plan does not tell them apart."""
    operations = question.interface.operations
    listed = {at for at, each in enumerate(operations) if each.domain.fixed is not None and each.domain.random is None}
    steps = (step for case in question.plan for step in case.steps)
    return len({(step.operation, step.inputs) for step in steps if step.authored and step.operation in listed})
