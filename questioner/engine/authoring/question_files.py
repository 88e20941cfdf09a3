"""Sorts a question's files into control class, variants and common code, and reads its settings."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Protocol

from pydantic import ValidationError
from slugify import slugify

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.authoring.annotations import VARIANTS, annotations_of
from questioner.engine.authoring.jvm.cleaning import AUTHOR_API, Cleaned, unpackaged
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.description.asked_classes import asks_for_class
from questioner.engine.execution.runtime import Environment
from questioner.model.interface import Kind
from questioner.model.jobs import BuildJob
from questioner.model.languages import SUFFIXES, Source
from questioner.model.question import SLUG, Template
from questioner.model.results import Remark
from questioner.model.settings import MEANINGLESS_SETTINGS, Settings, explain_invalid

PackageFiles = Callable[[str], Mapping[str, str]]
"""The bank's files, by path, that may belong to a package."""

_NOT_IN_THE_BANK = ("java.", "javax.", "kotlin.", *AUTHOR_API)
_MAX_SLUG = 100
_SUPERTYPE_ROLES = ("extends_clause", "implements_clause", "supertypes")


class Answer(Protocol):
    """An author's file without what is meant only for the build."""

    @property
    def file(self) -> SourceFile: ...

    @property
    def text(self) -> str: ...

    def handed_in(self, kind: Kind) -> str: ...

    def shown(self, kind: Kind, supplied_imports: Collection[str] = ()) -> str: ...

    def template(self, kind: Kind, extra_imports: Sequence[str]) -> Template: ...


@dataclass
class QuestionFiles:
    """Everything that the author wrote for one question."""

    control: SourceFile
    settings: Settings
    kind: Kind
    variants: list[SourceFile] = field(default_factory=list)
    common: list[SourceFile] = field(default_factory=list)
    templates: dict[str, str] = field(default_factory=dict)
    """The text of each .hbs file, by path."""
    notes: list[Remark] = field(default_factory=list)

    @property
    def slug(self) -> str:
        return slug_of(self.control)

    @property
    def class_name(self) -> str:
        return self.control.subject.name or re.sub(r"\W|^(?=\d)", "_", PurePath(self.control.path).stem)

    @property
    def packages(self) -> set[str]:
        return {file.package for file in (self.control, *self.common)}

    def cleaned(self, file: SourceFile) -> Answer:
        return self.taken_apart(file)

    def taken_apart(self, file: SourceFile) -> Cleaned:
        return Cleaned(file, self.packages, is_excerpt=self.control.snippet is not None)

    def usual_starter(self, reference: SourceFile) -> str | None:
        """What students start from if the author gives nothing."""
        return None

    def source(self, file: SourceFile) -> Source:
        # Otherwise top-level functions would end up in a class whose name no student should have to know.
        names_class = f'@file:JvmName("{self.class_name}") ' if file is self.control and not file.subject.parent else ""
        return Source(file.name, names_class + unpackaged(file, self.packages))

    def given(self, known: Collection[str]) -> list[SourceFile]:
        """The common code, less the solution's helpers: files beside it to which no `known` name leads."""
        folder, names = PurePath(self.control.path).parent, set(known)
        helpers = [file for file in self.common if PurePath(file.path).parent == folder]
        names.update(name for file in self.common if file not in helpers for name in _mentioned(file))
        while found := [file for file in helpers if _is_led_to(file, names)]:
            helpers = [file for file in helpers if file not in found]
            names.update(name for file in found for name in (*_names(file), *_mentioned(file)))
        return [file for file in self.common if file not in helpers]

    def relocated(self, remark: Remark) -> Remark:
        """About the file and line that the author wrote, where that was joined onto another."""
        file = next((file for file in (self.control, *self.variants) if file.path == remark.file), None)
        if file is None or not file.appended or remark.line is None:
            return remark
        path, line = file.locate(remark.line)
        waiver = remark.waiver and remark.waiver.model_copy(update={"line": file.locate(remark.waiver.line)[1]})
        return remark.model_copy(update={"file": path, "line": line, "waiver": waiver})

    def annotated(self, name: str) -> list[SourceFile]:
        return [file for file in self.variants if name in file.annotations]


