"""What a step leaves behind. Its hash is the step's digest, which two programs share only if they did the same.

Most calls return built-in data, or raise a built-in exception. They are recorded only if someone asks.
"""

import marshal
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from questioner.python_host import wire
from questioner.python_host.console import Transcript
from questioner.python_host.errors import Caught
from questioner.python_host.values.constructing import Value

Seen = dict[str, Any]
"""As the fields of an Observation."""
Excerpted = Literal["output", "result", "arguments"]
AS_PASSED = "as passed", None, ()
"""The one snapshot that stands for all of a step's arguments, if the call has left them alone."""


class Threw:
    __slots__ = ("_gist", "arguments", "caught")

    def __init__(self, caught: Caught, arguments: bytes, *, message_counts: bool) -> None:
        self.caught, self.arguments = caught, arguments
        self._gist = caught.kind.__name__, message_counts and caught.message, arguments

    def __hash__(self) -> int:
        return hash(self._gist)


class Observed:
    """It is kept as bytes, which take little memory and give the garbage collector no work."""

    __slots__ = ("_gist", "_thrown", "is_halted")

    def __init__(self, seen: Seen) -> None:
        self.is_halted = seen["status"] == "HALTED"
        self._thrown = thrown = seen.get("thrown")
        if thrown:  # Where it came from is no part of the digest.
            seen = {**seen, "thrown": (thrown["type"], thrown["message"])}
        self._gist = marshal.dumps(seen, wire.WITHOUT_REFERENCES)

    def __hash__(self) -> int:
        return hash(self._gist)

    @property
    def seen(self) -> Seen:
        return {**marshal.loads(self._gist), "thrown": self._thrown}


Record = bytes | Threw | Observed
"""Bytes are of a call that returned: its result, its arguments and any Transcript, marshalled."""


def as_snapshot(snapshot: Value) -> tuple[Any, Value]:
    """Stands among built-in data for an object that marshal cannot write."""
    return StopIteration, snapshot


def is_snapshot(data: Any) -> bool:
    return type(data) is tuple and len(data) == 2 and data[0] is StopIteration


def halted(reason: str) -> Seen:
    return {"status": "HALTED", "halt": reason}


def excerpts_of(records: Iterable[Record], part: Excerpted) -> list[Sequence[Any] | str]:
    """Of each, its values as far as they are at hand. Or else how the call ended."""
    if part == "output":
        return [_last_output(*marshal.loads(each)[2:]) if type(each) is bytes else "" for each in records]
    if part == "result":
        return [marshal.loads(each)[:1] if type(each) is bytes else _excerpt_of_result(each) for each in records]
    return [marshal.loads(each)[1] if type(each) is bytes else "" for each in records]


def _last_output(transcript: Transcript = ("", "", (), ())) -> Sequence[Any] | str:
    """What was printed after the last line of input was read."""
    stdout, _, turns, _ = transcript
    return [stdout[sum(map(len, turns)) :]]


def _excerpt_of_result(record: Record) -> Sequence[Any] | str:
    if not isinstance(record, Observed):
        return "THREW"
    seen = record.seen
    kind, atom, _ = seen.get("returned") or ("", None, ())
    return [atom] if kind in ("int", "boolean", "string") else seen["status"]
