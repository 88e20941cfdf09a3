"""The file beside a control class that keeps what `questioner learn` found, from one build to the next."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Literal

from pydantic import ValidationError

from questioner.model.data import Data
from questioner.model.errors import QuestionerError
from questioner.model.interface import Interface
from questioner.model.migration import in_pythons_terms
from questioner.model.plan import Case
from questioner.model.question import Question
from questioner.model.shapes import MemberShape

SUFFIX = ".learned"


class LearnedCase(Data):
    """A case numbers its operations and generators, so it comes with their names as they were then."""

    operations: tuple[str, ...]
    generators: tuple[str, ...]
    case: Case
    format: Literal[1] = 1


def path_beside(control: str) -> str:
    return str(PurePath(control).with_suffix(SUFFIX))


def line_for(case: Case, interface: Interface) -> str:
    operations, generators = _names(interface)
    return LearnedCase(operations=operations, generators=generators, case=case).model_dump_json() + "\n"


def read_cases(text: str, question: Question) -> Iterator[tuple[int, Case | None]]:
    """By line. None is a case of members that the question no longer has."""
    operations, generators = _names(question.interface)
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield number, _renumbered(_entry(line, question), operations, generators)
            except (ValidationError, IndexError) as error:
                raise Damaged(number) from error


class Damaged(QuestionerError):
    def __init__(self, line: int) -> None:
        super().__init__("`questioner learn` did not write this line. Restore it, or delete it.")
        self.line = line


def _entry(line: str, question: Question) -> LearnedCase:
    entry = LearnedCase.model_validate_json(line)
    if question.platform != "python":
        return entry
    return LearnedCase.model_validate_json(in_pythons_terms(entry.model_dump_json()))


def _names(interface: Interface) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return (
        tuple(_name_of(operation.shape) for operation in interface.operations),
        tuple(generator.member.name for generator in interface.generators),
    )


def _renumbered(entry: LearnedCase, operations: Sequence[str], generators: Sequence[str]) -> Case | None:
    steps = entry.case.steps
    draws = any(value.is_drawn for step in steps for value in step.values())
    if (draws and entry.generators != generators) or any(
        entry.operations[s.operation] not in operations for s in steps
    ):
        return None
    renumbered = (step._replace(operation=operations.index(entry.operations[step.operation])) for step in steps)
    return entry.case._replace(steps=tuple(renumbered))


def _name_of(method: MemberShape) -> str:
    return method.name + method.descriptor + (f"/{len(method.parameters)}" if method.omitted else "")
