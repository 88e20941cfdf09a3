"""Takes out of a Python answer what it does not need, with every line left where it was."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePath

from mutators.syntax import Edit, edited
from questioner.engine.languages.python.leftovers import (
    Declaration,
    has_stray_return,
    is_main_guard,
    names_used,
    needed,
)
from questioner.engine.languages.python.syntax import PythonTree
from questioner.engine.languages.submission import Assembly, AssemblySpec, Unit, Unparsable
from questioner.model.languages import Source
from questioner.python_host import library


def assemble(files: Mapping[str, str], spec: AssemblySpec) -> Assembly:
    """The file that holds the answer comes last. Raises Unparsable."""
    trees = {label: PythonTree(text) for label, text in files.items()}
    names = dict(zip(files, _file_names(list(files)), strict=True))
    for label, tree in trees.items():
        if tree.faults:
            unit = Unit(tree.text, Source(names[label], tree.text), label=label if len(files) > 1 else None)
            last_line = tree.text.rstrip().count("\n") + 1
            faults = [each._replace(file=names[label], line=min(each.line, last_line)) for each in tree.faults]
            raise Unparsable(faults, Assembly([unit]))
    kept = _kept([each for tree in trees.values() for each in tree.module.body], spec)
    order = sorted(trees, key=lambda label: _rank(label, trees, spec))
    return Assembly([_unit(trees[label], names[label], label if len(files) > 1 else None, kept) for label in order])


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


def _unit(tree: PythonTree, name: str, label: str | None, kept: Collection[ast.stmt]) -> Unit:
    gone = [each for each in tree.module.body if each not in kept]
    return Unit(
        tree.text,
        Source(name, edited(tree.text, without(tree, gone))),
        code=tree.root.all("members") or tree.root.all("imports"),
        removed=frozenset(tree.statements[each] for each in gone),
        label=label,
    )


def _file_names(labels: Sequence[str]) -> list[str]:
    """A file is imported by its own name, whatever folder it is in."""
    names: list[str] = []
    for label in labels:
        stem = re.sub(r"\W", "_", PurePath(label).name.partition(".")[0]) if len(labels) > 1 else "answer"
        names.append(f"{stem}.py" if f"{stem}.py" not in names else f"{stem}_{len(names)}.py")
    return names


def _rank(label: str, trees: Mapping[str, PythonTree], spec: AssemblySpec) -> tuple[int, bool]:
    stem, declared = PurePath(label).stem, {getattr(each, "name", "") for each in trees[label].module.body}
    is_imported = any(
        re.search(rf"\b{re.escape(stem)}\b", node.text) for tree in trees.values() for node in tree.find("import")
    )
    return len(declared & spec.top_level_names), not is_imported


def _kept(statements: Sequence[ast.stmt], spec: AssemblySpec) -> set[ast.stmt]:
    statements = [each for each in statements if not _imports_only(each, spec.given_names)]
    if spec.form == "statements":
        return _with_used_imports(statements)
    if not spec.method_names:  # They are tests.
        return _with_used_imports([each for each in statements if _belongs_to_tests(each, spec)])
    declared = {each.name for each in statements if isinstance(each, Declaration)}
    kept = needed(statements, {*spec.top_level_names, *spec.given_names})
    kept.update(filter(has_stray_return, statements))
    if not spec.top_level_names <= declared:  # The design check will look for a name that is spelled nearly right.
        kept.update(each for each in statements if isinstance(each, Declaration) and each.name != "main")
    return kept


def _with_used_imports(statements: Sequence[ast.stmt]) -> set[ast.stmt]:
    code = [each for each in statements if not isinstance(each, ast.Import | ast.ImportFrom)]
    return {*code, *needed(statements, {name for each in code for name in names_used(each)})}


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
