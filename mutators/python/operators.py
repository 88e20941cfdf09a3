"""Mutators of operators and their operands."""

from collections.abc import Iterator, Mapping

from mutators.catalogue import mutator
from mutators.nodes import callee_name, keep_each_side
from mutators.syntax import Edit, Node, Span, deletion

_MATH = {
    "-": "+",
    "*": "//",
    "/": "*",
    "//": "*",
    "%": "*",
    "**": "*",
    "&": "|",
    "|": "&",
    "^": "&",
    "<<": ">>",
    ">>": "<<",
}
_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in", "is": "is not"}


def swapped(node: Node, table: Mapping[str, str]) -> Iterator[Edit]:
    """An operator may be two words."""
    if node.name in table:
        tokens = node.tree.tokens_in(Span(node.children[0].end, node.children[-1].start))
        words = [each for each in tokens if node.tree.text_of(each) not in "()"]
        yield from [Edit(Span(words[0].start, words[-1].end), table[node.name])] if words else []


@mutator("binary", python={"i < n": ["i >= n"], "i not in a": ["i in a"], "s is None": ["s is not None"]})
def negate_conditional(node: Node) -> Iterator[Edit]:
    return swapped(node, {**_OPPOSITES, **{second: first for first, second in _OPPOSITES.items()}})


@mutator("binary", python={"b and c": ["b or c"], "(b) or c": ["(b) and c"]})
def swap_and_or(node: Node) -> Iterator[Edit]:
    return swapped(node, {"&&": "or", "||": "and"})


@mutator("assignment", python={"i += 1": ["i -= 1"], "i -= n": ["i += n"], "i = 1": []})
def increment_decrement(node: Node) -> Iterator[Edit]:
    return swapped(node, {"+=": "-=", "-=": "+="})


@mutator("binary", python={"i - n": ["i + n"], "i // n": ["i * n"], "i + n": []})
def math(node: Node) -> Iterator[Edit]:
    return swapped(node, _MATH)


@mutator("binary", python={"i + n": ["i - n"], "s + 'x'": []})
def plus_to_minus(node: Node) -> Iterator[Edit]:
    if not any(each.kind in ("string_literal", "new_array") for each in node.children):
        yield from swapped(node, {"+": "-"})


@mutator("binary", "unary", python={"i * n": ["i", "n"], "not b": ["b"], "i + n": []})
def remove_binary(node: Node) -> Iterator[Edit]:
    if node.kind == "binary" and node.name in _MATH:
        yield from keep_each_side(node)
    elif node.name == "!" and node.role != "condition":
        yield deletion(Span(node.start, node["expression"].start))


@mutator("call", python={"len(a)": ["(len(a) + 1)", "(len(a) - 1)"], "max(a)": []})
def modify_length_and_size(node: Node) -> Iterator[Edit]:
    if callee_name(node) == "len":
        yield from (Edit(node.span, f"({node.text} {sign} 1)") for sign in "+-")
