"""What a question tests: its operations, and the author's hooks on them."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from questioner.model.data import Data
from questioner.model.domain import Constraint, Domain, Scope, Succeeds
from questioner.model.nodes import NodeClass
from questioner.model.operations import Operation
from questioner.model.plan import (
    Binding,
    Generator,
    Hooks,
    Member,
    NodeFields,
    OperationHooks,
    Output,
    Wording,
)
from questioner.model.shapes import CONSTRUCTOR, VOID, ClassShape, Modifier, TypeShape

Kind = Literal["class", "method", "snippet"]
ExtraMembers = Literal["none", "getters", "any"]
"""What else may show or change an object's state: nothing, getters, or anything."""

GROUP_PACKAGE = "edu.illinois.cs.cs125.jenisol.core."
GROUPS = ("None", "One", "Two", "Three", "Four")
"""The classes that hold a call's arguments, by their number."""
_DRAWS, _DRAWS_OF_THE_ONLY_CALL = 256, 4096
"""How often a step calls an operation that is random. With the second, it misses no number from 1 to 100."""


class TypeGenerators(Data):
    type: TypeShape
    simple: int | None = None
    edge: int | None = None
    random: int | None = None


class ReceiverType(Data):
    """One whose objects are judged by the calls that later steps make on them."""

    type: TypeShape
    supertypes: tuple[str, ...] = ()
    is_given: bool = False
    """It is an interface that students do not write, and that some method returns."""

    def is_a(self, wanted: TypeShape) -> bool:
        return wanted == self.type if self.is_given else wanted.name in (self.type.name, *self.supertypes)


