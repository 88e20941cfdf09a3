"""Tells output, or the text of an object, that is only worded wrongly from text with wrong results."""

from collections.abc import Iterator, Sequence

from questioner.engine.comparison.judge import Judge
from questioner.engine.comparison.output import after_the_last_turn
from questioner.engine.comparison.wording import holds_any
from questioner.engine.execution.replay import Replay
from questioner.engine.grading.attempt import Attempt
from questioner.engine.search.space import SearchSpace
from questioner.model.interface import Interface
from questioner.model.observations import Mismatch, Observation
from questioner.model.plan import ExtraLines, Wording


def with_slips_forgiven(attempt: Attempt, mismatches: Sequence[Mismatch]) -> tuple[SearchSpace, Replay] | None:
    """The plan again, if some of these failures are slips. Raises OutOfTime."""
    interface, plan = attempt.question.interface, attempt.question.plan
    calls = ((plan[each.case_index].steps[each.step_index].operation, each) for each in mismatches)
    suspects = [(operation, each) for operation, each in calls if _is_about_text(each, operation, interface)]
    if not suspects:
        return None

    def differences(space: SearchSpace) -> Iterator[object]:
        judge = Judge(space.oracle.hooks, attempt.question.platform, attempt.runnable.binding.texts)
        for operation, each in suspects:
            yield judge.compare(operation, plan[each.case_index].magnitude, each.expected, each.actual)

    space = attempt.space.kept("slips forgiven", lambda: _forgiving(attempt.space, "none"))
    replay = None if all(differences(space)) else attempt.runnable.replay(space.plan, "ALL")
    if interface.wording and not (replay and replay.passed):
        # This must explain every failure. Or a wrong result in other words would pass wherever none is due.
        wider = attempt.space.kept("extra lines forgiven", lambda: _forgiving(space, _extra_lines(space)))
        if not any(differences(wider)) and (whole := attempt.runnable.replay(wider.plan, "ALL")).passed:
            return wider, whole
    return (space, replay) if replay else None


def _is_about_text(mismatch: Mismatch, operation: int, interface: Interface) -> bool:
    if mismatch.aspect == "STDOUT":
        return interface.wording is not None
    return (
        mismatch.aspect == "RESULT" and interface.operations[operation].is_for_printing and interface.output != "EXACT"
    )


def _extra_lines(space: SearchSpace) -> ExtraLines:
    wording = space.question.interface.wording
    assert wording
    lines = {line for case in space.plan.observations for seen in case for line in _own_lines(seen)}
    return "any" if all(holds_any(each, (*wording.labels, *wording.results)) for each in lines) else "worded"


def _own_lines(seen: Observation) -> Iterator[str]:
    """A prompt ends its line, though what is typed is not among what is printed."""
    turns = (*seen.turns, after_the_last_turn(seen))
    return (line for turn in turns for line in turn.split("\n") if line.strip())


def _forgiving(space: SearchSpace, extra_lines: ExtraLines) -> SearchSpace:
    interface = space.question.interface
    wording = (interface.wording or Wording()).model_copy(update={"forgives_slips": True, "extra_lines": extra_lines})
    question = space.question.model_copy(update={"interface": interface.model_copy(update={"wording": wording})})
    return space.revised(space.programs.revised(question))
