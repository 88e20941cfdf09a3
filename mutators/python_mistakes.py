"""Mutators modelled on mistakes that only students of Python make. Their survivors fail no build."""

from collections.abc import Iterator

from mutators.catalogue import mutator
from mutators.nodes import callee_name
from mutators.syntax import Edit, Node, Span
from mutators.writing import shifted, swap_operator

_NEIGHBOURS = {
    "min": "max", "any": "all", "lower": "upper", "lstrip": "rstrip", "find": "rfind", "index": "rindex",
    "startswith": "endswith", "floor": "ceil", "isalpha": "isalnum", "keys": "values", "append": "extend",
}  # fmt: skip
_NEIGHBOURS |= {second: first for first, second in _NEIGHBOURS.items() if second != "rindex"} | {"round": "int"}


@mutator("slice", python={"a[i:n]": ["a[(i) + 1:n]", "a[i:(n) - 1]", "a[i:(n) + 1]"], "a[1:]": []}, extra=True)
def slice_bounds(node: Node) -> Iterator[Edit]:
    for role, signs in (("lower", "+"), ("upper", "-+")):
        yield from (edit for bound in node.all(role) for edit in shifted(bound, signs))


@mutator("binary", python={"s == t": ["s is t"], "n == 0": [], "s != t": ["s is not t"]}, extra=True)
def is_for_equals(node: Node) -> Iterator[Edit]:
    if not any(each.kind.endswith("_literal") for each in node.children):
        yield from swap_operator(node, {"==": "is", "!=": "is not"})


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


@mutator("call", python={"sorted(a, reverse=b)": ["(a.sort(reverse=b) or a)"], "sorted(a + a)": []}, extra=True)
def sort_for_sorted(node: Node) -> Iterator[Edit]:
    items, *options = node.all("arguments") or [node]
    if callee_name(node) == "sorted" and items.kind in ("identifier", "select"):
        yield Edit(node.span, f"({items.text}.sort({', '.join(each.text for each in options)}) or {items.text})")


@mutator("return", python={"return i": ["print(i)"], "return": []}, extra=True)
def print_for_return(node: Node) -> Iterator[Edit]:
    if (value := node.get("expression")) and value.kind != "null_literal":
        yield Edit(node.span, f"print({value.text})")


@mutator("call", python={"max(a)": ["min(a)"], "s.lower()": ["s.upper()"], "len(a)": []}, extra=True)
def other_function(node: Node) -> Iterator[Edit]:
    callee = node["callee"]
    if callee.name in _NEIGHBOURS:
        yield Edit(Span(callee.end - len(callee.name), callee.end), _NEIGHBOURS[callee.name])
