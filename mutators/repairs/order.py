"""Repairs of which statements run, and in what order."""

from collections.abc import Iterator
from itertools import pairwise

from mutators.nodes import is_python, statements_of
from mutators.repairs.catalogue import Change, Ingredients, mutated, repair
from mutators.repairs.nodes import conditions_of, is_statement, owner_of, siblings_of
from mutators.syntax import JUMPS, LOOPS, Edit, Node, Span, insertion
from mutators.writing import after, before, exchanged, guarded, moved, negation, removal, statement, word

_FURTHEST = 3


@repair(rarity=3)
def spare_statement(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this statement belongs here."""
    if is_statement(node) and node.kind not in ("variable", "method", "docstring", *LOOPS):
        yield removal(node)


@repair("if", rarity=3)
def spare_choice(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether what follows should depend on this condition."""
    for condition in conditions_of(node):
        yield Edit(condition.span, word(node, "true"))
        if node.get("else") or node.role == "else":
            yield Edit(condition.span, word(node, "false"))


@repair("if", rarity=2)
def order_of_cases(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check the order in which you test these conditions. An input may meet more than one."""
    other = node.get("else")
    while other and other.kind == "if" and node.get("then") and other.get("then"):
        bodies = (Edit(node["then"].span, other["then"].text), Edit(other["then"].span, node["then"].text))
        yield Change(node, (*exchanged(node["condition"], other["condition"]), *bodies))
        other = other.get("else")


@repair("if", rarity=1.5)
def chain_of_cases(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether this condition should be tested always, or only when the one before it fails."""
    yield from (Change(node["else"], (edit,)) for edit in mutated(node, "else-if-to-if"))
    for first, second in pairwise(siblings_of(node)):
        if second is node and first.kind == "if":
            yield Change(node, (insertion(node.start, "el" if is_python(node) else "else "),))


@repair("if", "while", rarity=3)
def repetition(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this should happen once, or for as long as its condition holds."""
    if is_statement(node) and not node.get("else"):
        yield Edit(Span(node.start, node.start + len(node.kind)), "while" if node.kind == "if" else "if")


@repair(*JUMPS, rarity=2)
def way_out(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check where the program should carry on from here."""
    if node.kind != "throw" and node.enclosing(*LOOPS):
        yield from (Edit(node.span, statement(node, jump)) for jump in ("break", "continue"))


@repair("return", rarity=2)
def early_answer(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this pass through the loop is always enough to know the answer."""
    value = node.get("expression")
    may_be_a_test = value and value.kind in ("call", "binary", "unary") and value.type in (None, "boolean")
    if value and may_be_a_test and node.enclosing(*LOOPS):
        for condition, truth in ((value.text, "true"), (negation(value), "false")):
            answer = statement(node, f"return {word(node, truth)}")
            yield Edit(node.span, guarded(node, condition, answer))


@repair(rarity=3)
def nesting(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether this statement should be inside or outside the loop or branch."""
    if not is_statement(node) or node.kind in (*LOOPS, "method", "docstring"):
        return
    if owner := owner_of(node):
        siblings = siblings_of(node)
        if node is siblings[-1]:
            yield Change(node, (removal(node), after(owner, moved(node, owner))))
        if node is siblings[0] and node.kind not in JUMPS:
            yield Change(node, (removal(node), before(owner, moved(node, owner))))
    for neighbour in _neighbours(node):
        if inside := statements_of(neighbour.get("body" if neighbour.kind in LOOPS else "then")):
            anchor, place = (inside[0], before) if node.start < neighbour.start else (inside[-1], after)
            yield Change(node, (removal(node), place(anchor, moved(node, anchor))))


@repair(rarity=4)
def order_of_statements(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether this statement and those near it run in the right order."""
    if is_statement(node) and node.kind not in ("method", "docstring"):
        for neighbour in _neighbours(node):
            if neighbour.start < node.start or node.kind not in JUMPS:
                first, place = (neighbour, before) if neighbour.start < node.start else (node, after)
                yield Change(first, (removal(node), place(neighbour, node.text)))


def _neighbours(statement: Node) -> list[Node]:
    siblings = siblings_of(statement)
    at = siblings.index(statement)
    return [*siblings[max(0, at - _FURTHEST) : at], *siblings[at + 1 : at + 1 + _FURTHEST]]
