"""Reads and writes CSV as spreadsheets do."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from questioner.model.errors import QuestionerError
from questioner.model.files import decoded, replacing

_MOST_BYTES = 32 << 20


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_csv(path: Path) -> list[Line]:
    """Without its empty lines. Where the comma is the decimal mark, a spreadsheet saves with semicolons."""
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise QuestionerError(f"Cannot read {path}: {error.strerror}.") from error
    text = decoded(content, "cp1252").removeprefix("\ufeff") if content else ""
    if len(content) > _MOST_BYTES or "\0" in text:
        raise QuestionerError(f"{path} is not a CSV file of up to {_MOST_BYTES >> 20} MB. Save it as CSV.")
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)  # A first line that is meant for Excel.
    header = next(iter(text.strip().splitlines()), "")
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=max(",;\t", key=header.count), skipinitialspace=True, strict=True
    )
    try:
        return [Line(reader.line_num, cells) for cells in reader if any(map(str.strip, cells))]
    except csv.Error as error:
        raise QuestionerError(f"{path}:{reader.line_num}: {error}. Check the quotation marks.") from error


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], verbatim: Collection[int] = ()
) -> int:
    """With a byte order mark, without which Excel misreads accents. `verbatim` columns are safe as they are."""
    count = 0
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, header))
        for count, row in enumerate(rows, 1):  # noqa: B007
            writer.writerow(cell if at in verbatim else _inert(cell) for at, cell in enumerate(row))
    return count


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula. Where it splits at semicolons, so could a later part."""
    if not isinstance(cell, str) or cell == "-":
        return cell
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", cell)
