"""Starts a bank: a project with one question, which an IDE, Maven and a CI workflow all build as it is."""

import shutil
import sys
from pathlib import Path

from slugify import slugify

from jvm_bridge.toolchain.jdk import find_jdk
from jvm_bridge.toolchain.toolchain import Toolchain
from questioner.banks.reading import SETTINGS_FILE
from questioner.banks.scaffolding import scaffold
from questioner.course.exports.own_wheel import write_wheel
from questioner.course.projects.writing import Dependency, pinned, pom, rendered, require_new, write_files
from questioner.model.languages import LanguageName

_RELEASE = 17
_ANNOTATIONS = Dependency("questioner", "annotations", "1", "system", "lib/annotations.jar")
_FOR_TESTS = ("assertj-core", "hamcrest", "junit", "junit-vintage-engine")


def scaffold_bank(folder: Path, kind: str, language: LanguageName, author: str) -> Path:
    """Returns the question's control file. The bank has a copy of Questioner, which is on no package index."""
    require_new(folder)
    is_python = language == "python"
    questions = "questions" if is_python else f"src/main/{language}"
    annotations = None if is_python else Toolchain(find_jdk()).api
    control = scaffold(folder / questions / "first", kind, language, author)
    python = "{}.{}".format(*sys.version_info)
    files = {
        SETTINGS_FILE: "# The settings of all the questions here.\n" + f"java_release = {_RELEASE}\n" * (not is_python),
        ".gitignore": "build/\ntarget/\n__pycache__/\n",
        ".github/workflows/build.yml": rendered(
            "build.yml", python=python, release=not is_python and _RELEASE, questions=questions
        ),
    }
    (folder / "lib").mkdir()
    write_wheel(folder / "lib")
    if annotations:
        shutil.copyfile(annotations, folder / _ANNOTATIONS.path)
        more = [_ANNOTATIONS, pinned("jakarta.validation-api"), *(pinned(each, "test") for each in _FOR_TESTS)]
        name = slugify(folder.resolve().name) or "bank"
        files["pom.xml"] = pom(name, _RELEASE, (), has_kotlin=language == "kotlin", more=more)
    write_files(folder, files)
    return control
