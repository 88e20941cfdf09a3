"""A plan is data: what to call, on what, with which values. It is the same for every program."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from questioner.model.data import Data
from questioner.model.shapes import TypeShape
from questioner.model.values import Value, walk_all

Size = Literal["PLAIN", "LARGE", "EXTREME"]
"""Every program must finish a plain case. A slow one may be excused the others."""


class Step(NamedTuple):
    operation: int
    receiver: int | None = None
    arguments: tuple[Value, ...] = ()
    stdin: Value | None = None
    files: Value | None = None
    makes: int | None = None
    """The receiver number for the instance that this step returns."""
    disturbs: bool = False
    """Afterwards, scribble over the arrays and collections that the caller passed or received."""
    authored: bool = False
    """The author supplied every input."""

    @property
    def inputs(self) -> tuple[Value, ...]:
        """The arguments, and then the typed input if there is any."""
        return (*self.arguments, self.stdin) if self.stdin else self.arguments

    def with_inputs(self, inputs: Sequence[Value]) -> Step:
        arguments, stdin = tuple(inputs[: len(self.arguments)]), inputs[-1] if self.stdin else None
        return Step(self.operation, self.receiver, arguments, stdin, self.files, self.makes, self.disturbs)

    def values(self) -> list[Value]:
        return walk_all(filter(None, (*self.arguments, self.stdin, self.files)))


Steps = tuple[Step, ...]


class Case(NamedTuple):
    """Steps that share receivers. Static state outlives a case unless the next one is `fresh`."""

    steps: tuple[Step, ...]
    fresh: bool = False
    size: Size = "PLAIN"
    magnitude: float = 0
    """Of the largest number among the inputs, which bounds honest rounding error."""


MODULE = "<module>"
"""The owner of a Python function that is in no class."""


SCRIPT = "<script>"
"""The name of the member that stands for running a whole Python file."""


class Member(Data):
    """A method, a constructor or, with no descriptor, a field."""

    owner: str
    name: str
    descriptor: str = ""
    holder: Member | None = None
    """The constructor or field that yields the one instance on which this member is always used."""
    omitted: int = 0
    """Kotlin's mask of the parameters that a call leaves to their default values."""
    takes_receiver: bool = False
    """It is a Kotlin extension that stands in for a member, so the object is its first argument."""


class Binding(Data):
    """Where one program keeps each operation of a question."""

    type: str
    operations: tuple[Member | None, ...]
    kotlin: bool = False
    types: dict[str, str] = Field(default_factory=dict)
    """What it calls the question's other types."""
    texts: tuple[str, ...] = Field(default=(), exclude=True)
    """Its literal texts, among which are its own prompts and labels."""


class Generator(Data):
    member: Member
    needs_receiver: bool = False
    values: tuple[Value, ...] = ()
    """What a Hypothesis strategy yielded when the question was built."""


Result = Literal["VALUE", "SIGN", "HASH", "OBJECT", "NESTED", "REMOVAL"]
"""What counts of a result: all of it, its sign, that equal objects share it, or what later calls on it do.

Of an iterator, it may be how many items each of two nested loops sees, or one loop that removes some of them.
"""

Identity = Literal["IGNORED", "REUSE", "EXACT"]
"""What counts of a result's nodes besides their structure: nothing, whether each is new, or which one it is."""

Output = Literal["EXACT", "TRIMMED", "LENIENT"]
"""What printed text may differ in: nothing, space at the ends of lines, or also prompts, case and spacing."""

ExtraLines = Literal["none", "worded", "any"]
"""Which lines that are unlike the solution's are set aside. If it prints bare data, only worded ones can be."""


class Wording(Data):
    """What the solution's literal texts are for, and which of them the description leaves to the student."""

    labels: tuple[str, ...] = ()
    """Prompts, labels and greetings: those that say nothing of the result."""
    unshown: tuple[str, ...] = ()
    """The labels that the description does not show."""
    results: tuple[str, ...] = ()
    """Its other printed texts."""
    allows_own_prompts: bool = False
    """Wherever the description shows none."""
    allows_own_labels: bool = False
    ignores_blank_lines: bool = False
    frees_numerals: bool = False
    """`3` may stand for `3.0`, and `2.5` for `2.50`."""
    forgives_slips: bool = False
    """Only the results count. This is how a wrong answer is told from one that is only worded wrongly."""
    extra_lines: ExtraLines = Field(default="none", exclude=True)


