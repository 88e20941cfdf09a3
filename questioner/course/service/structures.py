"""Explains how feedback writes a question's linked lists and trees."""

from collections.abc import Iterator

from questioner.model.nodes import BACK_LINKS, NodeClass, forward_links
from questioner.model.question import Question


def structure_notes(question: Question) -> list[str]:
    """In CommonMark."""
    nothing = "`None`" if question.platform == "python" else "`null`"
    return [" ".join(_sentences(node, nothing)) for node in question.interface.node_classes]


def _sentences(node: NodeClass, nothing: str) -> Iterator[str]:
    holders = dict(node.links)
    first, *others = forward_links(holders) or holders
    links_back = any(name in BACK_LINKS for name in holders if name != first)
    kind = f"`{node.name.rpartition('$')[2]}`"
    fields = f"`({', '.join(node.data)})`" if len(node.data) > 1 else f"`{next(iter(node.data))}`"
    is_a_node = f"is a {kind} whose {fields} is 1"
    if holders[first]:
        yield f"`[1 {first}=([2], [3])]` {is_a_node}, and whose `{first}` are two nodes, 2 and 3."
    elif others:
        second = others[0]
        yield f"`[1 {first}=[2] {second}=[3]]` {is_a_node}."
        yield f"Its `{first}` is a node that holds 2, and its `{second}` one that holds 3."
    else:
        arrow = "<->" if links_back else "->"
        yield f"`[1 {arrow} 2]` {is_a_node}, and whose `{first}` is a node that holds 2."
        if holders.keys() - {first, *BACK_LINKS}:
            yield f"With its other links shown, it is written as `[1 {first}=[2]]`."
    if links_back:
        yield "A link back is shown only if it is wrong."
    yield f"{'Any other' if links_back else 'A'} link that is not shown is {'empty' if holders[first] else nothing}."
    yield "A node that is reached twice has a label, such as `#1`."
