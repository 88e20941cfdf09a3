"""Limits a process to some system calls."""

import ctypes
import errno
import os
import platform
import struct
from collections.abc import Iterable, Iterator

from questioner.kernel import libc

Instruction = tuple[int, int, int, int]
"""The operation, how many instructions to skip if its test holds, how many if not, and its operand."""
Numbers = tuple[int | None, int | None]
"""Of one system call, on each architecture."""

ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
"""Each one's place in Numbers, and its audit number."""

# From linux/filter.h and linux/seccomp.h.
_LOAD, _AND, IF_EQUAL, _IF_AT_LEAST, IF_ANY_BIT, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
_ALLOW, _FAIL_WITH, _FILTER_MODE, _X32 = 0x7FFF0000, 0x00050000, 2, 0x40000000
_LOAD_NUMBER, _LOAD_ARCHITECTURE = (_LOAD, 0, 0, 0), (_LOAD, 0, 0, 4)
PERMIT = (_RETURN, 0, 0, _ALLOW)
REFUSE = (_RETURN, 0, 0, _FAIL_WITH | errno.EPERM)
UNSUPPORTED = (_RETURN, 0, 0, _FAIL_WITH | errno.ENOSYS)
_OPEN, _OPENAT = (2, None), (257, 56)


def is_available() -> bool:
    return libc.call("prctl", libc.GET_SECCOMP, 0, 0, 0, 0, check=False) >= 0


def for_call(numbers: Numbers, *body: Instruction) -> list[Instruction]:
    """Every path through `body` must return, since it may replace the call's number with an argument."""
    number = numbers[ARCHITECTURES[platform.machine()][0]]
    return [] if number is None else [(IF_EQUAL, 0, len(body), number), *body]


def load_argument(index: int) -> Instruction:
    return _LOAD, 0, 0, 16 + 8 * index


def for_values(values: Iterable[int], outcome: Instruction, *, otherwise: Instruction) -> Iterator[Instruction]:
    for value in values:
        yield IF_EQUAL, 0, 1, value
        yield outcome
    yield otherwise


def opening_files() -> list[Instruction]:
    """Before Linux 6.2, Landlock lets a file that may only be read be emptied as it is opened."""
    emptying = for_values([os.O_RDONLY | os.O_TRUNC], REFUSE, otherwise=PERMIT)
    return _on_opening((_AND, 0, 0, os.O_ACCMODE | os.O_TRUNC), *emptying)


def opening_files_only_to_read() -> list[Instruction]:
    return _on_opening((IF_ANY_BIT, 0, 1, os.O_ACCMODE | os.O_TRUNC | os.O_CREAT), REFUSE, PERMIT)


def _on_opening(*test: Instruction) -> list[Instruction]:
    return for_call(_OPEN, load_argument(1), *test) + for_call(_OPENAT, load_argument(2), *test)


class Filter:
    def __init__(self, rules: Iterable[Instruction], *, otherwise: Instruction) -> None:
        architecture = ARCHITECTURES[platform.machine()][1]
        program = [_LOAD_ARCHITECTURE, (IF_EQUAL, 1, 0, architecture), REFUSE]
        program += [_LOAD_NUMBER, (_IF_AT_LEAST, 0, 1, _X32), REFUSE, *rules, otherwise]
        self._code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in program))
        self._header = struct.pack("HP", len(program), ctypes.addressof(self._code))

    def install(self) -> None:
        libc.call("prctl", libc.SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        libc.call("prctl", libc.SET_SECCOMP, _FILTER_MODE, self._header, 0, 0)
