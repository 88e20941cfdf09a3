"""Makes the plan: a sample of the fair inputs, led by the fewest cases that expose every wrong program."""

from collections.abc import Sequence
from copy import copy
from itertools import accumulate, chain
from typing import NamedTuple

from questioner.engine.authoring.problems import problem
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants.excluded_inputs import Outside
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.building.plan import agreement
from questioner.engine.building.plan.case_source import DRAFTS_A_STEP, USUAL_STEPS, Batch, CaseSource
from questioner.engine.building.plan.mutant_search import BuildGoal, find_witnesses
from questioner.engine.building.plan.selection import Pool, fewest_covering, select, simplest_first
from questioner.engine.execution.digests import digest_of
from questioner.engine.execution.overruns import first_failure
from questioner.engine.execution.recording import Trial
from questioner.engine.execution.replay import DIFFERED, HALTED


class Planned(NamedTuple):
    draft: Draft
    """With its plan."""
    wrong_programs: list[WrongProgram]
    """Each with the step at which the plan exposes it, or the reason why none does."""
    trials: list[Trial]
    source: CaseSource
    covered: int
    """The reference's branch outcomes that some fair case takes."""
    outside: Outside


def make_plan(draft: Draft, untried: Sequence[WrongProgram], examples: Sequence[Trial]) -> Planned:
    """`examples` are those of the description, which are always tested."""
    draft.progress("running the solution on generated inputs")
    source, wrong_programs = CaseSource(draft), list(map(copy, untried))
    room = _room(source)
    examples = list(source.agreed(examples, ordinary=False).trials)
    systematic = [*examples, *source.systematic()]
    sampled = source.first_sample(max(source.batch_steps, int(room * DRAFTS_A_STEP)))
    pool = Pool(systematic, source.lifelike(room), sampled, source.crossed([*systematic, *sampled]))
    drafted = simplest_first(chain(*pool))
    _require_every_operation(source, drafted)
    notes = [draft.remark("excluded", message, line) for message, line in source.exclusions.messages()]
    sought = [wrong for wrong in wrong_programs if wrong.is_sought]
    goal = find_witnesses(source, sought, _recorded(draft, drafted), Outside(draft, source.openings))
    exposed = [wrong for wrong in sought if wrong.is_sought and wrong not in goal.survivors]
    trials = select([*_most_telling_first(draft, goal, exposed), *examples], pool, room)
    planned = _with_plan(draft.noting(*notes, *goal.notes), trials, exposed)
    described = {each.step for each in draft.examples}
    only_tested = set(draft.tested_cases).difference(each.case for each in draft.sample_runs)
    shown = {each.case for each in examples if each.case not in only_tested or each.case.steps[0] in described}
    planned = planned.having(examples=tuple(at for at, each in enumerate(trials) if each.case in shown))
    return Planned(planned, wrong_programs, trials, source, goal.covered, goal.outside)


def _room(source: CaseSource) -> int:
    settings = source.draft.question.settings
    if settings.max_test_count > USUAL_STEPS:
        return settings.max_test_count
    usual = max(source.usual_plan_steps, settings.min_test_count)
    return min(usual, settings.most_steps) if settings.max_test_count < USUAL_STEPS else usual


def _recorded(draft: Draft, trials: Sequence[Trial]) -> Batch:
    return Batch(trials, draft.space.oracle.recording_of(trials))


def _require_every_operation(source: CaseSource, trials: Sequence[Trial]) -> None:
    draft = source.draft
    tested = {step.operation for trial in trials for step in trial.case.steps}
    for index, operation in enumerate(draft.question.interface.operations):
        if index not in tested and operation.domain.limit != 0 and not (operation.is_given and operation.parameters):
            name = draft.control.language.notation.declaration(
                operation.shape, draft.question.class_name, with_modifiers=False
            )
            reasons = "".join(f"\n{message}" for message, _ in source.exclusions.messages())
            message = (
                f"No input was found that the solution handles cleanly for `{name}`.{reasons}\n"
                f"Fix the solution or its filter, or supply inputs with {draft.terms.own_inputs}."
            )
            raise problem("untested", message, draft.control.path, operation.shape.line or None)


def _most_telling_first(draft: Draft, goal: BuildGoal, exposed: Sequence[WrongProgram]) -> list[Trial]:
    """The witnesses that are needed, for a kill or for a branch."""
    witnesses = simplest_first({trial.case: trial for trial in goal.witnesses}.values())
    recording = _recorded(draft, witnesses).recording
    kills: dict[int, set[int]] = {}
    for number, wrong in enumerate(exposed):
        for index, outcome in enumerate(wrong.runnable.replay(recording, "OUTCOMES").outcomes):
            if outcome in (DIFFERED, HALTED):
                kills.setdefault(index, set()).add(number)
    leading = fewest_covering(kills, [len(trial.case.steps) for trial in witnesses])
    others = [index for index in range(len(witnesses)) if index not in leading]
    return [witnesses[index] for index in leading + others]


def _with_plan(draft: Draft, trials: Sequence[Trial], exposed: Sequence[WrongProgram]) -> Draft:
    plan = tuple(trial.case for trial in trials)
    agreement.require_one_answer(draft, plan)
    numbers: dict[object, int] = {}
    answers = (tuple((step.operation, seen.answer) for step, seen in trial.steps) for trial in trials)
    draft = draft.having(plan=plan, answers=tuple(numbers.setdefault(answer, len(numbers)) for answer in answers))
    draft = draft.having(digest=digest_of(draft.space.plan))
    steps_before = [0, *accumulate(len(case.steps) for case in plan)]
    for wrong in exposed:
        replay = wrong.runnable.replay(draft.space.plan, "FIRST")
        if mismatch := first_failure(draft.space.oracle, replay):
            wrong.killed_at = steps_before[mismatch.case_index] + mismatch.step_index + 1
    return draft
