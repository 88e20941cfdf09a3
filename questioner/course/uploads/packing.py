"""Packs one file into the kind of archive that a name promises."""

import io
import tarfile
import zipfile
from typing import Literal

from questioner.course.uploads.archives import archive_suffix

_TAR_MODES: dict[str, Literal["w", "w:gz", "w:bz2", "w:xz"]] = {
    ".tar": "w",
    ".tar.gz": "w:gz",
    ".tgz": "w:gz",
    ".tar.bz2": "w:bz2",
    ".tbz2": "w:bz2",
    ".tar.xz": "w:xz",
    ".txz": "w:xz",
}


def packed_as(name: str, member: str, content: bytes) -> bytes:
    """The content itself, if the name is not that of a zip or a tar."""
    suffix, packed = archive_suffix(name), io.BytesIO()
    if suffix == ".zip":
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr(member, content)
    elif suffix in _TAR_MODES:
        with tarfile.open(fileobj=packed, mode=_TAR_MODES[suffix]) as tar:
            info = tarfile.TarInfo(member)
            info.size = len(content)
            tar.addfile(info, io.BytesIO(content))
    return packed.getvalue() or content
