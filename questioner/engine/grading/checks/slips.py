"""Tells output that is only worded wrongly from output with wrong results."""

from collections.abc import Sequence

from questioner.engine.comparison.judge import Judge
from questioner.engine.execution.replay import Replay
from questioner.engine.grading.attempt import Attempt
from questioner.engine.search.space import SearchSpace
from questioner.model.observations import Mismatch


def with_slips_forgiven(attempt: Attempt, mismatches: Sequence[Mismatch]) -> tuple[SearchSpace, Replay] | None:
    """The plan again, if some of these failures are slips. Raises OutOfTime."""
    if attempt.question.interface.wording is None or all(each.aspect != "STDOUT" for each in mismatches):
        return None
    space = attempt.space.kept("slips forgiven", lambda: _forgiving(attempt.space))
    judge = Judge(space.oracle.hooks, attempt.question.platform, attempt.runnable.binding.texts)
    cases = (attempt.question.plan[each.case_index] for each in mismatches)
    differences = (
        judge.compare(case.steps[each.step_index].operation, case.magnitude, each.expected, each.actual)
        for case, each in zip(cases, mismatches, strict=True)
        if each.aspect == "STDOUT"
    )
    return None if all(differences) else (space, attempt.runnable.replay(space.plan, "ALL"))


def _forgiving(space: SearchSpace) -> SearchSpace:
    interface = space.question.interface
    assert interface.wording
    wording = interface.wording.model_copy(update={"forgives_slips": True})
    question = space.question.model_copy(update={"interface": interface.model_copy(update={"wording": wording})})
    return space.revised(space.programs.revised(question))
