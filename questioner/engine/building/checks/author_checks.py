"""Makes sure that an author's @Check and @Efficient each demand something."""

from collections.abc import Sequence

from questioner.engine.authoring.problems import problem
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.grading.checks.growth import growth_of_solution


def require_strict_checks(draft: Draft, mutants: Sequence[WrongProgram]) -> None:
    question = draft.question
    lenient = {index for index, operation in enumerate(question.interface.operations) if operation.comparison.check}
    for wrong in (each for each in mutants if each.killed_at):
        for mismatch in wrong.runnable.replay(draft.space.plan, "PROBE").mismatches if lenient else ():
            if mismatch.aspect == "AUTHOR":
                lenient.discard(question.plan[mismatch.case_index].steps[mismatch.step_index].operation)
    for operation in (question.interface.operations[index] for index in sorted(lenient)):
        is_borrowed = operation.comparison.checks_object and operation.role != "constructor"
        if mutants and not (operation.comparison.is_random or is_borrowed):
            message = (
                f"The {draft.terms.check} of `{operation.shape.name}` accepted the answer of every mutant "
                "of the solution, so it would accept wrong answers. Make it test all that the description asks for."
            )
            raise problem("check", message, draft.control.path, operation.shape.line or None)


def with_growth(draft: Draft) -> Draft:
    demands = []
    for index, operation in enumerate(draft.question.interface.operations):
        if not operation.scoring.is_efficient:
            continue
        if (growth := growth_of_solution(draft.space, index, draft.question.language)) is None:
            message = (
                f"{draft.terms.efficient} needs inputs of many sizes, and too few were found for "
                f"`{operation.shape.name}`. "
                "It must take a whole number, string, array, list or linked structure, whose size may be from 8 to 64."
            )
            raise problem("efficiency", message, draft.control.path, operation.shape.line or None)
        demands.append(f"The work that `{operation.shape.name}` does must grow no faster than {growth.name}.")
        draft = draft.noting(draft.remark("efficiency", demands[-1], operation.shape.line))
    return draft.having(demands=(*draft.question.demands, *demands))
