"""Writes hand-ins, and reads them as a regrade does."""

import csv
import io
import tarfile
import zipfile

from questioner.course.assignments import Ungradable
from questioner.course.handins.collecting import collect

DECISIONS = "id,question,decision,value,note\n"
LARGEST = "def largest(values):\n    return max(values)\n"


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_bytes(content))
    return folder


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def tarred(files, compression=""):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(_bytes(text))
            archive.addfile(info, io.BytesIO(_bytes(text)))
    return content.getvalue()


def table(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def by_column(path, name):
    header, *lines = table(path)
    return [line[header.index(name)] for line in lines]


def texts(entry, assignment):
    """The files by name, or the verdict if there is nothing to grade."""
    try:
        return {name: content.decode() for name, content in collect(entry, assignment).files.items()}
    except Ungradable as refusal:
        return refusal.result["verdict"]
