"""What a runtime reports after running a plan."""

from typing import Literal

from questioner.model.data import Data
from questioner.model.plan import Step
from questioner.model.values import Value

HaltReason = Literal["LINES", "DEPTH", "MEMORY", "OUTPUT", "TIME"]
Aspect = Literal[
    "HALT", "EXCEPTION", "RESULT", "ARGUMENTS", "STDOUT", "STDERR", "FILES", "EXIT", "MESSAGE", "AUTHOR", "ODDS"
]


class Line(Data):
    file: str = ""
    line: int


class Likeness(Data):
    """Programs with one digest do the same on every input, and count the same lines."""

    digest: str
    lines: tuple[Line, ...]
    """Each corresponds to the one in the same position in those others."""


class Thrown(Data):
    type: str
    supertypes: tuple[str, ...] = ()
    message: str | None = None
    deliberate: bool = False
    """The program threw it, rather than running into it."""
    file: str | None = None
    line: int = 0
    callers: tuple[Line, ...] = ()
    """The program's own lines that led there, the nearest first."""


class Observation(Data):
    """One step on one side. The inputs and `path` are known for the reference only."""

    status: Literal["RETURNED", "THREW", "HALTED", "REFUSED", "ORPHANED", "BROKEN"]
    arguments: tuple[Value, ...] = ()
    stdin: Value | None = None
    files: Value | None = None
    plain: bool = False
    """The recorded inputs can stand in for the author's generator."""
    returned: Value | None = None
    thrown: Thrown | None = None
    halt: HaltReason | None = None
    filled_heap: bool = False
    backtracked: bool = False
    """A regular expression spent its budget."""
    arguments_after: tuple[Value, ...] = ()
    receiver: Value | None = None
    """After the call, if a Python check may look at it."""
    stdout: str = ""
    stderr: str = ""
    turns: tuple[str, ...] = ()
    """What was printed before each line of input was read."""
    prompts: tuple[str, ...] = ()
    """The end of each turn that was passed to Python's `input`."""
    written: Value | None = None
    """The files that the call changed."""
    exit_status: int = 0
    gave_up: bool = False
    """It had files, and caught an exception that it ran into, as it does when one is missing."""
    complaint: str | None = None
    """What one of the author's checks said."""
    draws: tuple["Observation", ...] = ()
    """The calls of an operation that is random."""
    times: int = 1
    """How many of those calls a draw stands for."""
    twins: dict[int, int] | None = None
    """Of the reference, where a value names a receiver: for each, the lowest that is in the same state."""
    ticks: int = 0
    depth: int = 0
    recursion: int = 0
    overflowed: bool = False
    path: tuple[int, ...] = ()
    """The branch outcomes taken, as 64-bit words of a bit set: two bits for each conditional jump."""

    @property
    def answer(self) -> object:
        """Equal for two steps that a caller could not tell apart."""
        changed = self.arguments_after if self.arguments_after != self.arguments else ()
        effects = (self.stdout, self.stderr, self.written, self.exit_status)
        return (self.thrown and self.thrown.type, self.returned, changed, *effects)

    @property
    def is_stuck(self) -> bool:
        """Whether it ran away inside a library, where no meter could stop it early."""
        return self.halt == "TIME" or self.filled_heap

    @property
    def has_instance(self) -> bool:
        return self.returned is not None and any(part.kind in ("instance", "receiver") for part in self.returned.walk())

    @property
    def branches(self) -> int:
        return sum((word % (1 << 64)) << (64 * index) for index, word in enumerate(self.path))


class Mismatch(Data):
    case_index: int
    step_index: int
    aspect: Aspect
    argument: int
    expected: Observation
    actual: Observation


class Site(Line):
    """A conditional jump that was reached, and the closest that its two operands came to each other."""

    number: int
    outcomes: int
    """A bit for falling through, and one for jumping."""
    gap: int | float | None = None
    """The second operand less the first. None if they are references."""
    case_index: int
    step_index: int


class IrregularStep(Data):
    """One on which the reference neither returned nor threw on purpose, or overflowed. It has no values."""

    case_index: int
    step_index: int
    seen: Observation


class Progress(Data):
    """What came of one request to run cases."""

    outcomes: str
    """One character for each case that was reached: `.` passed, `F` differed, `H` halted, `-` not run."""
    mismatches: tuple[Mismatch, ...]
    halt: Mismatch | None = None
    """Of the last case, since a halt ends the run."""
    effort: float
    """What the calls spent, counted in whole budgets."""
    cpu_millis: int


class Cost(Data):
    """What one call spent."""

    lines: int
    depth: int
    allocated_bytes: int
    output_bytes: int
    cpu_millis: int


class Coverage(Data):
    """What a program has done over all the cases that it ran."""

    lines: tuple[int, ...]
    """How many it executed, by case."""
    recursion_depths: tuple[int, ...]
    """The distinct depths of recursion that calls reached; 0 is none."""
    printed: bool
    """It printed in an operation whose output is not compared."""
    unreached: tuple[Line, ...]
    sites: tuple[Site, ...]


class RanTest(Data):
    """One run of a test. A class or module that fails outside its tests has one too."""

    name: str
    """The same for each run of a parameterized test."""
    status: Literal["PASSED", "FAILED", "SKIPPED"]
    tags: tuple[str, ...] = ()
    halt: HaltReason | None = None
    thrown: Thrown | None = None
    """Its place is in the tests, and its caller is the program's. Only the tests' own complaints have a message."""
    steps: tuple[Step, ...] = ()
    """The calls that it made, if they were asked for and can be made again."""


class SuiteOutcome(Data):
    tests: tuple[RanTest, ...]

    @property
    def failure(self) -> RanTest | None:
        return next((each for each in self.tests if each.status == "FAILED"), None)


class FeatureVerdict(Data):
    """What came of the author's check of a submission's features."""

    remarks: tuple[str, ...]
    refusal: str | None = None
    """The message of what the check threw, if it did."""
