"""Questions about nodes that several mutators ask, answered for both languages."""

from collections.abc import Iterator, Mapping

from mutators.syntax import Edit, Node, Span

KOTLIN_CHECKS = ("assert", "require", "check")
NUMERIC_TYPES = {"byte", "short", "int", "long", "float", "double", "char"}


def is_kotlin(node: Node) -> bool:
    return node.tree.language == "kotlin"


def callee_name(call: Node) -> str:
    return call["callee"].name


def operator_span(node: Node) -> Span:
    """The one token of an operation that belongs to none of its operands."""
    first, last = node.children[0], node.children[-1]
    if first is not last:
        return node.tree.tokens_in(Span(first.end, last.start))[0]
    around = Span(node.start, first.start) if node.start < first.start else Span(first.end, node.end)
    return node.tree.tokens_in(around)[0]


def is_safe_call(select: Node) -> bool:
    return select.tree.text_of(select.tree.tokens_in(Span(select["expression"].end, select.end))[0]) == "?."


def swap_operator(node: Node, table: Mapping[str, str]) -> Iterator[Edit]:
    if node.name in table:
        yield Edit(operator_span(node), table[node.name])


def keep_each_side(node: Node) -> Iterator[Edit]:
    yield Edit(node.span, node["left"].text)
    yield Edit(node.span, node["right"].text)


def removal(statement: Node) -> Edit:
    """Where the grammar needs a statement, an empty block takes its place."""
    return Edit(statement.span, "" if statement.role == "statements" else "{}")


def is_message(node: Node) -> bool:
    """Whether the node only forms the message of an exception or assertion, or a prompt, which grading ignores."""
    parent = node.parent
    if parent is None or node.role not in ("arguments", "detail"):
        return False
    if parent.kind == "assert":
        return True
    if parent.kind == "new":
        return parent.is_in("throw") or any(
            each.name.endswith(("Exception", "Error")) for each in parent.all("identifier")
        )
    if parent.kind != "call":
        return False
    name = callee_name(parent)
    if node.tree.language == "python":
        owner = parent.enclosing("class")
        is_for_an_exception = name == "__init__" and owner is not None and owner.name.endswith(("Exception", "Error"))
        return name == "input" or parent.is_in("throw") or is_for_an_exception
    if name in ("requireNonNull", "requireNotNull", "checkNotNull", *(KOTLIN_CHECKS if is_kotlin(node) else ())):
        return node is not parent.get("arguments")
    if name == "super":
        declared = parent.enclosing("class")
        return declared is not None and declared.name.endswith(("Exception", "Error"))
    return is_kotlin(node) and (name == "error" or name.endswith(("Exception", "Error")))


def return_type(method: Node) -> str:
    """As written, with Kotlin's non-null primitives spelled as Java's."""
    written = method.get("return_type")
    text = written.text if written else "void"
    if is_kotlin(method) and text.lower() in {*NUMERIC_TYPES, "boolean", "unit"}:
        return text.lower().replace("unit", "void")
    return text


def zero(type_: str, node: Node) -> str:
    if not is_kotlin(node):
        return "0"
    return {"long": "0L", "float": "0.0f", "double": "0.0", "char": "'\\u0000'"}.get(type_, "0")
