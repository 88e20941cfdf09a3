"""Matches an author's checks and preconditions to the operations that they are for."""

import ast
from collections.abc import Collection, Sequence

from questioner.engine.authoring.annotations import annotations_of
from questioner.engine.authoring.python.asked_code import Asked
from questioner.engine.execution.python.instrumenting import Function
from questioner.model.operations import Operation
from questioner.model.plan import MODULE, Member


def with_hooks(operations: Sequence[Operation], asked: Asked, stateful: Collection[str]) -> list[Operation]:
    """`stateful` are the classes whose objects the tests keep."""
    result = list(operations)
    for hook in asked.hooks:
        is_check = "Check" in asked.file.marks_on(hook)
        takes_object = _takes_object(hook)
        checks_object = is_check and takes_object and len(hook.args.args) == 1
        targets = _makers(hook, operations) if checks_object else _targets(hook, operations, asked, is_check=is_check)
        if not targets or (is_check and len(targets) > 1 and not checks_object):
            remedy = "Give it that function's parameters, with the same names"
            if is_check:
                remedy += ", and then one for its result. If several functions have those, put its name in the check's"
            message = f"It is not clear which function `{hook.name}` is for. {remedy}."
            raise asked.file.problem("hook", message, line=hook.lineno)
        for at in targets:
            if not is_check and (earlier := result[at].domain.filter) and earlier.name:
                message = f"`{result[at].shape.name}` has another precondition. Join the two with `and`."
                raise asked.file.problem("hook", message, line=hook.lineno)
            member = Member(owner=MODULE, name=hook.name, descriptor="()")
            if is_check:
                shapes = (result[at].shape.type, *result[at].parameters)
                takes_own = takes_object or any(shape.mentions(name) for shape in shapes for name in stateful)
                result[at] = result[at].with_comparison(
                    check=member, checks_own_types=takes_own, checks_object=checks_object
                )
            else:
                result[at] = result[at].with_domain(filter=member)
    return result


def _takes_object(hook: Function) -> bool:
    return [each.arg for each in hook.args.args[:1]] == ["self"]


def _makers(hook: Function, operations: Sequence[Operation]) -> list[int]:
    """The constructors of the class that is the hint of its `self`, or else of the only class."""
    makers = {at: each.member.owner for at, each in enumerate(operations) if each.role == "constructor"}
    hint = hook.args.args[0].annotation
    owners = {ast.unparse(hint).strip("'")} if hint else set(makers.values())
    return [at for at, owner in makers.items() if {owner} == owners]


def _targets(hook: Function, operations: Sequence[Operation], asked: Asked, *, is_check: bool) -> list[int]:
    """The function that it names, or else those whose parameters have the same names, or the only one with as many."""
    names = tuple(each.arg for each in hook.args.args)[: -1 if is_check else None]
    takes_object = _takes_object(hook)
    mark = annotations_of(asked.file.tree.statements[hook]).get("Precondition")
    named = mark and mark.get("value")
    alike = [
        at
        for at, each in enumerate(operations)
        if len(each.parameter_names) == len(names) - takes_object and (each.needs_receiver or not takes_object)
        if not (is_check and each.role == "constructor")
    ]
    if named:
        return [at for at in alike if named in _names_of(operations[at])]
    same = [at for at in alike if operations[at].parameter_names == names[takes_object:]]
    in_its_name = [at for at in same if f"_{operations[at].shape.name}_" in f"_{hook.name}_"]
    if is_check and len(same) > 1:
        return in_its_name or [at for at in same if operations[at].shape.name in hook.name]
    return in_its_name or same or (alike if len(alike) == 1 else [])


def _names_of(operation: Operation) -> tuple[str, ...]:
    owner, name = operation.member.owner, operation.shape.name
    return (owner, "__init__") if operation.role == "constructor" else (name, f"{owner}.{name}")
