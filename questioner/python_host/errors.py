"""Describes an exception by the program's own lines alone."""

import dis
import re
import traceback
from collections.abc import Collection
from contextlib import suppress
from typing import Any

_RAISE = dis.opmap["RAISE_VARARGS"]
_MOST_CALLERS = 3
_LONGEST_MESSAGE = 1000
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


def described(error: BaseException, files: Collection[str]) -> dict[str, Any]:
    """As the fields of a Thrown."""
    frames = list(traceback.walk_tb(error.__traceback__))
    places = [(frame.f_code.co_filename, line) for frame, line in frames if frame.f_code.co_filename in files]
    (file, line), *callers = list(dict.fromkeys(reversed(places))) or [("", 0)]
    message = None
    with suppress(Exception):
        message = _ADDRESS.sub("", str(error))[:_LONGEST_MESSAGE].encode(errors="replace").decode()
    return {
        "type": type(error).__name__,
        "supertypes": [each.__name__ for each in type(error).__mro__[1:-1]],
        "message": message,
        "deliberate": _was_raised_in(error, files),
        "file": file or None,
        "line": line or 0,
        "callers": [{"file": file, "line": line or 0} for file, line in callers[:_MOST_CALLERS]],
    }


def _was_raised_in(error: BaseException, files: Collection[str]) -> bool:
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or last.tb_frame.f_code.co_filename not in files:
        return False
    return last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE
