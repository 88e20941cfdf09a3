"""Mutators that remove, negate or add statements."""

from collections.abc import Iterator

from mutators.catalogue import mutator
from mutators.nodes import KOTLIN_CHECKS, callee_name, else_keyword, is_kotlin, is_python
from mutators.syntax import JUMPS, LOOPS, Edit, Node, Span, deletion
from mutators.writing import at_end, negation, removal, statement, word


def _is_kotlin_check(node: Node) -> bool:
    return is_kotlin(node) and node.kind == "call" and callee_name(node).startswith(KOTLIN_CHECKS)


@mutator(
    "assert",
    "call",
    java={"assert b; i++;": ["i++;"]},
    kotlin={"require(b); i++": ["; i++"], "println(b)": []},
    python={"assert b": ["pass"]},
)
def remove_runtime_check(node: Node) -> Iterator[Edit]:
    if node.kind == "assert" or (_is_kotlin_check(node) and node.role == "statements"):
        yield removal(node)


@mutator(
    "expression_statement",
    "assignment",
    "block",
    java={
        "int j = 0; i++;": ["int j = 0;"],
        "if (b) i++;": ["if (b) {}"],
        "switch (n) { case 0 -> i++; default -> { } }": [],
    },
    kotlin={"if (b) { val j = 0\n i++ }": ["if (b) { val j = 0\n }"]},
    python={"a.append(i)": ["pass"], "i += 1": ["pass"], "j = 0; j = 1": ["j = 0; pass"]},
)
def remove_statement(node: Node) -> Iterator[Edit]:
    """Not one that introduces a variable, since nothing could run without it."""
    if is_kotlin(node):  # Any expression can be a statement.
        kept = ("variable", "method", "class", "if")
        yield from (removal(child) for child in node.all("statements") if child.kind not in kept)
    elif _stands_alone(node) and not _is_first_to_bind(node):
        yield removal(node)


def _stands_alone(node: Node) -> bool:
    if node.kind == "assignment":
        return node.role in ("statements", "members")
    return node.kind == "expression_statement" and not node.is_in("case", "for")


def _is_first_to_bind(node: Node) -> bool:
    if node.name != "=":
        return False
    scope = node.enclosing("method") or node.tree.root
    earlier = {each.name for each in scope.walk("identifier", "variable") if each.start < node.start}
    return any(each.name not in earlier for each in node["variable"].walk("identifier"))


@mutator(
    "if",
    "conditional",
    both={"if (b) { i++; }": ["if (!(b)) { i++; }"]},
    java={"b ? i : n": []},
    python={
        "if b: i += 1": ["if not (b): i += 1"],
        "i if b else n": ["i if not (b) else n"],
        "if __name__ == '__main__': pass": [],
    },
)
def negate_if(node: Node) -> Iterator[Edit]:
    if node.kind == "if" or is_python(node):
        yield from _negated(node)


@mutator(
    "while",
    "do_while",
    both={"while (i < n) { i++; }": ["while (!(i < n)) { i++; }"]},
    python={"while i < n: i += 1": ["while not (i < n): i += 1"]},
    extra=True,
)
def negate_while(node: Node) -> Iterator[Edit]:
    return _negated(node)


def _negated(node: Node) -> Iterator[Edit]:
    condition = node["condition"].unwrapped()
    if not (is_python(node) and "__name__" in condition.text):
        yield Edit(condition.span, negation(condition))


@mutator(
    "if",
    "for_each",
    both={
        "if (b) { i++; } else if (c) { i--; } else { n++; }": [
            "",
            "if (b) { i++; } else { n++; }",
            "if (b) { i++; } else if (c) { i--; }",
        ],
        "if (b) { i++; } else if (c) { i--; }": ["", "if (b) { i++; }"],
    },
    java={"if (b) i++; else i--;": [""]},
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
        yield from (Edit(each.span, word(node, "true")) for each in node.all("condition"))
        return
    is_a_later_arm = node.role == "else" and node.is_in("if")
    yield _without_arm(node) if is_a_later_arm else removal(node)
    yield from (_without_else(each) for each in node.all("else") if each.kind == "block")


def _without_arm(arm: Node) -> Edit:
    if is_python(arm):
        return Edit(arm["condition"].span, "False")
    otherwise = arm.get("else")
    return deletion(Span(arm.start, otherwise.start)) if otherwise else _without_else(arm)


def _without_else(otherwise: Node) -> Edit:
    return removal(otherwise) if is_python(otherwise) else deletion(Span(else_keyword(otherwise).start, otherwise.end))


@mutator(
    *LOOPS,
    both={"while (i < n) { i++; }": [""]},
    java={"for (int j : a) { n += j; }": [""]},
    python={"for j in a: n += j": ["pass"], "[j for j in a]": []},
)
def remove_loop(node: Node) -> Iterator[Edit]:
    if node.role != "clauses":
        yield removal(node)


@mutator("try", both={"try { i++; } finally { n++; }": [""]}, python={"try: i += 1\nfinally: n += 1": ["pass"]})
def remove_try(node: Node) -> Iterator[Edit]:
    yield removal(node)


@mutator(
    "break",
    "continue",
    both={"while (b) { break; }": ["while (b) { continue; }"], "while (b) { continue; }": ["while (b) { break; }"]},
    java={"switch (n) { default: break; }": []},
    python={"while b: break": ["while b: continue"]},
)
def swap_break_continue(node: Node) -> Iterator[Edit]:
    if node.enclosing(*LOOPS, "asyncfor") and not (is_kotlin(node) and node.name):
        yield Edit(Span(node.start, node.start + len(node.kind)), "continue" if node.kind == "break" else "break")


@mutator(
    "block",
    java={"while (b) { i++; }": ["while (b) { i++; break; }"], "while (b) { continue; }": [], "if (b) { i++; }": []},
    kotlin={"while (b) { i++ }": ["while (b) { i++ ; break }"]},
    python={"while b: i += 1": ["while b: i += 1; break"], "if b: i += 1": [], "while b: break\nelse: i += 1": []},
)
def add_break(node: Node) -> Iterator[Edit]:
    if _loop_around(node) and (is_python(node) or not node.is_in("case")):
        yield from at_end(node, statement(node, "break"))


@mutator(
    "block",
    java={
        "while (b) { if (c) { i++; } n++; }": ["while (b) { if (c) { i++; continue; } n++; }"],
        "while (b) { n++; if (c) { i++; } }": [],
    },
    kotlin={"while (b) { if (c) { i++ }; n++ }": ["while (b) { if (c) { i++ ; continue }; n++ }"]},
    python={"while b:\n if c: i += 1\n n += 1": ["while b:\n if c: i += 1; continue\n n += 1"]},
)
def add_continue(node: Node) -> Iterator[Edit]:
    """Only where the loop's body goes on after the block, since elsewhere it changes nothing."""
    loop = _loop_around(node)
    if loop and any(node.end <= each.start for body in loop.all("body") for each in body.all("statements")):
        yield from at_end(node, statement(node, "continue"))


def _loop_around(block: Node) -> Node | None:
    """The loop that a jump at the end of this block would leave, if that end can be reached."""
    owner = block.enclosing(*LOOPS, "lambda", "method", "class", "switch_expression")
    if owner is None or owner.kind not in LOOPS or any(each.span.holds(block.span) for each in owner.all("else")):
        return None
    return None if any(last.kind in (*JUMPS, "yield") for last in block.all("statements")[-1:]) else owner
