"""What the solution does on one class of input, as a sample of calls shows it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from questioner.engine.building.draft import Draft
from questioner.engine.building.sampled_calls import Call, calls_of
from questioner.engine.description.markup import plain_text
from questioner.engine.description.sentences import sentences_of
from questioner.engine.domain.fitting import Constraints, Fitter
from questioner.engine.execution.recording import Trial
from questioner.engine.languages.notation import simple_name
from questioner.model.domain import Domain, Ruling, Scope
from questioner.model.interface import Interface
from questioner.model.observations import Observation
from questioner.model.plan import Case, Step
from questioner.model.values import NULL, NUMBERS, WHOLE_NUMBERS, Value, string, whole_range

_COLLECTIONS = ("array", "list", "set", "map")
_LEAST_CRASH_RATE = 0.08
_LEAST_GUARDED_SHARE = 0.3
_NEARLY_ALL = 0.9
_ENOUGH_CALLS = 60
"""Fewer would not take all of the usual branches."""
_TROUBLE_WITH_FILES = re.compile(
    r"(?i)(?=.*(?:\b(?:file|line|row|record)s?|\w\.[a-z]{3})\b)"
    r".*\b(?:(?:is|are|a) missing|no (?:such )?file|fail\w*|error|exception"
    r"|(?:not|n't) (?:exist|(?:be )?(?:found|read|opened))|invalid|malformed|skip\w*|ignor\w+)\b"
)
REFUSING = re.compile(r"(?i)\b(?:throw|thrown|rais|assert|reject|refus|fail|requir)|exception|error")


@dataclass(frozen=True)
class Evidence:
    ruling: Ruling
    """The one that would rule the class out."""
    members: Sequence[Call]
    others: Sequence[Call]
    unwritten_branches: int

    @classmethod
    def of(cls, ruling: Ruling, calls: Sequence[Call], earlier: Sequence[Ruling], draft: Draft) -> "Evidence":
        """`calls` obey the `earlier` rulings. If too few obey this one too, some are moved inside it and run again."""
        is_member = membership(ruling, draft.question.interface)
        verdicts = list(map(is_member, calls))
        members = [call for call, verdict in zip(calls, verdicts, strict=True) if verdict]
        others = [call for call, verdict in zip(calls, verdicts, strict=True) if not verdict]
        if members and len(others) < min(_ENOUGH_CALLS, len(members)):
            fitter = Fitter(draft.question.interface, Domain(rulings=(*earlier, ruling)))
            moved = dict.fromkeys(fitter.fitted(each.with_step(each.step)) for each in members[-2 * _ENOUGH_CALLS :])
            trials = draft.space.oracle.record(
                [draft.space.oracle.sized(each) for each in moved if each.steps], "PROBE"
            ).trials
            operations = sorted({each.step.operation for each in members})
            others += (it for each in operations for it in calls_of(each, trials, draft) if not is_member(it))
        return cls(ruling, members, others, draft.unwritten_branches)

    def causes_crashes(self) -> bool:
        """A grid that must be wide enough need not be square, and one array may be allowed to be the longer."""
        kind = self.ruling.kind
        ours, theirs = _crash_rate(self.members), _crash_rate(self.others)
        if kind in ("null", "empty"):
            return ours == 1
        if kind in ("zero", "repeats", "unsorted", "huge"):  # If most calls crash, something else may be to blame.
            return ours == 1 and theirs < 1 / 2
        margin = 2 if kind in ("negative", "ragged", "spacing") or ours == 1 else 4
        return ours >= _LEAST_CRASH_RATE and theirs <= ours / margin

    @cached_property
    def has_own_branch(self) -> bool:
        """Whether the solution treats the class apart: by a branch that nothing else takes, or by refusing only it."""
        elsewhere = reduce(or_, (call.seen.branches for call in self.others), self.unwritten_branches)
        refuses_only_these = self.is_refused and sum(call.is_refused for call in self.others) * 2 <= len(self.others)
        apart = [call for call in self.members if not call.crashes and call.seen.branches & ~elsewhere]
        return refuses_only_these or len(apart) >= _LEAST_GUARDED_SHARE * len(self.members)

    @property
    def is_refused(self) -> bool:
        return sum(call.is_refused for call in self.members) * 10 > len(self.members) * 9

    @cached_property
    def only_answer(self) -> Observation | None:
        """What it does on every member, if that is always the same."""
        handled = [call for call in self.members if not call.crashes]
        if self.is_refused:
            return next(call.seen for call in handled if call.is_refused)
        return handled[0].seen if len({call.seen.answer for call in handled}) == 1 else None

    @property
    def gives_up(self) -> bool:
        """Whether its only answer is no real one, as an exception, null, -1 or "invalid" is not."""
        seen = self.only_answer
        if seen is None or (not seen.thrown and any(call.seen.answer == seen.answer for call in self.others)):
            return False
        result = seen.returned or NULL
        if result.kind in WHOLE_NUMBERS and result.integer in (
            whole_range(result.kind)[0],
            whole_range(result.kind)[-1],
        ):
            return True
        is_a_sign = result.real < 0 if result.kind in NUMBERS else result.kind == "string" and result.text != ""
        return self.has_own_branch and bool(seen.thrown or seen.stdout or is_a_sign or result == NULL)

    @property
    def comes_up_empty(self) -> bool:
        """Whether its only answer is a text or a collection with nothing in it."""
        result = self.only_answer.returned if self.only_answer else None
        is_empty = result is not None and (result == string("") or (result.kind in _COLLECTIONS and not result.items))
        return is_empty and any(call.seen.returned != result for call in self.others)

    @property
    def says_no(self) -> bool:
        no = Value("boolean", False)
        is_test = any(call.seen.returned == Value("boolean", True) for call in self.others)
        return is_test and self.only_answer is not None and self.only_answer.returned == no

    def results_lack_members(self) -> bool:
        """Whether the results are all as a cue for this kind of class says, though these inputs are not."""
        kind = self.ruling.kind
        results = [it.seen.returned for it in self.members if it.seen.returned and it.trial.case.size == "PLAIN"]
        if kind in ("negative", "not-positive"):
            numbers = [part.real for each in results for part in each.walk() if part.kind in NUMBERS]
            return len(set(numbers)) > 1 and (min(numbers) > 0 or (kind == "negative" and min(numbers) == 0))
        pieces = [part for call in (*self.members, *self.others) for part in (call.seen.returned or NULL).items]
        return (
            kind == "empty"
            and bool(pieces)
            and all(each.items or (each.kind == "string" and each.text) for each in pieces)
        )

    @property
    def decides_the_answer(self) -> bool:
        """Whether the class is the very thing that the solution tests for."""
        agreeing = sum(call.seen.returned == Value("boolean", True) for call in self.others)
        return self.says_no and agreeing >= _NEARLY_ALL * len(self.others)


def copes_with(ruling: Ruling, members: Sequence[Trial], draft: Draft) -> bool:
    """Whether the solution answers as it would if the input were sorted, or had no repeats."""
    if ruling.kind == "unsorted":
        fitter = Fitter(draft.question.interface, Domain(rulings=(ruling,)))
        tidied = [fitter.fitted(each.case) for each in members]
    else:
        tidied = [each.case._replace(steps=tuple(map(_without_repeats, each.case.steps))) for each in members]
    again = draft.space.oracle.record(tidied, "PROBE").observations
    alike = [
        [it.returned for it in ours.seen] == [it.returned for it in theirs]
        for ours, theirs in zip(members, again, strict=True)
    ]
    return sum(alike) >= _NEARLY_ALL * len(alike)


def _without_repeats(step: Step) -> Step:
    def distinct(value: Value) -> Value:
        if value.kind == "string":
            return string("".join(dict.fromkeys(value.text)))
        return value.holding(dict.fromkeys(value.items)) if value.kind in ("array", "list") else value

    return step._replace(arguments=tuple(map(distinct, step.arguments)))


def is_described(seen: Observation, description: str) -> bool:
    """Whether the description names this outcome."""
    text = plain_text(description)
    if seen.gave_up:
        return any(_TROUBLE_WITH_FILES.match(each.text) for each in sentences_of(description))
    if seen.thrown:
        names_some = re.search(r"\b[A-Z]\w+(?:Exception|Error)\b", text)
        own = simple_name(seen.thrown.type)
        is_named = re.search(rf"\b{own}\b", text) or (own == "AssertionError" and "assert" in text.lower())
        return bool(is_named or (not names_some and REFUSING.search(text)))
    result, printed = seen.returned or NULL, re.split(r"\n|[:?>] ", seen.stdout.strip())[-1]  # After any prompt.
    shown = re.escape(printed or result.text.removesuffix(".0")) if printed or result != NULL else "null|none"
    return re.search(rf"(?i)(?<![\w-])(?:{shown})(?!\w)", text) is not None


def membership(ruling: Ruling, interface: Interface) -> Callable[[Call], bool]:
    assert ruling.constraint
    if ruling.scope == Scope(ruling.scope.operation):
        rule = Constraints(interface.signature_in(ruling.scope), [ruling.constraint])
        return lambda call: not rule.hold_for(call.inputs)
    fitter = Fitter(interface, Domain(rulings=(ruling,)))

    def is_member(call: Call) -> bool:
        maker = [
            each for each in call.trial.case.steps[:-1] if each.makes is not None and each.makes == call.step.receiver
        ]
        return fitter.fitted(Case((*maker, call.step))).steps[-1:] != (call.step,)

    return is_member


def _crash_rate(calls: Sequence[Call]) -> float:
    return sum(call.crashes for call in calls) / max(1, len(calls))
