"""What tests have said to the programs that they were run on.

Tests start afresh each time, and learn of a program only from its replies. So they say the same again for as long as
they get the same replies, and need a process only from the first reply that is new.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from questioner.engine.execution.python.zygote import Process

_MOST_BYTES = 4 << 20
_BYTES_OF_A_TURN = 400
"""Besides what was said."""


class Unrepeatable(Exception):
    """Tests have said something else to the same replies."""


@dataclass(slots=True)
class _Turn:
    """What the tests said, and what they have gone on to say after each reply."""

    message: bytes = b""
    following: dict[bytes, "_Turn"] = field(default_factory=dict)


class Conversations:
    """Those of one suite."""

    def __init__(self) -> None:
        self.opening = _Turn()
        self._room = _MOST_BYTES

    def added(self, turn: _Turn, reply: bytes, message: bytes) -> _Turn:
        """It is kept only if there is room."""
        following = _Turn(message)
        self._room -= _BYTES_OF_A_TURN + len(reply) + len(message)
        if self._room > 0:
            turn.following[reply] = following
        return following


class Conversation:
    """It takes the place of the tests' process. The first thing that it is told is the request to run them."""

    def __init__(self, earlier: Conversations, start: Callable[[bytes], Process]) -> None:
        self._earlier, self._start = earlier, start
        self._turn = earlier.opening
        self._recalled: list[tuple[bytes, bytes]] = []
        self._process: Process | None = None

    def answer_to(self, reply: bytes) -> bytes:
        """Raises Unrepeatable or Unresponsive."""
        if self._process is None and reply in self._turn.following:
            self._turn = self._turn.following[reply]
            self._recalled.append((reply, self._turn.message))
            return self._turn.message
        for known, message in self._recalled:
            if self._exchange(known) != message:
                raise Unrepeatable
        self._recalled.clear()
        self._turn = self._earlier.added(self._turn, reply, self._exchange(reply))
        return self._turn.message

    def _exchange(self, reply: bytes) -> bytes:
        if self._process is None:
            self._process = self._start(reply)
        else:
            self._process.send(reply)
        return self._process.receive()
