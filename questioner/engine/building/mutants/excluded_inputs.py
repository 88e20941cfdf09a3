"""What the reference does on inputs that the question rules out, which shows the code that is there only for them."""

from collections.abc import Sequence
from functools import cached_property

from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants.survivors import Reach, spare_lines
from questioner.engine.execution.recording import Recording
from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import Program
from questioner.engine.inputs.value_types.base import NoValueType
from questioner.model.plan import Step

_STEPS = 600


class Outside:
    def __init__(self, draft: Draft, openings: Sequence[Step]) -> None:
        self._draft = draft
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
        programs = self._draft.programs
        if self.reach_of(programs.reference).reaches(line + programs.reference_line_shift):
            return True
        return line in spare_lines(programs.reference_tree, self._draft.question.interface)

    def reach_of(self, reference: Runnable) -> Reach:
        if reference.program not in self._reach:
            self._reach[reference.program] = Reach()
            self._reach[reference.program].note(reference.replay(self.recording, "OUTCOMES"))
        return self._reach[reference.program]

    @cached_property
    def recording(self) -> Recording:
        """Of cases that the domain or a filter would turn away, and that the reference gets to the end of."""
        draft, own = self._draft, self._draft.space.oracle
        operations, is_java = draft.question.interface.operations, draft.question.language == "java"
        unruled = draft.under(()).with_operations(
            each.with_domain(filter=None, random=None, not_null=() if is_java else each.domain.not_null)
            for each in operations
        )
        try:
            driver = unruled.space.driver(draft.question.settings.seed)
        except NoValueType:
            return own.record([])
        cases = driver.single_calls(0, systematic=True) + driver.drafts(_STEPS // driver.step_cost, self._openings, ())
        finished = [
            each for each in unruled.space.draft(cases).trials if each.seen and each.seen[-1].status != "HALTED"
        ]
        has_hooks = any(
            each.domain.filter or each.domain.random is not None or each.domain.not_null for each in operations
        )
        return unruled.space.oracle.record(
            [
                each.case
                for each in finished
                if has_hooks or not own.fitter.admits(each.case) or any(it.thrown or it.gave_up for it in each.seen)
            ]
        )
