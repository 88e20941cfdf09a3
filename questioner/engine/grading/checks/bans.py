"""The stage that holds a submission to what the description forbids."""

from collections.abc import Iterator
from typing import NamedTuple

from mutators.syntax import LOOPS, Node
from questioner.engine.grading.attempt import Submission
from questioner.engine.grading.rejection import Rejection
from questioner.engine.languages.submission import Assembly, Unit
from questioner.model.question import Rules


class Breach(NamedTuple):
    unit: Unit
    node: Node
    call: str | None
    """As the rule names it. None for a loop."""


def check(submission: Submission) -> None:
    for unit, node, call in breaches(submission.assembly, submission.question.rules):
        place = submission.assembly.place(unit.source.name, node.line)
        message = f"Your code uses {call or 'a loop'}{f' on {place}' if place else ''}, which this question rules out."
        raise Rejection("constraint_failed", message, rule="features", line=place and place.line)


def breaches(code: Assembly, rules: Rules) -> Iterator[Breach]:
    if not (rules.banned_calls or rules.bans_loops):
        return
    own = {each.name for each in code.walk("method")}
    for unit in code.units:
        for node in unit.walk("call", *LOOPS):
            if node.kind == "call":
                yield from (Breach(unit, node, each) for each in rules.banned_calls if _calls(node, each, own))
            elif rules.bans_loops and node.role != "clauses":  # A comprehension is no loop.
                yield Breach(unit, node, None)


def _calls(call: Node, banned: str, own: set[str]) -> bool:
    """A student's own function may have the name. In `list.sort`, the first word stands for any list."""
    callee, (owner, _, name) = call["callee"], banned.rpartition(".")
    if callee.name != name:
        return False
    if callee.kind != "select":
        return name not in own
    receiver = callee["expression"].text
    return receiver.endswith(owner) if owner[:1].isupper() else not (name in own and receiver in ("this", "self"))
