"""Writes small pieces of code in the language of a node."""

from collections.abc import Iterator, Sequence

from mutators.nodes import operator_span
from mutators.python.operators import swapped
from mutators.syntax import Edit, Node, Span, insertion

_COMPOUND = ("binary", "conditional", "cast", "lambda", "assignment", "instance_of", "if", "unary")


def spelled(node: Node, java: str, kotlin: str, python: str) -> str:
    return {"java": java, "kotlin": kotlin, "python": python}[node.tree.language]


def is_python(node: Node) -> bool:
    return node.tree.language == "python"


def operand(node: Node) -> str:
    return f"({node.text})" if node.kind in _COMPOUND else node.text


def negation(node: Node) -> str:
    return f"not ({node.text})" if is_python(node) else f"!({node.text})"


def with_operators(node: Node, operators: Sequence[str]) -> Iterator[Edit]:
    for operator in (each for each in operators if each != node.name):
        yield from swapped(node, {node.name: operator}) if is_python(node) else [Edit(operator_span(node), operator)]


def exchanged(first: Node, second: Node) -> tuple[Edit, Edit]:
    return Edit(first.span, second.text), Edit(second.span, first.text)


def statement(node: Node, code: str) -> str:
    return code + spelled(node, ";", "", "")


def guarded(node: Node, condition: str, consequence: str) -> str:
    """`consequence` is a whole statement."""
    return f"if {condition}: {consequence}" if is_python(node) else f"if ({condition}) {{ {consequence} }}"


def removal(node: Node) -> Edit:
    return Edit(node.span, "pass" if is_python(node) else "" if node.role == "statements" else "{}")


def before(anchor: Node, code: str) -> Edit:
    if _needs_braces(anchor):
        return Edit(anchor.span, f"{{ {code}{_separator(anchor)}{anchor.text} }}")
    return insertion(anchor.start, code + _separator(anchor))


def after(anchor: Node, code: str) -> Edit:
    if _needs_braces(anchor):
        return Edit(anchor.span, f"{{ {anchor.text}{_separator(anchor)}{code} }}")
    return insertion(anchor.end, _separator(anchor) + code)


def moved(node: Node, anchor: Node) -> str:
    """A statement's text, to stand beside another."""
    return node.text.replace(f"\n{_indentation(node)}", f"\n{_indentation(anchor)}") if is_python(node) else node.text


def _needs_braces(anchor: Node) -> bool:
    return not is_python(anchor) and anchor.role != "statements"


def _indentation(node: Node) -> str:
    return node.tree.text_of(Span(node.start - node.column, node.start))


def _separator(anchor: Node) -> str:
    starts_its_line = not _indentation(anchor).strip()
    return spelled(anchor, " ", "; ", f"\n{_indentation(anchor)}" if starts_its_line else "; ")
