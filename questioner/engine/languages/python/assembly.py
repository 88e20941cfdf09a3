"""Takes out of a Python answer what it does not need, with every line left where it was."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from os.path import commonpath
from pathlib import PurePosixPath
from typing import NoReturn

from mutators.syntax import TOO_COMPLEX, Edit, Fault, edited
from questioner.engine.execution.python import outlining
from questioner.engine.execution.python.runtime import PythonRuntime
from questioner.engine.execution.runtime import CompileError
from questioner.engine.languages.python.broken_parts import BrokenPart, broken_parts
from questioner.engine.languages.python.names import Declaration, in_scope, names_used
from questioner.engine.languages.python.syntax import PythonTree
from questioner.engine.languages.python.top_level import Slice, TopLevel, does_something, is_main_guard
from questioner.engine.languages.submission import Assembly, AssemblySpec, NotRun, Unit, Unparsable
from questioner.model.languages import Source
from questioner.python_host.programs import library

_MOST_IMPORTS = 4
"""To leave out one statement can make a later one fail."""


def assemble(files: Mapping[str, str], spec: AssemblySpec) -> Assembly:
    """The file that holds the answer comes last. Raises Unparsable."""
    submission = _Submission(files, spec)
    statements = [each for each in submission.statements if not _imports_only(each, spec.given_names)]
    if spec.form == "statements":
        return submission.holding(_with_used_imports(statements))
    if not spec.method_names:  # They are tests.
        return submission.holding(_with_used_imports([each for each in statements if _belongs_to_tests(each, spec)]))
    return submission.answer_among(statements)


class _Submission:
    def __init__(self, files: Mapping[str, str], spec: AssemblySpec) -> None:
        self._files, self._spec = files, spec
        self._names = dict(zip(files, _file_names(list(files)), strict=True))
        self._broken: list[tuple[str, BrokenPart]] = []
        trees = {label: self._parsed(label) for label in files}
        self._trees = {label: trees[label] for label in sorted(trees, key=lambda label: _rank(label, trees, spec))}
        self._labels = {each: label for label, tree in self._trees.items() for each in tree.module.body}
        self.statements = list(self._labels)

    def _parsed(self, label: str) -> PythonTree:
        tree = PythonTree(text := self._files[label])
        if not tree.faults:
            return tree
        is_of_declarations = self._spec.form != "statements" and self._spec.method_names
        parts = list(broken_parts(text)) if is_of_declarations and tree.faults[0].code != TOO_COMPLEX else []
        if (rest := PythonTree(edited(text, [each.removal for each in parts]))).faults:
            self._refuse(label, tree.faults)
        self._broken += ((label, each) for each in parts)
        return rest

    def _refuse(self, label: str, faults: Sequence[Fault]) -> NoReturn:
        text = self._files[label]
        raise Unparsable(faults, Unit(text, Source(self._names[label], text), label=self._shown(label)))

    def _shown(self, label: str) -> str | None:
        return label if len(self._files) > 1 else None

    def holding(self, kept: Collection[ast.stmt]) -> Assembly:
        return Assembly([self._unit(label, kept) for label in self._trees])

    def _unit(self, label: str, kept: Collection[ast.stmt]) -> Unit:
        tree = self._trees[label]
        gone = [each for each in tree.module.body if each not in kept]
        source = Source(self._names[label], edited(tree.text, without(tree, gone)))
        code = tree.root.all("members") or tree.root.all("imports")
        return Unit(
            tree.text, source, code, frozenset(tree.statements[each] for each in gone), label=self._shown(label)
        )

    def answer_among(self, statements: Sequence[ast.stmt]) -> Assembly:
        """It has whatever can change what the asked code does, less any setup that fails as it is imported."""
        spec, faults = self._spec, dict[ast.stmt, str]()
        for imports_left in reversed(range(_MOST_IMPORTS + 1)):
            top_level = TopLevel((each for each in statements if each not in faults), spec.top_level_names)
            found = top_level.slice({*spec.top_level_names, *spec.given_names}, with_trials=spec.runs_trials)
            if not (found.setup and imports_left and (new := self._forbidden(found) or self._failing(found))):
                break
            faults |= new
        declarations = {each for each in statements if isinstance(each, Declaration) and each.name != "main"}
        is_whole = spec.top_level_names <= {each.name for each in declarations}
        self._require_sound(found.statements, is_whole=is_whole)
        # If a name is missing, the design check will look for one that is spelled nearly right.
        kept = found.statements | (set() if is_whole else declarations)
        kept.update(list(_stray_returns(statements, kept)))
        not_run = tuple(self._not_run(kept, faults))
        return self.holding(kept)._replace(not_run=not_run, has_trials=bool(found.trials))

    def _require_sound(self, kept: Collection[ast.stmt], *, is_whole: bool) -> None:
        needed = self._spec.top_level_names.union(*map(names_used, kept)) if self._broken else set[str]()
        needed |= {each.rpartition(".")[2] for each in needed}
        at_fault = [(label, part) for label, part in self._broken if not needed.isdisjoint(part.names)]
        for label, part in at_fault or ([] if is_whole else self._broken):
            self._refuse(label, [part.fault])

    def _forbidden(self, found: Slice) -> dict[ast.stmt, str]:
        runtime = PythonRuntime(self._spec.environment)
        modules = {
            self._names[label]: ast.Module([each for each in tree.module.body if each in found.statements], [])
            for label, tree in self._trees.items()
        }
        refused = runtime.refused(outlining.library_uses(modules, runtime.given_modules), "python")
        return {
            each: "uses what graded code may not"
            for each in found.setup
            for use in refused
            if use.file == self._names[self._labels[each]] and each.lineno <= use.line <= (each.end_lineno or 0)
        }

    def _failing(self, found: Slice) -> dict[ast.stmt, str]:
        """A program whose own definitions are forbidden is not run. Grading will say what is wrong with it."""
        runtime, kept = PythonRuntime(self._spec.environment), found.statements
        try:
            program = runtime.guarded(self.holding(kept).sources)
        except CompileError:
            return {}
        if runtime.refused(program.facts.references, "python"):
            return {}
        faults = program.faults(self._spec.top_level_names)
        numbered = enumerate((each for each in self.statements if each in kept), 1)
        return {each: faults[number] for number, each in numbered if number in faults and each in found.setup}

    def _not_run(self, kept: Collection[ast.stmt], faults: Mapping[ast.stmt, str]) -> Iterator[NotRun]:
        yield from (NotRun(self._shown(label), part.line, "has a syntax error") for label, part in self._broken)
        for statement, label in self._labels.items():
            if statement in faults or (statement not in kept and does_something(statement)):
                yield NotRun(self._shown(label), statement.lineno, faults.get(statement))


def _stray_returns(statements: Sequence[ast.stmt], kept: Collection[ast.stmt]) -> Iterator[ast.stmt]:
    """One that has slipped out of a function which is kept. The compiler will refuse it."""
    owner_is_kept = True
    for statement in statements:
        if isinstance(statement, Declaration):
            owner_is_kept = statement in kept
        elif owner_is_kept and any(isinstance(each, ast.Return) for each in in_scope([statement])):
            yield statement


def without(tree: PythonTree, statements: Collection[ast.stmt]) -> list[Edit]:
    """One that shares its line, or is all that a class holds, leaves a `pass` behind."""
    edits = []
    for node in (tree.statements[each] for each in statements):
        line_end = tree.text.find("\n", node.end)
        rest = tree.text[node.end : line_end if line_end >= 0 else None].strip()
        is_alone = node.column == 0 and not rest.startswith(";")
        continued = " \\\n" * node.text.count("\n") if rest.startswith(";") else ""
        edits.append(Edit(node.span, "" if is_alone else f"pass{continued}"))
    return edits


def _file_names(labels: Sequence[str]) -> list[str]:
    """Paths below the folder that holds them all, as modules could be named."""
    if len(labels) < 2:
        return ["answer.py"] * len(labels)
    paths = [PurePosixPath(label.replace("\\", "/").lstrip("/")) for label in labels]
    top = PurePosixPath(commonpath(each.parent.parent if each.stem == "__init__" else each.parent for each in paths))
    names: list[str] = []
    for path in paths:
        parts = [*path.parent.relative_to(top).parts, path.name.partition(".")[0]]
        stem = "/".join(re.sub(r"\W", "_", each) for each in parts)
        names.append(f"{stem}.py" if f"{stem}.py" not in names else f"{stem}_{len(names)}.py")
    return names


def _rank(label: str, trees: Mapping[str, PythonTree], spec: AssemblySpec) -> tuple[int, bool]:
    path = PurePosixPath(label)
    stem = path.parent.name if path.stem == "__init__" else path.stem
    declared = {getattr(each, "name", "") for each in trees[label].module.body}
    is_imported = any(
        re.search(rf"\b{re.escape(stem)}\b", node.text) for tree in trees.values() for node in tree.find("import")
    )
    return len(declared & spec.top_level_names), not is_imported


def _with_used_imports(statements: Sequence[ast.stmt]) -> set[ast.stmt]:
    code = [each for each in statements if not isinstance(each, ast.Import | ast.ImportFrom)]
    return {*code, *TopLevel(statements).definitions(name for each in code for name in names_used(each))}


def _belongs_to_tests(statement: ast.stmt, spec: AssemblySpec) -> bool:
    """A copy of the answer gives way to the program under test."""
    is_a_copy = isinstance(statement, Declaration) and statement.name in {*spec.top_level_names, *spec.given_names}
    is_a_launch = isinstance(statement, ast.Expr) and re.match(r"(\w+\.)?(main|test\w*)\(", ast.unparse(statement))
    return not (is_a_copy or is_a_launch or is_main_guard(statement))


def _imports_only(statement: ast.stmt, given: Collection[str]) -> bool:
    """What the question gives is there already, whatever the student calls its file."""
    if not isinstance(statement, ast.ImportFrom) or statement.module in library.MODULES:
        return False
    return all(each.name in given and not each.asname for each in statement.names)
