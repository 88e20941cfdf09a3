"""Mutators modelled on what students get wrong. Upstream has none of them, so their survivors fail no build."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mutators.catalogue import mutator
from mutators.nodes import callee_name, else_keyword, is_kotlin, is_python, statements_of
from mutators.syntax import JUMPS, LOOPS, Edit, Node, Span, deletion, insertion
from mutators.writing import at_end, shifted, spelled, swap_operator, word

_REALS = ("double", "float")
_COPIERS = ("clone", "copyOf", "toList", "toMutableList", "toSet", "toMutableSet", "toMap", "toMutableMap")
_PYTHONS_COPIERS = ("copy", "deepcopy", "list", "dict", "set")
_EXCEPTIONS = ("IllegalStateException", "IllegalArgumentException")
_PYTHONS_EXCEPTIONS = ("RuntimeError", "ValueError")
_WITHOUT_AN_END = {"java": (), "kotlin": ("({}).drop(1)",), "python": ("list({})[1:]", "list({})[:-1]")}
_ADJUSTMENTS = {
    "kotlin": r"abs|m(ax|in)(Of)?|coerce\w+|sorted\w*|distinct|reversed|filter\w*|trim\w*|replace|(lower|upper)case",
    "python": r"abs|sorted|set|reversed|round|int|float|lower|upper|strip|casefold|replace",
}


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
    "assignment",
    java={"int max = a[0];": ["int max = 0;"], "int sum = 0;": [], "String u = s;": []},
    kotlin={"var max = a[0]": ["var max = 0"], "var low = Int.MAX_VALUE": ["var low = 0"], "val u = s": []},
    python={"top = a[0]": ["top = 0"], "low = float('inf')": ["low = 0"], "j = 1": []},
    extra=True,
)
def zero_start(node: Node) -> Iterator[Edit]:
    """A running maximum or minimum that starts at 0."""
    starts = node.all("expression" if is_python(node) and node.name == "=" else "initializer")
    return (Edit(start.span, "0") for start in starts if _is_an_item_or_extreme(start))


def _is_an_item_or_extreme(value: Node) -> bool:
    if is_python(value):
        return re.search(r"(\[0\]|\binf\W*)$", value.text) is not None
    return value.kind == "index" or value.name.endswith(("_VALUE", "_INFINITY"))


@mutator(
    "binary",
    "assignment",
    java={"(double) i / n": ["i / n"], "i / 2.0": ["i / 2"], "x / n": []},
    kotlin={"i / 2.0": ["(i / 2).toDouble()"], "i.toDouble() / n": ["(i / n).toDouble()"]},
    python={"i / n": ["i // n"], "i // n": ["i / n"], "i //= n": ["i /= n"]},
    extra=True,
)
def integer_division(node: Node) -> Iterator[Edit]:
    if is_python(node):
        yield from swap_operator(node, {"/": "//", "//": "/", "/=": "//=", "//=": "/="})
    elif node.name == "/" and any(_as_whole(side) != side.text for side in node.children):
        quotient = " / ".join(map(_as_whole, node.children))
        yield Edit(node.span, f"({quotient}).toDouble()" if is_kotlin(node) else quotient)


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
    "call",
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
    python={
        "range(n)": ["range(1, n)", "range((n) - 1)", "range((n) + 1)"],
        "range(i, 9)": ["range((i) + 1, 9)"],
        "for j in a: pass": ["for j in list(a)[1:]: pass", "for j in list(a)[:-1]: pass"],
    },
    extra=True,
)
def loop_bounds(node: Node) -> Iterator[Edit]:
    return {"for": _counter_bounds, "for_each": _skipped_items, "call": _range_bounds}[node.kind](node)


def _counter_bounds(loop: Node) -> Iterator[Edit]:
    if (condition := loop.get("condition")) and condition.name in ("<", "<=", ">", ">="):
        inward, outward = (" + 1", " - 1") if condition.name[0] == "<" else (" - 1", " + 1")
        for start in (start for counter in loop.all("initializer")[:1] for start in counter.all("initializer")):
            yield insertion(start.end, inward)
        yield insertion(condition.end, outward)


def _skipped_items(loop: Node) -> Iterator[Edit]:
    walked = loop["expression"]
    if not (is_python(loop) and walked.text.startswith("range(")):
        yield from (Edit(walked.span, form.format(walked.text)) for form in _WITHOUT_AN_END[loop.tree.language])
    if walked.kind == "binary":
        yield from swap_operator(walked, {"until": "..", "..<": "..", "..": "..<"})


def _range_bounds(call: Node) -> Iterator[Edit]:
    if is_python(call) and callee_name(call) == "range" and (bounds := call.all("arguments")[:2]):
        yield from [insertion(bounds[0].start, "1, ")] if len(bounds) == 1 else shifted(bounds[0], "+")
        yield from shifted(bounds[-1], "-+")


@mutator(
    "if",
    java={
        "if (b) { i++; } else if (c) { n++; }": ["if (b) { i++; } if (c) { n++; }"],
        "if (b) { return; } else if (c) { n++; }": [],
    },
    kotlin={"if (b) { i++ } else if (c) { n++ }": ["if (b) { i++ } ; if (c) { n++ }"]},
    python={"if b: i = 1\nelif c: i = 2": ["if b: i = 1\nif c: i = 2"], "if b: return\nelif c: i = 2": []},
    extra=True,
)
def else_if_to_if(node: Node) -> Iterator[Edit]:
    otherwise, taken = node.get("else"), node.get("then")
    if otherwise and otherwise.kind == "if" and taken and (statements_of(taken) or [taken])[-1].kind not in JUMPS:
        keyword = Span(otherwise.start, otherwise.start + len("el")) if is_python(node) else else_keyword(otherwise)
        yield Edit(keyword, spelled(node, "", ";", ""))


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
    python={"while b: i += 1\nreturn i": ["while b: i += 1; return i\nreturn i"]},
    extra=True,
)
def early_return(node: Node) -> Iterator[Edit]:
    """The return that belongs after a loop, put inside it."""
    following = next((each for each in node.parent.children if each.start >= node.end), None) if node.parent else None
    body = node.get("body")
    if following and following.kind == "return" and "\n" not in following.text and body and body.kind == "block":
        yield from at_end(body, following.text)
        if is_python(node) and body.children[-1].kind == "if":  # The line itself moves in.
            deeper = Span(body.start - body.column + node.column, body.start)
            yield insertion(following.start, node.tree.text_of(deeper))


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
    "index",
    java={
        "a.clone()": ["a"],
        "java.util.Arrays.copyOf(a, a.length)": ["a"],
        "new java.util.ArrayList<>(list)": ["list"],
        "new java.util.ArrayList<>(n)": [],
    },
    kotlin={"a.copyOf()": ["a"], "list.toList()": ["list"]},
    python={"a.copy()": ["a"], "list(a)": ["a"], "a[:]": ["a"], "list(range(n))": []},
    extra=True,
)
def drop_copy(node: Node) -> Iterator[Edit]:
    if original := _copied_by(node):
        yield Edit(node.span, original.text)


def _copied_by(node: Node) -> Node | None:
    argument = node.get("arguments")
    if node.kind == "index":
        is_whole = node.role != "variable" and any(each.text == ":" for each in node.all("index"))
        return node["expression"] if is_whole else None
    if node.kind == "new":
        are_collections = all((each.type or "").startswith("java.util.") for each in (node, *node.all("arguments")))
        return argument if are_collections and len(node.all("arguments")) == 1 else None
    receiver = node["callee"].get("expression")
    original = receiver if is_kotlin(node) else argument or receiver
    if is_python(node):
        is_a_variable = original and original.kind in ("identifier", "select")
        return original if is_a_variable and callee_name(node) in _PYTHONS_COPIERS else None
    return original if node["callee"].kind == "select" and callee_name(node) in _COPIERS else None


@mutator(
    "throw",
    java={"throw new IllegalArgumentException();": ["throw new IllegalStateException();"], "throw null;": []},
    kotlin={'throw IllegalStateException("no")': ['throw IllegalArgumentException("no")']},
    python={"raise ValueError('no')": ["raise RuntimeError('no')"], "raise": []},
    extra=True,
)
def other_exception(node: Node) -> Iterator[Edit]:
    usual, spare = _PYTHONS_EXCEPTIONS if is_python(node) else _EXCEPTIONS
    for name in filter(None, map(_exceptions_name, node.all("expression"))):
        yield Edit(name, spare if node.tree.text_of(name).endswith(usual) else usual)


def _exceptions_name(thrown: Node) -> Span | None:
    if is_python(thrown):
        return (thrown.get("callee") or thrown).span
    found = re.match(r"(?:new\s+)?([\w.]+(?:Exception|Error))\b", thrown.text)
    return Span(thrown.start + found.start(1), thrown.start + found.end(1)) if found else None


@mutator(
    "call",
    java={"s.trim()": ["(s)"], "Math.max(i, 0)": ["(i)", "(0)"], "s.length()": []},
    kotlin={"list.sorted()": ["(list)"], "maxOf(i, n)": ["(i)", "(n)"], "s.toInt()": []},
    python={
        "abs(i - n)": ["(i - n)"],
        "s.strip()": ["(s)"],
        "sorted(a, key=len)": ["(a)", "sorted(a)"],
        "max(i, 0)": ["(i)", "(0)"],
    },
    extra=True,
)
def forgotten_call(node: Node) -> Iterator[Edit]:
    """A library call that only adjusts a value, or in Python one of a call's options."""
    yield from (Edit(node.span, f"({each.text})") for each in _adjusted_by(node))
    for before, option in pairwise(node.all("arguments")):
        if is_python(node) and option.kind == "named_argument":
            yield deletion(Span(before.end, option.end))


def _adjusted_by(call: Node) -> list[Node]:
    """Only Java's trees have types, so elsewhere the name must tell."""
    receiver, arguments, name = call["callee"].get("expression"), call.all("arguments"), callee_name(call)
    if call.tree.language == "java":
        if not (receiver and call.type) or call.is_in("expression_statement"):
            return []
        is_static = receiver.name[:1].isupper()
        return [each for each in (arguments if is_static else [receiver]) if each.type == call.type]
    if is_python(call) and name in ("max", "min"):
        return arguments if len(arguments) == 2 and arguments[1].kind != "named_argument" else []
    if not re.fullmatch(_ADJUSTMENTS[call.tree.language], name):
        return []
    if receiver and receiver.name != "Math":
        return [receiver]
    return arguments[:1] if is_python(call) else arguments


@mutator(
    "conditional",
    java={"b ? i : n": ["true ? i : n", "false ? i : n"]},
    python={"i if b else n": ["i if True else n", "i if False else n"]},
    extra=True,
)
def one_branch(node: Node) -> Iterator[Edit]:
    return (Edit(node["condition"].span, word(node, each)) for each in ("true", "false"))
