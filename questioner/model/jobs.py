"""What a caller asks of a worker, what a worker may ask back, and the answers to both. They cross as JSON."""

from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from questioner.model.audits import Representative, Split
from questioner.model.data import Data
from questioner.model.languages import LanguageName
from questioner.model.plan import Case
from questioner.model.results import BuildReport, Result
from questioner.model.settings import Bank

A = TypeVar("A")


class Job(Data, Generic[A]):
    """Sent to a worker, which answers with an A."""

    answer_type: ClassVar[Any]


class Query(Data, Generic[A]):
    """Sent back during a job, since a worker can reach neither the caller's files nor the network."""

    answer_type: ClassVar[Any]


class Ask(Protocol):
    def __call__(self, query: Query[A], /) -> A: ...


class Survey(Data):
    """What the parser says of a file that mentions @Correct."""

    slug: str
    class_name: str = ""


class SurveyJob(Job[Survey | None]):
    """The answer is None unless the file is a control file, or is too broken to tell."""

    answer_type = Survey | None
    path: str
    text: str
    release: int


class Built(Data):
    report: BuildReport
    stored: str | None = None
    """The built file's text. A build that got to its end has one even if it failed."""


class BuildJob(Job[Built]):
    answer_type = Built
    path: str
    """Of the control file."""
    slug: str
    files: dict[str, str]
    """By path: the sources in and below the control file's folder that belong to no other question, and its tests."""
    rivals: tuple[str, ...] = ()
    """The names of other control classes in the same folder."""
    bank: Bank
    release: int
    accept_survivors: bool = False


class GradeJob(Job[Result]):
    answer_type = Result
    question_hash: str
    language: LanguageName
    files: dict[str, str]
    are_tests: bool = False
    wants_hint: bool = False


class Learned(Data):
    """What came of looking for an input that exposes a wrong submission."""

    outcome: Literal["learned", "rejected", "not_found"]
    message: str
    case: Case | None = None


class LearnJob(Job[Learned]):
    answer_type = Learned
    question_hash: str
    language: LanguageName
    files: dict[str, str]


class Starter(Data):
    """Each by its file's name."""

    code: dict[str, str]
    """What students fill in, and what they are given."""
    tests: dict[str, str]
    declarations: str
    """What students must write, with no bodies."""


class StarterJob(Job[Starter]):
    answer_type = Starter
    question_hash: str
    language: LanguageName


class AuditJob(Job[list[Split]]):
    answer_type = list[Split]
    question_hash: str
    answers: tuple[Representative, ...]
    only_tested: bool


class MutatedFile(Data):
    file: str
    line: int
    mutator: str
    diff: str
    text: str
    """The whole file, as changed."""


class MutatedFiles(Data):
    mutants: tuple[MutatedFile, ...] = ()
    problem: str | None = None
    """Why there can be none."""


class MutateJob(Job[MutatedFiles]):
    """Of a program of several files that is no question."""

    answer_type = MutatedFiles
    files: dict[str, str]
    release: int
    most: int


class ProveJob(Job[bool]):
    """Whether one of a MutateJob's mutants is equivalent to its program."""

    answer_type = bool
    files: dict[str, str]
    release: int
    mutant: MutatedFile


class QuestionQuery(Query[str]):
    """For the JSON of a question that the worker does not have loaded."""

    answer_type = str


class PackageQuery(Query[dict[str, str]]):
    """For the bank's files, by path, that may belong to a package."""

    answer_type = dict[str, str]
    name: str


class JarsQuery(Query[list[str]]):
    """For the paths of a kit's jars, or of libraries given by their coordinates."""

    answer_type = list[str]
    names: tuple[str, ...]


class LintQuery(Query[list[tuple[int, str, str]]]):
    """For the line, rule and message of each thing that ruff finds in some Python. A worker can start no program."""

    answer_type = list[tuple[int, str, str]]
    text: str


class StageQuery(Query[None]):
    """Only tells how far a build has come."""

    answer_type = None
    stage: str


JOBS: tuple[type[Job[Any]], ...] = (SurveyJob, BuildJob, GradeJob, LearnJob, StarterJob, AuditJob, MutateJob, ProveJob)
QUERIES: tuple[type[Query[Any]], ...] = (QuestionQuery, PackageQuery, JarsQuery, LintQuery, StageQuery)
