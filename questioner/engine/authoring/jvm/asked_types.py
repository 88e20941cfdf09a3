"""Decides which of the solution's other types students write too, and how the objects of each are judged."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from mutators.syntax import TYPE_DECLARATIONS, Node
from questioner.engine.authoring.annotations import annotations_of
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.authoring.jvm.unasked_members import UnaskedMembers
from questioner.engine.authoring.node_classes import node_class_of
from questioner.engine.description.asked_classes import speaks_of_state
from questioner.engine.languages.notation import simple_name
from questioner.model.nodes import NodeClass
from questioner.model.shapes import CONSTRUCTOR, ClassShape, Facts, Modifier, TypeShape, ancestors


class AskedTypes:
    def __init__(
        self, file: JvmFile, homes: Collection[str], main: str, reference: Facts, common: Facts, unasked: UnaskedMembers
    ) -> None:
        """`homes` are the classes that hold the control class's own members."""
        self._file = file
        self._homes = homes
        self._main = main
        self._unasked = unasked
        self.classes = {shape.name: shape for shape in (*common.classes, *reference.classes)}
        self._own = {
            shape.name: shape
            for shape in reference.classes
            if shape.name not in homes and shape.is_reachable and self.declaration_of(shape)
        }

    @cached_property
    def written(self) -> list[ClassShape]:
        """Those that the description names, that are marked, or that show in what students write."""
        names = [*self._homes]
        own = {
            name: shape for name, shape in self._own.items() if self.declaration_of(shape) not in self._unasked.types
        }
        names += (name for name, shape in own.items() if self.is_described(simple_name(name)) or self._is_marked(shape))
        for name in names:
            shape = self.classes.get(name)
            shown = self._shown_by(shape, names) if shape else ()
            names += [each for each in dict.fromkeys(shown) if each in self._own and each not in names]
        return [shape for name, shape in self._own.items() if name in names]

    @property
    def declared_only(self) -> list[ClassShape]:
        """Public nested types that nothing else asks for. Only their headers are checked."""
        nested = (each for each in self._own.values() if each.outer == self._main and each not in self.written)
        return [each for each in nested if (node := self.declaration_of(each)) and "public" in node.keywords]

    def speaks_of_state(self, names: Collection[str]) -> bool:
        return speaks_of_state(self._file.description, names)

    def is_described(self, name: str) -> bool:
        return name in self._unasked.tested or name in re.findall(r"\w+", self._file.description)

    @property
    def speaks_of_setting(self) -> bool:
        return bool(re.search(r"(?i)\b(?:set|assign|mutable|writ[ae]ble|var\b)", self._file.description))

    def declaration_of(self, shape: ClassShape) -> Node | None:
        nodes = self._file.tree.find(*TYPE_DECLARATIONS)
        named = (node for node in nodes if node.name == simple_name(shape.name) and "companion" not in node.keywords)
        return next(named, None)

    def ancestors(self, shape: ClassShape) -> list[str]:
        return ancestors(shape, self.classes)

    def is_exception(self, shape: ClassShape) -> bool:
        return any(re.fullmatch(r"java\..*(Exception|Error|Throwable)", name) for name in self.ancestors(shape))

    def node_class(self, shape: ClassShape) -> NodeClass | None:
        """A class that hides its links is an ordinary one, to be judged by its methods."""
        node = None if shape.name == self._main else node_class_of(shape)
        getters = {method.property_name for method in shape.methods} if self._file.language.name == "kotlin" else set()
        reachable = {field.name for field in shape.fields if field.is_reachable} | getters
        return node if node and (shape.name not in self._own or node.links[0].name in reachable) else None

    def is_value(self, shape: ClassShape) -> bool:
        """Whether its objects, and those of all its kin, can be made and compared from their fields alone."""
        if shape.has(Modifier.ENUM):
            return True
        asked = [self.classes[self._main], *self.written]
        roots = {shape.name, *(each.name for each in asked if each.name in self.ancestors(shape))}
        kin = [each for each in asked if roots & {each.name, *self.ancestors(each)}]
        kin = [each for each in kin if each.is_concrete or each.has(Modifier.ENUM)]
        return bool(kin) and all(
            each.has(Modifier.ENUM) or (each.is_record and each.name != self._main) or self.node_class(each)
            for each in kin
        )

    def _is_marked(self, shape: ClassShape) -> bool:
        return "StudentWrites" in annotations_of(self.declaration_of(shape))

    def _shown_by(self, shape: ClassShape, asked: Collection[str]) -> Iterator[str]:
        unasked = {each.name for each in self._unasked.nodes} - {CONSTRUCTOR}
        members = [each for each in (*shape.fields, *shape.methods) if each.is_reachable]
        members = [each for each in members if unasked.isdisjoint((each.name, each.property_name))]
        taken = [part for member in members for part in member.parameters]
        yield from _names_in([*shape.parents, *taken, *(member.type for member in members)])
        yield from self._thrown
        if shape.outer:
            yield shape.outer
        for name in _names_in(taken):  # A caller needs some way to make the arguments.
            kinds = [each for each in self._own.values() if name in self.ancestors(each)]
            if name in self.classes and not self.classes[name].is_concrete and not any(k.name in asked for k in kinds):
                yield from (each.name for each in kinds)

    @cached_property
    def _thrown(self) -> list[str]:
        """The exceptions that some `throw` names and no `catch` does."""
        tree = self._file.tree
        thrown = {node.name for each in tree.find("throw") for node in each.walk("identifier")}
        headers = (part for clause in tree.find("catch") for part in clause.children if part.kind != "block")
        caught = {node.name for part in headers for node in part.walk("identifier", "type")}
        declared = {
            node.name
            for method in tree.find("method")
            if "private" not in method.keywords
            for node in method.all("throws")
        }
        names = thrown - caught | declared
        return [name for name, shape in self._own.items() if simple_name(name) in names and self.is_exception(shape)]


def _names_in(shapes: list[TypeShape]) -> list[str]:
    return [part.name for shape in shapes for part in shape.walk() if part.kind == "class"]
