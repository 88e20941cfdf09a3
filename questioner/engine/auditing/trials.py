"""The cases on which an audit compares answers. The simplest come first."""

from collections.abc import Iterable, Sequence

from questioner.engine.execution.recording import Trial
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.search.space import SearchSpace
from questioner.engine.search.strategies.exhaustive import small_cases
from questioner.engine.search.strategies.sampling import openings_of
from questioner.model.plan import Case
from questioner.model.values import walk_all

_SMALL_STEPS, _DRAWN_STEPS = 300, 300
_MOST_CRASHES = 60
_ACCIDENTS = ("exception", "non_finite")
_ORDINARY_MAGNITUDE = 10_000
"""Above it, answers share an overflow, and not a reading of the question."""


def fair_trials(loaded: LoadedQuestion, failures: Sequence[Case]) -> list[Trial]:
    """Small cases tell one condition from another better than the plan alone does."""
    space = loaded.space
    peers = space.programs.peers(space.programs.reference)
    others = (each for each in space.oracle.vet([*failures, *_small(space)]).fair if space.oracle.is_fair(each, peers))
    shown = [space.plan.trials[at] for at in loaded.question.examples]
    return _ordered(space, [*_ordinary(space, [*space.plan.trials, *others]), *shown])


def crashing_trials(space: SearchSpace) -> list[Trial]:
    """Each ends in a call on which the solution throws by accident, or gives NaN. Nobody need allow for null."""
    driver = space.driver(space.question.settings.seed)
    drawn = driver.drafts(_DRAWN_STEPS // driver.step_cost, openings_of(space.question), copying=())
    excluded = space.oracle.vet([*_small(space), *drawn]).excluded
    crashes = (each.trial for each in excluded if each.flaw in _ACCIDENTS and not _has_null(each.trial.case))
    return _ordered(space, _ordinary(space, crashes))[:_MOST_CRASHES]


def _has_null(case: Case) -> bool:
    return any(part.kind == "null" for step in case.steps for part in walk_all(step.values()))


def _small(space: SearchSpace) -> list[Case]:
    return small_cases(space.driver(space.question.settings.seed), openings_of(space.question), _SMALL_STEPS)


def _ordinary(space: SearchSpace, trials: Iterable[Trial]) -> list[Trial]:
    largest = max([_ORDINARY_MAGNITUDE, *(2 * abs(each) for each in space.oracle.constants.whole)])
    return [each for each in trials if each.case.size != "EXTREME" and each.case.magnitude <= largest]


def _ordered(space: SearchSpace, trials: Iterable[Trial]) -> list[Trial]:
    distinct = {each.case.steps: each for each in trials}.values()
    is_fresh = space.question.interface.has_static_state
    ordered = sorted(distinct, key=lambda each: each.weight)
    return [Trial(each.case._replace(fresh=is_fresh or each.case.fresh), each.seen) for each in ordered]
