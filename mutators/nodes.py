"""Questions about nodes that several mutators ask."""

from mutators.syntax import Node, Span

KOTLIN_CHECKS = ("assert", "require", "check")


def is_kotlin(node: Node) -> bool:
    return node.tree.language == "kotlin"


def is_python(node: Node) -> bool:
    return node.tree.language == "python"


def callee_name(call: Node) -> str:
    return call["callee"].name


def is_safe_call(select: Node) -> bool:
    return select.tree.text_of(select.tree.tokens_in(Span(select["expression"].end, select.end))[0]) == "?."


def else_keyword(otherwise: Node) -> Span:
    """The token before an `if`'s last branch."""
    return otherwise.tree.tokens_in(Span(0, otherwise.start))[-1]


def statements_of(body: Node | None) -> list[Node]:
    if body is None:
        return []
    return body.all("statements") if body.kind == "block" else [body]


def is_message(node: Node) -> bool:
    """Whether the node only forms the message of an exception or assertion, or a prompt, which grading ignores."""
    parent = node.parent
    if parent is None or node.role not in ("arguments", "detail"):
        return False
    if parent.kind == "assert":
        return True
    if parent.kind == "new":
        return parent.is_in("throw") or any(map(_names_an_exception, parent.all("identifier")))
    if parent.kind != "call":
        return False
    name = callee_name(parent)
    if name == ("__init__" if is_python(node) else "super") and _names_an_exception(parent.enclosing("class")):
        return True
    if is_python(node):
        return name == "input" or parent.is_in("throw")
    if name in ("requireNonNull", "requireNotNull", "checkNotNull", *(KOTLIN_CHECKS if is_kotlin(node) else ())):
        return node is not parent.get("arguments")
    return is_kotlin(node) and (name == "error" or _names_an_exception(parent["callee"]))


def _names_an_exception(node: Node | None) -> bool:
    return node is not None and node.name.endswith(("Exception", "Error"))
