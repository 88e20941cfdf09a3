"""Decides which of the description's bans are enforced, and tells the author."""

from questioner.engine.building.draft import Draft
from questioner.engine.description.bans import read_bans
from questioner.engine.grading.checks.bans import breaches
from questioner.engine.languages.registry import frontend_for


def with_bans(draft: Draft) -> Draft:
    """With several methods, a ban may be meant for only one. The author's own check of features comes first."""
    question, bans = draft.question, read_bans(draft.control.description)
    if question.interface.features or not (bans.calls or bans.loops):
        return draft
    if len({each.shape.name for each in question.interface.operations if not question.interface.is_maker(each)}) > 1:
        message = "What the description forbids is not enforced, since it may speak of only one method."
        return draft.noting(draft.remark("ban", message))
    rules = question.rules.model_copy(update={"banned_calls": bans.calls, "bans_loops": bans.loops})
    used = {
        breach.call
        for name, track in question.tracks.items()
        for solution in track.solutions
        for breach in breaches(frontend_for(name).assemble({"": solution}, draft.programs.spec(name)), rules)
    }
    for call in (*bans.calls, *([None] if bans.loops else [])):
        what = f"`{call}`" if call else "a loop"
        outcome = "is allowed, though the description forbids it, because a solution uses it"
        message = f"Using {what} {outcome if call in used else 'fails an answer, as the description says'}."
        draft = draft.noting(draft.remark("ban", message))
    kept = tuple(each for each in bans.calls if each not in used)
    return draft.having(
        rules=rules.model_copy(update={"banned_calls": kept, "bans_loops": bans.loops and None not in used})
    )
