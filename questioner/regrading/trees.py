"""Folders and zip archives, seen alike. Nothing is extracted, and no link is followed."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from questioner.files import decoded

_LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".idea", ".vscode", "__pycache__")
_UTF8_FLAG = 0x800
UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, ValueError)
"""What a damaged, encrypted or exotic archive raises."""


class Item(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]
    is_executable: bool = False
    is_unpacked: bool = False
    """It comes from an archive that a student uploaded."""

    def read(self, most_bytes: int) -> bytes:
        """One byte more than allowed if there is more, whatever size an archive claims."""
        with self.open() as file:
            return file.read(most_bytes + 1)


class Tree(Protocol):
    def names(self) -> Sequence[str]:
        """Of the files and folders at the top."""

    def child(self, name: str) -> "Tree | Item": ...

    def items(self) -> Iterator[Item]: ...


def tidy(name: str) -> str:
    """macOS writes an accent as a character of its own."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _is_litter(name: str) -> bool:
    return name in _LITTER or name.startswith("._")


class Folder(NamedTuple):
    path: Path

    def names(self) -> Sequence[str]:
        with os.scandir(self.path) as entries:
            real = (
                each for each in entries if each.is_dir(follow_symlinks=False) or each.is_file(follow_symlinks=False)
            )
            return sorted(each.name for each in real if not _is_litter(each.name))

    def child(self, name: str) -> "Tree | Item":
        mode = (path := self.path / name).stat().st_mode
        return (
            Folder(path)
            if stat.S_ISDIR(mode)
            else Item((tidy(name),), partial(_opened, path), bool(mode & stat.S_IXUSR))
        )

    def items(self) -> Iterator[Item]:
        pending: list[tuple[tuple[str, ...], Folder]] = [((), self)]
        for above, folder in pending:
            for name in folder.names():
                child = folder.child(name)
                if isinstance(child, Folder):
                    pending.append(((*above, tidy(name)), child))
                elif isinstance(child, Item):
                    yield child._replace(parts=(*above, *child.parts))


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


class Listing:
    """Items that are known already, such as an archive's."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self._by_name: dict[str, list[Item]] = {}
        for item in items:
            self._by_name.setdefault(item.parts[0], []).append(item)

    def names(self) -> Sequence[str]:
        return sorted(self._by_name)

    def child(self, name: str) -> "Tree | Item":
        below = [item._replace(parts=item.parts[1:]) for item in self._by_name[name] if item.parts[1:]]
        return Listing(below) if below else self._by_name[name][-1]

    def items(self) -> Iterator[Item]:
        return iter(self._items)


def archive(source: Path | bytes) -> Listing:
    """Raises one of UNREADABLE."""
    zipped = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
    items = []
    for info in zipped.infolist():
        name = info.filename if info.flag_bits & _UTF8_FLAG else decoded(info.filename.encode("cp437"), "cp437")
        parts = tuple(tidy(part)[:120] for part in name.replace("\\", "/").split("/") if part not in ("", ".", ".."))
        mode = info.external_attr >> 16
        if parts and not name.endswith(("/", "\\")) and not stat.S_ISLNK(mode) and not any(map(_is_litter, parts)):
            items.append(Item(parts, partial(_member, zipped, info), bool(mode & stat.S_IXUSR)))
    return Listing(items)


def _member(zipped: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    ):  # zipfile expands the others without bound.
        raise NotImplementedError("it uses an unusual kind of compression")
    return zipped.open(info)
