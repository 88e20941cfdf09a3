"""Measures how a program's work grows with its input, and holds it to the solution's where the author asks for that."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mutators.syntax import LOOPS
from questioner.engine.execution.policy import for_any_size, small
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import HALTED, OutOfTime, Runnable
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.checks.growth_orders import LINEAR, Growth, bound_in, growth_of
from questioner.engine.grading.rejection import Rejection
from questioner.engine.inputs.growing_inputs import Rung, repeated_calls, single_calls, size_of, sized_positions
from questioner.engine.search.space import SearchSpace
from questioner.engine.search.strategies.sampling import openings_of
from questioner.model.languages import LanguageName, Platform
from questioner.model.operations import Operation
from questioner.model.plan import Case, Request, Step
from questioner.model.question import Question
from questioner.model.shapes import VOID

_SHARE_OF_A_BUDGET = 8
_ROUGH_ERROR = 0.25
"""Where the sizes are whatever the author's generator gave."""
_LONGEST_FOR_ADVICE: dict[Platform, int] = {"jvm": 256, "python": 128}
"""Longer inputs would be half of the time of a grade."""
_MOST_FILLERS = 3
_MOST_PLANNED = 8


class Ladder(NamedTuple):
    rungs: Sequence[Rung]
    recording: Recording
    """For each rung, its case and then the same without the calls that are measured."""
    usable: Sequence[int]
    is_rough: bool


class Excess(NamedTuple):
    name: str
    yours: Growth
    solutions: Growth
    is_stated: bool = False
    """The description sets that bound."""

    def __str__(self) -> str:
        theirs = self.solutions.name if self.solutions.is_constant else f"about {self.solutions.name}"
        yours = f"your {self.name} does work of about {self.yours.name}"
        whose = "description allows" if self.is_stated else "solution"
        return f"On an input of size n, {yours}, and the {whose} {theirs}."


def check(attempt: Attempt) -> None:
    for excess in excesses(attempt, are_required=True):
        message = f"Your code gives the right answers, but this question asks for a faster method. {excess}"
        raise Rejection("constraint_failed", message, rule="efficiency")


def excesses(attempt: Attempt, *, are_required: bool) -> Iterator[Excess]:
    space = attempt.space
    for index, operation in enumerate(attempt.question.interface.operations):
        if operation.scoring.is_efficient != are_required or (operation.needs_receiver and not are_required):
            continue
        theirs = growth_of_solution(space, index, attempt.language.name)
        yours = theirs and _measured(attempt.runnable, _ladder(space, index), space)
        if theirs and yours and yours.exceeds(theirs) and (are_required or yours.name != "log n"):
            yield Excess(operation.shape.name, yours, theirs, operation.scoring.bound is not None)


def grows_more_slowly(attempt: Attempt) -> bool:
    """Whether some method does, by a whole order."""
    space = attempt.space
    for index, operation in enumerate(attempt.question.interface.operations):
        theirs = None if operation.needs_receiver else growth_of_solution(space, index, attempt.language.name)
        if (
            theirs
            and theirs.exceeds(LINEAR)
            and (yours := _measured(attempt.runnable, _ladder(space, index), space))
            and theirs.exceeds(yours)
        ):
            return True
    return False


def growth_of_solution(space: SearchSpace, index: int, language: LanguageName) -> Growth | None:
    def measure() -> Growth | None:
        programs, operation = space.programs, space.question.interface.operations[index]
        if operation.scoring.bound is not None:
            return Growth(operation.scoring.bound)
        growth = growth_of_program([*programs.solutions(language), programs.reference][0], space, index)
        if growth and growth.is_constant and sized_positions(operation) and not operation.needs_receiver:
            # It may have stopped early on every shape, or have left the work to a library call that is not charged.
            is_sure = operation.scoring.is_efficient and not programs.reference_tree.find(*LOOPS, "call")
            growth = growth if is_sure else LINEAR
        bound = _described_bound(space.question, operation)
        return max(growth, bound) if growth and bound else growth

    return space.kept(("growth", index, language), measure)


def growth_of_program(runnable: Runnable, space: SearchSpace, index: int) -> Growth | None:
    return _measured(runnable, _ladder(space, index), space)


def _described_bound(question: Question, operation: Operation) -> Growth | None:
    """Our shapes may miss the solution's worst case, and whoever meets the description's bound is right."""
    description = question.tracks[question.language].description
    naming_it = [each for each in re.split(r"(?<=[.!?])\s", description) if operation.shape.name in each]
    is_alone = len(question.interface.operations) == 1
    return bound_in(" ".join(naming_it)) or (bound_in(description) if is_alone else None)


