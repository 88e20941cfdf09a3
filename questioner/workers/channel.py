"""The socket between a caller and a worker. Only JSON crosses it, so neither end can make the other run code."""

import json
import selectors
import threading
from collections.abc import Iterable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from questioner.model.data import Data

M = TypeVar("M", bound=Data)

PULSE_CPU_SECONDS = 1


class Pulse(Data):
    """A worker sends one each time that it has done PULSE_CPU_SECONDS of work."""


class Reply(Data):
    """To a query."""

    content: Any


class Finished(Data):
    content: Any
    is_spent: bool
    """The worker must serve no further job."""
    was_crowded: bool


class Failed(Data):
    traceback: str


class Channel:
    def __init__(self, descriptor: int) -> None:
        self._connection: Connection[Any, Any] = Connection(descriptor)
        self._sending = threading.Lock()
        self._selector = selectors.PollSelector()  # The connection's own `poll` makes a new one each time.
        self._selector.register(descriptor, selectors.EVENT_READ)

    def send(self, message: Data) -> None:
        # Unlike pydantic's, this encoder can write half of a surrogate pair, which a Java string may hold.
        text = json.dumps([type(message).__name__, message.model_dump(mode="json")])
        with self._sending:
            self._connection.send_bytes(text.encode())

    def receive(self, expected: Iterable[type[M]]) -> M:
        """Raises EOFError or OSError if the other end has gone."""
        name, fields = json.loads(self._connection.recv_bytes())
        return {kind.__name__: kind for kind in expected}[name].model_validate(fields)

    def has_message(self, seconds: float) -> bool:
        """Waits this long for one."""
        return bool(self._selector.select(seconds))

    def close(self) -> None:
        self._connection.close()
