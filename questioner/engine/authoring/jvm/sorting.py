"""Tells what each Java or Kotlin file beside a control class is for."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.authoring.annotations import VARIANTS, annotations_of
from questioner.engine.authoring.jvm.cleaning import AUTHOR_API
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.authoring.question_files import PackageFiles
from questioner.engine.description.asked_classes import asks_for_class, asks_for_method
from questioner.engine.execution.runtime import Environment
from questioner.model.languages import holds_tests, language_of
from questioner.model.results import Remark

_NOT_IN_THE_BANK = ("java.", "javax.", "kotlin.", *AUTHOR_API)
_SUPERTYPE_ROLES = ("extends_clause", "implements_clause", "supertypes")


class SortedFiles(NamedTuple):
    control: JvmFile
    """With the other files of the solution joined onto it, as they are onto each variant."""
    variants: list[JvmFile]
    common: list[JvmFile]
    notes: list[Remark]


def sort_files(
    control: JvmFile, files: list[JvmFile], package_files: PackageFiles, environment: Environment
) -> SortedFiles:
    found = _sorted_by_purpose(control, files, environment)
    found.common.extend(_from_imported_packages(found, package_files, environment))
    _require_distinct_names([found.control, *found.common])
    return found


def without_helpers(common: Sequence[JvmFile], control: JvmFile, known: Collection[str]) -> list[JvmFile]:
    """A helper is a file beside the control class to which no `known` name leads."""
    folder, names = PurePath(control.path).parent, set(known)
    helpers = [file for file in common if PurePath(file.path).parent == folder]
    names.update(name for file in common if file not in helpers for name in _mentioned(file))
    while found := [file for file in helpers if _is_led_to(file, names)]:
        helpers = [file for file in helpers if file not in found]
        names.update(name for file in found for name in (*_names(file), *_mentioned(file)))
    return [file for file in common if file not in helpers]


def _sorted_by_purpose(control: JvmFile, files: list[JvmFile], environment: Environment) -> SortedFiles:
    folder = PurePath(control.path).parent
    beside = [
        file
        for file in files
        if not holds_tests(file.path, file.tree.text)
        if PurePath(file.path).parent == folder and file.package == control.package
        if not file.annotations.keys() & set(VARIANTS)
    ]
    parts = _parts_of_the_solution(control, beside)
    solution_names = {name for file in (control, *parts) for name in _names(file)}
    given = [file for file in beside if file not in parts and _could_be_common(file, control)]
    given = _without_stray_kotlin(given, control, [*parts, *(file for file in files if file not in beside)])
    found = SortedFiles(control.joined(parts, environment), [], [], [])
    for file in files:
        if file.annotations.keys() & set(VARIANTS):
            file.require_valid_syntax()
            missing = [part for part in parts if part.language is file.language and not _names(part) & _names(file)]
            found.variants.append(file.joined(missing, environment))
        elif file in given and not _mentioned(file) & solution_names:
            file.require_valid_syntax()
            found.common.append(file)
        elif file not in parts:
            reason = "it has no @AlsoCorrect, @Incorrect or @Starter, and is not common code beside the control class"
            if holds_tests(file.path, file.tree.text):
                reason = f"tests must be in {control.language.name.title()}, as the solution is"
            if file.tree.faults and re.search("@(file:)?(AlsoCorrect|Incorrect|Starter|StudentWrites)", file.tree.text):
                file.require_valid_syntax()
            found.notes.append(file.remark("ignored", f"This file is not used: {reason}."))
    return found


def _parts_of_the_solution(control: JvmFile, beside: list[JvmFile]) -> list[JvmFile]:
    """Those that students are asked for, and those that cannot be given because they need what students write."""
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


def _is_asked_for(declaration: Node, control: JvmFile) -> bool:
    """To implement an interface is not to write it."""
    is_concrete = declaration.kind != "interface" and "abstract" not in declaration.keywords
    is_marked = "StudentWrites" in annotations_of(declaration)
    own = {each.name for each in declaration.all("members") if each.kind == "method" and each.get("body")}
    own -= {each.name for each in control.tree.find("method")}
    is_to_be_completed = any(asks_for_method(control.description, each) for each in own)
    return is_marked or is_to_be_completed or (is_concrete and asks_for_class(control.description, declaration.name))


def _names(file: JvmFile) -> set[str]:
    """Of its types, and of the functions and properties that Kotlin lets it offer to other files."""
    members = (node for node in file.tree.root.all("members") if node.kind in ("method", "variable"))
    offered = (node for node in members if "private" not in node.keywords and node.name != "main")
    return {node.name for node in (*file.types, *offered)}


def _mentioned(file: JvmFile) -> set[str]:
    declarations, uses = [*TYPE_DECLARATIONS], ["identifier", "type"]
    if file.language.name == "kotlin":  # What looks like a member may be an extension from another file.
        declarations += ("method", "variable")
        uses += ("select", "member_reference", "binary")
    return {node.name for node in file.tree.find(*uses)} - {node.name for node in file.tree.find(*declarations)}


def _supertypes(file: JvmFile) -> set[str]:
    clauses = (each for node in file.types for role in _SUPERTYPE_ROLES for each in node.all(role))
    return {node.name for clause in clauses for node in clause.walk("identifier", "type")}


def _is_led_to(file: JvmFile, names: set[str]) -> bool:
    """An answer may meet any kind of a type that it knows, and must throw what the solution throws."""
    parents = _supertypes(file)
    is_thrown = any(each.endswith(("Exception", "Error")) for each in parents)
    declared = _names(file) | {node.name for node in file.tree.find(*TYPE_DECLARATIONS)}
    return is_thrown or not names.isdisjoint(declared | parents)


def _could_be_common(file: JvmFile, control: JvmFile) -> bool:
    """Rules out the trial submissions that authors keep beside a question."""
    names = _names(file)
    is_named = PurePath(file.path).stem in names or not file.tree.faults
    return _can_use(control, file.path) and bool(names) and is_named and control.class_name not in names


def _can_use(control: JvmFile, path: str) -> bool:
    """A Java question must be graded without starting Kotlin's compiler."""
    return language_of(path) in ("java", control.language.name)


