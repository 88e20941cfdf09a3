"""Decides what each disagreement says: that the solution is wrong, that the question is open, or neither."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import get_args

from mutators import CATALOGUE
from questioner.engine.auditing.behaviours import Poll, View, Votes
from questioner.engine.auditing.explaining import Explainer, Explanation
from questioner.engine.auditing.matching_mutants import MutantMatcher
from questioner.engine.feedback.mismatches import explanation_of
from questioner.engine.feedback.transcript import Transcript
from questioner.engine.languages.registry import frontend_for
from questioner.engine.loaded_question import LoadedQuestion
from questioner.model.audits import Camp, Representative, Split, SplitKind

_MOST_OF_A_KIND = 3
_LEAST_AGREEING = 2
_SHARE_FOR_A_CONSENSUS = 0.6
_SHARE_FOR_AN_OPEN_POINT, _SHARE_IF_THEY_VARY = 0.45, 0.3
_LEAST_SHARING_A_MISTAKE, _SHARE_FOR_A_MISTAKE = 3, 0.1


def find_splits(loaded: LoadedQuestion, answers: Sequence[Representative], *, only_tested: bool) -> list[Split]:
    return list(_Splitter(Poll(loaded, answers, only_tested=only_tested)).splits()) if loaded.question.plan else []


class _Splitter:
    def __init__(self, poll: Poll) -> None:
        self._poll = poll
        self._explainer = Explainer(poll.loaded.space, poll.recording.cases)
        self._mutants = MutantMatcher(poll)
        kinds = {case: kind for case, votes in enumerate(poll.votes) if (kind := self._kind_of(votes))}
        # Where nobody is marked, all that matters is whether the solution is wrong.
        self._open = {case: it for case, it in kinds.items() if it == "solution_differs" or case not in poll.untested}

    def splits(self) -> Iterator[Split]:
        for kind in get_args(SplitKind):
            yield from islice(self._of_kind(kind), _MOST_OF_A_KIND)

    def _kind_of(self, votes: Votes) -> SplitKind | None:
        """A crash is nobody's reading of the question, so only values count toward the first two kinds."""
        weight, heads = self._poll.weight, self._poll.headcount
        values = [each for each in votes.views if each.has_value]
        support, largest = weight(votes.agreeing), weight(values[0].members) if values else 0
        dissent = weight(_members_of(values))
        # Where there is one natural way to write it, most right answers pass for copies, and have no weight.
        if largest >= _LEAST_AGREEING and largest > 2 * support and heads(values[0].members) > heads(votes.agreeing):
            crashing = weight(_members_of(votes.views)) - dissent
            if largest >= _SHARE_FOR_A_CONSENSUS * (support + dissent) and 2 * largest >= crashing:
                return "solution_differs"
        least_share = _SHARE_IF_THEY_VARY if len(values) > 1 else _SHARE_FOR_AN_OPEN_POINT
        sides = _members_of(values), [*votes.agreeing, *_members_of(values)]
        if dissent >= _LEAST_AGREEING and all(
            count(sides[0]) >= least_share * count(sides[1]) for count in (weight, heads)
        ):
            return "unspecified"
        sharing = max((heads(each.members) for each in votes.views), default=0)
        everyone = heads([*votes.agreeing, *_members_of(votes.views)])
        return "shared_mistake" if sharing >= max(_LEAST_SHARING_A_MISTAKE, _SHARE_FOR_A_MISTAKE * everyone) else None

    def _of_kind(self, kind: SplitKind) -> Iterator[Split]:
        """Each starts from the case with the most dissent, and takes in those on which the same answers differ."""
        poll = self._poll
        while cases := [case for case, each in self._open.items() if each == kind]:
            start = max(cases, key=lambda case: poll.headcount(_members_of(poll.votes[case].views)))
            dissenters = _members_of(poll.votes[start].views)
            operation = self._operation_at(start)
            alike = frozenset(
                case for case in self._open if self._operation_at(case) == operation and self._most(dissenters, case)
            )
            explanation = self._explainer.explanation(operation, start, alike)
            for case in explanation.cases | (alike if kind == "solution_differs" else frozenset()):
                self._open.pop(case, None)
            yield self._split(kind, sorted(explanation.cases & alike & set(cases)), explanation)

    def _most(self, answers: Sequence[int], case: int) -> bool:
        differing = [each for each in answers if case in self._poll.behaviours[each].differences]
        return 2 * self._poll.headcount(differing) > self._poll.headcount(answers)

    def _operation_at(self, case: int) -> int:
        return self._poll.recording.cases[case].steps[self._poll.votes[case].views[0].mismatch.step_index].operation

    def _split(self, kind: SplitKind, cases: Sequence[int], explanation: Explanation) -> Split:
        """`cases` has the simplest first."""
        poll, question = self._poll, self._poll.loaded.question
        agreeing, views = poll.votes[cases[0]]
        leading = next((each for each in views if each.has_value or kind == "shared_mistake"), views[0])
        mutants = (
            [] if kind == "shared_mistake" else list(self._mutants.like(poll.behaviours[leading.members[0]], cases))
        )
        if poll.weight(agreeing) >= _LEAST_AGREEING and any(CATALOGUE[each.mutator].extra for each in mutants):
            kind = "shared_mistake"  # They make one of the beginners' mistakes, and others do not.
        if kind == "unspecified" and explanation.words is None and len(views) == 1:
            kind = "shared_mistake"  # A point that a description leaves open can be put in words.
        step = leading.mismatch.step_index
        trial = poll.recording.prefix(cases[0], step + 1)
        transcript = Transcript(question, frontend_for(question.language).notation, trial.case.steps, trial.seen)
        against = (
            Camp(
                behaviour=explanation_of(transcript, it.mismatch).actual,
                members=tuple(it.members),
                has_value=it.has_value,
            )
            for it in sorted(views, key=lambda each: each is not leading)
            if it.mismatch.step_index == step
        )
        differing = (each for case in explanation.cases for each in _members_of(poll.votes[case].views))
        return Split(
            kind=kind,
            method=transcript.last_operation.name,
            condition=explanation.words,
            constraints=explanation.constraints,
            is_tested=cases[0] not in poll.untested,
            example="\n".join(transcript.calls()),
            with_solution=Camp(
                behaviour=explanation_of(transcript, leading.mismatch).expected, members=tuple(agreeing)
            ),
            against=tuple(against),
            dissenters=tuple(sorted(set(differing))),
            typical=tuple(filter(poll.is_typical, leading.members)),
            repair=self._mutants.change_in(mutants[0]) if mutants and kind == "solution_differs" else None,
        )


def _members_of(views: Sequence[View]) -> list[int]:
    return [member for view in views for member in view.members]
