"""Runs several answers on the same cases, and sorts them into those who agree with each other."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from questioner.engine.auditing.trials import crashing_trials, fair_trials
from questioner.engine.comparison.judge import Judge
from questioner.engine.comparison.wording import Rewording
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import DIFFERED, NOT_RUN, PASSED, OutOfTime, Runnable
from questioner.engine.grading import pipeline
from questioner.engine.grading.rejection import FailedCall, Rejection
from questioner.engine.grading.scores import share_right
from questioner.engine.loaded_question import LoadedQuestion
from questioner.model.audits import Representative
from questioner.model.observations import Mismatch, Observation
from questioner.model.plan import Case

_LEAST_SHARE_RIGHT = 0.25


class Behaviour(NamedTuple):
    """Of one program, by case."""

    differences: Mapping[int, Mismatch]
    tried: frozenset[int]
    texts: tuple[str, ...]
    """Its literals."""

    def finished(self, case: int) -> bool:
        return case in self.tried and not (case in self.differences and self.differences[case].actual.halt)


@dataclass
class View:
    """One way of differing from the solution on a case."""

    mismatch: Mismatch
    members: list[int] = field(default_factory=list)

    @property
    def has_value(self) -> bool:
        seen = self.mismatch.actual
        return seen.status == "RETURNED" or (seen.status == "THREW" and bool(seen.thrown and seen.thrown.deliberate))


class Votes(NamedTuple):
    """On one case, as positions among the representatives."""

    agreeing: list[int]
    views: list[View]


class Poll:
    def __init__(self, loaded: LoadedQuestion, answers: Sequence[Representative], *, only_tested: bool) -> None:
        self.loaded, self._answers = loaded, answers
        programs = {at: found for at, each in enumerate(answers) if (found := _program(loaded, each))}
        failures = [case for _, case in programs.values() if case]
        # The question leaves out what its solution crashes on, and that may be the very fault.
        wider = loaded.space.under(each for each in loaded.question.domain.rulings if each.source != "crash")
        tested = fair_trials(loaded, failures)
        trials = tested if only_tested else [*tested, *crashing_trials(wider)]
        self.untested = range(len(tested), len(trials))
        recording = wider.oracle.record([each.case for each in trials])
        self.recording: Recording = replace(recording, flaw=lambda step, seen: None)  # Or a replay would skip them.
        shown = {loaded.question.plan[at].steps for at in loaded.question.examples}
        self._examples = [at for at, case in enumerate(self.recording.cases) if case.steps in shown]
        self._judge = Judge(loaded.space.oracle.hooks, loaded.question.platform)
        self.behaviours = {at: self.behaviour_of(runnable) for at, (runnable, _) in programs.items()}
        self.votes = [self._votes_on(case) for case in range(len(trials))]
        self._set_aside(set(self._plainly_wrong()))

    def weight(self, members: Sequence[int]) -> int:
        """Near-copies count once."""
        return len(frozenset[int]().union(*(self._answers[each].origins for each in members)))

    def headcount(self, members: Sequence[int]) -> int:
        return sum(self._answers[each].answers for each in members)

    def is_typical(self, answer: int) -> bool:
        """Whether it has no mistake of its own: wherever it differs from the solution, another has the same value."""
        views = (view for _, own in self.votes[: self.untested.start] for view in own if answer in view.members)
        return all(each.has_value and self.weight(each.members) > 1 for each in views)

    def behaviour_of(self, runnable: Runnable) -> Behaviour:
        texts = runnable.binding.texts
        with suppress(OutOfTime):
            replay = runnable.replay(self.recording, "SURVEY", wants_sites=False)
            cases = self.recording.cases
            halts = (each.halt for each in replay.overruns if each.halt and cases[each.case_index].size == "PLAIN")
            found = {each.case_index: each for each in (*replay.mismatches, *halts)}
            slips = {case for case, each in found.items() if self._is_a_slip(each, texts)}
            if PASSED not in replay.outcomes or not slips.isdisjoint(self._examples):  # It just has its own wording.
                found = {case: each for case, each in found.items() if case not in slips}
            finished = (at for at, outcome in enumerate(replay.outcomes) if outcome != NOT_RUN)
            return Behaviour(found, frozenset([*finished, *found]), texts)
        return Behaviour({}, frozenset(), texts)

    def agree(self, case: int, first: Behaviour, second: Behaviour) -> bool:
        ours, theirs = first.differences.get(case), second.differences.get(case)
        if not (ours and theirs) or ours.step_index != theirs.step_index:
            return ours is theirs
        if ours.actual.halt or theirs.actual.halt:
            return ours.actual.halt == theirs.actual.halt
        steps, _, _, magnitude = self.recording.cases[case]
        operation = steps[ours.step_index].operation
        printed = self._printed(ours.actual, first.texts), self._printed(theirs.actual, second.texts)
        if self._is_a_slip(ours, first.texts):  # Then the wording is the very point.
            printed = ours.actual.stdout.rstrip().splitlines(), theirs.actual.stdout.rstrip().splitlines()
        if self._judge.hooks.operations[operation].compares_output and printed[0] != printed[1]:
            return False
        if len(ours.actual.arguments_after) != len(theirs.actual.arguments_after):
            return False
        return self._judge.compare(operation, magnitude, _silent(ours.actual), _silent(theirs.actual)) is None

    def _printed(self, seen: Observation, texts: tuple[str, ...]) -> list[str]:
        wording = self.loaded.question.interface.wording
        return Rewording(wording, texts).results_in(seen.stdout) if wording else re.split(r"\s+", seen.stdout.strip())

    def _is_a_slip(self, mismatch: Mismatch, texts: tuple[str, ...]) -> bool:
        is_about_words = mismatch.aspect == "STDOUT" and self.loaded.question.interface.wording is not None
        return is_about_words and self._printed(mismatch.actual, texts) == self._printed(mismatch.expected, ())

    def _votes_on(self, case: int) -> Votes:
        votes = Votes([], [])
        for at, behaviour in self.behaviours.items():
            if case in behaviour.differences:
                alike = (each for each in votes.views if self.agree(case, self.behaviours[each.members[0]], behaviour))
                if (view := next(alike, None)) is None:
                    votes.views.append(view := View(behaviour.differences[case]))
                view.members.append(at)
            elif case in behaviour.tried:
                votes.agreeing.append(at)
        return votes

    def _plainly_wrong(self) -> Iterator[int]:
        """Those that fail an example, or that are mostly with neither the solution nor the largest camp."""
        answers = [tuple(seen.answer for seen in each) for each in self.recording.observations]
        respectable = []
        for agreeing, views in self.votes[: self.untested.start]:
            camps = (each.members for each in views if each.has_value)
            largest = max(camps, key=self.weight, default=[])
            respectable.append({*agreeing, *(largest if self.weight(largest) > self.weight(agreeing) else ())})
        for at, behaviour in self.behaviours.items():
            finished = [case for case in range(len(respectable)) if behaviour.finished(case)]
            outcomes = "".join(PASSED if at in respectable[case] else DIFFERED for case in finished)
            share = share_right(outcomes, [answers[case] for case in finished]) if DIFFERED in outcomes else 1
            if (
                not finished
                or share < _LEAST_SHARE_RIGHT
                or not behaviour.differences.keys().isdisjoint(self._examples)
            ):
                yield at

    def _set_aside(self, wrong: set[int]) -> None:
        for agreeing, views in self.votes:
            for members in (agreeing, *(each.members for each in views)):
                members[:] = [each for each in members if each not in wrong]
            views[:] = sorted((each for each in views if each.members), key=lambda each: -self.weight(each.members))


def _silent(seen: Observation) -> Observation:
    return seen.model_copy(update={"stdout": "", "stderr": "", "turns": (), "prompts": ()})


def _program(loaded: LoadedQuestion, answer: Representative) -> tuple[Runnable, Case | None] | None:
    """With the smallest case that it fails."""
    try:
        return pipeline.accepted(loaded, answer.language, answer.files).runnable, None
    except FailedCall as failed:
        return failed.attempt.runnable, failed.shown.trial.case
    except Rejection:
        return None