def _without_stray_kotlin(given: list[JvmFile], control: JvmFile, users: Sequence[JvmFile]) -> list[JvmFile]:
    """A trial in Kotlin may declare any name, so a file must be used or described, and repeat none of the solution."""
    kotlin = [file for file in given if file.language.name == "kotlin"]
    candidates = [file for file in kotlin if not _names(file) & _names(control)]
    known = set(re.findall(r"\w+", control.description)).union(*map(_mentioned, (control, *users)))
    needed = without_helpers(candidates, control, known)
    return [file for file in given if file not in kotlin or file in needed]


def _from_imported_packages(found: SortedFiles, package_files: PackageFiles, environment: Environment) -> list[JvmFile]:
    pending = [found.control, *found.variants, *found.common]
    imported, seen = [], {found.control.package}
    for importer in pending:
        for name in importer.imports:
            package = name.rpartition(".")[0]
            if package in seen or name.startswith(("static ", *_NOT_IN_THE_BANK)):
                continue
            seen.add(package)
            for path, text in sorted(package_files(package).items()):
                if not _can_use(found.control, path):
                    continue
                file = JvmFile.parse(path, text, environment)
                if file.package == package and not file.annotations.keys() & {"Correct", *VARIANTS}:
                    file.require_valid_syntax()
                    imported.append(file)
                    pending.append(file)
    return imported


def _require_distinct_names(files: Sequence[JvmFile]) -> None:
    owners: dict[str, JvmFile] = {}
    for file in files:
        for node in file.types:
            if (other := owners.setdefault(node.name, file)) is not file:
                message = (
                    f"{other.path} declares {node.name} too, and a question's code shares one package. Rename one."
                )
                raise file.problem("structure", message, node)
