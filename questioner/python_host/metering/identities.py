"""Hashes for objects that have none of their own. Python's are addresses, so a set's order would vary by run."""

import weakref
from typing import Any


class Identities:
    def __init__(self) -> None:
        self._numbers: dict[int, tuple[int, object]] = {}
        """By address, with whatever keeps the entry from outliving its object."""
        self._last = 0

        def by_identity(thing: object) -> int:
            known = self._numbers.get(id(thing))
            return known[0] if known else self._number(thing)

        self._hash: Any = by_identity

    def restart(self) -> None:
        self._numbers.clear()
        self._last = 0

    def fixed(self, made: Any) -> Any:
        """For each class statement, after its own decorators. A hash that the class would inherit still comes first."""
        if isinstance(made, type) and any(made.__hash__ is each for each in (object.__hash__, self._hash)):
            declared = (vars(each).get("__hash__", self._hash) for each in made.__mro__[:-1])
            inherited = next((each for each in declared if each is not self._hash), self._hash)
            type.__setattr__(made, "__hash__", inherited)
        return made

    def _number(self, thing: object) -> int:
        """They count down, so that an answer which relies on the order of insertion is found out."""
        address, numbers = id(thing), self._numbers
        self._last -= 1
        can_be_watched = type(thing).__weakrefoffset__ != 0
        keeper = weakref.ref(thing, lambda _: numbers.pop(address, None)) if can_be_watched else thing
        numbers[address] = (number := self._last & 0xFFFFFFFF), keeper
        return number
