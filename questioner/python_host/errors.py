"""Describes an exception by the program's own lines alone."""

import dis
import re
from collections.abc import Collection
from types import CodeType
from typing import Any

_RAISE = dis.opmap["RAISE_VARARGS"]
_MOST_CALLERS = 3
_LONGEST_MESSAGE = 1000
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class Caught:
    """It keeps no frame, and so none of the program's memory."""

    __slots__ = ("_trail", "kind", "message")

    def __init__(self, error: BaseException) -> None:
        self.kind = type(error)
        self._trail: list[tuple[CodeType, int, int]] = []
        link = error.__traceback__
        while link:
            self._trail.append((link.tb_frame.f_code, link.tb_lineno, link.tb_lasti))
            link = link.tb_next
        try:
            self.message: str | None = str(error)[: 2 * _LONGEST_MESSAGE]
        except Exception:
            self.message = None

    def described(self, files: Collection[str]) -> dict[str, Any]:
        """As the fields of a Thrown."""
        places = [(code.co_filename, line) for code, line, _ in self._trail if code.co_filename in files]
        (file, line), *callers = list(dict.fromkeys(reversed(places))) or [("", 0)]
        message = self.message and _ADDRESS.sub("", self.message)[:_LONGEST_MESSAGE].encode(errors="replace").decode()
        return {
            "type": self.kind.__name__,
            "supertypes": [each.__name__ for each in self.kind.__mro__[1:-1]],
            "message": message,
            "deliberate": any(
                code.co_filename in files and code.co_code[at] == _RAISE for code, _, at in self._trail[-1:]
            ),
            "file": file or None,
            "line": line or 0,
            "callers": [{"file": file, "line": line or 0} for file, line in callers[:_MOST_CALLERS]],
        }


def described(error: BaseException, files: Collection[str]) -> dict[str, Any]:
    return Caught(error).described(files)
