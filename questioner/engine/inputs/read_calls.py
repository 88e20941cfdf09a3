"""What a solution reads from the keyboard or from files, going by its code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from mutators.syntax import LOOPS, Node, SyntaxTree

Item = Literal["whole", "real", "word", "line"]

_READS: dict[str, Item] = {
    **dict.fromkeys(("nextInt", "nextLong"), "whole"),
    **dict.fromkeys(("nextDouble", "nextFloat", "nextBigDecimal"), "real"),
    **dict.fromkeys(("nextLine", "readLine", "readln", "readlnOrNull", "input", "readline"), "line"),
    "next": "word",
}
_PARSES: dict[str, Item] = {
    **dict.fromkeys(("parseInt", "parseLong", "toInt", "toLong", "toIntOrNull", "int"), "whole"),
    **dict.fromkeys(("parseDouble", "parseFloat", "toDouble", "toDoubleOrNull", "float"), "real"),
}
_OPENERS = re.compile(r"File(?:Reader|Writer|InputStream|OutputStream)?|Print(?:Writer|Stream)|Paths?")
_TIDYING = ("strip", "lower", "upper", "casefold", "title", "capitalize")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_MOST_COLUMNS = 12


@dataclass(frozen=True)
class Repeat:
    """The reads in a loop."""

    parts: "Script"


@dataclass(frozen=True)
class Branch:
    """The reads that are made only after some answers, as in a menu."""

    labels: tuple[str, ...]
    parts: "Script"


@dataclass(frozen=True)
class Choice:
    """A line that is compared with some words. One that ends in a space only starts the line."""

    words: tuple[str, ...]
    ignores_case: bool


Script = tuple[Item | Choice | Repeat | Branch, ...]


@dataclass(frozen=True)
class Reading:
    script: Script = ()
    """Its reads, in the order of the source."""
    separator: str | None = None
    """What it splits lines at."""
    columns: tuple[Item, ...] = ()
    """Of a line that it splits, if it picks the fields by their positions."""
    parsed: Item | None = None
    """What it turns text into, if anything."""

    @classmethod
    def of(cls, tree: SyntaxTree) -> "Reading":
        names = ("identifier",) if tree.language == "python" else ("select", "member_reference")
        parses = [node for node in tree.find(*names) if node.name in _PARSES]
        splits = [call for call in tree.find("call") if call["callee"].name == "split"]
        literals = [
            node.name
            for call in splits
            for each in call.all("arguments")[:1]
            for node in each.walk("string_literal", "char_literal")
        ]
        literals += (" " for call in splits if not call.get("arguments"))
        return cls(
            script=tuple(_script(tree.root)),
            separator=_separator(literals[0]) if literals else None,
            columns=_columns(tree) if splits else (),
            parsed=_PARSES[parses[0].name] if parses else None,
        )


def _script(node: Node) -> Iterator[Item | Choice | Repeat | Branch]:
    parts = tuple(part for child in node.children for part in _script(child))
    if parts and node.kind in (*LOOPS, "comprehension") and node.role != "clauses":
        yield Repeat(parts)
    elif parts and (node.kind == "case" or node.role == "then") and node.parent:
        yield Branch(_labels(node.all("labels") or node.parent.all("condition")), parts)
    else:
        yield from parts
    if item := _item_read_by(node):
        yield parsed_as(node) or (choice_of(node) if node["callee"].name == "input" else None) or item


def _item_read_by(node: Node) -> Item | None:
    """A line that is thrown away only finishes the one before it."""
    name = node["callee"].name if node.kind == "call" else ""
    item = _READS.get(name) if name == "input" or not node.get("arguments") else None
    is_thrown_away = name != "input" and (node.is_in("expression_statement") or node.role == "statements")
    return None if item == "line" and is_thrown_away else item


def reads_in(tree: SyntaxTree) -> list[Node]:
    return list(filter(_item_read_by, tree.find("call")))


def is_a_number(read: Node) -> bool:
    return (parsed_as(read) or _item_read_by(read)) in ("whole", "real")


def uses_of(read: Node) -> list[Node]:
    """A Python expression itself, and the uses of any variable that is given its value."""
    outer = _with_what_tidies_it(read)
    if not (outer.role == "expression" and outer.parent and outer.parent.kind == "assignment"):
        return [outer]
    name, scope = outer.parent["variable"].name, outer.enclosing("method") or outer.tree.root
    return [
        outer,
        outer.parent,
        *(_with_what_tidies_it(each) for each in scope.walk("identifier") if each.name == name),
    ]


def _with_what_tidies_it(node: Node) -> Node:
    while node.parent:
        callee = node.parent.get("callee")
        is_parsed = callee is not None and callee.name in _PARSES
        if not (is_parsed or node.role == "callee" or node.is_in("parenthesized") or node.parent.name in _TIDYING):
            break
        node = node.parent
    return node


def tests_on(read: Node) -> list[Node]:
    """The comparisons and switches that a Python expression's value goes into."""
    parents = (use.parent.parent if use.parent and use.is_in("parenthesized") else use.parent for use in uses_of(read))
    return [each for each in parents if each and (each.kind == "switch" or each.name in _COMPARISONS)]


