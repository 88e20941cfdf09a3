"""What a step leaves behind. Its hash is the step's digest, which two programs share only if they did the same.

Most calls return built-in data, or raise a built-in exception. They are pictured only if someone asks.
"""

import marshal
from typing import Any

from questioner.python_host import wire
from questioner.python_host.errors import Caught

Seen = dict[str, Any]
"""As the fields of an Observation."""


class Threw:
    __slots__ = ("_gist", "arguments", "caught")

    def __init__(self, caught: Caught, arguments: bytes, *, message_counts: bool) -> None:
        self.caught, self.arguments = caught, arguments
        self._gist = caught.kind.__name__, message_counts and caught.message, arguments

    def __hash__(self) -> int:
        return hash(self._gist)


class Pictured:
    __slots__ = ("seen",)

    def __init__(self, seen: Seen) -> None:
        self.seen = seen

    def __hash__(self) -> int:
        """Where an exception came from is no part of it."""
        thrown = self.seen.get("thrown")
        gist = {**self.seen, "thrown": thrown and (thrown["type"], thrown["message"])}
        return hash(marshal.dumps(gist, wire.WITHOUT_REFERENCES))


Record = bytes | Threw | Pictured
"""Bytes are the result and the arguments of a call that returned, marshalled."""


def halted(reason: str) -> Seen:
    return {"status": "HALTED", "halt": reason}


def glimpse_of(record: Record) -> list[Any] | str | None:
    """The result and then the arguments, or as many of them as are at hand. Or else how the call ended."""
    if isinstance(record, bytes):
        result, arguments = marshal.loads(record)
        return [result, *arguments]
    if isinstance(record, Threw):
        return "THREW"
    kind, atom, _ = record.seen.get("returned") or ("", None, ())
    return [atom] if kind in ("int", "boolean", "string") else record.seen["status"]
