"""Folders on disk and in archives, seen alike. No link is followed."""

import io
import os
import stat
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

_LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".idea", ".vscode", "__pycache__")


@dataclass(frozen=True)
class File:
    name: str
    open: Callable[[], IO[bytes]]
    is_executable: bool = False
    kind: Literal["upload", "text box", "link"] = "upload"
    """A text box is the page of HTML that an LMS makes of what a student typed. A link is never opened."""

    def read(self, most_bytes: int) -> bytes:
        """One byte more than allowed if there is more, whatever size an archive claims."""
        with self.open() as file:
            return file.read(most_bytes + 1)


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def name(self) -> str:
        return normalised(self.path.name)

    def items(self) -> Sequence["Item"]:
        """What is directly inside, by name."""
        with os.scandir(self.path) as entries:
            names = sorted(entry.name for entry in entries if not is_litter(entry.name))
        return [_item_at(self.path / name) for name in names]


@dataclass(frozen=True)
class ArchivedFolder:
    name: str
    members: Sequence[tuple[tuple[str, ...], File]]
    """Every file at any depth, with the folders that lead to it from here."""

    def items(self) -> Sequence["Item"]:
        """What is directly inside, by name. An archive can hold one name twice."""
        files: list[Item] = []
        below: dict[str, list[tuple[tuple[str, ...], File]]] = {}
        for folders, file in self.members:
            if folders:
                below.setdefault(folders[0], []).append((folders[1:], file))
            else:
                files.append(file)
        subfolders = [ArchivedFolder(name, members) for name, members in below.items()]
        return sorted([*files, *subfolders], key=lambda item: item.name)


Item = File | Folder | ArchivedFolder


def file_at(path: Path) -> File:
    is_executable = bool(path.stat().st_mode & stat.S_IXUSR)
    return File(normalised(path.name), lambda: path.open("rb"), is_executable)


def _item_at(path: Path) -> Item:
    mode = path.lstat().st_mode
    if stat.S_ISDIR(mode):
        return Folder(path)
    if stat.S_ISREG(mode):
        return file_at(path)
    # A link could make a compile error quote a file that the student may not see, and a pipe could block for ever.
    return File(normalised(path.name), io.BytesIO, kind="link")


def contents(items: Iterable[Item]) -> list[Item]:
    """Each file as it is, and what is inside each folder."""
    found: list[Item] = []
    for item in items:
        found += [item] if isinstance(item, File) else item.items()
    return found


def normalised(name: str) -> str:
    """macOS writes an accent as a character of its own."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def is_litter(name: str) -> bool:
    return name in _LITTER or name.startswith("._")
