"""Rewrites a module's syntax tree so that it counts its lines, and tells which way its conditions go."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from questioner.engine.domain.formulas import SYMBOLS
from questioner.engine.execution.python.snippets import beside
from questioner.engine.execution.runtime import Role
from questioner.python_host.metering.meter import METER, PROBES
from questioner.python_host.metering.roles import FREE_FUNCTIONS, FREE_METHODS, ROLE

Function = ast.FunctionDef | ast.AsyncFunctionDef

_COMPOUND = (ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match, ast.Assert)
_COSTLY = {ast.Mult: "times", ast.Pow: "power", ast.LShift: "shifted"}
_OPERATORS = (*SYMBOLS, *ast.operator.__subclasses__())
_LEAVES = frozenset((ast.Name, ast.Constant, ast.Load, ast.Store, *_OPERATORS, *ast.pattern.__subclasses__()))
_SMALL = 1024
_CONSUMERS = frozenset(("list", "tuple", "set", "frozenset", "sorted", "sum", "min", "max", "prod", "deque"))
_INDIFFERENT = frozenset(("set", "frozenset", "len", "isinstance", "print", "type", "id", "str", "repr", "bool"))
_ITERATING = _CONSUMERS - _INDIFFERENT | {"iter", "enumerate", "zip", "map", "filter", "join", "extend", "fromkeys"}
_LOOK_AT_THEIR_CALLER = frozenset(("super", "locals", "globals", "vars", "dir", "eval", "namedtuple"))


class Place(NamedTuple):
    file: str
    line: int


@dataclass
class Layout:
    """What the numbers in a program's probes stand for."""

    blocks: list[list[Place]] = field(default_factory=list)
    sites: list[Place] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    functions: int = 0
    has_charges: bool = False
    """Whether it does anything that costs more in the role CHARGED."""


