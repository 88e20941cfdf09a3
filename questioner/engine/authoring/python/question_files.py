"""The files of a question that is written in Python, sorted into control file, other answers and given code."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from mutators.syntax import Edit, Span, deletion
from questioner.engine.authoring.annotations import VARIANTS, annotations_of
from questioner.engine.authoring.author_tests import tests_among
from questioner.engine.authoring.python import operations
from questioner.engine.authoring.python.asked_code import Asked
from questioner.engine.authoring.python.cleaning import PythonCleaned, as_given, for_the_host, solution_in
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.authoring.python.starter import starter_for
from questioner.engine.authoring.question_files import Design, PackageFiles, QuestionFiles
from questioner.engine.authoring.settings import read_settings
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.execution.python.outlining import name_of, target_of
from questioner.engine.execution.python.runtime import PythonRuntime
from questioner.engine.execution.runtime import Environment, Program, Runtime
from questioner.engine.languages.python.names import Declaration
from questioner.engine.languages.python.top_level import does_something
from questioner.model.jobs import BuildJob
from questioner.model.languages import LanguageName, Source
from questioner.model.question import Template
from questioner.model.results import Remark

_GIVEN_PART = "given_classes.py"


@dataclass(frozen=True, kw_only=True)
class PythonFiles(QuestionFiles[PythonFile]):
    asked: Asked

    @property
    def control_source(self) -> Source:
        return Source(self.control.name, for_the_host(self.control, self.asked))

    @property
    def common_sources(self) -> tuple[Source, ...]:
        return tuple(map(self._source, self.common))

    def given_sources(self, known: Collection[str]) -> tuple[Source, ...]:
        """Of a module that is not itself named, only the members that are, and what other given code needs."""
        names, given = set(known), list[PythonFile]()
        for file in reversed(self.common):
            is_whole = file.path == self.control.path or PurePath(file.path).stem in known
            part = file if is_whole else as_given(file, names.intersection(_names_declared_in(file)))
            if is_whole or any(_names_declared_in(part)):
                given.insert(0, part)
                names.update(re.findall(r"\w+", part.tree.text))
        return tuple(map(self._source, given))

    @cached_property
    def answers(self) -> Mapping[SourceFile, PythonCleaned]:
        return {file: PythonCleaned(file, self.asked) for file in (self.control, *self.variants)}

    def template(self, language: LanguageName, extra_imports: Sequence[str]) -> Template:
        return Template()

    def usual_starter(self, language: LanguageName) -> str | None:
        return starter_for(self.asked)

    def read_design(self, control: Program, reference: Program, runtime: Runtime) -> Design:
        """Compiled Python has no types, so the hints are read from a run of the control file."""
        return operations.read_design(self, self.asked, PythonRuntime(runtime.environment))

    def _source(self, file: PythonFile) -> Source:
        return Source(_GIVEN_PART if file.path == self.control.path else file.name, file.tree.text)


def read_question_files(job: BuildJob, package_files: PackageFiles, environment: Environment) -> PythonFiles:
    whole = PythonFile.parse(job.path, job.files[job.path])
    _require_one_question(whole)
    control = whole.edited(_answers_in(whole))
    if not control.description:
        raise control.problem("description", "Describe the question in a docstring at the top of the file.", line=1)
    asked = Asked(control)
    settings, notes = read_settings(control, by_name=True)
    notes += () if asked.is_script else _about_top_level(control, asked)
    variants = list(_variants(whole, asked))
    paths = [path for path in sorted(job.files) if path != job.path and path.lower().endswith(".py")]
    tests = tests_among(job)
    others = [PythonFile.parse(path, job.files[path]) for path in paths if path not in tests]
    imported = _imported_modules(control, others)
    common = [as_given(file, list(_names_declared_in(file))) for file in imported]
    for file in (each for each in others if each not in imported):
        variants += (found := _variants_beside(file, asked))
        if not found and file.name != "__init__.py":
            reason = "it has no @also_correct, @incorrect or @starter, and the question does not import it"
            notes.append(file.remark("ignored", f"This file is not used: {reason}."))
    return PythonFiles(
        control=control,
        variants=variants,
        common=[*common, _given_part(asked)] if asked.given else common,
        tests=tests,
        settings=settings,
        kind="class" if isinstance(asked.subject, ast.ClassDef) else "method",
        class_name=asked.subject.name if asked.subject else "main",
        notes=notes,
        asked=asked,
    )


def _require_one_question(whole: PythonFile) -> None:
    whole.require_valid_syntax()
    if len(marked := [node for node in whole.tree.find("annotation") if node["annotation_type"].name == "Correct"]) > 1:
        message = (
            "A file is one question, so only one thing in it can have @correct. Name the others in the description."
        )
        raise whole.problem("structure", message, marked[1])
    if "Correct" not in whole.annotations:
        raise whole.problem("structure", "Put @correct on a function or class at the top level of the file.", marked[0])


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


def _variants_beside(file: PythonFile, asked: Asked) -> list[PythonFile]:
    if any(mark in file.tree.text for mark in ("@incorrect", "@also_correct", "@starter")):
        file.require_valid_syntax()
    return list(_variants(file, asked))


def _imported_modules(control: PythonFile, files: Sequence[PythonFile]) -> list[PythonFile]:
    """They are given to students. Each comes before the one that imports it."""
    folder = PurePath(control.path).parent
    beside = {PurePath(each.path).stem: each for each in files if PurePath(each.path).parent == folder}
    found = [control]
    for importer in found:
        found += [beside.pop(name) for name in _imported_by(importer) if name in beside]
    modules = list(reversed(found[1:]))
    for file in modules:
        file.require_valid_syntax()
    return modules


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
