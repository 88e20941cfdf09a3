"""What a program declares and refers to.

A library's type has the name that its own language gives it. Those that all languages have, such as text and numbers,
have one name each, which is the JVM's, since its runtime reports shapes as they are.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from enum import IntFlag
from functools import cached_property
from typing import Literal, NamedTuple

from questioner.model.data import Data

BOXES = {
    "java.lang.Boolean": "boolean",
    "java.lang.Byte": "byte",
    "java.lang.Short": "short",
    "java.lang.Integer": "int",
    "java.lang.Long": "long",
    "java.lang.Float": "float",
    "java.lang.Double": "double",
    "java.lang.Character": "char",
}
CONSTRUCTOR = "<init>"


class Modifier(IntFlag):
    PUBLIC = 0x1
    PRIVATE = 0x2
    PROTECTED = 0x4
    STATIC = 0x8
    FINAL = 0x10
    VARARGS = 0x80
    INTERFACE = 0x200
    ABSTRACT = 0x400
    SYNTHETIC = 0x1000
    ENUM = 0x4000


class TypeShape(NamedTuple):
    """`arguments` holds a class's type arguments, an array's component, or the bounds of the other kinds.

    A generated type is the part of its bound that one of the author's generators yields. Its name only sets it apart.
    """

    kind: Literal["class", "array", "variable", "wildcard", "generated"]
    name: str
    arguments: tuple[TypeShape, ...] = ()

    def walk(self) -> Iterator[TypeShape]:
        yield self
        for argument in self.arguments:
            yield from argument.walk()

    def mentions(self, class_name: str) -> bool:
        return any(part.kind == "class" and part.name == class_name for part in self.walk())

    @property
    def is_primitive(self) -> bool:
        return self.kind == "class" and self.name in BOXES.values()

    @property
    def unboxed(self) -> TypeShape:
        return TypeShape("class", BOXES[self.name]) if self.name in BOXES else self

    @property
    def without_wildcards(self) -> TypeShape:
        shape = self.arguments[0] if self.kind == "wildcard" else self
        return shape._replace(arguments=tuple(argument.without_wildcards for argument in shape.arguments))

    def substituted(self, actual: Mapping[str, TypeShape]) -> TypeShape:
        """With these types in place of the variables that have their names."""
        if self.kind == "variable":
            return actual.get(self.name, self)
        return self._replace(arguments=tuple(argument.substituted(actual) for argument in self.arguments))

    @property
    def erasure(self) -> str:
        if self.kind == "array":
            return self.arguments[0].erasure + "[]"
        if self.kind in ("class", "generated"):
            return self.name
        return self.arguments[0].erasure if self.arguments else OBJECT.name


OBJECT = TypeShape("class", "java.lang.Object")
STRING = TypeShape("class", "java.lang.String")
STRINGS = TypeShape("array", "", (STRING,))
RECORD = TypeShape("class", "java.lang.Record")
VOID = TypeShape("class", "void")


class Declared(Data):
    name: str
    modifiers: int

    def has(self, modifier: Modifier) -> bool:
        """Whether any of these modifiers is present."""
        return bool(self.modifiers & modifier.value)

    @property
    def is_reachable(self) -> bool:
        """Whether other code can name it."""
        return not self.has(Modifier.PRIVATE | Modifier.SYNTHETIC)


class MemberShape(Declared):
    descriptor: str
    type: TypeShape
    parameters: tuple[TypeShape, ...]
    line: int = 0
    accessor: Literal["getter", "setter"] | None = None
    defaults: tuple[int, ...] = ()
    """Kotlin's masks for leaving out the last parameter, the last two, and so on while they have default values."""
    omitted: int = 0
    """In a short form, its mask. The descriptor is still the whole method's."""
    kotlin_property: str = ""
    """The property that its source declares in its place. Bytecode shows neither this nor the next."""
    is_extension: bool = False
    """Kotlin writes its first parameter before the dot."""

    @property
    def is_field(self) -> bool:
        return not self.descriptor

    @property
    def is_main(self) -> bool:
        """Whether it is where a program starts."""
        return self.name == "main" and self.type == VOID and self.parameters in ((), (STRINGS,))

    @property
    def is_mutable_static(self) -> bool:
        """Whether this field can carry something from one call to the next."""
        is_constant = self.has(Modifier.FINAL) and (self.type.is_primitive or self.type == STRING)
        return self.has(Modifier.STATIC) and not is_constant and not self.has(Modifier.ENUM)

    @property
    def property_name(self) -> str | None:
        """The property that Kotlin would take this method to be an accessor of."""
        if self.kotlin_property:
            return self.kotlin_property
        is_getter = not self.parameters and self.type != VOID
        is_setter = len(self.parameters) == 1 and self.type == VOID
        found = re.fullmatch("get([A-Z].*)" if is_getter else "set([A-Z].*)", self.name)
        if not (found and self.descriptor and (is_getter or is_setter)):
            return None
        return found[1][0].lower() + found[1][1:]

    @property
    def written_name(self) -> str:
        return self.kotlin_property or self.name

    @property
    def short_forms(self) -> list[MemberShape]:
        return [
            self.model_copy(update={"parameters": self.parameters[:-count], "defaults": (), "omitted": mask})
            for count, mask in enumerate(self.defaults, 1)
        ]


