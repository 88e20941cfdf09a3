"""Tells a slow program from one that hangs. An overrun is excused only if measured growth explains it."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from questioner.engine.execution.oracle import Oracle
from questioner.engine.execution.policy import for_any_size, patient
from questioner.engine.execution.replay import HALTED, NOT_RUN, Overrun, Replay, Runnable
from questioner.engine.inputs.scaling import POINTS_A_DOUBLING, Series, series_for
from questioner.model.observations import Cost, HaltReason, Mismatch
from questioner.model.plan import Budget, Case, Limits, Request

# Once this many of an operation's overruns are explained, its larger ones are excused with them.
_EXPLANATIONS_IN_A_PLAN, _EXPLANATIONS_IN_A_PROBE = 6, 2
_MOST_RETRIED_PROBES = 16
_POINTS_A_BATCH = 8
_LEAST_SHARE = 1 / 64
"""Of a budget. Costs below it say more about a program's branches than about its growth."""
_LEAST_GROWTH = 1.2
"""When the input doubles. Less is as good as flat."""
_MARGIN = 8
"""How far short of the budget a forecast may fall. Growth that speeds up is always underestimated."""


@dataclass
class Overruns:
    """Settles the cases that a replay left unfinished, smallest first."""

    oracle: Oracle
    replay: Replay
    excused: list[int] = field(default_factory=list)
    """The indices of the cases that have been found too large for the program, smallest first."""

    def failures(self) -> Iterator[Mismatch]:
        """Hangs, and wrong answers that a larger budget brings out. Raises OutOfTime."""
        cases, is_probe = self.replay.recording.cases, self.replay.mode in ("PROBE", "BRIEF")
        pending = sorted(self.replay.overruns, key=lambda overrun: cases[overrun.case_index].magnitude)
        enough = _EXPLANATIONS_IN_A_PROBE if is_probe else _EXPLANATIONS_IN_A_PLAN
        explained: Counter[int] = Counter()
        try:
            for overrun in pending[: _MOST_RETRIED_PROBES if is_probe else None]:
                step = overrun.halt.step_index if overrun.halt else -1
                operation = cases[overrun.case_index].steps[step].operation
                if explained[operation] >= enough:
                    self.excused.append(overrun.case_index)
                elif (mismatch := self._on_the_usual_budget(overrun)) is None:
                    continue
                elif self._is_explained(mismatch):
                    self.excused.append(overrun.case_index)
                    # A call that is stuck in a library is costly to stop, so one of those is enough.
                    explained[operation] += enough if mismatch.actual.is_stuck else 1
                elif failure := self.with_patience(mismatch):
                    yield failure
        finally:
            self.replay.run.unload()

    def _on_the_usual_budget(self, overrun: Overrun) -> Mismatch | None:
        if overrun.halt and overrun.halt.actual.is_stuck:
            return overrun.halt
        return self._retried(overrun.case_index, self.oracle.limits.graded)

    def with_patience(self, mismatch: Mismatch) -> Mismatch | None:
        """What comes of a halted case when it is given as long as any call ever is."""
        if mismatch.actual.halt != "LINES":
            return mismatch
        return self._retried(mismatch.case_index, patient(self.oracle.limits.graded))

    def _retried(self, case_index: int, budget: Budget) -> Mismatch | None:
        replay = self.replay
        lengths = replay.recording.fair_lengths if replay.mode == "PROBE" else {}
        request = Request(cases=(case_index,), budgets=for_any_size(budget), lengths=lengths)
        progress = replay.runnable.take(replay.run, request)
        return progress.halt or next(iter(progress.mismatches), None)

    def _is_explained(self, mismatch: Mismatch) -> bool:
        if (reason := mismatch.actual.halt) is None:
            return False
        case = self.replay.recording.cases[mismatch.case_index]
        ladders = list(series_for(case.steps[: mismatch.step_index + 1]))
        if any(_outgrows_its_budget(self.oracle, self.replay.runnable, case, each, reason) for each in ladders):
            return True
        return reason == "LINES" and any(_is_quick_by_luck(self.oracle, case, each) for each in ladders)


