"""What comes of holding a question against answers that its author did not write."""

from typing import Literal

from questioner.model.data import Data
from questioner.model.languages import LanguageName

SplitKind = Literal["solution_differs", "unspecified", "shared_mistake"]
FindingKind = Literal[SplitKind, "settled", "precondition"]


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
    would_pass: tuple[str, ...] = ()
    promise: str | None = None
    condition: str | None = None
    """The code of a precondition that keeps it."""

    @property
    def can_be_accepted(self) -> bool:
        return self.kind in ("settled", "precondition") or self.constraint is not None
