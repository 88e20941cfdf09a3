"""Checks that a Python program has what a question asks for, as far as its syntax can tell."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from questioner.engine.execution.python.outlining import ANY_MEMBER, UNBOUND
from questioner.engine.languages.python.notation import PythonNotation
from questioner.engine.languages.submission import WrongShape
from questioner.model.interface import Interface
from questioner.model.operations import Operation
from questioner.model.plan import MODULE, SCRIPT, Binding
from questioner.model.shapes import CONSTRUCTOR, ClassShape, Facts, MemberShape, Modifier

_WITHOUT_MEMBERS = ("object", "ABC", "Generic", "Protocol")
_REQUIRED_SPECIALS = {"__str__": ("__str__", "__repr__"), "__repr__": ("__repr__",), "__len__": ("__len__",)}
"""Python has more than one way to come by each of the others."""


def bind(interface: Interface, facts: Facts) -> Binding:
    """Raises WrongShape."""
    for expected in interface.classes:
        if not expected.is_file:
            _check_class(expected, facts)
    for operation in interface.operations:
        if not operation.is_given and operation.member.name != SCRIPT:
            _check_member(operation, facts)
    return interface.binding(kotlin=False)


def _check_class(expected: ClassShape, facts: Facts) -> None:
    found = facts.named(expected.name)
    if found is None:
        module, *classes = facts.classes
        if any(each.name == expected.name for each in module.fields):
            return
        listing = f"Found: {', '.join(each.name for each in classes)}" if classes else "Found no class."
        raise WrongShape(f"Your code needs a class named {expected.name}. {listing}")
    ancestors = {parent.name for each in _lineage(found, facts) for parent in each.parents}
    for parent in expected.interfaces:
        if parent.name not in ancestors and parent.name != "Exception":
            header = f"class {expected.name}({parent.name})"
            raise WrongShape(f"The class {expected.name} must inherit from {parent.name}.\nExpected: {header}")


def _lineage(shape: ClassShape, facts: Facts) -> list[ClassShape]:
    lineage = [shape]
    for each in lineage:
        lineage += (own for parent in each.parents if (own := facts.named(parent.name)) and own not in lineage)
    return lineage


def _check_member(operation: Operation, facts: Facts) -> None:
    wanted = operation.shape
    if (owner := facts.named(operation.member.owner)) is None:
        return
    lineage = _lineage(owner, facts)
    members = [member for each in lineage for member in (*each.methods, *each.fields)]
    names = _REQUIRED_SPECIALS.get(wanted.name, (wanted.name,))
    if found := next((each for each in members if each.name in names), None):
        _check_parameters(operation, found, owner)
        return
    parents = {parent.name for each in lineage for parent in each.parents if not facts.named(parent.name)}
    is_open = any(each.name == ANY_MEMBER for each in members) or not parents.issubset(_WITHOUT_MEMBERS)
    is_optional = wanted.name.startswith("__") and wanted.name not in _REQUIRED_SPECIALS
    is_misspelled = any(re.fullmatch(r"_+(?:init|innit|ini)_+|__init", each.name.lower()) for each in members)
    needs_none = wanted.name == CONSTRUCTOR and not wanted.parameters and not is_misspelled
    if not (is_open or is_optional or needs_none):
        raise _missing(operation, owner, facts)


def _check_parameters(operation: Operation, found: MemberShape, owner: ClassShape) -> None:
    wanted = operation.shape
    if wanted.is_field and not found.is_field:
        problem = "must be read without parentheses. Store it in the object, or put @property above it"
    elif found.is_field or found.has(Modifier.VARARGS):
        return
    elif found.type == UNBOUND or (_lacks_self(found) and len(found.parameters) + 1 == len(wanted.parameters)):
        need = "@staticmethod above it" if operation.role == "static" else "`self` as its first parameter"
        problem = f"needs {need}"
    elif operation.role == "static" and not found.has(Modifier.STATIC):
        problem = "is called on the class, so it needs @staticmethod or @classmethod above it"
    elif len(found.parameters) - len(found.defaults) <= len(wanted.parameters) <= len(found.parameters):
        return
    elif wanted.omitted:
        problem = "must also work when its last arguments are left out. Give them default values"
    else:
        problem = "does not have the parameters that the question asks for"
    raise WrongShape(_complaint(operation, problem, _found(found)), owner.file or None, found.line)


def _lacks_self(method: MemberShape) -> bool:
    return not method.has(Modifier.STATIC) and not method.descriptor.startswith("(self")


def _missing(operation: Operation, owner: ClassShape, facts: Facts) -> WrongShape:
    for holder, method in _look_alikes(operation.shape, owner, facts):
        elsewhere = ", outside the class" if holder.is_file else f", inside the class {holder.name}"
        found = _found(method) + ("" if holder is owner else elsewhere)
        return WrongShape(_complaint(operation, "is missing", found), holder.file or None, method.line)
    return WrongShape(_complaint(operation, "is missing", "nothing like it"))


def _look_alikes(wanted: MemberShape, owner: ClassShape, facts: Facts) -> Iterator[tuple[ClassShape, MemberShape]]:
    own = {_spelled(each).lower(): each for each in (*owner.methods, *owner.fields)}
    if wanted.name != CONSTRUCTOR:
        yield from ((shape, each) for shape in facts.classes for each in shape.methods if each.name == wanted.name)
    yield from ((owner, own[name]) for name in get_close_matches(_spelled(wanted).lower(), own))
    if owner.is_file:
        yield from ((owner, each) for each in owner.methods if len(each.parameters) == len(wanted.parameters))


def _complaint(operation: Operation, problem: str, found: str) -> str:
    wanted, owner = operation.shape, operation.member.owner
    kind = "attribute" if wanted.is_field else "method"
    what = f"function {wanted.name}" if owner == MODULE else f"{kind} {_spelled(wanted)} of {owner}"
    return f"The {what} {problem}.\nExpected: {PythonNotation().signature(operation)}\nFound:    {found}"


def _found(member: MemberShape) -> str:
    return _spelled(member) if member.is_field else f"def {_spelled(member)}{member.descriptor}"


def _spelled(member: MemberShape) -> str:
    return "__init__" if member.name == CONSTRUCTOR else member.name
