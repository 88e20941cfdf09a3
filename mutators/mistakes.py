"""Mutators modelled on what students get wrong. Upstream has none of them, so their survivors fail no build."""

import re
from collections.abc import Iterator

from mutators.catalogue import mutator
from mutators.nodes import callee_name, is_kotlin, swap_operator
from mutators.syntax import JUMPS, LOOPS, Edit, Node, Span, deletion, insertion

_REALS = ("double", "float")
_COPIERS = ("clone", "copyOf", "toList", "toMutableList", "toSet", "toMutableSet", "toMap", "toMutableMap")
_KOTLINS_ADJUSTMENTS = re.compile(
    r"abs|m(?:ax|in)(?:Of)?|coerce\w+|sorted\w*|distinct|reversed|filter\w*|trim\w*|replace|(?:lower|upper)case"
)


def _in_scope(use: Node) -> Iterator[Node]:
    """The variables that a name here could mean, the nearest first."""
    for ancestor in use.ancestors():
        variables = (child for child in reversed(ancestor.children) if child.kind == "variable")
        yield from (each for each in variables if each.end <= use.start or each.role == "members")


def _type_of(variable: Node) -> str | None:
    written = variable.get("type")
    return variable.type or (written.text if written else None)


@mutator(
    "identifier",
    java={"int f(int i, int n, long k) { return i; }": ["int f(int i, int n, long k) { return n; }"]},
    kotlin={"fun f(p: Int, q: Int, k: Long) = p": ["fun f(p: Int, q: Int, k: Long) = q"]},
    extra=True,
)
def wrong_variable(node: Node) -> Iterator[Edit]:
    variables = list(_in_scope(node)) if node.role != "callee" else []
    meant = next((variable for variable in variables if variable.name == node.name), None)
    if meant and _type_of(meant):
        others = [each for each in variables if each.name not in (node.name, "") and _type_of(each) == _type_of(meant)]
        yield from (Edit(node.span, other.name) for other in others[:1])


@mutator(
    "variable",
    java={"int max = a[0];": ["int max = 0;"], "int sum = 0;": [], "String u = s;": []},
    kotlin={"var max = a[0]": ["var max = 0"], "var low = Int.MAX_VALUE": ["var low = 0"], "val u = s": []},
    extra=True,
)
def zero_start(node: Node) -> Iterator[Edit]:
    """A running maximum or minimum that starts at 0."""
    start = node.get("initializer")
    if start and (start.kind == "index" or start.name.endswith(("_VALUE", "_INFINITY"))):
        yield Edit(start.span, "0")


@mutator(
    "binary",
    java={"(double) i / n": ["i / n"], "i / 2.0": ["i / 2"], "x / n": []},
    kotlin={"i / 2.0": ["(i / 2).toDouble()"], "i.toDouble() / n": ["(i / n).toDouble()"]},
    extra=True,
)
def integer_division(node: Node) -> Iterator[Edit]:
    if node.name == "/" and (sides := [_as_whole(side) for side in node.children]) != [s.text for s in node.children]:
        yield Edit(node.span, "({} / {}).toDouble()".format(*sides) if is_kotlin(node) else " / ".join(sides))


def _as_whole(operand: Node) -> str:
    if operand.kind == "cast" and operand["type"].text in _REALS:
        return operand["expression"].text
    if operand.kind == "call" and callee_name(operand) == "toDouble" and operand["callee"].kind == "select":
        return operand["callee"]["expression"].text
    return operand.text.removesuffix(".0") if operand.kind == "double_literal" else operand.text


@mutator(
    "variable",
    "cast",
    java={
        "long sum = 0;": ["int sum = 0;"],
        "double sum = 0;": ["int sum = 0;", "float sum = 0;"],
        "(long) i * n": ["i * n"],
    },
    extra=True,
)
def narrowed_type(node: Node) -> Iterator[Edit]:
    written = node.get("type")
    if written and node.kind == "cast" and written.text == "long":
        yield deletion(Span(node.start, node["expression"].start))
    elif written and node.kind == "variable" and (node.role == "statements" or "private" in node.keywords):
        narrower = {"long": ["int"], "double": ["int", "float"]}.get(written.text, [])
        yield from (Edit(written.span, name) for name in narrower)


@mutator(
    "for",
    "for_each",
    java={
        "for (int j = i; j < n; j++) { }": [
            "for (int j = i + 1; j < n; j++) { }",
            "for (int j = i; j < n - 1; j++) { }",
        ]
    },
    kotlin={
        "for (j in i until n) { }": ["for (j in i .. n) { }", "for (j in (i until n).drop(1)) { }"],
        "for (j in a) { }": ["for (j in (a).drop(1)) { }"],
    },
    extra=True,
)
def loop_bounds(node: Node) -> Iterator[Edit]:
    if is_kotlin(node):
        walked = node["expression"]
        yield Edit(walked.span, f"({walked.text}).drop(1)")
        if walked.kind == "binary":
            yield from swap_operator(walked, {"until": "..", "..<": "..", "..": "..<"})
    elif (condition := node.get("condition")) and condition.name in ("<", "<=", ">", ">="):
        inward, outward = (" + 1", " - 1") if condition.name[0] == "<" else (" - 1", " + 1")
        for start in (start for counter in node.all("initializer")[:1] for start in counter.all("initializer")):
            yield insertion(start.end, inward)
        yield insertion(condition.end, outward)


