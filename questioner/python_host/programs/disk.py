"""The files of one call, which are in memory, and what a program opens them with."""

import errno
import io
import os
import posixpath
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any
from weakref import WeakSet

from questioner.python_host.metering.meter import Meter

Files = dict[str, bytes]
"""By path, from the working folder."""

_CAPACITY_BYTES = 16 << 20
_ABOUT_NAMES = ("basename", "dirname", "join", "normpath", "split", "splitext")


class Disk:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._streams: WeakSet[Any] = WeakSet()
        self.mount({})

    def mount(self, files: Files) -> None:
        """The program's writing changes them."""
        self.files, self._before = files, dict(files)

    def changes(self) -> Mapping[str, bytes | None]:
        """Since they were mounted. A file that is gone has no bytes. Python saves what is still open when it exits."""
        for stream in [each for each in self._streams if not each.closed]:
            stream.flush()
        names = sorted({*self.files, *self._before})
        return {name: self.files.get(name) for name in names if self.files.get(name) != self._before.get(name)}

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> Any:
        if sum(map(mode.count, "rwax")) != 1 or not set(mode) <= set("rwaxbt+"):
            raise ValueError(f"invalid mode: {mode!r}")
        if "x" in mode and self.exists(file):
            raise _error(errno.EEXIST, file)
        if "r" in mode:
            self._read(file)
        elif "w" in mode or not self.exists(file):
            self.files[_key(file)] = b""
        stream: Any = _OpenFile(self.files, os.fspath(file), mode, self._meter)
        if "b" not in mode:
            stream = io.TextIOWrapper(stream, encoding or "utf-8", errors, newline)
        if stream.writable():
            self._streams.add(stream)
        return stream

    def exists(self, path: Any) -> bool:
        return _key(path) in self.files

    def remove(self, path: Any) -> None:
        self._read(path)
        del self.files[_key(path)]

    def rename(self, source: Any, target: Any) -> None:
        content = self._read(source)
        self.remove(source)
        self.files[_key(target)] = content

    def _read(self, path: Any) -> bytes:
        if not self.exists(path):
            raise _error(errno.ENOENT, path)
        return self.files[_key(path)]

    def modules(self) -> dict[str, dict[str, Any]]:
        """The members of each module that stands in for a real one."""
        about_files = {"exists": self.exists, "isfile": self.exists, "getsize": lambda path: len(self._read(path))}
        changing = {"remove": self.remove, "unlink": self.remove, "rename": self.rename, "replace": self.rename}
        return {
            "os": {**changing, "linesep": "\n", "sep": "/", "PathLike": os.PathLike},
            "os.path": {**about_files, **{name: getattr(posixpath, name) for name in _ABOUT_NAMES}},
            "pathlib": {"Path": type("Path", (_Path,), {"_disk": self})},
        }


class _OpenFile(io.BytesIO):
    def __init__(self, files: Files, name: str, mode: str, meter: Meter) -> None:
        super().__init__(files[_key(name)])
        self.name, self._mode = name, mode
        self._files, self._meter = files, meter
        self._is_changed = False
        if "a" in mode:
            self.seek(0, io.SEEK_END)

    def readable(self) -> bool:
        return "r" in self._mode or "+" in self._mode

    def writable(self) -> bool:
        return "r" not in self._mode or "+" in self._mode

    def write(self, data: Any) -> int:
        self._prepare_to_change()
        if "a" in self._mode:
            self.seek(0, io.SEEK_END)
        if self.tell() + len(data) > _CAPACITY_BYTES:
            self._meter.stop("OUTPUT")
        return super().write(data)

    def truncate(self, size: int | None = None) -> int:
        self._prepare_to_change()
        return super().truncate(size)

    def _prepare_to_change(self) -> None:
        if not self.writable():
            raise io.UnsupportedOperation("not writable")
        self._is_changed = True

    def flush(self) -> None:
        if self._is_changed:
            self._files[_key(self.name)], self._is_changed = self.getvalue(), False

    def close(self) -> None:
        self.flush()
        super().close()

    def __del__(self) -> None:
        self.close()


class _Path(PurePosixPath):
    _disk: Disk

    def open(self, *settings: Any, **named: Any) -> Any:
        return self._disk.open(self, *settings, **named)

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> Any:
        return self.open(encoding=encoding, errors=errors).read()

    def write_text(self, data: str, *settings: Any, **named: Any) -> Any:
        with self.open("w", -1, *settings, **named) as file:
            return file.write(data)

    def exists(self) -> bool:
        return self._disk.exists(self)

    is_file = exists

    def unlink(self, missing_ok: bool = False) -> None:
        if self.exists() or not missing_ok:
            self._disk.remove(self)


def _key(path: Any) -> str:
    return posixpath.normpath(posixpath.join("/", path)).lstrip("/")


def _error(number: int, path: Any) -> OSError:
    """OSError picks the subclass."""
    return OSError(number, os.strerror(number), os.fspath(path))