class Interface(Data):
    class_name: str
    operations: tuple[Operation, ...]
    classes: tuple[ClassShape, ...]
    """The design that submissions must match: the control class first."""
    written_types: tuple[str, ...] = ()
    """The other classes whose members are asked for too."""
    extra_members: ExtraMembers = "none"
    names_its_class: bool = True
    """Otherwise its methods, which need no object, may be in a class of any name."""
    receivers: tuple[ReceiverType, ...] = ()
    node_classes: tuple[NodeClass, ...] = ()
    exception_getters: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    quoted_messages: tuple[str, ...] = ()
    """Of exceptions. These are in the description, and so are compared."""
    described_exceptions: tuple[str, ...] = ()
    """The description names these, so they count even where Python raises them for the solution."""
    hinted_classes: tuple[ClassShape, ...] = ()
    """A Python question's classes, with the types that its compiled code lacks."""
    value_classes: tuple[ClassShape, ...] = ()
    """Those whose objects are only made to be arguments."""
    output: Output = "EXACT"
    wording: Wording | None = None
    """Without it, all of the solution's wording is demanded, and printed numbers are only text."""
    file_names: tuple[str, ...] = ()
    """Of the files that the solution may open."""
    generators: tuple[Generator, ...] = ()
    type_generators: tuple[TypeGenerators, ...] = ()
    compare: Member | None = None
    validator: Member | None = None
    features: Member | None = None
    has_static_state: bool = False
    makes_basic_types_only: bool = False
    """Dates, functions, plain objects and the like come from the author alone.

    This and the next keep a question that was built on fewer inputs from being probed with more.
    """
    makes_ordinary_parts_only: bool = False
    """No ruling bounds the numbers inside tuples and objects, so they are kept to everyday values."""

    @property
    def main_class(self) -> ClassShape:
        return next(shape for shape in self.classes if shape.name == self.class_name)

    @property
    def has_receivers(self) -> bool:
        return any(operation.needs_receiver for operation in self.operations)

    @property
    def class_names(self) -> set[str]:
        """Of every type that an operation takes or returns."""
        shapes = (shape for operation in self.operations for shape in (operation.shape.type, *operation.parameters))
        return {part.name for shape in shapes for part in shape.walk()}

    @property
    def method_names(self) -> tuple[str, ...]:
        """Of those that students write."""
        written = (each for each in self.operations if not each.is_given and each.role not in ("constructor", "both"))
        return tuple(dict.fromkeys(each.shape.name for each in written))

    def owner_of(self, operation: Operation) -> TypeShape:
        return operation.owner or TypeShape("class", self.class_name)

    def has_state(self, class_name: str) -> bool:
        """Whether the tests keep objects of a class, and call their methods."""
        if class_name != self.class_name:
            return any(each.type.name == class_name for each in self.receivers)
        return any(each.needs_receiver and each.owner is None for each in self.operations)

    def made_by(self, operation: Operation) -> ReceiverType | None:
        """The declared type of the instance that a call yields, unless a check lets it be any of several."""
        if operation.comparison.checks_own_types and operation.role != "constructor":
            return None
        result = self.owner_of(operation) if operation.shape.name == CONSTRUCTOR else operation.shape.type
        if operation.comparison.result == "OBJECT":
            return next(each for each in self.receivers if each.is_given and each.type == result.without_wildcards)
        return next((each for each in self.receivers if not each.is_given and result.mentions(each.type.name)), None)

    def serves(self, made: ReceiverType | None, operation: Operation) -> bool:
        """Whether the operation can be called on an instance of that type."""
        return made is not None and made.is_a(self.owner_of(operation))

    def is_maker(self, operation: Operation) -> bool:
        """Whether it makes an instance without being given one of its kind."""
        if operation.needs_receiver or (made := self.made_by(operation)) is None:
            return False
        kin = [each.type.name for each in self.receivers if not each.is_given and made.is_a(each.type)]
        return not any(shape.mentions(name) for shape in operation.parameters for name in kin)

    def with_constructor(self, operation: Operation) -> Operation | None:
        """A method as if it also took its object's arguments, if there is only one way to give those."""
        makers = [each for each in self.operations if self.serves(self.made_by(each), operation)]
        if operation.role != "instance" or [each.role for each in makers] != ["constructor"]:
            return None
        (constructor,) = makers
        if not all(each.parameters and each.inputs == each.parameters for each in (constructor, operation)):
            return None
        hidden = (f"{name}_" if name in operation.parameter_names else name for name in constructor.parameter_names)
        shape = operation.shape.model_copy(update={"parameters": (*constructor.parameters, *operation.parameters)})
        return operation.model_copy(update={"shape": shape, "parameter_names": (*hidden, *operation.parameter_names)})

    def has_generated_domain(self, operation: Operation) -> bool:
        """Whether the author's generators say which inputs are fair, so that we must invent none."""
        return operation.domain.random is not None or any(map(self.is_generated, operation.inputs))

    def is_generated(self, shape: TypeShape) -> bool:
        custom = {generators.type for generators in self.type_generators if generators.random is not None}
        return any(part.unboxed in custom for part in shape.walk())

    def makers_of_values(self) -> dict[str, Operation]:
        """By name, the constructor of each class that is only made to be an argument, and takes all of its fields."""
        made = {self.owner_of(each).name for each in self.operations if each.role == "constructor"}
        return {
            each.name: Operation(
                role="constructor",
                shape=constructor,
                member=Member(owner=each.name, name=CONSTRUCTOR),
                parameter_names=tuple(field.name for field in fields),
            )
            for each in self.value_classes
            if (fields := [field for field in each.fields if not field.has(Modifier.STATIC)])
            for constructor in each.methods
            if each.name not in made and constructor.name == CONSTRUCTOR
            if constructor.parameters == tuple(field.type for field in fields)
        }

    def signature_in(self, scope: Scope) -> Operation:
        """The operation, real or made up, whose inputs are those of a scope."""
        if scope.operation is None:
            return self.makers_of_values()[scope.class_name or ""]
        operation = self.operations[scope.operation]
        return (self.with_constructor(operation) if scope.with_constructor else None) or operation

    @property
    def has_files(self) -> bool:
        return any(each.reads_files for each in self.operations)

    def binding(self, *, kotlin: bool) -> Binding:
        members = tuple(None if operation.role == "both" else operation.member for operation in self.operations)
        return Binding(type=self.class_name, operations=members, kotlin=kotlin)

    def hooks(self, domain: Domain, *, common_has_statics: bool) -> Hooks:
        return Hooks(
            operations=tuple(
                _hooks_on(each, domain.of(index), self.wording) for index, each in enumerate(self.operations)
            ),
            generators=self.generators,
            compare=self.compare,
            validator=self.validator,
            receiver_types=tuple(each.type.name for each in self.receivers if not each.is_given),
            getters={**self._getters(), **self.exception_getters},
            node_classes={
                each.name: NodeFields(data=tuple(each.data), links=tuple(link.name for link in each.links))
                for each in self.node_classes
            },
            quoted_messages=self.quoted_messages,
            described_exceptions=self.described_exceptions,
            output=self.output,
            wording=self.wording,
            common_has_statics=common_has_statics,
            solution_has_statics=self.has_static_state,
            has_files=self.has_files,
        )

    def _getters(self) -> dict[str, tuple[str, ...]]:
        getters: dict[str, tuple[str, ...]] = {}
        for operation in self.operations:
            is_harmless = operation.shape.accessor == "getter" or operation.is_for_printing
            is_plain = operation.role == "instance" and operation.comparison.result == "VALUE"
            has_hooks = operation.comparison.has_own_judge or operation.domain.limit
            if (
                operation.is_observer
                and is_plain
                and (operation.comparison.checks_object or (is_harmless and not has_hooks))
            ):
                owner = self.owner_of(operation).name
                use = operation.shape.name + ("" if operation.shape.is_field else "()")
                getters[owner] = (*getters.get(owner, ()), use)
        return getters


def _hooks_on(operation: Operation, constraints: Sequence[Constraint], wording: Wording | None) -> OperationHooks:
    successes = [each for each in constraints if isinstance(each, Succeeds)]
    return OperationHooks(
        both=operation.member if operation.role == "both" else None,
        filter=operation.domain.filter,
        verify=operation.comparison.verify,
        check=operation.comparison.check,
        checks_own_types=operation.comparison.checks_own_types,
        checks_object=operation.comparison.checks_object,
        compares_output=operation.comparison.compares_output,
        ignored_arguments=operation.comparison.ignored_arguments,
        is_unordered=operation.comparison.is_unordered,
        forgives_slips=operation.is_for_printing and wording is not None and wording.forgives_slips,
        result=operation.comparison.result,
        result_type=operation.shape.type,
        is_void=operation.shape.type == VOID and operation.role != "constructor",
        identity=operation.comparison.identity,
        is_on_argument=operation.role == "value",
        gets_new_instance=operation.gets_new_instance,
        must_succeed=any(each.is_strict for each in successes),
        must_accept=bool(successes),
        draws=_draws_of(operation),
        prompts=operation.domain.prompts,
    )


def _draws_of(operation: Operation) -> int:
    if not operation.comparison.is_random:
        return 1
    return _DRAWS if operation.inputs or operation.needs_receiver else _DRAWS_OF_THE_ONLY_CALL
