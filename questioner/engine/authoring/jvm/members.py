"""Pairs each compiled member of the control class with the annotations that the author put on it."""

from collections import Counter
from typing import NamedTuple

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.authoring.annotations import HOOKS, Annotation, annotations_of
from questioner.engine.authoring.jvm.cleaning import members_of
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.languages.frontend import MemberOwner
from questioner.engine.languages.kotlin.declarations import declared_by
from questioner.engine.languages.notation import simple_name
from questioner.model.plan import Member
from questioner.model.shapes import Facts, MemberShape, Modifier


class Annotated(NamedTuple):
    shape: MemberShape
    member: Member
    node: Node | None
    """None for what the compiler supplied, such as a default constructor."""
    is_static: bool

    @property
    def annotations(self) -> dict[str, Annotation]:
        is_accessor = self.node is not None and self.node.kind == "variable" and not self.is_field
        return {name: mark for name, mark in annotations_of(self.node).items() if not (is_accessor and name in HOOKS)}

    @property
    def is_field(self) -> bool:
        return not self.shape.descriptor

    @property
    def as_declared(self) -> MemberShape:
        """A companion's function counts as static."""
        return self.shape.model_copy(
            update={"modifiers": self.shape.modifiers | Modifier.STATIC.value * self.is_static}
        )

    @property
    def parameter_nodes(self) -> list[Node]:
        if self.node is None or not self.shape.parameters:
            return []
        return (
            [self.node] if self.node.kind == "variable" else self.node.all("parameters")[: len(self.shape.parameters)]
        )

    @property
    def parameter_names(self) -> tuple[str, ...]:
        names = [node.name for node in self.parameter_nodes]
        if self.shape.is_extension:
            names = [
                "receiver",
                *(["value"] * (len(self.shape.parameters) - 1) if self.shape.kotlin_property else names[1:]),
            ]
        return tuple(names)

    @property
    def short_forms(self) -> list["Annotated"]:
        return [
            self._replace(shape=form, member=self.member.model_copy(update={"omitted": form.omitted}))
            for form in self.shape.short_forms
        ]


def annotated_members(owners: list[MemberOwner], nodes: list[Node]) -> list[Annotated]:
    """Overloads are told apart by their order, which compilers keep."""
    members = []
    met: Counter[tuple[bool, str, str]] = Counter()
    for owner in owners:
        is_file = owner.shape.is_file
        own = [node for node in nodes if node.is_in("file") == is_file]
        for shape in (*owner.shape.fields, *owner.shape.methods):
            kind = "method" if shape.descriptor else "variable"
            namesakes = [node for node in own if node.kind == kind and node.name == shape.name]
            node = next(iter(namesakes[met[is_file, kind, shape.name] :]), None)
            met[is_file, kind, shape.name] += 1
            node = node or _longer_form_of(shape, namesakes) or _property_of(shape, own)
            holder = None if shape.has(Modifier.STATIC) else owner.holder
            member = Member(owner=owner.shape.name, name=shape.name, descriptor=shape.descriptor, holder=holder)
            members.append(
                Annotated(declared_by(shape, node), member, node, shape.has(Modifier.STATIC) or holder is not None)
            )
    return members


def members_of_type(name: str, file: JvmFile, control: Facts) -> list[Annotated]:
    """Of one of the solution's types other than the control class."""
    owners = [owner for owner in file.language.owners(control, name) if not owner.shape.is_file]
    declaration = next(node for node in file.tree.find(*TYPE_DECLARATIONS) if node.name == simple_name(name))
    members = annotated_members(owners, members_of(declaration, file))
    return [member for member in members if file.language.is_written(member.shape, owners)]


def _longer_form_of(overload: MemberShape, namesakes: list[Node]) -> Node | None:
    """The Kotlin function with default values for which the compiler wrote a shorter method."""
    count = len(overload.parameters)
    return next((node for node in namesakes if any(p.get("initializer") for p in node.all("parameters")[count:])), None)


def _property_of(accessor: MemberShape, nodes: list[Node]) -> Node | None:
    """The Kotlin property for which the compiler wrote a method."""
    name = accessor.name.removeprefix("get").removeprefix("set").lower()
    return next((node for node in nodes if node.kind == "variable" and node.name.lower() in (name, f"is{name}")), None)
