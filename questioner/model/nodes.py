"""Node classes, whose objects link to each other to make lists, trees and graphs."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from questioner.model.data import Data
from questioner.model.shapes import TypeShape

BACK_LINKS = ("prev", "previous", "parent", "back", "before")
"""The names of fields that point to the node which points to this one."""

STRAY_LINKS = ("random", "arbitrary")
"""The names of fields that may point to any node."""

_SIDE_LINKS = ("next", "nextRight", "next_right", "sibling")
"""In a binary tree, these are for a method to fill in."""

Form = Literal["any", "full", "complete", "perfect", "looping", "circular", "graph", "undirected", "inside", "joined"]
"""A looping list may have a cycle, and a circular one always ends at its start. A node that is inside belongs to the
call's first structure, and a list that is joined may run into that one."""


def forward_links(names: Collection[str]) -> list[str]:
    """Of a node's links, those that lead to its children."""
    others = (*BACK_LINKS, *STRAY_LINKS, *(_SIDE_LINKS if "left" in names and "right" in names else ()))
    return [name for name in names if name not in others]


class Link(NamedTuple):
    name: str
    holder: Literal["", "list", "array"] = ""
    """What the field keeps its links in, if it has any number."""


class NodeClass(Data):
    name: str
    data: dict[str, TypeShape]
    links: tuple[Link, ...]


class Linked(Data):
    """A parameter that is a linked structure."""

    node: NodeClass
    element: TypeShape
    """Of the nodes' first field. Constraints see the structure as a sequence of these."""
    form: Form = "any"


def as_sequence(element: TypeShape) -> TypeShape:
    return TypeShape("class", LINKED, (element,))


LINKED = "linked structure"
