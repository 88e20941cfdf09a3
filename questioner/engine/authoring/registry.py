"""How each platform's questions are read."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from questioner.engine.authoring.jvm import question_files as jvm
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.authoring.python import question_files as python
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.authoring.question_files import PackageFiles, QuestionFiles
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.execution.runtime import Environment
from questioner.model.jobs import BuildJob
from questioner.model.languages import SUFFIXES, Platform, platform_of


class Authoring(NamedTuple):
    parse: Callable[[str, str, Environment], SourceFile]
    read_files: Callable[[BuildJob, PackageFiles, Environment], QuestionFiles[SourceFile]]


_BY_PLATFORM: dict[Platform, Authoring] = {
    "jvm": Authoring(JvmFile.parse, jvm.read_question_files),
    "python": Authoring(PythonFile.parse, python.read_question_files),
}


def authoring_for(path: str) -> Authoring:
    return _BY_PLATFORM[platform_of(SUFFIXES[PurePath(path).suffix.lower()])]
