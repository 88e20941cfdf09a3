"""Works out a formula on some inputs. It is interpreted, never run as code."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, repeat
from typing import Any

from questioner.engine.inputs.plain_values import Plain, Slot, values_of
from questioner.model.domain import Subject

Indices = dict[str, int]
Evaluate = Callable[[Sequence[Plain], Indices], Any]

RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
SYMBOLS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_LARGEST_EXPONENT = 64
_LONGEST = 300
_MISSING = (IndexError, TypeError, ValueError, ZeroDivisionError)
"""An element that is not there, or is null. Nothing is claimed of it."""


class BadFormula(Exception):
    pass


def _power(base: Any, exponent: Any) -> Any:
    if abs(exponent) > _LARGEST_EXPONENT or abs(base) > 2**64:
        raise ValueError(exponent)
    return base**exponent


def _quotient(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


def _distinct(items: Any) -> int:
    if not all(isinstance(item, int | float | str) for item in items):
        raise TypeError(items)  # A solver's terms may be equal without being the same.
    return len(set(items))


def _overlaps(text: str, part: str) -> int:
    """How many places that hold the part start inside another. An empty part is everywhere at once."""
    return len(re.findall(f"(?={re.escape(part)})", text)) - text.count(part) if part else 1


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "len": len, "abs": abs, "min": min, "max": max, "sum": sum, "distinct": _distinct,
    "words": lambda text: len(str.split(text)), "overlaps": _overlaps,
}  # fmt: skip
_OPERATIONS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: _quotient, ast.Mod: operator.mod,
    ast.Pow: _power,
}  # fmt: skip


def parameter_of(node: ast.AST) -> int | None:
    is_input = isinstance(node, ast.Name) and re.fullmatch(r"p\d+", node.id)
    return int(ast.unparse(node)[1:]) if is_input else None


class Term:
    def __init__(self, node: ast.expr) -> None:
        """Raises BadFormula."""
        self.node = node
        self.ranges: dict[str, Evaluate] = {}
        """For each index, the array that it runs over, the outermost first."""
        self.evaluate = self._compiled(node)
        if self.ranges.keys() != _free_indices(node):
            raise BadFormula
        if not self.parameters and (constant := self.values([], {})):
            self.evaluate = lambda inputs, indices: constant[0]

    @cached_property
    def parameters(self) -> set[int]:
        return {number for node in ast.walk(self.node) if (number := parameter_of(node)) is not None}

    @cached_property
    def has_letters(self) -> bool:
        return any(isinstance(node, ast.Constant) and isinstance(node.value, str) for node in ast.walk(self.node))

    @cached_property
    def place(self) -> "Place | None":
        """Set if the term is just an input, an element or the length of one, and so can be changed directly."""
        return _place(self.node)

    @cached_property
    def places_within(self) -> list["Place"]:
        """The last that is mentioned comes first."""
        found, pending = [], [self.node]
        while pending:
            if place := _place(node := pending.pop()):
                found.append(place)
            else:
                pending += (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
        return found

    def _compiled(self, node: ast.expr) -> Evaluate:
        match node:
            case ast.Constant(value=int() | float() | str() as value):
                return lambda inputs, indices: value
            case ast.Name(id=name):
                if (number := parameter_of(node)) is None:
                    return lambda inputs, indices: indices[name]
                return lambda inputs, indices: inputs[number]
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self._applied(operator.neg, [operand])
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATIONS:
                return self._applied(_OPERATIONS[type(op)], [left, right])
            case ast.Subscript(value=array, slice=index):
                of_array = self._compiled(array)
                for name in sorted(_free_indices(index)):
                    self.ranges.setdefault(name, of_array)
                of_index = self._compiled(index)
                return lambda inputs, indices: _element(of_array(inputs, indices), of_index(inputs, indices))
            case ast.Call(func=ast.Name(id="sum"), args=[summand]) if _free_indices(summand):
                inner = Term(summand)
                return lambda inputs, indices: sum(inner.values(inputs, {}))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS and arguments:
                return self._applied(_FUNCTIONS[name], arguments)
        raise BadFormula

    def _applied(self, function: Callable[..., Any], operands: Sequence[ast.expr]) -> Evaluate:
        compiled = [self._compiled(operand) for operand in operands]
        if len(compiled) == 1:
            (only,) = compiled
            return lambda inputs, indices: function(only(inputs, indices))
        return lambda inputs, indices: function(*[each(inputs, indices) for each in compiled])

    def values(self, inputs: Sequence[Plain], known: Indices) -> list[Any]:
        """For every choice of the indices that are not known."""
        found = []
        for indices in choices(self.ranges, inputs, known):
            try:
                value = self.evaluate(inputs, indices)
            except _MISSING:
                continue
            if value is not None:
                found.append(value)
        return found


def choices(ranges: dict[str, Evaluate], inputs: Sequence[Plain], known: Indices) -> list[Indices]:
    found = [known]
    for name, array in ranges.items():
        if name not in known:
            found = [{**each, name: at} for each in found for at in range(_length(array, inputs, each))]
    return found


def _length(array: Evaluate, inputs: Sequence[Plain], indices: Indices) -> int:
    try:
        return len(array(inputs, indices))
    except _MISSING:
        return 0


def _element(array: Any, index: int) -> Any:
    if index < 0:
        raise IndexError(index)
    return array[index]


def _free_indices(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Call):
        is_sum = ast.unparse(node.func) == "sum"
        return set() if is_sum else set().union(*map(_free_indices, node.args))
    if isinstance(node, ast.Name):
        return {node.id} if parameter_of(node) is None else set()
    return set().union(*map(_free_indices, ast.iter_child_nodes(node)))


@dataclass(frozen=True)
class Place:
    """An input or an element, or the length of one."""

    parameter: int
    route: tuple[int | str, ...]
    """Positions, and the names of indices."""
    is_length: bool

    @property
    def rank(self) -> tuple[bool, int, int]:
        """Where two places conflict, the one that ranks higher gives way."""
        return not self.is_length, len(self.route), self.parameter

    @property
    def is_diagonal(self) -> bool:
        """As `grid[i][i]` is, which no subject stands for."""
        names = [step for step in self.route if isinstance(step, str)]
        return len(set(names)) < len(names)

    @cached_property
    def subject(self) -> Subject:
        return Subject(self.parameter, tuple(step if isinstance(step, int) else None for step in self.route))

    def values(self, inputs: Sequence[Plain]) -> list[Any]:
        found = values_of(self.subject, inputs)
        return [len(each) for each in found] if self.is_length else found

    def slots(self, inputs: list[Plain], known: Indices) -> Iterator[tuple[Slot, Indices]]:
        found: list[tuple[Slot, Indices]] = [((inputs, self.parameter), known)]
        for step in self.route:
            rows = [(holder[at], indices) for (holder, at), indices in found if isinstance(holder[at], list)]
            found = []
            for row, indices in rows:
                if isinstance(step, str) and step not in indices:
                    found += (((row, at), {**indices, step: at}) for at in range(len(row)))
                elif (at := indices[step] if isinstance(step, str) else step) < len(row):
                    found.append(((row, at), indices))
        return (((holder, at), indices) for (holder, at), indices in found if holder[at] is not None)


def _place(node: ast.expr, *, is_length: bool = False) -> Place | None:
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "len" and not is_length:
        return _place(node.args[0], is_length=True)
    route: list[int | str] = []
    while isinstance(node, ast.Subscript):
        match node.slice:
            case ast.Constant(value=int() as position):
                route.insert(0, position)
            case ast.Name(id=name) if parameter_of(node.slice) is None:
                route.insert(0, name)
            case _:
                return None
        node = node.value
    number = parameter_of(node)
    return None if number is None else Place(number, tuple(route), is_length)


@dataclass(frozen=True)
class Relation:
    left: Term
    symbol: str
    right: Term

    @cached_property
    def _ranges(self) -> dict[str, Evaluate]:
        return {**self.left.ranges, **self.right.ranges, **self.left.ranges}  # The left's, in its order.

    def __str__(self) -> str:
        return f"{ast.unparse(self.left.node)} {self.symbol} {ast.unparse(self.right.node)}"

    def mirrored(self) -> "Relation":
        return Relation(self.right, MIRRORED[self.symbol], self.left)

    def claims(self, inputs: Sequence[Plain]) -> Iterator[tuple[Any, Indices]]:
        """Whether it holds, for each choice of its indices. On a solver's terms, each is a term too."""
        compare, left, right = RELATIONS[self.symbol], self.left.evaluate, self.right.evaluate
        for indices in choices(self._ranges, inputs, {}):
            try:
                ours, theirs = left(inputs, indices), right(inputs, indices)
                if ours is not None and theirs is not None:
                    yield compare(ours, theirs), indices
            except _MISSING:
                continue

    def holds(self, inputs: Sequence[Plain]) -> bool:
        if self._as_a_bound is None:
            return all(claim for claim, _ in self.claims(inputs))
        place, compare, bound = self._as_a_bound
        try:
            limit = bound(inputs, {})
            return all(map(compare, place.values(inputs), repeat(limit)))
        except _MISSING:
            return True

    @cached_property
    def _as_a_bound(self) -> tuple[Place, Callable[[Any, Any], Any], Evaluate] | None:
        """Most relations hold some elements to one number, which is far quicker to check than index by index."""
        for side in (self, self.mirrored()):
            place, bound = side.left.place, side.right
            if place and not (place.is_diagonal or bound.has_letters or bound.ranges):
                return place, RELATIONS[side.symbol], bound.evaluate
        return None


