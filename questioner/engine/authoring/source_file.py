"""One file of a question, parsed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from mutators.syntax import TOO_COMPLEX, TYPE_DECLARATIONS, Node, Span, SyntaxTree, deletion, edited, insertion
from questioner.engine.authoring.annotations import VARIANTS, Annotation, annotations_of
from questioner.engine.authoring.problems import Unbuildable, problem
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.assembly import header_end
from questioner.engine.languages.frontend import Frontend, JvmFrontend
from questioner.engine.languages.registry import frontend_for, on_the_jvm
from questioner.engine.languages.tree_queries import import_name
from questioner.model.languages import SUFFIXES, Terms, terms_of
from questioner.model.results import Remark


@dataclass(frozen=True)
class SourceFile:
    path: str
    language: Frontend
    tree: SyntaxTree
    appended: tuple[tuple[int, str], ...] = ()
    """For each file that was joined onto this one, the number of lines before it, and its path."""

    @classmethod
    def parse(cls, path: str, text: str, environment: Environment) -> "SourceFile":
        language = frontend_for(SUFFIXES[PurePath(path).suffix.lower()])
        return cls(path, language, language.parse(text, environment))

    def joined(self, others: Sequence["SourceFile"], environment: Environment) -> "SourceFile":
        """One file with the types of all, as students may hand them in. `locate` finds each line's own file."""
        if not others:
            return self
        imports = dict.fromkeys(name for other in others for name in other.imports if name not in self.imports)
        opening = ";" if self.language.name == "kotlin" and header_end(self.tree) else ""
        declarations = "".join(f" import {name};" for name in imports)
        text = edited(self.tree.text, [insertion(header_end(self.tree), opening + declarations)] if imports else [])
        appended = []
        for other in others:
            appended.append((text.count("\n") + 1, other.path))
            text += "\n" + edited(other.tree.text, [deletion(Span(0, header_end(other.tree)))])
        return SourceFile(self.path, self.language, self.language.parse(text, environment), tuple(appended))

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
    def types(self) -> list[Node]:
        return [node for node in self.tree.root.all("members") if node.kind in TYPE_DECLARATIONS]

    @cached_property
    def subject(self) -> Node:
        """The annotated class, or the file itself if Kotlin's `@file:` annotations speak for its functions."""
        for node in (*self.types, self.tree.root):
            if annotations_of(node).keys() & {"Correct", *VARIANTS}:
                return node
        return self.types[0] if self.types else self.tree.root

    @cached_property
    def annotations(self) -> dict[str, Annotation]:
        return {**annotations_of(self.tree.root), **annotations_of(self.subject)}

    @property
    def package(self) -> str:
        return "".join(map(import_name, self.tree.root.all("package")))

    @property
    def imports(self) -> list[str]:
        return list(map(import_name, self.tree.root.all("imports")))

    @cached_property
    def description_span(self) -> Span | None:
        """The last block comment before the class, or before a file's first function. Not a licence header."""
        root = self.tree.root
        first = self.subject if self.subject is not root else root.get("members")
        if first is None:
            return None
        before = [node.end for node in root.children if node.end <= first.start]
        gap = Span(max(before, default=0), first.start)
        blocks = [span for span in self.tree.comments if self.tree.text.startswith("/*", span.start)]
        among_annotations = first["modifiers"].span if first.get("modifiers") else gap
        found = [span for span in blocks if gap.holds(span)] or [s for s in blocks if among_annotations.holds(s)][:1]
        if not found and self.subject is root:
            found = [span for span in blocks if span.end <= first.start]
        return found[-1] if found else None

    @property
    def description(self) -> str:
        """CommonMark."""
        if self.description_span is None:
            return ""
        lines = self.tree.text_of(self.description_span)[2:-2].removeprefix("*").split("\n")
        return "\n".join(map(_without_margin, lines)).strip()

    @property
    def text_with_examples(self) -> str:
        return self.description

    @property
    def terms(self) -> Terms:
        return terms_of(self.language.name)

    @property
    def jvm_language(self) -> JvmFrontend:
        return on_the_jvm(self.language)

    def comment_lines(self, words: str) -> list[Span]:
        """The line comments that start with these words, rather than merely mention them."""
        mark = self.terms.comment
        comments = ((span, self.tree.text_of(span)) for span in self.tree.comments)
        return [span for span, text in comments if text.startswith(mark) and re.search(rf"{mark}\s*{words}", text)]

    @cached_property
    def snippet(self) -> tuple[Span, Span] | None:
        """The two comments around a snippet."""
        starts, ends = self.comment_lines("TEMPLATE_START"), self.comment_lines("TEMPLATE_END")
        if not starts and not ends:
            return None
        if len(starts) != 1 or len(ends) != 1 or ends < starts:
            message = "A snippet needs one `// TEMPLATE_START` comment and, after it, one `// TEMPLATE_END`."
            raise problem("structure", message, self.path, self.tree.line_of((starts + ends)[0].start))
        return starts[0], ends[0]


def _without_margin(line: str) -> str:
    text = line.strip()
    return "" if text == "*" else text.removeprefix("* ")
