"""What came of a regrade. The command and the class's page both tell it."""

from collections import Counter
from typing import NamedTuple

from questioner.course.options import Format
from questioner.course.regrading.disputes import Dispute


class Regrade(NamedTuple):
    verdicts: Counter[str]
    graded: int
    """The rest were duplicates, or were known from an earlier run."""
    changed: int
    """How many of the gradebook's grades differ from the earlier run's."""
    format: Format
    """What the submissions were read as."""
    conflicts: list[str]
    """The IDs that have no grade in the gradebook, because their several entries have different scores."""
    disputes: list[Dispute]
    gone: list[str] | None
    """The IDs that the earlier run had, and this one has not. None if there was no earlier run."""
    unmatched: list[str]
    """A sentence for each decision that could not be applied, and for students who are not in the worksheet."""
    notes: list[str]
    """Sentences that call for no correction, such as for a decision that was not needed."""
    ungraded: list[str]
    """The IDs with work that has no score, and no override."""
    unanswered: int
    """How many of the design errors are questions for which nothing was handed in."""
