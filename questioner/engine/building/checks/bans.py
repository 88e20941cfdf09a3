"""Decides which of the description's bans are enforced, and tells the author."""

import sys

from questioner.engine.building.draft import Draft
from questioner.engine.description.rules.bans import read_bans
from questioner.engine.domain.constraints import listed
from questioner.engine.grading.checks.bans import breaches
from questioner.engine.languages.registry import frontend_for
from questioner.model.question import Ban


def with_bans(draft: Draft) -> Draft:
    """The author's own check of features comes first."""
    interface = draft.question.interface
    if interface.features:
        return draft
    bans = read_bans(draft.control.description, interface.method_names)
    obstacles = {ban: _obstacle(draft, ban) for ban in bans.read}
    for ban, obstacle in obstacles.items():
        what = f"`{ban.name}`" if ban.name else "a loop"
        where = f" in {listed([f'`{each}`' for each in ban.methods], 'or')}" if ban.methods else ""
        outcome = f"is allowed, though the description forbids it, because {obstacle}"
        message = f"Using {what}{where} {outcome if obstacle else 'fails an answer, as the description says'}."
        draft = draft.noting(draft.remark("ban", message))
    for text in bans.unread:
        message = f"Some of what this forbids is not checked:\n    {text}"
        draft = draft.noting(draft.remark("ban", message, draft.line_of(text)))
    kept = tuple(ban for ban, obstacle in obstacles.items() if not obstacle)
    return draft.having(rules=draft.question.rules.model_copy(update={"bans": kept})) if kept else draft


def _obstacle(draft: Draft, ban: Ban) -> str | None:
    question = draft.question
    methods = question.interface.method_names
    if len(methods) > 1 and ban.name in methods:
        return "it is one of the question's own"
    if question.platform == "python" and ban.name in sys.stdlib_module_names:
        return "it is a module. Name its functions instead"
    for name, track in question.tracks.items():
        for solution in track.solutions:
            if any(breaches(frontend_for(name).assemble({"": solution}, draft.programs.spec(name)), ban, methods)):
                return "a solution uses it"
    return None
