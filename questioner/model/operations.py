"""One thing that the tests call: its signature, the inputs that it gets, what is compared, and what it is worth."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from questioner.model.data import Data
from questioner.model.nodes import Linked, as_sequence
from questioner.model.plan import Identity, Member, Prompt, Result
from questioner.model.shapes import CONSTRUCTOR, STRING, VOID, MemberShape, TypeShape

Role = Literal["constructor", "static", "shared", "instance", "value", "both"]
"""A shared operation is an instance method of a class with no state: one instance serves every call.
A value operation is an instance method of an enum, record or node, which it takes as its first argument."""

STDIN = TypeShape("class", "edu.illinois.cs.cs125.jenisol.core.generators.SystemIn")
FILES = TypeShape("class", "edu.illinois.cs.cs125.jenisol.core.generators.JenisolFileSystem")


class _Strict(Data):
    """A field that is given to the wrong one of these records is an error, and is not just dropped."""

    model_config = ConfigDict(extra="forbid")


class OperationDomain(_Strict):
    """Where its inputs come from, and what they are kept to before any ruling. Parameters go by their positions."""

    not_null: tuple[int, ...] = ()
    limit: int | None = None
    """On the number of calls."""
    fixed: int | None = None
    """This and `random` number one of the interface's generators."""
    random: int | None = None
    filter: Member | None = None
    takes_tuples: bool = False
    """Its parameters that are hinted as `Sequence` or `Iterable` get tuples as well as lists."""
    linked: dict[int, Linked] = Field(default_factory=dict)
    file_names: dict[int, str] = Field(default_factory=dict)
    """The file that each such parameter names."""
    prompts: tuple[Prompt, ...] = ()


class OperationComparison(_Strict):
    """What counts of a call, and who judges it."""

    verify: Member | None = None
    check: Member | None = None
    checks_own_types: bool = False
    """The check takes types that students write, so it must run on theirs."""
    checks_object: bool = False
    """The check takes only the object that the call made, or was made on."""
    compares_output: bool = False
    ignored_arguments: tuple[int, ...] = ()
    """Those that the solution changes only as its way of working, so that students may leave them in any state."""
    is_unordered: bool = False
    """The elements of its result may come in any order, and so may the lines that it prints."""
    result: Result = "VALUE"
    identity: Identity = "IGNORED"
    is_random: bool = False
    may_share: bool = False
    """An object may keep the arrays and collections that it is given, and hand out its own."""

    @property
    def has_own_judge(self) -> bool:
        """Whether one of their hooks judges it."""
        return self.verify is not None or self.check is not None


class OperationScoring(_Strict):
    weight: float = 1
    """Of its part of the score."""
    is_efficient: bool = False
    """An answer whose cost grows faster than the solution's is wrong."""
    bound: float | None = None
    """Or faster than this exponent of n, which the description states."""


class Operation(_Strict):
    """Its own fields say how it is called."""

    role: Role
    shape: MemberShape
    member: Member
    """Where the control class keeps it."""
    owner: TypeShape | None = None
    """The type that it belongs to, unless that is the control class."""
    parameter_names: tuple[str, ...] = ()
    reads_stdin: bool = False
    reads_files: bool = False
    is_given: bool = False
    """It is declared by the JDK or by common code, and so is in the same place for every program."""
    is_initializer: bool = False
    gets_new_instance: bool = False
    """It is shared, but nothing says that an instance must be good for a second call."""
    kotlin_may_use_function: bool = True
    """False where Kotlin must write this getter or setter as a property."""
    kotlin_extension: Literal["allowed", "required"] | None = None
    """Whether an extension will do for this member, or must be what this function is."""

    domain: OperationDomain = Field(default_factory=OperationDomain)
    comparison: OperationComparison = Field(default_factory=OperationComparison)
    scoring: OperationScoring = Field(default_factory=OperationScoring)

    def with_domain(self, **changes: Any) -> "Operation":
        return self.model_copy(update={"domain": OperationDomain(**dict(self.domain) | changes)})

    def with_comparison(self, **changes: Any) -> "Operation":
        return self.model_copy(update={"comparison": OperationComparison(**dict(self.comparison) | changes)})

    @property
    def name(self) -> str:
        """A constructor goes by its class's."""
        return self.member.owner.rpartition("$")[2] if self.shape.name == CONSTRUCTOR else self.shape.name

    @property
    def inputs(self) -> tuple[TypeShape, ...]:
        """As constraints see them."""
        shapes = [*self.parameters, STDIN] if self.reads_stdin else [*self.parameters]
        for position, linked in self.domain.linked.items():
            if linked.form != "inside":
                shapes[position] = as_sequence(linked.element)
        return tuple(shapes)

    @property
    def parameters(self) -> tuple[TypeShape, ...]:
        if self.role == "value":
            return (self.owner or TypeShape("class", self.member.owner), *self.shape.parameters)
        return () if self.role == "both" else self.shape.parameters

    @property
    def needs_receiver(self) -> bool:
        return self.role in ("instance", "both")

    @property
    def checked(self) -> dict[str, TypeShape]:
        """The parameters that a @Check of it has, by name."""
        named = dict(zip(self.parameter_names, self.parameters, strict=False))
        changed = [self.parameters[position] for position in self.comparison.ignored_arguments]
        return {**named, "result": self.shape.type if self.shape.type != VOID else [*changed, STRING][0]}

    @property
    def is_observer(self) -> bool:
        return self.needs_receiver and not self.parameters and self.shape.type != VOID

    @property
    def is_for_printing(self) -> bool:
        return self.shape.name in ("toString", "__str__") and not self.shape.parameters