def slug_of(control: SourceFile) -> str:
    correct = control.annotations["Correct"]
    slug = str(correct.get("path", default="")) or slugify(str(correct.get("name", default="")), max_length=_MAX_SLUG)
    if not re.fullmatch(SLUG, slug):
        needs = "a `name` with letters or digits in it, or a `path` of letters, digits and hyphens"
        message = f"{control.terms.correct} needs {needs}."
        raise control.problem("settings", message, correct.node)
    return slug


def read_question_files(job: BuildJob, package_files: PackageFiles, environment: Environment) -> QuestionFiles:
    path, files = job.path, job.files
    control = SourceFile.parse(path, files[path], environment)
    control.require_valid_syntax()
    if clash := control.annotations.keys() & set(VARIANTS):
        raise control.problem("structure", f"A class cannot be both @Correct and @{min(clash)}.", control.subject)
    if not control.description:
        message = "Describe the question in a /* block comment */ just before the class and its annotations."
        raise control.problem("description", message, control.subject)
    if control.snippet and "Wrap" in control.annotations:
        raise control.problem(
            "structure", "Use either @Wrap or TEMPLATE_START, not both.", control.annotations["Wrap"].node
        )
    settings, notes = read_settings(control)
    authored = QuestionFiles(control, settings, _kind(control), notes=notes)
    authored.templates = {name: text for name, text in files.items() if name.endswith(".hbs")}
    others = [other for other in sorted(files) if other != path and PurePath(other).suffix.lower() in SUFFIXES]
    parsed = (SourceFile.parse(other, files[other], environment) for other in others)
    _sort_files(authored, [file for file in parsed if file.subject.name not in job.rivals], environment)
    _add_imported_packages(authored, package_files, environment)
    _require_distinct_names(authored)
    return authored


def _kind(control: SourceFile) -> Kind:
    if control.snippet is None:
        return "method" if "Wrap" in control.annotations else "class"
    is_in_a_method = any(node.span.holds(control.snippet[0]) for node in control.tree.find("method"))
    return "snippet" if is_in_a_method else "method"


def read_settings(control: SourceFile, *, by_name: bool = False) -> tuple[Settings, list[Remark]]:
    """With `by_name`, they are spelled in Python's way."""
    correct = control.annotations["Correct"]
    arguments = correct.arguments
    notes = [
        control.remark("setting", f"`{name}` has no effect: {reason}.", correct.node)
        for name, reason in MEANINGLESS_SETTINGS.items()
        if arguments.pop(name, None) is not None
    ]
    try:
        settings = Settings.model_validate(arguments, by_name=by_name)
    except ValidationError as error:
        known = [name if by_name else info.alias or name for name, info in Settings.model_fields.items()]
        raise control.problem(
            "settings", f"In {control.terms.correct}: {explain_invalid(error, known)}", correct.node
        ) from None
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", settings.author):
        raise control.problem(
            "settings", f"In {control.terms.correct}: `author` must be an email address.", correct.node
        )
    return settings, notes


def _sort_files(authored: QuestionFiles, files: list[SourceFile], environment: Environment) -> None:
    control = authored.control
    folder = PurePath(control.path).parent
    beside = [
        file
        for file in files
        if PurePath(file.path).parent == folder and file.package == control.package
        if not file.annotations.keys() & set(VARIANTS)
    ]
    parts = _parts_of_the_solution(authored, beside)
    solution_names = {node.name for file in (control, *parts) for node in file.types}
    given = [file for file in beside if file not in parts and _could_be_common(file, authored)]
    authored.control = control.joined(parts, environment)
    for file in files:
        if file.annotations.keys() & set(VARIANTS):
            file.require_valid_syntax()
            missing = [part for part in parts if part.language is file.language and not _names(part) & _names(file)]
            authored.variants.append(file.joined(missing, environment))
        elif file in given and not _mentioned(file) & solution_names:
            file.require_valid_syntax()
            authored.common.append(file)
        elif file not in parts:
            reason = "it has no @AlsoCorrect, @Incorrect or @Starter, and is not common code beside the control class"
            if file.tree.faults and re.search("@(file:)?(AlsoCorrect|Incorrect|Starter|StudentWrites)", file.tree.text):
                file.require_valid_syntax()
            authored.notes.append(file.remark("ignored", f"This file is not used: {reason}."))


