"""How each platform's questions are read."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from questioner.engine.authoring import question_files
from questioner.engine.authoring.declared_constraints import Design
from questioner.engine.authoring.jvm import operations
from questioner.engine.authoring.python import operations as python_operations
from questioner.engine.authoring.python import question_files as python_question_files
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.authoring.question_files import PackageFiles, QuestionFiles
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.execution.runtime import Environment, Program, Runtime
from questioner.model.jobs import BuildJob
from questioner.model.languages import SUFFIXES, Platform, platform_of


class Authoring(NamedTuple):
    parse: Callable[[str, str, Environment], SourceFile]
    read_files: Callable[[BuildJob, PackageFiles, Environment], QuestionFiles]
    read_design: Callable[[QuestionFiles, Program, Program, Runtime], Design]
    """It is given the control file as written, and as cleaned."""


_BY_PLATFORM: dict[Platform, Authoring] = {
    "jvm": Authoring(SourceFile.parse, question_files.read_question_files, operations.read_design),
    "python": Authoring(PythonFile.parse, python_question_files.read_question_files, python_operations.read_design),
}


def authoring_for(path: str) -> Authoring:
    return _BY_PLATFORM[platform_of(SUFFIXES[PurePath(path).suffix.lower()])]
