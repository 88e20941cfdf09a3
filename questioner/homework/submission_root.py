"""Finds the folder to mount as /repo, since students often hand in their work inside a folder of its own."""

import stat
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

from questioner.homework.loading import Homework
from questioner.homework.locations import REPO
from questioner.homework.sandbox.safe_reading import stat_within

_MOST_DEPTH = 3
_MOST_FOLDERS_A_LEVEL = 200
_DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".md", ".html")


class AmbiguousRoot(Exception):
    """Several folders fit the config equally well."""


def folder_with_named_files(homework: Homework, submission: Path) -> Path | None:
    """The submission if it has any file that the config names, else the nearest folder with the most of them.

    None if there is no such file anywhere, as when the config only runs `make`. Raises AmbiguousRoot.
    """
    named = _named_paths(homework)
    if _count_files(submission, named):
        return submission
    best: list[Path] = []
    most_found = 0
    for level in _levels(submission, homework):
        found = {folder: _count_files(folder, named) for folder in level}
        if max(found.values()) > most_found:
            most_found = max(found.values())
            best = [folder for folder, count in found.items() if count == most_found]
    if len(best) > 1:
        names = ", ".join(f"{folder.relative_to(submission)}/" for folder in best[:5])
        raise AmbiguousRoot(f"Each of these folders could be the work: {names}. Hand in only one of them.")
    return best[0] if best else None


def wrapping_folders(homework: Homework, submission: Path) -> Iterator[Path]:
    """Each is all that the one before holds, apart from documents such as a report."""
    folder = submission
    for _ in range(_MOST_DEPTH):
        contents = [entry for entry in _entries(folder) if entry.suffix.lower() not in _DOCUMENT_SUFFIXES]
        if len(contents) != 1 or not _can_be_root(contents[0], homework):
            return
        folder = contents[0]
        yield folder


def _named_paths(homework: Homework) -> set[str]:
    named = set()
    for references in homework.references.values():
        named |= references.arguments | references.inputs | references.expected
    return {location.path for location in named if location.mount == REPO and location.path}


def _count_files(folder: Path, paths: Collection[str]) -> int:
    """Folders do not count: the `test` of `make test` would match any folder of that name."""
    statuses = (stat_within(folder, REPO, path) for path in paths)
    return sum(stat.S_ISREG(status.st_mode) for status in statuses if status)


def _levels(submission: Path, homework: Homework) -> Iterator[list[Path]]:
    """The sub-folders at each depth, nearest first."""
    level = [submission]
    for _ in range(_MOST_DEPTH):
        folders = (entry for folder in level for entry in _entries(folder) if _can_be_root(entry, homework))
        level = list(islice(folders, _MOST_FOLDERS_A_LEVEL))
        if not level:
            return
        yield level


def _entries(folder: Path) -> list[Path]:
    """Without what version control and archivers add."""
    try:
        return sorted(entry for entry in folder.iterdir() if not entry.name.startswith((".", "__MACOSX")))
    except OSError:
        return []


def _can_be_root(entry: Path, homework: Homework) -> bool:
    """A link could lead anywhere on this machine, and the homework's own folder holds its answers."""
    return not entry.is_symlink() and entry.is_dir() and entry.resolve() != homework.folder
