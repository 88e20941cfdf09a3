"""Blackboard's "Assignment File Download": TITLE_USER_attempt_TIME_FILE, with a receipt TITLE_USER_attempt_TIME.txt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from questioner.course.rosters.entries import Entry, Student, stray
from questioner.course.uploads.trees import File, Item, contents
from questioner.model.files import decoded

_NAME = re.compile(r"(?P<owner>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
_RECEIPT = re.compile(r"Name: (?P<name>.+) \((?P<user>[^()]+)\)")
_RECEIPT_BYTES = 4096

_Part = tuple[re.Match[str], Item]


def fits(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def entries(items: Sequence[Item]) -> Iterator[Entry]:
    """Only a student's last attempt counts."""
    by_owner: dict[str, list[_Part]] = {}
    for item in items:
        if found := _NAME.fullmatch(item.name):
            by_owner.setdefault(found["owner"], []).append((found, item))
        else:
            yield stray(item)
    # Both the title and a user's name may have underscores.
    title_words = min((owner.count("_") for owner in by_owner), default=0)
    for owner, parts in by_owner.items():
        last = max(found["time"] for found, _ in parts)
        files = [_as_uploaded(item, found["file"]) for found, item in parts if found["time"] == last and found["file"]]
        student = _from_a_receipt(parts) or Student(owner.split("_", title_words)[-1])
        yield Entry(student, partial(contents, files), problem=None if files else "The last attempt has no file.")


def _as_uploaded(item: Item, name: str) -> Item:
    return replace(item, name=name) if isinstance(item, File) else item


def _from_a_receipt(parts: Sequence[_Part]) -> Student | None:
    for found, item in parts:
        if isinstance(item, File) and item.kind == "upload" and not found["file"]:
            receipt = _RECEIPT.match(decoded(item.read(_RECEIPT_BYTES), "cp1252"))
            if receipt and found["owner"].endswith(f"_{receipt['user']}"):
                return Student(receipt["user"], receipt["name"])
    return None
