"""A skipped test is no evidence. Tells whether the tests that a slow submission did finish are enough."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from questioner.engine.execution.overruns import Overruns
from questioner.engine.execution.policy import for_any_size
from questioner.engine.execution.replay import PASSED, Replay
from questioner.engine.grading.attempt import Attempt
from questioner.model.observations import Coverage, Line, Mismatch
from questioner.model.plan import Request

_LEAST_BITS = 12
_BITS_FOR_EACH_MEMORISED = 2
_MOST_RETRIED = 3


def hang_in_untested_code(attempt: Attempt, overruns: Overruns) -> Mismatch | None:
    """Growth on smaller inputs cannot excuse an overrun in code that those never ran."""
    replay, excused = attempt.replay, set(overruns.excused)
    halts = [each.halt for each in replay.overruns if each.halt and each.case_index in excused]
    halts.sort(key=lambda halt: replay.recording.cases[halt.case_index].magnitude)
    untested, unreached = {line for halt in halts for line in _stack_of(halt)}, set[Line]()
    for cases in _finished_cases(replay):
        if untested:
            finished = _coverage_of(replay, cases)
            unreached = set(finished.unreached)
            untested &= unreached | _with_new_outcomes(replay.coverage, finished)
    for line in sorted(untested, key=lambda line: (line not in unreached, line.file, line.line))[:_MOST_RETRIED]:
        there = [halt for halt in halts if line in _stack_of(halt)]
        # Any that was halted on a new line ran it. The largest is likeliest to have sent a condition a new way.
        if failure := overruns.with_patience(there[0 if line in unreached else -1]):
            return failure
    return None


def _stack_of(halt: Mismatch) -> list[Line]:
    thrown = halt.actual.thrown
    return [Line(file=thrown.file, line=thrown.line), *thrown.callers] if thrown and thrown.file else []


def _finished_cases(replay: Replay) -> Iterator[tuple[int, ...]]:
    """The plain ones mostly run all of the code, and are quick. Then all of them."""
    passed = [at for at, outcome in enumerate(replay.outcomes) if outcome == PASSED]
    yield tuple(at for at in passed if replay.recording.cases[at].size == "PLAIN")
    yield tuple(passed)


def _coverage_of(replay: Replay, cases: tuple[int, ...]) -> Coverage:
    runnable, budgets = replay.runnable, for_any_size(replay.recording.limits.graded)
    run = runnable.start(replay.recording)
    try:
        start = 0
        while start < len(cases):
            start += len(runnable.take(run, Request(cases=cases, start=start, budgets=budgets)).outcomes)
        return run.coverage()
    finally:
        run.unload()


def _with_new_outcomes(in_all: Coverage, in_finished: Coverage) -> set[Line]:
    """The lines on which a condition went some way only in the other tests."""
    outcomes = {site.number: site.outcomes for site in in_finished.sites}
    new = (site for site in in_all.sites if site.outcomes & ~outcomes.get(site.number, 0))
    return {Line(file=site.file, line=site.line) for site in new}


def finished_too_little(attempt: Attempt) -> bool:
    """Whether it skipped most tests, and its literals could hold the answers to the rest."""
    answers = attempt.question.answers
    if 2 * len(attempt.excused) <= len(answers):
        return False
    return (
        _bits_in(answers, set(attempt.excused)) < _LEAST_BITS + _BITS_FOR_EACH_MEMORISED * attempt.measures.table_bits
    )


def _bits_in(answers: Sequence[int], skipped: Collection[int]) -> float:
    """A rare answer is more evidence than a common one."""
    counts = Counter(answers)
    return sum(math.log2(len(answers) / counts[each]) for at, each in enumerate(answers) if at not in skipped)
