"""Mutators of what a method returns."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from mutators.catalogue import mutator
from mutators.nodes import is_kotlin, is_python
from mutators.syntax import Edit, Node
from mutators.writing import statement, word


class _Types(NamedTuple):
    """One language's return types, as they are written. "" stands for none."""

    zeros: Mapping[str, str]
    booleans: tuple[str, ...]
    may_be_null: Callable[[str], bool]
    blanks: Mapping[str, str]
    """What a method that does nothing returns, where that is neither one of `zeros` nor null."""


_JAVAS_ZEROS = dict.fromkeys(("byte", "short", "int", "long", "float", "double", "char"), "0")
_KOTLINS_ZEROS = dict.fromkeys(("Byte", "Short", "Int"), "0") | {"Long": "0L", "Float": "0.0f", "Double": "0.0"}
_TYPES = {
    "java": _Types(
        zeros=_JAVAS_ZEROS,
        booleans=("boolean", "Boolean"),
        may_be_null=lambda name: name not in (*_JAVAS_ZEROS, "boolean"),
        blanks={"boolean": "false", "String": '""', "void": "", "": ""},
    ),
    "kotlin": _Types(
        zeros=_KOTLINS_ZEROS | {"Char": r"'\u0000'"},
        booleans=("Boolean",),
        may_be_null=lambda name: name.endswith("?"),
        blanks={"Boolean": "false", "String": '""', "Unit": "", "": ""},
    ),
    "python": _Types(
        zeros={"int": "0", "float": "0"},
        booleans=("bool",),
        may_be_null=lambda name: name not in ("int", "float", "bool", "none"),
        blanks={"float": "0.0", "bool": "False", "str": '""', "list": "[]", "dict": "{}", "set": "set()"},
    ),
}


def _return_type(method: Node) -> str:
    """Python's is cut down, as to `list` for `List[int]`."""
    written = "".join(each.text for each in method.all("return_type"))
    return re.split(r"\W", written.strip("'\""))[0].lower() if is_python(method) else written


def _returned(node: Node) -> Iterator[tuple[Node, str, _Types]]:
    """The expression that a statement returns, and its method's return type. A lambda or accessor has none."""
    owner = node.enclosing("method", "accessor", *(() if is_kotlin(node) else ("lambda",)))
    if (value := node.get("expression")) and owner and owner.kind == "method" and not node.name:
        yield value, _return_type(owner), _TYPES[node.tree.language]


@mutator(
    "return",
    java={"long f(int n) { return n; }": ["long f(int n) { return 0; }"], "double f() { return 0.0; }": []},
    kotlin={"fun f(n: Long): Long { return n }": ["fun f(n: Long): Long { return 0L }"], "fun f(n: Int): Int = n": []},
    python={"def f(n) -> int: return n": ["def f(n) -> int: return 0"], "def f() -> float: return 0.0": []},
)
def primitive_return(node: Node) -> Iterator[Edit]:
    for value, name, types in _returned(node):
        if name in types.zeros and not re.fullmatch(r"0(\.0)?[lLfF]?", value.text):
            yield Edit(value.span, types.zeros[name])


def _boolean_return(node: Node, answer: str) -> Iterator[Edit]:
    for value, name, types in _returned(node):
        if name in types.booleans and value.text != word(node, answer):
            yield Edit(value.span, word(node, answer))


@mutator(
    "return",
    java={
        "Boolean f(int n) { return n > 0; }": ["Boolean f(int n) { return true; }"],
        "boolean f() { return true; }": [],
    },
    kotlin={"fun f(b: Boolean): Boolean { return b }": ["fun f(b: Boolean): Boolean { return true }"]},
    python={"def f(n) -> bool: return n": ["def f(n) -> bool: return True"]},
)
def true_return(node: Node) -> Iterator[Edit]:
    return _boolean_return(node, "true")


@mutator(
    "return",
    java={"boolean f(int n) { return n > 0; }": ["boolean f(int n) { return false; }"], "int f() { return 1; }": []},
    kotlin={
        "fun f(b: Boolean): Boolean { return b }": ["fun f(b: Boolean): Boolean { return false }"],
        "fun f(b: Boolean): Boolean? { return b }": [],
    },
    python={"def f(n) -> bool: return n": ["def f(n) -> bool: return False"]},
)
def false_return(node: Node) -> Iterator[Edit]:
    return _boolean_return(node, "false")


@mutator(
    "return",
    java={"int[] f(int[] a) { return a; }": ["int[] f(int[] a) { return null; }"], "int f() { return 1; }": []},
    kotlin={
        "fun f(s: String): String? { return s }": ["fun f(s: String): String? { return null }"],
        "fun f(s: String): String { return s }": [],
    },
    python={"def f(n) -> str: return n": ["def f(n) -> str: return None"], "def f(n) -> int: return n": []},
)
def null_return(node: Node) -> Iterator[Edit]:
    for value, name, types in _returned(node):
        if types.may_be_null(name):
            yield Edit(value.span, word(node, "null"))


@mutator(
    "method",
    java={
        'String f(int n) { return "#" + n; }': ['String f(int n) { return ""; }'],
        "void f(int[] a) { a[0] = 1; }": ["void f(int[] a) { }"],
        "int f() {\n return 0; // always\n}": [],
    },
    kotlin={"fun f(n: Int): Int { return n }": ["fun f(n: Int): Int { return 0 }"], "fun f(n: Int) = n": []},
    python={"def f(n) -> str: return n": ['def f(n) -> str: return ""'], "def f(a): pass": []},
)
def remove_method(node: Node) -> Iterator[Edit]:
    body = node.get("body")
    idle = ("pass", "docstring", "throw") if is_python(node) else ()
    if node.name == "<init>" or not body or body.kind != "block" or all(each.kind in idle for each in body.children):
        return
    types = _TYPES[node.tree.language]
    value = {**types.zeros, **types.blanks}.get(_return_type(node), word(node, "null"))
    code = statement(node, f"return {value}") if value else ""
    if [child.text for child in body.children] != [code]:
        yield Edit(body.span, code if is_python(node) else f"{{ {code} }}" if code else "{ }")
