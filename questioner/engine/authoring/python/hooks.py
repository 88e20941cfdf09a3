"""Matches an author's checks and preconditions to the operations that they are for."""

from collections.abc import Sequence

from questioner.engine.authoring.python.asked import Asked
from questioner.model.interface import Operation
from questioner.model.plan import MODULE, Member


def with_hooks(operations: Sequence[Operation], asked: Asked) -> list[Operation]:
    """A hook is for the functions whose parameters have the same names, or else for the only one that has as many."""
    result = list(operations)
    for hook in asked.hooks:
        is_check = "Check" in asked.file.marks_on(hook)
        names = tuple(each.arg for each in hook.args.args)[: -1 if is_check else None]
        usable = [at for at, each in enumerate(operations) if not (is_check and each.role == "constructor")]
        alike = [at for at in usable if len(operations[at].parameter_names) == len(names)]
        targets = [at for at in alike if operations[at].parameter_names == names] or (alike if len(alike) == 1 else [])
        if is_check and len(targets) > 1:
            targets = [at for at in targets if operations[at].shape.name in hook.name]
        if not targets or (is_check and len(targets) > 1):
            rest = (
                ", and then one for its result. If several functions have those, put its name in the check's" * is_check
            )
            remedy = f"Give it that function's parameters, with the same names{rest}."
            message = f"It is not clear which function `{hook.name}` is for. {remedy}"
            raise asked.file.problem("hook", message, line=hook.lineno)
        for at in targets:
            member = Member(owner=MODULE, name=hook.name, descriptor="()")
            result[at] = result[at].model_copy(update={"check" if is_check else "filter": member})
    return result