def parsed(text: str) -> ast.Compare:
    """Raises BadFormula."""
    if len(text) > _LONGEST:
        raise BadFormula
    try:
        node = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        raise BadFormula from None
    if not isinstance(node, ast.Compare) or not all(type(op) in SYMBOLS for op in node.ops):
        raise BadFormula
    return node


def relations_of(text: str) -> list[Relation]:
    """Those that a chain states, and those between its ends that follow. Raises BadFormula."""
    chain = parsed(text)
    terms = [Term(node) for node in (chain.left, *chain.comparators)]
    symbols = [SYMBOLS[type(op)] for op in chain.ops]
    relations = []
    for first, last in combinations(range(len(terms)), 2):
        symbol = _implied(symbols[first:last])
        is_stated = last == first + 1
        has_constant = not terms[first].parameters or not terms[last].parameters
        if symbol and (terms[first].parameters or terms[last].parameters) and (is_stated or has_constant):
            relations.append(Relation(terms[first], symbol, terms[last]))
    return relations


def _implied(symbols: Sequence[str]) -> str | None:
    if len(symbols) == 1:
        return symbols[0]
    unequal = set(symbols) - {"=="}
    for strict, loose in (("<", "<="), (">", ">=")):
        if unequal and unequal <= {strict, loose}:
            return strict if strict in unequal else loose
    return None if unequal else "=="
