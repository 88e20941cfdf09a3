"""Puts a domain into words."""

from collections.abc import Callable, Iterator

from questioner.engine.domain.constraints import Stating, listed
from questioner.engine.domain.fitting import Constraints, parameters_of
from questioner.model.domain import NotNull, Scope
from questioner.model.question import Question
from questioner.model.shapes import CONSTRUCTOR, TypeShape
from questioner.model.values import NULL

_FORMS = {
    "full": "has no node with just one child",
    "complete": "is a complete tree",
    "perfect": "is a perfect tree",
    "looping": "may have a cycle",
    "circular": "is circular",
    "graph": "may have cycles",
    "undirected": "is an undirected graph",
    "inside": "is a node of the first argument",
    "joined": "may share its last nodes with the first argument",
}
_OF_RIVALS = {
    "command": "Only the commands that the description names are typed.",
    "reversed": "A range that is typed does not end below its start.",
    "tie": "Where several answers are equally good, any of them will do.",
    "accepted": "A few inputs are not tested, because the description allows more than one answer for them.",
}


def sentences_for(question: Question, type_name: Callable[[TypeShape], str]) -> Iterator[str]:
    """Of a question that has its plan, so that nothing is said to be tested which is not."""
    interface, domain = question.interface, question.domain
    operations = {at: each for at, each in enumerate(interface.operations) if not each.shape.omitted}
    told = {at: list(_about(at, question, type_name)) for at in operations}
    has_several = sum(bool(each.inputs or told[at]) for at, each in operations.items()) > 1
    for index, operation in operations.items():
        name = "the constructor" if operation.shape.name == CONSTRUCTOR else f"`{operation.shape.written_name}`"
        name += f" of `{operation.owner.name.rpartition('$')[2]}`" if operation.owner and not operation.is_given else ""
        needs_naming = told[index] and (has_several or not operation.inputs)
        yield from [f"In {name}: {' '.join(told[index])}"] if needs_naming else told[index]
    for scope, constraints in domain.constraints.items():
        if scope.class_name:
            yield f"In each `{scope.class_name}`: {' '.join(each.sentence for each in constraints)}"
    rivalled = {each.kind for each in domain.rulings if each.rival and each.standing != "in"}
    yield from (sentence for kind, sentence in _OF_RIVALS.items() if kind in rivalled)
    arithmetic = (each for each in domain.rulings if each.kind == "arithmetic")
    yield from (f"Inputs on which {each.members} are not tested." for each in arithmetic)


def _about(index: int, question: Question, type_name: Callable[[TypeShape], str]) -> Iterator[str]:
    interface, domain = question.interface, question.domain
    operation, say = interface.operations[index], Stating(interface.operations[index])
    if operation.domain.random is not None:
        yield "The author chose which inputs are tested."
        return
    steps = [step for case in question.plan for step in case.steps if step.operation == index]
    tied = domain.constraints.get(Scope(index, True), [])
    stated = [each for each in domain.of(index) if not isinstance(each, NotNull) or each.subject.route]
    yield from dict.fromkeys(each.sentence for each in (*tied, *stated))
    constrained = {at for each in stated for at in parameters_of(each)}
    by_type: dict[str, list[str]] = {}
    nullable = []
    for subject in say.subjects if not operation.shape.is_main else ():
        position, shape = subject.parameter, operation.parameters[subject.parameter]
        if interface.is_generated(shape):
            yield f"The author chose which values of {say.shown(subject)} are tested."
            continue
        if (linked := operation.domain.linked.get(position)) and linked.form in _FORMS:
            yield f"{say.shown(subject)} {_FORMS[linked.form]}."
        if name := operation.domain.file_names.get(position):
            yield f"{say.shown(subject)} names a file, such as `{name}`."
        elif not tied and position not in constrained:
            by_type.setdefault(type_name(shape), []).append(say.shown(subject))
        if any(step.arguments[position : position + 1] == (NULL,) for step in steps):
            nullable.append(say.shown(subject))
    for name, shown in by_type.items():
        yield f"{listed(shown)} {'is' if len(shown) == 1 else 'are'} any `{name}`."
    if nullable:
        yield f"{listed(nullable)} may be `null`."
    if operation.domain.filter:
        yield "Inputs that the description rules out are not tested."
    rule = Constraints(operation, stated)
    chosen = (step for step in steps if step.authored and len(step.inputs) == len(operation.inputs))
    if not all(rule.hold_for(rule.inputs_of(step)) for step in chosen):
        yield "A few inputs that the author chose are tested besides."
