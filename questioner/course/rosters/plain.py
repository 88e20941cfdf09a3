"""A folder with a file, folder or archive for each student."""

import re
from collections.abc import Iterator, Sequence

from questioner.course.rosters.entries import Entry, Student
from questioner.course.uploads.archives import archive_suffix
from questioner.course.uploads.trees import File, Item

_SOURCE_SUFFIX = re.compile(r"(\.java|\.kt|\.py)?(\.txt)?$", re.IGNORECASE)


def entries(items: Sequence[Item]) -> Iterator[Entry]:
    for item in items:
        yield Entry.of(Student(_without_suffixes(item.name) if isinstance(item, File) else item.name), item)


def _without_suffixes(name: str) -> str:
    """Only those that we know, since the dot in ann.lee starts none."""
    unpacked = name[: len(name) - len(archive_suffix(name))]
    return _SOURCE_SUFFIX.sub("", unpacked, count=1)
