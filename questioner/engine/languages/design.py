"""Checks that compiled classes have the design a question asks for, and finds each operation in them."""

from collections.abc import Iterator, Sequence
from copy import copy
from difflib import get_close_matches
from typing import Self

from questioner.engine.execution.jvm import host
from questioner.engine.languages.frontend import JvmFrontend, MemberOwner
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.submission import OBJECT_METHODS, Assembly, WrongShape
from questioner.model.interface import Interface, Kind
from questioner.model.nodes import NodeClass
from questioner.model.operations import Operation
from questioner.model.plan import Binding, Member
from questioner.model.shapes import (
    CONSTRUCTOR,
    OBJECT,
    ClassShape,
    Declared,
    Facts,
    MemberShape,
    Modifier,
    TypeShape,
)

_VISIBILITY = (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE).value
_LOOK_ALIKE = "\nTheir types only look alike. Check the bounds of your type parameters, and your imports."


class Design:
    """The rules as they hold for Java. Another language overrides those that differ."""

    short_form_remedy = "Add an overload"

    def __init__(
        self, language: JvmFrontend, interface: Interface, kind: Kind, facts: Facts, code: Assembly | None
    ) -> None:
        self.language = language
        self.notation = language.notation
        self.interface = interface
        self.is_whole_class = kind == "class" and interface.names_its_class
        self.facts = facts
        self.code = code
        self.expected = interface.main_class
        self.owners = self.find_homes()
        self.found = self.owners[0].shape
        self.names = {self.expected.name: self.found.name}
        """What the program calls each of the question's types."""

    def bind(self) -> Binding:
        others = [self.of_another_type(shape) for shape in self.interface.classes[1:]]
        if self.is_whole_class:
            self.check_class(self.expected, self.found)
            self.check_members()
        for other in others:
            other.check_class(other.expected, other.found)
            if other.expected.name in self.interface.written_types:
                other.check_members()
        designs = {design.expected.name: design for design in (self, *others)}
        members = tuple(
            designs.get(self.interface.owner_of(operation).name, self).member_for(operation)
            for operation in self.interface.operations
        )
        for design in designs.values():
            if design.is_whole_class and self.interface.has_state(design.expected.name):
                design.check_for_accessors()
        types = {other.expected.name: other.found.name for other in others}
        return Binding(type=self.found.name, operations=members, kotlin=self.language.name == "kotlin", types=types)

    def of_another_type(self, expected: ClassShape) -> Self:
        """One whose members are asked for may be nested or not."""
        name = simple_name(expected.name)
        namesakes = [each for each in self.facts.classes if simple_name(each.name) == name and not each.is_file]
        found = self.facts.named(self.own_name(expected.name))
        if found is None and expected.name in self.interface.written_types:
            programs = (each for each in self.facts.classes if any(method.is_main for method in each.methods))
            only_starts = {each.name for each in expected.methods} - {CONSTRUCTOR} == {"main"}
            found = next(iter(namesakes or (programs if only_starts else ())), None)
        if found is None:
            whose = f"{simple_name(expected.outer)} needs a nested" if expected.outer else "Your code needs another"
            raise WrongShape(f"{whose} class.\nExpected: {self.notation.header(expected)}")
        self.names[expected.name] = found.name
        other = copy(self)
        other.expected, other.found, other.is_whole_class = expected, found, True
        other.owners = [each for each in self.language.owners(self.facts, found.name) if not each.shape.is_file]
        return other

    def check_members(self) -> None:
        for method in self.expected.methods:
            if self.is_required(method):
                self.locate(method)
        self.check_fields()
        for node in self.interface.node_classes:
            if node.name == self.expected.name:
                self.check_node(node)

    def check_node(self, node: NodeClass) -> None:
        """The tests set and read these fields."""
        found = {field.name: field.type for field in self.found.fields}
        for name in (*node.data, *(link.name for link in node.links)):
            if name not in found or (name in node.data and not self.same_type(node.data[name], found[name])):
                raise WrongShape(f"The class {simple_name(node.name)} needs the field {name}, as the question says.")

    def find_homes(self) -> list[MemberOwner]:
        name = self.interface.class_name
        candidates = [shape.name for shape in self.facts.classes if shape.outer is None]
        if not self.is_whole_class:
            # The method may be in a class of any name.
            wanted = {each.shape.name for each in self.interface.operations if each.owner is None} - {CONSTRUCTOR}
            for candidate in [name, *candidates]:
                owners = self.language.owners(self.facts, candidate)
                if any(method.name in wanted for owner in owners for method in owner.shape.methods):
                    return owners
        for candidate in [name, *(() if self.is_whole_class else candidates)]:
            if owners := self.language.owners(self.facts, candidate):
                return owners
        raise self.missing_class(candidates)

    def missing_class(self, declared: Sequence[str]) -> WrongShape:
        found = f"Found: {', '.join(map(simple_name, declared))}" if declared else "Found no class."
        return WrongShape(f"Your code needs a class named {self.interface.class_name}. {found}")

    def check_class(self, expected: ClassShape, found: ClassShape) -> None:
        # Whether an enum is abstract or final follows from how its constants are written.
        is_enum = expected.has(Modifier.ENUM)
        kind = (Modifier.ENUM if is_enum else Modifier.ABSTRACT | Modifier.INTERFACE | Modifier.ENUM).value
        is_main = expected.name == self.interface.class_name
        problems = [
            expected.modifiers & kind != found.modifiers & kind,
            expected.is_inner != found.is_inner,
            not self.is_visible_enough(expected, found) if is_main else found.has(Modifier.PRIVATE),
            expected.is_sealed and not found.is_sealed,
            expected.has(Modifier.FINAL) and not found.has(Modifier.FINAL) and not is_enum,
            not self.same_types(expected.variables, found.variables),
            expected.superclass not in (None, OBJECT) and not self.inherits(found, expected.superclass),
            not all(self.inherits(found, wanted) for wanted in expected.interfaces),
        ]
        if any(problems):
            raise WrongShape(
                f"The class {simple_name(expected.name)} is not declared as the question asks.\n"
                f"Expected: {self.notation.header(expected)}\nFound:    {self.notation.header(found)}"
            )

    def inherits(self, shape: ClassShape, wanted: TypeShape | None) -> bool:
        ancestors, seen = [shape], {shape.name}
        for ancestor in ancestors:
            for parent in filter(None, (ancestor.superclass, *ancestor.interfaces)):
                if wanted and self.same_type(wanted, parent):
                    return True
                if parent.name not in seen and (own := self.facts.named(parent.name)):
                    seen.add(parent.name)
                    ancestors.append(own)
        return False

    def is_required(self, method: MemberShape) -> bool:
        if method.name == CONSTRUCTOR:
            return not method.has(Modifier.PRIVATE) and self.interface.has_state(self.expected.name)
        return True

    def check_fields(self) -> None:
        expected = {field.name: field for field in self.expected_fields()}
        found = {field.name: field for owner in self.owners for field in owner.shape.fields}
        for name, wanted in expected.items():
            if name not in found or not self.matches(wanted, found[name], MemberOwner(self.found)):
                raise self.misdeclared(wanted, [found[name]] if name in found else [])
        for name, field in found.items():
            if name not in expected and self.exposes_state(field):
                private = field.model_copy(
                    update={"modifiers": field.modifiers & ~_VISIBILITY | Modifier.PRIVATE.value}
                )
                raise WrongShape(
                    f"The field {name} lets other code reach the state of your class. Make it private.\n"
                    f"Expected: {self.describe(private)}\nFound:    {self.describe(field)}"
                )

    def expected_fields(self) -> Sequence[MemberShape]:
        return self.expected.fields

    def exposes_state(self, field: MemberShape) -> bool:
        """Where the question has no state to hide, a field with no modifier, such as a Scanner, is let be."""
        is_constant = field.has(Modifier.STATIC) and field.has(Modifier.FINAL)
        if field.has(Modifier.PRIVATE) or is_constant or self.interface.extra_members == "any":
            return False
        has_state = self.interface.has_state(self.expected.name)
        if self.expected.name != self.interface.class_name:
            return has_state and not field.has(Modifier.PROTECTED)
        return field.has(Modifier.PUBLIC) or has_state or self.interface.has_static_state

    def check_for_accessors(self) -> None:
        asked = {each.name for shape in self.interface.classes for each in shape.methods}
        asked |= {operation.shape.name for operation in self.interface.operations}
        for method in self.found.methods:
            is_extra = method.name not in asked and not self.is_welcome(method) and not self.is_allowed(method)
            if is_extra and method.accessor and method.has(Modifier.PUBLIC):
                raise WrongShape(
                    f"The question does not ask for this {method.accessor}, and it lets other code reach the state "
                    f"of your class. {self.accessor_remedy(method)}\nFound: {self.describe(method)}",
                    self.found.file,
                    method.line,
                )

    def is_allowed(self, accessor: MemberShape) -> bool:
        allowed = self.interface.extra_members
        return allowed == "any" or (allowed, accessor.accessor) == ("getters", "getter")

    def accessor_remedy(self, method: MemberShape) -> str:
        return "Remove it or make it private."

    def is_welcome(self, method: MemberShape) -> bool:
        return method.name in OBJECT_METHODS or any(part.name == method.name for part in self.found.components)

    def member_for(self, operation: Operation) -> Member | None:
        if operation.role == "both":
            return None
        if operation.is_initializer or operation.is_given:
            return operation.member
        if not operation.shape.descriptor:
            return self.reader_of(operation.shape)
        for form in operation.shape.short_forms:
            self.locate(form)
        owner, method = self.locate(operation.shape)
        holder = owner.holder
        if holder is None and operation.role in ("static", "shared") and not method.has(Modifier.STATIC):
            holder = self.shared_instance()
        return Member(
            owner=owner.shape.name,
            name=method.name,
            descriptor=method.descriptor,
            holder=holder,
            omitted=method.omitted,
        )

    def reader_of(self, field: MemberShape) -> Member:
        """The field itself or, in Kotlin, the getter of its property."""

        def is_at_hand(found: MemberShape, owner: MemberOwner) -> bool:
            """There is no object from which to read what should have been static."""
            return found.has(Modifier.STATIC) or owner.holder is not None or not field.has(Modifier.STATIC)

        for owner, method in self.methods(inherited=False) if self.language.name == "kotlin" else ():
            if method.property_name == field.name and not method.parameters and is_at_hand(method, owner):
                return Member(
                    owner=owner.shape.name, name=method.name, descriptor=method.descriptor, holder=owner.holder
                )
        for owner in self.owners:
            if any(own.name == field.name and is_at_hand(own, owner) for own in owner.shape.fields):
                return Member(owner=owner.shape.name, name=field.name)
        raise self.misdeclared(field, [])

    def shared_instance(self) -> Member:
        usable = any(method.name == CONSTRUCTOR and not method.parameters for method in self.found.methods)
        if not usable or self.found.has(Modifier.ABSTRACT | Modifier.INTERFACE):
            raise WrongShape(
                f"The grader cannot make an instance of {simple_name(self.found.name)} to call your method on. "
                "Use an ordinary class whose constructor takes no arguments."
            )
        return Member(owner=self.found.name, name=CONSTRUCTOR, descriptor="()V")

    def locate(self, wanted: MemberShape) -> tuple[MemberOwner, MemberShape]:
        available = list(self.methods(inherited=wanted.name != CONSTRUCTOR))
        for owner, method in [*available, *((owner, form) for owner, full in available for form in full.short_forms)]:
            if method.name == wanted.name and self.matches(wanted, method, owner):
                return owner, method
        asked = {(method.name, method.descriptor) for method in self.expected.methods}
        spare = [m for _, m in available if m.name == wanted.name or (m.name, m.descriptor) not in asked]
        spare = [m for m in spare if (m.name == CONSTRUCTOR) == (wanted.name == CONSTRUCTOR) and "$" not in m.name]
        names = [wanted.name, *get_close_matches(wanted.name, [method.name for method in spare])]
        near = [method for name in names for method in spare if method.name == name]
        raise self.misdeclared(wanted, near or [method for method in spare if method.descriptor == wanted.descriptor])

    def methods(self, *, inherited: bool) -> Iterator[tuple[MemberOwner, MemberShape]]:
        owners = list(self.owners)
        for owner in owners:
            yield from ((owner, method) for method in owner.shape.methods)
            parents = (self.facts.named(each.name) for each in owner.shape.parents if inherited)
            owners += (MemberOwner(parent, owner.holder) for parent in parents if parent)

    def matches(self, wanted: MemberShape, found: MemberShape, owner: MemberOwner) -> bool:
        has_signature = self.takes(wanted, found) and self.yields(wanted, found)
        if not (has_signature or (wanted.is_main and found.is_main and self.can_start(found))):
            return False
        is_static = found.has(Modifier.STATIC) or owner.holder is not None
        return not self.is_whole_class or (
            self.is_visible_enough(wanted, found) and wanted.has(Modifier.STATIC) == is_static
        )

    def takes(self, wanted: MemberShape, found: MemberShape) -> bool:
        """A method that is declared to take a `List` does take an `ArrayList`."""
        narrowed = [
            theirs._replace(name=ours.name) if theirs != OBJECT and host.implements(ours.name, theirs.name) else theirs
            for ours, theirs in zip(wanted.parameters, found.parameters, strict=False)
        ]
        return len(wanted.parameters) == len(found.parameters) and self.same_types(wanted.parameters, narrowed)

    def yields(self, wanted: MemberShape, found: MemberShape) -> bool:
        """Any type will do that a caller can use as the one asked for: an `ArrayList`, a raw `List`, a `Boolean`."""
        asked, declared = wanted.type, found.type
        if wanted.is_field:
            return self.same_type(asked, declared)
        if host.implements(declared.name, asked.name):
            declared = declared._replace(name=asked.name)
        is_plain = asked.name.startswith("java.") and all(part.kind != "variable" for part in asked.walk())
        is_raw = is_plain and declared == asked._replace(arguments=())
        return is_raw or self.same_type(asked, declared.unboxed if asked.is_primitive else declared)

    def can_start(self, main: MemberShape) -> bool:
        return bool(main.parameters)

    def is_visible_enough(self, wanted: Declared, found: Declared) -> bool:
        """A question that asks for no modifier has no quarrel with `public`."""
        visibility = wanted.modifiers & _VISIBILITY
        return visibility == found.modifiers & _VISIBILITY or (not visibility and found.has(Modifier.PUBLIC))

    def same_types(self, wanted: Sequence[TypeShape], found: Sequence[TypeShape]) -> bool:
        return len(wanted) == len(found) and all(map(self.same_type, wanted, found))

    def same_type(self, wanted: TypeShape, found: TypeShape) -> bool:
        wanted, found = wanted.without_wildcards, found.without_wildcards  # Kotlin adds them by rules of its own.
        if wanted.kind != found.kind:
            return False
        if wanted.kind == "variable":
            return not (wanted.arguments and found.arguments) or wanted.erasure == found.erasure
        is_raw = wanted.kind == "class" and not wanted.arguments
        return self.own_name(wanted.name) == found.name and (
            is_raw or self.same_types(wanted.arguments, found.arguments)
        )

    def own_name(self, name: str) -> str:
        """What the program calls one of the reference's own classes."""
        if name in self.names:
            return self.names[name]
        outer, dollar, nested = name.partition("$")
        return self.names.get(outer, outer) + dollar + nested

    def misdeclared(self, wanted: MemberShape, near: Sequence[MemberShape]) -> WrongShape:
        what = "constructor" if wanted.name == CONSTRUCTOR else self.title(wanted)
        what += f" of {simple_name(self.expected.name)}" if self.is_whole_class and self.interface.written_types else ""
        if not near:
            return WrongShape(f"The {what} is missing.\nExpected: {self.describe(wanted)}\nFound:    nothing like it")
        problem = "is not declared as the question asks" if self.is_namesake(wanted, near[0]) else "is missing"
        if wanted.omitted:
            problem = f"must also work when its last arguments are left out. {self.short_form_remedy}"
        expected, found = self.describe(wanted), self.describe(near[0])
        message = f"The {what} {problem}.\nExpected: {expected}\nFound:    {found}"
        return WrongShape(message + _LOOK_ALIKE * (expected == found), self.found.file, near[0].line)

    def title(self, member: MemberShape) -> str:
        return f"{'field' if member.is_field else 'method'} {member.name}"

    def is_namesake(self, wanted: MemberShape, found: MemberShape) -> bool:
        return wanted.name == found.name

    def describe(self, member: MemberShape) -> str:
        return self.notation.declaration(member, simple_name(self.expected.name), with_modifiers=self.is_whole_class)