class ClassShape(Declared):
    file: str = ""
    outer: str | None = None
    superclass: TypeShape | None = None
    interfaces: tuple[TypeShape, ...]
    variables: tuple[TypeShape, ...]
    fields: tuple[MemberShape, ...]
    methods: tuple[MemberShape, ...]
    """Constructors included; bridges and other synthetic methods not."""
    components: tuple[MemberShape, ...]
    is_file: bool = False
    """It holds the top-level functions of a Kotlin file."""
    is_sealed: bool = False

    @property
    def parents(self) -> list[TypeShape]:
        return [parent for parent in (self.superclass, *self.interfaces) if parent]

    @property
    def is_concrete(self) -> bool:
        return not self.has(Modifier.ABSTRACT | Modifier.INTERFACE)

    @property
    def is_inner(self) -> bool:
        """Whether each of its objects needs one of the class around it."""
        return self.outer is not None and not self.has(Modifier.STATIC)

    def bindings(self, use: TypeShape) -> dict[str, TypeShape]:
        """What each of its type variables stands for in one use of it."""
        given = use.without_wildcards.arguments
        return {variable.name: actual for variable, actual in zip(self.variables, given, strict=False)}

    @property
    def is_record(self) -> bool:
        return self.superclass == RECORD


def ancestors(shape: ClassShape, classes: Mapping[str, ClassShape]) -> list[str]:
    """The names of its supertypes, the nearest first. They stop at the first that `classes` lacks."""
    names = [parent.name for parent in shape.parents]
    for name in names:
        names += (
            [parent.name for parent in classes[name].parents if parent.name not in names] if name in classes else []
        )
    return names


class LibraryUse(Data):
    """The first use of a class or member that the program does not declare."""

    use: Literal["class", "member", "bootstrap", "override"]
    owner: str
    declarer: str
    name: str
    descriptor: str
    file: str = ""
    line: int
    is_third_party: bool = False
    """Declared by one of the bank's libraries."""

    @property
    def top_level(self) -> str:
        return self.owner.partition("$")[0]


class Facts(Data):
    classes: tuple[ClassShape, ...]
    references: tuple[LibraryUse, ...]
    size: int
    """Instructions plus literal data."""

    def named(self, name: str) -> ClassShape | None:
        return self._by_name.get(name)

    @cached_property
    def has_static_state(self) -> bool:
        fields = (field for shape in self.classes for field in shape.fields)
        return any(field.is_mutable_static and not self._is_stateless_singleton(field) for field in fields)

    def _is_stateless_singleton(self, field: MemberShape) -> bool:
        """As a Kotlin companion is, whose properties are fields of the class around it."""
        held = self.named(field.type.name)
        if held is None or held.superclass != OBJECT or not field.has(Modifier.FINAL):
            return False
        return held.has(Modifier.FINAL) and all(each.has(Modifier.STATIC) for each in held.fields)

    @cached_property
    def _by_name(self) -> dict[str, ClassShape]:
        return {shape.name: shape for shape in self.classes}


class WrittenLine(Data):
    file: str
    line: int
    branches: int
