"""Mutants and the author's wrong answers audit the rulings, once a plan has failed to expose them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NoReturn, get_args

from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants import remedies
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.building.plan.case_source import CaseSource, openings_in
from questioner.engine.building.plan.planning import Planned
from questioner.engine.building.rulings.doubts import answered, doubtful_tests
from questioner.engine.building.rulings.evidence import copes_with
from questioner.engine.building.rulings.rivals import disputed_by
from questioner.engine.building.rulings.solution_work import (
    has_a_choice_to_make,
    moves_a_limit,
    narrows_unseen,
    only_rearranges,
    removes_work,
    trivial_answer,
)
from questioner.engine.execution.recording import Recording, Trial
from questioner.model.domain import Ruling, RulingSource, Standing, Succeeds
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.plan import Case
from questioner.model.results import Remark

_STEPS, _STEPS_ON_OBJECTS = 500, 1500
_GUARDED = ("null", "refused", "layout", "filtered", "command")
"""Whatever the solution does about these is a precaution, and no part of its work."""

_BY_CODE = {
    "filtered": "your own code turns down the calls that need it",
    "accepted": "an answer that you accepted does without it",
}


class Audit:
    def __init__(self, planned: Planned) -> None:
        self._planned, self._draft = planned, planned.draft
        self._rulings = list(planned.draft.question.domain.rulings)
        self._members: dict[Ruling, Recording] = {}
        self._excused_by: dict[WrongProgram, list[Ruling]] = {}

    @cached_property
    def overruled(self) -> list[Ruling]:
        """The rulings, with the first changed that would excuse a wrong answer or the solution's own work."""
        changes = dict(chain(self._for_trivial_answers(), self._for_wrong_answers())) or dict(self._for_lost_work())
        return [changes.get(each, each) for each in self._rulings]

    @property
    def admitted(self) -> list[Ruling]:
        """Those that it has changed so that their inputs count."""
        pairs = zip(self._rulings, self.overruled, strict=True)
        return [after for before, after in pairs if before.standing != after.standing == "in"]

    def _for_trivial_answers(self) -> Iterator[tuple[Ruling, Ruling]]:
        """Raises Unbuildable if no ruling of ours is to blame."""
        for index, trivial in self._trivial_answers():
            ours = [each for each in self._excluding if each.scope.operation == index and self._is_ours(each)]
            needed = [each for each in ours if self._trivial_answer(index, self.members_of(each)) != trivial]
            if not needed and self._trivial_answer(index, self._planned.outside.recording) != trivial:
                needed = [each for each in ours if each.kind != "null"] or self._hollow(index, trivial)
            operation = self._draft.question.interface.operations[index]
            if not needed and only_rearranges(operation, self._calls_of(index)):
                self._needs_a_check(operation)
            if not needed and has_a_choice_to_make(operation, self._draft.programs.reference_tree):
                self._hollow(index, trivial)
            reason = f"Without them, an answer would pass that {trivial}."
            yield from ((each, _changed(each, "in", "work", reason)) for each in needed[:1] if each.kind != "null")

    def _for_wrong_answers(self) -> Iterator[tuple[Ruling, Ruling]]:
        for wrong in (each for each in self._unexposed if not each.mutation):
            reason = f"Only they show an {self._draft.terms.incorrect} example to be wrong."
            ours = [each for each in self._excusing(wrong) if each.source not in ("author", "promise")]
            yield from ((each, _changed(each, "in", "example", reason)) for each in ours[:1])

    def _for_lost_work(self) -> Iterator[tuple[Ruling, Ruling]]:
        """A guess gives way. Where the author's words or a crash rule the class out, the author is asked."""
        for wrong in (each for each in self._unexposed if removes_work(each) or moves_a_limit(each)):
            assert wrong.mutation
            line = wrong.file.locate(wrong.mutation.line)[1]
            excusing = [each for each in self._excusing(wrong) if each.kind not in _GUARDED and each.source != "author"]
            if moves_a_limit(wrong):  # Then the solution tests for the range that the description speaks of.
                excusing = [each for each in excusing if (each.source, each.kind) == ("cue", "out-of-range")]
            for ruling in [each for each in excusing if not self._is_relied_on(each)][:1]:
                is_a_guess = ruling.source in ("cue", "solution", "convention")
                if is_a_guess and not (ruling.kind == "huge" and narrows_unseen(wrong, self._draft.question.interface)):
                    yield ruling, _changed(ruling, "in", "work", f"The work on line {line} of the solution needs them.")
                elif ruling.standing == "out":
                    reason = f"{ruling.reason} But only they need some of the work on line {line} of the solution."
                    yield ruling, answered(_changed(ruling, "doubtful", ruling.source, reason), self._draft)

    def _is_relied_on(self, ruling: Ruling) -> bool:
        """As a search relies on order, whatever work it seems to do for other lists."""
        return ruling.kind == "unsorted" and not copes_with(ruling, self.members_of(ruling).trials, self._draft)

    def concluded(self) -> Draft:
        """With the mutants that each ruling excuses counted, and with tests for the doubts."""
        excuses: Counter[Ruling] = Counter()
        untested: list[Remark] = []
        for wrong in (each for each in self._unexposed if each.mutation and each.proof is None):
            for ruling in self._excusing(wrong)[:1]:
                wrong.excuse = f"It differs only when {ruling.members}."
                excuses[ruling] += 1
                if ruling.kind in _BY_CODE and wrong.mutation and removes_work(wrong):
                    message = f"The work on this line is never tested, since {_BY_CODE[ruling.kind]}."
                    untested.append(wrong.file.remark("untested_work", message, line=wrong.mutation.line))
        rulings: list[Ruling] = []
        members: dict[Ruling, Sequence[Trial]] = {}
        for before, after in zip(self._rulings, self.overruled, strict=True):
            trials = self.members_of(before).trials if after.standing == "doubtful" else []
            if after.standing == "doubtful" and not trials:
                after = _changed(after, "out", "crash", "The solution handles none of them.")
            rulings.append(after := after.model_copy(update={"excuses": excuses[before]}))
            members |= {after: trials} if trials else {}
        rulings += self._planned.source.exclusions.rulings(self._planned.trials)
        draft = self._draft.under(rulings).noting(*untested[:1])
        return draft.having(doubtful=tuple(doubtful_tests(self._draft, members)))

    def members_of(self, ruling: Ruling) -> Recording:
        """Cases that it alone keeps from counting, and that the solution handles cleanly."""
        if ruling not in self._members:
            lifted = _changed(ruling, "in", "work", "")
            wider = self._draft.under(lifted if each == ruling else each for each in self._rulings)
            source = CaseSource(wider)
            sample = source.sample()
            # What a constructor makes of a member shows only in later calls on that object.
            made = [each for each in openings_in(sample.trials) if self._outside_the_domain([Case((each,))])]
            steps = (_STEPS_ON_OBJECTS if made else _STEPS) // source.driver.step_cost
            drafts = source.driver.drafts(steps, made or self._planned.source.openings, ())
            cases = wider.space.oracle.admitted([*sample.cases, *drafts])
            if ruling.kind == "accepted":
                cases += source.small_sample(self._planned.source.openings).cases
            elif not _needs_running(ruling):
                cases = self._outside_the_domain(cases) or self._outside_the_domain(source.small_sample(made).cases)
            trials = wider.space.oracle.vet(cases).fair
            if ruling.kind != "huge":  # On an extreme value, a mutant may differ only by overflowing.
                trials = [each for each in trials if each.case.size != "EXTREME"] or trials
            self._members[ruling] = wider.space.oracle.record(list(dict.fromkeys(self._up_to_a_member(ruling, trials))))
        return self._members[ruling]

    def _outside_the_domain(self, cases: Sequence[Case]) -> list[Case]:
        return [each for each in cases if not self._draft.space.oracle.fitter.admits(each)]

    def _up_to_a_member(self, ruling: Ruling, trials: Sequence[Trial]) -> Iterator[Case]:
        """What follows a member may show what it did to an object, so only a refusal ends a case."""
        if ruling.rival:
            yield from disputed_by(ruling.rival, [each.case for each in trials], self._draft)
            return
        if not _needs_running(ruling):
            yield from self._outside_the_domain([each.case for each in trials])
            return
        for trial in self._draft.space.oracle.record([each.case for each in trials], "PROBE").trials:
            refused = [
                at
                for at, (step, seen) in enumerate(trial.steps)
                if seen.status == "REFUSED" and step.operation == ruling.scope.operation
            ]
            yield from (trial.cut(at + 1).case for at in refused[:1])

    def _excusing(self, wrong: WrongProgram) -> list[Ruling]:
        """The weakest first. Most programs differ on no input at all, so the firm rulings wait for a sign."""
        if wrong not in self._excused_by:
            differs = not wrong.mutation or _differs(wrong, self._planned.outside.recording)
            open_ones = [each for each in self._excluding if differs or each.rival or each.standing == "doubtful"]
            weakest_first = sorted(open_ones, key=lambda each: -get_args(RulingSource).index(each.source))
            self._excused_by[wrong] = [each for each in weakest_first if _differs(wrong, self.members_of(each))]
        return self._excused_by[wrong]

    @property
    def _excluding(self) -> list[Ruling]:
        return [each for each in self._rulings if each.standing != "in"]

    @property
    def _unexposed(self) -> list[WrongProgram]:
        programs = (each for each in self._planned.wrong_programs if each.status not in ("killed", "suppressed"))
        return [
            each
            for each in programs
            if not each.original or each.original.fingerprint != each.runnable.program.fingerprint
        ]

    def _is_ours(self, ruling: Ruling) -> bool:
        """A filter that fits several methods by their types was perhaps not written for this one."""
        operations = self._draft.question.interface.operations
        if ruling.kind == "filtered":
            own = operations[ruling.scope.operation or 0]
            return any(
                each.domain.filter == own.domain.filter and each.shape.name != own.shape.name for each in operations
            )
        return ruling.source not in ("author", "promise")

    def _trivial_answers(self) -> Iterator[tuple[int, str]]:
        interface = self._draft.question.interface
        for index in range(0 if interface.has_static_state else len(interface.operations)):
            if trivial := self._trivial_answer(index):
                yield index, trivial

    def _trivial_answer(self, index: int, more: Recording | None = None) -> str | None:
        return trivial_answer(self._draft.question.interface.operations[index], self._calls_of(index, more))

    def _calls_of(self, index: int, more: Recording | None = None) -> list[Observation]:
        steps = (pair for trial in (*self._planned.trials, *(more.trials if more else ())) for pair in trial.steps)
        return [
            seen for step, seen in steps if step.operation == index and not self._draft.space.oracle.flaw(step, seen)
        ]

    def _needs_a_check(self, operation: Operation) -> NoReturn:
        message = (
            f"`{operation.shape.name}` only rearranges its argument, and the order of its result is not compared, so "
            f"an answer that does nothing would pass.\n{remedies.for_several_answers(self._draft, operation)}"
        )
        raise Unbuildable(self._draft.remark("several_answers", message, operation.shape.line))

    def _hollow(self, index: int, trivial: str) -> NoReturn:
        shape = self._draft.question.interface.operations[index].shape
        message = (
            f"On every input that counts, `{shape.name}` {trivial}, so an answer that does no more would pass.\n"
            f"If the description limits the inputs more than you meant, correct it. "
            f"If not, {remedies.for_missing_input(self._draft, shape.line)}"
        )
        raise Unbuildable(self._draft.remark("hollow", message, shape.line))


def _changed(ruling: Ruling, standing: Standing, source: RulingSource, reason: str) -> Ruling:
    return ruling.model_copy(update={"standing": standing, "source": source, "reason": reason, "doubt": None})


def _needs_running(ruling: Ruling) -> bool:
    return ruling.constraint is None or isinstance(ruling.constraint, Succeeds)


def _differs(wrong: WrongProgram, recording: Recording) -> bool:
    if not recording.cases:
        return False
    replay = wrong.runnable.replay(recording, "PROBE", wants_sites=False)
    return not replay.passed or any(recording.cases[each.case_index].size == "PLAIN" for each in replay.overruns)
