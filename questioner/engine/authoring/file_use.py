"""Finds the files that a solution opens, so that the tests can provide them."""

import re

from mutators.syntax import SyntaxTree
from questioner.engine.description.displays import file_names_in
from questioner.engine.inputs.read_calls import Reading, file_arguments, items_in
from questioner.model.interface import Interface
from questioner.model.operations import FILES, Operation
from questioner.model.shapes import CONSTRUCTOR, STRING, Facts, LibraryUse

_OWNERS = re.compile(r"java\.io\.File(?!NotFound)\w*|java\.nio\.file\.(?:Files|Paths?)|kotlin\.io\.FilesKt|pathlib")
_PATH_TYPES = ("java.io.File", "java.nio.file.Path")


def uses_files(facts: Facts) -> bool:
    return any(map(_opens_a_file, facts.references))


def _opens_a_file(use: LibraryUse) -> bool:
    if use.owner.startswith("java.io.Print"):
        return use.name == CONSTRUCTOR and "(Ljava/lang/String;" in use.descriptor
    return _OWNERS.fullmatch(use.owner) is not None or (use.owner, use.name) == ("builtins", "open")


def with_files(interface: Interface, tree: SyntaxTree, description: str) -> Interface:
    """A solution that opens files needs some, whether or not the author said so. An instance keeps its own."""
    operations = list(interface.operations)
    if not interface.has_files:
        operations = [each.model_copy(update={"reads_files": not each.needs_receiver}) for each in operations]
    names: list[str] = []
    if not any(each.type == FILES for each in interface.type_generators):
        operations = [_with_file_names(each, tree) for each in operations]
        names = [
            *_literal_names(tree),
            *_typed_names(tree, description),
            *(name for each in operations for name in each.domain.file_names.values()),
        ]
    return interface.model_copy(update={"operations": tuple(operations), "file_names": tuple(dict.fromkeys(names))})


def _literal_names(tree: SyntaxTree) -> list[str]:
    """Those that it opens, and constants that look like more."""
    opened = [node.name for node in file_arguments(tree) if node.kind == "string_literal"]
    alike = [node.name for node in tree.find("string_literal") if re.fullmatch(r"[\w/-]+\.[a-z]{3}", node.name)]
    return [name for name in (*opened, *alike) if re.fullmatch(r"/?(?:\w[\w .-]*/)*\w[\w .-]*", name)]


def _typed_names(tree: SyntaxTree, description: str) -> list[str]:
    """Those that a user may give it."""
    is_asked_for = "file" in items_in(Reading.of(tree).script)
    return (file_names_in(description) or ["data.txt"]) if is_asked_for else []


def _with_file_names(operation: Operation, tree: SyntaxTree) -> Operation:
    opened = {node.name for node in file_arguments(tree) if node.kind == "identifier"}
    names = {
        position: f"{name}.txt"
        for position, (name, shape) in enumerate(zip(operation.parameter_names, operation.parameters, strict=False))
        if shape.name in _PATH_TYPES
        or (shape == STRING and (name in opened or re.search("(?i)file(?:_?name)?$|path$", name)))
    }
    return operation.with_domain(file_names=names, not_null=tuple(sorted({*operation.domain.not_null, *names})))
