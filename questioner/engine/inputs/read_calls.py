"""What a solution reads from the keyboard or from files, going by its code."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from mutators.syntax import LOOPS, Node, SyntaxTree

Item = Literal["whole", "real", "word", "line", "file"]
"""The last is the name of one."""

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
_BOXES: dict[str, Item] = {"Integer": "whole", "Long": "whole", "Double": "real", "Float": "real"}
_OPENERS = re.compile(r"File(?:Reader|Writer|InputStream|OutputStream)?|Print(?:Writer|Stream)|Paths?")
_TIDYING = ("strip", "lower", "upper", "casefold", "title", "capitalize")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_MOST_COLUMNS, _MOST_READS = 12, 40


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
    """Its reads, in the order of the source, but for those that are plainly of a file."""
    of_files: Script = ()
    separator: str | None = None
    """What it splits lines at."""
    columns: tuple[Item, ...] = ()
    """Of a line that it splits, if it picks the fields by their positions."""
    parsed: Item | None = None
    """What it turns text into, if anything."""
    looks_for_a_blank: bool = False

    @classmethod
    def of(cls, tree: SyntaxTree) -> "Reading":
        names = ("identifier",) if tree.language == "python" else ("select", "member_reference")
        parses = list(filter(None, map(_parsed_by, tree.find(*names))))
        splits = [call for call in tree.find("call") if call["callee"].name == "split"]
        literals = [
            node.name
            for call in splits
            for each in call.all("arguments")[:1]
            for node in each.walk("string_literal", "char_literal")
        ]
        literals += (" " for call in splits if not call.get("arguments"))
        for reader in filter(_is_a_csv_reader, tree.find("call")):
            literals += [
                node.name for each in reader.all("arguments")[1:] for node in each.walk("string_literal")
            ] or ","
        return cls(
            script=_script(tree, reads_in(tree)),
            of_files=_script(tree, _reads_of_files(tree)),
            separator=_separator(literals[0]) if literals else None,
            columns=_columns(tree) if splits or literals else (),
            parsed=parses[0] if parses else None,
            looks_for_a_blank=any(map(_tests_for_a_blank, tree.nodes)),
        )

    def like(self, shown: Iterable[str]) -> "Reading":
        """A field that the solution only passes on is a number all the same, if it is in each line that is shown."""
        rows = [line.split(self.separator) for line in shown if self.columns and (self.separator or " ") in line]
        if len(set(map(len, rows))) != 1 or len(rows[0]) < len(self.columns):
            return self
        columns: list[Item] = []
        for at, fields in enumerate(zip(*rows, strict=True)):
            item = self.columns[at] if at < len(self.columns) else "word"
            columns.append("whole" if item == "word" and all(map(str.isdigit, fields)) else item)
        return replace(self, columns=tuple(columns))


def _is_a_csv_reader(call: Node) -> bool:
    return call["callee"].text == "csv.reader"


def _tests_for_a_blank(node: Node) -> bool:
    if node.kind == "string_literal":
        return node.text in ('""', "''") and (
            node.is_in("call", "select") or (node.parent is not None and node.parent.name in _COMPARISONS)
        )
    is_pythons = node.tree.language == "python" and node.kind == "unary" and node.children[0].kind == "identifier"
    return is_pythons or re.fullmatch(r"is(?:Not|NullOr)?(?:Empty|Blank)", node.name) is not None


def items_in(script: Script) -> Iterator[Item]:
    for part in script:
        if isinstance(part, Repeat | Branch):
            yield from items_in(part.parts)
        else:
            yield "line" if isinstance(part, Choice) else part


def _parsed_by(callee: Node) -> Item | None:
    owner = callee.get("expression")
    return _BOXES.get(owner.text) if owner and callee.name == "valueOf" else _PARSES.get(callee.name)


class _Scripting:
    """Puts reads in the order of the source, with a helper's where it is called."""

    def __init__(self, tree: SyntaxTree, reads: Sequence[Node]) -> None:
        self._reads = set(reads)
        methods: dict[tuple[str, int], list[Node]] = defaultdict(list)
        for method in tree.find("method"):
            methods[method.name, sum(each.name != "self" for each in method.all("parameters"))].append(method)
        self._called = {
            call: [
                each
                for each in methods[call["callee"].name, len(call.all("arguments"))]
                if call.enclosing("method") is not each
            ]
            for call in tree.find("call")
        }
        self._helpers = {each for called in self._called.values() for each in called}
        self._known: dict[Node, Script] = {}
        self.script = tuple(self._of(tree.root))

    def _of(self, node: Node) -> Iterator[Item | Choice | Repeat | Branch]:
        parts = tuple(part for child in node.children if child not in self._helpers for part in self._of(child))
        parts += tuple(part for helper in self._called.get(node, ()) for part in self._of_a_helper(helper))
        if parts and node.kind in (*LOOPS, "comprehension") and node.role != "clauses":
            yield Repeat(parts)
        elif parts and (node.kind == "case" or node.role == "then") and node.parent:
            yield Branch(_labels(node.all("labels") or node.parent.all("condition")), parts)
        else:
            yield from parts
        if node in self._reads and (item := _item_read_by(node)):
            choice = choice_of(node) if node["callee"].name == "input" else None
            yield parsed_as(node) or choice or ("file" if _names_a_file(node) else item)

    def _of_a_helper(self, helper: Node) -> Script:
        if helper not in self._known:
            self._known[helper] = ()  # In case it leads back to itself.
            self._known[helper] = tuple(self._of(helper))[:_MOST_READS]
        return self._known[helper]