class Prompt(Data):
    """What may be typed when a Python solution asks. Anything else is replaced by something that may.

    Builds now say this in rulings, which cannot tell one call of `input` from another as these do.
    """

    line: int
    """Of the call of `input`, in the control file."""
    name: str
    """As students would know it, in CommonMark."""
    options: tuple[str, ...] = ()
    pattern: str | None = None
    """What matches it is allowed too."""
    bounds: tuple[int, int] | None = None
    """If it has these, any line is allowed whose numbers are within them."""


class OperationHooks(Data):
    both: Member | None
    filter: Member | None
    verify: Member | None
    check: Member | None
    checks_own_types: bool
    checks_object: bool
    compares_output: bool
    ignored_arguments: tuple[int, ...]
    is_unordered: bool
    forgives_slips: bool
    """Its result is a text, in which spacing, case and punctuation do not count."""
    result: Result
    result_type: TypeShape
    is_void: bool
    """Whatever a Kotlin answer returns by accident is dropped."""
    identity: Identity
    is_on_argument: bool
    gets_new_instance: bool
    must_succeed: bool
    """A call on which the reference throws or returns null is not tested."""
    must_accept: bool
    """Nor is one that it refuses, unless the author supplied it."""
    draws: int
    """How many times each step makes the call."""
    prompts: tuple[Prompt, ...]


class NodeFields(Data):
    data: tuple[str, ...]
    links: tuple[str, ...]


class Hooks(Data):
    """The author's code that takes part in running a plan, and what the runtime must know of the question's types."""

    operations: tuple[OperationHooks, ...]
    generators: tuple[Generator, ...]
    compare: Member | None
    validator: Member | None
    receiver_types: tuple[str, ...]
    getters: dict[str, tuple[str, ...]]
    """By type, the calls that describe an object on which the plan makes none."""
    node_classes: dict[str, NodeFields]
    quoted_messages: tuple[str, ...]
    described_exceptions: tuple[str, ...]
    output: Output
    wording: Wording | None
    solution_has_statics: bool
    common_has_statics: bool
    has_files: bool


class Budget(Data):
    """What one call may spend."""

    lines: int
    depth: int = 10_000
    array_bytes: int = 64 << 20
    allocated_bytes: int = 256 << 20
    output_bytes: int = 256 << 10


class Limits(Data):
    reference: Budget = Budget(lines=20_000_000, output_bytes=1 << 20)
    graded: Budget = Budget(lines=2_000_000)
    multiplier: int = 16
    """A graded call may always spend this many times what the reference's did."""
    cpu_millis: int = 1500
    """The backstop on one call, for time spent where there are no lines to count."""


class Tier(Data):
    """A smaller budget, for when so many steps have finished and have spent so many lines between them."""

    after_steps: int
    after_lines: int
    budget: Budget


class Rationing(Data):
    """What the reference may spend on steps that we made up, and can do without."""

    small: Budget
    effort_before_small: dict[Size, float]
    """In whole budgets, spent over all the cases so far."""
    skipped_once_stuck: tuple[Size, ...]
    most_bulk: int
    """Roughly how many values a step may produce."""
    tiers: tuple[Tier, ...] = ()
    meters_libraries: bool = False
    """Whether the JVM's libraries pay for each number of a range, and in advance for the room that they reserve."""


class Request(Data):
    """Which of a recording's cases to run a program through, and when to report back."""

    cases: tuple[int, ...] | None = None
    """None is all of them, in order."""
    start: int = 0
    """A position among `cases`."""
    budgets: dict[Size, Budget]
    """A case whose size has none is not run."""
    lengths: dict[int, int] = Field(default_factory=dict)
    """The number of steps to take, for the cases that are cut short."""
    stops_at_mismatch: bool = True
    most_mismatches: int = 1
    """Any more are only counted."""
    most_effort: float = 1e9
    most_cpu_millis: int = 10**9
    is_timed: bool = False
    """Whether to read the CPU's clock around each call, which is slow."""
    wants_sites: bool = True
    """Otherwise a runtime need not watch which way conditions go."""
