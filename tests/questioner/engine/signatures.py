"""Interfaces made from the text of signatures, for tests that need no compiler."""

import re

from questioner.model.interface import Interface
from questioner.model.operations import Operation
from questioner.model.plan import Member
from questioner.model.shapes import ClassShape, MemberShape, TypeShape

MAIN = ClassShape(name="Q", modifiers=1, interfaces=(), variables=(), fields=(), methods=(), components=())


def shape(text):
    if text.endswith("[]"):
        return TypeShape("array", "", (shape(text[:-2]),))
    if generic := re.fullmatch(r"(\w+)<(.*)>", text):
        return TypeShape("class", f"java.util.{generic[1]}", (shape(generic[2]),))
    return TypeShape("class", text if text.islower() else f"java.lang.{text}")


def interface_of(signatures):
    """Takes "f(int n); g(int[] a)"."""
    operations = []
    for name, listed in re.findall(r"(\w+)\((.*?)\)", signatures):
        types, names = zip(*map(str.split, listed.split(",")), strict=True)
        method = MemberShape(
            name=name, modifiers=1, descriptor="()I", type=shape("int"), parameters=tuple(map(shape, types))
        )
        operations.append(
            Operation(role="static", shape=method, member=Member(owner="Q", name=name), parameter_names=names)
        )
    return Interface(class_name="Q", operations=tuple(operations), classes=(MAIN,))
