"""Where Kotlin's design rules differ from Java's."""

import re
from collections.abc import Iterator, Sequence

from questioner.engine.languages.design import Design
from questioner.engine.languages.frontend import MemberOwner
from questioner.engine.languages.kotlin.declarations import as_written
from questioner.engine.languages.submission import WrongShape
from questioner.model.operations import Operation
from questioner.model.plan import Binding, Member
from questioner.model.shapes import VOID, ClassShape, Facts, MemberShape, Modifier


def owners(facts: Facts, class_name: str) -> list[MemberOwner]:
    """The class, then the objects whose functions stand in for its static methods, then the top level."""
    found = []
    if shape := facts.named(class_name):
        fields = {field.type.name: Member(owner=shape.name, name=field.name) for field in _singletons(shape)}
        found.append(MemberOwner(shape, fields.pop(shape.name, None)))
        found += [MemberOwner(companion, holder) for name, holder in fields.items() if (companion := facts.named(name))]
    return found + [MemberOwner(each) for each in facts.classes if each.is_file and each is not shape]


def _singletons(shape: ClassShape) -> list[MemberShape]:
    return [
        field
        for field in shape.fields
        if field.has(Modifier.STATIC)
        and field.type.name == (shape.name if field.name == "INSTANCE" else f"{shape.name}${field.name}")
    ]


def is_plumbing(member: MemberShape, owner: ClassShape) -> bool:
    """The field of a companion, and what a data class gets that no student writes."""
    is_data_class = {"component1", "copy"} <= {method.name for method in owner.methods}
    is_generated = is_data_class and re.fullmatch(r"component\d+|copy|hashCode", member.name) is not None
    return is_generated or member in _singletons(owner)