def choice_of(read: Node) -> Choice | None:
    labels = [
        part
        for test in tests_on(read)
        for part in [label for each in test.all("cases") for label in each.all("labels")] or [test]
    ]
    words = tuple(
        dict.fromkeys(node.name for each in labels for node in each.walk("string_literal") if not _is_a_prompt(node))
    )
    uses = uses_of(read)
    prefixes = (use.parent.parent for use in uses if use.parent and use.parent.name == "startswith")
    words += tuple(node.name for call in prefixes if call for node in call.walk("string_literal"))
    ignores_case = any(each.name in ("lower", "upper", "casefold") for use in uses for each in use.walk("select"))
    return Choice(words, ignores_case) if words else None


def _is_a_prompt(literal: Node) -> bool:
    return literal.parent is not None and literal.is_in("call") and literal.parent["callee"].name == "input"


def _labels(conditions: list[Node]) -> tuple[str, ...]:
    """The literals that they test for being equal to."""
    nodes = [node for condition in conditions for node in condition.walk()]
    if any(node.kind in ("binary", "unary") and node.name not in ("==", "||") for node in nodes):
        return ()
    return tuple(node.name for node in nodes if node.kind in ("string_literal", "char_literal", "int_literal"))


def parsed_as(text: Node) -> Item | None:
    """Whether an expression goes into a parser, at once or by way of a variable."""
    for each in text.ancestors():
        if each.kind == "call" and each["callee"].name in _PARSES:
            return _PARSES[each["callee"].name]
        is_assigned = each.kind == "assignment" and text.tree.language == "python"
        if (each.kind == "variable" or is_assigned) and text.kind != "identifier" and (scope := each.parent):
            name, scope = (
                (each["variable"].name, each.enclosing("method") or each.tree.root)
                if is_assigned
                else (each.name, scope)
            )
            uses = (use for use in scope.walk("identifier") if use.name == name)
            return next(filter(None, map(parsed_as, uses)), None)
        if each.kind not in ("call", "select", "unary", "parenthesized") or each.name == "split":
            break
    return None


def _columns(tree: SyntaxTree) -> tuple[Item, ...]:
    found: dict[int, Item] = {}
    splits = [each for each in tree.find("select") if each.name == "split"]
    for node in () if all(map(_is_made_into_a_list, splits)) else tree.find("index"):
        if (position := node.get("index")) and position.kind == "int_literal" and int(position.name) < _MOST_COLUMNS:
            found[int(position.name)] = parsed_as(node) or found.get(int(position.name), "word")
    for node in tree.find("assignment"):  # As in `name, age = line.split()`.
        if any(each.name == "split" for each in node.walk("select")) and (
            targets := node["variable"].all("initializers")
        ):
            parsers = [_PARSES[each.name] for each in node.walk("identifier") if each.name in _PARSES]
            for column, target in enumerate(targets):
                uses = (use for use in tree.find("identifier") if use.name == target.name)
                found[column] = next(filter(None, [*parsers, *map(parsed_as, uses)]), "word")
    return tuple(found.get(position, "word") for position in range(max(found, default=-1) + 1))


def _is_made_into_a_list(split: Node) -> bool:
    """As in `[int(x) for x in line.split()]`, whose indices say nothing of how many parts there are."""
    is_mapped = any(each.kind == "call" and each["callee"].name == "map" for each in split.ancestors())
    return split.tree.language == "python" and (is_mapped or any(each.role == "clauses" for each in split.ancestors()))


def _separator(pattern: str) -> str:
    text = re.sub(r"\\s[*+]?| [*+]", " ", pattern).replace("\\t", "\t")
    marks = re.sub(r"\\[A-Za-z]|[\\[\]^+*]|[A-Za-z0-9]-[A-Za-z0-9]", "", text)
    return marks if marks == pattern else marks.strip(" ")[:1] or " "


def file_arguments(tree: SyntaxTree) -> list[Node]:
    """The names and literals that the code opens as files."""
    openers = []
    for node in tree.find("new", "call"):
        maker = node.get("identifier") or node.get("callee") or node
        maker = maker["expression"] if maker.kind == "select" and maker.name in ("of", "get") else maker
        openers += node.all("arguments")[:1] if _OPENERS.fullmatch(maker.name) else []
    return [each for each in openers if each.kind in ("identifier", "string_literal") and each.name]
