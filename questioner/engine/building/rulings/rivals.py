"""Rules on the classes of input that only running a changed solution, its rival, can tell from the others."""

import re
from collections.abc import Iterator, Sequence

from mutators.syntax import Edit, edited
from mutators.ties import other_ties
from questioner.engine.building.draft import Draft
from questioner.engine.building.plan.case_source import CaseSource, openings_in
from questioner.engine.building.rulings.candidates import Verdict
from questioner.engine.building.rulings.doubts import answered
from questioner.engine.building.rulings.noticing_edits import noticing_backward_ranges, noticing_unknown_commands
from questioner.engine.description import answer_rules
from questioner.engine.execution.runtime import CompileError
from questioner.engine.languages.submission import Unparsable, WrongShape
from questioner.model.domain import Ruling, Scope
from questioner.model.plan import Case

_SPEAKS_OF_OTHER_WORDS = re.compile(
    r"(?i)\b(?:unknown|unrecogni[sz]ed|invalid|(?:any|some)thing else|(?:any|all) other|none of)\b"
)
_SPEAKS_OF_ORDER = re.compile(r"(?i)\b(?:if|when)\b[^.]*\b(?:greater|larger|bigger|smaller|less|lower) than\b")


def open_ties(draft: Draft) -> Iterator[Ruling]:
    """None where the description or one of its examples says who wins a tie, or where the author's hooks do."""
    description, interface = draft.control.description, draft.question.interface
    offer = answer_rules.offer_of_any_answer(description)
    has_hooks = interface.compare or any(each.comparison.has_own_judge for each in interface.operations)
    if has_hooks or (answer_rules.breaks_ties(description) and not offer):
        return
    if found := _rivalry(other_ties(draft.programs.reference_tree), draft, heeds_examples=not offer):
        offered = Verdict("out", "promise", f'The description says: "{offer}".')
        verdict = offered if offer else _doubt("The description does not say who wins a tie.")
        yield _ruling(found, "tie", "several answers are equally good", verdict, draft)


def unknown_commands(draft: Draft) -> Iterator[Ruling]:
    reads = any(each.reads_stdin for each in draft.question.interface.operations)
    description = draft.control.description
    if not reads or _SPEAKS_OF_OTHER_WORDS.search(description):
        return
    if found := _rivalry(list(noticing_unknown_commands(draft.programs.reference_tree, description)), draft):
        members = "a word is typed that is none of the commands"
        yield _ruling(found, "command", members, _doubt("The description does not say what to do with one."), draft)


def backward_ranges(draft: Draft) -> Iterator[Ruling]:
    """Of typed numbers. Those between parameters can be told without running anything."""
    edits = list(noticing_backward_ranges(draft.programs.reference_tree))
    if not _SPEAKS_OF_ORDER.search(draft.control.description) and (found := _rivalry(edits, draft)):
        members, reason = "the end of a range is typed below its start", "The solution's loop just does not run."
        yield _ruling(found, "reversed", members, _doubt(reason), draft)


def _doubt(reason: str) -> Verdict:
    return Verdict("doubtful", "solution", reason)


def _ruling(rivalry: tuple[Scope, str], kind: str, members: str, verdict: Verdict, draft: Draft) -> Ruling:
    scope, rival = rivalry
    ruling = Ruling(scope=scope, constraint=None, kind=kind, members=members, rival=rival, **verdict._asdict())
    return answered(ruling, draft)


def _rivalry(edits: Sequence[Edit], draft: Draft, *, heeds_examples: bool = True) -> tuple[Scope, str] | None:
    """Where the edited solution differs, and its text. None if it never does, or does so on an example."""
    if not edits:
        return None
    try:
        draft.programs.prepare(draft.question.language, rival := edited(draft.programs.reference_tree.text, edits))
    except (CompileError, Unparsable, WrongShape):
        return None
    if heeds_examples and any(disputed_by(rival, draft.shown_cases, draft)):
        return None
    source = CaseSource(draft)
    sample = source.sample()
    cases = [*sample.cases, *source.driver.drafts(source.batch_steps, openings_in(sample.trials), ())]
    disputed = next(disputed_by(rival, draft.space.oracle.admitted(cases), draft), None)
    return (Scope(disputed.steps[-1].operation), rival) if disputed else None


def disputed_by(rival: str, cases: Sequence[Case], draft: Draft) -> Iterator[Case]:
    """Each as far as the call on which the rival gives another answer."""
    operations = (each.with_comparison(compares_output=True) for each in draft.question.interface.operations)
    oracle = draft.with_operations(operations).space.oracle
    recording = oracle.record(cases, "DRAFT")
    replay = draft.programs.prepare(draft.question.language, rival).replay(recording, "PROBE", wants_sites=False)
    for mismatch in replay.mismatches:
        trial = recording.up_to(mismatch)
        if mismatch.aspect in ("RESULT", "STDOUT") and oracle.is_fair(trial, ()):
            yield trial.case
