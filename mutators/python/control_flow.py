"""Mutators that remove, negate or add statements, and that change what is returned."""

import re
from collections.abc import Iterator

from mutators.catalogue import mutator
from mutators.syntax import LOOPS, Edit, Node, Span, deletion

_NOTHINGS = {"int": "0", "float": "0.0", "bool": "False", "str": '""', "list": "[]", "dict": "{}", "set": "set()"}


def removal(statement: Node) -> Edit:
    return Edit(statement.span, "pass")


def after_the_last(block: Node, statement: str) -> Iterator[Edit]:
    """On the same line, since lines keep their numbers. That cannot be done after a compound statement."""
    last = block.children[-1]
    if last.kind in ("assignment", "expression_statement", "pass", "delete"):
        yield Edit(Span(last.end, last.end), f"; {statement}")


def _negated(statement: Node) -> Iterator[Edit]:
    condition = statement["condition"]
    if "__name__" not in condition.text:
        yield Edit(condition.span, f"not ({condition.text})")


def _loop_around(node: Node) -> Node | None:
    owner = node.enclosing(*LOOPS, "method")
    return owner if owner and owner.kind in LOOPS and owner["body"].span.holds(node.span) else None


def _result_type(function: Node | None) -> str:
    """As `list` for `List[int]`."""
    written = function and function.get("return_type")
    return re.split(r"\W", written.text.strip("'\""))[0].lower() if written else ""


@mutator("assert", python={"assert b": ["pass"]})
def remove_runtime_check(node: Node) -> Iterator[Edit]:
    yield removal(node)


@mutator(
    "expression_statement",
    "assignment",
    python={"a.append(i)": ["pass"], "i += 1": ["pass"], "j = 0; j = 1": ["j = 0; pass"]},
)
def remove_statement(node: Node) -> Iterator[Edit]:
    """Not one that first gives a variable its value, since nothing could run without it."""
    if node.role not in ("statements", "members"):
        return
    target, scope = node.get("variable"), node.enclosing("method") or node.tree.root
    earlier = (each for each in scope.walk("identifier", "variable") if each.start < node.start)
    names = {each.name for each in target.walk("identifier")} if target and node.name == "=" else set()
    if names <= {each.name for each in earlier}:
        yield removal(node)


@mutator("if", "conditional", python={"if b: i += 1": ["if not (b): i += 1"], "i if b else n": ["i if not (b) else n"]})
def negate_if(node: Node) -> Iterator[Edit]:
    return _negated(node)


@mutator("while", python={"while i < n: i += 1": ["while not (i < n): i += 1"]}, extra=True)
def negate_while(node: Node) -> Iterator[Edit]:
    return _negated(node)


@mutator(
    "if",
    "for_each",
    python={
        "if b: i = 1\nelif c: i = 2\nelse: i = 3": [
            "pass",
            "if b: i = 1\nelif False: i = 2\nelse: i = 3",
            "if b: i = 1\nelif c: i = 2\nelse: pass",
        ],
        "[j for j in a if j]": ["[j for j in a if True]"],
    },
)
def remove_if(node: Node) -> Iterator[Edit]:
    """Removes a whole chain, each arm after the first, and a comprehension's filter."""
    if node.kind == "for_each":
        yield from (Edit(each.span, "True") for each in node.all("condition"))
        return
    yield Edit(node["condition"].span, "False") if node.role == "else" else removal(node)
    yield from (removal(each) for each in node.all("else") if each.kind == "block")


@mutator(*LOOPS, python={"for j in a: n += j": ["pass"], "[j for j in a]": []})
def remove_loop(node: Node) -> Iterator[Edit]:
    if node.role != "clauses":
        yield removal(node)


@mutator("try", python={"try: i += 1\nfinally: n += 1": ["pass"]})
def remove_try(node: Node) -> Iterator[Edit]:
    yield removal(node)


@mutator("break", "continue", python={"while b: break": ["while b: continue"]})
def swap_break_continue(node: Node) -> Iterator[Edit]:
    yield Edit(node.span, "continue" if node.kind == "break" else "break")


@mutator("block", python={"while b: i += 1": ["while b: i += 1; break"], "if b: i += 1": []})
def add_break(node: Node) -> Iterator[Edit]:
    if _loop_around(node):
        yield from after_the_last(node, "break")


@mutator("block", python={"while b:\n if c: i += 1\n n += 1": ["while b:\n if c: i += 1; continue\n n += 1"]})
def add_continue(node: Node) -> Iterator[Edit]:
    """Only where the loop's body goes on after the block, since elsewhere it changes nothing."""
    if (loop := _loop_around(node)) and node.end <= loop["body"].children[-1].start:
        yield from after_the_last(node, "continue")


def _returning(statement: Node, types: tuple[str, ...], answer: str) -> Iterator[Edit]:
    value = statement.get("expression")
    if value and _result_type(statement.enclosing("method")) in types and value.text not in (answer, f"{answer}.0"):
        yield Edit(value.span, answer)


@mutator(
    "return", python={"def f(n) -> int: return n": ["def f(n) -> int: return 0"], "def f() -> float: return 0.0": []}
)
def primitive_return(node: Node) -> Iterator[Edit]:
    return _returning(node, ("int", "float"), "0")


@mutator("return", python={"def f(n) -> bool: return n": ["def f(n) -> bool: return True"]})
def true_return(node: Node) -> Iterator[Edit]:
    return _returning(node, ("bool",), "True")


@mutator("return", python={"def f(n) -> bool: return n": ["def f(n) -> bool: return False"]})
def false_return(node: Node) -> Iterator[Edit]:
    return _returning(node, ("bool",), "False")


@mutator(
    "return", python={"def f(n) -> str: return n": ["def f(n) -> str: return None"], "def f(n) -> int: return n": []}
)
def null_return(node: Node) -> Iterator[Edit]:
    if (own := _result_type(node.enclosing("method"))) not in ("int", "float", "bool", "none"):
        yield from _returning(node, (own,), "None")


@mutator("method", python={"def f(n) -> str: return n": ['def f(n) -> str: return ""'], "def f(a): pass": []})
def remove_method(node: Node) -> Iterator[Edit]:
    body = node["body"]
    if node.name != "<init>" and any(each.kind not in ("pass", "docstring", "throw") for each in body.children):
        yield Edit(body.span, f"return {_NOTHINGS.get(_result_type(node))}")


@mutator("new_array", python={"[1, 2, 3]": ["[2, 3]", "[1, 2]"], "(1, 2)": [], "[i, n]": []})
def modify_array_literal(node: Node) -> Iterator[Edit]:
    elements = node.all("initializers")
    is_a_table = len(elements) > 1 + (node.name == "tuple") and all(each.kind != "identifier" for each in elements)
    if is_a_table and node.role != "variable" and node.text[0] in "([{":
        yield deletion(Span(elements[0].start, elements[1].start))
        yield deletion(Span(elements[-2].end, elements[-1].end))
