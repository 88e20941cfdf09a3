"""The forms in which Kotlin is handed in."""

from collections.abc import Collection, Iterator

from mutators.syntax import Edit, Node, insertion
from mutators.writing import without_keyword
from questioner.engine.languages.assembly import Assembler, Reading, are_types
from questioner.engine.languages.kotlin.declarations import has_receiver
from questioner.engine.languages.tree_queries import body_span


class KotlinAssembler(Assembler):
    suffix = ".kt"
    after_imports = ";"
    snippet_opening = "fun snippet() { "

    def read(self, text: str) -> Reading:
        """Functions stay at the top level, where students try them out, unless they need a class around them."""
        whole, form = self.as_file(text), self.spec.form
        if form == "file" or whole.tree.is_too_complex or (not whole.tree.faults and self._stands_alone(whole)):
            return whole
        return self.wrapped(text, whole.opening.start, form)

    def _stands_alone(self, whole: Reading) -> bool:
        spec = self.spec
        if any("companion" in node.keywords for node in whole.code):
            return False
        if spec.template.before or spec.parent:
            names = {method.name for node in whole.code for method in node.walk("method")}
            is_whole_answer = spec.form == "statements" and not spec.method_names.isdisjoint(names)
            return is_whole_answer or (are_types(whole.code) and spec.form == "members")
        return not any(
            node.name == "this" and not node.enclosing("class", "object", "lambda") and not _is_extension(top)
            for top in whole.code
            for node in top.walk("identifier")
        )

    def adjustments(self, reading: Reading, removed: Collection[Node]) -> Iterator[Edit]:
        tree = reading.tree
        if self.spec.wants_recursion:  # The compiler would turn the calls that we look for into a loop.
            yield from without_keyword("tailrec", tree.find("modifiers"))
        for member in tree.find("method", "variable"):
            if member.name in self.spec.asked_names:  # The compiler would give it another name if it were internal.
                yield from without_keyword("internal", member.all("modifiers"))
        if parent := self.spec.parent:
            for node in tree.root.all("members"):
                if node.kind == "class" and not node.get("supertypes"):
                    yield insertion(body_span(node).start, f" : {parent}() ")


def _is_extension(declaration: Node) -> bool:
    return declaration.kind == "variable" or has_receiver(declaration)
