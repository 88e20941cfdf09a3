"""What building and grading report. Terminal, JSON and every other output render these."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field, computed_field

from questioner.model.data import Data
from questioner.model.languages import LanguageName, terms_of

Verdict = Literal[
    "correct", "incorrect", "compile_error", "design_error", "forbidden", "limit_exceeded", "constraint_failed", "error"
]
Check = Literal[
    "complexity",
    "source_lines",
    "executed_lines",
    "allocation",
    "growth",
    "dead_code",
    "class_size",
    "extra_output",
    "library",
    "features",
    "style",
    "unspecified",
]


class Failure(Data):
    """The last of `calls` is the one that went wrong."""

    calls: tuple[str, ...]
    expected: str
    actual: str
    stdin: str | None = None
    printed: str | None = None
    """What the submission printed on that call, where its output is not compared."""
    signature: str | None = None
    """The same for submissions that fail the same tests of the plan, in whatever language."""
    right_if: str | None = None
    """A constraint on the inputs under which the submission would pass the plan."""


class Finding(Data):
    """Advice on quality. It never changes a verdict."""

    check: Check
    message: str
    line: int | None = None
    hint: str | None = None
    actual: int | None = None
    reference: int | None = None
    doubt: str | None = None
    """Of the check `unspecified`, the ID of the doubt."""

    def __str__(self) -> str:
        where = f", line {self.line}" if self.line else ""
        return f"{self.check.replace('_', ' ')}{where}: {' '.join(filter(None, [self.message, self.hint]))}"


class Caught(Data):
    """How many of the wrong programs a student's tests reject."""

    caught: int
    total: int


class Hint(Data):
    """Where to look in a wrong answer, and for what."""

    line: int
    message: str
    kind: str
    file: str | None = None
    """Named only in a submission of several files."""

    def __str__(self) -> str:
        return f"Line {self.line}{f' of {self.file}' if self.file else ''}: {self.message}"


class CompilerError(Data):
    line: int
    message: str
    file: str | None = None


class Part(Data):
    """How one of a question's several methods fared, or one of its author's tests."""

    name: str
    status: Literal["passed", "failed", "missing", "untested"]
    score: float
    weight: float = 1
    message: str = ""
    line: int | None = None


class Result(Data):
    language: LanguageName
    verdict: Verdict
    score: float | None
    message: str
    line: int | None = None
    """The student's own line that the message is about, if there is one."""
    rule: str | None = None
    """Which limit or constraint was broken."""
    failure: Failure | None = None
    findings: tuple[Finding, ...] = ()
    tests: Caught | None = None
    errors: tuple[CompilerError, ...] = ()
    parts: tuple[Part, ...] = ()
    hint: Hint | None = None


class Waiver(Data):
    """The comment that would suppress a surviving mutant, set a promise aside or settle a doubt."""

    name: str
    line: int
    above: bool = False
    """The line ends inside a text block or a comment, so this needs a line of its own."""


class FilterSkeleton(Data):
    """The precondition that would keep a promise, once its condition is filled in."""

    BLANK: ClassVar[str] = "<the promise>"
    code: str
    line: int | None
    """That of the brace which closes its class. With none, it goes at the end of the file."""
    names: tuple[str, ...]
    """Those that the condition may use."""
    promise: str = ""
    description: str = ""


def filled_in(conditions: Sequence[tuple[FilterSkeleton, str]], language: LanguageName) -> list[FilterSkeleton]:
    """One precondition for each method, which holds when all of its conditions do."""
    filters = []
    for skeleton in {each.code: each for each, _ in conditions}.values():
        own = [text for each, text in conditions if each.code == skeleton.code]
        whole = own[0] if len(own) == 1 else f" {terms_of(language).conjunction} ".join(f"({text})" for text in own)
        filters.append(skeleton.model_copy(update={"code": skeleton.code.replace(skeleton.BLANK, whole)}))
    return filters


class Remark(Data):
    """A problem that fails a build, or a note that does not."""

    kind: str
    message: str
    file: str | None = None
    line: int | None = None
    waiver: Waiver | None = None
    filter: FilterSkeleton | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class Doubt(Data):
    """A class of input that the author is asked about, and that costs no marks until then."""

    id: str
    message: str
    example: str
    """The simplest call of the class. The message says what the solution does on it."""
    reason: str
    line: int
    """Of the control file, above which the answer is written."""

    def settled(self, answer: str) -> Waiver:
        """The answer is "count" or "ignore"."""
        return Waiver(name=f"{answer}-inputs: {self.id}", line=self.line, above=True)


class MutantCounts(Data):
    killed: int = 0
    equivalent: int = 0
    likely_equivalent: int = 0
    suppressed: int = 0
    listed: int = 0
    survived: int = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def total(self) -> int:
        return self.killed + self.equivalent + self.likely_equivalent + self.suppressed + self.listed + self.survived


class Shares(Data):
    """Of a question's functions and classes, by name."""

    written: tuple[str, ...] = ()
    """None, for a whole program or a snippet."""
    given: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    """They stand in files beside the solution, and only it may use them."""


class AuthorTestCounts(Data):
    total: int
    mutants_killed: int


class BuildReport(Data):
    question: str
    ok: bool
    built: str | None = None
    iterations_needed: int = 0
    iterations: int = 0
    mutants: MutantCounts = MutantCounts()
    author_tests: AuthorTestCounts | None = None
    students: Shares | None = None
    domain: tuple[str, ...] = ()
    """Which inputs are tested, in sentences."""
    doubts: tuple[Doubt, ...] = ()
    """The first few. Settling them brings up the next."""
    more_doubts: int = 0
    supplied: tuple[str, ...] = ()
    """The first of the calls whose inputs the author listed."""
    samples: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Some of the plan's values for each parameter."""
    tests: tuple[tuple[str, str], ...] = ()
    """Some of the plan's cases, each as its calls and the right outcome of the last."""
    problems: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
