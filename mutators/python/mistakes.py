"""Mutators modelled on what students of Python get wrong. Their survivors fail no build."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mutators.catalogue import mutator
from mutators.nodes import callee_name
from mutators.python.control_flow import after_the_last
from mutators.python.operators import swapped
from mutators.syntax import JUMPS, LOOPS, Edit, Node, Span, deletion, insertion

_NEIGHBOURS = {
    "min": "max", "any": "all", "lower": "upper", "lstrip": "rstrip", "find": "rfind", "index": "rindex",
    "startswith": "endswith", "floor": "ceil", "isalpha": "isalnum", "keys": "values", "append": "extend",
}  # fmt: skip
_NEIGHBOURS |= {second: first for first, second in _NEIGHBOURS.items() if second != "rindex"} | {"round": "int"}
_CAN_BE_FORGOTTEN = (
    "abs", "sorted", "set", "reversed", "round", "int", "float", "lower", "upper", "strip", "casefold", "replace",
)  # fmt: skip


def _moved(bound: Node, *signs: str) -> Iterator[Edit]:
    return (Edit(bound.span, f"({bound.text}) {sign} 1") for sign in signs if bound.kind != "int_literal")


@mutator("slice", python={"a[i:n]": ["a[(i) + 1:n]", "a[i:(n) - 1]", "a[i:(n) + 1]"], "a[1:]": []}, extra=True)
def slice_bounds(node: Node) -> Iterator[Edit]:
    for role, signs in (("lower", "+"), ("upper", "-+")):
        yield from (edit for bound in node.all(role) for edit in _moved(bound, *signs))


@mutator(
    "call",
    "for_each",
    python={
        "range(n)": ["range(1, n)", "range((n) - 1)", "range((n) + 1)"],
        "range(i, 9)": ["range((i) + 1, 9)"],
        "for j in a: pass": ["for j in list(a)[1:]: pass", "for j in list(a)[:-1]: pass"],
    },
    extra=True,
)
def loop_bounds(node: Node) -> Iterator[Edit]:
    if node.kind == "for_each":
        walked = node["expression"]
        if not walked.text.startswith("range("):
            yield from (Edit(walked.span, f"list({walked.text})[{part}]") for part in ("1:", ":-1"))
    elif callee_name(node) == "range" and (bounds := node.all("arguments")[:2]):
        yield from [insertion(bounds[0].start, "1, ")] if len(bounds) == 1 else _moved(bounds[0], "+")
        yield from _moved(bounds[-1], "-", "+")


@mutator("binary", "assignment", python={"i / n": ["i // n"], "i // n": ["i / n"], "i //= n": ["i /= n"]}, extra=True)
def integer_division(node: Node) -> Iterator[Edit]:
    return swapped(node, {"/": "//", "//": "/", "/=": "//=", "//=": "/="})


@mutator("binary", python={"s == t": ["s is t"], "n == 0": [], "s != t": ["s is not t"]}, extra=True)
def is_for_equals(node: Node) -> Iterator[Edit]:
    if not any(each.kind.endswith("_literal") for each in node.children):
        yield from swapped(node, {"==": "is", "!=": "is not"})


@mutator(
    "method",
    python={
        "def f(n):\n seen = []\n seen.append(n)": ["def f(n, seen=[]):\n pass\n seen.append(n)"],
        "def f(seen=None):\n if seen is None: seen = []": ["def f(seen=[]):\n if seen is None: seen = []"],
    },
    extra=True,
)
def mutable_default(node: Node) -> Iterator[Edit]:
    parameters = node.all("parameters")
    for start in node.walk("assignment"):
        value, name = start.get("expression"), start["variable"].name
        if value is None or value.text not in ("[]", "{}", "set()") or not parameters:
            continue
        default = next((each.get("initializer") for each in parameters if each.name == name), None)
        if default:
            yield Edit(default.span, value.text)
        elif start.parent is node["body"] and start["variable"].kind == "identifier":
            between = node.tree.text_of(Span(parameters[-1].end, start.start))
            yield Edit(Span(parameters[-1].end, start.end), f", {name}={value.text}{between}pass")


@mutator("call", "index", python={"a.copy()": ["a"], "list(a)": ["a"], "a[:]": ["a"], "list(range(n))": []}, extra=True)
def drop_copy(node: Node) -> Iterator[Edit]:
    if node.kind == "index":
        if node["index"].text == ":" and node.role != "variable":
            yield Edit(node.span, node["expression"].text)
    elif callee_name(node) in ("copy", "deepcopy", "list", "dict", "set"):
        original = node.get("arguments") or node["callee"].get("expression")
        if original and original.kind in ("identifier", "select"):
            yield Edit(node.span, original.text)


@mutator("call", python={"sorted(a, reverse=b)": ["(a.sort(reverse=b) or a)"], "sorted(a + a)": []}, extra=True)
def sort_for_sorted(node: Node) -> Iterator[Edit]:
    items, *options = node.all("arguments") or [node]
    if callee_name(node) == "sorted" and items.kind in ("identifier", "select"):
        yield Edit(node.span, f"({items.text}.sort({', '.join(each.text for each in options)}) or {items.text})")


@mutator(*LOOPS, python={"while b: i += 1\nreturn i": ["while b: i += 1; return i\nreturn i"]}, extra=True)
def early_return(node: Node) -> Iterator[Edit]:
    """The return that belongs after a loop, put inside it."""
    following = [each for each in node.parent.children if each.start >= node.end] if node.parent else []
    if node.role != "statements" or not following or following[0].kind != "return" or "\n" in following[0].text:
        return
    body = node["body"]
    yield from after_the_last(body, following[0].text)
    if body.children[-1].kind == "if":  # The line itself moves in.
        yield insertion(following[0].start, node.tree.text_of(Span(body.start - body.column + node.column, body.start)))


@mutator("return", python={"return i": ["print(i)"], "return": []}, extra=True)
def print_for_return(node: Node) -> Iterator[Edit]:
    if (value := node.get("expression")) and value.kind != "null_literal":
        yield Edit(node.span, f"print({value.text})")


@mutator("assignment", python={"top = a[0]": ["top = 0"], "low = float('inf')": ["low = 0"], "j = 1": []}, extra=True)
def zero_start(node: Node) -> Iterator[Edit]:
    """A running maximum or minimum that starts at 0."""
    start = node.get("expression")
    if start and node.name == "=" and (start.text.endswith("[0]") or "inf" in re.findall(r"\w+", start.text)[-1:]):
        yield Edit(start.span, "0")


@mutator(
    "if",
    python={"if b: i = 1\nelif c: i = 2": ["if b: i = 1\nif c: i = 2"], "if b: return\nelif c: i = 2": []},
    extra=True,
)
def else_if_to_if(node: Node) -> Iterator[Edit]:
    otherwise = node.get("else")
    if otherwise and otherwise.kind == "if" and node["then"].children[-1].kind not in JUMPS:
        yield deletion(Span(otherwise.start, otherwise.start + len("el")))


@mutator("throw", python={"raise ValueError('no')": ["raise RuntimeError('no')"], "raise": []}, extra=True)
def other_exception(node: Node) -> Iterator[Edit]:
    for raised in node.all("expression"):
        name = raised.get("callee") or raised
        yield Edit(name.span, "ValueError" if name.name == "RuntimeError" else "RuntimeError")


@mutator("call", python={"max(a)": ["min(a)"], "s.lower()": ["s.upper()"], "len(a)": []}, extra=True)
def other_function(node: Node) -> Iterator[Edit]:
    callee = node["callee"]
    if callee.name in _NEIGHBOURS:
        yield Edit(Span(callee.end - len(callee.name), callee.end), _NEIGHBOURS[callee.name])


@mutator(
    "call",
    python={
        "abs(i - n)": ["(i - n)"],
        "s.strip()": ["(s)"],
        "sorted(a, key=len)": ["(a)", "sorted(a)"],
        "max(i, 0)": ["(i)", "(0)"],
    },
    extra=True,
)
def forgotten_call(node: Node) -> Iterator[Edit]:
    """Or a forgotten option."""
    arguments = node.all("arguments")
    if callee_name(node) in _CAN_BE_FORGOTTEN and (
        operand := node["callee"].get("expression") or node.get("arguments")
    ):
        yield Edit(node.span, f"({operand.text})")
    if callee_name(node) in ("max", "min") and len(arguments) == 2 and arguments[1].kind != "named_argument":
        yield from (Edit(node.span, f"({each.text})") for each in arguments)
    for before, option in pairwise(arguments):
        if option.kind == "named_argument":
            yield deletion(Span(before.end, option.end))


@mutator("conditional", python={"i if b else n": ["i if True else n", "i if False else n"]}, extra=True)
def one_branch(node: Node) -> Iterator[Edit]:
    return (Edit(node["condition"].span, each) for each in ("True", "False"))