class Instrumenter(ast.NodeTransformer):
    """It changes the tree that it is given."""

    def __init__(
        self, file: str, layout: Layout, role: Role, own_functions: Collection[str], *, notes_ties: bool
    ) -> None:
        self._file = file
        self._layout = layout
        self._role = role
        self._notes_ties = notes_ties
        self._own_functions = own_functions
        self._uses_of_own_functions = 0

    def visit(self, node: Any) -> Any:
        kind = type(node)
        if kind is ast.Name or kind is ast.Attribute:
            self._uses_of_own_functions += (node.id if kind is ast.Name else node.attr) in self._own_functions
        return node if kind in _LEAVES else super().visit(node)

    # Statements

    def visit_Module(self, node: ast.Module) -> ast.AST:
        node.body = self._block(node.body)
        return node

    def visit_FunctionDef(self, node: Function) -> ast.AST:
        uses_before = self._uses_of_own_functions
        heading = node.body[:1] if is_docstring(node.body[0]) and len(node.body) > 1 else []
        body = self._block(node.body[len(heading) :], checks=True)
        may_recurse = node.name.startswith("__") or self._uses_of_own_functions > uses_before
        node.body = [*heading, *(self._counting_activations(body, node) if may_recurse else body)]
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        node.decorator_list.insert(0, beside((*node.decorator_list, node)[0]).attribute(ROLE, "hashed"))
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        node.test, node.body, node.orelse = self._test(node.test), self._block(node.body), self._block(node.orelse)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        node.test = self._test(node.test)
        node.body, node.orelse = self._block(node.body, checks=True), self._block(node.orelse)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        node.iter = self._walked(self.visit(node.iter))
        node.body, node.orelse = self._block(node.body, checks=True), self._block(node.orelse)
        return node

    def visit_With(self, node: ast.With) -> ast.AST:
        node.items, node.body = list(map(self.visit, node.items)), self._block(node.body)
        return node

    def visit_Try(self, node: ast.Try) -> ast.AST:
        node.body = self._block(node.body)
        for handler in node.handlers:
            caught = beside(handler).statement(beside(handler).call(METER, "caught"))
            handler.body = [caught, self._reached(handler), *self._block(handler.body, checks=True)]
        node.orelse, node.finalbody = self._block(node.orelse), self._block(node.finalbody)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.guard = node.guard and self._test(node.guard)
        node.body = [self._reached(node.pattern), *self._block(node.body)]
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        node.test = self._test(node.test)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name) or type(node.op) not in _COSTLY:
            return node
        new = beside(node)
        current = new.name(node.target.id)
        if not isinstance(node.op, ast.Mult):
            result = new.call(METER, _COSTLY[type(node.op)], current, node.value)
            return new.made(ast.Assign, targets=[node.target], value=result)
        if not _is_small(node.value):
            node.value = new.call(METER, "factor", current, node.value)
        return node

    def _block(self, statements: Sequence[ast.stmt], *, checks: bool = False) -> list[ast.stmt]:
        """Each stretch that runs from start to end is paid for at once. With `checks`, the first may stop the call."""
        start = next((at for at, each in enumerate(statements) if not _is_preamble(each)), len(statements))
        result = list(statements[:start])
        if checks and statements and start == len(statements):
            return [*beside(statements[0]).payment(1, checks=True), *result]
        for stretch in _stretches(statements[start:]):
            number = len(self._layout.blocks)
            self._layout.blocks.append([Place(self._file, each.lineno) for each in stretch if _does_something(each)])
            new = beside(stretch[0])
            result += (*new.payment(len(stretch), checks=checks), new.covering(number))
            result += map(self.visit, stretch)
            checks = False
        return result

    def _counting_activations(self, body: list[ast.stmt], function: Function) -> list[ast.stmt]:
        number = self._layout.functions
        self._layout.functions += 1
        return beside(function).counting_activations(number, body, recurses=self._role != "WITHOUT_RECURSION")

    # Conditions

    def _test(self, node: ast.expr) -> Any:
        """For a place where only an expression's truth matters."""
        match node:
            case ast.BoolOp():
                node.values = list(map(self._test, node.values))
                return node
            case ast.UnaryOp(op=ast.Not()):
                node.operand = self._test(node.operand)
                return node
            case ast.Constant() | ast.Compare(left=ast.Name(id="__name__")):
                return node
            case ast.Compare() if _is_probed(node):
                return self.visit(node)
        return self._probe(node, "truth", self.visit(node))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        is_probed = _is_probed(node)
        self.generic_visit(node)
        if isinstance(node.ops[-1], ast.In | ast.NotIn) and self._charges():
            node.comparators[-1] = beside(node).call(ROLE, "searched", node.comparators[-1])
        if not is_probed or self._role == "CHARGED":
            return node
        pairs = zip(node.ops, [node.left, *node.comparators], node.comparators, strict=False)
        probes = [self._probe(node, SYMBOLS[type(operator)], left, right) for operator, left, right in pairs]
        return probes[0] if len(probes) == 1 else beside(node).made(ast.BoolOp, op=ast.And(), values=probes)

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        node.test, node.body, node.orelse = self._test(node.test), self.visit(node.body), self.visit(node.orelse)
        return node

    def _reached(self, node: ast.ExceptHandler | ast.pattern) -> ast.stmt:
        return beside(node).statement(self._probe(node, "reached", beside(node).number(1)))

    def _probe(self, origin: ast.AST, test: str, *operands: ast.expr) -> ast.expr:
        if self._role == "CHARGED":  # Only its cost is wanted.
            return operands[0]
        new = beside(origin)
        self._layout.sites.append(Place(self._file, new.line))
        self._layout.tests.append(test)
        probe = new.item(PROBES, len(self._layout.sites) - 1)
        return new.made(ast.Call, func=probe, args=list(operands), keywords=[])

    # Expressions that can do much work

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        body = self.visit(node.body)
        node.body = beside(node).made(ast.BoolOp, op=ast.And(), values=[beside(node).call(METER, "tick"), body])
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter, tests = self._walked(self.visit(node.iter)), list(map(self._test, node.ifs))
        node.ifs = [beside(node.target).call(METER, "tick"), *tests]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if type(node.op) in _COSTLY and not _is_cheap(node):
            return beside(node).call(METER, _COSTLY[type(node.op)], node.left, node.right)
        is_joining = isinstance(node.op, ast.Add) and not (_is_small(node.left) or _is_small(node.right))
        return beside(node).call(ROLE, "made", node) if is_joining and self._charges() else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        is_copy = isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load)
        return beside(node).call(ROLE, "made", node) if is_copy and self._charges() else node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        if isinstance(node.ctx, ast.Load):
            node.value = self._walked(self.visit(node.value))
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        self.generic_visit(node)
        spec = ast.unparse(node.format_spec) if self._notes_ties and node.format_spec else ""
        if form := re.search(r"\.(\d)([f%])", spec):
            node.value = self._rounded(node.value, int(form[1]) + 2 * (form[2] == "%"))
        return node

    def _rounded(self, number: ast.expr, digits: int) -> ast.expr:
        """A tie between whole numbers is exact, so which way it goes is part of the question."""
        return beside(number).call(ROLE, "rounded", number, beside(number).number(digits)) if digits > 0 else number

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = _callee(node)
        is_on_a_range = bool(node.args) and _callee(node.args[0]) == "range"
        self.generic_visit(node)
        if name in _CONSUMERS and is_on_a_range:
            node.args[0] = beside(node).call(METER, "walked", node.args[0])
        elif name == "factorial" and node.args and not isinstance(node.args[0], ast.Starred):
            node.args[0] = beside(node).call(METER, "counted", node.args[0])
        match node.args:
            case [number, ast.Constant(value=int() as digits)] if name == "round" and self._notes_ties:
                node.args[0] = number if isinstance(number, ast.Starred) else self._rounded(number, digits)
        if name in _ITERATING and name not in self._own_functions:
            node.args = [each if isinstance(each, ast.Starred) else self._walked(each) for each in node.args]
        if name not in self._own_functions and _may_cost(node) and self._charges():
            node.func, node.args = beside(node).attribute(ROLE, "call"), [node.func, *node.args]
        return node

    def _charges(self) -> bool:
        """Call it for each piece of work that a program pays for only in one role."""
        self._layout.has_charges = True
        return self._role == "CHARGED"

    def _walked(self, items: ast.expr) -> ast.expr:
        return beside(items).call(ROLE, "reordered", items) if self._role == "REORDERED" else items


