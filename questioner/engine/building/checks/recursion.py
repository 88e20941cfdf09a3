"""Decides whether a question requires recursion, and tells its author."""

from collections.abc import Sequence

from questioner.engine.authoring.tracks import reason_of
from questioner.engine.building.draft import Draft
from questioner.engine.description.rules.recursion import asks_for_recursion, methods_asked_to_recurse
from questioner.engine.grading import pipeline
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.checks import behaviour
from questioner.engine.grading.checks.own_calls import OwnCalls
from questioner.engine.grading.checks.recursion import is_recursive
from questioner.engine.grading.rejection import Rejection
from questioner.engine.languages.registry import frontend_for
from questioner.model.languages import LanguageName
from questioner.model.results import Remark


def required_depths(draft: Draft, name: LanguageName, solutions: Sequence[Attempt]) -> tuple[int, list[Remark]]:
    """How many distinct depths of recursion the solutions in a language reach, or 0 if none is required."""
    cause = _cause(draft, name)
    attempts = list(map(_with_tail_calls, solutions, draft.question.tracks[name].solutions)) if cause else solutions
    depths = min(len(attempt.replay.coverage.recursion_depths) for attempt in attempts)
    all_recurse = all(is_recursive(attempt, depths) for attempt in attempts)
    where = f" in {name.title()}" if len(draft.question.tracks) > 1 else ""
    if cause and all_recurse:
        return depths, [draft.remark("recursion", f"Recursion is required{where}, because {cause}.")]
    if cause:
        message = f"Recursion is not required{where}: {cause}, but a solution does without it."
    else:
        message = (
            f"Recursion is not required{where}: your solution recurses, but the description does not ask for that. "
            f'To require it, say so, as in "Write a recursive {draft.terms.function}".'
        )
    return 0, [draft.remark("recursion", message)] if cause or all_recurse else []


def with_recursive_methods(draft: Draft) -> Draft:
    """Where there are several methods, recursion in one must not stand in for another's."""
    question, methods = draft.question, draft.question.interface.method_names
    required = [name for name, track in question.tracks.items() if track.measures and track.measures.recursion_depths]
    if len(methods) < 2 or not required:
        return draft
    solutions = [
        OwnCalls(frontend_for(name).assemble({"": text}, draft.programs.spec(name)))
        for name in required
        for text in question.tracks[name].solutions
    ]
    asked = methods_asked_to_recurse(draft.control.description, methods)
    kept = tuple(each for each in asked if all(solution.may_recurse(each) for solution in solutions))
    messages = [
        f"`{each}` must be recursive."
        if each in kept
        else f"`{each}` need not be recursive, since a solution's is not."
        for each in asked
    ] or [f"Recursion in any one {draft.terms.function} will do. To require it of one, name that in the same sentence."]
    draft = draft.noting(*(draft.remark("recursion", each) for each in messages))
    return draft.having(rules=question.rules.model_copy(update={"recursive_methods": kept}))


def _cause(draft: Draft, name: LanguageName) -> str | None:
    if asks_for_recursion(draft.question.tracks[name].description):
        return "the description asks for it"
    if any(reason_of(file) == "recursion" for file in draft.authored.variants):
        return f"an {draft.terms.incorrect} example has that reason"
    return None


def _with_tail_calls(solution: Attempt, text: str) -> Attempt:
    """Compiled as a submission will be where recursion is required, which keeps Kotlin's tail calls as calls."""
    name = solution.language.name
    spec = solution.programs.spec(name)._replace(wants_recursion=True)
    submission = pipeline.assembled(solution.loaded, name, {"": text}, spec)
    if submission.assembly.sources == solution.assembly.sources:
        return solution
    try:
        compiled = pipeline.compiled(submission)
        return behaviour.run_the_plan(compiled, pipeline.bound(compiled))
    except Rejection:
        return solution
