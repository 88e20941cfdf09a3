"""One class that students write: what its design is, and which of its members the tests call."""

from dataclasses import dataclass
from functools import cached_property

from questioner.engine.authoring.jvm.asked_types import AskedTypes
from questioner.engine.authoring.jvm.members import Annotated
from questioner.engine.authoring.jvm.unasked_members import UnaskedMembers
from questioner.engine.inputs.plain_values import sort_of
from questioner.model.operations import Role
from questioner.model.shapes import CONSTRUCTOR, OBJECT, VOID, ClassShape, Modifier


@dataclass
class AskedClass:
    shape: ClassShape
    members: list[Annotated]
    types: AskedTypes
    unasked: UnaskedMembers
    is_main: bool = False
    is_observed: bool = False
    """The author's @Both methods look at its instances."""

    @property
    def design(self) -> ClassShape:
        asked = [each for each in self._asked if each.shape.is_reachable or "CheckDesign" in each.annotations]
        methods = [each for each in asked if not each.is_field]
        if not self._has_constructors:
            methods = [each for each in methods if each.shape.name != CONSTRUCTOR]
        if self._is_value:
            methods = [each for each in methods if each.node and not self._is_accessor_of_a_node(each)]
        is_scratch = self.is_one_function and self.has_fields and not self.has_state
        fields = tuple(each.shape for each in asked if each.is_field and not is_scratch)
        return self.shape.model_copy(update={"fields": fields, "methods": tuple(each.as_declared for each in methods)})

    @cached_property
    def tested(self) -> list[Annotated]:
        if self._is_exception:
            return []
        if self._is_value:  # What the compiler adds to a record or an enum needs no test.
            written = [each for each in self._callable if each.node and not self._is_accessor_of_a_node(each)]
            return [each for each in written if each.shape.name != CONSTRUCTOR or self._has_constructors]
        is_constructed = self.has_state and self._has_constructors
        safe = [each for each in self._callable if not self._could_corrupt(each)]
        return [each for each in safe if each.shape.name != CONSTRUCTOR or is_constructed]

    @property
    def read_fields(self) -> list[Annotated]:
        """Those that the design leaves open to callers, and that the description names or that are public."""
        fields = [each for each in self.members if each.is_field and each.shape in self.design.fields and each.node]
        fields = [each for each in fields if each.shape.is_reachable and (each.is_static or self.has_state)]
        plain = (
            each for each in fields if sort_of(each.shape.type) != "other" and "DesignOnly" not in each.annotations
        )
        return [
            each
            for each in plain
            if self.types.is_described(each.shape.name)
            or (each.shape.has(Modifier.PUBLIC) and (each.shape.is_mutable_static or not each.is_static))
        ]

    @cached_property
    def has_state(self) -> bool:
        """Whether the tests make objects of it, and keep them."""
        if self._is_value or self._is_exception:
            return False
        methods = self._callable
        needs_instance = any(not each.is_static and each.shape.name != CONSTRUCTOR for each in methods)
        is_in_a_family = any(self.shape.name in self.types.ancestors(each) for each in self.types.written)
        if not self.is_main:
            written = [each for each in methods if each.node]
            return not written or not all(each.is_static for each in written)
        return any(
            [
                self.is_observed or is_in_a_family,
                any(each.shape.name == CONSTRUCTOR and each.shape.parameters for each in methods),
                any(
                    part.mentions(self.shape.name)
                    for each in methods
                    for part in (each.shape.type, *each.shape.parameters)
                ),
                needs_instance and self.has_fields and not self.is_one_function,
                needs_instance and (self.shape.superclass != OBJECT or not self.shape.is_concrete),
                any(each.name in self.types.ancestors(self.shape) for each in self.types.written),
            ]
        )

    @property
    def is_one_function(self) -> bool:
        """Its description never speaks of an object. Any fields are scratch, as a recursive helper's total is."""
        methods = [each for each in self._callable if each.shape.name != CONSTRUCTOR]
        has_one = len(methods) == 1 and bool(methods[0].shape.parameters)
        is_hidden = not any(each.is_field and each.shape.has(Modifier.PUBLIC) for each in self.members)
        names = [self.shape.name, *(each.shape.name for each in methods)]
        return self.is_main and has_one and is_hidden and not self.types.speaks_of_state(names)

    @property
    def has_fields(self) -> bool:
        return any(each.is_field and not each.is_static for each in self.members)

    @property
    def has_static_state(self) -> bool:
        fields = (each.shape for each in self.members if each.is_field and each.shape.name != "$ENTRIES")
        return any(field.is_mutable_static for field in fields)

    @property
    def getters(self) -> tuple[str, ...]:
        shapes = (each.shape for each in self._callable if not each.is_static and not each.shape.parameters)
        return tuple(f"{shape.name}()" for shape in shapes if shape.type != VOID)

    def role_of(self, member: Annotated) -> Role:
        if member.shape.name == CONSTRUCTOR:
            return "constructor"
        if member.is_static:
            return "static"
        return "value" if self._is_value else "instance" if self.has_state else "shared"

    @property
    def _asked(self) -> list[Annotated]:
        members = (each for each in self.members if each.node or not self.unasked.excuses_generated(each.shape.name))
        return [each for each in members if each.node not in self.unasked.nodes]

    @property
    def _callable(self) -> list[Annotated]:
        methods = (each for each in self._asked if not each.is_field and not each.shape.has(Modifier.PRIVATE))
        return [each for each in methods if "DesignOnly" not in each.annotations]

    @cached_property
    def _is_value(self) -> bool:
        return self.types.is_value(self.shape)

    @property
    def _is_exception(self) -> bool:
        """One that the solution throws. How students make theirs is up to them."""
        return not self.is_main and self.types.is_exception(self.shape)

    @property
    def _has_constructors(self) -> bool:
        return self.shape.is_concrete and not (
            self.shape.is_inner or self._is_exception or self.shape.has(Modifier.ENUM)
        )

    def _is_accessor_of_a_node(self, member: Annotated) -> bool:
        is_property = member.node is not None and member.node.kind == "variable"
        return is_property and self.types.node_class(self.shape) is not None

    def _could_corrupt(self, member: Annotated) -> bool:
        """Whether it is the setter that Kotlin adds to a property which the class's own methods keep up to date."""
        node = member.node
        if node is None or node.kind != "variable" or not member.shape.parameters or node.get("accessors"):
            return False
        owner = node.enclosing("class") or node.tree.root
        changed = (each.children[0] for each in owner.walk("assignment", "unary") if each.name not in ("!", "-", "!!"))
        is_kept_up = any(each.name == node.name and each.enclosing("method") for each in changed)
        return is_kept_up and not self.types.speaks_of_setting
