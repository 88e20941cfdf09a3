"""Rules on the inputs that have several equally good answers, of which the solution only happens to pick one."""

from collections.abc import Iterator, Sequence

from mutators.syntax import edited
from mutators.ties import other_ties
from questioner.engine.building.draft import Draft
from questioner.engine.building.plan.case_source import CaseSource, openings_in
from questioner.engine.building.rulings.doubts import answered
from questioner.engine.description import answer_rules
from questioner.engine.execution.runtime import CompileError
from questioner.engine.languages.submission import Unparsable, WrongShape
from questioner.model.domain import Ruling, Scope
from questioner.model.plan import Case


def open_ties(draft: Draft) -> Iterator[Ruling]:
    """None where the description or one of its examples says who wins a tie, or where the author's hooks do."""
    description, interface = draft.control.description, draft.question.interface
    offer = answer_rules.offer_of_any_answer(description)
    has_hooks = interface.compare or any(each.comparison.has_own_judge for each in interface.operations)
    if has_hooks or (answer_rules.breaks_ties(description) and not offer) or not (rival := _rival_of(draft)):
        return
    shown = [*(Case((each.step,)) for each in draft.examples), *(each.case for each in draft.sample_runs)]
    if not offer and any(tied_in(shown, rival, draft)):
        return
    source = CaseSource(draft)
    sample = source.sample()
    cases = [*sample.cases, *source.driver.drafts(source.batch_steps, openings_in(sample.trials), ())]
    if tied := next(tied_in(draft.space.oracle.admitted(cases), rival, draft), None):
        ruling = Ruling(
            scope=Scope(tied.steps[-1].operation),
            constraint=None,
            standing="out" if offer else "doubtful",
            source="promise" if offer else "solution",
            kind="tie",
            members="several answers are equally good",
            reason=f'The description says: "{offer}".' if offer else "The description does not say who wins a tie.",
            rival=rival,
        )
        yield answered(ruling, draft)


def _rival_of(draft: Draft) -> str | None:
    tree = draft.programs.reference_tree
    if not (edits := other_ties(tree)):
        return None
    try:
        draft.programs.prepare(draft.question.language, rival := edited(tree.text, edits))
    except (CompileError, Unparsable, WrongShape):
        return None
    return rival


def tied_in(cases: Sequence[Case], rival: str, draft: Draft) -> Iterator[Case]:
    """Each as far as the call on which the rival gives another answer."""
    operations = (each.with_comparison(compares_output=True) for each in draft.question.interface.operations)
    oracle = draft.with_operations(operations).space.oracle
    recording = oracle.record(cases, "DRAFT")
    replay = draft.programs.prepare(draft.question.language, rival).replay(recording, "PROBE", wants_sites=False)
    for mismatch in replay.mismatches:
        trial = recording.prefix(mismatch.case_index, mismatch.step_index + 1)
        if mismatch.aspect in ("RESULT", "STDOUT") and oracle.is_fair(trial, ()):
            yield trial.case
