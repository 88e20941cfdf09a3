"""Adds up what one run has spent and covered. Most runs are never asked, so it does little until it is."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import truediv
from typing import NamedTuple

from questioner.engine.execution.python.batches import Batch, Recorded
from questioner.engine.execution.python.instrumenting import Layout, Place
from questioner.engine.execution.python.step_reports import Answer, Summary
from questioner.model.observations import Cost, Coverage, Line, Site


class _Sighting(NamedTuple):
    """As the fields of a Site."""

    place: Place
    outcomes: int
    gap: int | float | None
    case_and_step: tuple[int, int]


class RunTotals:
    def __init__(self, recorded: Recorded, layout: Layout) -> None:
        self._case_count = len(recorded.cases)
        self._operations = recorded.judge.hooks.operations
        self._layout = layout
        self._lines: list[tuple[Sequence[int], Sequence[int]]] = []
        """The indices of some cases, and the lines that each spent."""
        self._costs: dict[int, Cost] = {}
        self._depths: set[int] = set()
        self._printed = False
        self._covered: set[int] = set()
        self._sites: dict[int, _Sighting] = {}

    def note_coverage(self, batch: Batch, summary: Summary) -> None:
        """Raises LookupError if the summary is forged."""
        self._printed |= any(not self._operations[at].compares_output for at in summary.printers)
        self._depths.update(summary.depths)
        self._covered.update(summary.covered)
        for number, outcomes, gap, position in summary.sites:
            closest = _Sighting(self._layout.sites[number], outcomes, gap, batch.step_at(position))
            if known := self._sites.get(number):
                is_closer = known.gap is None or (gap is not None and abs(gap) < abs(known.gap))
                closest = (closest if is_closer else known)._replace(outcomes=outcomes | known.outcomes)
            self._sites[number] = closest

    def note_costs(self, batch: Batch, answer: Answer) -> float:
        """Of the cases in the batch, though the answer may have more. Returns their effort."""
        lines, costs = answer.lines, answer.summary.costs
        bounds = [*batch.starts[:-1], min(batch.starts[-1], len(lines))]
        totals = lines[: len(batch)]
        if bounds[-1] > len(batch):  # Some case has several steps.
            before = [0, *accumulate(lines)]
            totals = [before[end] - before[start] for start, end in pairwise(bounds)]
        self._lines.append((batch.indices, totals))
        for index, (start, end) in zip(batch.indices, pairwise(bounds), strict=True) if costs else ():
            depth, printed, _ = costs[end - 1]
            millis = int(sum(each for _, _, each in costs[start:end]))
            self._costs[index] = Cost(
                lines=lines[end - 1], depth=depth, allocated_bytes=0, output_bytes=printed, cpu_millis=millis
            )
        return float(sum(map(truediv, totals, batch.budgets)))

    def coverage(self) -> Coverage:
        blocks = self._layout.blocks
        reached = {place for number, block in enumerate(blocks) if number in self._covered for place in block}
        unreached = sorted({place for block in blocks for place in block} - reached)
        return Coverage(
            lines=self.work(),
            recursion_depths=tuple(sorted({max(0, activations - 1) for activations in self._depths})),
            printed=self._printed,
            unreached=tuple(Line(file=each.file, line=each.line) for each in unreached),
            sites=tuple(
                Site(file=file, line=line, number=number, outcomes=outcomes, gap=gap, case_index=case, step_index=step)
                for number, ((file, line), outcomes, gap, (case, step)) in sorted(self._sites.items())
            ),
        )

    def costs(self) -> list[Cost | None]:
        return list(map(self._costs.get, range(self._case_count)))

    def work(self) -> tuple[int, ...]:
        spent = [0] * self._case_count
        for indices, totals in self._lines:
            for index, total in zip(indices, totals, strict=True):
                spent[index] = total
        return tuple(spent)
