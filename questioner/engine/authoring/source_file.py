"""One file of a question, parsed, in any language."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from mutators.syntax import TOO_COMPLEX, Node, Span, SyntaxTree
from questioner.engine.authoring.annotations import Annotation, annotations_of
from questioner.engine.authoring.problems import Unbuildable, problem
from questioner.engine.languages.frontend import Frontend
from questioner.model.languages import Terms, terms_of
from questioner.model.question import ONLY_INPUTS
from questioner.model.results import Remark


@dataclass(frozen=True, eq=False)
class SourceFile(ABC):
    path: str
    language: Frontend
    tree: SyntaxTree
    appended: tuple[tuple[int, str], ...] = ()
    """For each file that was joined onto this one, the number of lines before it, and its path."""

    @property
    @abstractmethod
    def subject(self) -> Node:
        """The declaration that the author marked, or the root if the marks speak for the whole file."""

    @property
    @abstractmethod
    def description_span(self) -> Span | None: ...

    @property
    @abstractmethod
    def written_description(self) -> str: ...

    @cached_property
    def description(self) -> str:
        """CommonMark, with the constraints that `review` has added in comments."""
        comments = map(self.tree.text_of, self.comment_lines(ONLY_INPUTS))
        added = "".join(f"\n\nConstraints: {each.partition(ONLY_INPUTS)[2].strip()}" for each in comments)
        return self.written_description and self.written_description + added

    def locate(self, line: int) -> tuple[str, int]:
        before, path = max((each for each in self.appended if each[0] < line), default=(0, self.path))
        return path, line - before

    def require_valid_syntax(self) -> None:
        if faults := self.tree.faults:
            message = "The file is nested too deeply to parse." if faults[0].code == TOO_COMPLEX else faults[0].message
            raise problem("syntax", f"This file does not parse: {message}", self.path, faults[0].line or None)

    def problem(self, kind: str, message: str, node: Node | None = None, *, line: int | None = None) -> Unbuildable:
        return Unbuildable(self.remark(kind, message, node, line=line))

    def remark(self, kind: str, message: str, node: Node | None = None, *, line: int | None = None) -> Remark:
        return Remark(kind=kind, message=message, file=self.path, line=line or (node.line if node else None))

    @property
    def name(self) -> str:
        return PurePath(self.path).name

    @cached_property
    def annotations(self) -> dict[str, Annotation]:
        return {**annotations_of(self.tree.root), **annotations_of(self.subject)}

    @property
    def text_with_examples(self) -> str:
        return self.description

    @property
    def terms(self) -> Terms:
        return terms_of(self.language.name)

    def comment_lines(self, words: str) -> list[Span]:
        """The line comments that start with these words, rather than merely mention them."""
        mark = self.terms.comment
        comments = ((span, self.tree.text_of(span)) for span in self.tree.comments)
        return [span for span, text in comments if text.startswith(mark) and re.search(rf"{mark}\s*{words}", text)]
