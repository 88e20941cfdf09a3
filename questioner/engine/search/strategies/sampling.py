"""More cases like a built question's own, for programs that the plan may be too short for."""

from collections.abc import Iterator

from questioner.engine.search.space import SearchSpace
from questioner.engine.search.strategies.crossover import crossover
from questioner.engine.search.strategies.returned_values import with_returned_values
from questioner.model.plan import Case, Step
from questioner.model.question import Question


def samples(space: SearchSpace, steps: int) -> Iterator[list[Case]]:
    """Endless batches. The reference handles every step of them cleanly."""
    question = space.question
    driver, openings = space.driver(question.settings.seed + 1), openings_of(question)
    copying = {step.operation for case in question.plan for step in case.steps if step.disturbs}
    while True:
        drafts = driver.drafts(int(steps * driver.breadth) // driver.step_cost, openings, copying)
        trials = space.oracle.vet(drafts).fair
        trials += space.oracle.vet(list(with_returned_values(trials, question.interface, question.settings.seed))).fair
        trials += crossover(
            trials, question.interface, driver.constants, len(drafts), lambda cases: space.oracle.vet(cases).fair
        )
        yield [trial.case for trial in trials]


def openings_of(question: Question) -> list[Step]:
    """The plan's calls that are known to make an instance."""
    interface = question.interface
    return list(
        dict.fromkeys(
            step._replace(makes=0, disturbs=False)
            for case in question.plan
            for step in case.steps
            if interface.is_maker(interface.operations[step.operation])
            and not any(value.kind == "receiver" for value in step.values())
            and any(step.makes is not None and other.receiver == step.makes for other in case.steps)
        )
    )
