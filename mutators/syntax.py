"""One plain tree type for every compiler's syntax trees. Offsets index Python strings."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

MAX_NESTING = 500
TYPE_DECLARATIONS = ("class", "interface", "enum", "record", "annotation_type", "object")
LOOPS = ("for", "for_each", "while", "do_while")
NAMES = ("identifier", "select", "member_reference")
JUMPS = ("break", "continue", "return", "throw")


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end


class Edit(NamedTuple):
    span: Span
    replacement: str


@dataclass(eq=False, slots=True)
class Node:
    """`role` says what the node is to its parent: "condition", "then", "left", "body" and so on.

    `name` is a declaration's or reference's name, an operator, a literal's value, or modifier keywords.
    `type` is known only in a tree that was asked for with types. An enum's starts with "enum ".
    """

    tree: SyntaxTree = field(repr=False)
    parent: Node | None = field(repr=False)
    kind: str
    role: str
    start: int
    end: int
    name: str
    type: str | None
    children: list[Node] = field(default_factory=list, repr=False)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def text(self) -> str:
        return self.tree.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.tree.line_of(self.start)

    @property
    def column(self) -> int:
        return self.start - self.tree.text.rfind("\n", 0, self.start) - 1

    @property
    def keywords(self) -> list[str]:
        modifiers = self.get("modifiers")
        return modifiers.name.split() if modifiers else []

    @property
    def annotations(self) -> list[Node]:
        modifiers = self.get("modifiers")
        return modifiers.all("annotations") if modifiers else []

    def get(self, role: str) -> Node | None:
        return next((child for child in self.children if child.role == role), None)

    def __getitem__(self, role: str) -> Node:
        if (child := self.get(role)) is None:
            raise KeyError(f"{self.kind} has no {role}")
        return child

    def all(self, role: str) -> list[Node]:
        return [child for child in self.children if child.role == role]

    def walk(self, *kinds: str, skipping: Container[Node] = ()) -> Iterator[Node]:
        """This node and its descendants in source order; only those of the given kinds, if any."""
        pending = [self]
        while pending:
            node = pending.pop()
            if node in skipping:
                continue
            if not kinds or node.kind in kinds:
                yield node
            pending.extend(reversed(node.children))

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def enclosing(self, *kinds: str) -> Node | None:
        return next((node for node in self.ancestors() if node.kind in kinds), None)

    def is_in(self, *kinds: str) -> bool:
        """Whether the parent is of one of these kinds."""
        return self.parent is not None and self.parent.kind in kinds

    def unwrapped(self) -> Node:
        node = self
        while node.kind == "parenthesized":
            node = node["expression"]
        return node


class Fault(NamedTuple):
    """A compiler's error."""

    file: str | None
    line: int
    code: str
    message: str


def read_faults(faults: Iterable[Mapping[str, Any]]) -> list[Fault]:
    return [Fault(fault.get("file"), fault["line"], fault["code"], fault["message"]) for fault in faults]


TOO_COMPLEX = "too.complex"
"""The code of the fault that a source gets for exhausting its compiler."""

FlatNode = tuple[int, str, str, int, int, str, str | None]
"""The index of the parent, then kind, role, start, end, name and type."""


class SyntaxTree:
    def __init__(
        self, language: str, text: str, nodes: Iterable[FlatNode], token_bounds: list[int], faults: list[Fault]
    ) -> None:
        """Takes offsets as the JVM counts them, in UTF-16 units."""
        self.language = language
        self.text = text
        self.faults = faults
        self.nodes: list[Node] = []
        astral = [] if text.isascii() else [m.start() + i for i, m in enumerate(_ASTRAL.finditer(text))]
        depths: list[int] = []
        for parent_index, kind, role, start, end, name, type_ in nodes:
            parent = self.nodes[parent_index] if parent_index >= 0 else None
            if astral:
                start, end = start - bisect_left(astral, start), end - bisect_left(astral, end)
            node = Node(self, parent, kind, role, start, end, name, type_)
            self.nodes.append(node)
            depths.append(depths[parent_index] + 1 if parent else 0)
            if parent:
                parent.children.append(node)
        if max(depths, default=0) > MAX_NESTING:
            self.nodes, self.faults = [], [Fault(None, 0, TOO_COMPLEX, "")]
        self.root = self.nodes[0] if self.nodes else Node(self, None, "file", "", 0, len(text), "", None)
        self._token_bounds = [at - bisect_left(astral, at) for at in token_bounds] if astral else token_bounds

    @property
    def is_too_complex(self) -> bool:
        return any(fault.code == TOO_COMPLEX for fault in self.faults)

    def find(self, *kinds: str) -> list[Node]:
        return [node for node in self.nodes if node.kind in kinds]

    @cached_property
    def tokens(self) -> list[Span]:
        return list(map(Span, self._token_bounds[::2], self._token_bounds[1::2]))

    def tokens_in(self, span: Span) -> list[Span]:
        first = bisect_left(self.tokens, span.start, key=lambda token: token.start)
        return self.tokens[first : bisect_right(self.tokens, span.end, key=lambda token: token.end)]

    @cached_property
    def comments(self) -> list[Span]:
        """Between two of the compiler's tokens there is nothing but space and comments."""
        bounds = [0, *self._token_bounds, len(self.text)]
        return [
            comment
            for start, end in zip(bounds[::2], bounds[1::2], strict=True)
            if "/" in self.text[start:end]
            for comment in self._comments_between(start, end)
        ]

    def _comments_between(self, start: int, end: int) -> Iterator[Span]:
        while (opening := self.text.find("/", start, end)) >= 0:
            if self.text.startswith("//", opening):
                newline = self.text.find("\n", opening, end)
                start = newline if newline >= 0 else end
            else:
                start = self._end_of_block_comment(opening, end)
            yield Span(opening, start)

    def _end_of_block_comment(self, opening: int, limit: int) -> int:
        depth = 1
        for mark in _COMMENT_MARKS[self.language].finditer(self.text, opening + 2, limit):
            depth += 1 if mark[0] == "/*" else -1
            if depth == 0:
                return mark.end()
        return limit

    def text_of(self, span: Span) -> str:
        return self.text[span.start : span.end]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def lines_of(self, span: Span) -> range:
        return range(self.line_of(span.start), self.line_of(max(span.start, span.end - 1)) + 1)

    def code_lines(self, span: Span) -> set[int]:
        """The lines that hold more than space and comments."""
        return {line for token in self.tokens_in(span) for line in self.lines_of(token)}


_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_COMMENT_MARKS = {"java": re.compile(r"\*/"), "kotlin": re.compile(r"/\*|\*/")}  # Kotlin's comments nest.


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Applies edits so that every remaining line keeps its number. An edit inside an earlier one is dropped."""
    parts, position = [], 0
    for span, replacement in sorted(
        edits, key=lambda edit: (edit.span.start, edit.span.start < edit.span.end, -edit.span.end)
    ):
        if span.start >= position:
            lost_lines = text.count("\n", *span) - replacement.count("\n")
            parts += [text[position : span.start], replacement, "\n" * lost_lines]
            position = span.end
    return "".join([*parts, text[position:]])


def deletion(span: Span) -> Edit:
    return Edit(span, "")


def insertion(offset: int, text: str) -> Edit:
    return Edit(Span(offset, offset), text)
