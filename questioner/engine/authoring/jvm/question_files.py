"""The files of a question that is written in Java or Kotlin."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from questioner.engine.authoring.annotations import VARIANTS, annotations_of
from questioner.engine.authoring.author_tests import names_used_by, tests_among
from questioner.engine.authoring.jvm import operations
from questioner.engine.authoring.jvm.cleaning import Cleaned, unpackaged
from questioner.engine.authoring.jvm.derived_operations import Compiled
from questioner.engine.authoring.jvm.sorting import sort_files, without_helpers
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.authoring.jvm.unasked_members import UnaskedMembers
from questioner.engine.authoring.problems import problem
from questioner.engine.authoring.question_files import Design, PackageFiles, QuestionFiles
from questioner.engine.authoring.settings import read_settings
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.domain.constraints import listed
from questioner.engine.execution.runtime import Environment, Program, Runtime
from questioner.model.interface import Kind
from questioner.model.jobs import BuildJob
from questioner.model.languages import SUFFIXES, LanguageName, Source, suffix_of
from questioner.model.question import Template
from questioner.model.shapes import CONSTRUCTOR


@dataclass(frozen=True, kw_only=True)
class JvmFiles(QuestionFiles[JvmFile]):
    templates: Mapping[str, str]
    """The text of each .hbs file, by path."""

    @property
    def control_source(self) -> Source:
        # Otherwise top-level functions would end up in a class whose name no student should have to know.
        names_class = "" if self.control.subject.parent else f'@file:JvmName("{self.class_name}") '
        return Source(self.control.name, names_class + unpackaged(self.control, self._packages))

    @property
    def common_sources(self) -> tuple[Source, ...]:
        return self._sources(self.common)

    def given_sources(self, known: Collection[str]) -> tuple[Source, ...]:
        return self._sources(without_helpers(self.common, self.control, known))

    @cached_property
    def answers(self) -> Mapping[SourceFile, Cleaned]:
        is_excerpt = self.control.snippet is not None
        control = Cleaned(self.control, self._packages, is_excerpt=is_excerpt, unused=self._unasked.unused)
        variants = ((file, Cleaned(file, self._packages, is_excerpt=is_excerpt)) for file in self.variants)
        return dict([(self.control, control), *variants])

    @cached_property
    def _unasked(self) -> UnaskedMembers:
        return UnaskedMembers(self.control, self.variants, names_used_by(self.tests))

    def template(self, language: LanguageName, extra_imports: Sequence[str]) -> Template:
        """The author's own .hbs file, if there is one for this language, says what surrounds an answer."""
        template = self._reference(language).template(self.kind, extra_imports)
        path = str(PurePath(self.control.path).with_name(f"{self.class_name}{suffix_of(language)}.hbs"))
        if path not in self.templates:
            return template
        before, *after = re.split(r"\{\{\{\s*contents\s*\}\}\}", self.templates[path])
        if len(after) != 1:
            raise problem("template", "A template needs the slot {{{ contents }}} exactly once.", path)
        return template.model_copy(update={"before": before.rstrip() or " ", "after": after[0].lstrip()})

    def usual_starter(self, language: LanguageName) -> str | None:
        return self._reference(language).stubs() if self.asks_for_starter else None

    def read_design(self, control: Program, reference: Program, runtime: Runtime) -> Design:
        if names := [
            f"`{each.name}`" if each.name != CONSTRUCTOR else "one constructor" for each in self._unasked.nodes
        ]:
            message = (
                f"Students need not write {listed(list(dict.fromkeys(names)), 'or')}, "
                "since the description does not ask for that. To require a member, name it there."
            )
            self.notes.append(self.control.remark("members", message, self._unasked.nodes[0]))
        code = Compiled(control.facts, reference.facts, runtime.common.facts)
        return operations.read_design(self, code, self._unasked)

    @property
    def _packages(self) -> set[str]:
        return {file.package for file in (self.control, *self.common)}

    def _sources(self, files: Sequence[JvmFile]) -> tuple[Source, ...]:
        return tuple(Source(file.name, unpackaged(file, self._packages)) for file in files)

    def _reference(self, language: LanguageName) -> Cleaned:
        return self.answers[self.solutions_in(language)[0]]


def read_question_files(job: BuildJob, package_files: PackageFiles, environment: Environment) -> JvmFiles:
    control = JvmFile.parse(job.path, job.files[job.path], environment)
    _require_a_question(control)
    settings, notes = read_settings(control)
    kind = _kind(control)
    paths = [path for path in sorted(job.files) if path != job.path and PurePath(path).suffix.lower() in SUFFIXES]
    tests = tests_among(job)
    others = (JvmFile.parse(path, job.files[path], environment) for path in paths if path not in tests)
    files = [file for file in others if file.subject.name not in job.rivals]
    found = sort_files(control, files, package_files, environment)
    return JvmFiles(
        control=found.control,
        variants=found.variants,
        common=found.common,
        tests=tests,
        settings=settings,
        kind=kind,
        class_name=control.class_name,
        notes=[*notes, *found.notes],
        templates={path: text for path, text in job.files.items() if path.endswith(".hbs")},
    )


def _require_a_question(control: JvmFile) -> None:
    control.require_valid_syntax()
    if clash := control.annotations.keys() & set(VARIANTS):
        raise control.problem("structure", f"A class cannot be both @Correct and @{min(clash)}.", control.subject)
    marked = [node for node in (control.subject, *control.marked_functions) if "Correct" in annotations_of(node)]
    if len(marked) > 1:
        raise control.problem("structure", "A file is one question, so it can have only one @Correct.", marked[1])
    if not control.description:
        what = "class" if control.subject.parent else "function"
        message = f"Describe the question in a /* block comment */ just before the {what} and its annotations."
        raise control.problem("description", message, control.subject)
    if control.snippet and "Wrap" in control.annotations:
        raise control.problem(
            "structure", "Use either @Wrap or TEMPLATE_START, not both.", control.annotations["Wrap"].node
        )


def _kind(control: JvmFile) -> Kind:
    if control.snippet is None:
        return "method" if "Wrap" in control.annotations else "class"
    is_in_a_method = any(node.span.holds(control.snippet[0]) for node in control.tree.find("method"))
    return "snippet" if is_in_a_method else "method"
