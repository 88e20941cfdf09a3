"""Reads files that a student controls, without ever being led out of their folder."""

import errno
import os
import stat
from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import NamedTuple, NoReturn

_MOST_LINKS = 16


class Content(NamedTuple):
    data: bytes
    is_executable: bool = False


def read_beneath(root: int, mount: str, path: str, most_bytes: int) -> Content:
    """`root` is the open folder that the sandbox knows as `mount`. Links within it are followed. Raises OSError."""
    pending, links = list(PurePosixPath(path).parts), 0
    with ExitStack() as opened:
        trail = [root]
        while pending:
            name = pending.pop(0)
            if name.startswith("/"):
                trail = [root]
                pending = pending[1:] if pending[:1] == [mount.strip("/")] else _outside(mount) if links else pending
            elif name == "..":
                trail = trail[:-1] or _outside(mount)
            elif stat.S_ISLNK(os.lstat(name, dir_fd=trail[-1]).st_mode):
                if (links := links + 1) > _MOST_LINKS:
                    raise OSError(errno.ELOOP, "it is a loop of links")
                pending[:0] = PurePosixPath(os.readlink(name, dir_fd=trail[-1])).parts
            else:
                trail.append(os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=trail[-1]))
                opened.callback(os.close, trail[-1])
        details = os.fstat(trail[-1])
        if not stat.S_ISREG(details.st_mode):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        if details.st_size > most_bytes:
            raise OSError(errno.EFBIG, f"it is over the limit of {most_bytes >> 20} MB")
        with open(trail[-1], "rb", closefd=False) as file:
            return Content(file.read(most_bytes), bool(details.st_mode & stat.S_IXUSR))


def _outside(mount: str) -> NoReturn:
    raise OSError(errno.EXDEV, f"it leads outside {mount}")
