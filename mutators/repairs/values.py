"""Repairs that put another value in the place of a literal or a variable."""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice

from mutators.literals import NUMBERS
from mutators.nodes import is_python
from mutators.repairs.catalogue import Change, Ingredients, mutated, repair
from mutators.repairs.nodes import (
    are_alike,
    is_read,
    is_statement,
    may_be_a_number,
    may_be_an_object,
    scope_of,
    variables_at,
)
from mutators.syntax import LOOPS, Edit, Node
from mutators.writing import operand, spelled

_MOST_NUMBERS, _MOST_VARIABLES, _MOST_TEXTS = 4, 6, 3


def _is_a_start(node: Node) -> bool:
    if node.role == "initializer":
        return node.is_in("variable")
    is_assigned = node.role == "expression" and node.parent is not None and node.parent.name == "="
    return is_assigned and not node.enclosing(*LOOPS)


@repair(*NUMBERS, "select", "call", "index", "unary", rarity=1.5)
def starting_value(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check the value that this variable starts with. Does it suit every input?"""
    declaration = node.parent
    if declaration and _is_a_start(node) and may_be_a_number(node) and not declaration.is_in("for"):
        whole = spelled(node, "Integer.{}_VALUE", "Int.{}_VALUE", "")
        extremes = ["float('inf')", "float('-inf')"] if is_python(node) else [whole.format("MIN"), whole.format("MAX")]
        if node.kind == "double_literal" or declaration.type == "double":
            extremes = [sign + ("1e308" if is_python(node) else "Double.MAX_VALUE") for sign in "+-"]
        yield from (Edit(node.span, each) for each in ("0", "1", *extremes))


@repair(*NUMBERS, rarity=2.5)
def number(node: Node, ingredients: Ingredients) -> Iterator[Edit]:
    """Check this number."""
    try:
        value = int(node.name) if node.kind in ("int_literal", "long_literal") else float(node.name)
    except ValueError:
        return
    nearest = sorted(ingredients.numbers, key=lambda each: abs(each - value))
    known = [each for each in nearest if abs(each - value) > 1 or each != int(each)][:_MOST_NUMBERS]
    suffix = node.text[-1] if node.text[-1] in "lLfF" and "x" not in node.text else ""
    for other in dict.fromkeys([value + 1, value - 1, *known, 0, 1, -value]):
        if other != value:
            yield Edit(node.span, f"({float(other) if isinstance(value, float) else other}{suffix})")
    yield from mutated(node, "number-literal-trim")


@repair("binary", rarity=3)
def positions(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check which position each side of this looks at."""
    indices = [side["index"] for side in node.children if side.kind == "index" and side.get("index")]
    if len(indices) == 2 and indices[0].kind == "int_literal" and indices[0].text == indices[1].text:
        for other in ("0", "1", "2"):
            yield Change(node, tuple(Edit(each.span, other) for each in indices))


@repair("boolean_literal", rarity=1.5)
def truth_value(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this should be true or false."""
    return mutated(node, "boolean-literal")


@repair("method", rarity=3)
def truth_values(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether your answers are the right way round."""
    if len(literals := list(node.walk("boolean_literal"))) > 1:
        yield Change(literals[0], tuple(edit for each in literals for edit in mutated(each, "boolean-literal")))


@repair("string_literal", "char_literal", rarity=2)
def text(node: Node, ingredients: Ingredients) -> Iterator[Edit]:
    """Check this text, character by character."""
    if node.all("expression") or node.name in ingredients.texts:
        return
    known = [each for each in ingredients.texts if len(each) == 1 or node.kind == "string_literal"]
    for other in get_close_matches(node.name, known, _MOST_TEXTS, cutoff=0.5 * (len(node.name) > 2)):
        written = json.dumps(other, ensure_ascii=False)
        yield Edit(node.span, written if node.kind == "string_literal" else f"'{written[1:-1]}'")


@repair("identifier", rarity=3)
def variable(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check that each variable here is the one that you mean."""
    variables = variables_at(node) if node.role != "callee" else []
    if any(each.name == node.name for each in variables):
        others = [each for each in variables if each.name != node.name and are_alike(each, node)]
        others.sort(key=lambda each: each.type != node.type)
        yield from (Edit(node.span, other.name) for other in others[:_MOST_VARIABLES])


@repair("select", rarity=3)
def field(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check that each field here is the one that you mean."""
    if node.role == "callee" or not node.get("expression"):
        return
    uses = (each for each in node.tree.root.walk("select") if each.role != "callee" and each.get("expression"))
    alike = (each.name for each in uses if are_alike(each, node) and are_alike(each["expression"], node["expression"]))
    names = [name for name in dict.fromkeys(alike) if name != node.name]
    yield from (Edit(node.span, f"{node['expression'].text}.{name}") for name in names[:_MOST_VARIABLES])


@repair("assignment", rarity=1)
def hidden_field(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check which variable this sets: the object's own, or a local one of the same name."""
    target = node["variable"]
    if target.kind == "identifier" and node.enclosing("class"):
        is_a_parameter = any(each.name == target.name for each in scope_of(node).all("parameters"))
        if is_a_parameter or (is_python(node) and f"self.{target.name}" in node.tree.text):
            yield Edit(target.span, f"{spelled(node, 'this', 'this', 'self')}.{target.name}")


@repair("return", rarity=4)
def returned_value(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check what this should return."""
    if value := node.get("expression"):
        names = [each.name for each in variables_at(node) if are_alike(each, value)][:_MOST_VARIABLES]
        in_python = ["[]", "[[]]", f"[{value.text}]", "''", "None", "True", "False"]
        empties = in_python if is_python(node) else ["null", '""']
        yield from (Edit(value.span, each) for each in (*names, *empties, "0"))


@repair(*NUMBERS, "index", "select", "call", rarity=7)
def term(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check that each value here comes from the right place."""
    if is_read(node) and not is_statement(node) and not node.is_in("expression_statement", "select"):
        names = [each.name for each in variables_at(node) if are_alike(each, node)]
        yield from (Edit(node.span, name) for name in names[:_MOST_NUMBERS])


@repair("identifier", "index", rarity=4)
def index_or_item(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether you need a position here, or the item at that position."""
    if node.kind == "index":
        indices = node.all("index") if is_read(node) else []
        yield from (Edit(node.span, operand(each)) for each in indices if are_alike(each, node))
    elif is_read(node) and node.role != "index" and may_be_a_number(node) and (loop := node.enclosing(*LOOPS)):
        is_a_counter = any(each.name == node.name for role in ("variable", "initializer") for each in loop.all(role))
        sequences = (each.name for each in variables_at(node) if is_a_counter and may_be_an_object(each))
        yield from (Edit(node.span, f"{name}[{node.name}]") for name in islice(sequences, _MOST_VARIABLES))
