"""The fields of grader_config.json. They are spelled as its manual spells them."""

import posixpath
import re
import warnings
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError, ValidationError

from questioner.model.errors import QuestionerError

_STREAMS = {"stdin": 0, "stdout": 1, "stderr": 2}
_HIGHEST_DESCRIPTOR = 900


class InvalidConfig(QuestionerError):
    """`faults` gives the path within the config, and the message, of each fault."""

    def __init__(self, file: str, faults: Sequence[tuple[str, str]]) -> None:
        super().__init__("\n  ".join([f"{file} is invalid:", *(f"{path}: {message}" for path, message in faults)]))
        self.faults = faults


def _descriptor(value: object) -> object:
    if isinstance(value, str) and value not in _STREAMS:
        raise ValueError("it must be a number, or one of stdin, stdout and stderr")
    return _STREAMS[value] if isinstance(value, str) else value


def _name(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text) or len(text.encode()) > 255:
        raise ValueError("a name must be made of letters, digits, underscores and hyphens")
    return text


def _pattern(text: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):  # `check` explains what re would warn of.
            re.compile(text)
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(f"the pattern does not compile: {error}") from None
    return text


Name = Annotated[str, AfterValidator(_name), Field(json_schema_extra={"pattern": r"^[\w-]+$"})]
Word = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Descriptor = Annotated[
    int,
    Field(ge=0, le=_HIGHEST_DESCRIPTOR),
    BeforeValidator(_descriptor, json_schema_input_type=int | Literal["stdin", "stdout", "stderr"]),
]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="wrap")
    @classmethod
    def _suggesting(cls, data: Any, validate: Any) -> Any:
        try:
            return validate(data)
        except ValidationError as error:
            details = []
            for each in error.errors():
                message = each["msg"].removeprefix("Value error, ")
                if each["type"] == "extra_forbidden":
                    guess = get_close_matches(str(each["loc"][-1]), cls.model_fields, n=1)
                    message = "there is no such key" + (f'. Did you mean "{guess[0]}"?' if guess else "")
                kind = PydanticCustomError("fault", "{message}", {"message": message})
                details.append(InitErrorDetails(type=kind, loc=each["loc"], input=None))
            raise ValidationError.from_exception_data(cls.__name__, details) from None

    def _require_one(self, *names: str) -> Self:
        if sum(getattr(self, name) is not None for name in names) != 1:
            raise ValueError(f"it needs exactly one of {', '.join(names)}")
        return self


class Input(Section):
    fd: Descriptor
    raw: str | None = None
    file_path: Word | None = None
    """@name is an artifact, test://path is under tests/, and anything else is in the submission."""
    enforce_pipe: bool = False

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        return self._require_one("raw", "file_path")


class Compare(Section):
    raw: str | None = None
    file_path: Word | None = None
    regex: Annotated[str, Field(max_length=500), AfterValidator(_pattern)] | None = None

    @model_validator(mode="after")
    def _has_one_expectation(self) -> Self:
        return self._require_one("raw", "file_path", "regex")


class Output(Section):
    fd: Descriptor | None = None
    file_path: Word | None = None
    """Within /scratch."""
    compare: Compare | None = None
    preserve: Name | None = None
    sensitivity: Literal["loose", "strict", "exact"] = "loose"

    @model_validator(mode="after")
    def _has_one_place(self) -> Self:
        return self._require_one("fd", "file_path")

    @property
    def label(self) -> str:
        stream = next((name for name, number in _STREAMS.items() if number == self.fd), f"descriptor {self.fd}")
        return stream if self.file_path is None else self.file_path


class Constraints(Section):
    mem: int | None = Field(default=None, gt=0)
    """Megabytes of real memory, for the whole process tree."""
    timeout: int | None = Field(default=None, gt=0)
    """Seconds of wall time."""


class QuestionCheck(Section):
    built: Word
    """A built question, within the homework's folder and outside tests/."""
    file: Word
    """The student's answer, within the submission."""


class Report(Section):
    file_path: Word
    """Of the JUnit XML that the command writes, within /scratch."""
    tests: int | None = Field(default=None, gt=0)
    """How many passing tests earn all the points, if not all that it lists."""


class Test(Section):
    cmd: list[Word] | None = None
    question: QuestionCheck | None = None
    """In place of cmd."""
    exit: int = 0
    cwd: Word = "/"
    suppressible: bool = True
    display_name: str | None = None
    test_number: int | None = None
    dependancies: list[str] = []
    input: list[Input] = []
    output: list[Output] = []
    report: Report | None = None
    """Its points are then earned test by test, whatever the exit status."""
    constraints: Constraints = Constraints()
    points: float = Field(default=1, ge=0, allow_inf_nan=False)

    @model_validator(mode="after")
    def _is_runnable(self) -> Self:
        if self.cmd is None and self.question is None:
            raise ValueError("it needs cmd")
        of_a_command = {"cmd", "exit", "cwd", "input", "output", "report", "constraints"}
        if self.question and (idle := self.model_fields_set & of_a_command):
            raise ValueError(f"a test of a question takes no {min(idle)}")
        if len({each.fd for each in self.input}) < len(self.input):
            raise ValueError("two of its inputs have the same fd")
        return self


class Category(Section):
    tests: dict[Name, Test] = {}
    visibility: Literal["public", "private", "grouped"] = "private"
    sequential: bool = False
    dependancies: list[str] = []
    display_name: str | None = None

    def needs_of(self, name: str) -> list[str]:
        names = list(self.tests)
        previous = names[: names.index(name)][-1:] if self.sequential else []
        return list(dict.fromkeys([*self.tests[name].dependancies, *previous]))


class Config(Section):
    """What to run on a submission, and what to check."""

    homework: str
    suites: dict[Name, dict[Name, Category]]
    verbatim: list[Word] = []
    """Patterns of files whose line endings and encoding matter, and so are kept even if they are those of Windows."""

    def is_verbatim(self, path: str) -> bool:
        """`path` is within tests/ or the submission."""
        plain = posixpath.normpath(path).lstrip("/")
        return any(fnmatchcase(plain, pattern.removeprefix("test://")) for pattern in self.verbatim)

    def artifacts(self) -> set[str]:
        return {output.preserve for _, _, test in self.tests() for output in test.output if output.preserve}

    def tests(self) -> Iterator[tuple[str, str, Test]]:
        """Each with its path in the config, and its name."""
        for suite, categories in self.suites.items():
            for title, category in categories.items():
                yield from (
                    (f"suites.{suite}.{title}.tests.{name}", name, test) for name, test in category.tests.items()
                )

    def names(self) -> Iterator[tuple[str, str]]:
        for suite, categories in self.suites.items():
            yield f"suites.{suite}", suite
            yield from ((f"suites.{suite}.{name}", name) for name in categories)
        yield from ((path, name) for path, name, _ in self.tests())