def _is_quick_by_luck(oracle: Oracle, case: Case, series: Series) -> bool:
    """Whether the solution itself runs out of lines on smaller versions, as a search does that finds nothing early."""
    points = range(max(0, series.points - POINTS_A_DOUBLING), series.points) if case.size != "PLAIN" else ()
    versions = oracle.admitted(case._replace(steps=series.at(point)) for point in points)
    if not (versions := [each for each in versions if each.size != "PLAIN"]):
        return False
    observations = oracle.record([case, *versions], "PROBE").observations
    on_the_case, *on_versions = (any(seen.halt == "LINES" for seen in each) for each in observations)
    return any(on_versions) and not on_the_case


def _outgrows_its_budget(oracle: Oracle, runnable: Runnable, case: Case, series: Series, reason: HaltReason) -> bool:
    """Runs ever larger versions of the case, until their costs foretell the overrun or one of them overruns too."""
    costs: dict[int, Cost] = {}
    request = Request(budgets=for_any_size(oracle.limits.graded), stops_at_mismatch=False, is_timed=reason == "TIME")

    def foretells(reason: HaltReason, point: int) -> bool:
        shares = {at: _share_of_budget(cost, oracle.limits, reason) for at, cost in costs.items()}
        return foretells_overrun(shares, point)

    for start in range(0, series.points, _POINTS_A_BATCH):
        points = range(start, min(start + _POINTS_A_BATCH, series.points))
        versions = [oracle.fitter.fitted(case._replace(steps=series.at(point))) for point in points]
        recording = oracle.record(versions, "PROBE")
        fair = tuple(index for index, each in enumerate(versions) if each.steps and index not in recording.fair_lengths)
        run = runnable.start(recording)
        progress = runnable.take(run, request.model_copy(update={"cases": fair}))
        measured = run.costs()
        run.unload()
        for index, outcome in zip(fair, progress.outcomes, strict=False):
            if (cost := measured[index]) and outcome not in (HALTED, NOT_RUN):
                costs[points[index]] = cost
        if foretells(reason, series.points):
            return True
        if halt := progress.halt:
            # Branching recursion runs out of lines long before the size at which it runs out of depth.
            return halt.actual.halt is not None and foretells(halt.actual.halt, points[halt.case_index])
    return False


def _share_of_budget(cost: Cost, limits: Limits, reason: HaltReason) -> float:
    budget = limits.graded
    return {
        "LINES": cost.lines / budget.lines,
        "DEPTH": cost.depth / budget.depth,
        "MEMORY": cost.allocated_bytes / budget.array_bytes,
        "OUTPUT": cost.output_bytes / budget.output_bytes,
        "TIME": cost.cpu_millis / limits.cpu_millis,
    }[reason]


def foretells_overrun(shares: Mapping[int, float], target: int) -> bool:
    """Whether a budget, of which each point used this share, will be spent at the target point.

    It follows the peaks, since a primality test is slow only on primes. It takes the slower growth of two stretches,
    since one jump is no growth.
    """
    peaks: list[int] = []
    while len(peaks) < 3:
        earlier = [point for point in shares if not peaks or point <= peaks[-1] - POINTS_A_DOUBLING]
        if not earlier:
            return False
        peaks.append(max(earlier, key=lambda point: (shares[point], point)))
    if shares[peaks[0]] < _LEAST_SHARE or not shares[peaks[1]]:
        return False

    def slope(later: int, earlier: int) -> float:
        return math.log(shares[later] / shares[earlier]) / (later - earlier) if shares[earlier] else math.inf

    growth = min(slope(peaks[0], peaks[1]), slope(peaks[1], peaks[2]))
    forecast = math.log(shares[peaks[0]] * _MARGIN) + growth * (target - peaks[0])
    return growth * POINTS_A_DOUBLING >= math.log(_LEAST_GROWTH) and forecast >= 0


def first_failure(oracle: Oracle, replay: Replay) -> Mismatch | None:
    return replay.mismatches[0] if replay.mismatches else next(Overruns(oracle, replay).failures(), None)
