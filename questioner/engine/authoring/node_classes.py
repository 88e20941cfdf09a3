"""Recognises a node class by its fields."""

from questioner.model.nodes import Link, NodeClass
from questioner.model.shapes import CONSTRUCTOR, OBJECT, ClassShape, MemberShape, Modifier

_LISTS = ("java.util.List", "java.util.ArrayList", "java.util.Collection", "list")


def node_class_of(shape: ClassShape) -> NodeClass | None:
    """Its data are the fields that a constructor is given. Any others, such as a height, are left as they are made."""
    if not shape.is_concrete or shape.superclass != OBJECT or shape.is_inner:
        return None
    fields = [field for field in shape.fields if not field.has(Modifier.STATIC)]
    links = [link for field in fields if (link := _link(field, shape.name))]
    data = [field for field in fields if not field.type.mentions(shape.name)]
    constructors = [method for method in shape.methods if method.name == CONSTRUCTOR]
    given = max(sum(not part.mentions(shape.name) for part in each.parameters) for each in constructors)
    if not links or not data or len(links) + len(data) < len(fields):
        return None
    return NodeClass(name=shape.name, data={each.name: each.type for each in data[: max(1, given)]}, links=tuple(links))


def _link(field: MemberShape, node: str) -> Link | None:
    held = field.type.without_wildcards
    if held.name == node:
        return Link(field.name)
    if [part.name for part in held.arguments] != [node]:
        return None
    return (
        Link(field.name, "array") if held.kind == "array" else Link(field.name, "list") if held.name in _LISTS else None
    )
