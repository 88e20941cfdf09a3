"""Sorts a Python question's files into control file, other answers and given code, and reads its settings."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from mutators.syntax import Edit, Span, deletion
from questioner.engine.authoring.annotations import VARIANTS, annotations_of
from questioner.engine.authoring.python.asked import Asked
from questioner.engine.authoring.python.cleaning import PythonCleaned, as_given, for_the_host, solution_in
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.authoring.python.starter import starter_for
from questioner.engine.authoring.question_files import PackageFiles, QuestionFiles, read_settings
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.execution.python.outlining import name_of, target_of
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.python.names import Declaration
from questioner.engine.languages.python.top_level import does_something
from questioner.model.interface import Kind
from questioner.model.jobs import BuildJob
from questioner.model.languages import Source
from questioner.model.results import Remark

_GIVEN_PART = "given_classes.py"


@dataclass
class PythonFiles(QuestionFiles):
    asked: Asked = field(kw_only=True)

    @property
    def class_name(self) -> str:
        """Of the marked class or function."""
        return self.asked.subject.name if self.asked.subject else "main"

    def cleaned(self, file: SourceFile) -> PythonCleaned:
        assert isinstance(file, PythonFile)
        return PythonCleaned(file, self.asked)

    def source(self, file: SourceFile) -> Source:
        if file is self.control:
            return Source(file.name, for_the_host(self.asked.file, self.asked))
        return Source(_GIVEN_PART if file.path == self.control.path else file.name, file.tree.text)

    def given(self, known: Collection[str]) -> list[SourceFile]:
        """Of a module that is not itself named, only the members that are, and what other given code needs."""
        names, given = set(known), list[SourceFile]()
        for file in reversed(self.common):
            assert isinstance(file, PythonFile)
            is_whole = file.path == self.control.path or PurePath(file.path).stem in known
            part = file if is_whole else as_given(file, names.intersection(_names_declared_in(file)))
            if is_whole or any(_names_declared_in(part)):
                given.insert(0, part)
                names.update(re.findall(r"\w+", part.tree.text))
        return given

    def usual_starter(self, reference: SourceFile) -> str | None:
        return starter_for(self.asked)


def read_question_files(job: BuildJob, package_files: PackageFiles, environment: Environment) -> PythonFiles:
    whole = PythonFile.parse(job.path, job.files[job.path])
    whole.require_valid_syntax()
    if len(marked := [node for node in whole.tree.find("annotation") if node["annotation_type"].name == "Correct"]) > 1:
        message = (
            "A file is one question, so only one thing in it can have @correct. Name the others in the description."
        )
        raise whole.problem("structure", message, marked[1])
    if "Correct" not in whole.annotations:
        raise whole.problem("structure", "Put @correct on a function or class at the top level of the file.", marked[0])
    control = whole.edited(_answers_in(whole))
    if not control.description:
        raise control.problem("description", "Describe the question in a docstring at the top of the file.", line=1)
    asked = Asked(control)
    settings, notes = read_settings(control, by_name=True)
    kind: Kind = "class" if isinstance(asked.subject, ast.ClassDef) else "method"
    authored = PythonFiles(control, settings, kind, notes=notes, asked=asked)
    authored.notes += () if asked.is_script else _about_top_level(control, asked)
    authored.variants += _variants(whole, asked)
    _sort_files(
        authored, {path: text for path, text in job.files.items() if path != job.path and path.lower().endswith(".py")}
    )
    if asked.given:
        authored.common.append(_given_part(asked))
    return authored


def _given_part(asked: Asked) -> PythonFile:
    return as_given(asked.file, [each.name for each in asked.given], asked.names)


def _about_top_level(control: PythonFile, asked: Asked) -> Iterator[Remark]:
    solution = solution_in(control, asked)
    remedy = 'If it is only a trial, put it under `if __name__ == "__main__":`.'
    for statement in (each for each in control.statements if each in solution.trials):
        message = f"This runs as the solution is imported, and must not change its answers. {remedy}"
        yield control.remark("top_level", message, line=statement.lineno)
    hosted = PythonFile.parse(control.path, for_the_host(control, asked))
    run = {each.lineno for file in (hosted, _given_part(asked)) for each in file.statements}
    idle = [each for each in control.statements if does_something(each) and each.lineno not in run]
    for statement in idle[:1]:
        more = f" Nor are {len(idle) - 1} more at the top level." if len(idle) > 1 else ""
        message = f"This statement is not run, since it cannot change what the solution does.{more}"
        yield control.remark("top_level", message, line=statement.lineno)


def _answers_in(file: PythonFile) -> list[Declaration]:
    return [each for each in file.declarations if file.marks_on(each) & set(VARIANTS)]


def _variants(file: PythonFile, asked: Asked) -> Iterator[PythonFile]:
    """Each marked function or class stands in for the one of its name, or else for the one that has @correct."""
    answers = _answers_in(file)
    if not answers and annotations_of(file.tree.root).keys() & set(VARIANTS):
        yield file
    for answer in answers:
        name = answer.name if answer.name in asked.names or asked.subject is None else asked.subject.name
        rivals = [each for each in file.declarations if each is not answer and (each in answers or each.name == name)]
        marks = [node for node in file.tree.find("annotation") if node["annotation_type"].name == "Correct"]
        yield file.edited(rivals, [*_renamed(file, answer, name), *(deletion(node.span) for node in marks)])


def _renamed(file: PythonFile, answer: Declaration, name: str) -> Iterator[Edit]:
    tree = file.tree
    for token in tree.tokens_in(tree.statements[answer].span):
        if tree.text_of(token) == answer.name and tree.text_of(Span(token.start - 1, token.start)) != ".":
            yield Edit(token, name)


def _sort_files(authored: PythonFiles, texts: Mapping[str, str]) -> None:
    """A module that the control file imports is given to students."""
    files = [PythonFile.parse(path, text) for path, text in sorted(texts.items())]
    beside = {
        PurePath(each.path).stem: each
        for each in files
        if PurePath(each.path).parent == PurePath(authored.control.path).parent
    }
    given = [authored.asked.file]
    for importer in given:
        given += [beside.pop(name) for name in _imported_by(importer) if name in beside]
    for file in reversed(given[1:]):
        file.require_valid_syntax()
        authored.common.append(as_given(file, list(_names_declared_in(file))))
    for file in (each for each in files if each not in given):
        if any(mark in file.tree.text for mark in ("@incorrect", "@also_correct", "@starter")):
            file.require_valid_syntax()
        variants = list(_variants(file, authored.asked))
        authored.variants += variants
        if not variants and file.name != "__init__.py":
            reason = "it has no @also_correct, @incorrect or @starter, and the question does not import it"
            authored.notes.append(file.remark("ignored", f"This file is not used: {reason}."))


def _imported_by(file: PythonFile) -> Iterator[str]:
    for node in ast.walk(file.tree.module):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.rpartition(".")[2]


def _names_declared_in(file: PythonFile) -> Iterator[str]:
    yield from (each.name for each in file.declarations)
    for each in file.statements:
        if isinstance(each, ast.Assign | ast.AnnAssign):
            name = name_of(target_of(each))
            yield from [name] if name.isupper() else []
