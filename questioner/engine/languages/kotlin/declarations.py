"""What Kotlin's source says of a member that its bytecode does not: that it is a property, or an extension."""

from collections.abc import Iterable

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.model.shapes import VOID, MemberShape


def declared_by(member: MemberShape, node: Node | None) -> MemberShape:
    if node is None or node.tree.language != "kotlin" or member.is_field:
        return member
    if node.kind == "variable":
        is_extension = len(member.parameters) > (member.type == VOID)
        return member.model_copy(update={"kotlin_property": node.name, "is_extension": is_extension})
    return member.model_copy(update={"is_extension": has_receiver(node)})


def as_written(member: MemberShape, code: Iterable[Node]) -> MemberShape:
    """Of namesakes, its own is the last that starts before its code does."""
    namesakes = [node for node in code if _declares(node, member)]
    earlier = [node for node in namesakes if node.line <= member.line]
    return declared_by(member, next(iter(earlier[-1:] or namesakes), None))


def accessors_of(name: str) -> tuple[str, str]:
    """The names of a property's getter and setter."""
    if name.startswith("is") and name[2:] and not name[2].islower():
        return name, f"set{name[2:]}"
    return f"get{name[0].upper()}{name[1:]}", f"set{name[0].upper()}{name[1:]}"


def _declares(node: Node, member: MemberShape) -> bool:
    if node.kind == "method":
        return node.name == member.name and len(node.all("parameters")) == len(member.parameters)
    is_in_a_header = node.parent is not None and node.parent.name == "<init>"
    is_a_property = bool(node.name) and (is_in_a_header or node.is_in("file", *TYPE_DECLARATIONS))
    return is_a_property and member.name in accessors_of(node.name)


def has_receiver(function: Node) -> bool:
    return any(not parameter.name for parameter in function.all("parameters"))
