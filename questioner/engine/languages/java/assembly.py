"""The forms in which Java is handed in."""

from collections.abc import Collection, Iterator

from mutators.syntax import Edit, Node, insertion
from questioner.engine.languages.assembly import Assembler, Reading, are_types
from questioner.engine.languages.submission import WrongShape
from questioner.engine.languages.tree_queries import body_span


class JavaAssembler(Assembler):
    suffix = ".java"
    snippet_opening = "void snippet() { "

    def read(self, text: str) -> Reading:
        """Tries the form that the question asks for first, so that the usual case takes one parse."""
        form = self.spec.form
        if form != "file":
            wrapped = self.wrapped(text, 0, form)
            if wrapped.tree.is_too_complex or not (wrapped.tree.faults or are_types(wrapped.code)):
                return wrapped
        whole = self.as_file(text)
        if whole.tree.is_too_complex or (not whole.tree.faults and are_types(whole.code)):
            return whole
        members = self.wrapped(text, whole.opening.start, "members")
        has_bare_methods = not members.tree.faults and any(node.kind == "method" for node in members.code)
        if form == "file":
            if has_bare_methods:
                raise WrongShape(f"Put all of your methods inside a class named {self.spec.class_name}.")
            return whole
        return members if form == "members" or has_bare_methods else self.wrapped(text, whole.opening.start, form)

    def adjustments(self, reading: Reading, removed: Collection[Node]) -> Iterator[Edit]:
        kept = [node for node in reading.code if node not in removed]
        if reading.form == "members":
            # The student wrote these beside the methods, so a static method, or the tests, must be able to make one.
            has_statics = any(node.kind == "method" and "static" in node.keywords for node in kept)
            for node in kept:
                is_inner = node.kind == "class" and "static" not in node.keywords
                if is_inner and (has_statics or node.name in self.spec.asked_names):
                    yield insertion(node.start, "static ")
        if parent := self.spec.parent:
            for node in reading.tree.root.all("members"):
                if node.kind == "class" and not node.get("extends_clause") and not node.get("implements_clause"):
                    yield insertion(body_span(node).start, f" extends {parent} ")
