"""Decides whether a question requires recursion, and tells its author."""

from collections.abc import Sequence

from questioner.engine.authoring.description.recursion import asks_for_recursion
from questioner.engine.authoring.tracks import reason_of
from questioner.engine.building.context import BuildContext
from questioner.engine.grading import behaviour, stages
from questioner.engine.grading.attempt import Attempt, Rejection
from questioner.engine.grading.recursion import is_recursive
from questioner.model.languages import LanguageName


def required_depths(context: BuildContext, name: LanguageName, solutions: Sequence[Attempt]) -> int:
    """How many distinct depths of recursion the solutions in a language reach, or 0 if none is required."""
    cause = _cause(context, name)
    attempts = [_with_tail_calls(attempt) for attempt in solutions] if cause else solutions
    depths = min(len(attempt.replay.coverage.recursion_depths) for attempt in attempts)
    all_recurse = all(is_recursive(attempt, depths) for attempt in attempts)
    where = f" in {name.title()}" if len(context.question.tracks) > 1 else ""
    if cause and all_recurse:
        context.note("recursion", f"Recursion is required{where}, because {cause}.")
    elif cause:
        context.note("recursion", f"Recursion is not required{where}: {cause}, but a solution does without it.")
    elif all_recurse:
        message = (
            f"Recursion is not required{where}: your solution recurses, but the description does not ask for that. "
            f'To require it, say so, as in "Write a recursive {context.terms.function}".'
        )
        context.note("recursion", message)
    return depths if cause and all_recurse else 0


def _cause(context: BuildContext, name: LanguageName) -> str | None:
    if asks_for_recursion(context.question.tracks[name].description):
        return "the description asks for it"
    if any(reason_of(file) == "recursion" for file in context.authored.variants):
        return f"an {context.terms.incorrect} example has that reason"
    return None


def _with_tail_calls(solution: Attempt) -> Attempt:
    """Compiled as a submission will be where recursion is required, which keeps Kotlin's tail calls as calls."""
    attempt = Attempt(solution.loaded, solution.language, solution.files)
    stages.assemble(attempt, attempt.programs.spec(attempt.language.name)._replace(wants_recursion=True))
    if attempt.assembly.sources == solution.assembly.sources:
        return solution
    try:
        for stage in (stages.compile_, stages.check_design, behaviour.check):
            stage(attempt)
    except Rejection:
        return solution
    return attempt
