"""Lets tests use a program that lives in another process, so that neither can read the other.

Built-in data crosses as a copy, and changes to a list, set or dict are copied back. Anything else stays where it is,
and the other side gets a proxy.
"""

import builtins
import json
import sys
from collections import deque
from collections.abc import Callable, Collection
from typing import Any

from questioner.python_host import wire
from questioner.python_host.metering.meter import Halt
from questioner.python_host.operations import SPECIAL
from questioner.python_host.programs import numpy_support
from questioner.python_host.programs.library import NUMPY
from questioner.python_host.values.constructing import LIBRARY
from questioner.python_host.values.snapshots import LIBRARY_NAMES

_COLLECTIONS: dict[str, Any] = {each.__name__: each for each in (list, tuple, set, frozenset, deque)}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **SPECIAL,
    "__getattr__": getattr,
    "__setattr__": setattr,
    "__instancecheck__": lambda kind, thing: isinstance(thing, kind),
}

_OF_PYTEST = ("_pytest", "__test__", "__bases__", "__wrapped__", "__array", "pytestmark")
"""It looks for these on everything that a module holds, and the other side need not be asked."""


class Unfinished(BaseException):
    """The other side ran away."""


class Proxy:
    def __init__(self, peer: "Peer", number: int) -> None:
        vars(self).update(_peer=peer, _number=number)


def _forwarding(name: str) -> Callable[..., Any]:
    def forward(proxy: Proxy, /, *arguments: Any, **named: Any) -> Any:
        if name == "__getattr__" and arguments[0].startswith(_OF_PYTEST):
            raise AttributeError(arguments[0])
        return vars(proxy)["_peer"].ask(name, (proxy, *arguments), named)

    return forward


for _name in _OPERATIONS:
    setattr(Proxy, _name, _forwarding(_name))


class Peer:
    """One end. While it waits for an answer it serves requests, since either side may call back."""

    def __init__(
        self, line: wire.Line, attributes: Collection[str] | None = None, messages: Collection[str] = ()
    ) -> None:
        """`attributes` are those of our objects that the other side may use, if not all.

        `messages` are then all that it is told of what our exceptions say.
        """
        self._line = line
        self._attributes = attributes
        self._messages = messages
        self._ours: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._proxies: dict[int, Proxy] = {}
        self._errors: dict[str, type[BaseException]] = {}

    def ask(self, operation: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        self.send({"ask": operation, "with": self.packed((arguments, named))})
        answer = self.serve_until_answered()
        if "halt" in answer:
            raise Unfinished(answer["halt"])
        changed, _ = self.unpacked(answer["with"])
        for ours, theirs in zip(arguments, changed, strict=True):
            _copy_back(ours, theirs)
        if "raised" in answer:
            error = self.unpacked(answer["raised"])
            error.is_remote = True
            raise error
        return self.unpacked(answer["returned"])

    def send(self, message: dict[str, Any]) -> None:
        self._line.send(wire.as_json(message))

    def receive(self) -> dict[str, Any]:
        return dict(json.loads(self._line.receive()))

    def serve_until_answered(self) -> dict[str, Any]:
        while "ask" in (message := self.receive()):
            self.send(self._reply(message["ask"], *self.unpacked(message["with"])))
        return message

    def answer(self, operation: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        is_access = operation in ("__getattr__", "__setattr__")
        if is_access and self._attributes is not None and arguments[1] not in self._attributes:
            raise AttributeError(f"the question does not promise an attribute {arguments[1]!r}")
        return _OPERATIONS[operation](*arguments, **named)

    def _reply(self, operation: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> dict[str, Any]:
        try:
            outcome = {"returned": self.packed(self.answer(operation, arguments, named))}
        except (Halt, RecursionError, MemoryError, Unfinished):
            return {"halt": "LINES"}
        except BaseException as error:
            outcome = {"raised": self.packed(error)}
        return {**outcome, "with": self.packed((arguments, {}))}

    def packed(self, thing: Any) -> Any:
        kind = type(thing)
        if thing is None or kind in (bool, float, str) or (kind is int and thing.bit_length() < 64):
            return thing
        if kind.__name__ in _COLLECTIONS and kind is _COLLECTIONS[kind.__name__]:
            return [kind.__name__, *map(self.packed, thing)]
        if isinstance(thing, dict):
            return ["dict", *map(self.packed, thing.items())]
        if kind is int or LIBRARY_NAMES.get(kind) in LIBRARY:
            return ["library", "int", f"{thing:x}"] if kind is int else ["library", LIBRARY_NAMES[kind], str(thing)]
        if numpy_support.is_array(kind) or numpy_support.is_scalar(kind):
            return ["array", self.packed(thing.tolist())] if thing.ndim else self.packed(thing.item())
        if kind is Proxy:
            return ["yours", vars(thing)["_number"]]
        if isinstance(thing, BaseException):
            is_secret = self._attributes is not None
            return ["error", self.packed(kind), self.packed(self._quoted(thing) if is_secret else thing.args)]
        if isinstance(thing, type) and issubclass(thing, BaseException):
            return ["error class", *(each.__name__ for each in thing.__mro__ if issubclass(each, BaseException))]
        if self._numbers.setdefault(id(thing), len(self._ours)) == len(self._ours):
            self._ours.append(thing)
        return ["mine", self._numbers[id(thing)]]

    def _quoted(self, error: BaseException) -> tuple[str, ...]:
        return tuple(each for each in self._messages if each in str(error))[:1]

    def unpacked(self, packed: Any) -> Any:
        match packed:
            case ["yours", number]:
                return self._ours[number]
            case ["mine", number]:
                return self._proxies.setdefault(number, Proxy(self, number))
            case ["library", name, text]:
                return LIBRARY[name](text)
            case ["array", items]:
                data = self.unpacked(items)
                return sys.modules[NUMPY].array(data) if numpy_support.is_loaded() else data
            case ["error", kind, arguments]:
                return self.unpacked(kind)(*self.unpacked(arguments))
            case ["error class", *names]:
                return self._error_class(names)
            case [name, *items]:
                return (dict if name == "dict" else _COLLECTIONS[name])(map(self.unpacked, items))
        return packed

    def _error_class(self, names: list[str]) -> type[BaseException]:
        known = getattr(builtins, names[0], None)
        if isinstance(known, type) and issubclass(known, BaseException) and known is not KeyboardInterrupt:
            return known
        if names[0] not in self._errors:
            self._errors[names[0]] = type(names[0], (self._error_class(names[1:]),), {})
        return self._errors[names[0]]


def _copy_back(ours: Any, theirs: Any) -> None:
    """Rows stay the same objects, since a test may hold on to them."""
    if type(ours) is list:
        for at, (old, new) in enumerate(zip(ours, theirs, strict=False)):
            if type(old) is type(new) is list:
                _copy_back(old, new)
                theirs[at] = old
        ours[:] = theirs
    elif type(ours) in (set, dict, deque):
        ours.clear()
        (ours.extend if type(ours) is deque else ours.update)(theirs)
