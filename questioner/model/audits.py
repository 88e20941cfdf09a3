"""What comes of holding a question against answers that its author did not write."""

from pathlib import PurePath
from typing import Literal, TypeVar

from questioner.model.data import Data
from questioner.model.languages import LanguageName

SplitKind = Literal["solution_differs", "unspecified", "shared_mistake"]
FindingKind = Literal[SplitKind, "settled", "precondition"]

ACCEPTED_SUFFIX = ".accepted"
"""Of a file that holds an answer's code. With its language's own, an IDE would take it for part of the question."""

AnyPath = TypeVar("AnyPath", bound=PurePath)


def audit_folder(question_file: AnyPath) -> AnyPath:
    return question_file.with_suffix(".audit")


def accepted_file(question_file: AnyPath, finding: str) -> AnyPath:
    return audit_folder(question_file) / f"{finding}{ACCEPTED_SUFFIX}"


class Representative(Data):
    """One answer, which stands for all that were seen to behave as it does."""

    language: LanguageName
    files: dict[str, str]
    origins: frozenset[int]
    """Of all those answers. Near-copies have one origin, and those of the solution have none."""
    answers: int


class Camp(Data):
    """Those who do the same thing on one input, as positions among the representatives."""

    behaviour: str
    members: tuple[int, ...]
    has_value: bool = True
    """Otherwise they crash or run away."""


class Split(Data):
    """A class of input on which otherwise right answers part from the solution."""

    kind: SplitKind
    method: str
    condition: str | None
    """In words that can follow "when", if a simple one was found."""
    constraints: tuple[str, ...]
    """Sentences that might leave the class out, the narrowest first. None has been tried."""
    is_tested: bool
    """Otherwise the solution crashes on the example, and so no answer is marked on it."""
    example: str
    with_solution: Camp
    against: tuple[Camp, ...]
    """The largest first."""
    dissenters: tuple[int, ...]
    """All who differ anywhere in the class."""
    typical: tuple[int, ...] = ()
    """Those of the largest camp that, wherever they differ from the solution, agree with another answer."""
    repair: str | None = None
    """A change to the solution that makes it agree with the largest camp."""


class Side(Data):
    behaviour: str
    ids: tuple[str, ...]
    has_solution: bool = False


class AuditFinding(Data):
    id: str
    kind: FindingKind
    message: str
    example: str
    answers: int
    of: int
    """Both count near-copies once."""
    sides: tuple[Side, ...] = ()
    remedy: str
    constraint: str | None = None
    """A sentence that leaves the class out. A build with it was made, and it passed those in `would_pass`."""
    answer: str | None = None
    """Failing such a sentence, the code of one of those answers. That build left out the inputs on which it differs."""
    would_pass: tuple[str, ...] = ()
    promise: str | None = None
    condition: str | None = None
    """The code of a precondition that keeps it."""

    @property
    def can_be_accepted(self) -> bool:
        return self.kind in ("settled", "precondition") or bool(self.constraint or self.answer)