def _script(tree: SyntaxTree, reads: Sequence[Node]) -> Script:
    return _Scripting(tree, reads).script if reads else ()


def _names_a_file(read: Node) -> bool:
    """Its value is opened: at once, by way of a variable, or by a method that the variable is passed to."""
    opened = {each.name for each in file_arguments(read.tree) if each.kind == "identifier"}
    assignment = read.enclosing("assignment")
    variable = read.enclosing("variable") or (assignment and assignment["variable"])
    if any(map(_is_an_opener, read.ancestors())) or (variable and variable.name in opened):
        return True
    methods = {each.name: each.all("parameters") for each in read.tree.find("method")}
    return any(
        variable and argument.name == variable.name and parameter.name in opened
        for call in read.tree.find("call")
        for argument, parameter in zip(call.all("arguments"), methods.get(call["callee"].name, ()), strict=False)
    )


def _item_read_by(node: Node) -> Item | None:
    """A line that is thrown away only finishes the one before it."""
    name = node["callee"].name if node.kind == "call" else ""
    item = _READS.get(name) if name == "input" or not node.get("arguments") else None
    is_thrown_away = name != "input" and (node.is_in("expression_statement") or node.role == "statements")
    return None if item == "line" and is_thrown_away else item


def reads_in(tree: SyntaxTree) -> list[Node]:
    """Without those that are plainly of a file."""
    of_files = _reads_of_files(tree)
    return [each for each in tree.find("call") if _item_read_by(each) and each not in of_files]


def _reads_of_files(tree: SyntaxTree) -> list[Node]:
    """Those on a variable that was last declared with a file."""
    variables = tree.find("variable")

    def is_of_a_file(read: Node) -> bool:
        source = read["callee"].get("expression")
        if tree.language == "python":
            return source is not None and source.name != "stdin" and any(map(_is_an_opener, tree.nodes))
        declared = [each for each in variables if source and each.name == source.name and each.start < read.start]
        return bool(declared) and any(map(_is_an_opener, declared[-1].walk()))

    return [each for each in tree.find("call") if _item_read_by(each) and is_of_a_file(each)]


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
        if each.kind == "call" and (item := _parsed_by(each["callee"])):
            return item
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
    for node in () if splits and all(map(_is_made_into_a_list, splits)) else tree.find("index"):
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
    arguments = (each for node in tree.nodes if _is_an_opener(node) for each in node.all("arguments")[:1])
    return [each for each in arguments if each.kind in ("identifier", "string_literal") and each.name]


def _is_an_opener(node: Node) -> bool:
    if node.kind not in ("new", "call"):
        return False
    maker = node.get("identifier") or node.get("callee") or node
    if node.tree.language == "python" and maker.kind == "identifier" and maker.name == "open":
        return True
    maker = maker["expression"] if maker.kind == "select" and maker.name in ("of", "get") else maker
    return _OPENERS.fullmatch(maker.name) is not None
