"""Repairs of data that is shared where it should not be, or is not where it should."""

from collections.abc import Iterator

from mutators.nodes import callee_name, is_python, statements_of
from mutators.repairs.catalogue import Change, Ingredients, repair
from mutators.repairs.nodes import may_be_an_object, parameters_at, scope_of
from mutators.syntax import Edit, Node
from mutators.writing import before, spelled, statement, without_keyword

_COLLECTIONS = {"List": "ArrayList", "Set": "LinkedHashSet", "Map": "LinkedHashMap"}
_CHANGERS = (
    "sort", "reverse", "add", "append", "insert", "extend", "remove", "pop", "poll", "put", "set", "clear", "fill",
    "swap", "retain", "update", "discard", "heap",
)  # fmt: skip


def _copies(node: Node, name: str) -> list[str]:
    if is_python(node):
        return [f"{name}.copy()"]
    if node.type is None:
        return [f"{name}.copyOf()", f"{name}.toMutableList()"]
    kinds = (made for kind, made in _COLLECTIONS.items() if node.type.partition("<")[0].endswith(kind))
    return [f"{name}.clone()"] if node.type.endswith("[]") else [f"new java.util.{made}<>({name})" for made in kinds]


@repair("identifier", "select", rarity=2)
def alias(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether two parts of the program now share one array or collection, where each needs its own."""
    is_kept = node.role in ("expression", "initializer") and node.is_in("return", "assignment", "variable")
    call = node.parent if node.role == "arguments" and node.is_in("call") else None
    is_stored = call and callee_name(call) in ("add", "append")
    if (is_kept or is_stored or node.role == "body") and may_be_an_object(node):
        yield from (Edit(node.span, copy) for copy in _copies(node, node.text))


@repair("call", "assignment", "delete", rarity=1.5)
def changed_argument(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this changes something that belongs to the caller."""
    if node.kind == "call":
        is_a_changer = callee_name(node).startswith(_CHANGERS)
        changed = [*node["callee"].all("expression"), *node.all("arguments")[:1]] if is_a_changer else []
    else:
        changed = [each["expression"] for each in node.children[:1] if each.kind == "index"]
    for first in statements_of(scope_of(node).get("body"))[:1]:
        for parameter in (each for each in parameters_at(node) if each.name in (part.text for part in changed)):
            for copy in _copies(parameter, parameter.name):
                if parameter.type:
                    copy = f"{parameter.name} == null ? null : {copy}"
                yield before(first, statement(node, f"{spelled(node, '', 'val ', '')}{parameter.name} = {copy}"))


@repair("assignment", rarity=1)
def reassigned_parameter(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether the caller can see what this does."""
    target, value = node["variable"], node.get("expression")
    if value and node.name == "=" and any(each.name == target.text for each in parameters_at(node)):
        if is_python(node):
            yield Edit(target.span, f"{target.text}[:]")
        elif (target.type or "").endswith("[]"):
            yield Edit(node.span, f"System.arraycopy({value.text}, 0, {target.text}, 0, {target.text}.length)")


@repair("variable", "assignment", rarity=1)
def lasting_state(node: Node, _: Ingredients) -> Iterator[Edit | Change]:
    """Check how long this variable keeps its value, and which calls or objects share it."""
    if node.role == "parameters" and is_python(node) and (default := node.get("initializer")):
        first = scope_of(default)["body"].children[0]
        if default.text in ("[]", "{}", "set()"):
            fresh = f"{node.name} = {default.text} if {node.name} is None else {node.name}"
            yield Change(node, (Edit(default.span, "None"), before(first, fresh)))
    if node.role != "members" or node.parent is None:
        return
    yield from without_keyword("static", node.all("modifiers"))
    name, start = node.name, node.get("initializer")
    if is_python(node) and node.kind == "assignment":
        name, start = node["variable"].text, node.get("expression")
        if start and node.is_in("class") and all(each.name != "<init>" for each in node.parent.all("members")):
            yield Edit(node.span, f"def __init__(self): self.{name} = {start.text}")
    for method in (each for each in node.parent.all("members") if start and each.kind == "method"):
        owner = "self." if is_python(node) and node.is_in("class") else ""
        declarer = spelled(node, f"{node['type'].text} " if node.get("type") else "", "var ", owner)
        if start and (name in method.text or method.name == "<init>"):
            local = statement(node, f"{declarer}{name} = {start.text}")
            yield from (before(first, local) for first in statements_of(method.get("body"))[:1])