def _parts_of_the_solution(authored: QuestionFiles, beside: list[SourceFile]) -> list[SourceFile]:
    """Those that students are asked for, and those that cannot be given because they need what students write."""
    control = authored.control
    candidates = [file for file in beside if file.language is control.language and not file.tree.faults]
    candidates = [file for file in candidates if _names(file) and not _names(file) & _names(control)]
    parts = [file for file in candidates if any(_is_asked_for(node, control) for node in file.types)]
    described = set(re.findall(r"\w+", control.description))
    while True:
        declared = {name for file in (control, *parts) for name in _names(file)}
        wanted = described.union(*map(_mentioned, (control, *parts)))
        more = [
            file
            for file in candidates
            if file not in parts and _mentioned(file) & declared
            if _names(file) & wanted or _supertypes(file) & declared
        ]
        if not more:
            return sorted(parts, key=lambda file: file.path)
        parts += more


def _is_asked_for(declaration: Node, control: SourceFile) -> bool:
    """To implement an interface is not to write it."""
    is_concrete = declaration.kind != "interface" and "abstract" not in declaration.keywords
    is_marked = "StudentWrites" in annotations_of(declaration)
    return is_marked or (is_concrete and asks_for_class(control.description, declaration.name))


def _names(file: SourceFile) -> set[str]:
    return {node.name for node in file.types}


def _mentioned(file: SourceFile) -> set[str]:
    declared = {node.name for node in file.tree.find(*TYPE_DECLARATIONS)}
    return {node.name for node in file.tree.find("identifier", "type")} - declared


def _supertypes(file: SourceFile) -> set[str]:
    clauses = (each for node in file.types for role in _SUPERTYPE_ROLES for each in node.all(role))
    return {node.name for clause in clauses for node in clause.walk("identifier", "type")}


def _is_led_to(file: SourceFile, names: set[str]) -> bool:
    """An answer may meet any kind of a type that it knows, and must throw what the solution throws."""
    parents = _supertypes(file)
    is_thrown = any(each.endswith(("Exception", "Error")) for each in parents)
    return is_thrown or not names.isdisjoint({node.name for node in file.tree.find(*TYPE_DECLARATIONS)} | parents)


def _could_be_common(file: SourceFile, authored: QuestionFiles) -> bool:
    """Rules out the trial submissions that authors keep beside a question."""
    names = {node.name for node in file.types}
    is_named = PurePath(file.path).stem in names or not file.tree.faults
    return file.language.name == "java" and bool(names) and is_named and authored.class_name not in names


def _add_imported_packages(authored: QuestionFiles, package_files: PackageFiles, environment: Environment) -> None:
    pending = [authored.control, *authored.variants, *authored.common]
    seen = {authored.control.package}
    for importer in pending:
        for name in importer.imports:
            package = name.rpartition(".")[0]
            if package in seen or name.startswith(("static ", *_NOT_IN_THE_BANK)):
                continue
            seen.add(package)
            for path, text in sorted(package_files(package).items()):
                file = SourceFile.parse(path, text, environment)
                if file.package == package and not file.annotations.keys() & {"Correct", *VARIANTS}:
                    file.require_valid_syntax()
                    authored.common.append(file)
                    pending.append(file)


def _require_distinct_names(authored: QuestionFiles) -> None:
    owners: dict[str, SourceFile] = {}
    for file in (authored.control, *authored.common):
        for node in file.types:
            if (other := owners.setdefault(node.name, file)) is not file:
                message = (
                    f"{other.path} declares {node.name} too, and a question's code shares one package. Rename one."
                )
                raise file.problem("structure", message, node)
