"""The seam between Questioner and whatever runs programs. A runtime reports what happened, and decides nothing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, Self

from mutators.syntax import Fault
from questioner.engine.execution.bytecode import CompiledClass
from questioner.model.interface import Interface
from questioner.model.languages import LanguageName, Source, language_of
from questioner.model.observations import (
    Cost,
    Coverage,
    FeatureVerdict,
    IrregularStep,
    Likeness,
    Observation,
    Progress,
    SuiteOutcome,
)
from questioner.model.plan import Binding, Case, Hooks, Limits, Member, Rationing, Request
from questioner.model.shapes import Facts, LibraryUse, WrittenLine

Privilege = Literal["files", "programs", "testing"]
"""What a question may allow beyond computing and printing: files in memory, exiting, and a test framework."""

Role = Literal["GRADED", "WITHOUT_RECURSION", "CHARGED", "REORDERED"]
"""How a program runs: as it is, with recursive calls that return at once, paying for its library calls too, or with
hash tables that iterate in another order."""

SuitePurpose = Literal["ALL", "FIRST", "RECORD"]
"""Whether every test is run, only those up to a failure, or every one with its calls noted."""

HASH_WORDS = "different numbers for equal objects", "the same number for equal objects"
"""What a runtime reports in place of a hash, by whether it keeps its contract. Stored digests include these words."""


@dataclass(frozen=True)
class Environment:
    """What every program of one question is compiled against."""

    release: int
    libraries: tuple[str, ...] = ()
    """By their coordinates."""
    common: tuple[Source, ...] = ()

    def common_in(self, language: LanguageName) -> list[Source]:
        return [source for source in self.common if language_of(source.name) == language]


class CompileError(Exception):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults[0].message)
        self.faults = faults


class HookError(Exception):
    """One of the author's hooks threw outside any step."""


class Program(Protocol):
    """Compiled code, and what can be learnt from it without running it."""

    @property
    def facts(self) -> Facts: ...

    @property
    def fingerprint(self) -> str:
        """The same for two programs that differ only in layout and in the names of locals."""

    @property
    def likeness(self) -> Likeness:
        """The same, but only if their code is also divided into lines alike."""

    @property
    def written_lines(self) -> list[WrittenLine]:
        """Those with code that a person wrote."""

    @property
    def bytecode(self) -> Mapping[str, CompiledClass]:
        """What proofs reason about. A Python program has none."""

    def is_measurable(self) -> bool:
        """Whether it is small enough to run with its meters."""

    def joined(self, other: Self) -> Self: ...


class Run(Protocol):
    """One program beside a trace. It stays loaded from one request to the next."""

    def take(self, request: Request) -> Progress: ...

    def coverage(self) -> Coverage: ...

    def costs(self) -> list[Cost | None]:
        """Of the last step that each case finished."""

    def work(self) -> Sequence[int]:
        """What each case was charged in all, in lines."""

    def weigh(self, cases: Sequence[int]) -> int:
        """The bytes that the program allocates on these cases."""

    def unload(self) -> None: ...


class Trace(Protocol):
    """What the reference did on some cases."""

    def observations(self, cases: range) -> list[list[Observation]]:
        """By case, then by step. A case ends early where the reference ran out of budget."""

    def irregular_steps(self) -> list[IrregularStep]: ...

    def work(self) -> int:
        """About how many lines it took to record."""

    def replay(self, program: Program, binding: Binding, role: Role = "GRADED") -> Run: ...


class Reference(Protocol):
    """The control class, loaded with its hooks."""

    @property
    def branch_lines(self) -> list[int]:
        """The line of each conditional jump, switch case and handler, by site number."""

    def record(self, cases: Sequence[Case], rationing: Rationing | None = None, random_seed: int = 0) -> Trace: ...

    def gather(self, parts: Sequence[tuple[Trace, int]]) -> Trace:
        """One trace, of cases that are picked from its earlier ones by their indices."""

    def count(self, generator: int) -> int:
        """How many values one of the author's fixed lists holds. Raises HookError."""

    def check_features(self, hook: Member, language: str, solution: object, submission: object) -> FeatureVerdict: ...


class Suite(Protocol):
    """A student's tests."""

    def run(self, program: Program) -> SuiteOutcome:
        """Of one that declares just what the solution does. It ends at the first failure."""


class AuthorSuite(Protocol):
    """An author's tests, which run on any program that has the question's design."""

    def run(self, program: Program, binding: Binding, purpose: SuitePurpose) -> SuiteOutcome: ...


class Tested(NamedTuple):
    """The solution that an author's tests were compiled beside."""

    program: Program
    binding: Binding
    reference: Reference


class Runtime(Protocol):
    """Compiles and runs the programs of one question."""

    environment: Environment

    @property
    def common(self) -> Program:
        """Raises CompileError."""

    def compile(
        self, sources: Sequence[Source], *, beside: Sequence[Source] = (), for_authors: bool = False
    ) -> Program:
        """The classes of `beside` can be used, but are not kept. Raises CompileError."""

    def compile_variant(self, original: Program, sources: Sequence[Source]) -> Program:
        """A mutant or a repair, which need not be kept apart from its original. Raises CompileError."""

    def refused(
        self, uses: Iterable[LibraryUse], language: LanguageName, privileges: Iterable[Privilege] = ()
    ) -> list[LibraryUse]:
        """Those that graded code may not make."""

    def load_reference(self, control: Program, binding: Binding, hooks: Hooks, limits: Limits) -> Reference: ...

    def for_tests(self, texts: Iterable[str]) -> "Runtime":
        """One that compiles and loads these tests."""

    def load_suite(self, tests: Program, limits: Limits, interface: Interface) -> Suite: ...

    def load_author_suite(
        self, tests: Program, limits: Limits, interface: Interface, tested: Tested
    ) -> AuthorSuite: ...
