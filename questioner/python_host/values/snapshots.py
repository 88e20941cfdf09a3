"""Takes snapshots of live objects. It goes by their real types, and never asks an object what it equals."""

import dataclasses
import datetime
import decimal
import enum
import fractions
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from questioner.python_host.metering.meter import Meter
from questioner.python_host.programs import numpy_support
from questioner.python_host.values.constructing import Function, Value

NULL: Value = ("null", None, ())
CHARACTERS_A_NODE = 8
_MOST_NODES = 1 << 18
_DEEPEST = 90
"""In values. The worker's JSON parser takes no more."""
LAZY_ITEMS = 200
_LONG = 1 << 63
_COLLECTIONS: dict[Any, str] = {list: "list", tuple: "list", deque: "list", set: "set", frozenset: "set"}
LIBRARY_NAMES = {
    datetime.datetime: "datetime.datetime",
    datetime.date: "datetime.date",
    datetime.time: "datetime.time",
    datetime.timedelta: "timedelta",
    decimal.Decimal: "decimal.Decimal",
    fractions.Fraction: "Fraction",
    complex: "complex",
}
NO_HOOKS: dict[str, Any] = {"getters": {}, "receiver_types": (), "node_classes": {}}


class SnapshotTaker:
    """For the result of one call, or its arguments. It may run the program's generators and properties."""

    def __init__(
        self, hooks: Mapping[str, Any], meter: Meter, numbers: Mapping[int, int], checked: Sequence[str] | None = None
    ) -> None:
        """`numbers` has each receiver's, by its id. `checked` are the members that a check reads of any instance."""
        self._checked = checked
        self._hooks = hooks
        self._meter = meter
        self._numbers = numbers
        self._open: set[int] = set()
        self._depth = 0
        self._is_result = self._is_detail = False
        self._identity = "IGNORED"
        self._given_nodes: Sequence[Any] = ()
        self.bulk = 0
        self.instances: list[Any] = []
        """Of the classes under test, in the order in which they were met."""

    def of_result(self, result: Any, identity: str, given_nodes: Sequence[Any]) -> Value:
        self._is_result, self._identity, self._given_nodes = True, identity, given_nodes
        return self.of(result)

    def of(self, thing: Any) -> Value:
        self.bulk += 1
        kind = type(thing)
        if kind is int and -_LONG <= thing < _LONG:
            return "int", thing, ()
        if kind is str:
            self.bulk += len(thing) // CHARACTERS_A_NODE
            return "string", thing if thing.isascii() else thing.encode(errors="replace").decode(), ()
        if kind is bool:
            return "boolean", thing, ()
        if kind is float:
            return "double", repr(thing).replace("inf", "Infinity").replace("nan", "NaN"), ()
        if thing is None:
            return NULL
        if self.bulk > _MOST_NODES:
            self._meter.stop("MEMORY")
        if id(thing) in self._open or self._depth > _DEEPEST:
            return "cycle", None, ()
        levels = 1 if kind in _COLLECTIONS else 2  # An entry or a field is a value too.
        self._open.add(id(thing))
        self._depth += levels
        try:
            if kind in _COLLECTIONS:
                return self._collection(kind, thing)
            return self._of_the_programs(thing, kind) or self._of_the_librarys(thing, kind) or self._other(thing, kind)
        finally:
            self._open.remove(id(thing))
            self._depth -= levels

    def details(self, thing: Any) -> list[Value]:
        """What the attributes that the question asks for say of one of its own objects."""
        getters = self._hooks["getters"]
        names = dict.fromkeys(name for each in type(thing).__mro__ for name in getters.get(each.__name__, ()))
        self._is_detail = True
        details: list[Value] = [("field", name, [self.of(_read(thing, name))]) for name in names]
        self._is_detail = False
        return details

    def _all(self, things: Iterable[Any]) -> list[Value]:
        items = [self.of(each) for each in islice(things, _MOST_NODES + 1)]
        return items if len(items) <= _MOST_NODES else self._meter.stop("MEMORY")

    def _collection(self, kind: type, things: Iterable[Any]) -> Value:
        """Equal sets get equal snapshots, whatever order they have come to be in."""
        items = self._all(things)
        return _COLLECTIONS[kind], kind.__name__, sorted(items, key=_order) if _COLLECTIONS[kind] == "set" else items

    def _of_the_programs(self, thing: Any, kind: type) -> Value | None:
        name = kind.__name__
        if issubclass(kind, enum.Enum):
            return of_enum(thing)
        if any(each.__name__ in self._hooks["receiver_types"] for each in kind.__mro__):
            return self._instance(thing)
        if name in self._hooks["node_classes"]:
            return self._linked(thing, name)
        if dataclasses.is_dataclass(kind):
            return self._fields("record", thing, [each.name for each in dataclasses.fields(kind) if each.init])
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return self._fields("record", thing, kind._fields)
        return ("object", "called with", self._all(thing.calls)) if kind is Function else None

    def _of_the_librarys(self, thing: Any, kind: type) -> Value | None:
        if kind is int:
            self.bulk += thing.bit_length() // 6  # So that no result is too long for Python to print.
            return "library", "int", [("string", f"{thing:x}", ())]
        if numpy_support.is_array(kind) and thing.ndim:
            return "list", "ndarray", self._all(thing.__array__())  # Each row of a matrix would be a matrix.
        if numpy_support.is_array(kind) or numpy_support.is_scalar(kind):
            return self.of(float(thing) if thing.dtype.kind == "f" else thing.item())
        if kind is bytes:
            return "library", "bytes", [self.of(thing.hex())]
        if kind in LIBRARY_NAMES:
            return "library", LIBRARY_NAMES[kind], [self.of(str(thing))]
        if issubclass(kind, dict):
            return "map", "dict", [("entry", None, [self.of(key), self.of(each)]) for key, each in dict.items(thing)]
        for base, plain in ((int, int.__index__), (float, float.__float__), (str, str.__str__)):
            if issubclass(kind, base):
                return self.of(plain(thing))
        for collection in _COLLECTIONS:
            if issubclass(kind, collection):
                return self._collection(collection, collection.__iter__(thing))
        return None

    def _other(self, thing: Any, kind: type) -> Value:
        if issubclass(kind, Iterator):
            if not self._is_result:
                return "opaque", "iterator", ()
            # As `list` would have them: a generator may change an item after it has yielded it.
            return "list", "iterator", self._all(list(islice(thing, LAZY_ITEMS)))
        if kind.__module__ == "builtins" and issubclass(kind, Iterable):  # A range, or a view of a dict.
            return "list", kind.__name__, self._all(thing)
        if callable(thing):
            return "opaque", "function", ()
        names = [*getattr(thing, "__dict__", ()), *getattr(kind, "__slots__", ())]
        public = sorted(name for name in names if not name.startswith("_"))
        return self._fields("object", thing, public) if public else ("opaque", kind.__name__, ())

    def _fields(self, kind: str, thing: Any, names: Iterable[str]) -> Value:
        return kind, type(thing).__name__, [("field", name, [self.of(getattr(thing, name))]) for name in names]

    def _instance(self, thing: Any) -> Value:
        """A result is probed by later calls. One among many can only be judged by its details."""
        if self._is_detail:
            return "instance", None, ()
        self.instances.append(thing)
        known = self._numbers.get(id(thing))
        if self._checked is not None:
            own = (each for each in self._checked if hasattr(thing, each.removesuffix("()")))
            return of_instance(known, [("field", name, [self.of(_read(thing, name))]) for name in own])
        details = self.details(thing) if self._is_result and len(self._open) > 1 else ()
        return of_instance(known, details)

    def _linked(self, root: Any, name: str) -> Value:
        """Rows are in the order in which a walk from the root meets them, so alike structures get equal tables."""
        nodes, rows, layout = [root], {id(root): 0}, self._hooks["node_classes"][name]

        def link_to(target: Any) -> Value:
            if isinstance(target, list | tuple):
                return "links", "list", list(map(link_to, target))
            if type(target).__name__ != name:
                return self.of(target)
            if rows.setdefault(id(target), len(nodes)) == len(nodes):
                nodes.append(target)
            return "link", rows[id(target)], ()

        columns: list[Value] = [("column", field, []) for field in layout["data"]]
        columns += (("links", field, []) for field in layout["links"])
        for node in nodes:
            if len(nodes) > _MOST_NODES:
                self._meter.stop("MEMORY")
            for kind, field, cells in columns:
                cells.append((link_to if kind == "links" else self.of)(getattr(node, field)))
        if self._identity != "IGNORED":
            columns.append(("column", "", self._origins(nodes)))
        return "linked", name, columns

    def _origins(self, nodes: Sequence[Any]) -> list[Value]:
        """For each row, which of the given nodes it is, or only whether it is one."""
        numbers = {id(node): number for number, node in enumerate(self._given_nodes)}
        return [
            ("node", number, ())
            if self._identity == "EXACT" and number is not None
            else ("boolean", number is not None, ())
            for number in (numbers.get(id(node)) for node in nodes)
        ]


def _order(snapshot: Value) -> tuple[int, str]:
    kind, atom, _ = snapshot
    return atom if kind == "int" else 0, repr(snapshot)


def of_enum(member: enum.Enum) -> Value:
    return "enum", type(member).__name__, [("string", str(member._name_), ())]


def of_instance(number: int | None, details: Sequence[Value] = ()) -> Value:
    """It has a number if it is one of the case's receivers."""
    return "instance" if number is None else "receiver", number, details


def _read(thing: Any, name: str) -> Any:
    if name in ("__str__()", "__repr__()"):
        return str(thing) if name == "__str__()" else repr(thing)
    return getattr(thing, name[:-2])() if name.endswith("()") else getattr(thing, name)


def of_files(files: Mapping[str, bytes | None]) -> Value:
    def of_content(content: bytes | None) -> Value:
        return NULL if content is None else ("string", content.decode(errors="replace"), ())

    return "files", None, [("entry", None, [("string", name, ()), of_content(each)]) for name, each in files.items()]
