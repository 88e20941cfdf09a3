"""The features that mean the same in Java and Kotlin. Their names are those of the author's `FeatureName`."""

from collections.abc import Iterator, Mapping

from mutators.syntax import LOOPS, TYPE_DECLARATIONS, Node

_BY_KIND = {
    "for": "FOR_LOOPS", "for_each": "FOR_LOOPS", "while": "WHILE_LOOPS", "do_while": "DO_WHILE_LOOPS",
    "break": "BREAK", "continue": "CONTINUE", "return": "RETURN", "throw": "THROW", "try": "TRY_BLOCK",
    "lambda": "LAMBDA_EXPRESSIONS", "null_literal": "NULL", "instance_of": "INSTANCEOF", "import": "IMPORT",
    "class": "CLASS", "interface": "INTERFACE", "enum": "ENUM",
}  # fmt: skip
_BY_OPERATOR = {
    **dict.fromkeys(("+", "-", "*", "/", "%"), "ARITHMETIC_OPERATORS"),
    **dict.fromkeys(("&", "|", "^", "<<", ">>", ">>>", "and", "or", "xor", "shl", "shr", "ushr"), "BITWISE_OPERATORS"),
    **dict.fromkeys(("<", "<=", ">", ">="), "COMPARISON_OPERATORS"),
    **dict.fromkeys(("&&", "||"), "LOGICAL_OPERATORS"),
}
_BY_UNARY_OPERATOR = {"!": "LOGICAL_OPERATORS", "~": "BITWISE_OPERATORS"}
_NESTED = {"for": "NESTED_FOR", "for_each": "NESTED_FOR", "while": "NESTED_WHILE", "do_while": "NESTED_DO_WHILE"}


def shared_features(node: Node) -> Iterator[str]:
    yield from those(
        {
            _BY_KIND.get(node.kind, ""): node.kind in _BY_KIND,
            "FINALLY": node.role == "finally_block",
            "THIS": node.kind == "identifier" and node.name == "this",
            "COMPARABLE": node.kind in ("identifier", "type") and node.name == "Comparable",
            "VISIBILITY_MODIFIERS": not {"public", "protected", "private", "internal"}.isdisjoint(node.keywords),
        }
    )
    if node.kind in ("binary", "unary", "assignment"):
        yield from _operation(node)
    elif node.kind == "if":
        yield from _branch(node)
    elif node.kind in LOOPS and node.enclosing(*LOOPS):
        yield from ("NESTED_LOOP", _NESTED[node.kind])
    elif node.kind in ("call", "select"):
        yield from _use(node)
    elif node.kind in (*TYPE_DECLARATIONS, "method", "variable"):
        yield from _declaration(node)


def those(conditions: Mapping[str, object]) -> Iterator[str]:
    return (feature for feature, holds in conditions.items() if holds)


def is_local(variable: Node) -> bool:
    return variable.role in ("statements", "initializer", "resources")


def is_print(call: Node) -> bool:
    callee = call["callee"]
    is_the_systems = callee.kind != "select" or callee.text.startswith("System.")
    return is_the_systems and callee.name in ("print", "println", "printf")


def _operation(node: Node) -> Iterator[str]:
    if node.kind == "assignment" and not node.is_in("annotation"):
        yield from those({"VARIABLE_REASSIGNMENTS": True, "ASSIGNMENT_OPERATORS": node.name != "="})
    elif node.name in ("++", "--"):
        yield from ("UNARY_OPERATORS", "VARIABLE_REASSIGNMENTS")
    elif feature := (_BY_OPERATOR if node.kind == "binary" else _BY_UNARY_OPERATOR).get(node.name):
        yield feature


def _branch(node: Node) -> Iterator[str]:
    continues_chain = node.role == "else" and node.is_in("if")
    otherwise = node.get("else")
    yield from those(
        {
            "IF_STATEMENTS": not continues_chain,
            "ELSE_IF": continues_chain,
            "ELSE_STATEMENTS": otherwise and otherwise.kind != "if",
            "NESTED_IF": not continues_chain and node.enclosing("if"),
        }
    )


def _use(node: Node) -> Iterator[str]:
    if node.kind == "call":
        dotted = ("DOTTED_METHOD_CALL", "DOT_NOTATION") if node["callee"].kind == "select" else ("METHOD_CALL",)
        yield from ("PRINT_STATEMENTS",) if is_print(node) else dotted
    elif node.role != "callee" and node.text not in ("System.out", "System.err"):
        is_array_length = node.name == "length" and node.tree.language == "java"
        yield from () if is_array_length else ("DOTTED_VARIABLE_ACCESS", "DOT_NOTATION")


def _declaration(node: Node) -> Iterator[str]:
    is_type, is_method = node.kind in TYPE_DECLARATIONS, node.kind == "method"
    yield from those(
        {
            "NESTED_CLASS": is_type and node.name and node.enclosing(*TYPE_DECLARATIONS),
            "GENERIC_CLASS": is_type and node.get("type_parameters"),
            "ABSTRACT_CLASS": is_type and "abstract" in node.keywords,
            "CONSTRUCTOR": is_method and node.name == "<init>",
            "METHOD": is_method and node.name not in ("<init>", ""),
            "ABSTRACT_METHOD": is_method and "abstract" in node.keywords,
            "LOCAL_VARIABLE_DECLARATIONS": node.kind == "variable" and is_local(node),
            "VARIABLE_ASSIGNMENTS": node.kind == "variable" and is_local(node) and node.get("initializer"),
        }
    )
