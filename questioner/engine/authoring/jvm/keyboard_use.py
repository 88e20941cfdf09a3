"""Finds the members of a solution that may read what is typed, so that the tests can type something."""

from mutators.syntax import TYPE_DECLARATIONS, Node, SyntaxTree
from questioner.model.shapes import CONSTRUCTOR, Facts

_READERS = {("java.lang.System", "in"), ("java.lang.IO", "readln")}
_NAMES_OF_READERS = ("in", "Scanner", "readln", "readLine", "readlnOrNull")


def uses_the_keyboard(facts: Facts) -> bool:
    """A Scanner that it is handed reads from the keyboard."""
    methods = (each for shape in facts.classes for each in shape.methods if each.is_reachable)
    return any(each.name == "java.util.Scanner" for method in methods for each in method.parameters) or any(
        (use.declarer, use.name) in _READERS or (use.declarer == "kotlin.io.ConsoleKt" and use.name.startswith("read"))
        for use in facts.references
    )


def members_that_read(tree: SyntaxTree) -> set[Node]:
    """By name: those that mention a reader, or another such member. A constructor goes by its class's name."""
    members = [each for each in tree.nodes if each.role == "members" and each.kind not in TYPE_DECLARATIONS]
    names, found = set(_NAMES_OF_READERS), set[Node]()
    while more := [each for each in members if each not in found and any(it.name in names for it in each.walk())]:
        found.update(more)
        names.update(each.name for each in more if each.name not in ("", CONSTRUCTOR))
        names.update(
            each.parent.name for each in more if each.parent and each.parent.name and each.name in ("", CONSTRUCTOR)
        )
    return found
