"""Inputs that are drawn for one submission alone, so that a table of answers from feedback never catches up."""

from zlib import crc32

from questioner.engine.execution.recording import Recording
from questioner.engine.grading.attempt import Submission
from questioner.engine.search.space import SearchSpace
from questioner.engine.search.strategies.sampling import openings_of

_LEAST_TABLE_BITS = 32
"""With fewer, it could have patched only a few tests, and more inputs would seldom show a mistake so rare."""
_STEPS = 400
_LAYOUT = ("block", "parenthesized", "docstring")


def fresh_inputs(submission: Submission) -> Recording | None:
    if submission.measures.table_bits < _LEAST_TABLE_BITS:
        return None
    seed = _seed(submission)
    return submission.space.recalled(("fresh", seed), lambda: _drawn(submission.space, seed))


def _drawn(space: SearchSpace, seed: int) -> Recording:
    driver, openings = space.driver(seed), openings_of(space.question)
    steps = _STEPS // driver.step_cost
    cases = driver.drafts(steps, openings, ()) + driver.uniform(steps // (16 if openings else 1), openings)
    return space.oracle.record(space.oracle.admitted(cases), "PROBE")


def _seed(submission: Submission) -> int:
    """The same for programs that differ only in comments, layout and names."""
    nodes = (node for node in submission.assembly.walk() if node.kind not in _LAYOUT)
    words = [node.name if node.kind.endswith(("_literal", "binary", "unary")) else node.kind for node in nodes]
    return crc32(ascii(words).encode())
