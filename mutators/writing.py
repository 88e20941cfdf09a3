"""Writes small pieces of code, and the edits that put them in, in the language of a node."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from mutators.nodes import is_kotlin, is_python
from mutators.syntax import Edit, Node, Span, deletion, insertion

_PYTHONS_WORDS = {"true": "True", "false": "False", "null": "None", "&&": "and", "||": "or"}
_COMPOUND = ("binary", "conditional", "cast", "lambda", "assignment", "instance_of", "if", "unary")
_MAY_SHARE_A_LINE = ("assignment", "expression_statement", "pass", "delete")


def spelled(node: Node, java: str, kotlin: str, python: str) -> str:
    return {"java": java, "kotlin": kotlin, "python": python}[node.tree.language]


def word(node: Node, name: str) -> str:
    """A constant or operator, from the name that it has in every language's tree."""
    return _PYTHONS_WORDS.get(name, name) if is_python(node) else name


def operand(node: Node) -> str:
    return f"({node.text})" if node.kind in _COMPOUND else node.text


def negation(node: Node) -> str:
    return f"not ({node.text})" if is_python(node) else f"!({node.text})"


def swap_operator(node: Node, table: Mapping[str, str], python: Mapping[str, str] | None = None) -> Iterator[Edit]:
    """`python` has the entries that only Python has, or that differ there."""
    swaps = {**table, **python} if python and is_python(node) else table
    return with_operators(node, [swaps[node.name]] if node.name in swaps else [])


def with_operators(node: Node, operators: Sequence[str]) -> Iterator[Edit]:
    for operator in operators:
        if operator != node.name and (tokens := _operator_tokens(node)):
            yield Edit(Span(tokens[0].start, tokens[-1].end), word(node, operator))


def _operator_tokens(node: Node) -> list[Span]:
    """Those that belong to none of its operands. `not in` has two."""
    first, last = node.children[0], node.children[-1]
    if first is not last:
        gap = Span(first.end, last.start)
    else:
        gap = Span(node.start, first.start) if node.start < first.start else Span(first.end, node.end)
    return [token for token in node.tree.tokens_in(gap) if node.tree.text_of(token) not in "()"]


def keep_each_side(node: Node) -> Iterator[Edit]:
    yield Edit(node.span, node["left"].text)
    yield Edit(node.span, node["right"].text)


def shifted(bound: Node, signs: str) -> Iterator[Edit]:
    """By one in each of these directions. A literal has mutators of its own."""
    return (Edit(bound.span, f"({bound.text}) {sign} 1") for sign in signs if bound.kind != "int_literal")


def exchanged(first: Node, second: Node) -> tuple[Edit, Edit]:
    return Edit(first.span, second.text), Edit(second.span, first.text)


def statement(node: Node, code: str) -> str:
    return code + spelled(node, ";", "", "")


def guarded(node: Node, condition: str, consequence: str) -> str:
    """`consequence` is a whole statement."""
    return f"if {condition}: {consequence}" if is_python(node) else f"if ({condition}) {{ {consequence} }}"


def removal(node: Node) -> Edit:
    """Where the grammar needs a statement, an empty one takes its place."""
    return Edit(node.span, "pass" if is_python(node) else "" if node.role == "statements" else "{}")


def without_keyword(keyword: str, modifiers: Iterable[Node]) -> Iterator[Edit]:
    for each in modifiers:
        yield from (deletion(token) for token in each.tree.tokens_in(each.span) if each.tree.text_of(token) == keyword)


def before(anchor: Node, code: str) -> Edit:
    if _needs_braces(anchor):
        return Edit(anchor.span, f"{{ {code}{_separator(anchor)}{anchor.text} }}")
    return insertion(anchor.start, code + _separator(anchor))


def after(anchor: Node, code: str) -> Edit:
    if _needs_braces(anchor):
        return Edit(anchor.span, f"{{ {anchor.text}{_separator(anchor)}{code} }}")
    return insertion(anchor.end, _separator(anchor) + code)


def at_end(block: Node, code: str) -> Iterator[Edit]:
    """On the block's last line, since lines keep their numbers. Python allows that only after a simple statement."""
    if not is_python(block):
        yield insertion(block.end - 1, f"; {code} " if is_kotlin(block) else f"{code} ")
    elif block.children[-1].kind in _MAY_SHARE_A_LINE:
        yield insertion(block.end, f"; {code}")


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
