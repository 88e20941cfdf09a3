"""The keyboard and screen of one call."""

import io
import sys
from collections.abc import Callable, Sequence
from types import FrameType

from questioner.python_host.meter import Meter

Transcript = tuple[str, str, Sequence[str], Sequence[str]]
"""Standard output, standard error, the turns and the prompts."""


class Screen(io.TextIOBase):
    def __init__(self, console: "Console") -> None:
        self._console = console
        self.parts: list[str] = []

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


class Keyboard(io.TextIOBase):
    def __init__(self, console: "Console") -> None:
        self._console = console

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        line = self._console.next_line("")
        return "" if line is None else f"{line}\n"

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))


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
        self.stdout.parts, self.stderr.parts = [], []
        self._shown = 0
        self.turns: list[str] = []
        """What was printed before each line was read."""
        self.prompts: list[str] = []
        """The end of each turn that was passed to `input`."""

    def transcript(self) -> Transcript:
        return "".join(self.stdout.parts), "".join(self.stderr.parts), self.turns, self.prompts

    def input(self, prompt: object = "", /) -> str:
        text = str(prompt)
        self.stdout.write(text)
        if self.fit and (at := len(self.turns)) < len(self.lines):
            self.lines[at] = self.fit(sys._getframe(1), self.lines[at])
        if (line := self.next_line(text)) is None:
            raise EOFError("EOF when reading a line")
        return line

    def next_line(self, prompt: str) -> str | None:
        if len(self.turns) == len(self.lines):
            return None
        self.is_used = True
        self.turns.append("".join(self.stdout.parts[self._shown :]))
        self.prompts.append(prompt)
        self._shown = len(self.stdout.parts)
        return self.lines[len(self.turns) - 1]
