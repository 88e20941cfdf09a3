"""Mutators of operators and their operands."""

from collections.abc import Iterator

from mutators.catalogue import mutator
from mutators.literals import NUMBERS
from mutators.nodes import callee_name, is_kotlin, is_python, is_safe_call
from mutators.syntax import Edit, Node, Span, deletion, insertion
from mutators.writing import keep_each_side, swap_operator

_MATH = {"-": "+", "*": "/", "/": "*", "%": "*", "&": "|", "|": "&", "^": "&", "<<": ">>", ">>": "<<", ">>>": "<<"}
_PYTHONS_MATH = {"*": "//", "//": "*", "**": "*"}
_STRING = "java.lang.String"
# Every value of the other boxes that a question meets is cached, so that == and equals agree on them.
_WITH_DISTINCT_EQUAL_VALUES = (
    *(f"java.lang.{name}" for name in ("String", "Short", "Integer", "Long", "Float", "Double", "Object")),
    "java.util.",
    "java.math.",
)


@mutator(
    "binary",
    both={"i < n": ["i <= n"], "i >= n": ["i > n"], "i == n": []},
    python={"0 < (i) < n": ["0 <= (i) < n", "0 < (i) <= n"]},
)
def conditional_boundary(node: Node) -> Iterator[Edit]:
    return swap_operator(node, {"<": "<=", "<=": "<", ">": ">=", ">=": ">"})


@mutator(
    "binary",
    both={"i == n": ["i != n"], "i < n": ["i >= n"]},
    kotlin={"s === t": [], "i in a": []},
    python={"i < n": ["i >= n"], "i not in a": ["i in a"], "s is None": ["s is not None"]},
)
def negate_conditional(node: Node) -> Iterator[Edit]:
    opposites = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
    return swap_operator(node, opposites, python={"in": "not in", "not in": "in", "is": "is not", "is not": "is"})


@mutator(
    "binary",
    both={"b && c": ["b || c"], "b || c": ["b && c"]},
    java={"b & c": []},
    python={"b and c": ["b or c"], "(b) or c": ["(b) and c"]},
)
def swap_and_or(node: Node) -> Iterator[Edit]:
    return swap_operator(node, {"&&": "||", "||": "&&"})


@mutator(
    "unary",
    "assignment",
    both={"i++": ["i--"], "--i": ["++i"], "-i": [], "i += 1": []},
    python={"i += 1": ["i -= 1"], "i -= n": ["i += n"], "i = 1": []},
)
def increment_decrement(node: Node) -> Iterator[Edit]:
    return swap_operator(node, {"++": "--", "--": "++"}, python={"+=": "-=", "-=": "+="})


@mutator("unary", *NUMBERS, both={"-n": ["n"], "-5": ["5"], "!b": [], "i - n": []}, python={"-n": ["n"]})
def invert_negation(node: Node) -> Iterator[Edit]:
    # javac reads a minus sign before a whole number as part of the literal.
    if node.name == "-" if node.kind == "unary" else node.text.startswith("-"):
        yield deletion(Span(node.start, node.start + 1))


@mutator(
    "binary",
    both={"i - n": ["i + n"], "i % n": ["i * n"], "i + n": []},
    java={"i >>> n": ["i << n"], "i *= n": []},
    python={"i - n": ["i + n"], "i * n": ["i // n"], "i // n": ["i * n"], "i + n": []},
)
def math(node: Node) -> Iterator[Edit]:
    return swap_operator(node, _MATH, python=_PYTHONS_MATH)


@mutator(
    "binary", both={"i + n": ["i - n"]}, java={"s + t": [], "i += n": []}, python={"i + n": ["i - n"], "s + 'x'": []}
)
def plus_to_minus(node: Node) -> Iterator[Edit]:
    joins_a_literal = is_python(node) and any(each.kind in ("string_literal", "new_array") for each in node.children)
    if node.type != _STRING and not joins_a_literal:
        yield from swap_operator(node, {"+": "-"})


