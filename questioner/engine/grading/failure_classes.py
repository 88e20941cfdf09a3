"""Finds whether one class of input, such as negative numbers, is all that a submission gets wrong."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from questioner.engine.domain.fitting import Constraints
from questioner.engine.domain.input_classes import InputClass, input_classes
from questioner.engine.execution.replay import NOT_RUN, OutOfTime, Replay
from questioner.engine.search.space import SearchSpace
from questioner.model.plan import Case

_LEAST_SHARE_LEFT = 0.15
"""Of the plan. To pass less than this is not to be otherwise right."""


def failing_class(space: SearchSpace, replay: Replay, shown: Case) -> InputClass | None:
    """The one that holds every case of the plan that the submission fails, and the fewest others.

    It must hold the shrunk failure too, since a long sequence of calls is in many a class by chance.
    """
    plan, failing = space.question.plan, replay.failing
    if not failing or len(failing) > (1 - _LEAST_SHARE_LEFT) * len(plan):
        return None
    options = []
    for operation, input_class, rule in space.cached("input classes", lambda: list(_rules(space))):
        if _breaks(shown, operation, rule):
            members = space.cached(("members", operation, input_class), partial(_members, space, operation, rule))
            if members.issuperset(failing) and len(members) <= (1 - _LEAST_SHARE_LEFT) * len(plan):
                options.append((members, input_class))
    if not options:
        return None
    members, smallest = min(options, key=lambda option: len(option[0]))
    return smallest if _passes_the_rest(space, replay, members) else None


def _rules(space: SearchSpace) -> Iterator[tuple[int, InputClass, Constraints]]:
    interface = space.question.interface
    for index, operation in enumerate(interface.operations):
        for input_class in () if interface.has_generated_domain(operation) else input_classes(operation):
            yield index, input_class, Constraints(operation, [input_class.excluded_by])


def _breaks(case: Case, operation: int, rule: Constraints) -> bool:
    return not all(rule.admit(step) for step in case.steps if step.operation == operation)


def _members(space: SearchSpace, operation: int, rule: Constraints) -> set[int]:
    return {index for index, case in enumerate(space.question.plan) if _breaks(case, operation, rule)}


def _passes_the_rest(space: SearchSpace, replay: Replay, members: set[int]) -> bool:
    """A runaway ends a replay early."""
    if NOT_RUN not in replay.outcomes:
        return True
    cases = enumerate(zip(space.question.plan, replay.outcomes, strict=True))
    untried = [
        case for index, (case, outcome) in cases if outcome == NOT_RUN and case.size == "PLAIN" and index not in members
    ]
    with suppress(OutOfTime):
        return not untried or replay.runnable.replay(space.oracle.record(untried), "FIRST").passed
    return False
