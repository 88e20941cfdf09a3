"""Reads files in a folder that the sandbox mounts, without ever being led out of it by a link or by `..`."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_MOST_LINKS = 16

FileId = tuple[int, int]
"""The device and inode, which are the same by whichever link a file is reached."""


class FileContent(NamedTuple):
    data: bytes
    is_executable: bool = False


def file_id(status: os.stat_result) -> FileId:
    return status.st_dev, status.st_ino


def read_within(folder: Path, mount: str, path: str, most_bytes: int) -> FileContent:
    """`mount` is the sandbox's name for `folder`. Links within it are followed. Raises OSError."""
    with _opened_within(folder, mount, path) as descriptor:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        if status.st_size > most_bytes:
            raise OSError(errno.EFBIG, f"it is over the limit of {most_bytes >> 20} MB")
        with open(descriptor, "rb", closefd=False) as file:
            return FileContent(file.read(most_bytes), bool(status.st_mode & stat.S_IXUSR))


def stat_within(folder: Path, mount: str, path: str) -> os.stat_result | None:
    """None if the path leads to nothing within the folder."""
    try:
        with _opened_within(folder, mount, path) as descriptor:
            return os.fstat(descriptor)
    except (OSError, ValueError):  # The text may not even be a possible file name.
        return None


@contextmanager
def _opened_within(folder: Path, mount: str, path: str) -> Iterator[int]:
    """Opens one name at a time, so that the kernel never follows a link for us."""
    leads_outside = OSError(errno.EXDEV, f"it leads outside {mount}")
    pending = list(PurePosixPath(path.lstrip("/")).parts)
    links = 0
    with ExitStack() as closing:
        opened = [os.open(folder, os.O_RDONLY | os.O_DIRECTORY)]
        closing.callback(os.close, opened[0])
        if path.startswith(f"{mount}/"):
            del pending[0]
        while pending:
            name = pending.pop(0)
            if name == "..":
                if len(opened) == 1:
                    raise leads_outside
                opened.pop()
            elif stat.S_ISLNK(os.lstat(name, dir_fd=opened[-1]).st_mode):
                links += 1
                if links > _MOST_LINKS:
                    raise OSError(errno.ELOOP, "it is a loop of links")
                target = PurePosixPath(os.readlink(name, dir_fd=opened[-1]))
                if target.is_absolute():
                    if not target.is_relative_to(mount):
                        raise leads_outside
                    target = target.relative_to(mount)
                    del opened[1:]
                pending[:0] = target.parts
            else:
                opened.append(os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=opened[-1]))
                closing.callback(os.close, opened[-1])
        yield opened[-1]
