"""Tells who handed in what, from JSON Lines, a plain folder, or a download from an LMS."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from questioner.course.options import FORMAT_TITLES, Format
from questioner.course.rosters import blackboard, brightspace, canvas, gradescope, json_lines, moodle, plain
from questioner.course.rosters.entries import Entry, Student
from questioner.course.rosters.recognising import recognise
from questioner.course.uploads.archives import UNREADABLE, ArchiveReader, archive_suffix, reason_for
from questioner.course.uploads.trees import ArchivedFolder, File, Folder, Item
from questioner.model.errors import QuestionerError

__all__ = ["Entry", "Roster", "Student", "read_roster"]

_READERS: dict[Format, Callable[[Sequence[Item]], Iterator[Entry]]] = {
    "folder": plain.entries,
    "canvas": partial(canvas.entries, groups=False),
    "canvas-groups": partial(canvas.entries, groups=True),
    "moodle": moodle.entries,
    "gradescope": gradescope.entries,
    "blackboard": blackboard.entries,
    "brightspace": brightspace.entries,
}
_MOST_BYTES_IN_MEMORY = 1 << 30
_MOST_MEMBERS = 5_000_000
_MOST_SECTIONS = 20


class Roster(NamedTuple):
    format: Format
    entries: Iterator[Entry]


def read_roster(path: Path, format: Format | None = None) -> Roster:
    """Recognises the format unless it is given. This and the entries raise QuestionerError if the whole is unusable."""
    is_tree = path.is_dir() or bool(archive_suffix(path.name))
    if format and is_tree == (format == "jsonl"):
        needed = "a file of JSON Lines" if is_tree else "a folder, a zip or a tar"
        raise QuestionerError(f"--format {format} needs {needed}, and {path} is not that.")
    if not is_tree:
        return Roster("jsonl", _guarded(json_lines.entries(path), path))
    with _reading(path):
        root = Folder(path) if path.is_dir() else ArchiveReader(_MOST_BYTES_IN_MEMORY, _MOST_MEMBERS).open_path(path)
        items = _unwrapped(root, format)
    if format is None:
        format = recognise(items)
        if format == "folder":
            _require_no_export_among(items)
    return Roster(format, _guarded(_READERS[format](items), path))


def _unwrapped(root: Folder | ArchivedFolder, format: Format | None) -> Sequence[Item]:
    """The class's own items, which zipping or unzipping may have put inside a folder."""
    top = _visible(root)
    if format != "folder":
        items = top
        while wrapper := _only_folder(items):
            items = _visible(wrapper)
        if format or recognise(items) != "folder":
            return items
    # On disk, a lone folder is a class of one student.
    wrapper = _only_folder(top) if isinstance(root, ArchivedFolder) else None
    return _visible(wrapper) if wrapper else top


def _require_no_export_among(items: Sequence[Item]) -> None:
    """A folder with a download for each section would otherwise make one student of each section."""
    for item in items if len(items) <= _MOST_SECTIONS else ():
        if format := _export_format(item):
            raise QuestionerError(
                f"{item.name} is itself {FORMAT_TITLES[format]}. "
                "Regrade it on its own, or pass --format folder if it is one student's."
            )


def _export_format(item: Item) -> Format | None:
    # Whatever is wrong with a student's own folder or archive is reported in that student's row.
    with suppress(QuestionerError, *UNREADABLE):
        if isinstance(item, File):
            if archive_suffix(item.name) != ".zip":
                return None
            item = ArchiveReader(_MOST_BYTES_IN_MEMORY, _MOST_MEMBERS).open(item)
        inside = _unwrapped(item, None)
        format = recognise(inside)
        if format != "folder" and len({entry.student.id for entry in _READERS[format](inside)}) > 1:
            return format
    return None


def _only_folder(items: Sequence[Item]) -> Folder | ArchivedFolder | None:
    if len(items) != 1 or isinstance(items[0], File):
        return None
    is_a_students = moodle.fits(items[0].name) or brightspace.fits(items[0].name) or canvas.uploads(items, groups=False)
    return None if is_a_students else items[0]


def _visible(folder: Folder | ArchivedFolder) -> list[Item]:
    return [item for item in folder.items() if not item.name.startswith(".")]


def _guarded(entries: Iterator[Entry], path: Path) -> Iterator[Entry]:
    with _reading(path):
        yield from entries


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise QuestionerError(f"Cannot read {path}: {reason_for(error)}.") from error
