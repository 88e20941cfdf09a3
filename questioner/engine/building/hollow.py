"""Stops a build whose tests an answer could pass without doing the solution's work."""

from collections.abc import Iterator, Sequence

from questioner.engine.building import remedies
from questioner.engine.building.context import BuildContext
from questioner.engine.building.outside import Outside
from questioner.engine.building.rulings.work import has_a_choice_to_make, removes_work, trivial_answer
from questioner.engine.building.wrong_programs import WrongProgram
from questioner.engine.execution.recording import Recording
from questioner.model.observations import Observation
from questioner.model.results import Remark


def hollow_places(context: BuildContext, mutants: Sequence[WrongProgram], outside: Outside) -> Iterator[Remark]:
    file, interface = context.control, context.question.interface
    remedy = "Reword what limits the inputs, or give an example in the description that needs this work."
    for index, operation in enumerate(() if interface.has_static_state else interface.operations):
        tested, untested = (_calls(index, each) for each in (context.space.plan, outside.recording))
        trivial = trivial_answer(operation, tested)
        does_more = trivial != trivial_answer(operation, [*tested, *untested])
        if trivial and (does_more or has_a_choice_to_make(operation, context.programs.reference_tree)):
            message = f"An answer would pass whose `{operation.shape.name}` {trivial}. {remedy}"
            yield file.remark("hollow", message, line=operation.shape.line or None)
            return
    for mutant in mutants:
        is_excused = mutant.status not in ("suppressed", "killed") and removes_work(mutant)
        if is_excused and not mutant.runnable.replay(outside.recording, "PROBE").passed:
            assert mutant.mutation and mutant.tree
            change = remedies.diff(mutant.tree, mutant.mutation.edit)
            message = f"Only inputs that are not tested need this part of the solution:\n{change}\n{remedy}"
            yield mutant.file.remark("work", message, line=mutant.mutation.line)
            return


def _calls(operation: int, recording: Recording) -> list[Observation]:
    steps = (pair for trial in recording.trials for pair in trial.steps)
    return [seen for step, seen in steps if step.operation == operation and not recording.flaw(step, seen)]
