"""Questions about syntax trees that have the same answer in every language."""

import re
from collections.abc import Callable, Iterable, Mapping

from mutators.syntax import NAMES, Node, Span

USES = (*NAMES, "type", "binary")
"""The kinds of node that can refer to a declaration. Kotlin calls an infix function in a binary one."""
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_NOT_AS_WRITTEN = re.compile(r"[\n\t]|\\[nt]|%[-#+0,(]*\d*(?:\.\d+)?[bcdefgnsx]|\{[^{}]*\}")
_PART_OF_A_NUMBER = re.compile(r"^[.,]?\d+|(?:-|-?\d+\.?)$")
"""At either end of a literal, it would join the number that is printed beside it."""
_NO_CHOICES = ("method", "lambda", "for_each", "throw", "try", "string_literal", "char_literal")


def condition_lines(nodes: Iterable[Node], is_choice: Callable[[Node], bool]) -> set[int]:
    """The lines on which someone wrote a choice. Compilers add branches of their own."""
    lines: set[int] = set()
    for node in nodes:
        is_a_filter = node.role == "clauses" and node.get("condition")
        if ((is_choice(node) or node.name in _COMPARISONS) and node.kind not in _NO_CHOICES) or is_a_filter:
            for part in node.all("condition") or node.all("labels") or [node]:
                lines.update(part.tree.lines_of(part.span))
    return lines


def literal_texts(nodes: Iterable[Node]) -> tuple[str, ...]:
    """The stretches of string literals that have words, and that would be printed as they are."""
    literals = (each for each in nodes if each.kind == "string_literal")
    texts = (text for each in literals for text in [each.name, *(it.text for it in each.children if it.kind == "text")])
    pieces = (_PART_OF_A_NUMBER.sub("", piece).strip() for text in texts for piece in _NOT_AS_WRITTEN.split(text))
    return tuple(dict.fromkeys(piece for piece in pieces if any(map(str.isalpha, piece))))


def import_name(declaration: Node) -> str:
    """What follows the word `import`, without spaces, comments or the semicolon."""
    tree = declaration.tree
    words = [tree.text_of(token) for token in tree.tokens_in(declaration.span)[1:]]
    return "".join({"static": "static ", "as": " as ", ";": ""}.get(word, word) for word in words)


def body_span(declaration: Node) -> Span:
    """From a class's opening brace to its closing one."""
    tree = declaration.tree
    if tree.language == "python":
        return Span(declaration["members"].start - 1, declaration.end)
    modifiers = declaration.get("modifiers")
    header = Span(modifiers.end if modifiers else declaration.start, declaration.end)
    depth = 0
    for token in tree.tokens_in(header):
        word = tree.text_of(token)
        depth += (word == "(") - (word == ")")
        if word == "{" and depth == 0:
            return Span(token.start, declaration.end)
    return Span(declaration.end, declaration.end)


def own_variables(declaration: Node) -> dict[str, int]:
    """Where each of a method's parameters and outermost locals starts to hide everything else of its name."""
    if declaration.kind != "method":
        return {}
    statements = [each for body in declaration.all("body") for each in body.all("statements")]
    variables = [*declaration.all("parameters"), *(each for each in statements if each.kind == "variable")]
    return {variable.name: variable.end for variable in variables}


def is_local(use: Node, scope_starts: Mapping[str, int] | None = None) -> bool:
    """Whether a name stands for one of its method's own variables. `scope_starts` saves finding those again."""
    if scope_starts is None:
        scope_starts = own_variables(use.enclosing("method") or use)
    return use.kind == "identifier" and use.role != "callee" and scope_starts.get(use.name, use.end) <= use.start
