"""What the solution does with one input. That shows where it only falls through, whatever the input is called."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits

from mutators.syntax import LOOPS, Node, SyntaxTree
from questioner.model.domain import Subject
from questioner.model.operations import Operation

Route = tuple[int | None, ...]
"""What is left of the way from a container to the value."""

_ORDERINGS = ("<", "<=", ">", ">=")
_EXTREMES = ("min", "max", "minOf", "maxOf")
_LOOKUPS = ("indexOf", "index", "get", "getOrDefault")
_SEARCHES = ("indexOf", "find", "index", "startsWith", "startswith", "regionMatches")
_SELECTING = ("filter", "distinct", "sorted", "take", "drop", "asSequence")
_READS = (*_LOOKUPS, "contains", "containsKey", "size", "keys", "keySet", "values", "items")
_RANGES = ("range", "rangeClosed", "repeat", "until", "..", "..<", "downTo")
_SIZED_BY = ("take", "takeLast", "drop", "dropLast", "limit", "skip", "repeat", "nlargest", "nsmallest", "most_common")
_ALPHABETS = {
    r"""(?:ord\()?['"]a['"](?:\)|\.code)?|97""": ascii_lowercase,
    r"""(?:ord\()?['"]A['"](?:\)|\.code)?|65""": ascii_uppercase,
    r"""(?:ord\()?['"]0['"](?:\)|\.code)?|48""": digits,
}
_SIZE = re.compile(r"len\([\w.]+\)|[\w.]+\.(?:size|length)(?:\(\))?")
_KEEPING = re.compile(
    r"sorted|list|reversed|clone|copy|items|stream|int|float|parse\w+|valueOf|to(?:Int|Long|Double|List)|strip|trim"
    r"|(?:to)?(?:[lL]ower|[uU]pper)(?:[cC]ase)?"
)
"""Calls whose result is their operand, for our purposes."""


class Uses:
    def __init__(self, tree: SyntaxTree, sources: Iterable[Node], route: Route = ()) -> None:
        """`sources` are the expressions or variables that hold the input, or its container."""
        self._tree = tree
        self.names: list[str] = []
        """Of the variables that hold the input itself, or its container."""
        self._holders: dict[tuple[Node, Route], bool] = {}
        """Each expression that holds it, and whether that is after some arithmetic."""
        self._bound: set[tuple[Node, str, Route]] = set()
        self._ends: list[Node] = []
        """Those whose value goes into something other than another holder."""
        for source in sources:
            (self._bind if source.kind == "variable" else self._follow)(source, route, False)

    @classmethod
    def of_parameter(cls, tree: SyntaxTree, signature: Operation, subject: Subject) -> "Uses":
        name = signature.parameter_names[subject.parameter : subject.parameter + 1]
        methods = (each for each in tree.find("method") if each.name == signature.shape.name)
        return cls(tree, (it for each in methods for it in each.all("parameters") if (it.name,) == name), subject.route)

    @classmethod
    def of_field(cls, tree: SyntaxTree, name: str, route: Route) -> "Uses":
        reads = (each for each in tree.find("select") if each.name.lower() in (name.lower(), f"get{name.lower()}"))
        return cls(tree, (each.parent if each.role == "callee" and each.parent else each for each in reads), route)

    def _bind(self, target: Node, route: Route, is_derived: bool) -> None:
        if parts := target.all("initializers"):
            for at, part in enumerate(parts if route else ()):
                if route[0] in (at, None):
                    self._bind(part, route[1:], is_derived)
            return
        method = target.enclosing("method")
        scope = method if method and target.kind != "select" and _declares(method, target) else self._tree.root
        if target.name and (scope, target.name, route) not in self._bound:
            self._bound.add((scope, target.name, route))
            self.names += [] if is_derived else [target.name]
            for use in (each for each in scope.walk("identifier", "select") if each.name == target.name):
                if use.role != "variable" and (scope is not method or use.kind == "identifier"):
                    self._follow(use, route, is_derived)
                elif use.role == "variable" and use.parent and use.parent.name in ("%=", "/=", "//=", "-="):
                    self._ends.append(use)

    def _follow(self, node: Node, route: Route, is_derived: bool) -> None:
        if (node, route) in self._holders or (parent := node.parent) is None:
            return
        self._holders[node, route] = is_derived
        call = parent.parent if parent.role == "callee" else parent if parent.kind == "call" else None
        callee = call["callee"].name if call and node.role != "callee" else ""
        if parent.kind in ("parenthesized", "cast"):
            self._follow(parent, route, is_derived)
        elif call and _KEEPING.fullmatch(callee):
            self._follow(call, route, is_derived)
        elif parent.kind == "variable" or (
            parent.kind == "assignment" and parent.name == "=" and node.role != "variable"
        ):
            self._bind(parent.get("variable") or parent, route, is_derived)
            if parent.is_in("parenthesized"):  # As in `while ((n = read()) != -1)`.
                self._follow(parent, route, is_derived)
        elif call and node.role == "arguments" and (parameters := self._parameters_of(call)):
            for parameter in parameters[call.all("arguments").index(node) :][:1]:
                self._bind(parameter, route, is_derived)
            self._ends += [] if route else [node]
        elif route:
            self._follow_a_part(node, route, call, callee)
        elif parent.kind == "binary" and parent.name in ("+", "-", "/", "//") and _is_constant(_beside(node)):
            self._follow(parent, route, True)
        else:
            self._ends.append(node)

    def _follow_a_part(self, container: Node, route: Route, call: Node | None, callee: str) -> None:
        parent = container.parent
        assert parent
        if parent.kind == "for_each" and container.role == "expression":
            self._bind(parent["variable"], route[1:], False)
        elif parent.kind == "index" and container.role == "expression" and route[0] in (None, _number(parent["index"])):
            self._follow(parent, route if parent["index"].kind == "slice" else route[1:], False)
        elif call and callee in ("get", "enumerate", "values"):
            onward = {"get": route[1:], "enumerate": (None, 1, *route[1:]), "values": (None, *route[2:])}
            self._follow(call, onward[callee], False)
        elif call and container.role == "expression":  # As in `items.filter { it > 0 }`, or a stream's.
            for function in (each for each in call.all("arguments") if each.kind == "lambda"):
                self._bind_in(function, route[1:])
            if callee.startswith(_SELECTING):
                self._follow(call, route, False)

    def _bind_in(self, function: Node, route: Route) -> None:
        """The element is a lambda's last parameter, after any index or running total."""
        name = next((each.name for each in function.all("parameters")[-1:]), "it")
        hiding = [each for each in function.walk("lambda") if each is not function and not each.get("parameters")]
        uses = function.walk("identifier", skipping=hiding if name == "it" else ())
        self.names.append(name)
        for use in (each for each in uses if each.name == name):
            self._follow(use, route, False)

    def _parameters_of(self, call: Node) -> list[Node]:
        methods = (each for each in self._tree.find("method") if each.name == call["callee"].name)
        return [each for method in list(methods)[:1] for each in method.all("parameters") if each.name != "self"]

    @cached_property
    def position(self) -> str | None:
        """Whether it is an "index" or a "slice" of some sequence."""
        for node in self._ends:
            if node.is_in("slice") or _callee_of(node) in ("substring", "subList", "copyOfRange"):
                return "slice"
            if (node.role == "index" and node.parent and not self._is_a_map(node.parent)) or _callee_of(
                node
            ) == "charAt":
                return "index"
        return None

    @property
    def is_a_column(self) -> bool:
        return any(
            each.role == "index" and each.parent and each.parent["expression"].kind == "index" for each in self._ends
        )

    @cached_property
    def falls_through(self) -> str | None:
        """How the solution uses it, if in a way that means nothing for a negative number."""
        for node in self._ends:
            parent = node.parent
            assert parent
            if self._bounds_a_loop(node):
                return "to say how long a loop goes on"
            if parent.name in _ORDERINGS and self._is_a_count(_beside(node)):
                return "as a limit on a count"
            is_a_repeat = parent.name == "*" and _beside(node).kind in ("string_literal", "new_array")
            if node.role == "dimensions" or _callee_of(node) in _SIZED_BY or is_a_repeat:
                return "as a size"
            if parent.name in ("%", "%=") and node is parent.children[0] and not _ignores_the_sign(parent):
                return "to take a remainder"
            is_formatted = parent.children[0].kind == "string_literal"
            if parent.name in ("%", "%=") and node is parent.children[-1] and not is_formatted:
                return "as a modulus"
        return self.position and "as a position"

    def _bounds_a_loop(self, node: Node) -> bool:
        """One from a constant, since a range between two inputs may well be negative."""
        parent = node.parent
        assert parent
        if _callee_of(node) in _RANGES or parent.name in _RANGES:
            others = parent.all("arguments") or parent.children
            return all(each is node or _is_constant(each) for each in others)
        if parent.kind == "call" and (method := node.enclosing("method")) and _callee_of(node) == method.name:
            return self._holders[node, ()] and node.kind == "binary" and node.name != "+"
        condition = next((each for each in (node, *node.ancestors()) if each.role == "condition"), None)
        if parent.name not in _ORDERINGS or not (condition and condition.parent and condition.is_in(*LOOPS)):
            return False
        changed = {each.children[0].name for each in condition.parent.walk("assignment", "unary") if _steps(each)}
        if _is_constant(other := _beside(node)):
            return node.name in changed
        counters = changed & {each.name for each in other.walk("identifier") if not each.enclosing("index")}
        starts = (each for each in self._tree.find("variable", "assignment") if each.children and each.name[1:] != "=")
        return any(
            (each.get("variable") or each).name in counters and _is_constant(each.children[-1]) for each in starts
        )

    def _is_a_count(self, node: Node) -> bool:
        """A size, or a variable that only ever moves by 1."""
        if _SIZE.fullmatch(node.text):
            return True
        changes = [each for each in self._tree.find("assignment", "unary") if each.children[0].name == node.name]
        steps = [each for each in changes if each.name != "=" or not _is_constant(each.children[-1])]
        return bool(node.name and steps) and all(
            each.name in ("++", "--") or each.text.endswith("= 1") for each in steps
        )

    def _is_a_map(self, index: Node) -> bool:
        name = re.escape(index["expression"].text.rpartition(".")[2])
        return re.search(rf"\b{name}\b *[:=][^\n]{{0,40}}?(?:\{{|[dD]ict|Counter|[mM]ap)", self._tree.text) is not None

    @cached_property
    def tests(self) -> list[Node]:
        """The literals that it is tested for being equal to, or looked up among."""
        return [literal for node in self._ends for literal in (*equal_to(node), *_looked_up_among(node))]

    @property
    def is_only_a_code(self) -> bool:
        others = (each for each in self._ends if not (any(equal_to(each)) or _looked_up_among(each)))
        return bool(self.tests) and all(map(_equality_with, others))

    @property
    def ignores_case(self) -> bool:
        calls = [node["callee"].name for node, _ in self._holders if node.kind == "call"]
        calls += (each.parent.name or _callee_of(each) for each in self._ends if each.parent)
        return any(re.search("(?i)lower|upper|ignorecase", each) for each in calls)

    @property
    def are_compared_with_each_other(self) -> bool:
        """Of elements. Such a solution finds their order out for itself."""
        ends = set(self._ends)
        return any(_is_ordered(each) and _beside(each) in ends for each in ends)

    @cached_property
    def compared_with(self) -> set[str]:
        """The names in whatever it is found to be larger or smaller than."""
        tests = (each.parent for each in self._ends if _callee_of(each) in _EXTREMES or _is_ordered(each))
        return {each.name for test in tests if test for each in test.walk("identifier")}

    @property
    def is_sought_throughout(self) -> bool:
        """Whether every place is looked for at which a text holds it."""
        matches = (each for each in self._ends if _callee_of(each) in _SEARCHES or _is_compared_with_a_slice(each))
        return any(map(_is_done_throughout, matches)) or any(_callee_of(each) == "count" for each in self._ends)

    @property
    def is_zipped(self) -> bool:
        return any(_callee_of(each) == "zip" for each in self._ends)


def _declares(method: Node, target: Node) -> bool:
    """A parameter of Kotlin's primary constructor is seen by the whole class."""
    is_local = target.tree.language == "python" or any(each.name == target.name for each in method.walk("variable"))
    return is_local and method.get("body") is not None


def _equality_with(operand: Node) -> Node | None:
    parent = operand.parent
    test = parent.parent if parent and parent.role == "callee" else parent
    return test if test and (test.get("callee") or test).name in ("==", "!=", "equals") else None


def _is_compared_with_a_slice(text: Node) -> bool:
    parts = test.walk() if (test := _equality_with(text)) else ()
    return any(each.kind == "slice" or each.name == "substring" for each in parts)


def _is_done_throughout(match: Node) -> bool:
    """In a loop that does not return at the first, or by recursion."""
    if loop := match.enclosing(*LOOPS, "comprehension", "lambda"):
        return not any(loop.walk("return"))
    method = match.enclosing("method")
    return method is not None and any(each["callee"].name == method.name for each in method.walk("call"))


def _steps(change: Node) -> bool:
    """Whether it moves a variable on from its last value, as a fresh reply from the user does not."""
    uses = [each for each in change.walk("identifier") if each.name == change.children[0].name]
    return change.name not in ("!", "not", "-") and (change.name != "=" or len(uses) > 1)


def _is_ordered(operand: Node) -> bool:
    return operand.parent is not None and operand.parent.name in _ORDERINGS


def _beside(operand: Node) -> Node:
    assert operand.parent
    first, last = operand.parent.children[0], operand.parent.children[-1]
    return last if operand is first else first


def _callee_of(argument: Node) -> str:
    call = argument.parent
    return call["callee"].name if call and call.kind == "call" and argument.role == "arguments" else ""


def _is_constant(node: Node) -> bool:
    return all(each.kind.endswith(("_literal", "text")) for each in node.walk() if not each.children)


def _number(node: Node) -> int | None:
    return int(node.name) if node.kind == "int_literal" else None


def _ignores_the_sign(remainder: Node) -> bool:
    """As a test for divisibility does, and any test for parity in Python."""
    if remainder.tree.language == "python" and remainder.children[-1].text == "2":
        return True
    outer = remainder.parent if remainder.is_in("parenthesized") and remainder.parent else remainder
    return outer.parent is not None and outer.parent.name in ("==", "!=") and _beside(outer).text == "0"


def equal_to(node: Node) -> Iterator[Node]:
    parent = node.parent
    assert parent
    call = parent.parent if parent.role == "callee" else parent
    if parent.kind == "new_array":  # As in `(a, b) == ("rock", "paper")`.
        yield from equal_to(parent)
        return
    if parent.kind in ("switch", "switch_expression", "when"):
        others = [it for case in parent.all("cases") for it in case.children if it.role in ("labels", "expressions")]
    elif parent.name in ("==", "!=") or (parent.name in ("in", "not in") and _beside(node).kind == "new_array"):
        others = [_beside(node)]
    elif call and call.kind == "call" and call["callee"].name.startswith("equals"):
        others = [each for each in (*call.all("arguments"), *call["callee"].all("expression")) if each is not node]
    else:
        return
    literals = (it for each in others if _is_constant(each) for it in each.walk())
    yield from (each for each in literals if each.kind in ("int_literal", "string_literal", "char_literal"))


def _looked_up_among(key: Node) -> list[Node]:
    """The texts of a constant list in which it is searched for, or those that are the keys of a constant map."""
    callee, holder = _callee_of(key), key.parent
    if holder and callee in _LOOKUPS and key is holder.all("arguments")[0]:
        table = holder["callee"].get("expression")
    elif holder and (key.role == "index" or holder.name in ("in", "not in")):
        table = holder.get("expression") or _beside(key)
    else:
        return []
    if not (table and table.name) or _may_be_changed(table):
        return []
    declared = (each for each in key.tree.find("variable", "assignment") if each.children)
    values = [each.children[-1] for each in declared if (each.get("variable") or each).name == table.name]
    if len(values) != 1 or values[0].kind == "string_literal":
        return []
    literals = sorted((each for each in values[0].walk() if each.kind.endswith("_literal")), key=lambda it: it.start)
    is_a_map = values[0].kind == "dict" or "map" in values[0].text.partition("(")[0].lower()
    keys = literals[::2] * (len(literals) % 2 == 0) if is_a_map else literals
    return keys if all(each.kind in ("string_literal", "char_literal") for each in keys) else []


def _may_be_changed(table: Node) -> bool:
    uses = (each for each in table.tree.find("identifier", "select") if each.name == table.name)
    parts = (each.parent for each in uses if each.role == "expression" and each.parent)
    return any(each.role == "variable" or (each.role == "callee" and each.name not in _READS) for each in parts)


def value_of(literal: Node) -> int | str:
    if literal.kind != "int_literal":
        return literal.name
    return -int(literal.name) if literal.is_in("unary") else int(literal.name)


def alphabets_counted_from(tree: SyntaxTree) -> str:
    """The characters for which `c - 'a'` and the like mean something, if the solution never tests what it has."""
    starts = {each.children[-1].text for each in tree.find("binary") if each.name == "-"}
    starts |= {
        each.children[0].text
        for each in tree.find("binary")
        if each.name == ".." and each.children[-1].kind == "identifier"
    }
    starts |= {each.children[-1].text for each in tree.find("variable") if each.name in starts and each.children}
    found = [letters for start, letters in _ALPHABETS.items() if any(re.fullmatch(start, each) for each in starts)]
    asks = re.search(r"\bis(?:[A-Z]|alpha|digit|lower|upper)|[<>]=? ?'|' ?[<>]|== ?['\"]", tree.text)
    ignores_case = re.search(r"(?i)(?:lower|upper)(?:case)?\(", tree.text)
    letters = "" if asks else "".join(found)
    return letters + letters.swapcase() * bool(ignores_case)
