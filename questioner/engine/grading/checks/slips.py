"""Tells output, or the text of an object, that is only worded wrongly from text with wrong results."""

from collections.abc import Sequence

from questioner.engine.comparison.judge import Judge
from questioner.engine.execution.replay import Replay
from questioner.engine.grading.attempt import Attempt
from questioner.engine.search.space import SearchSpace
from questioner.model.interface import Interface
from questioner.model.observations import Mismatch
from questioner.model.plan import Wording


def with_slips_forgiven(attempt: Attempt, mismatches: Sequence[Mismatch]) -> tuple[SearchSpace, Replay] | None:
    """The plan again, if some of these failures are slips. Raises OutOfTime."""
    interface, plan = attempt.question.interface, attempt.question.plan
    calls = ((plan[each.case_index].steps[each.step_index].operation, each) for each in mismatches)
    suspects = [(operation, each) for operation, each in calls if _is_about_text(each, operation, interface)]
    if not suspects:
        return None
    space = attempt.space.kept("slips forgiven", lambda: _forgiving(attempt.space))
    judge = Judge(space.oracle.hooks, attempt.question.platform, attempt.runnable.binding.texts)
    differences = (
        judge.compare(operation, plan[each.case_index].magnitude, each.expected, each.actual)
        for operation, each in suspects
    )
    return None if all(differences) else (space, attempt.runnable.replay(space.plan, "ALL"))


def _is_about_text(mismatch: Mismatch, operation: int, interface: Interface) -> bool:
    if mismatch.aspect == "STDOUT":
        return interface.wording is not None
    return (
        mismatch.aspect == "RESULT" and interface.operations[operation].is_for_printing and interface.output != "EXACT"
    )


def _forgiving(space: SearchSpace) -> SearchSpace:
    interface = space.question.interface
    wording = (interface.wording or Wording()).model_copy(update={"forgives_slips": True})
    question = space.question.model_copy(update={"interface": interface.model_copy(update={"wording": wording})})
    return space.revised(space.programs.revised(question))
