"""What instrumented code calls when a program pays for library calls, has its sets reordered, or is the reference."""

import heapq
import math
from collections import Counter, deque
from typing import Any

from questioner.python_host.metering.identities import Identities
from questioner.python_host.metering.meter import Meter

ROLE = "$role"

_LARGEST_ROUNDED, _NEARLY = 1e12, 1e-5
_SIZED = (list, tuple, str, bytes, set, frozenset, dict, deque)
_SCANNED = (list, tuple, str, bytes, deque)
_WALKERS = frozenset(
    map(id, (list, tuple, set, frozenset, dict, deque, Counter, sum, min, max, any, all, heapq.heapify))
)
"""By identity, since hashing what a program calls could run its code."""
_WALKS_ITSELF = frozenset((
    "index", "count", "remove", "reverse", "copy", "find", "rfind", "replace", "split", "lower", "upper", "strip",
    "insert", "union", "intersection", "difference",
))  # fmt: skip
_WALKS_ITS_ARGUMENT = frozenset(("extend", "join", "update"))


FREE_FUNCTIONS = frozenset(
    (
        "len",
        "range",
        "abs",
        "int",
        "float",
        "str",
        "isinstance",
        "enumerate",
        "zip",
        "divmod",
        "round",
        "ord",
        "chr",
        "print",
    )
)
FREE_METHODS = frozenset(("append", "add", "get", "items", "keys", "values", "setdefault", "appendleft", "popleft"))
"""The commonest of the calls that cost nothing. They need not go through `Role.call`."""


class Role:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self.has_met_a_tie = False
        self.identities = Identities()
        self.hashed = self.identities.fixed

    def rounded(self, number: Any, digits: int) -> Any:
        """For a number that the reference rounds. At a tie, the order of the arithmetic decides which way."""
        if type(number) is float and abs(number) < _LARGEST_ROUNDED:
            self.has_met_a_tie |= abs(abs(number) * 10**digits % 1 - 0.5) < _NEARLY
        return number

    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        if cost := _cost(function, arguments):
            self._meter.charge(cost)
        return function(*arguments, **named)

    def searched(self, container: Any) -> Any:
        """For the right side of `in`."""
        if isinstance(container, _SCANNED):
            self._meter.charge(len(container))
        return container

    def made(self, result: Any) -> Any:
        """For a slice, or two sequences joined."""
        if isinstance(result, _SIZED):
            self._meter.charge(len(result))
        return result

    @staticmethod
    def reordered(items: Any) -> Any:
        return list(items)[::-1] if isinstance(items, set | frozenset) else items


def _cost(function: Any, arguments: tuple[Any, ...]) -> int:
    given = len(arguments[0]) if len(arguments) == 1 and isinstance(arguments[0], (*_SIZED, range)) else 0
    owner, name = getattr(function, "__self__", None), getattr(function, "__name__", "")
    own = len(owner) if isinstance(owner, _SIZED) else 0
    if function is sorted or (name == "sort" and own):
        return int((given + own) * math.log2(given + own + 1))
    if id(function) in _WALKERS:
        return given
    if function is heapq.heappush or function is heapq.heappop:
        return len(arguments[0]).bit_length()
    if isinstance(owner, set | dict) and name == "remove":
        return 0
    if type(owner) is list and name == "pop" and arguments and type(arguments[0]) is int:
        return own - arguments[0] % (own or 1)
    return own if name in _WALKS_ITSELF else given if name in _WALKS_ITS_ARGUMENT else 0
