"""Repairs that add a statement."""

from collections.abc import Iterator

from mutators.nodes import is_python, statements_of
from mutators.repairs.catalogue import Change, Ingredients, repair
from mutators.repairs.conditions import length_of
from mutators.repairs.nodes import (
    conditions_of,
    is_statement,
    may_be_a_number,
    may_be_an_object,
    parameters_at,
    scope_of,
    variables_at,
)
from mutators.syntax import JUMPS, LOOPS, Edit, Node
from mutators.writing import after, before, guarded, moved, spelled, statement, word

_MOST_COPIED = 8


@repair("case", rarity=1)
def fall_through(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check what runs next, once this case is done."""
    for last in node.all("statements")[-1:]:
        if last.kind not in JUMPS:
            yield Change(last, (after(last, "break;"),))


@repair("if", rarity=4)
def missing_exit(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether the loop should go on after this."""
    if node.enclosing(*LOOPS):
        for last in statements_of(node.get("then"))[-1:]:
            if last.kind not in JUMPS:
                yield from (Change(last, (after(last, statement(node, jump)),)) for jump in ("break", "continue"))


@repair("while", "do_while", rarity=2)
def missing_progress(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check that every pass through this loop brings it closer to its end."""
    tested = {each.name for condition in conditions_of(node) for each in condition.walk("identifier")}
    for last in statements_of(node.get("body"))[-1:]:
        for variable in (each for each in variables_at(node) if each.name in tested):
            start = variable.get("initializer") or (variable.parent and variable.parent.get("expression"))
            steps = ["+= 1", "-= 1"] if may_be_a_number(variable) else []
            steps += [f"= {start.text}"] if start and any(start.walk("call")) else []
            steps += [f"= {variable.name}.next"] if may_be_an_object(variable) else []
            yield from (after(last, statement(node, f"{variable.name} {step}")) for step in steps)


@repair("method", rarity=4.5)
def missing_case(node: Node, ingredients: Ingredients) -> Iterator[Change]:
    """Check whether some kind of input needs to be dealt with before this line."""
    body = [each for each in statements_of(node.get("body")) if each.kind != "docstring"]
    if ingredients.exit and body and is_statement(body[0]):
        checks = next((at for at, each in enumerate(body) if not _only_refuses(each)), 0)
        for condition in _special_inputs(body[0]):
            yield Change(body[checks], (before(body[checks], guarded(node, condition, ingredients.exit)),))
            if checks:
                yield Change(body[0], (before(body[0], guarded(node, condition, ingredients.exit)),))


def _only_refuses(node: Node) -> bool:
    taken = [each.kind for each in statements_of(node.get("then"))]
    return node.kind == "if" and taken == ["throw"] and not node.get("else")


def _special_inputs(use: Node) -> Iterator[str]:
    fields = [each for each in variables_at(use) if each.role == "members"]
    for variable in (*parameters_at(use), *fields):
        if may_be_an_object(variable):
            yield f"{variable.name} == {word(use, 'null')}"
            yield from (f"{length_of(variable)} {test}" for test in ("== 0", "<= 1"))
        if may_be_a_number(variable):
            yield from (f"{variable.name} {test}" for test in ("== 0", "< 0", "<= 0", "<= 1"))


@repair("cast", rarity=2)
def unchecked_cast(node: Node, ingredients: Ingredients) -> Iterator[Edit]:
    """Check what happens here when the value is of another type."""
    anchor = next(filter(is_statement, node.ancestors()), None)
    if anchor and ingredients.exit and may_be_an_object(node["expression"]):
        test = f"!({node['expression'].text} {spelled(node, 'instanceof', 'is', '')} {node['type'].text})"
        yield before(anchor, guarded(node, test, ingredients.exit))


@repair("method", rarity=2)
def missing_return(node: Node, ingredients: Ingredients) -> Iterator[Change]:
    """Check what is returned when the program gets past this line."""
    last = node["body"].children[-1] if is_python(node) else None
    if last and last.kind not in JUMPS:
        inner = [*last.walk()][-1]
        for ending in filter(None, [ingredients.exit, *(f"return {each.name}" for each in variables_at(inner))]):
            yield Change(last, (after(last, ending),))


@repair(*LOOPS, "if", rarity=7)
def missing_step(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether something that you do elsewhere also needs doing after this line."""
    steps = {each.text: each for each in scope_of(node).walk() if is_statement(each) and _is_a_step(each)}
    ends = [last for role in ("body", "then", "else") for last in statements_of(node.get(role))[-1:]]
    for anchor in filter(is_statement, [*ends, *([node] if node.kind in LOOPS else [])]):
        for step in list(steps.values())[:_MOST_COPIED]:
            if anchor.kind not in JUMPS and step is not anchor:
                yield Change([*anchor.walk()][-1], (after(anchor, moved(step, anchor)),))


def _is_a_step(node: Node) -> bool:
    simple = ("expression_statement", "assignment", "call", "unary")
    return node.kind in simple or (node.kind == "if" and len([*node.walk("if", *LOOPS)]) == 1 and not node.get("else"))
