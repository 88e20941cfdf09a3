"""Aims further inputs at a submission that passes the plan. The budgets are counts, and nothing is random."""

from collections.abc import Callable, Iterator
from functools import cache

from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import Replay
from questioner.engine.grading.attempt import Attempt
from questioner.engine.inputs.constants import Constants
from questioner.engine.languages.tree_queries import condition_lines
from questioner.engine.search.loop import Allowance
from questioner.engine.search.space import SearchSpace
from questioner.engine.search.strategies.constants import Constant, unfamiliar, with_constants, with_letters
from questioner.engine.search.strategies.exhaustive import small_cases
from questioner.engine.search.strategies.sampling import openings_of, samples
from questioner.engine.search.strategies.steering import is_one_sided, steer
from questioner.model.observations import Site

_STEERING_ROUNDS = 6
_SMALL_STEPS = 1000
_SAMPLED_STEPS = 3000
_SAMPLED_STEPS_WITH_STATE = 6000


def probes(attempt: Attempt, steering_rounds: int = _STEERING_ROUNDS) -> Iterator[Allowance[Replay]]:
    """The build's own strategies, but for the solver, which takes longer than a grade may."""
    space = attempt.space

    def tried(*recordings: Recording) -> Allowance[Replay]:
        return Allowance(attempt.runnable.replay(recording, "PROBE", wants_sites=False) for recording in recordings)

    if space.question.learned:
        yield tried(space.cached("learned", lambda: space.oracle.record(space.question.learned)))

    yield tried(space.cached("small", lambda: _small(space)))

    constants = Constants.of(attempt.assembly.walk())
    for group in _constant_groups(constants, space.oracle.constants):
        yield tried(_with_constants(space, group))
    for letters in dict.fromkeys([space.oracle.constants.telling, constants.near_misses]):
        if letters:
            yield tried(_with_letters(space, letters))

    is_unexplored = _unexplored_sites(attempt)
    has_unexplored = any(map(is_unexplored, attempt.replay.coverage.sites))
    if has_unexplored:
        yield Allowance(steer(space, attempt.replay, is_unexplored), steering_rounds)
    if has_unexplored or _may_outgrow_the_plan(attempt):
        steps = _SAMPLED_STEPS_WITH_STATE if space.question.interface.has_receivers else _SAMPLED_STEPS
        yield tried(space.cached("sample", lambda: space.oracle.record(next(samples(space, steps)))))


def _small(space: SearchSpace) -> Recording:
    question = space.question
    cases = small_cases(space.driver(question.settings.seed), openings_of(question), _SMALL_STEPS)
    planned = {case.steps for case in question.plan}
    return space.oracle.record([case for case in space.oracle.admitted(cases) if case.steps not in planned], "PROBE")


def _constant_groups(constants: Constants, reference: Constants) -> list[tuple[Constant, ...]]:
    """Each constant that the reference lacks, and then all of them in the order of the source."""
    new = unfamiliar(constants, reference)
    groups: list[tuple[Constant, ...]] = [(constant,) for constant in new]
    together: tuple[Constant, ...] = tuple(each for each in (*constants.whole, *constants.texts) if each in new)
    if len(together) > 1:
        groups.append(together)
    return groups


def _with_constants(space: SearchSpace, constants: tuple[Constant, ...]) -> Recording:
    key = ("constants", repr(constants))
    return space.cached(key, lambda: space.oracle.record(with_constants(space, constants), "PROBE"))


def _with_letters(space: SearchSpace, letters: str) -> Recording:
    return space.cached(("letters", letters), lambda: space.oracle.record(with_letters(space, letters), "PROBE"))


def _may_outgrow_the_plan(attempt: Attempt) -> bool:
    """A plan has room for only a few dozen sequences of calls, and for none of a submission's own conditions."""
    interface, reference = attempt.question.interface, attempt.reference
    has_state = interface.has_receivers or interface.has_static_state or attempt.program.facts.has_static_state
    return has_state or (reference is not None and attempt.measures.complexity > reference.complexity)


def _unexplored_sites(attempt: Attempt) -> Callable[[Site], bool]:
    """The student's own that went only one way or never met their boundary. Compilers add branches too."""

    @cache
    def written() -> set[tuple[str, int]]:
        return {
            (unit.source.name, line + unit.lines_added)
            for unit in attempt.assembly.units
            for line in condition_lines(unit.walk(), attempt.language.is_choice)
        }

    return lambda site: (is_one_sided(site) or abs(site.gap or 0) > 1) and (site.file, site.line) in written()
