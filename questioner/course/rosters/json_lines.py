"""JSON Lines, with `id`, `source`, and optionally `language` and `question` on each line."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, get_args

from questioner.course.rosters.entries import Entry, Student
from questioner.course.uploads.trees import normalised
from questioner.model.errors import QuestionerError
from questioner.model.languages import LanguageName

_LONGEST_LINE = 2 << 20


def entries(path: Path) -> Iterator[Entry]:
    # Faulty lines at the start wait for a record, so that a file of some other kind is refused in one sentence.
    faulty: list[Entry] = []
    has_record = False
    with path.open("rb") as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors="surrogateescape")
        for number, line in enumerate(_lines(text), 1):
            if line is None:
                faulty.append(_nobodys(number, f"Line {number} is over {_LONGEST_LINE:,} characters long."))
            elif (record := _record(line)) is not None:
                has_record = True
                yield from faulty
                faulty.clear()
                yield _entry(record, number)
            elif line.strip():
                faulty.append(_nobodys(number, f"Line {number} is not a JSON object with id, language and source."))
    if faulty and not has_record:
        raise QuestionerError(
            f"{path} is not a folder, a zip, a tar or JSON Lines. {faulty[0].problem} "
            "JSON Lines has one whole object on each line, with no brackets or commas between them."
        )
    yield from faulty


def _lines(text: IO[str]) -> Iterator[str | None]:
    """None stands for a line that is too long to hold in memory."""
    while line := text.readline(_LONGEST_LINE):
        is_too_long = False
        while len(line) == _LONGEST_LINE and not line.endswith("\n"):
            is_too_long = True
            line = text.readline(_LONGEST_LINE)
        yield None if is_too_long else line


def _record(line: str) -> dict[str, Any] | None:
    try:
        # Files that were joined end to end keep their byte order marks. Numbers stay as written, for IDs such as 1.10.
        record = json.loads(line.removeprefix("\ufeff"), parse_float=str)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _entry(record: dict[str, Any], number: int) -> Entry:
    student, question = Student(_text(record.get("id"))), _text(record.get("question")) or None
    language: Any = _text(record.get("language")).lower() or None
    source = record.get("source")
    if not student.id:
        return _nobodys(number, f"Line {number} needs an id.")._replace(question=question)
    if not isinstance(source, str):
        return Entry(student, question=question, problem=f"Line {number} needs its source as a string.")
    if language is not None and language not in get_args(LanguageName):
        return Entry(student, question=question, problem=f"On line {number}, language must be java, kotlin or python.")
    return Entry(student, question=question, language=language, source=_as_written(source))


def _nobodys(number: int, problem: str) -> Entry:
    return Entry(Student(f"line {number}", canvas_column=""), problem=problem)


def _text(value: object) -> str:
    return normalised(str(value)).strip() if type(value) in (str, int) else ""


def _as_written(source: str) -> bytes:
    """Bytes that were not UTF-8 go back as they came, for the grader to decode as it does a file's."""
    try:
        return source.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return source.encode(errors="replace")
