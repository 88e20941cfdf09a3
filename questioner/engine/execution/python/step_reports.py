"""What a program's process says after taking some steps. None of it is trusted."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field, FiniteFloat

from questioner.engine.execution.python.batches import Batch
from questioner.engine.execution.python.zygote import Process, Unresponsive
from questioner.model.data import Data

ABSURD = (Unresponsive, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
"""What reading an answer raises if the program itself wrote it."""


class Summary(Data):
    costs: list[tuple[int, int, FiniteFloat]]
    """Of each step, if they were asked for: the depth, the characters printed and the milliseconds."""
    is_halted: bool
    depths: list[int]
    printers: list[int]
    covered: list[int]
    sites: list[tuple[int, int, int | float | None, int]]
    cpu_millis: int = Field(ge=0)


class Answer(NamedTuple):
    summary: Summary
    digests: Sequence[int]
    lines: Sequence[int]
    """Both are by step."""


def answer_from(process: Process, batch: Batch) -> Answer:
    summary = Summary.model_validate_json(process.receive())
    digests, lines = array("q", process.receive()).tolist(), array("Q", process.receive()).tolist()
    is_whole = summary.is_halted or len(digests) == len(batch.steps) or len(digests) in batch.starts
    is_aligned = 0 < len(digests) == len(lines) <= len(batch.steps) and len(summary.costs) in (0, len(lines))
    if not (is_whole and is_aligned):
        raise Unresponsive
    return Answer(summary, digests, lines)
