"""How a worker talks to the zygote, and to each process that it forks."""

import json
import os
import struct
from enum import IntEnum
from typing import Any

COMMAND = struct.Struct("=BI")
"""A Command, and the number of the process that it is about."""
REPORT = struct.Struct("=iq")
LENGTH = struct.Struct("=I")
MOST_BYTES = 64 << 20

WITHOUT_REFERENCES = 2
"""In this version of marshal's format, equal objects of the same types give the same bytes, and share no parts.

Only what the worker sends is marshalled. What a program's process sends is JSON, or an array of numbers.
"""


class Command(IntEnum):
    FORK = 0
    """It comes with the process's end of a socket."""
    END = 1
    END_AND_REPORT = 2
    """The answer is the signal that ended it, and the position of the step that it had reached."""
    STATE = 3
    """The answer is whether it is asleep, and the milliseconds of CPU time that it has used."""
    FORK_FOR_TESTS = 4
    """A second zygote, which has pytest. It comes with that one's end of a socket."""


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def as_json(content: Any) -> bytes:
    return _encode(content).encode()


def framed(*messages: bytes) -> bytes:
    return b"".join(part for message in messages for part in (LENGTH.pack(len(message)), message))


class Line:
    """A forked process's end. Once it is made, it needs no system call but read and write."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._reader = open(descriptor, "rb", closefd=False)  # noqa: SIM115 - lives as long as the process does

    def send(self, *messages: bytes) -> None:
        pending = memoryview(framed(*messages))
        while pending:
            pending = pending[os.write(self._descriptor, pending) :]

    def receive(self) -> bytes:
        (length,) = LENGTH.unpack(self._read(LENGTH.size))
        return self._read(length)

    def _read(self, count: int) -> bytes:
        if len(message := self._reader.read(count)) < count:
            os._exit(0)  # The worker has no more use for us.
        return message