@mutator("binary", both={"n + 1": ["n + 0"], "n - 1": ["n - 0"], "1 + n": []}, python={"n + 1": ["n + 0"]})
def plus_or_minus_one_to_zero(node: Node) -> Iterator[Edit]:
    if node.name in ("+", "-") and node["right"].text == "1":
        yield Edit(node["right"].span, "0")


@mutator("binary", both={"i + n": ["i", "n"], "i * n": []}, kotlin={"i - n": ["i", "n"]}, python={"i + n": ["i", "n"]})
def remove_plus(node: Node) -> Iterator[Edit]:
    if node.name == "+" or (node.name == "-" and is_kotlin(node)):
        yield from keep_each_side(node)


@mutator(
    "binary",
    "unary",
    java={"i * n": ["i", "n"], "i + n": [], "!b": []},
    python={"i * n": ["i", "n"], "not b": ["b"], "i + n": []},
)
def remove_binary(node: Node) -> Iterator[Edit]:
    if node.kind == "binary" and node.name in _MATH | _PYTHONS_MATH:
        yield from keep_each_side(node)
    elif is_python(node) and node.name == "!" and node.role != "condition":
        yield deletion(Span(node.start, node["expression"].start))


@mutator("binary", both={"b && c": ["b", "c"], "b == c": []}, python={"b and c": ["b", "c"]})
def remove_and_or(node: Node) -> Iterator[Edit]:
    if node.name in ("&&", "||"):
        yield from keep_each_side(node)


@mutator(
    "binary",
    "call",
    java={
        "s == t": ["(s).equals(t)"],
        "!s.equals(t)": ["!(s == t)"],
        "i == n": [],
        "s == null": [],
        "list.get(0).equals(n)": [],
    },
    kotlin={"s == t": ["s === t"], "s === t": ["s == t"], "s == null": [], "n == 0": [], "s != t": []},
)
def change_equals(node: Node) -> Iterator[Edit]:
    """Exchanges equality and identity, where their operands could tell them apart."""
    if is_kotlin(node):
        if node.kind == "binary" and all(_could_be_reference(side) for side in node.children):
            yield from swap_operator(node, {"==": "===", "===": "=="})
    elif node.kind == "binary":
        types = (side.type or "" for side in node.children)
        if node.name == "==" and all(each.startswith(_WITH_DISTINCT_EQUAL_VALUES) for each in types):
            yield Edit(node.span, f"({node['left'].text}).equals({node['right'].text})")
    elif callee_name(node) == "equals" and len(node.all("arguments")) == 1 and node["callee"].kind == "select":
        sides = node["callee"]["expression"], node["arguments"]
        if not any(map(_has_one_object_per_value, sides)):
            yield Edit(node.span, f"({sides[0].text} == {sides[1].text})")


def _could_be_reference(operand: Node) -> bool:
    return operand.kind == "string_literal" or not operand.kind.endswith("_literal")


def _has_one_object_per_value(operand: Node) -> bool:
    type_ = operand.type or ""
    cached = ("enum ", "java.lang.Class<", "java.lang.Boolean", "java.lang.Character", "java.lang.Byte")
    return type_.startswith(cached) or (type_.isalpha() and type_.islower())


@mutator(
    "select",
    "call",
    java={"a.length": ["a.length + 1", "a.length - 1"], "list.size()": ["list.size() + 1", "list.size() - 1"]},
    kotlin={"s.length": ["s.length + 1", "s.length - 1"], "s?.length": []},
    python={"len(a)": ["(len(a) + 1)", "(len(a) - 1)"], "max(a)": [], "a.size()": []},
)
def modify_length_and_size(node: Node) -> Iterator[Edit]:
    if _is_a_size(node):
        for change in (" + 1", " - 1"):
            yield Edit(node.span, f"({node.text}{change})") if is_python(node) else insertion(node.end, change)


def _is_a_size(node: Node) -> bool:
    if is_python(node):
        return node.kind == "call" and callee_name(node) == "len"
    member = node.get("callee") or node
    if member.kind != "select" or node.role == "callee" or node.all("arguments"):
        return False
    names = ("length", "size") if node.kind == "call" or is_kotlin(node) else ("length",)
    return member.name in names and not is_safe_call(member)
