"""What a student handed in, as the whole files that a compiler takes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from mutators.syntax import Fault, Node
from questioner.engine.execution.runtime import Environment
from questioner.model.interface import Kind
from questioner.model.languages import Source
from questioner.model.question import Template

OBJECT_METHODS = ("toString", "equals", "hashCode")
"""A class is always welcome to have these."""
Form = Literal["file", "members", "statements"]
FORMS: dict[Kind, Form] = {"class": "file", "method": "members", "snippet": "statements"}


def is_special(method: str) -> bool:
    """As Python's `__repr__` is."""
    return method.startswith("__") and method.endswith("__")


class AssemblySpec(NamedTuple):
    """What a language must know to turn a submission into whole files."""

    form: Form
    """The one that the question asks for."""
    class_name: str
    method_names: frozenset[str]
    template: Template
    environment: Environment
    asked_names: frozenset[str] = frozenset()
    """Of every class and member that the question's design has."""
    wants_recursion: bool = False
    parent: str | None = None
    """A class for the submission's classes to extend."""
    given_names: frozenset[str] = frozenset()
    """Classes that we supply, such as common code. The student's copies of them are dropped."""
    given_statics: Mapping[str, Sequence[str]] = {}
    """For tests, the static members of each class that they may import them from."""
    top_level_names: frozenset[str] = frozenset()
    """Of the functions and classes that a Python answer must have."""
    has_state: bool = True
    """Whether the question is about objects or static state, so that any method of its classes is part of them."""
    runs_trials: bool = False
    """Whether a Python answer's own calls of those are run as it is imported, where they could change what it does."""
    supplied: tuple[Source, ...] = ()
    """Each is named for a given type, and joins an answer that does not declare that."""
    file_stem: str = "Submission"
    """Kotlin names a class after each file, so programs that are loaded together need different ones."""


class Place(NamedTuple):
    file: str | None
    """Named only in a submission of several files."""
    line: int
    code: str

    def __str__(self) -> str:
        return f"line {self.line}" + (f" of {self.file}" if self.file else "")


@dataclass(frozen=True)
class Unit:
    """One of the student's files, and the whole file that the compiler gets for it."""

    text: str
    source: Source
    code: Sequence[Node] = ()
    """The declarations or statements that the student wrote, on the lines where they wrote them."""
    removed: frozenset[Node] = frozenset()
    lines_added: int = 0
    label: str | None = None
    form: Form = "file"
    header_end: int = 0
    """Where the package line and imports end in `text`."""

    def walk(self, *kinds: str) -> Iterator[Node]:
        return (node for top in self.code for node in top.walk(*kinds, skipping=self.removed))

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.rstrip().split("\n")

    def place(self, line: int) -> Place | None:
        """Where a line of the compiled file is in the student's text, unless it is the template's."""
        own, lines = line - self.lines_added, self._lines
        return Place(self.label, own, lines[own - 1].strip()) if 1 <= own <= len(lines) else None


class NotRun(NamedTuple):
    """A top-level statement."""

    file: str | None
    line: int
    fault: str | None
    """What it does, as in "reads input", if it is left out for that and not because the answer has no need of it."""


class Assembly(NamedTuple):
    units: Sequence[Unit]
    not_run: Sequence[NotRun] = ()
    has_trials: bool = False
    """Some that are not run look like trials of the answer, but could change what it does."""
    supplied: Sequence[Source] = ()
    replaced: frozenset[str] = frozenset()
    """The given classes of which the student handed in a copy."""

    @property
    def sources(self) -> list[Source]:
        return [*(unit.source for unit in self.units), *self.supplied]

    def walk(self, *kinds: str) -> Iterator[Node]:
        return (node for unit in self.units for node in unit.walk(*kinds))

    def place(self, file: str | None, line: int) -> Place | None:
        return next((unit.place(line) for unit in self.units if unit.source.name == file), None)


class Unparsable(Exception):
    """The faults' lines are those of `assembly`."""

    def __init__(self, faults: Sequence[Fault], unit: Unit) -> None:
        super().__init__(faults[0].message)
        last_line = unit.text.rstrip().count("\n") + 1
        self.faults = [each._replace(file=unit.source.name, line=min(each.line, last_line)) for each in faults]
        self.assembly = Assembly([unit])


class WrongShape(Exception):
    """A submission parses or compiles, but is not what the question asks for."""

    def __init__(self, message: str, file: str | None = None, line: int = 0) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
