"""Tells who handed in what, from JSON Lines, a plain folder, or an export of Canvas, Moodle or Gradescope."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, get_args

import yaml

from questioner.errors import QuestionerError
from questioner.regrading.trees import UNREADABLE, Folder, Item, Listing, Tree, archive, tidy
from questioner.results import LanguageName

_CANVAS = re.compile(
    r"(?:(?P<anonymous>(?:LATE_|late_)?anon)_(?P<alias>[^_]+)|(?P<name>.*?)_(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_RESUBMITTED = re.compile(r"-(?:\d|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.|$)")
_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_GRADESCOPE = "submission_metadata.yml"
_LONGEST_LINE = 2 << 20
_MOST_METADATA_BYTES = 1 << 30


class Student(NamedTuple):
    id: str
    name: str | None = None
    late: bool = False
    canvas_column: str = "SIS Login ID"
    """The gradebook column in which Canvas knows this id."""


class Entry(NamedTuple):
    student: Student
    items: Callable[[], Iterable[Item]] = tuple
    question: str | None = None
    language: LanguageName | None = None
    is_single_file: bool = False
    problem: str | None = None
    """Why there is nothing to grade, through no known fault of the student's."""


def entries_in(path: Path) -> Iterator[Entry]:
    """Raises QuestionerError if the whole of it is unusable."""
    try:
        if path.is_dir() or path.suffix.lower() == ".zip":
            yield from _in_tree(Folder(path) if path.is_dir() else archive(path), may_be_wrapped=not path.is_dir())
        else:
            yield from _in_lines(path)
    except UNREADABLE as error:
        raise QuestionerError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def _in_tree(tree: Tree, *, may_be_wrapped: bool) -> Iterator[Entry]:
    names = [name for name in tree.names() if not name.startswith(".")]
    only = tree.child(names[0]) if len(names) == 1 and not _MOODLE.fullmatch(names[0]) else None
    if _GRADESCOPE in names:
        return _gradescope(tree)
    if _are_most(_MOODLE, names):
        return _moodle(tree, names)
    if _are_most(_CANVAS, names):
        return _canvas(tree, names)
    if only and not isinstance(only, Item) and (may_be_wrapped or _is_export(only.names())):
        return _in_tree(only, may_be_wrapped=False)
    return _plain(tree, names)


def _is_export(names: Sequence[str]) -> bool:
    return _GRADESCOPE in names or _are_most(_MOODLE, names) or _are_most(_CANVAS, names)


