"""Makes live objects from the values of a plan. `questioner.model.values` says what each kind holds."""

import datetime
import decimal
import fractions
import inspect
import operator
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from questioner.python_host.programs.loading import Program

Value = Sequence[Any]
"""A kind, an atom and items."""

COLLECTIONS: dict[str, Callable[[Any], Any]] = {
    "list": list, "tuple": tuple, "deque": deque, "iterator": iter, "set": set, "frozenset": frozenset,
}  # fmt: skip
LIBRARY: dict[str, Callable[[str], Any]] = {
    "datetime.date": datetime.date.fromisoformat,
    "datetime.time": datetime.time.fromisoformat,
    "datetime.datetime": datetime.datetime.fromisoformat,
    "decimal.Decimal": decimal.Decimal,
    "Fraction": fractions.Fraction,
    "int": lambda digits: int(digits, 16),
    "bytes": bytes.fromhex,
    "complex": complex,
}
_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": lambda a, b: f"{a}{b}" if isinstance(b, str) else a + b, "-": operator.sub, "*": operator.mul,
    "%": operator.mod, "<": operator.lt, ">": operator.gt, "==": operator.eq, "max": max, ".": getattr,
    "length": len, "toUpperCase": str.upper, "contains": operator.contains,
}  # fmt: skip


class Orphaned(Exception):
    """A step needs an instance that no earlier step made."""


class Function:
    """One that a plan passes as an argument."""

    def __init__(self, value: Value, maker: "Maker") -> None:
        self._body, *self._parameters = value[2]
        self._maker = maker
        self.calls: list[Any] = []
        """What it was called with, if it returns nothing."""

    def __call__(self, *arguments: Any) -> Any:
        if len(arguments) != len(self._parameters):
            raise TypeError(f"the function takes {len(self._parameters)} argument(s), and was given {len(arguments)}")
        self._maker.program.meter.tick()
        return self._evaluate(self._body, arguments)

    def _evaluate(self, formula: Value, arguments: tuple[Any, ...]) -> Any:
        kind, name, operands = formula
        if kind != "formula":
            return self._maker.make(formula)
        if name in ("x", "y"):
            return arguments[name == "y"]
        if name == "note":
            return self.calls.append(arguments[0] if len(arguments) == 1 else arguments)
        return _OPERATORS[name](*(self._evaluate(each, arguments) for each in operands))


class Maker:
    """Makes the arguments of one call."""

    def __init__(self, program: Program, receivers: Mapping[int, Any]) -> None:
        self.program = program
        self._receivers = receivers
        self.nodes: list[Any] = []
        """Those of every linked structure, the first structure's first."""
        self._first_size = 0

    def make(self, value: Value) -> Any:
        kind, atom, items = value
        match kind:
            case "null" | "int" | "long" | "boolean" | "string" | "char":
                return atom
            case "double":
                return float(atom)
            case "list" | "set" | "tuple":
                return COLLECTIONS.get(atom or kind, list)([self.make(item) for item in items])
            case "map":
                return {self.make(key): self.make(each) for _, _, (key, each) in items}
            case "library":
                return LIBRARY[atom](items[0][1])
            case "lambda":
                return Function(value, self)
            case "receiver" if atom in self._receivers:
                return self._receivers[atom]
            case "node" if self._first_size:
                return self.nodes[atom % self._first_size]
            case "opaque":
                return object()
            case "enum" | "record" | "object" | "constructed" | "linked":
                return self._declared(kind, self.program.lookup(atom), items)
        raise Orphaned

    def _declared(self, kind: str, declared: Any, items: Sequence[Value]) -> Any:
        if kind == "enum":
            return declared[items[0][1]]
        if kind == "linked":
            return self._linked(declared, items)
        fields = {name: self.make(held[0]) for item_kind, name, held in items if item_kind == "field"}
        if kind == "record":
            return declared(**fields)
        arguments = [self.make(item) for item in items if item[0] != "field"]
        made = declared(*arguments) if kind == "constructed" else object.__new__(declared)
        for name, held in fields.items():
            object.__setattr__(made, name, held)
        return made

    def _linked(self, declared: Any, columns: Sequence[Value]) -> Any:
        """Any arguments that the constructor accepts will do, since the fields are set afterwards."""
        columns = [column for column in columns if column[1]]
        data = [[self.make(cell) for cell in cells] for kind, _, cells in columns if kind == "column"]
        required = _required_arguments(declared)
        nodes = [declared(*(*row, *[None] * required)[:required]) for row in zip(*data, strict=True)]

        def cell_for(cell: Value) -> Any:
            if cell[0] == "link":
                return nodes[cell[1]]
            return list(map(cell_for, cell[2])) if cell[0] == "links" else self.make(cell)

        for _, name, cells in columns:
            for node, cell in zip(nodes, cells, strict=True):
                object.__setattr__(node, name, cell_for(cell))
        self.nodes += nodes
        self._first_size = self._first_size or len(nodes)
        return nodes[0]


class CheckMaker(Maker):
    """Makes the arguments of a check. For an instance, it makes a stand-in that has the members which were read."""

    def __init__(self, program: Program) -> None:
        super().__init__(program, {})
        self._stand_ins: dict[int, Any] = {}

    def make(self, value: Value) -> Any:
        kind, number, fields = value
        if kind not in ("receiver", "instance"):
            return super().make(value)
        members = {name.removesuffix("()"): _member(name, self.make(held)) for _, name, (held,) in fields}
        stand_in = type("StandIn", (), members)()
        return stand_in if number is None else self._stand_ins.setdefault(number, stand_in)


def _member(name: str, held: Any) -> Any:
    return (lambda self: held) if name.endswith("()") else held


def _required_arguments(declared: Any) -> int:
    initializer = declared.__init__
    if not inspect.isfunction(initializer):
        return 0
    return initializer.__code__.co_argcount - 1 - len(initializer.__defaults__ or ())