def _stretches(statements: Sequence[ast.stmt]) -> Iterator[list[ast.stmt]]:
    stretch: list[ast.stmt] = []
    for statement in statements:
        stretch.append(statement)
        if isinstance(statement, (*_COMPOUND, ast.Return, ast.Raise, ast.Break, ast.Continue)):
            yield stretch
            stretch = []
    if stretch:
        yield stretch


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _is_preamble(statement: ast.stmt) -> bool:
    """Python wants it before any other statement."""
    return is_docstring(statement) or (isinstance(statement, ast.ImportFrom) and statement.module == "__future__")


def _does_something(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise) and statement.exc:
        return "NotImplementedError" not in (_callee(statement.exc), getattr(statement.exc, "id", ""))
    return not (is_docstring(statement) or isinstance(statement, ast.Pass))


def _callee(node: ast.expr) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", "") or getattr(function, "attr", "")


def _may_cost(call: ast.Call) -> bool:
    name = _callee(call)
    if isinstance(call.func, ast.Attribute):
        return name not in FREE_METHODS
    picks_among_a_few = name in ("min", "max") and len(call.args) > 1
    return not (picks_among_a_few or name.endswith("Error") or name in FREE_FUNCTIONS or name in _LOOK_AT_THEIR_CALLER)


def _is_probed(node: ast.Compare) -> bool:
    """A chain is split only where that runs none of the program's code twice."""
    is_plain = all(isinstance(each, ast.Name | ast.Constant) for each in node.comparators[:-1])
    return is_plain and all(type(operator) in SYMBOLS for operator in node.ops)


def _is_small(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float) and abs(node.value) <= _SMALL


def _is_cheap(node: ast.BinOp) -> bool:
    if isinstance(node.op, ast.Mult):
        return _is_small(node.left) or _is_small(node.right)
    return _is_small(node.right) and (isinstance(node.op, ast.LShift) or _is_small(node.left))
