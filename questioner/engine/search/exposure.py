"""The goal of finding one fair case on which one program is wrong."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from questioner.engine.execution.overruns import Overruns
from questioner.engine.execution.replay import OutOfTime, Replay
from questioner.engine.search.loop import Allowance, search
from questioner.engine.search.space import SearchSpace
from questioner.model.observations import Mismatch
from questioner.model.plan import Case


class Exposure(NamedTuple):
    cases: Sequence[Case]
    mismatch: Mismatch


def find_exposure(space: SearchSpace, budget: Iterable[Allowance[Replay]]) -> Exposure | None:
    """The first difference or hang on a case that the build would have admitted."""
    goal = _Exposing(space)
    with suppress(OutOfTime):  # It had time for the plan, so it is only slow.
        search(goal, budget)
    return goal.exposure


class _Exposing:
    def __init__(self, space: SearchSpace) -> None:
        self._space = space
        self.exposure: Exposure | None = None

    @property
    def is_met(self) -> bool:
        return self.exposure is not None

    def examine(self, replay: Replay) -> None:
        oracle = self._space.oracle
        for mismatch in chain(replay.mismatches, Overruns(oracle, replay).failures()):
            trial = replay.recording.up_to(mismatch)
            if oracle.is_fair(trial, self._space.programs.peers(replay.runnable)):
                self.exposure = Exposure(replay.recording.cases, mismatch)
                return
