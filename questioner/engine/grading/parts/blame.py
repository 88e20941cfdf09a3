"""Tells whether a failing call is wrong itself, or only shows what an earlier call did wrong."""

from collections.abc import Callable, Collection

from mutators.repairs.reading import statements_of
from mutators.syntax import Node
from questioner.engine.execution.replay import DIFFERED
from questioner.engine.grading.attempt import Attempt, ShownFailure
from questioner.model.plan import Case, Step

_VIEWS = ("size", "len", "isEmpty", "clone", "copy", "copyOf", "list", "toList", "toMutableList")


def culprit(
    attempt: Attempt, failure: ShownFailure, shown: Collection[int], is_right_without: Callable[[int, int], bool]
) -> int:
    """`shown` are the operations that have been seen to work, and that are not yet known to be wrong.

    The failure has been shrunk, so each of its calls is needed. `is_right_without` takes two operations.
    """
    interface = attempt.question.interface
    *before, last = failure.trial.case.steps
    if not before or failure.mismatch.aspect == "HALT" or before[-1].operation == last.operation:
        return last.operation
    previous = before[-1]
    is_opening = interface.is_maker(interface.operations[previous.operation])
    if previous.disturbs or failure.trial.seen[-2].thrown:  # A call that is refused should change nothing.
        return previous.operation
    if _only_reads_a_field(attempt, last) and (last.operation in shown or not is_opening):
        return previous.operation
    if last.operation in shown and _is_seen_by_another(attempt, before, last, shown):
        return previous.operation
    is_sound = not is_opening and is_right_without(last.operation, previous.operation)
    return previous.operation if is_sound and not _has_branches(attempt, last) else last.operation


def _is_seen_by_another(attempt: Attempt, before: list[Step], last: Step, shown: Collection[int]) -> bool:
    operations = attempt.question.interface.operations
    alike = (at for at in shown if operations[at].owner == operations[last.operation].owner)
    others = [at for at in alike if at != last.operation and operations[at].is_observer]
    if not others or last.receiver is None:
        return False
    cases = [Case((*before, Step(other, last.receiver)), fresh=True) for other in others]
    return DIFFERED in attempt.runnable.replay(attempt.space.oracle.record(cases, "PROBE"), "PROBE").outcomes


def _methods(attempt: Attempt, step: Step) -> list[Node]:
    name = attempt.question.interface.operations[step.operation].shape.name
    return [each for each in attempt.assembly.walk("method") if each.name == name]


def _only_reads_a_field(attempt: Attempt, step: Step) -> bool:
    """As an attribute or a property without code of its own does."""
    if step.arguments:
        return False
    statements = [each for method in _methods(attempt, step) for each in statements_of(method.get("body"))]
    values = [
        each.get("expression") if each.kind == "return" else each for each in statements if each.kind != "docstring"
    ]
    return len(values) <= 1 and all(each and _is_a_plain_view(each) for each in values)


def _is_a_plain_view(value: Node) -> bool:
    """A field, its size, or a copy of it."""
    if value.kind == "new" or (value.kind == "call" and value["callee"].name in _VIEWS):
        return all(map(_is_a_plain_view, value.all("arguments")))
    return value.kind in ("identifier", "select")


def _has_branches(attempt: Attempt, step: Step) -> bool:
    """One that has may be wrong only on a path that the earlier call leads it to."""
    return any(sum(map(attempt.language.paths, method.walk())) > 1 for method in _methods(attempt, step))
