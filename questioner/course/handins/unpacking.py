"""Lists the files that one student handed in, looking inside their folders and archives."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from questioner.course.assignments import Assignment, Ungradable
from questioner.course.handins.resubmissions import earlier_names
from questioner.course.uploads.archives import UNREADABLE, ArchiveReader, archive_suffix, is_zip_or_tar, reason_for
from questioner.course.uploads.trees import File, Item

_MOST_ARCHIVE_BYTES = 256 << 20
_MOST_ITEMS = 100_000
_MOST_ARCHIVES_DEEP = 3
# What students hand in by mistake for their source code, or along with it.
_DOCUMENTS = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".md", ".xlsx", ".pptx", ".ipynb"),
    *(".png", ".jpg", ".jpeg", ".gif", ".heic"),
    *(".class", ".url", ".webloc", ".lnk"),
)


class Unpacked(NamedTuple):
    path: str
    file: File
    archives: tuple[str, ...] = ()
    """The paths of those that it was packed in, the outermost first."""
    problem: str | None = None
    """Why it could not be unpacked."""

    @property
    def label(self) -> str:
        return " in ".join([self.path, *reversed(self.archives)])

    @property
    def upload(self) -> str:
        """The name at the top of the hand-in that it came from."""
        return self.archives[0] if self.archives else self.path

    @property
    def is_archive(self) -> bool:
        return self.file.kind == "upload" and bool(archive_suffix(self.path))

    @property
    def could_be_source(self) -> bool:
        return self.file.kind == "upload" and not self.is_archive and not self.path.lower().endswith(_DOCUMENTS)


def files_handed_in(items: Sequence[Item], assignment: Assignment) -> list[Unpacked]:
    """An archive that is unpacked stands for its contents. Raises Ungradable."""
    unpacker = _Unpacker(assignment)
    files = list(unpacker.files_under(items))
    for _ in range(_MOST_ARCHIVES_DEEP):
        has_work = any(found.could_be_source and assignment.wants(found.path) for found in files)
        files = [inner for found in files for inner in unpacker.unpacked(found, has_work)]
    return files


@contextmanager
def reading(label: str) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise Ungradable("error", _cannot_read(label, error)) from error


def _cannot_read(label: str, error: Exception) -> str:
    return f"{label} cannot be read: {reason_for(error)}."


class _Unpacker:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._archives = ArchiveReader(_MOST_ARCHIVE_BYTES, _MOST_ITEMS)
        self._items = 0

    def files_under(self, items: Sequence[Item], archives: tuple[str, ...] = ()) -> Iterator[Unpacked]:
        pending = [(item.name, item) for item in self._without_tool_output(items)]
        for path, item in pending:
            self._items += 1
            if self._items > _MOST_ITEMS:
                raise Ungradable("error", f"The submission has over {_MOST_ITEMS:,} files and folders to look through.")
            if isinstance(item, File):
                yield Unpacked(path, item, archives)
                continue
            with reading(path):
                inside = self._without_tool_output(item.items())
            pending += [(f"{path}/{inner.name}", inner) for inner in inside]

    def unpacked(self, found: Unpacked, has_work: bool) -> list[Unpacked]:
        if not self._should_unpack(found, has_work):
            return [found]
        try:
            items = self._archives.open(found.file).items()
        except UNREADABLE as error:
            return [found._replace(problem=_cannot_read(found.label, error))]
        return list(self.files_under(items, (*found.archives, found.path)))

    def _should_unpack(self, found: Unpacked, has_work: bool) -> bool:
        if not found.is_archive or found.problem:
            return False
        name = found.file.name
        if any(map(self._assignment.mentions, [name, *earlier_names(name), f"*{archive_suffix(name)}"])):
            return False
        # Beside the work itself, an archive further in is a backup, a library or data.
        is_at_the_top = found.label == name
        return (is_at_the_top and is_zip_or_tar(name)) or not has_work

    def _without_tool_output(self, items: Sequence[Item]) -> list[Item]:
        if len(items) == 1 and isinstance(items[0], File):
            return list(items)
        siblings = {item.name for item in items}
        return [item for item in items if not self._assignment.skips(item.name, siblings)]
