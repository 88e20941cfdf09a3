"""Questions about a program that several repairs ask. Only Java's nodes have types, so the others are guessed at."""

from collections.abc import Iterator

from mutators.nodes import is_python
from mutators.syntax import LOOPS, Node

COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
WHOLE = ("int", "long", "short", "byte", "char", "java.lang.Integer", "java.lang.Long")
_NUMERIC = (*WHOLE, "double", "float", "java.lang.Double")
_NOT_NUMBERS = ("string_literal", "boolean_literal", "null_literal", "new_array", "comprehension", "lambda", "slice")


def may_be_a_number(node: Node) -> bool:
    if node.type:
        return node.type in _NUMERIC
    is_logical = node.kind in ("binary", "unary") and node.name in (*COMPARISONS, "&&", "||", "!", "in", "is")
    return node.kind not in _NOT_NUMBERS and not is_logical


def may_be_an_object(node: Node) -> bool:
    if node.type:
        return not (node.type.isalpha() and node.type.islower())
    return node.kind in ("identifier", "select", "call", "index", "variable")


def is_statement(node: Node) -> bool:
    if node.role == "members":
        return is_python(node) and node.is_in("file") and node.kind not in ("method", "class")
    is_a_branch = node.role in ("then", "else", "body") and node.is_in("if", *LOOPS) and node.kind != "block"
    if is_a_branch and node.parent:
        return not is_python(node) and is_statement(node.parent) and not (node.role == "else" and node.kind == "if")
    return node.role == "statements"


def siblings_of(statement: Node) -> list[Node]:
    """With itself."""
    return statement.parent.all(statement.role) if statement.parent else [statement]


def owner_of(statement: Node) -> Node | None:
    """The compound statement that it is directly inside."""
    owner = statement.parent.parent if statement.parent and statement.is_in("block") else statement.parent
    while owner and owner.kind == "if" and owner.role == "else":
        owner = owner.parent
    return owner if owner and is_statement(owner) else None


def scope_of(node: Node) -> Node:
    return node.enclosing("method") or node.tree.root


def is_read(node: Node) -> bool:
    return node.role not in ("variable", "callee")


def variables_at(use: Node) -> list[Node]:
    """One node for each variable that a name here could mean, the nearest first."""
    found: dict[str, Node] = {}
    for variable in _python_variables(use) if is_python(use) else _declared_variables(use):
        found.setdefault(variable.name, variable)
    return [variable for name, variable in found.items() if name not in ("", "self", "_")]


def _declared_variables(use: Node) -> Iterator[Node]:
    for ancestor in use.ancestors():
        members = [each for constructor in ancestor.all("members") for each in constructor.all("parameters")]
        properties = [each for each in members if not {"val", "var"}.isdisjoint(each.text.split())]
        variables = (child for child in reversed(ancestor.children) if child.kind == "variable")
        yield from (each for each in (*variables, *properties) if each.end <= use.start or each.role == "members")


def _python_variables(use: Node) -> Iterator[Node]:
    for scope in [each for each in use.ancestors() if each.kind == "method"] or [use.tree.root]:
        targets = [node for node in scope.walk("identifier", "new_array") if node.role == "variable"]
        names = [name for target in targets for name in target.walk("identifier")]
        visible = [each for each in names if each.start < use.start or each.enclosing("comprehension")]
        yield from sorted([*visible, *scope.all("parameters")], key=lambda each: abs(each.start - use.start))


def parameters_at(node: Node) -> list[Node]:
    return [each for each in scope_of(node).all("parameters") if each.name not in ("self", "")]


def are_alike(first: Node, second: Node) -> bool:
    """Whether one might stand where the other does."""
    if not (first.type and second.type):
        return True
    return first.type == second.type or (first.type in _NUMERIC and second.type in _NUMERIC)


def conditions_of(node: Node) -> list[Node]:
    return [each.unwrapped() for each in node.all("condition")]
