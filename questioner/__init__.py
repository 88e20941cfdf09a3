"""Turns one annotated reference solution into an accurate autograder.

question = questioner.build("sample_questions/three_ints")
with questioner.Grader() as grader:
    result = grader.grade(question, source_text, language="java")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jvm_bridge.errors import SetupError
    from questioner.banks.builder import Builder, build
    from questioner.course.auditing.job import audit
    from questioner.course.regrading.job import regrade
    from questioner.homework import Sandbox, load_homework, run_homework
    from questioner.model.errors import BuildError, QuestionerError
    from questioner.model.question import Question, load
    from questioner.model.results import BuildReport, Failure, Finding, Result
    from questioner.workers.grader import Grader

# Imported on first use, so that `questioner --help` loads none of them.
_MODULES = {
    "BuildError": "questioner.model.errors",
    "BuildReport": "questioner.model.results",
    "Builder": "questioner.banks.builder",
    "Failure": "questioner.model.results",
    "Finding": "questioner.model.results",
    "Grader": "questioner.workers.grader",
    "Question": "questioner.model.question",
    "QuestionerError": "questioner.model.errors",
    "Result": "questioner.model.results",
    "Sandbox": "questioner.homework",
    "SetupError": "jvm_bridge.errors",
    "audit": "questioner.course.auditing.job",
    "build": "questioner.banks.builder",
    "load": "questioner.model.question",
    "load_homework": "questioner.homework",
    "regrade": "questioner.course.regrading.job",
    "run_homework": "questioner.homework",
}

__all__ = [
    "BuildError",
    "BuildReport",
    "Builder",
    "Failure",
    "Finding",
    "Grader",
    "Question",
    "QuestionerError",
    "Result",
    "Sandbox",
    "SetupError",
    "audit",
    "build",
    "load",
    "load_homework",
    "regrade",
    "run_homework",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'questioner' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)
