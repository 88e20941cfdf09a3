"""Repairs of calculations."""

from collections.abc import Iterator

from mutators.nodes import is_python
from mutators.repairs.catalogue import Change, Ingredients, mutated, repair
from mutators.repairs.nodes import COMPARISONS, WHOLE, is_read, may_be_a_number, scope_of
from mutators.syntax import Edit, Node
from mutators.writing import exchanged, keep_each_side, operand, spelled, with_operators

_ARITHMETIC = ("+", "-", "*", "/", "%")
_BITWISE = ("&", "|", "^", "<<", ">>")
_OPERATORS = (*_ARITHMETIC, *_BITWISE, "//", "**")
_RANGES = ("until", "..", "..<")
_TERMS = ("identifier", "select", "call", "index", "binary")


def _others(node: Node, operator: str) -> tuple[str, ...]:
    if operator in _BITWISE:
        return _BITWISE
    return (*_ARITHMETIC, *(("//", "**") if is_python(node) else ())) if operator in _OPERATORS else ()


@repair("binary", "unary", rarity=2.5)
def operator(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check that this calculation uses the operator that you mean."""
    if node.kind == "unary":
        yield from mutated(node, "increment-decrement", "invert-negation")
    elif may_be_a_number(node):
        yield from with_operators(node, _others(node, node.name))


@repair("assignment", rarity=2.5)
def update(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check how this should change the variable: by replacing its value, or by building on it."""
    if node.get("expression") and may_be_a_number(node["expression"]):
        compound = [f"{each}=" for each in _others(node, node.name[:-1])] or ["+=", "-=", "*="]
        yield from with_operators(node, ["=", *compound])
    elif node.get("expression"):
        yield from with_operators(node, ["=", "+="])


@repair("assignment", rarity=4)
def running_extreme(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this should always replace the value, or only sometimes."""
    value = node.get("expression")
    if value and node.name == "=" and may_be_a_number(value):
        for name in ("max", "min"):
            function = spelled(node, f"Math.{name}", f"{name}Of", name)
            yield Edit(value.span, f"{function}({node['variable'].text}, {value.text})")


@repair("binary", rarity=2)
def spare_term(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether each part of this calculation belongs in it."""
    if node.name in _OPERATORS:
        yield from keep_each_side(node)


@repair("binary", rarity=2.5)
def order_of_operands(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check which way round the two sides of this operation go."""
    if node.name in ("-", "/", "%", "//", "**", "in") or (node.name == "+" and node.type not in WHOLE):
        yield Edit(node.span, f"({operand(node['right'])} {node.name} {operand(node['left'])})")


@repair(*_TERMS, rarity=3.5)
def off_by_one(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether a value here is off by one."""
    parent = node.parent
    if parent is None or not (is_read(node) and may_be_a_number(node)) or (node.type and node.type not in WHOLE):
        return
    is_a_bound = parent.name in COMPARISONS and node.role == "right"
    is_a_side = parent.kind == "binary" and (is_a_bound or parent.name in (*_RANGES, "downTo", "/", "//", "%", "*"))
    is_a_value = node.role == "expression" and parent.kind in ("return", "assignment")
    if is_a_side or is_a_value or node.role in ("index", "arguments", "initializer", "lower", "upper", "dimensions"):
        yield from (Edit(node.span, f"({operand(node)} {sign} 1)") for sign in "+-")


@repair("binary", "call", "for_each", "slice", rarity=1.5)
def range_of_values(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check where this range starts and where it ends."""
    if node.kind == "binary":
        yield from with_operators(node, _RANGES[:2]) if node.name in _RANGES else ()
    else:
        yield from mutated(node, "loop-bounds", "slice-bounds")
    if node.kind == "slice":
        yield from (Edit(bound.span, "") for bound in node.children)


@repair("binary", "parenthesized", rarity=3)
def grouping(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check which parts of this expression are worked out first."""
    if node.kind == "parenthesized" and node.is_in("binary") and node["expression"].kind == "binary":
        yield Edit(node.span, node["expression"].text)
    if node.kind != "binary":
        return
    left, right, text = node["left"], node["right"], node.tree.text
    if left.kind == "binary" and left.name != node.name:
        yield Edit(node.span, f"{text[node.start : left['right'].start]}({text[left['right'].start : node.end]})")
    if right.kind == "binary":
        yield Edit(node.span, f"({text[node.start : right['left'].end]}){text[right['left'].end : node.end]}")
    if left.kind == "cast" and left.type:
        yield Edit(node.span, f"({left.type}) ({text[left['expression'].start : node.end]})")


@repair("binary", "assignment", rarity=1)
def division(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this division should keep its fraction."""
    if is_python(node):
        yield from mutated(node, "integer-division")
    elif node.kind == "binary" and node.name == "/" and node.type in (*WHOLE, None):
        left = operand(node["left"])
        yield Edit(node["left"].span, f"(double) {left}" if node.type else f"{left}.toDouble()")


@repair("binary", rarity=2)
def remainder(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check what this remainder is when a number is negative."""
    if node.name == "%" and not is_python(node):
        yield Edit(node.span, f"Math.floorMod({node['left'].text}, {node['right'].text})")


@repair("binary", "variable", "cast", rarity=2)
def range_of_type(node: Node, _: Ingredients) -> Iterator[Edit | Change]:
    """Check whether every value here fits in its type, even for the largest and smallest inputs."""
    if node.kind == "cast" and node.type:
        yield Edit(node.span, operand(node["expression"]))
    elif node.kind == "variable" and node.type in ("int", "long", "float") and node.role != "parameters":
        for wider in ("long", "double") if node.type == "int" else ("double",):
            yield Change(node, (Edit(node["type"].span, wider), *_widened(node.get("initializer"), wider)))
    elif node.kind == "binary" and node.name in ("+", "-", "*") and node.type == "int":
        yield from _widened(node, "long")
        if node.name == "-":
            yield Edit(node.span, f"Integer.compare({node['left'].text}, {node['right'].text})")


def _widened(value: Node | None, type_: str) -> Iterator[Edit]:
    if value and value.kind == "cast":
        yield Edit(value["type"].span, type_)
    elif value and value.kind == "binary":
        yield Edit(value["left"].span, f"({type_}) {operand(value['left'])}")


@repair("identifier", "binary", "index", rarity=7)
def sign(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check what happens here when a value is negative."""
    is_a_parameter = node.name in (each.name for each in scope_of(node).all("parameters"))
    may_be_negative = may_be_a_number(node) and (node.name == "-" or is_a_parameter)
    if may_be_negative and is_read(node) and not node.is_in("select", "index"):
        yield Edit(node.span, f"{spelled(node, 'Math.abs', 'Math.abs', 'abs')}({node.text})")


@repair("identifier", rarity=6)
def missing_minus(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check the sign of each value here."""
    if node.role in ("arguments", "expression") and node.is_in("call", "return") and may_be_a_number(node):
        yield Edit(node.span, f"(-{node.text})")


@repair("new_array", rarity=3)
def order_of_items(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check the order of these values."""
    if len(items := node.all("initializers")) == 2:
        yield Change(node, exchanged(*items))