class KotlinDesign(Design):
    short_form_remedy = "Give them default values"

    def bind(self) -> Binding:
        binding = super().bind()
        for operation in self.interface.operations if self.code else ():
            if not operation.kotlin_may_use_function:
                self._require_property(self._as_asked(operation.shape))
        return binding

    def _require_property(self, wanted: MemberShape) -> None:
        for unit in self.code.units if self.code else ():
            for node in unit.walk("method"):
                if node.name == wanted.name and len(node.all("parameters")) == len(wanted.parameters):
                    raise WrongShape(
                        f"In Kotlin, {wanted.property_name} is a property, and the compiler writes its accessors.\n"
                        f"Expected: {self.describe(wanted)}\nFound:    fun {node.name}",
                        unit.source.name,
                        node.line,
                    )

    def member_for(self, operation: Operation) -> Member | None:
        member = super().member_for(operation)
        if member is None or operation.kotlin_extension is None:
            return member
        _, found = self.locate(operation.shape)
        if operation.kotlin_extension == "allowed":
            return member.model_copy(update={"takes_receiver": found.is_extension})
        if self.code and not self._as_written(found).is_extension:
            raise self.misdeclared(operation.shape, [found])
        return member

    def locate(self, wanted: MemberShape) -> tuple[MemberOwner, MemberShape]:
        try:
            return super().locate(wanted)
        except WrongShape:
            if found := next(self._extensions_for(wanted), None):
                return found
            raise

    def _extensions_for(self, wanted: MemberShape) -> Iterator[tuple[MemberOwner, MemberShape]]:
        """Each as the member that it stands in for."""
        allowed = (each.shape for each in self.interface.operations if each.kotlin_extension == "allowed")
        if not any((each.name, each.descriptor) == (wanted.name, wanted.descriptor) for each in allowed):
            return
        for owner in (MemberOwner(each) for each in self.facts.classes if each.is_file):
            for method in (self._as_written(each) for each in owner.shape.methods if each.name == wanted.name):
                if method.is_extension and method.parameters[0].name == self.found.name:
                    modifiers = method.modifiers & ~Modifier.STATIC.value
                    member = method.model_copy(update={"parameters": method.parameters[1:], "modifiers": modifiers})
                    yield from ((owner, it) for it in (member, *member.short_forms) if self.matches(wanted, it, owner))

    def _as_written(self, found: MemberShape) -> MemberShape:
        return as_written(found, self.code.walk("method", "variable")) if self.code else found

    def _as_asked(self, wanted: MemberShape) -> MemberShape:
        """A Java question's getter is a property if its Kotlin solution has one."""
        properties = {each.shape.name for each in self.interface.operations if not each.kotlin_may_use_function}
        return (
            wanted.model_copy(update={"kotlin_property": wanted.property_name}) if wanted.name in properties else wanted
        )

    def misdeclared(self, wanted: MemberShape, near: Sequence[MemberShape]) -> WrongShape:
        wanted, near = self._as_asked(wanted), list(map(self._as_written, near))
        if not wanted.kotlin_property or any(each.name == wanted.name for each in near):
            return super().misdeclared(wanted, near)
        # The property may be there without this accessor: it is private, or a `val`, or has a private setter.
        members = (each for owner in self.owners for each in (*owner.shape.methods, *owner.shape.fields))
        own = [each for each in map(self._as_written, members) if each.written_name == wanted.kotlin_property]
        error = super().misdeclared(wanted, own)
        if own and own[0].kotlin_property and wanted.type == VOID:
            return WrongShape(f"{error}\nOther code must be able to set it.", error.file, error.line)
        return error

    def title(self, member: MemberShape) -> str:
        return f"property {member.written_name}" if member.kotlin_property or member.is_field else super().title(member)

    def is_namesake(self, wanted: MemberShape, found: MemberShape) -> bool:
        return wanted.name == found.name or wanted.written_name == found.written_name

    def find_homes(self) -> list[MemberOwner]:
        found = super().find_homes()
        if found[0].shape.is_file and self.interface.has_state(self.expected.name):
            declared = [shape.name for shape in self.facts.classes if shape.outer is None and not shape.is_file]
            raise self.missing_class(declared)
        return found

    def check_class(self, expected: ClassShape, found: ClassShape) -> None:
        """Kotlin's classes are final, and its nested ones static, without being asked to be."""
        if not found.is_file:
            unchecked = (Modifier.FINAL | Modifier.STATIC).value
            modifiers = expected.modifiers & ~unchecked | found.modifiers & unchecked
            super().check_class(expected.model_copy(update={"modifiers": modifiers}), found)

    def yields(self, wanted: MemberShape, found: MemberShape) -> bool:
        """One who writes `fun add(item: Int) = items.add(item)` did not mean to return anything."""
        return super().yields(wanted, found) or (wanted.type == VOID and self._has_an_inferred_type(found))

    def _has_an_inferred_type(self, found: MemberShape) -> bool:
        if self.code is None:  # It is one of the author's programs, whose source has been checked.
            return True
        namesakes = [each for each in self.code.walk("method") if each.name == found.name]
        return bool(namesakes) and not any(each.get("return_type") for each in namesakes)

    def can_start(self, main: MemberShape) -> bool:
        return True

    def expected_fields(self) -> Sequence[MemberShape]:
        """A property does for a public field."""
        properties = {method.property_name for owner in self.owners for method in owner.shape.methods}
        return [field for field in self.expected.fields if field.name not in properties]

    def is_welcome(self, method: MemberShape) -> bool:
        asked = {field.name for field in self.expected.fields}
        if method.accessor == "getter":  # A property cannot have a setter alone.
            asked |= {wanted.property_name or "" for wanted in self.expected.methods}
        return super().is_welcome(method) or is_plumbing(method, self.found) or method.property_name in asked

    def accessor_remedy(self, method: MemberShape) -> str:
        if not method.property_name:
            return super().accessor_remedy(method)
        return "Make the property private." if method.accessor == "getter" else "Make it a val, or add `private set`."
