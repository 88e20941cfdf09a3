"""A built question, and the file that stores it. It holds the solution, so it is for staff only."""

import hashlib
import json
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field

from questioner.model import migration
from questioner.model.data import Data
from questioner.model.domain import Domain
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically
from questioner.model.interface import Interface, Kind
from questioner.model.languages import LanguageName, Platform, Source, Terms, platform_of, terms_of
from questioner.model.plan import Case
from questioner.model.results import Doubt
from questioner.model.settings import Bank, Settings
from questioner.model.values import Value

FORMAT = 6
SLUG = r"\w[\w.-]{0,99}"
ONLY_INPUTS = "only-inputs:"
"""Starts a comment that is read as a constraint in the description."""


class Template(Data):
    """What surrounds a student's code in one language."""

    imports: tuple[str, ...] = ()
    """Supplied to method and snippet questions, as written after the word `import`."""
    before: str = ""
    after: str = ""
    """With `before`, the whole file around the answer, where the question gives one."""


class Measures(Data):
    """What the author's solutions in one language cost, which submissions are held to."""

    complexity: int
    source_lines: int
    size: int
    executed_lines: int
    dead_lines: int = 0
    recursion_depths: int = 0
    """How many distinct depths of recursion the plan brings out; 0 unless recursion is required."""
    library: tuple[str, ...] = ()
    reached: tuple[int, ...] = ()
    """The lines of the reference that the plan runs."""
    unreached: tuple[int, ...] = ()


class Track(Data):
    """A question as it is posed in one language."""

    description: str
    template: Template
    starter: str | None = None
    solutions: tuple[str, ...]
    """As a student would hand them in, the reference first."""
    reference: str
    """The file that was mutated."""
    wrong_answers: tuple[str, ...] = ()
    """Whole files that fail a test, which students' tests must catch too."""
    measures: Measures | None = None
    supplied: tuple[Source, ...] = ()
    """A file for each given type that must be compiled with an answer, as it needs what students write."""


MutantStatus = Literal["killed", "equivalent", "likely_equivalent", "suppressed", "listed", "survived"]


class Mutant(Data):
    language: LanguageName
    mutator: str
    line: int
    start: int
    end: int
    replacement: str
    status: MutantStatus
    killed_at: int | None = None
    """The step of the plan, from 1, that first exposes it. One that only the author's tests kill has none."""
    proof: str | None = None
    """Or the evidence, if it is only likely to be equivalent, or the class of input that alone exposes it."""


class DoubtfulTests(Data):
    """Cases of a class that is in doubt, the simplest first. To differ on them costs nothing."""

    doubt: Doubt
    cases: tuple[Case, ...]


class Sample(Data):
    """Values that the description shows for one parameter, or that are typical of what it is called."""

    operation: int
    position: int
    values: tuple[Value, ...]


class Ban(NamedTuple):
    kind: Literal["call", "class", "loop"]
    name: str = ""
    """As the description has it."""
    methods: tuple[str, ...] = ()
    """Those that it holds in, with their helpers. With none, it holds everywhere."""


class Rules(Data):
    """The author's restrictions on style, and on library use as prefixes of class names."""

    whitelist: tuple[str, ...] | None = None
    blacklist: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    linters: tuple[str, ...] = ()
    waived_style: tuple[str, ...] = ()
    banned_calls: tuple[str, ...] = ()
    """The functions that the description forbids, as it names them."""
    bans_loops: bool = False
    bans: tuple[Ban, ...] = ()
    """What else it forbids. Builds now put everything here."""
    recursive_methods: tuple[str, ...] = ()
    """Of several, those that it asks to be recursive."""

    @property
    def all_bans(self) -> list[Ban]:
        return [*(Ban("call", each) for each in self.banned_calls), *[Ban("loop")] * self.bans_loops, *self.bans]


class AuthorTest(Data):
    """One that passes on the solution."""

    name: str
    runs: int = 1
    weight: float = 1
    is_hidden: bool = False


class AuthorTests(Data):
    """In the control file's language."""

    sources: tuple[Source, ...]
    tests: tuple[AuthorTest, ...] = ()
    budgets: float = 1
    """What each may spend, in the budgets of one call."""
    public_cases: tuple[Case, ...] = ()
    """The calls of those that are not hidden."""


class Sources(Data):
    """What it was built from, so that an edit can be tried without the bank. Paths are from their common folder."""

    control: str
    description_line: int
    files: dict[str, str]
    packages: dict[str, dict[str, str]] = Field(default_factory=dict)
    rivals: tuple[str, ...] = ()
    accepts_survivors: bool = False


