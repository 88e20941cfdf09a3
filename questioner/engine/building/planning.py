"""Makes the plan: a sample of the fair inputs, led by the fewest cases that expose every wrong program."""

from collections.abc import Sequence
from itertools import accumulate

from questioner.engine.authoring.problems import problem
from questioner.engine.building import agreement
from questioner.engine.building.case_source import DRAFTS_A_STEP, USUAL_STEPS, Batch, CaseSource
from questioner.engine.building.context import BuildContext
from questioner.engine.building.mutant_search import BuildGoal, find_witnesses
from questioner.engine.building.outside import Outside
from questioner.engine.building.selection import fewest_covering, select, simplest_first
from questioner.engine.building.wrong_programs import WrongProgram
from questioner.engine.execution.overruns import first_failure
from questioner.engine.execution.recording import Trial
from questioner.engine.execution.replay import DIFFERED, HALTED


def make_plan(context: BuildContext, wrong_programs: Sequence[WrongProgram], examples: Sequence[Trial]) -> BuildGoal:
    """Gives the question its plan, and each wrong program the step at which that exposes it.

    `examples` are those of the description, which are always tested.
    """
    source = CaseSource(context)
    room = _room(source)
    examples = list(source.agreed(examples, ordinary=False).trials)
    systematic = [*examples, *source.systematic()]
    sampled = source.first_sample(max(source.batch_steps, int(room * DRAFTS_A_STEP)))
    crossed = source.crossed([*systematic, *sampled])
    _require_every_operation(source, [*systematic, *sampled])
    context.left_out = source.exclusions.sentences()
    for message, line in source.exclusions.messages():
        context.note("excluded", message, line)

    context.progress("exposing mutants")
    sought = [wrong for wrong in wrong_programs if wrong.is_sought]
    drafted = simplest_first([*systematic, *sampled, *crossed])
    goal = find_witnesses(source, sought, _recorded(context, drafted), Outside(context, source.openings))

    sought = [wrong for wrong in sought if wrong.is_sought]
    exposed = [wrong for wrong in sought if wrong not in goal.survivors]
    trials = select([*_most_telling_first(context, goal, exposed), *examples], systematic, sampled, crossed, room)
    _adopt(context, trials, exposed)
    return goal


def _room(source: CaseSource) -> int:
    settings = source.context.question.settings
    if settings.max_test_count > USUAL_STEPS:
        return settings.max_test_count
    return min(settings.most_steps, max(source.usual_plan_steps, settings.min_test_count))


def _recorded(context: BuildContext, trials: Sequence[Trial]) -> Batch:
    return Batch(trials, context.space.oracle.recording_of(trials))


def _require_every_operation(source: CaseSource, trials: Sequence[Trial]) -> None:
    context = source.context
    tested = {step.operation for trial in trials for step in trial.case.steps}
    for index, operation in enumerate(context.question.interface.operations):
        if index not in tested and operation.limit != 0 and not (operation.is_given and operation.parameters):
            name = context.control.language.notation.declaration(
                operation.shape, context.question.class_name, with_modifiers=False
            )
            reasons = "".join(f"\n{message}" for message, _ in source.exclusions.messages())
            message = (
                f"No input was found that the solution handles cleanly for `{name}`.{reasons}\n"
                f"Fix the solution or its filter, or supply inputs with {context.terms.own_inputs}."
            )
            raise problem("untested", message, context.control.path, operation.shape.line or None)


def _most_telling_first(context: BuildContext, goal: BuildGoal, exposed: Sequence[WrongProgram]) -> list[Trial]:
    """The witnesses that are needed, for a kill or for a branch."""
    witnesses = simplest_first({trial.case: trial for trial in goal.witnesses}.values())
    recording = _recorded(context, witnesses).recording
    kills: dict[int, set[int]] = {}
    for number, wrong in enumerate(exposed):
        for index, outcome in enumerate(wrong.runnable.replay(recording, "OUTCOMES").outcomes):
            if outcome in (DIFFERED, HALTED):
                kills.setdefault(index, set()).add(number)
    leading = fewest_covering(kills, [len(trial.case.steps) for trial in witnesses])
    others = [index for index in range(len(witnesses)) if index not in leading]
    return [witnesses[index] for index in leading + others]


def _adopt(context: BuildContext, trials: Sequence[Trial], exposed: Sequence[WrongProgram]) -> None:
    plan = tuple(trial.case for trial in trials)
    agreement.require_one_answer(context, plan)
    numbers: dict[object, int] = {}
    answers = (tuple((step.operation, seen.answer) for step, seen in trial.steps) for trial in trials)
    context.revise(plan=plan, answers=tuple(numbers.setdefault(answer, len(numbers)) for answer in answers))
    steps_before = [0, *accumulate(len(case.steps) for case in plan)]
    for wrong in exposed:
        replay = wrong.runnable.replay(context.space.plan, "FIRST")
        if mismatch := first_failure(context.space.oracle, replay):
            wrong.killed_at = steps_before[mismatch.case_index] + mismatch.step_index + 1
