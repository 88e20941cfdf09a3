"""Undoes the numbering that Canvas gives to a file whose name a student has uploaded before.

Main-1.java is Canvas's name and lab-1.py is the student's, and the names alone do not tell which is which. So a file
is dropped or renamed only on evidence from the files or the assignment.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from questioner.course.assignments import Assignment, QuestionAssignment, names_file
from questioner.model.languages import language_of

_UUID = r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# Browsers add " (1)" to a file that is downloaded twice.
_NUMBERED = re.compile(rf"(?P<stem>.+?)(?P<number>{_UUID}|-[1-9]\d?| ?\(\d\d?\))(?P<suffix>(?:\.[A-Za-z]\w*)*)")
# Students number these themselves: input-1.txt beside input.txt is a second input.
_DATA = (".txt", ".csv", ".tsv", ".json", ".xml", ".dat", ".in", ".out")
_TOP_LEVEL_NAME = re.compile(r"^(?:[a-z]+ +){0,4}(?:class|interface|enum|record|object|fun|def) +(?!main\b)(\w+)", re.M)


class Content(NamedTuple):
    """A file that has been read."""

    path: str
    data: bytes
    is_executable: bool
    upload: str
    """Its own path, or that of the archive that held it."""

    @property
    def is_loose(self) -> bool:
        return self.path == self.upload

    @property
    def text(self) -> str:
        return self.data.decode("utf-8-sig", errors="replace")


def without_resubmissions(files: Sequence[Content], assignment: Assignment) -> list[Content]:
    """`files` are in the order in which they were uploaded, so a later version takes an earlier one's place."""
    uploads: dict[str, list[Content]] = {}
    for file in files:
        uploads.setdefault(file.upload, []).append(file)
    kept: dict[str, list[Content]] = {}
    for name, contents in uploads.items():
        if contents[0].is_loose:
            # Two uploads with one name are two versions, and the later comes last.
            original = _original_name(contents[-1], files, assignment)
            kept[original] = [contents[-1]._replace(path=original)]
        else:
            kept = {other: held for other, held in kept.items() if not _replaces_archive(contents, held)}
            kept[name] = contents
    return [file for contents in kept.values() for file in contents]


def earlier_names(name: str) -> Iterator[str]:
    """count-1-2.py gives count-1.py and then count.py."""
    while found := _NUMBERED.fullmatch(name):
        name = found["stem"] + found["suffix"]
        yield name


def _original_name(file: Content, files: Sequence[Content], assignment: Assignment) -> str:
    # No student types a UUID.
    name = re.sub(_UUID, "", file.path)
    if not _NUMBERED.fullmatch(name):
        return name
    others = [other for other in files if other is not file]
    candidates = (name, *earlier_names(name))
    return next((each for each in candidates if _is_meant_as(each, file, others, assignment)), name)


def _is_meant_as(name: str, file: Content, others: Sequence[Content], assignment: Assignment) -> bool:
    # A homework's Python file may be a script or a module, which goes by its name alone.
    if language_of(name) in ("java", "kotlin") or (language_of(name) and isinstance(assignment, QuestionAssignment)):
        is_imported = any(_refers_to(other, name) for other in others if name.endswith(".py"))
        return is_imported or assignment.mentions(name) or _is_source_named(name, file, others)
    if any(other.path == name for other in others):
        return assignment.mentions(name) and not name.lower().endswith(_DATA)
    return assignment.mentions(name) or any(_refers_to(other, name) for other in others)


def _is_source_named(name: str, file: Content, others: Sequence[Content]) -> bool:
    """Whether a source file declares the class of that name, or is a version of the upload of that name."""
    if name == file.path:
        return False
    declared = _declared(file)
    if PurePosixPath(name).stem in declared:
        return True
    for other in others:
        if other.path == name:
            return not declared or not _declared(other) or bool(declared & _declared(other))
        if name in earlier_names(other.path) and declared & _declared(other):
            return True
    return False


def _declared(file: Content) -> set[str]:
    return set(_TOP_LEVEL_NAME.findall(file.text))


def _refers_to(file: Content, name: str) -> bool:
    """As a Makefile, an #include or a Python import does."""
    module = re.escape(name.removesuffix(".py"))
    is_imported = name.endswith(".py") and re.search(rf"^(?:import|from) {module}\b", file.text, re.M) is not None
    return is_imported or names_file(file.text, name)


def _replaces_archive(later: Sequence[Content], earlier: Sequence[Content]) -> bool:
    """hw-1.zip replaces hw.zip if they hold some of the same files. part-2.zip never replaces part-1.zip."""
    is_numbered_copy = earlier[0].upload in earlier_names(later[0].upload)
    return is_numbered_copy and not {file.path for file in later}.isdisjoint(file.path for file in earlier)