class Question(Data):
    slug: str
    kind: Kind
    class_name: str
    language: LanguageName
    """The control class's."""
    release: int
    """Of Java. A Python question's is 0."""
    python: tuple[int, int] | None = None
    """The version that built a Python question."""
    settings: Settings
    bank: Bank
    rules: Rules = Rules()
    tags: tuple[str, ...] = ()
    citation: str | None = None
    control: Source
    common: tuple[Source, ...] = ()
    given: tuple[Source, ...] | None = None
    """What students get of that, unless it is all."""
    tracks: dict[LanguageName, Track]
    interface: Interface
    domain: Domain = Domain()
    doubtful: tuple[DoubtfulTests, ...] = ()
    """The most likely to matter first."""
    samples: tuple[Sample, ...] = ()
    demands: tuple[str, ...] = ()
    """What must become of the arguments, in sentences."""
    author_tests: AuthorTests | None = None
    plan: tuple[Case, ...] = ()
    """A built question has none only if its author's tests are all that it is graded by."""
    answers: tuple[int, ...] = ()
    """For each case, a number that cases with the same right answer share."""
    digest: str | None = None
    """Of those answers, by which a worker knows that the solution does what it did for the build."""
    examples: tuple[int, ...] = ()
    """The cases of the plan that the description shows."""
    learned: tuple[Case, ...] = ()
    """Cases that exposed known wrong submissions. They are run as probes."""
    mutants: tuple[Mutant, ...] = ()
    iterations_needed: int = 0
    sources: Sources | None = None

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def given_code(self) -> tuple[Source, ...]:
        return self.common if self.given is None else self.given

    @property
    def platform(self) -> Platform:
        return platform_of(self.language)

    @property
    def usual_language(self) -> LanguageName:
        """What an answer is taken to be in, if its caller does not say."""
        return "python" if self.platform == "python" else "java"

    @property
    def terms(self) -> Terms:
        return terms_of(self.language)

    @cached_property
    def iterations(self) -> int:
        return sum(len(case.steps) for case in self.plan)

    def measures_for(self, language: LanguageName) -> Measures | None:
        """None while the question is being built and its solutions are still being measured."""
        return (self.tracks.get(language) or self.tracks[self.language]).measures

    def rules_for(self, language: LanguageName) -> list[str]:
        """What can fail a student, though the description may not say so. Each is a sentence in CommonMark."""
        rules = [*self.domain.sentences, *self.demands]
        if (measures := self.measures_for(language)) and measures.recursion_depths:
            rules.append("Your answer must use recursion.")
        if self.rules.blacklist:
            rules.append(f"You may not use {', '.join(f'`{name}`' for name in self.rules.blacklist)}.")
        return rules

    def prompt(self, language: LanguageName) -> str:
        """The description, and under it the rules."""
        description, rules = self.tracks[language].description, self.rules_for(language)
        listing = "".join(f"\n- {rule}" for rule in rules)
        return f"{description}\n\n**What is tested**\n{listing}" if rules else description

    def why_tests_are_not_offered(self, language: LanguageName) -> str | None:
        if language not in self.tracks:
            return f"it has no solution in {language.title()}"
        if not self.settings.can_test_test:
            return "its author has switched that off"
        if self.kind == "snippet":
            return "tests cannot call a snippet"
        if not any(mutant.language == language and mutant.status == "killed" for mutant in self.mutants):
            return "it has no mutant for tests to catch"
        return None

    @cached_property
    def canonical(self) -> str:
        """What workers are sent. It is always in today's format."""
        return _canonical(self.model_dump(mode="json"))

    @cached_property
    def hash(self) -> str:
        """Results are kept under it, so one that was opened keeps its file's."""
        return _digest(self.canonical)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """pydantic would copy the cached properties too, and a changed question must not keep its old hash."""
        copy = super().model_copy(update=update, deep=deep)
        for name in ("canonical", "hash", "iterations", "_outdated_file"):
            copy.__dict__.pop(name, None)
        return copy

    def to_json(self) -> str:
        """One that had to be migrated is saved as it came, which is what its hash is of."""
        return self.__dict__.get("_outdated_file") or _file(FORMAT, self.hash, self.canonical)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(Path(path), self.to_json().encode())


def load(path: str | os.PathLike[str]) -> Question:
    """Opens a file that `questioner build` wrote. Raises QuestionerError if it is anything else."""
    try:
        return loads(Path(path).read_bytes(), str(path))
    except OSError as error:
        raise QuestionerError(f"Cannot read {path}: {error.strerror}.") from error


def loads(text: str | bytes, name: str) -> Question:
    remedy = "Make it with `questioner build`."
    try:
        stored = json.loads(text)
        version, digest, content = stored["format"], stored["hash"], stored["question"]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise QuestionerError(f"{name} is not a built question, or is cut short. {remedy}") from error
    if version not in range(1, FORMAT + 1):
        raise QuestionerError(f"{name} has format {version}, and this release reads 1 to {FORMAT}. Upgrade Questioner.")
    if digest != _digest(canonical := _canonical(content)):
        raise QuestionerError(f"{name} was changed after it was built. Edit the question's source instead. {remedy}")
    as_stored = {"hash": digest, "canonical": canonical}
    try:
        if migration.is_outdated(content):
            content = migration.migrated(content, canonical)
            as_stored.update(canonical=_canonical(content), _outdated_file=_file(version, digest, canonical))
        question = Question.model_validate(content)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise QuestionerError(f"{name} is not a built question that this release understands. {remedy}") from error
    question.__dict__.update(as_stored)
    return question


def _file(version: int, digest: str, canonical: str) -> str:
    return f'{{"format":{version},"hash":"{digest}","question":{canonical}}}\n'


def _canonical(content: Any) -> str:
    return json.dumps(content, sort_keys=True, separators=(",", ":"))


def _digest(canonical: str) -> str:
    return hashlib.sha256(canonical.encode()).hexdigest()
