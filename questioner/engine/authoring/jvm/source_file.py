"""One Java or Kotlin file of a question, parsed."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from mutators.syntax import TYPE_DECLARATIONS, Node, Span, deletion, edited, insertion
from questioner.engine.authoring.annotations import ABOUT_A_FILE, VARIANTS, Annotation, annotations_of
from questioner.engine.authoring.problems import problem
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.execution.runtime import Environment
from questioner.engine.languages.assembly import header_end
from questioner.engine.languages.frontend import JvmFrontend
from questioner.engine.languages.registry import jvm_frontend_for
from questioner.engine.languages.tree_queries import import_name
from questioner.model.languages import SUFFIXES


@dataclass(frozen=True, eq=False)
class JvmFile(SourceFile):
    language: JvmFrontend

    @classmethod
    def parse(cls, path: str, text: str, environment: Environment) -> "JvmFile":
        language = jvm_frontend_for(SUFFIXES[PurePath(path).suffix.lower()])
        return cls(path, language, language.parse(text, environment))

    def joined(self, others: Sequence["JvmFile"], environment: Environment) -> "JvmFile":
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
        return JvmFile(self.path, self.language, self.language.parse(text, environment), tuple(appended))

    @cached_property
    def types(self) -> list[Node]:
        return [node for node in self.tree.root.all("members") if node.kind in TYPE_DECLARATIONS]

    @cached_property
    def subject(self) -> Node:
        """The annotated class, or the file itself if Kotlin's annotations speak for its functions."""
        for node in (*self.types, self.tree.root):
            if _is_marked(node):
                return node
        return self.types[0] if self.types and not self.marked_functions else self.tree.root

    @cached_property
    def marked_functions(self) -> list[Node]:
        """At the top level, where a property counts as one."""
        return [node for node in self.tree.root.all("members") if node not in self.types and _is_marked(node)]

    @cached_property
    def marks_on_functions(self) -> dict[str, Annotation]:
        """Those that speak for the whole file."""
        marks = (mark for node in self.marked_functions for mark in annotations_of(node).values())
        return {mark.name: mark for mark in marks if mark.name in ABOUT_A_FILE}

    @cached_property
    def annotations(self) -> dict[str, Annotation]:
        return {**self.marks_on_functions, **super().annotations}

    @property
    def class_name(self) -> str:
        if self.subject.name:
            return self.subject.name
        stem = re.sub(r"\W|^(?=\d)", "_", PurePath(self.path).stem)
        return f"{stem}Kt" if any(node.name == stem for node in self.types) else stem

    @property
    def package(self) -> str:
        return "".join(map(import_name, self.tree.root.all("package")))

    @property
    def imports(self) -> list[str]:
        return list(map(import_name, self.tree.root.all("imports")))

    @cached_property
    def description_span(self) -> Span | None:
        """The last block comment before the class, or before the marked or first function. Not a licence header."""
        root = self.tree.root
        first = self.subject if self.subject is not root else next(iter(self.marked_functions), root.get("members"))
        if first is None:
            return None
        before = [node.end for node in root.children if node.end <= first.start]
        gap = Span(max(before, default=0), first.start)
        blocks = [span for span in self.tree.comments if self.tree.text.startswith("/*", span.start)]
        among_annotations = first["modifiers"].span if first.get("modifiers") else gap
        found = [span for span in blocks if gap.holds(span)] or [s for s in blocks if among_annotations.holds(s)][:1]
        if not found and self.subject is root:
            later = [span for span in blocks if not any(each.span.holds(span) for each in root.all("members"))]
            found = [span for span in blocks if span.end <= first.start] or later[:1]
        return found[-1] if found else None

    @property
    def written_description(self) -> str:
        if self.description_span is None:
            return ""
        return _without_margin(self.tree.text_of(self.description_span)[2:-2].removeprefix("*"))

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


def _is_marked(node: Node) -> bool:
    return bool(annotations_of(node).keys() & {"Correct", *VARIANTS})


def _without_margin(comment: str) -> str:
    """Unless most lines start with one, a star is part of the text, as in a list or a drawing."""
    lines = [line.strip() for line in comment.split("\n")]
    starred = [line == "*" or line.startswith("* ") for line in lines[1:] if line]
    if 2 * sum(starred) <= len(starred):
        first, *rest = (line.rstrip() for line in comment.split("\n"))
        return "\n".join([first, textwrap.dedent("\n".join(rest))]).strip()
    return "\n".join("" if line == "*" else line.removeprefix("* ") for line in lines).strip()