def _are_most(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return 2 * sum(pattern.fullmatch(name) is not None for name in names) > len(names)


def _items(tree: Tree, name: str, rename: str | None = None) -> Iterable[Item]:
    child = tree.child(name)
    return [child._replace(parts=(rename,)) if rename else child] if isinstance(child, Item) else child.items()


def _plain(tree: Tree, names: Sequence[str]) -> Iterator[Entry]:
    for name in names:
        is_file = isinstance(tree.child(name), Item)
        student = Student(
            re.sub(r"(?i)(\.(java|kt|zip))?(\.txt)?$", "", tidy(name), count=1) if is_file else tidy(name)
        )
        yield Entry(student, partial(_items, tree, name), is_single_file=is_file)


def _stray(name: str) -> Entry:
    return Entry(Student(tidy(name)), problem="Its name does not say whose it is, as the others in this export do.")


def _canvas(tree: Tree, names: Sequence[str]) -> Iterator[Entry]:
    students: dict[str, tuple[Student, list[tuple[int, str, str]]]] = {}
    for name in names:
        if (found := _CANVAS.fullmatch(tidy(name))) is None:
            yield _stray(name)
            continue
        label = found["name"] or found["anonymous"] or ""
        plain = re.sub(r"_(LATE|late)$|^(LATE|late)_(?=anon$)", "", label)
        student = Student(found["id"] or found["alias"], plain, plain != label, "ID")
        attachments = students.setdefault(student.id, (student, []))[1]
        attachments += [(int(found["attachment"]), found["file"], name)] if found["file"] else []
    for student, attachments in students.values():
        yield Entry(student, partial(_newest, tree, sorted(attachments)))


def _newest(tree: Tree, attachments: Sequence[tuple[int, str, str]]) -> Iterator[Item]:
    """Canvas numbers a name that it has seen before. Only part-1.c beside part-2.c is the student's own numbering."""
    versions: dict[str, dict[str, str]] = {}
    for _, file, name in attachments:
        versions.setdefault(_RESUBMITTED.sub("", file, count=1), {})[file] = name
    for original, files in versions.items():
        are_parts = (
            len(files) > 1 and original not in files and PurePosixPath(original).suffix not in (".java", ".kt", ".zip")
        )
        for file, name in files.items() if are_parts else [(original, [*files.values()][-1])]:
            yield from _items(tree, name, file)


def _moodle(tree: Tree, names: Sequence[str]) -> Iterator[Entry]:
    students: dict[Student, list[tuple[str, str]]] = {}
    for name in names:
        if (found := _MOODLE.fullmatch(tidy(name))) is None:
            yield _stray(name)
        else:
            students.setdefault(Student(found["id"] or found["name"], found["name"], False, ""), []).append(
                (name, found["file"])
            )
    for student, places in students.items():
        yield Entry(student, partial(_gathered, tree, places))


def _gathered(tree: Tree, places: Sequence[tuple[str, str]]) -> Iterator[Item]:
    return (item for name, file in places for item in _items(tree, name, file))


def _gradescope(tree: Tree) -> Iterator[Entry]:
    names = set(tree.names()) - {_GRADESCOPE}
    (metadata,) = _items(tree, _GRADESCOPE)
    try:
        # This loader makes only strings, lists and dicts, so an ID such as 007 stays as it is.
        records = yaml.load(metadata.read(_MOST_METADATA_BYTES), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        submitters = {
            folder: [_submitter(each, folder) for each in record.get(":submitters") or [{}]]
            for folder, record in records.items()
        }
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise QuestionerError(f"{_GRADESCOPE} is not as Gradescope writes it. Export the submissions again.") from error
    for folder, students in submitters.items():
        problem = None if folder in names else f"The export lists {folder}, but does not hold it."
        yield from (Entry(student, partial(_items, tree, folder), problem=problem) for student in students)
    yield from (_stray(name) for name in sorted(names - submitters.keys()) if name.startswith("submission_"))


def _submitter(record: dict[str, Any], folder: str) -> Student:
    number = str(record.get(":sid") or "").removeprefix("~").removeprefix("null")
    name = str(record.get(":name") or "") or None
    return (
        Student(number, name, canvas_column="SIS User ID")
        if number
        else Student(str(record.get(":email") or folder), name)
    )


def _in_lines(path: Path) -> Iterator[Entry]:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        lines = io.TextIOWrapper(file, encoding, errors="surrogateescape")
        for number, line in enumerate(iter(partial(lines.readline, _LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE and not line.endswith("\n"):
                while (rest := lines.readline(_LONGEST_LINE)) and not rest.endswith("\n"):
                    pass
                yield Entry(Student(f"line {number}"), problem=f"The line is over {_LONGEST_LINE:,} characters long.")
            elif line.strip():
                yield _from_line(line, number)


def _from_line(line: str, number: int) -> Entry:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        return Entry(Student(f"line {number}"), problem="The line is not a JSON object with id, language and source.")
    has_id = isinstance(record.get("id"), str | int)
    student = Student(tidy(str(record["id"])) if has_id else f"line {number}")
    source, question = record.get("source"), tidy(str(record.get("question") or "")) or None
    language: Any = str(record.get("language") or "").strip().lower() or None
    if not has_id or not isinstance(source, str):
        return Entry(student, question=question, problem=f"Line {number} needs an id, and its source as a string.")
    if language is not None and language not in get_args(LanguageName):
        return Entry(student, question=question, problem=f"On line {number}, language must be java or kotlin.")
    content = source.encode(
        errors="surrogateescape" if re.search("[\ud800-\udc7f\udd00-\udfff]", source) is None else "replace"
    )
    return Entry(student, Listing([Item(("source",), partial(io.BytesIO, content))]).items, question, language, True)
