"""The C library's calls that Python does not wrap."""

import ctypes
from functools import cache

# From linux/prctl.h.
SET_PARENT_DEATH_SIGNAL, GET_SECCOMP, SET_SECCOMP, SET_NO_NEW_PRIVS = 1, 21, 22, 38


def call(function: str, *arguments: int | bytes, check: bool = True) -> int:
    words = (argument if isinstance(argument, bytes) else ctypes.c_long(argument) for argument in arguments)
    result = int(getattr(_library(), function)(*words))
    if check and result < 0:
        raise OSError(ctypes.get_errno(), f"{function} {arguments[0]!r} failed while confining a process")
    return result


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
