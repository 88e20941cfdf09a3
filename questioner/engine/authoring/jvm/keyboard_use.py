"""Finds the members of a solution that may read what is typed, so that the tests can type something."""

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.inputs.read_calls import reads_in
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


def may_read(member: Node) -> bool:
    """A method may if it mentions a reader, or another member that does. A constructor mostly just keeps one."""
    members = [each for each in member.tree.nodes if each.role == "members" and each.kind not in TYPE_DECLARATIONS]
    reachable = _classes_within_reach(member)
    members = [each for each in members if each.enclosing(*TYPE_DECLARATIONS) in reachable]
    names, found = set(_NAMES_OF_READERS), set[Node]()
    while more := [each for each in members if each not in found and any(it.name in names for it in each.walk())]:
        found.update(more)
        names.update(filter(None, map(_name_of, more)))
    if member.name != CONSTRUCTOR:
        return member in found
    reads = reads_in(member.tree)
    return any(call in reads or call["callee"].name in names - {*_NAMES_OF_READERS} for call in member.walk("call"))


def _classes_within_reach(member: Node) -> list[Node | None]:
    """Its own, those that they mention, and any subtype. None is the top level."""
    classes = member.tree.find(*TYPE_DECLARATIONS)
    if (own := member.enclosing(*TYPE_DECLARATIONS)) is None or member.tree.language == "kotlin":
        return [None, *classes]
    reached = [own]
    for each in reached:
        names = {it.name for it in each.walk()}
        has_parents = (it for it in classes if it.get("extends_clause") or it.get("implements_clause"))
        related = [*each.ancestors(), *has_parents, *(it for it in classes if it.name in names)]
        reached += [it for it in classes if it in related and it not in reached]
    return [None, *reached]


def _name_of(member: Node) -> str:
    """A constructor or an initializer goes by its class's."""
    return member.parent.name if member.parent and member.name in ("", CONSTRUCTOR) else member.name
