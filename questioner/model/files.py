"""Reading people's source files, and writing ours."""

import errno
import os
import re
import secrets
import shutil
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from questioner.model.errors import QuestionerError

MAX_FILES = 50
MAX_SOURCE_CHARACTERS = 100_000
MAX_SOURCE_BYTES = 4 * MAX_SOURCE_CHARACTERS + 4


class NotText(QuestionerError):
    def __init__(self) -> None:
        super().__init__("This is not a text file. Hand in the source code itself, saved as plain text in UTF-8.")


class TooLarge(QuestionerError):
    def __init__(self, message: str = f"The source is over the limit of {MAX_SOURCE_CHARACTERS:,} characters.") -> None:
        super().__init__(message)


class DiskFull(QuestionerError):
    def __init__(self, path: object = None) -> None:
        where = f", so {path} cannot be written" if path else ""
        super().__init__(f"The disk is full{where}. Free some space and run the command again.")


def is_disk_full(error: BaseException) -> bool:
    """A quota that is used up counts."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def read_source(path: Path) -> bytes:
    """Reads no more of a file than it takes to see that it is too large."""
    with path.open("rb") as file:
        return file.read(MAX_SOURCE_BYTES + 1)


def source_text(content: str | bytes, encoding: str) -> str:
    """Text with plain newlines. `encoding` is tried on bytes that have no byte order mark and are not UTF-8."""
    if len(content) > MAX_SOURCE_BYTES:
        raise TooLarge
    text = content if isinstance(content, str) else decoded(content, encoding)
    if re.search("[\0\ud800-\udfff]", text):
        raise NotText
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise TooLarge
    return text


def is_text(content: bytes) -> bool:
    return "\0" not in decoded(content, "cp1252")


def decoded(content: bytes, encoding: str) -> str:
    from bs4 import UnicodeDammit  # Slow to import, and most callers pass text.

    if content in (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE):  # It takes an empty result for a failure, and warns.
        return ""
    return UnicodeDammit(content, user_encodings=["utf-8", encoding]).unicode_markup or ""


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write in the path's place. Readers see the old one or the new, even if we are killed."""
    scratch = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            if path.exists():
                shutil.copymode(path, scratch)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        if is_disk_full(error):
            raise DiskFull(path) from error
        raise QuestionerError(f"Cannot write {path}: {os.strerror(error.errno or 0)}.") from error
