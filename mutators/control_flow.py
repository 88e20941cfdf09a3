"""Mutators that remove, negate or add statements."""

from collections.abc import Iterator

from mutators.catalogue import mutator
from mutators.nodes import KOTLIN_CHECKS, callee_name, is_kotlin, removal
from mutators.syntax import JUMPS, LOOPS, Edit, Node, Span, deletion, insertion


def _negated(statement: Node) -> Iterator[Edit]:
    condition = statement["condition"].unwrapped()
    yield Edit(condition.span, f"!({condition.text})")


def _is_kotlin_check(node: Node) -> bool:
    return is_kotlin(node) and node.kind == "call" and callee_name(node).startswith(KOTLIN_CHECKS)


@mutator("assert", "call", java={"assert b; i++;": ["i++;"]}, kotlin={"require(b); i++": ["; i++"], "println(b)": []})
def remove_runtime_check(node: Node) -> Iterator[Edit]:
    if node.kind == "assert" or (_is_kotlin_check(node) and node.role == "statements"):
        yield removal(node)


@mutator(
    "expression_statement",
    "block",
    java={
        "int j = 0; i++;": ["int j = 0;"],
        "if (b) i++;": ["if (b) {}"],
        "switch (n) { case 0 -> i++; default -> { } }": [],
    },
    kotlin={"if (b) { val j = 0\n i++ }": ["if (b) { val j = 0\n }"]},
)
def remove_statement(node: Node) -> Iterator[Edit]:
    if is_kotlin(node):
        kept = ("variable", "method", "class", "if")
        yield from (removal(child) for child in node.all("statements") if child.kind not in kept)
    elif node.kind == "expression_statement" and not node.is_in("case", "for"):
        yield removal(node)


@mutator("if", both={"if (b) { i++; }": ["if (!(b)) { i++; }"]})
def negate_if(node: Node) -> Iterator[Edit]:
    return _negated(node)


@mutator("while", "do_while", both={"while (i < n) { i++; }": ["while (!(i < n)) { i++; }"]}, extra=True)
def negate_while(node: Node) -> Iterator[Edit]:
    return _negated(node)


@mutator(
    "if",
    both={
        "if (b) { i++; } else if (c) { i--; } else { n++; }": [
            "",
            "if (b) { i++; } else { n++; }",
            "if (b) { i++; } else if (c) { i--; }",
        ],
        "if (b) { i++; } else if (c) { i--; }": ["", "if (b) { i++; }"],
    },
    java={"if (b) i++; else i--;": [""]},
)
def remove_if(node: Node) -> Iterator[Edit]:
    """Removes a whole chain, and each arm after the first."""
    otherwise = node.get("else")
    if not (node.role == "else" and node.is_in("if")):
        yield removal(node)
    elif otherwise:
        yield deletion(Span(node.start, otherwise.start))
    elif node.parent:
        yield _without_else(node.parent)
    if otherwise and otherwise.kind == "block":
        yield _without_else(node)


def _without_else(statement: Node) -> Edit:
    keyword = statement.tree.tokens_in(Span(statement["then"].end, statement["else"].start))[-1]
    return deletion(Span(keyword.start, statement.end))


@mutator(*LOOPS, both={"while (i < n) { i++; }": [""]}, java={"for (int j : a) { n += j; }": [""]})
def remove_loop(node: Node) -> Iterator[Edit]:
    yield removal(node)


@mutator("try", both={"try { i++; } finally { n++; }": [""]})
def remove_try(node: Node) -> Iterator[Edit]:
    yield removal(node)


@mutator(
    "break",
    "continue",
    both={"while (b) { break; }": ["while (b) { continue; }"], "while (b) { continue; }": ["while (b) { break; }"]},
    java={"switch (n) { default: break; }": []},
)
def swap_break_continue(node: Node) -> Iterator[Edit]:
    if node.enclosing(*LOOPS) and not (is_kotlin(node) and node.name):
        yield Edit(Span(node.start, node.start + len(node.kind)), "continue" if node.kind == "break" else "break")


def _loop_around(block: Node) -> Node | None:
    """The loop that a jump at the end of this block would leave, if one can be put there."""
    owner = block.enclosing(*LOOPS, "lambda", "method", "class", "switch_expression")
    statements = block.all("statements")
    reachable = not statements or statements[-1].kind not in (*JUMPS, "yield")
    return owner if owner and owner.kind in LOOPS and reachable and block.text.endswith("}") else None


def _at_end(block: Node, jump: str) -> Edit:
    return insertion(block.end - 1, f"; {jump} " if is_kotlin(block) else f"{jump}; ")


@mutator(
    "block",
    java={"while (b) { i++; }": ["while (b) { i++; break; }"], "while (b) { continue; }": [], "if (b) { i++; }": []},
    kotlin={"while (b) { i++ }": ["while (b) { i++ ; break }"]},
)
def add_break(node: Node) -> Iterator[Edit]:
    if _loop_around(node) and not node.is_in("case"):
        yield _at_end(node, "break")


@mutator(
    "block",
    java={
        "while (b) { if (c) { i++; } n++; }": ["while (b) { if (c) { i++; continue; } n++; }"],
        "while (b) { n++; if (c) { i++; } }": [],
    },
    kotlin={"while (b) { if (c) { i++ }; n++ }": ["while (b) { if (c) { i++ ; continue }; n++ }"]},
)
def add_continue(node: Node) -> Iterator[Edit]:
    """Only where the loop's body goes on after the block, since elsewhere it changes nothing."""
    loop = _loop_around(node)
    if (
        loop
        and (rest := [each for body in loop.all("body") for each in body.all("statements")])
        and node.end <= rest[-1].start
    ):
        yield _at_end(node, "continue")