def _measured(runnable: Runnable, ladder: Ladder, space: SearchSpace) -> Growth | None:
    """At each size, the worst of its shapes counts. The first overrun ends the climb."""
    if not ladder.usable:
        return None
    run = runnable.start(ladder.recording, "CHARGED")
    cases = tuple(each for at in ladder.usable for each in (2 * at + 1, 2 * at) if ladder.recording.cases[each].steps)
    budgets = for_any_size(small(space.oracle.limits.graded, _SHARE_OF_A_BUDGET))
    try:
        outcomes = runnable.take(run, Request(cases=cases, budgets=budgets, stops_at_mismatch=False)).outcomes
        spent = run.work()
    except OutOfTime:
        return None
    finally:
        run.unload()
    too_large = min(
        (ladder.rungs[at // 2].size for at, outcome in zip(cases, outcomes, strict=False) if outcome == HALTED),
        default=None,
    )
    costs: dict[int, float] = {}
    for at, rung in ((at, ladder.rungs[at]) for at in ladder.usable):
        if too_large is None or rung.size < too_large:
            costs[rung.size] = max(costs.get(rung.size, 0), (spent[2 * at] - spent[2 * at + 1]) / rung.calls)
    growth = growth_of(costs)
    return growth._replace(error=max(growth.error, _ROUGH_ERROR)) if growth and ladder.is_rough else growth


def _ladder(space: SearchSpace, index: int) -> Ladder:
    def make() -> Ladder:
        interface = space.question.interface
        operation = interface.operations[index]
        is_rough = interface.has_generated_domain(operation)
        rungs = sorted(_planned(space, index) if is_rough else _invented(space, index), key=lambda rung: rung.size)
        if not operation.scoring.is_efficient and sized_positions(operation):
            rungs = [rung for rung in rungs if rung.size <= _LONGEST_FOR_ADVICE[space.question.platform]]
        cases = [
            each for rung in rungs for each in (rung.case, rung.case._replace(steps=rung.case.steps[: -rung.calls]))
        ]
        recording = space.oracle.record(cases, "LADDER")
        return Ladder(rungs, recording, _usable(rungs, recording), is_rough)

    return space.kept(("ladder", index), make)


def _usable(rungs: Sequence[Rung], recording: Recording) -> list[int]:
    """An overflow spoils the answer but not the count. A size at which one shape overruns has no known worst."""
    irregular = [each for each in recording.trace.irregular_steps() if each.seen.status != "RETURNED"]
    flawed = {each.case_index // 2 for each in irregular}
    overruns = [rungs[each.case_index // 2].size for each in irregular if each.seen.status == "HALTED"]
    return [at for at, rung in enumerate(rungs) if at not in flawed and all(rung.size < size for size in overruns)]


def _planned(space: SearchSpace, index: int) -> Iterator[Rung]:
    operation = space.question.interface.operations[index]
    counts: Counter[int] = Counter()
    for case in reversed(space.question.plan):
        if [step.operation for step in case.steps] == [index] and (size := size_of(case.steps[0], operation)):
            counts[rounded := 1 << size.bit_length()] += 1
            if counts[rounded] <= _MOST_PLANNED:
                yield Rung(rounded, case)


def _invented(space: SearchSpace, index: int) -> Iterator[Rung]:
    question, fitter = space.question, space.oracle.fitter
    operation = question.interface.operations[index]
    if (
        operation.reads_stdin
        or operation.reads_files
        or operation.comparison.is_random
        or operation.domain.limit is not None
    ):
        return
    if operation.needs_receiver:
        for rung in _on_an_instance(space, index):
            if len((fitted := fitter.fitted(rung.case)).steps) == len(rung.case.steps):
                yield rung._replace(case=fitted)
        return
    for model in _models(space, index):
        for rung in single_calls(operation, model):
            steps = fitter.fitted(rung.case).steps
            if steps and size_of(steps[0], operation) == size_of(rung.case.steps[0], operation) >= rung.size / 2:
                yield rung._replace(case=Case(steps, fresh=question.interface.has_static_state, size="LARGE"))


def _models(space: SearchSpace, index: int) -> list[Step]:
    """The plan's largest plain call, if it has one."""
    operation = space.question.interface.operations[index]
    steps = [case.steps[0] for case in space.question.plan if case.size == "PLAIN" and case.steps[0].operation == index]
    steps = [step for step in steps if not any(value.kind == "null" or value.is_drawn for value in step.arguments)]
    return sorted(steps, key=lambda step: size_of(step, operation))[-1:] if operation.parameters else []


def _on_an_instance(space: SearchSpace, index: int) -> Iterator[Rung]:
    operations = space.question.interface.operations
    steps = (step for case in space.question.plan for step in case.steps if step.receiver is not None)
    plain = {
        step.operation: step for step in steps if all(value.kind not in ("receiver", "null") for value in step.values())
    }
    adders = sorted(
        (at for at in plain if operations[at].parameters), key=lambda at: (operations[at].shape.type != VOID, at)
    )
    for opening in openings_of(space.question)[:1] if index in plain else ():
        yield from repeated_calls(opening, [plain[at] for at in adders[:_MOST_FILLERS]], plain[index])
