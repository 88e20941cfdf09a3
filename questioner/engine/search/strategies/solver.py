"""Turns Z3's guesses at arguments into cases."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from questioner.engine.execution.replay import Runnable
from questioner.engine.search.space import SearchSpace
from questioner.engine.search.symbolic.solving import Arguments, compare, taking_branches
from questioner.model.plan import Case, Member, Step

_THOROUGH_STEPS, _QUICK_STEPS = 2000, 400
"""How many instructions of one program are followed, for each length of input."""


class Guesses(NamedTuple):
    cases: list[Case]
    is_refuted: bool
    """The solver found that no short input tells the two programs apart."""


def for_branches(space: SearchSpace, lines: Collection[int]) -> list[Case]:
    reference, fitter = space.programs.reference, space.oracle.fitter
    shifted = {line + space.programs.reference_line_shift for line in lines}
    cases: list[Case] = []
    for index, member in _solvable(space, reference):
        guesses = taking_branches(reference.program, member, shifted, fitter.constraints_on(index), _THOROUGH_STEPS)
        cases += (_case(space, index, arguments) for arguments in guesses)
    return cases


def for_difference(space: SearchSpace, other: Runnable, *, is_thorough: bool = True) -> Guesses:
    reference = space.programs.reference
    cases, refutations, steps = [], 0, _THOROUGH_STEPS if is_thorough else _QUICK_STEPS
    for (index, ours), (_, theirs) in zip(_solvable(space, reference), _solvable(space, other), strict=True):
        domain = space.oracle.fitter.constraints_on(index)
        comparison = compare((reference.program, ours), (other.program, theirs), domain, steps)
        cases += [_case(space, index, arguments) for arguments in comparison.guesses]
        refutations += comparison.is_refuted
    return Guesses(cases, refutations == len(space.question.interface.operations))


def _case(space: SearchSpace, operation: int, arguments: Arguments) -> Case:
    return Case((Step(operation, None, arguments),), fresh=space.question.interface.has_static_state)


def _solvable(space: SearchSpace, runnable: Runnable) -> Iterator[tuple[int, Member]]:
    """The operations whose result follows from arguments that we are free to choose."""
    interface = space.question.interface
    for index, (operation, member) in enumerate(zip(interface.operations, runnable.binding.operations, strict=True)):
        has_other_inputs = operation.needs_receiver or operation.reads_stdin or operation.reads_files
        is_ours = operation.role != "value" and not has_other_inputs and not interface.has_generated_domain(operation)
        if member and is_ours and runnable.program.bytecode:
            yield index, member
