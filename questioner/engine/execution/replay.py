"""Runs a program beside a recording, and decides what each call may spend and what a halt means."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress
from typing import Literal, NamedTuple

from questioner.engine.execution.policy import for_any_size, patient, small
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.reuse import SharedRun
from questioner.engine.execution.runtime import Program, Role, Run
from questioner.engine.execution.spending import open_account
from questioner.model.observations import Coverage, Mismatch, Progress
from questioner.model.plan import Binding, Budget, Request, Size

Mode = Literal["GRADE", "ALL", "OUTCOMES", "FIRST", "BRIEF", "PROBE", "SURVEY"]
"""ALL runs every case. GRADE is also patient and weighs allocation, and OUTCOMES reports only one mismatch in full.
FIRST stops at a mismatch. BRIEF also gives up on a slow program.
PROBE runs every case as far as it is fair, on a small budget. SURVEY does so too, and reports every mismatch."""

PASSED, DIFFERED, HALTED, NOT_RUN = ".FH-"

_FAILING = DIFFERED + HALTED
_MOST_MISMATCHES = 12
_WEIGHED_STEPS = 64
# Effort is counted in whole budgets. Past the first figure, large inputs get a small budget, and past the second, all
# do. Together they bound a run that is slow on every step.
_EFFORT_BEFORE_SMALL = 4
_MOST_EFFORT = 256
_MOST_EFFORT_WHEN_WRONG = 64
_MOST_EFFORT_BY_MODE = {"PROBE": 16, "SURVEY": 16, "BRIEF": _EFFORT_BEFORE_SMALL}
_FOR_EVER = 10**9


class OutOfTime(Exception):
    """A program has spent all of its CPU time, though no one call ran away."""


@dataclass(eq=False)
class Runnable:
    program: Program
    binding: Binding
    cpu_millis_left: int = _FOR_EVER
    """The backstop on all of its calls together."""
    role: Role = "GRADED"
    shares_runs: bool = False
    """With programs like it, as a submission may."""

    def start(self, recording: Recording, role: Role | None = None) -> Run:
        role = role or self.role
        start = partial(recording.trace.replay, self.program, self.binding, role)
        if not self.shares_runs:
            return start()
        circumstances = recording.number, self.binding.model_dump_json(), role
        return SharedRun(start, self.program.likeness, circumstances)

    def replay(self, recording: Recording, mode: Mode, *, wants_sites: bool = True) -> "Replay":
        """Raises OutOfTime."""
        run = self.start(recording)
        replay = Replay(self, recording, run, mode, wants_sites)
        try:
            replay.complete()
            if account := open_account():
                account.charge(replay.work, replay.loads)
        finally:
            run.unload()
        return replay

    def take(self, run: Run, request: Request) -> Progress:
        """Raises OutOfTime."""
        progress = run.take(request.model_copy(update={"most_cpu_millis": self.cpu_millis_left}))
        self.cpu_millis_left -= progress.cpu_millis
        if self.cpu_millis_left < 0:
            raise OutOfTime
        return progress


class Overrun(NamedTuple):
    """A case that was not finished, and that a slow program may be excused."""

    case_index: int
    halt: Mismatch | None
    """None if it was not tried, because an earlier one had got stuck."""


@dataclass
class Replay:
    runnable: Runnable
    recording: Recording
    run: Run
    mode: Mode
    wants_sites: bool = True
    outcomes: str = ""
    """One character a case. An overrun counts as not run."""
    mismatches: list[Mismatch] = field(default_factory=list)
    """The first failure of each of the first few failing cases."""
    overruns: list[Overrun] = field(default_factory=list)
    allocated: int = 0
    """On the first steps. Only in the mode GRADE."""
    effort: float = 0
    """What its calls spent, counted in whole budgets."""
    _got_stuck: bool = False

    @property
    def passed(self) -> bool:
        return not self.mismatches

    @cached_property
    def failing(self) -> list[int]:
        """The indices of the cases that differed or halted."""
        return [at for at, outcome in enumerate(self.outcomes) if outcome in _FAILING]

    @cached_property
    def coverage(self) -> Coverage:
        return self.run.coverage()

    @cached_property
    def lines(self) -> int:
        """Executed, on all but the extreme cases."""
        return sum(compress(self.coverage.lines, self.recording.are_moderate))

    @property
    def work(self) -> float:
        """About how many lines it ran. A call that is halted counts only toward the effort."""
        return max(sum(self.run.work()), self.effort * self.recording.limits.graded.lines)

    @property
    def loads(self) -> int:
        cases = (
            zip(self.recording.cases, self.outcomes, strict=True)
            if self.runnable.program.facts.has_static_state
            else ()
        )
        return sum(case.fresh for case, outcome in cases if outcome != NOT_RUN)

    def complete(self) -> None:
        count = len(self.recording.cases)
        while len(self.outcomes) < count:
            progress = self.runnable.take(self.run, self._request())
            if self._note(progress) == "stop":
                break
        self.outcomes = self.outcomes.ljust(count, NOT_RUN)
        if self.mode == "GRADE" and self.passed and not self._got_stuck:
            self.allocated = self.run.weigh(self._weighed_cases())

    def _request(self) -> Request:
        return Request(
            start=len(self.outcomes),
            budgets=self._budgets(),
            lengths=self.recording.fair_lengths if self._is_light else {},
            stops_at_mismatch=self._stops_at_mismatch,
            most_mismatches=self._most_mismatches - len(self.mismatches),
            most_effort=min(self._next_threshold() - self.effort, _FOR_EVER),
            wants_sites=self.wants_sites,
        )

    @property
    def _stops_at_mismatch(self) -> bool:
        return self.mode in ("FIRST", "BRIEF")

    @property
    def _is_light(self) -> bool:
        return self.mode in ("PROBE", "SURVEY")

    @property
    def _most_mismatches(self) -> int:
        return {"OUTCOMES": 1, "SURVEY": len(self.recording.cases)}.get(self.mode, _MOST_MISMATCHES)

    def _next_threshold(self) -> float:
        """The effort at which the budgets may change."""
        if self.mode in _MOST_EFFORT_BY_MODE:
            return _MOST_EFFORT_BY_MODE[self.mode]
        if self.effort > _MOST_EFFORT:
            return math.inf
        return (self.effort // _EFFORT_BEFORE_SMALL + 1) * _EFFORT_BEFORE_SMALL

    def _budgets(self) -> dict[Size, Budget]:
        usual = self.recording.limits.graded
        if self._is_light:
            return for_any_size(small(usual))
        is_costly = self.effort > _EFFORT_BEFORE_SMALL
        if self.effort > _MOST_EFFORT or (is_costly and not self.passed):
            plain = small(usual)
        else:
            plain = patient(usual) if self.mode == "GRADE" else usual
        if self._got_stuck:
            return {"PLAIN": plain}
        return {**for_any_size(small(usual) if is_costly else usual), "PLAIN": plain}

    def _note(self, progress: Progress) -> Literal["go on", "stop"]:
        start = len(self.outcomes)
        self.outcomes += progress.outcomes
        self.mismatches += progress.mismatches
        self.effort += progress.effort
        if self._got_stuck:
            untried = (index for index, outcome in enumerate(progress.outcomes, start) if outcome == NOT_RUN)
            self.overruns += (Overrun(index, None) for index in untried)
        if progress.halt and self._note_halt(progress.halt) == "stop":
            return "stop"
        if self.mode in _MOST_EFFORT_BY_MODE and (self._got_stuck or self.effort > _MOST_EFFORT_BY_MODE[self.mode]):
            return "stop"
        return "stop" if self._stops_at_mismatch and not self.passed else "go on"

    def _note_halt(self, halt: Mismatch) -> Literal["go on", "stop"]:
        self._got_stuck |= halt.actual.is_stuck
        if self._is_light or self.recording.cases[halt.case_index].size != "PLAIN":
            self.outcomes = self.outcomes[:-1] + NOT_RUN
            self.overruns.append(Overrun(halt.case_index, halt))
            return "go on"
        # A program that has given wrong answers goes on, since the rest of the plan decides its partial credit.
        earns_credit = not self.passed and not self._got_stuck and self.effort <= _MOST_EFFORT_WHEN_WRONG
        if len(self.mismatches) < self._most_mismatches:
            self.mismatches.append(halt)
        return "go on" if earns_credit else "stop"

    def _weighed_cases(self) -> Sequence[int]:
        chosen, steps = [], 0
        for index, case in enumerate(self.recording.cases):
            if steps >= _WEIGHED_STEPS:
                break
            if self.outcomes[index] == PASSED and case.size != "EXTREME":
                chosen.append(index)
                steps += len(case.steps)
        return chosen
