"""The stage that holds a submission to what the description forbids."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from mutators.syntax import LOOPS, TYPE_DECLARATIONS, Node
from questioner.engine.grading.attempt import Submission
from questioner.engine.grading.checks.own_calls import OwnCalls
from questioner.engine.grading.rejection import Rejection
from questioner.engine.languages.submission import Assembly, Unit
from questioner.model.question import Ban


class Breach(NamedTuple):
    unit: Unit
    node: Node


def check(submission: Submission) -> None:
    question = submission.question
    for ban in question.rules.all_bans:
        for unit, node in breaches(submission.assembly, ban, question.interface.method_names):
            place = submission.assembly.place(unit.source.name, node.line)
            message = (
                f"Your code uses {ban.name or 'a loop'}{f' on {place}' if place else ''}, which this question rules out"
                f"{' in ' * bool(ban.methods)}{' and '.join(ban.methods)}."
            )
            raise Rejection("constraint_failed", message, rule="features", line=place and place.line)


def breaches(code: Assembly, ban: Ban, asked: Collection[str]) -> Iterator[Breach]:
    """`asked` are the question's methods."""
    own = {each.name for each in code.walk("method", *TYPE_DECLARATIONS)}
    scope = set(OwnCalls(code).with_helpers(ban.methods, asked))
    for unit in code.units:
        for node in unit.walk():
            if _is_banned(node, ban, own) and not (ban.methods and scope.isdisjoint(node.ancestors())):
                yield Breach(unit, node)


def _is_banned(node: Node, ban: Ban, own: set[str]) -> bool:
    if ban.kind == "loop":
        return node.kind in LOOPS and node.role != "clauses"  # A comprehension is no loop.
    if ban.kind == "call":
        return node.kind == "call" and _calls(node, ban.name, own)
    kotlins_factory = f"{ban.name[0].lower()}{ban.name[1:]}Of"
    is_named = node.kind in ("identifier", "type", "select") and node.name in (ban.name, kotlins_factory)
    return is_named and (node.kind == "select" or node.name not in own)


def _calls(call: Node, banned: str, own: set[str]) -> bool:
    """A student's own function may have the name. In `list.sort`, the first word stands for any list."""
    callee, (owner, _, name) = call["callee"], banned.rpartition(".")
    if callee.name != name:
        return False
    if callee.kind != "select":
        return name not in own
    receiver = callee["expression"].text
    return receiver.endswith(owner) if owner[:1].isupper() else not (name in own and receiver in ("this", "self"))
