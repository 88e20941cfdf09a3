"""One Python file of a question, parsed."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mutators.syntax import Edit, Node, Span, edited
from questioner.engine.authoring.annotations import VARIANTS, annotations_of
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.python.assembly import without
from questioner.engine.languages.python.names import Declaration
from questioner.engine.languages.python.syntax import PythonTree
from questioner.engine.languages.registry import frontend_for

_DOCTEST = re.compile(r"^ *>>> .*\n?(?: *\S.*\n?)*", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class PythonFile(SourceFile):
    tree: PythonTree

    @classmethod
    def parse(cls, path: str, text: str, environment: Environment | None = None) -> "PythonFile":
        return cls(path, frontend_for("python"), PythonTree(text))

    def edited(self, gone: Iterable[ast.stmt], edits: Iterable[Edit] = ()) -> "PythonFile":
        return self.parse(self.path, edited(self.tree.text, [*without(self.tree, list(gone)), *edits]))

    @property
    def statements(self) -> list[ast.stmt]:
        return self.tree.module.body

    @cached_property
    def declarations(self) -> list[Declaration]:
        return [each for each in self.statements if isinstance(each, Declaration)]

    def marks_on(self, declaration: ast.stmt) -> set[str]:
        return set(annotations_of(self.tree.statements[declaration]))

    @cached_property
    def subject(self) -> Node:
        """The marked function or class, or the file itself if it is a script."""
        nodes = [*(self.tree.statements[each] for each in self.declarations), self.tree.root]
        marked = (
            node for marks in ({"Correct"}, set(VARIANTS)) for node in nodes if annotations_of(node).keys() & marks
        )
        return next(marked, self.tree.root)

    @cached_property
    def docstrings(self) -> list[Node]:
        """The module's, and the marked function's or class's."""
        holders = (self.tree.root, *self.subject.all("body"), self.subject)
        firsts = (holder.get("members") or holder.get("statements") for holder in holders)
        return list(dict.fromkeys(node for node in firsts if node and node.kind == "docstring"))

    @cached_property
    def description_span(self) -> Span | None:
        return self.docstrings[0].span if self.docstrings else None

    @property
    def written_description(self) -> str:
        """A function's own docstring is the description if the module has none."""
        return _text_of(self.docstrings[0]) if self.docstrings else ""

    @property
    def text_with_examples(self) -> str:
        return "\n\n".join(map(_text_of, self.docstrings))


def _text_of(docstring: Node) -> str:
    """As it was typed, so that a `\\n` in an example stays one. Doctests are fenced, for CommonMark."""
    written = docstring.text.lstrip("rRuU")
    quote = written[:3] if written[:3] in ('"""', "'''") else written[0]
    text = inspect.cleandoc(written.removeprefix(quote).removesuffix(quote).removeprefix("\\\n"))
    return (
        text
        if "```" in text
        else _DOCTEST.sub(lambda found: f"```\n{textwrap.dedent(found[0]).rstrip()}\n```\n", text).strip()
    )
