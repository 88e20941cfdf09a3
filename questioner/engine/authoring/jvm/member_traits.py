"""What a member's own code says of its purpose, whatever the description says."""

import re

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.languages.kotlin.declarations import has_receiver
from questioner.engine.languages.submission import OBJECT_METHODS
from questioner.model.shapes import CONSTRUCTOR

ACCESSOR = re.compile(r"(?:get|set|is)(?=[A-Z])")


def has_an_api(declaration: Node) -> bool:
    """A companion's members count as its class's. A local or anonymous class is nobody else's business."""
    is_local = not declaration.name or declaration.enclosing("method", "variable") is not None
    return not is_local and "companion" not in declaration.keywords


def is_made_by_the_solution(owner: Node) -> bool:
    return any(call["callee"].name in ("copy", owner.name) for call in owner.tree.find("call"))


def only_echoes(member: Node) -> bool:
    """A constructor's `val` that can hold nothing but what the caller passed."""
    owner = member.enclosing(*TYPE_DECLARATIONS)
    is_fixed = member.role == "parameters" and "val" in member.text.partition(":")[0].split()
    return is_fixed and owner is not None and not is_made_by_the_solution(owner)


def is_of_another_type(use: Node, member: Node) -> bool:
    """As `items.isEmpty()` is, in a class with an `isEmpty` of its own."""
    owner, receiver = member.enclosing(*TYPE_DECLARATIONS), use.get("expression")
    if not (owner and receiver and owner.span.holds(use.span)) or has_receiver(member):
        return False
    while receiver.kind == "call" and (inner := receiver["callee"].get("expression")):
        receiver = inner
    declared = [each for each in owner.walk("variable") if each.name and each.name == receiver.name]
    return bool(declared) and not any(re.search(rf"\b(?:{owner.name}|this)\b", each.text) for each in declared)


def checks_its_arguments(member: Node) -> bool:
    """Before all else. A helper has no need to, since its callers are the solution's own."""
    first = next((each for body in member.all("body") for each in body.all("statements")), None)
    if first is None or has_receiver(member):
        return False
    is_a_requirement = first.kind == "call" and first["callee"].name == "require"
    return is_a_requirement or (first.kind == "if" and any(first["then"].walk("throw")))


def is_ordinary(member: Node) -> bool:
    return member.name not in ("main", CONSTRUCTOR, *OBJECT_METHODS)


def is_an_action(member: Node) -> bool:
    return member.kind == "method" and is_ordinary(member) and not (ACCESSOR.match(member.name) and is_short(member))


def is_computed(member: Node) -> bool:
    """A Kotlin property that stores nothing, and so is a method in all but form."""
    is_stored = member.get("initializer") or any(each.name == "field" for each in member.walk("identifier"))
    return member.kind == "variable" and any(member.walk("accessor")) and not is_stored


def is_short(method: Node) -> bool:
    return not any(method.walk("call", "if", "binary"))


def prints(member: Node) -> bool:
    return any(call["callee"].name.startswith("print") for call in member.walk("call"))


def shows_something(member: Node) -> bool:
    if member.kind == "variable" or prints(member):
        return True
    result, body = member.get("return_type"), member.get("body")
    return result.text not in ("void", "Unit") if result else body is not None and body.kind != "block"


def opens_state(member: Node) -> bool:
    if member.kind == "method":
        return member.name.startswith("set")
    is_constant = {"static", "final"} <= set(member.keywords) or "const" in member.keywords
    return not is_constant and "val" not in member.text.partition("=")[0].split()
