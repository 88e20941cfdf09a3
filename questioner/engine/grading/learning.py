"""Looks as hard as a build does for a case that exposes one submission which is known to be wrong."""

from collections.abc import Iterable, Iterator, Mapping

from questioner.engine.execution.replay import Replay
from questioner.engine.feedback.transcript import Transcript
from questioner.engine.grading import pipeline
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.probing import probes
from questioner.engine.grading.rejection import Rejection
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.search.exposure import find_exposure
from questioner.engine.search.loop import Allowance
from questioner.engine.search.shrinking import smallest_failure
from questioner.engine.search.strategies import solver
from questioner.engine.search.strategies.sampling import openings_of, samples
from questioner.engine.search.strategies.uniform import uniform_cases
from questioner.model.jobs import Learned
from questioner.model.languages import LanguageName
from questioner.model.plan import Case

_STEERING_ROUNDS = 60
_CPU_MILLIS = 240_000
_SAMPLED_BATCHES, _STEPS_A_BATCH = 12, 8000
_UNIFORM_BATCHES = 4


def learn(loaded: LoadedQuestion, language: LanguageName, files: Mapping[str, str]) -> Learned:
    try:
        attempt = pipeline.accepted(loaded, language, files)
    except Rejection as rejection:
        message = f"It is rejected already, as {rejection.verdict.replace('_', ' ')}."
        return Learned(outcome="rejected", message=message)
    attempt.runnable.cpu_millis_left = _CPU_MILLIS
    if (exposure := find_exposure(loaded.space, _budget(attempt))) is None:
        message = (
            "No input was found that tells it from the solution. If you know one, "
            f"add it with {loaded.question.terms.own_inputs}. "
            "It may also differ only on inputs that the question leaves out."
        )
        return Learned(outcome="not_found", message=message)
    trial, _ = smallest_failure(loaded.space, attempt.runnable, exposure.cases, [exposure.mismatch])
    listing = Transcript(loaded.question, attempt.language.notation, trial.case.steps, trial.seen).listing()
    return Learned(outcome="learned", message=f"It fails on:\n{listing}", case=trial.case)


def _budget(attempt: Attempt) -> Iterator[Allowance[Replay]]:
    space, question = attempt.space, attempt.question

    def tried(batches: Iterable[list[Case]]) -> Iterator[Replay]:
        return (attempt.runnable.replay(space.draft(cases), "PROBE") for cases in batches)

    yield from probes(attempt, _STEERING_ROUNDS)
    yield Allowance(tried([solver.for_difference(space, attempt.runnable).cases]))
    yield Allowance(tried(samples(space, _STEPS_A_BATCH)), _SAMPLED_BATCHES)
    driver = space.driver(question.settings.seed)
    yield Allowance(tried(uniform_cases(driver, openings_of(question))), _UNIFORM_BATCHES)