@mutator(
    "if",
    java={
        "if (b) { i++; } else if (c) { n++; }": ["if (b) { i++; } if (c) { n++; }"],
        "if (b) { return; } else if (c) { n++; }": [],
    },
    kotlin={"if (b) { i++ } else if (c) { n++ }": ["if (b) { i++ } ; if (c) { n++ }"]},
    extra=True,
)
def else_if_to_if(node: Node) -> Iterator[Edit]:
    otherwise = node.get("else")
    if otherwise and otherwise.kind == "if" and (taken := node.get("then")):
        last = (taken.all("statements") or [taken])[-1]
        if last.kind not in JUMPS:
            keyword = node.tree.tokens_in(Span(taken.end, otherwise.start))[-1]
            yield Edit(keyword, ";" if is_kotlin(node) else "")


@mutator(
    *LOOPS,
    java={
        "int f(int n) { while (n > 9) { n--; } return n; }": [
            "int f(int n) { while (n > 9) { n--; return n; } return n; }"
        ]
    },
    kotlin={
        "fun f(): Int { while (n > 9) { n-- }; return n }": [
            "fun f(): Int { while (n > 9) { n-- ; return n }; return n }"
        ]
    },
    extra=True,
)
def early_return(node: Node) -> Iterator[Edit]:
    """The return that belongs after a loop, put inside it."""
    following = [each for each in node.parent.children if each.start >= node.end] if node.parent else []
    body = node.get("body")
    if following and following[0].kind == "return" and body and body.kind == "block" and "\n" not in following[0].text:
        separator = "; " if is_kotlin(node) else ""
        yield insertion(body.end - 1, f"{separator}{following[0].text} ")


@mutator(
    "variable",
    java={
        "private int count;": ["private static int count;"],
        "private final int[] all = {};": ["private static int[] all = {};"],
        "private static int made;": [],
    },
    extra=True,
)
def static_field(node: Node) -> Iterator[Edit]:
    if node.role == "members" and "private" in node.keywords and "static" not in node.keywords:
        yield Edit(node["modifiers"].span, "private static")


@mutator(
    "call",
    "new",
    java={
        "a.clone()": ["a"],
        "java.util.Arrays.copyOf(a, a.length)": ["a"],
        "new java.util.ArrayList<>(list)": ["list"],
        "new java.util.ArrayList<>(n)": [],
    },
    kotlin={"a.copyOf()": ["a"], "list.toList()": ["list"]},
    extra=True,
)
def drop_copy(node: Node) -> Iterator[Edit]:
    arguments = node.all("arguments")
    if node.kind == "new":
        if len(arguments) == 1 and all((each.type or "").startswith("java.util.") for each in (node, arguments[0])):
            yield Edit(node.span, arguments[0].text)
    elif callee_name(node) in _COPIERS and node["callee"].kind == "select":
        original = arguments[0] if arguments and not is_kotlin(node) else node["callee"]["expression"]
        yield Edit(node.span, original.text)


@mutator(
    "throw",
    java={"throw new IllegalArgumentException();": ["throw new IllegalStateException();"], "throw null;": []},
    kotlin={'throw IllegalStateException("no")': ['throw IllegalArgumentException("no")']},
    extra=True,
)
def other_exception(node: Node) -> Iterator[Edit]:
    if found := re.match(r"(?:new\s+)?([\w.]+(?:Exception|Error))\b", node["expression"].text):
        other = "IllegalArgumentException" if found[1].endswith("IllegalStateException") else "IllegalStateException"
        yield Edit(Span(*(node["expression"].start + at for at in found.span(1))), other)


@mutator(
    "call",
    java={"s.trim()": ["(s)"], "Math.max(i, 0)": ["(i)", "(0)"], "s.length()": []},
    kotlin={"list.sorted()": ["(list)"], "maxOf(i, n)": ["(i)", "(n)"], "s.toInt()": []},
    extra=True,
)
def forgotten_call(node: Node) -> Iterator[Edit]:
    """A library call that only adjusts a value. Kotlin's trees have no types, so there its name must tell."""
    receiver, arguments = node["callee"].get("expression"), node.all("arguments")
    if is_kotlin(node):
        is_adjusted = _KOTLINS_ADJUSTMENTS.fullmatch(callee_name(node))
        operands = ([receiver] if receiver and receiver.name != "Math" else arguments) if is_adjusted else []
    elif receiver and node.type and not node.is_in("expression_statement"):
        is_static = receiver.name[:1].isupper()
        operands = [each for each in (arguments if is_static else [receiver]) if each.type == node.type]
    else:
        operands = []
    return (Edit(node.span, f"({each.text})") for each in operands)


@mutator(
    "conditional",
    java={"b ? i : n": ["true ? i : n", "false ? i : n"]},
    extra=True,
)
def one_branch(node: Node) -> Iterator[Edit]:
    return (Edit(node["condition"].span, each) for each in ("true", "false"))
