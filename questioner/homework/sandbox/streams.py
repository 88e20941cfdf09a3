"""The descriptors that a command is given, fed and drained together so that neither side can block the other."""

import fcntl
import os
import select
import socket
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from typing import NamedTuple

_CHUNK = 1 << 16


class Feed(NamedTuple):
    data: bytes
    is_file: bool


class Streams:
    def __init__(self, feeds: Mapping[int, Feed], watched: Collection[int], closing: ExitStack) -> None:
        self.theirs: dict[int, int] = {}
        """By the number that the command knows each as."""
        self.captured: dict[int, bytearray] = {}
        self._unsent: dict[int, memoryview] = {}
        self._numbers: dict[int, int] = {}
        self._sockets: dict[int, socket.socket] = {}
        self._poll = select.poll()
        closing.callback(self._close)
        feeds = {**({} if 0 in watched else {0: Feed(b"", is_file=False)}), **feeds}
        drained = {*watched, *({1, 2} - feeds.keys())}
        for number in {*feeds, *drained}:
            feed = feeds.get(number)
            if feed and feed.is_file and number not in drained:
                self.theirs[number] = _sealed_file(feed.data)
            else:
                self._connect(number, feed, is_drained=number in drained)

    def _connect(self, number: int, feed: Feed | None, *, is_drained: bool) -> None:
        if feed and is_drained:
            near, far = socket.socketpair()
            self._sockets[ours := os.dup(near.fileno())], self.theirs[number] = near, far.detach()
        else:
            ours, self.theirs[number] = os.pipe()[:: -1 if feed else 1]
        os.set_blocking(ours, False)
        self._numbers[ours] = number
        self._poll.register(ours, select.POLLOUT * bool(feed) | select.POLLIN * is_drained)
        if feed:
            self._unsent[ours] = memoryview(feed.data)
        if is_drained:
            self.captured[number] = bytearray()

    def hand_over(self) -> None:
        while self.theirs:
            os.close(self.theirs.popitem()[1])

    def pump(self, seconds: float) -> bool:
        """Moves what can be moved. False once the command's side of every descriptor is closed."""
        for ours, events in self._poll.poll(seconds * 1000):
            if events & ~select.POLLOUT:
                self._drain(ours)
            elif ours in self._unsent:
                self._feed(ours)
        return bool(self._numbers)

    def _drain(self, ours: int) -> None:
        chunk = b""
        with suppress(OSError):  # It closed an input without reading it all.
            chunk = os.read(ours, _CHUNK)
        if chunk:
            self.captured[self._numbers[ours]] += chunk
        else:
            self._release(ours)

    def _feed(self, ours: int) -> None:
        with suppress(BlockingIOError, ConnectionError):
            self._unsent[ours] = self._unsent[ours][os.write(ours, self._unsent[ours][:_CHUNK]) :]
        if not self._unsent[ours] and ours in self._sockets:
            self._sockets[ours].shutdown(socket.SHUT_WR)
            self._poll.modify(ours, select.POLLIN)
        elif not self._unsent[ours]:
            self._release(ours)

    def _release(self, ours: int) -> None:
        self._poll.unregister(ours)
        del self._numbers[ours]
        os.close(ours)

    def _close(self) -> None:
        self.hand_over()
        for ours in list(self._numbers):
            self._release(ours)
        for each in self._sockets.values():
            each.close()


def _sealed_file(data: bytes) -> int:
    """A copy, because a descriptor of the original could be reopened for writing through /proc."""
    file = os.memfd_create("input", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
    with open(file, "wb", closefd=False) as writer:
        writer.write(data)
    fcntl.fcntl(file, fcntl.F_ADD_SEALS, fcntl.F_SEAL_WRITE | fcntl.F_SEAL_GROW | fcntl.F_SEAL_SHRINK)
    os.lseek(file, 0, os.SEEK_SET)
    return file
