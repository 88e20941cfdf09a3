"""Searches for a small edit of a submission, or a pair of them, after which it passes every test and probe."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mutators.repairs import Candidate
from mutators.syntax import Edit, edited
from questioner.engine.execution.overruns import first_failure
from questioner.engine.execution.replay import DIFFERED, HALTED, PASSED, OutOfTime, Runnable
from questioner.engine.execution.runtime import CompileError, Program
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.hints.evidence import Effect, Evidence
from questioner.engine.grading.probing import probes
from questioner.engine.languages.submission import Unit, WrongShape
from questioner.engine.search.exposure import find_exposure
from questioner.model.languages import LanguageName, Source

_MOST_TRIES: dict[LanguageName, int] = {"java": 600, "kotlin": 200, "python": 600}
"""Of single edits. Pairs get half as many again. Kotlin's compiler is the slowest."""
_USUAL_TOKENS = 600
"""A longer program gets fewer tries, since each costs more."""
_QUICK_SHARE = 8
_MOST_FIRST_HALVES = 3
_MOST_PROBED = 16
_MOST_STUCK = 1
_CPU_MILLIS_A_TRY = 3000


class Proposal(NamedTuple):
    unit: Unit
    candidate: Candidate


Variant = tuple[tuple[Proposal, ...], Runnable]
"""Some edits, and the submission with them made."""


class Improvement(NamedTuple):
    proposal: Proposal
    effect: Effect
    runnable: Runnable


class RepairSearch:
    def __init__(self, attempt: Attempt, evidence: Evidence) -> None:
        self.improvements: list[Improvement] = []
        self._attempt = attempt
        self._evidence = evidence
        self._tried: set[object] = set()
        self._broken: set[tuple[Edit, ...]] = set()
        self._admitted: dict[str, Runnable | None] = {}
        self._probed = self._stuck = 0

    def repair(self, proposals: Sequence[Proposal]) -> Proposal | None:
        """The first that works, alone or with another. Of a pair, the one that cures the failure that is shown."""
        most = self._most_tries()
        if single := self._first_repair(self._compiled([(each,) for each in proposals], most)):
            return single
        halves = self._first_halves()
        promising = [each.proposal for each in self.improvements]
        seconds = [each for each in (*promising, *proposals) if each.candidate.edits not in self._broken]
        pairs = (
            (half.proposal, second) for second in seconds for half in halves if _fit_together(half.proposal, second)
        )
        for pair, runnable in self._compiled(pairs, most // 2):
            if self._is_repaired(runnable, pair):
                first = next(half for half in halves if half.proposal is pair[0])
                return pair[0] if first.effect.cures_the_shown else pair[1]
        return None

    def quick_repair(self, proposals: Sequence[Proposal]) -> Proposal | None:
        """The first that works alone, of as many as a grade can afford. Most fail on the small case that is shown."""
        tried = self._compiled([(each,) for each in proposals], self._most_tries() // _QUICK_SHARE)
        return self._first_repair(each for each in tried if self._cures_the_shown(each[1]))

    def _first_repair(self, tried: Iterable[Variant]) -> Proposal | None:
        return next((group[0] for group, runnable in tried if self._is_repaired(runnable, group)), None)

    def _cures_the_shown(self, runnable: Runnable) -> bool:
        try:
            return self._evidence.is_first_failure_cured_by(runnable)
        except OutOfTime:
            self._stuck += 1
            return False

    def _first_halves(self) -> list[Improvement]:
        """Those that gain most, and the likeliest that breaks nothing, which may gain little by itself."""
        best = sorted(self.improvements, key=lambda each: -each.effect.gain)[:_MOST_FIRST_HALVES]
        harmless = [each for each in self.improvements if not each.effect.broken][:1]
        return [*best, *(each for each in harmless if each not in best)]

    def _most_tries(self) -> int:
        tokens = sum(len(node.tree.tokens_in(node.span)) for unit in self._attempt.assembly.units for node in unit.code)
        return _MOST_TRIES[self._attempt.language.name] * _USUAL_TOKENS // max(tokens, _USUAL_TOKENS)

    def _compiled(self, groups: Iterable[tuple[Proposal, ...]], most: int) -> Iterator[Variant]:
        for group in groups:
            if most <= 0 or self._probed >= _MOST_PROBED or self._stuck >= _MOST_STUCK:
                return
            sources = tuple(_changed(unit, group) for unit in self._attempt.assembly.units)
            if sources not in self._tried:
                self._tried.add(sources)
                most -= 1
                if runnable := self._runnable(sources):
                    yield group, runnable
                elif len(group) == 1:
                    self._broken.add(group[0].candidate.edits)

    def _runnable(self, sources: Sequence[Source]) -> Runnable | None:
        """Many edits compile to the same program, which is inspected only once."""
        try:
            program = self._attempt.programs.for_students.runtime.compile_variant(self._attempt.program, sources)
        except CompileError:
            return None
        if self._attempt.question.platform == "python":  # Its fingerprint is only the text, parsed once more.
            return self._through_the_gate(program)
        if program.fingerprint not in self._admitted:
            self._admitted[program.fingerprint] = self._through_the_gate(program)
        return self._admitted[program.fingerprint]

    def _through_the_gate(self, program: Program) -> Runnable | None:
        """The same as a submission passes."""
        attempt, question = self._attempt, self._attempt.question
        try:
            binding = attempt.language.bind(question.interface, question.kind, program.facts, attempt.assembly)
        except WrongShape:
            return None
        binding = binding.model_copy(update={"texts": attempt.runnable.binding.texts})
        is_allowed = program.is_measurable() and not attempt.programs.refusal(
            program.facts.references, attempt.language.name
        )
        return Runnable(program, binding, _CPU_MILLIS_A_TRY) if is_allowed else None

    def _is_repaired(self, runnable: Runnable, group: tuple[Proposal, ...]) -> bool:
        try:
            effect = self._evidence.effect_of(runnable)
            if effect.gain == 1:
                effect = self._effect_in_full(runnable)
        except OutOfTime:
            self._stuck += 1
            return False
        if 0 < effect.gain < 1 and len(group) == 1:
            self.improvements.append(Improvement(group[0], effect, runnable))
        return effect.gain == 1

    def _effect_in_full(self, runnable: Runnable) -> Effect:
        """On the plan and one more failing case, which stands for the probes."""
        original, space = self._attempt, self._attempt.space
        replay = runnable.replay(space.plan, "OUTCOMES")
        if first_failure(space.oracle, replay) is None:
            self._probed += 1
            if find_exposure(space, probes(original.run_as(replay))) is None:
                return Effect(cured=1, broken=0, cures_the_shown=True)
        changes = list(zip(original.replay.outcomes, replay.outcomes, strict=True))
        failing = [after == PASSED for before, after in changes if before in (DIFFERED, HALTED)]
        passing = [after in (DIFFERED, HALTED) for before, after in changes if before == PASSED]
        return Effect(sum(failing) / (len(failing) + 1), sum(passing) / max(1, len(passing)), cures_the_shown=True)


def _changed(unit: Unit, group: Iterable[Proposal]) -> Source:
    edits = [edit for proposal in group if proposal.unit is unit for edit in proposal.candidate.edits]
    return Source(unit.source.name, edited(unit.source.text, edits))


def _fit_together(first: Proposal, second: Proposal) -> bool:
    pairs = ((a.span, b.span) for a in first.candidate.edits for b in second.candidate.edits)
    return first.unit is not second.unit or not any(a == b or (a.start < b.end and b.start < a.end) for a, b in pairs)
