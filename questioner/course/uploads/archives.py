"""Opens the archives that the standard library can read. Nothing is extracted to disk."""

import bz2
import gzip
import io
import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any, Self

from questioner.course.uploads.trees import ArchivedFolder, File, file_at, is_litter, normalised
from questioner.model.files import decoded

_ZIPS = (".zip", ".jar")
_TARS = (".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".tbz2", ".txz")
_COMPRESSED = (".gz", ".bz2", ".xz")
_UNSUPPORTED = (".rar", ".7z", ".tar.zst", ".zst", ".zipx", ".dmg")
# By how the data starts: browsers decompress a .tar.gz without renaming it, and `tar czf` compresses a .tar.
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}
_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_MOST_FOLDERS_DEEP = 64
_MOST_HEADER_BYTES = 16 << 10
_DAMAGED_HEADER = "one of its headers is damaged"


class UnreadableArchive(Exception):
    """The message says why, and can follow "... cannot be read:"."""


UNREADABLE = (
    UnreadableArchive,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)
"""What reading a file or a damaged archive raises."""


def reason_for(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def archive_suffix(name: str) -> str:
    """Empty for a name that is no archive's. It includes the kinds that we cannot open."""
    suffixes = (*_ZIPS, *_TARS, *_COMPRESSED, *_UNSUPPORTED)
    return next((suffix for suffix in suffixes if name.lower().endswith(suffix)), "")


def is_zip_or_tar(name: str) -> bool:
    return archive_suffix(name) in (".zip", *_TARS)


@dataclass
class ArchiveReader:
    """Its limits hold for all the archives that it opens together, which bounds both memory and time."""

    most_bytes: int
    most_members: int
    _bytes: int = 0
    _members: int = 0

    def open_path(self, path: Path) -> ArchivedFolder:
        """A zip on disk is read as it is needed, so it may have any size. Raises one of UNREADABLE."""
        if archive_suffix(path.name) in _ZIPS:
            return self._folder(path.name, _zip_members(zipfile.ZipFile(path)))
        return self.open(file_at(path))

    def open(self, file: File) -> ArchivedFolder:
        """Raises one of UNREADABLE."""
        suffix = archive_suffix(file.name)
        if suffix in _UNSUPPORTED:
            raise UnreadableArchive(f"{suffix} archives are not supported, so make a zip of its files")
        with file.open() as stream:
            data = self._read(stream)
        if suffix in _ZIPS:
            return self._folder(file.name, _zip_members(zipfile.ZipFile(io.BytesIO(data))))
        if suffix in _COMPRESSED and not data.startswith(tuple(_DECOMPRESSORS)):
            raise UnreadableArchive("it is not a compressed file")
        data = self._decompressed(data)
        if suffix in _TARS:
            return self._folder(file.name, _tar_members(data))
        return self._folder(file.name, [File(file.name[: -len(suffix)], partial(io.BytesIO, data))])

    def _decompressed(self, data: bytes) -> bytes:
        for start, decompressor in _DECOMPRESSORS.items():
            if data.startswith(start):
                with decompressor(io.BytesIO(data)) as stream:
                    return self._read(stream)
        return data

    def _read(self, stream: IO[bytes]) -> bytes:
        data = stream.read(max(0, self.most_bytes - self._bytes) + 1)
        self._bytes += len(data)
        if self._bytes > self.most_bytes:
            raise UnreadableArchive(f"it is over the limit of {self.most_bytes >> 20:,} MB for archives")
        return data

    def _folder(self, name: str, members: Iterable[File | None]) -> ArchivedFolder:
        """Each member is named by its whole path. One that is not a file is None, and still counts."""
        files = []
        for member in members:
            self._members += 1
            if self._members > self.most_members:
                raise UnreadableArchive(f"it is over the limit of {self.most_members:,} files for archives")
            parts = _safe_parts(member.name) if member else []
            if member and parts and not any(map(is_litter, parts)):
                files.append((tuple(parts[:-1]), replace(member, name=parts[-1])))
        return ArchivedFolder(name, files)


def _safe_parts(path: str) -> list[str]:
    parts = [normalised(part) for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    if len(parts) > _MOST_FOLDERS_DEEP:
        raise UnreadableArchive(f"its folders are nested over {_MOST_FOLDERS_DEEP} deep")
    return parts


def _zip_members(archive: zipfile.ZipFile) -> Iterator[File | None]:
    for info in archive.infolist():
        name = info.filename if info.flag_bits & _UTF8_FLAG else decoded(info.filename.encode("cp437"), "cp437")
        mode = info.external_attr >> 16
        if name.endswith(("/", "\\")):
            yield None
        elif stat.S_ISLNK(mode):
            yield File(name, io.BytesIO, kind="link")
        else:
            yield File(name, partial(_open_in_zip, archive, info), bool(mode & stat.S_IXUSR))


def _open_in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise UnreadableArchive("it needs a password")
    # zipfile expands the other kinds without bound.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableArchive("it uses an unusual kind of compression")
    return archive.open(info)


class _BoundedTarInfo(tarfile.TarInfo):
    """Older releases of tarfile take quadratic time over a long extended header."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        info = super().frombuf(buf, encoding, errors)
        is_extended = info.type in (tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.SOLARIS_XHDTYPE)
        if info.size < 0 or (is_extended and info.size > _MOST_HEADER_BYTES):
            raise UnreadableArchive(_DAMAGED_HEADER)
        return info


def _tar_members(data: bytes) -> Iterator[File | None]:
    # It stays open for its members to be read, and holds nothing but memory.
    archive = tarfile.TarFile(fileobj=io.BytesIO(data), tarinfo=_BoundedTarInfo, encoding="utf-8")
    for info in archive:
        if info.isfile() or info.islnk():
            yield File(info.name, partial(_open_in_tar, archive, info), bool(info.mode & stat.S_IXUSR))
        else:
            yield File(info.name, io.BytesIO, kind="link") if info.issym() else None
    # tarfile takes a damaged header for the end of the archive, which is really a block of zeros.
    if any(data[archive.offset : archive.offset + tarfile.BLOCKSIZE]):
        raise UnreadableArchive(_DAMAGED_HEADER)


def _open_in_tar(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    with suppress(KeyError):
        if stream := archive.extractfile(info):
            return stream
    raise UnreadableArchive("it is a link to something that is not a file of the archive")
