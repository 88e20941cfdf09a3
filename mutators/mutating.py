"""Runs the catalogue over a tree, leaving out what must not be mutated and marking what the author waived."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mutators.catalogue import CATALOGUE
from mutators.nodes import is_message
from mutators.syntax import Edit, Node, Span, SyntaxTree

_SUPPRESSION = re.compile(r"\bmutate-disable(?:-([\w-]+))?")
_EVERYTHING = ""


class Mutation(NamedTuple):
    mutator: str
    edit: Edit
    line: int
    """Where a suppression comment belongs."""
    suppressed: bool


def mutations(tree: SyntaxTree, region: Span) -> list[Mutation]:
    """The distinct one-edit mutants within `region`, in source order."""
    waivers = _Waivers(tree)
    found: dict[tuple[int, int, str], Mutation] = {}
    for name, edit in edits(tree, region):
        change = _trimmed(tree.text, edit)
        mutation = Mutation(name, edit, tree.line_of(edit.span.start), waivers.cover(name, edit.span))
        # Two mutators can make one mutant. Waiving either waives it.
        if change and (change not in found or (mutation.suppressed and not found[change].suppressed)):
            found[change] = mutation
    return sorted(found.values(), key=lambda mutation: (mutation.edit, mutation.mutator))


def unknown_suppressions(tree: SyntaxTree) -> list[tuple[int, str]]:
    """The line and name of each suppression comment that names no mutator."""
    return [(line, name) for line, name in _suppressions(tree) if name and name not in CATALOGUE]


def edits(tree: SyntaxTree, region: Span) -> Iterator[tuple[str, Edit]]:
    sites = [node for node in _mutable(tree.root) if region.holds(node.span)]
    for mutator in sorted(CATALOGUE.values(), key=lambda mutator: mutator.extra):
        yield from ((mutator.name, edit) for site in sites for edit in mutator.edits(site))


def _mutable(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        # Some default values are never used: a plan leaves out only the last arguments of a call.
        is_default = node.role == "initializer" and node.parent is not None and node.parent.role == "parameters"
        if node.kind not in ("annotation", "import", "package") and not is_default and not is_message(node):
            yield node
            pending.extend(reversed(node.children))


def _trimmed(text: str, edit: Edit) -> tuple[int, int, str] | None:
    """The edit without the text that it leaves as it was, or None if that is all of it."""
    (start, end), new = edit
    while new and start < end and text[start] == new[0]:
        start, new = start + 1, new[1:]
    while new and start < end and text[end - 1] == new[-1]:
        end, new = end - 1, new[:-1]
    return (start, end, new) if new or start < end else None


def _suppressions(tree: SyntaxTree) -> Iterator[tuple[int, str]]:
    for comment in tree.comments:
        if tree.text.startswith(("//", "#"), comment.start):
            for name in _SUPPRESSION.findall(tree.text_of(comment)):
                yield tree.line_of(comment.start), name


class _Waivers:
    def __init__(self, tree: SyntaxTree) -> None:
        self._tree = tree
        self._names: dict[int, set[str]] = {}
        for line, name in _suppressions(tree):
            self._names.setdefault(line, set()).add(name)
        code = tree.code_lines(Span(0, len(tree.text)))
        self._comment_only = {tree.line_of(comment.start) for comment in tree.comments} - code

    def cover(self, mutator: str, span: Span) -> bool:
        """Whether a comment on the replaced lines, or in the comment lines just above them, waives the mutator."""
        lines = self._tree.lines_of(span)
        first = lines.start
        while first - 1 in self._comment_only:
            first -= 1
        return any(self._names.get(line, set()) & {mutator, _EVERYTHING} for line in range(first, lines.stop))
