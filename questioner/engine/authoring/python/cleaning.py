"""Cuts the solution out of an author's Python file. Lines keep their numbers, so that remarks can point at them."""

import ast
import re
from collections.abc import Collection, Iterator

from mutators.syntax import Edit, deletion, edited
from questioner.engine.authoring.annotations import VARIANTS
from questioner.engine.authoring.python.asked_code import Asked
from questioner.engine.authoring.python.source_file import PythonFile
from questioner.engine.execution.python.instrumenting import Function
from questioner.engine.languages.python.assembly import without
from questioner.engine.languages.python.names import names_used
from questioner.engine.languages.python.syntax import MARKS
from questioner.engine.languages.python.top_level import Slice, TopLevel
from questioner.model.interface import Kind

_FOR_AUTHORS = ("questioner", "annotated_types", "hypothesis")


class PythonCleaned:
    """Without the description, marks, hooks, trial calls, given classes, and methods that nobody asks for."""

    def __init__(self, file: PythonFile, asked: Asked) -> None:
        self.file = file
        self._asked = asked
        tree = file.tree
        marks = [node for node in tree.find("annotation") if node["annotation_type"].name in MARKS.values()]
        edits = [*(deletion(node.span) for node in marks), *without(tree, self._unneeded())]
        self.text = edited(tree.text, [*edits, *self._without_promises()])

    def handed_in(self, kind: Kind) -> str:
        return self.text

    def shown(self, kind: Kind, supplied_imports: Collection[str] = ()) -> str:
        text = re.sub(r" *# *(?:mutate-disable|dead code|ignore-promise).*", "", self.text)
        lines = zip(text.split("\n"), self.file.tree.text.split("\n"), strict=True)
        kept = "\n".join(line.rstrip() for line, original in lines if line.strip() or not original.strip())
        return re.sub(r"\n{4,}", "\n\n\n", kept).strip("\n") + "\n"

    def _unneeded(self) -> list[ast.stmt]:
        file, asked = self.file, self._asked
        if asked.is_script:
            gone = [each for each in file.statements if _is_for_authors(each)]
            gone += [each for each in file.tree.module.body if file.tree.statements[each] in file.docstrings[:1]]
            return [*gone, *(each for each in file.declarations if file.marks_on(each) & {"Check", "Precondition"})]
        kept = solution_in(file, asked).statements
        is_starter = "Starter" in file.annotations
        hinted = TopLevel(_own(file, asked), with_hints=True).definitions(asked.names) if is_starter else ()
        kept.update(each for each in hinted if isinstance(each, ast.ImportFrom))
        unneeded = [each for each in file.statements if each not in kept]
        return [*unneeded, *(self._idle_methods(kept) if file is asked.file else ())]

    def _idle_methods(self, kept: Collection[ast.stmt]) -> Iterator[ast.stmt]:
        """Public methods that the description does not ask for, and that nothing calls."""
        used = {node.attr for each in kept for node in ast.walk(each) if isinstance(node, ast.Attribute)}
        used.update(each.name for shape in self._asked.classes for each in self._asked.methods_of(shape))
        for shape in (each for each in self.file.declarations if isinstance(each, ast.ClassDef)):
            methods = (each for each in shape.body if isinstance(each, Function) and not each.name.startswith("__"))
            yield from (each for each in methods if each.name not in used)

    def _without_promises(self) -> Iterator[Edit]:
        """An assertion that the description does not ask for only says which inputs are meant."""
        if not self._asked.is_described("AssertionError") and "assert" not in self._asked.file.description.lower():
            is_solution = not self.file.annotations.keys() & set(VARIANTS)
            yield from (Edit(node.span, "pass") for node in self.file.tree.find("assert") if is_solution)


def solution_in(file: PythonFile, asked: Asked) -> Slice:
    return TopLevel(_own(file, asked), asked.names).slice(asked.names)


def _own(file: PythonFile, asked: Asked) -> list[ast.stmt]:
    given = {each.name for each in asked.given}
    return [each for each in file.statements if not _is_for_authors(each) and getattr(each, "name", "") not in given]


def for_the_host(file: PythonFile, asked: Asked) -> str:
    """The control file with its hooks and hints, less what is given. It does just what it would if it were imported."""
    if asked.is_script:
        return file.tree.text
    own = [each for each in file.statements if each not in asked.given]
    wanted = {*asked.names, *(each.name for each in asked.hooks)}
    wanted.update(name for each in asked.given for name in names_used(each, with_hints=True))
    kept = TopLevel(own, with_hints=True).slice(wanted, with_trials=True).statements
    return edited(file.tree.text, without(file.tree, [each for each in file.statements if each not in kept]))


def as_given(file: PythonFile, names: Collection[str], secret: Collection[str] = ()) -> PythonFile:
    """Only what gives these names their values. Nothing is kept that could bring in the `secret` ones."""
    revealing = TopLevel(file.statements).users_of(secret)
    harmless = (each for each in file.statements if each not in revealing and not _is_for_authors(each))
    kept = TopLevel(harmless).slice(names).statements
    return file.edited(each for each in file.statements if each not in kept)


def _is_for_authors(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return False
    module = statement.module if isinstance(statement, ast.ImportFrom) else statement.names[0].name
    return (module or "").partition(".")[0] in _FOR_AUTHORS
