"""The keyboard and screen of one call."""

import io
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from questioner.python_host.metering.meter import Meter

Transcript = tuple[str, str, Sequence[str], Sequence[str]]
"""Standard output, standard error, the turns and the prompts."""


class _Stream(io.TextIOBase):
    """Has what programs use of a real one. All of it is UTF-8, and nothing is held back."""

    encoding, errors, line_buffering = "utf-8", "strict", False

    def __init__(self, console: "Console") -> None:
        self._console = console
        self.buffer = _Bytes(self)

    def reconfigure(self, **settings: object) -> None:
        pass

    def close(self) -> None:
        """The next call has the same streams."""


class _Bytes(io.RawIOBase):
    def __init__(self, text: _Stream) -> None:
        self._text = text

    def write(self, data: Any) -> int:
        self._text.write(str(data, "utf-8", "replace"))
        return len(data)

    def read(self, size: int | None = -1) -> bytes:
        return self._text.read(size).encode()

    def readline(self, size: int | None = -1) -> bytes:
        return self._text.readline(-1 if size is None else size).encode()

    def close(self) -> None:
        pass


class Screen(_Stream):
    parts: list[str]

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        console = self._console
        console.is_used = True
        console.printed += len(text)
        if console.printed > console.most_printed:
            console.meter.stop("OUTPUT")
        self.parts.append(text)
        return len(text)


class Keyboard(_Stream):
    rest = ""
    """Of a line that has been read only in part."""

    def readable(self) -> bool:
        return True

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if not self.rest and size and (line := self._console.next_line("")) is not None:
            self.rest = f"{line}\n"
        end = len(self.rest) if size < 0 else size
        taken, self.rest = self.rest[:end], self.rest[end:]
        return taken

    def read(self, size: int | None = -1) -> str:
        if size is None or size < 0:
            return "".join(iter(self.readline, ""))
        text = ""
        while part := self.readline(size - len(text)):
            text += part
        return text


class Console:
    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.most_printed = 1 << 20
        self.stdin, self.stdout, self.stderr = Keyboard(self), Screen(self), Screen(self)
        self.fit: Callable[[FrameType, str], str] | None = None
        """Gives the line to type, for the caller of `input` and the line that was planned."""
        self.open(())

    def open(self, lines: Sequence[str]) -> None:
        self.lines = list(lines)
        self.is_used = False
        """Whether anything has been written or read."""
        self.printed = 0
        self.stdin.rest, self.stdout.parts, self.stderr.parts = "", [], []
        self._shown = 0
        self.turns: list[str] = []
        """What was printed before each line was read, or was asked for in vain."""
        self.prompts: list[str] = []
        """The end of each turn that was passed to `input`."""

    def transcript(self) -> Transcript:
        return "".join(self.stdout.parts), "".join(self.stderr.parts), self.turns, self.prompts

    def input(self, prompt: object = "", /) -> str:
        text = str(prompt)
        self.stdout.write(text)
        if self.stdin.rest:
            return self.stdin.readline().removesuffix("\n")
        if self.fit and (at := len(self.turns)) < len(self.lines):
            self.lines[at] = self.fit(sys._getframe(1), self.lines[at])
        if (line := self.next_line(text)) is None:
            if text:
                self._end_turn(text)  # The prompt is one still, though nothing answers it.
            raise EOFError("EOF when reading a line")
        return line

    def next_line(self, prompt: str) -> str | None:
        if len(self.turns) >= len(self.lines):
            return None
        self._end_turn(prompt)
        return self.lines[len(self.turns) - 1]

    def _end_turn(self, prompt: str) -> None:
        self.is_used = True
        self.turns.append("".join(self.stdout.parts[self._shown :]))
        self.prompts.append(prompt)
        self._shown = len(self.stdout.parts)
