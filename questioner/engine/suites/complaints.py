"""Says why a test failed."""

from questioner.engine.feedback.mismatches import HALTS
from questioner.engine.feedback.transcript import clipped
from questioner.engine.languages.notation import quoted, simple_name
from questioner.model.languages import Terms
from questioner.model.observations import RanTest

_MOST_LINES = 8


def cause_of(failure: RanTest, terms: Terms) -> str:
    """A framework's own message may have several lines, as one that shows a difference does."""
    if failure.halt:
        return f"it {HALTS[failure.halt][0]}"
    assert failure.thrown
    if not failure.thrown.message:
        return f"it {terms.throws} {simple_name(failure.thrown.type)}"
    lines = [clipped(quoted(line, "")) for line in failure.thrown.message.strip().split("\n") if line.strip()]
    return "\n    ".join(lines[:_MOST_LINES])
