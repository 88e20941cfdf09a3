"""Everything that the author wrote for one question, sorted into control file, variants and common code."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from questioner.engine.authoring.settings import slug_of
from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.execution.runtime import Program, Runtime
from questioner.model.domain import Constraint
from questioner.model.interface import Interface, Kind
from questioner.model.languages import LanguageName, Source
from questioner.model.question import Template
from questioner.model.results import Remark
from questioner.model.settings import Settings

File = TypeVar("File", bound=SourceFile, covariant=True)
PackageFiles = Callable[[str], Mapping[str, str]]
"""The bank's files, by path, that may belong to a package."""


class Answer(Protocol):
    """An author's file without what is meant only for the build. Its lines keep their numbers."""

    @property
    def file(self) -> SourceFile: ...

    @property
    def text(self) -> str: ...

    def handed_in(self, kind: Kind) -> str:
        """What a student who wrote it would submit."""

    def shown(self, kind: Kind, supplied_imports: Collection[str] = ()) -> str:
        """The same, laid out for reading."""


class Design(NamedTuple):
    """What the control file's code says of a question."""

    interface: Interface
    declared: Mapping[int, Sequence[Constraint]]
    """By operation, the constraints of annotations or hints."""


@dataclass(frozen=True, kw_only=True)
class QuestionFiles(ABC, Generic[File]):
    """Each platform has its own kind, and a build needs no more of it than this."""

    control: File
    variants: Sequence[File]
    """Further solutions, wrong answers and starters."""
    common: Sequence[File]
    tests: Mapping[str, str]
    """The author's own, by path."""
    settings: Settings
    kind: Kind
    class_name: str
    notes: list[Remark]
    """Reading adds to them, so that the author sees them even if it then fails."""

    @property
    @abstractmethod
    def control_source(self) -> Source:
        """As it is compiled, with its hooks."""

    @property
    @abstractmethod
    def common_sources(self) -> tuple[Source, ...]: ...

    @abstractmethod
    def given_sources(self, known: Collection[str]) -> tuple[Source, ...]:
        """The common code, less the solution's helpers, to which no `known` name leads."""

    @property
    @abstractmethod
    def answers(self) -> Mapping[SourceFile, Answer]:
        """For the control file and each variant."""

    @abstractmethod
    def template(self, language: LanguageName, extra_imports: Sequence[str]) -> Template: ...

    @abstractmethod
    def usual_starter(self, language: LanguageName) -> str | None:
        """What students start from if the author gives nothing."""

    @abstractmethod
    def read_design(self, control: Program, reference: Program, runtime: Runtime) -> Design:
        """It is given the control file as written, and as cleaned. Raises Unbuildable."""

    @property
    def slug(self) -> str:
        return slug_of(self.control)

    @property
    def asks_for_starter(self) -> bool:
        wrap = self.control.annotations.get("Wrap")
        return bool(wrap and wrap.get("autoStarter"))

    def cleaned(self, file: SourceFile) -> Answer:
        return self.answers[file]

    def annotated(self, name: str) -> list[File]:
        return [file for file in self.variants if name in file.annotations]

    def solutions_in(self, language: LanguageName) -> list[File]:
        """That language's reference comes first: the control class, or else the first solution with a description."""
        files = [file for file in (self.control, *self.annotated("AlsoCorrect")) if file.language.name == language]
        return sorted(files, key=lambda file: not file.description)

    def relocated(self, remark: Remark) -> Remark:
        """About the file and line that the author wrote, where that was joined onto another."""
        file = next((file for file in (self.control, *self.variants) if file.path == remark.file), None)
        if file is None or not file.appended or remark.line is None:
            return remark
        path, line = file.locate(remark.line)
        waiver = remark.waiver and remark.waiver.model_copy(update={"line": file.locate(remark.waiver.line)[1]})
        return remark.model_copy(update={"file": path, "line": line, "waiver": waiver})
