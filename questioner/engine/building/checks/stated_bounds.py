"""Holds answers to the bounds on time that the description states, and names those that cannot be checked."""

from collections.abc import Iterator

from questioner.engine.building.draft import Draft
from questioner.engine.description.rules.bounds import read_bounds
from questioner.engine.grading.checks.growth import growth_of_program
from questioner.engine.grading.checks.growth_orders import Growth, order_named


def with_stated_bounds(draft: Draft) -> Draft:
    """An author who marks methods as efficient has said which of them are held to a bound."""
    interface = draft.question.interface
    marked = {each.shape.name for each in interface.operations if each.scoring.is_efficient}
    stated = list(read_bounds(draft.control.description, interface.method_names))
    # The most specific comes last, so that it wins: "All methods must be O(1). `remove` may be O(n)."
    by_method = {name: each for each in sorted(stated, key=lambda each: -len(each.methods)) for name in each.methods}
    excepted = {name for each in stated if not each.methods for name in each.named}
    unchecked = [(each, "") for each in stated if not each.methods]
    for index, operation in enumerate(interface.operations):
        name = operation.shape.name
        if name in marked or not (own := by_method.get(name)) or (name in excepted and name not in own.named):
            continue
        bound = order_named(own.bound)
        if marked or bound is None:
            unchecked.append((own, f" for `{name}`" if marked else ""))
        elif obstacle := next(_obstacles(bounded := _bounded(draft, index, bound), index, bound), None):
            unchecked.append((own, f" for `{name}`, because {obstacle}"))
        else:
            draft = bounded
    for each, why in unchecked:
        message = f"The bound {each.bound} is not checked{why}:\n    {each.sentence}"
        draft = draft.noting(draft.remark("efficiency", message, draft.line_of(each.sentence)))
    return draft


def _bounded(draft: Draft, index: int, bound: Growth) -> Draft:
    operations = list(draft.question.interface.operations)
    scoring = operations[index].scoring.model_copy(update={"is_efficient": True, "bound": bound.exponent})
    operations[index] = operations[index].model_copy(update={"scoring": scoring})
    return draft.with_operations(operations)


def _obstacles(draft: Draft, index: int, bound: Growth) -> Iterator[str]:
    for _, solution in draft.solutions():
        growth = growth_of_program(solution, draft.space, index)
        if growth is None:
            yield "too few inputs of many sizes were found"
        elif growth.exceeds(bound):
            yield f"a solution's work grows as {growth.name}"
