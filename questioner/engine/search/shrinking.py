"""Makes a failure as small as it can be while staying a fair test that fails the same way."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from questioner.engine.execution.recording import Recording, Trial
from questioner.engine.execution.replay import OutOfTime, Runnable
from questioner.engine.inputs.realistic_inputs import with_sample_input, with_sample_texts
from questioner.engine.inputs.simplifying import simpler_cases
from questioner.engine.inputs.sizes import weight
from questioner.engine.search.space import SearchSpace
from questioner.model.observations import Mismatch
from questioner.model.plan import Case, Step, Steps
from questioner.model.values import Value

Failure = tuple[Trial, Mismatch]
"""The trial's last step is the one that fails."""

# Counts, not seconds, so that every machine shows the same failure.
_ROUNDS = 24
_CANDIDATES = 48
_STEPS_A_ROUND = 2500


def smallest_failure(
    space: SearchSpace,
    runnable: Runnable,
    plan: Sequence[Case],
    mismatches: Sequence[Mismatch],
    *,
    asks_peers: bool = True,
) -> Failure:
    """With `asks_peers`, the other solutions must agree on it."""
    is_halt = mismatches[0].aspect == "HALT"
    first = min(
        (each for each in mismatches if (each.aspect == "HALT") == is_halt),
        key=lambda each: weight(_steps_up_to(each, plan)),
    )
    own = _steps_up_to(first, plan)
    shrinker = _Shrinker(space, runnable, first, asks_peers)
    # Running a runaway again and again would take longer than it is worth.
    best = None if is_halt else shrinker.alone(own) or shrinker.alone(_with_history(plan, first))
    if best is None:
        return Trial(Case(own, fresh=True), _recorded_alone(space, own).observations[0]), first
    for _ in range(_ROUNDS):
        if (smaller := shrinker.smaller_than(best[0].case.steps)) is None:
            break
        best = smaller
    return shrinker.lifelike(best[0].case.steps) or best


class _Shrinker:
    def __init__(self, space: SearchSpace, runnable: Runnable, original: Mismatch, asks_peers: bool) -> None:
        self._asks_peers = asks_peers
        self._space = space
        self._runnable = runnable
        self._aspect = original.aspect
        self._path: tuple[Steps, ...] = ()
        """The failures so far, each smaller than the last. They decide what is tried next."""
        self._rounds: list[Recording] = []

    def alone(self, steps: Steps) -> Failure | None:
        """The steps come from the plan, and are fair as they are."""
        return next(self._failures(_recorded_alone(self._space, steps)), None)

    def smaller_than(self, steps: Steps) -> Failure | None:
        """The lightest fair candidate that fails."""
        self._path += (steps,)
        space, key = self._space, ("simpler", self._path)
        recording = space.recalled(key, lambda: space.oracle.record(self._candidates(steps), "DRAFT"))
        self._rounds.append(recording)
        return self._first_fair(self._failures(recording))

    def lifelike(self, steps: Steps) -> Failure | None:
        """The same failure with texts from the description in place of ours, if there is one."""
        space, samples = self._space, self._space.question.samples
        reworded = [*with_sample_texts(steps, samples), *with_sample_input(steps, samples)]
        if not (versions := [space.oracle.sized(Case(each, fresh=True)) for each in reworded]):
            return None
        recording = space.recalled(("lifelike", steps), lambda: space.oracle.record(versions, "DRAFT"))
        return self._first_fair(sorted(self._failures(recording), key=lambda each: each[1].case_index))

    def _first_fair(self, failures: Iterable[Failure]) -> Failure | None:
        peers = self._space.programs.peers(self._runnable) if self._asks_peers else []
        return next((each for each in failures if self._space.oracle.is_fair(each[0], peers)), None)

    def _failures(self, recording: Recording) -> Iterator[Failure]:
        """The lightest first."""
        try:
            mismatches = self._runnable.replay(recording, "ALL", wants_sites=False).mismatches
        except OutOfTime:
            return
        alike = (each for each in mismatches if each.aspect == self._aspect)
        for mismatch in sorted(alike, key=lambda each: weight(_steps_up_to(each, recording.cases))):
            yield recording.up_to(mismatch), mismatch

    def _candidates(self, steps: Steps) -> list[Case]:
        oracle, limit = self._space.oracle, max(4, min(_CANDIDATES, _STEPS_A_ROUND // len(steps)))
        heaviest, tried = weight(steps), {case.steps for each in self._rounds for case in each.cases}
        simpler = simpler_cases(steps, self._space.question.interface)
        fitted = (oracle.fitter.fitted(Case(each)).steps for each in simpler)
        fresh = (each for each in fitted if each and each not in tried and weight(each) < heaviest)
        return [oracle.sized(Case(each, fresh=True)) for each in dict.fromkeys(islice(fresh, limit))]


def _recorded_alone(space: SearchSpace, steps: Steps) -> Recording:
    return space.recalled(("alone", steps), lambda: space.oracle.record([space.oracle.sized(Case(steps, fresh=True))]))


def _steps_up_to(mismatch: Mismatch, cases: Sequence[Case]) -> Steps:
    return cases[mismatch.case_index].steps[: mismatch.step_index + 1]


def _with_history(plan: Sequence[Case], mismatch: Mismatch) -> Steps:
    """Every step since the statics were last fresh, as one sequence, for a program that remembers too much."""
    start = max((index for index in range(mismatch.case_index + 1) if plan[index].fresh), default=0)
    steps: list[Step] = []
    for index in range(start, mismatch.case_index + 1):
        own = plan[index].steps[: mismatch.step_index + 1 if index == mismatch.case_index else None]
        steps += [_renumbered(step, index * _RECEIVERS_A_CASE) for step in own]
    return tuple(steps)


# Divisible by every small number, since a step picks among several results by remainder.
_RECEIVERS_A_CASE = 5040


def _renumbered(step: Step, offset: int) -> Step:
    def moved(value: Value) -> Value:
        if value.kind == "receiver":
            return value._replace(atom=value.integer + offset)
        return value.holding(map(moved, value.items))

    return step._replace(
        receiver=None if step.receiver is None else step.receiver + offset,
        makes=None if step.makes is None else step.makes + offset,
        arguments=tuple(map(moved, step.arguments)),
    )
