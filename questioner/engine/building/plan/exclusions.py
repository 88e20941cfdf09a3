"""Tells the author what was left out of the tests, since that may be a bug in the reference."""

from collections.abc import Iterable, Iterator, Sequence

from questioner.engine.authoring.problems import problem
from questioner.engine.building.draft import Draft
from questioner.engine.execution.oracle import Exclusion
from questioner.engine.execution.recording import Trial
from questioner.engine.inputs.sizes import weight
from questioner.engine.languages.notation import simple_name
from questioner.model.domain import Ruling, Scope
from questioner.model.observations import Observation
from questioner.model.plan import Step

_REASONS = {
    "budget": "the solution needs too much time, memory or output for them",
    "overflow": "the solution's arithmetic overflows on them",
    "non_finite": "the solution turns them into NaN or infinity",
}
_OF_ARITHMETIC = {"overflow": "the arithmetic would overflow", "non_finite": "the result would be NaN or infinity"}
_DISPUTED = "your solutions do not all give the same answer for them"


class Exclusions:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._simplest: dict[str, Trial] = {}
        """The smallest for each reason."""

    def add(self, excluded: Iterable[Exclusion]) -> None:
        for flaw, trial in excluded:
            step, seen = trial.case.steps[-1], trial.seen[-1]
            if flaw == "broken":
                raise self._problem("hook", _hook_failure(step, seen), seen)
            if flaw == "budget" and step.authored:
                message = f"The solution runs out of its budget ({str(seen.halt).lower()}) on one of your inputs:"
                raise self._problem("runaway", f"{message}\n{self._listing(trial)}\nFix it, or use smaller ones.", seen)
            if flaw == "exception" and seen.thrown:
                self._keep(f"the solution runs into {simple_name(seen.thrown.type)} on them", trial)
            elif flaw in _REASONS:
                self._keep(_REASONS[flaw], trial)

    def add_disputed(self, trials: Sequence[Trial]) -> None:
        for trial in trials:
            self._keep(_DISPUTED, trial)

    def messages(self) -> list[tuple[str, int | None]]:
        """Each reason with its example, and the line that it points at."""
        return [
            (
                f"Some inputs are not tested, because {reason}. For example:\n{self._listing(trial)}",
                _line(trial.seen[-1]),
            )
            for reason, trial in sorted(self._simplest.items())
        ]

    @property
    def are_of_arithmetic(self) -> bool:
        return any(_REASONS[flaw] in self._simplest for flaw in _OF_ARITHMETIC)

    def rulings(self, plan: Sequence[Trial]) -> Iterator[Ruling]:
        """On the single inputs that were left out. The plan may have had to use some that overflow."""
        tests_overflow = any(seen.overflowed for trial in plan for seen in trial.seen)
        members = {_REASONS[flaw]: words for flaw, words in _OF_ARITHMETIC.items()}
        for reason, trial in sorted(self._simplest.items()):
            if not (reason == _REASONS["overflow"] and tests_overflow):
                yield Ruling(
                    scope=Scope(),
                    constraint=None,
                    standing="out",
                    source="crash",
                    kind="arithmetic" if reason in members else "other",
                    members=members.get(reason, reason.removesuffix(" on them").removesuffix(" for them")),
                    reason=f"For example, `{self._listing(trial).splitlines()[-1].strip()}`.",
                )

    def _keep(self, reason: str, trial: Trial) -> None:
        if reason not in self._simplest or weight(trial.case.steps) < weight(self._simplest[reason].case.steps):
            self._simplest[reason] = trial

    def _listing(self, trial: Trial) -> str:
        return self._draft.transcript(trial.case.steps, trial.seen).listing()

    def _problem(self, kind: str, message: str, seen: Observation) -> Exception:
        return problem(kind, message, self._draft.control.path, _line(seen))


def _hook_failure(step: Step, seen: Observation) -> str:
    message = f"One of your generators or filters threw {_thrown(seen)}."
    if any(value.kind == "null" for value in step.arguments):
        message += " It was given null. If the question does not cover null, mark the parameter @NotNull."
    return message


def _line(seen: Observation) -> int | None:
    return (seen.thrown.line or None) if seen.thrown and not seen.thrown.deliberate else None


def _thrown(seen: Observation) -> str:
    return ": ".join(filter(None, [simple_name(seen.thrown.type), seen.thrown.message])) if seen.thrown else "an error"
