"""Looks for inputs that expose the suspects still at large, and that take the branches no input has taken."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from jvm_bridge.plan import Case
from questioner.building.domain import Batch, Domain
from questioner.building.selection import simplest_first, with_new_branches
from questioner.building.suspects import Suspect
from questioner.oracle import Trial

# Counts, not seconds, so that every machine builds the same plan.
_BATCHES = 4


@dataclass
class Hunt:
    domain: Domain
    at_large: list[Suspect]
    witnesses: list[Trial] = field(default_factory=list)
    covered: int = 0
    """The branch outcomes taken so far."""

    @property
    def is_over(self) -> bool:
        return not self.at_large and not self.domain.workshop.untaken_branches(self.covered)

    def examine(self, batch: Batch, suspects: Sequence[Suspect] | None = None) -> list[Suspect]:
        """Keeps the first case that exposes each suspect, and returns those exposed."""
        exposed = []
        for suspect in self.at_large if suspects is None else suspects:
            if mismatches := suspect.runnable.replay(batch.recording, "FIRST").mismatches:
                exposed.append(suspect)
                self.witnesses.append(batch.trials[mismatches[0].case_index])
        self.at_large = [suspect for suspect in self.at_large if suspect not in exposed]
        return exposed

    def search(self, cases: Sequence[Case]) -> None:
        batch = self.domain.admit(cases, ordinary=False)
        self.examine(batch)
        self.cover(simplest_first(batch.trials))

    def cover(self, trials: Iterable[Trial]) -> None:
        for trial in with_new_branches(trials, self.covered):
            self.covered |= trial.branches
            self.witnesses.append(trial)


def draw_more(hunt: Hunt) -> None:
    for _ in range(_BATCHES):
        if not hunt.is_over:
            hunt.search(hunt.domain.draft(hunt.domain.batch_steps))


def use_reserve(hunt: Hunt) -> None:
    """Inputs that we would rather not test, for the mutants that nothing else exposes."""
    domain = hunt.domain
    reserve: dict[str, Callable[[], Batch]] = {
        "simple and edge values from outside your @RandomParameters": lambda: domain.admit(
            domain.driver.built_in_calls(domain.openings), ordinary=False
        ),
        "arrays and collections with null in them": lambda: domain.admit(
            domain.draft(domain.batch_steps, null_elements=True), ordinary=False
        ),
        "inputs on which the solution's arithmetic overflows": lambda: domain.admit(
            domain.draft(domain.batch_steps), ordinary=False, tolerate_overflow=True
        ),
    }
    for description, batch in reserve.items():
        binding = [suspect for suspect in hunt.at_large if suspect.is_binding]
        if binding and hunt.examine(batch(), binding) and _is_unusual(hunt.witnesses[-1]):
            trial = hunt.witnesses[-1]
            example = domain.workshop.transcript(trial.case.steps, trial.seen).listing()
            domain.workshop.note(
                "reserve",
                f"To expose every mutant, the tests include {description}. The description must cover:\n{example}",
            )


def _is_unusual(trial: Trial) -> bool:
    return any(not step.authored for step in trial.case.steps)


METHODS: tuple[Callable[[Hunt], None], ...] = (draw_more, use_reserve)
