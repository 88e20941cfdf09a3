"""What the reference does on inputs that the question rules out, which shows the code that is there only for them."""

from collections.abc import Sequence
from functools import cached_property

from questioner.engine.building.context import BuildContext
from questioner.engine.building.survivors import Reach, last_resorts
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import Program
from questioner.engine.inputs.types.base import NoValueType
from questioner.model.domain import Domain
from questioner.model.plan import Step

_STEPS = 600


class Outside:
    def __init__(self, context: BuildContext, openings: Sequence[Step]) -> None:
        self._context = context
        self._openings = openings
        self._reach: dict[Program, Reach] = {}

    @cached_property
    def branches(self) -> int:
        taken = 0
        for trial in self.recording.trials:
            taken |= trial.branches
        return taken

    def explains(self, line: int) -> bool:
        """Whether a line of the control file that no test runs is there for other inputs, or for the compiler."""
        programs = self._context.programs
        if self.reach_of(programs.reference).reaches(line + programs.reference_line_shift):
            return True
        return line in last_resorts(programs.reference_tree)

    def reach_of(self, reference: Runnable) -> Reach:
        if reference.program not in self._reach:
            self._reach[reference.program] = Reach()
            self._reach[reference.program].note(reference.replay(self.recording, "OUTCOMES"))
        return self._reach[reference.program]

    @cached_property
    def recording(self) -> Recording:
        """Of cases that the domain or a filter would turn away, and that the reference gets to the end of."""
        question, own = self._context.question, self._context.space.oracle
        operations = tuple(
            each.model_copy(
                update={
                    "filter": None,
                    "random": None,
                    "prompts": (),
                    "not_null": () if question.language == "java" else each.not_null,
                }
            )
            for each in question.interface.operations
        )
        interface = question.interface.model_copy(update={"operations": operations})
        space = self._context.loaded.revised(
            question.model_copy(update={"interface": interface, "domain": Domain()})
        ).space
        try:
            driver = space.driver(question.settings.seed)
        except NoValueType:
            return space.oracle.record([])
        cases = driver.single_calls(0, systematic=True) + driver.drafts(_STEPS // driver.step_cost, self._openings, ())
        finished = [trial for trial in space.draft(cases).trials if trial.seen and trial.seen[-1].status != "HALTED"]
        has_hooks = any(
            each.filter or each.prompts or each.random is not None or each.not_null
            for each in question.interface.operations
        )
        outside = [each.case for each in finished if has_hooks or not own.fitter.admits(each.case)]
        return space.oracle.record(outside)
