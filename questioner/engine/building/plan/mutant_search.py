"""Proves wrong programs harmless, or looks for inputs that expose them and that take every branch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from questioner.engine.building.mutants.excluded_inputs import Outside
from questioner.engine.building.mutants.survivors import (
    Doubts,
    Reach,
    borrowed_tests,
    constant_tests,
    drops_a_safeguard,
    overflow_tests,
    precautions,
    repeated_tests,
    spare_lines,
)
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.building.plan.case_source import Batch, CaseSource, holds_null
from questioner.engine.building.plan.selection import simplest_first, with_new_branches
from questioner.engine.execution.overruns import first_failure
from questioner.engine.execution.recording import Recording, Trial
from questioner.engine.execution.replay import PASSED, Mode, Replay, Runnable
from questioner.engine.execution.runtime import Program
from questioner.engine.execution.spending import open_account
from questioner.engine.languages.tree_queries import condition_lines
from questioner.engine.search.loop import Allowance, search
from questioner.engine.search.space import SearchSpace
from questioner.engine.search.strategies.exhaustive import small_cases
from questioner.engine.search.strategies.long_runs import long_runs
from questioner.engine.search.strategies.steering import is_one_sided, steer
from questioner.engine.search.strategies.uniform import uniform_cases
from questioner.model.observations import Site
from questioner.model.plan import Case
from questioner.model.results import Remark

_RANDOM_ROUNDS = 4
_STEERING_ROUNDS = 12
_MOST_AIMED_AT = 16
_USUAL_PROOFS = 4
_USUAL_BOUNDED_CHECKS = 4
_MOST_EFFORT, _MOST_EFFORT_OF_A_MUTANT = 64, 4
_SHARE_OF_THE_BUILD = 0.2
_MOST_OVERRUNS = 2
_SMALL_STEPS = 1500
_FEWEST_CALLS, _MANY_CALLS = 24, 8000


@dataclass
class BuildGoal:
    """A witness for each wrong program, and for each outcome of each of the reference's conditions."""

    source: CaseSource
    survivors: list[WrongProgram]
    first: Batch
    """The first cases that were drawn, where the strategies start from."""
    outside: Outside
    witnesses: list[Trial] = field(default_factory=list)
    covered: int = 0
    """The branch outcomes taken so far."""
    effort: float = 0
    """What the survivors' calls have spent since the first batch."""
    reach: dict[Program, Reach] = field(default_factory=dict)
    """Of each reference that has surviving mutants."""
    notes: list[Remark] = field(default_factory=list)

    @property
    def space(self) -> SearchSpace:
        return self.source.draft.space

    @property
    def is_met(self) -> bool:
        """Or is given up, since calls of this solution cost too much to go on."""
        return (not self.survivors and not self.untaken_lines) or self.is_too_costly

    @property
    def is_too_costly(self) -> bool:
        account = open_account()
        return self.effort > _MOST_EFFORT or bool(account and account.spent > _SHARE_OF_THE_BUILD * account.most)

    @property
    def untaken_lines(self) -> set[int]:
        """Without those whose other outcome the domain rules out."""
        draft = self.source.draft
        if not draft.untaken_branches(self.covered):
            return set()
        return {line for line, _ in draft.untaken_branches(self.covered | self.outside.branches)}

    @property
    def binding(self) -> list[WrongProgram]:
        """The survivors that would fail the build."""
        return [wrong for wrong in self.survivors if wrong.is_binding]

    @property
    def doubtful(self) -> list[WrongProgram]:
        """Those of them that would fail it if the search ended now."""
        return [wrong for wrong in self.binding if self.doubt_about(wrong)]

    @property
    def aimed_at(self) -> list[WrongProgram]:
        """The survivors that get cases made for them alone."""
        return sorted(self._affordable, key=lambda wrong: not wrong.is_binding)[:_MOST_AIMED_AT]

    @property
    def _affordable(self) -> list[WrongProgram]:
        """A mutant that has only lost its memo or its early exit is far slower than the reference."""
        return [wrong for wrong in self.survivors if wrong.effort < _MOST_EFFORT_OF_A_MUTANT or not wrong.mutation]

    def examine(self, cases: Sequence[Case]) -> None:
        """Vetting costs far more than running, so unless branches are wanted, only telling cases are vetted."""
        if cases and not self.untaken_lines:
            cases = self._telling(self.space.draft(cases))
        if cases:
            batch = self.source.admit(cases, ordinary=False)
            self.expose(batch, self.survivors)
            self.cover(simplest_first(batch.trials))

    def _telling(self, drafted: Recording) -> list[Case]:
        indices: set[int] = set()
        for wrong in self._affordable:
            replay = wrong.runnable.replay(drafted, "PROBE")
            self.effort += replay.effort
            wrong.effort += replay.effort
            indices.update(each.case_index for each in replay.mismatches)
            indices.update(each.case_index for each in replay.overruns[:_MOST_OVERRUNS])
            wrong.calls_survived += _calls_passed(replay)
        self._note_reach(drafted, "PROBE")
        return [drafted.cases[index] for index in sorted(indices)]

    def _note_reach(self, recording: Recording, mode: Mode) -> None:
        for original, runnable in self.originals.items():
            self.reach.setdefault(original, Reach()).note(runnable.replay(recording, mode))

    def expose(self, batch: Batch, programs: Sequence[WrongProgram]) -> list[WrongProgram]:
        """Keeps the first case that exposes each program, and returns those exposed."""
        self.source.draft.progress(f"searching for inputs that expose mutants, with {len(self.survivors)} left")
        exposed = []
        for wrong in programs:
            replay = wrong.runnable.replay(batch.recording, "BRIEF" if wrong.mutation else "FIRST")
            wrong.calls_survived += _calls_passed(replay)
            wrong.effort += replay.effort
            if failure := first_failure(self.space.oracle, replay):
                exposed.append(wrong)
                self.witnesses.append(batch.trials[failure.case_index])
        self.survivors = [wrong for wrong in self.survivors if wrong not in exposed]
        self._note_reach(batch.recording, "BRIEF")
        return exposed

    @property
    def originals(self) -> dict[Program, Runnable]:
        """The references that the survivors are mutants of. Their lines are numbered as the author's are."""
        return {
            each.original: Runnable(each.original, each.runnable.binding) for each in self.survivors if each.original
        }

    def doubt_about(self, mutant: WrongProgram) -> str | None:
        """Why it is too early to call it harmless."""
        if mutant.mutation is None or mutant.original is None:
            return "It is one of the author's wrong answers."
        assert mutant.tree
        reach, line = self.reach[mutant.original], mutant.mutation.line
        if not reach.reaches(line) and line in spare_lines(mutant.tree, self.space.question.interface):
            return None
        if mutant.calls_survived < _FEWEST_CALLS and self.source.exclusions.are_of_arithmetic:
            return "Nearly every input is left out of the tests."
        if (
            mutant.calls_survived >= _MANY_CALLS
            and reach.reaches(line)
            and drops_a_safeguard(mutant.tree, mutant.mutation)
        ):
            return None
        original = self.originals[mutant.original]
        written = condition_lines(mutant.tree.nodes, mutant.file.language.is_choice)
        idle = repeated_tests(mutant.tree) + constant_tests(mutant.tree, self.space.question.interface)
        idle += overflow_tests(mutant.tree)
        if mutant.calls_survived >= _MANY_CALLS:
            idle += precautions(mutant.tree, self.space.question.interface) + borrowed_tests(mutant.tree)
        doubts = Doubts(reach, lambda: self.outside.reach_of(original), written, idle)
        return doubts.about(
            line,
            is_a_constant="literal" in mutant.mutation.mutator,
            is_refuted=mutant.is_refuted,
            is_well_tried=mutant.calls_survived >= _MANY_CALLS and not mutant.original.bytecode,  # Z3 needs bytecode.
        )

    def cover(self, trials: Iterable[Trial]) -> None:
        for trial in with_new_branches(trials, self.covered):
            self.covered |= trial.branches
            self.witnesses.append(trial)


def _calls_passed(replay: Replay) -> int:
    outcomes = zip(replay.recording.cases, replay.outcomes, strict=True)
    return sum(len(case.steps) for case, outcome in outcomes if outcome == PASSED)


def find_witnesses(source: CaseSource, programs: Sequence[WrongProgram], first: Batch, outside: Outside) -> BuildGoal:
    goal = BuildGoal(source, list(programs), first, outside)
    goal.expose(first, programs)
    goal.cover(first.trials)
    search(goal, [Allowance(_exhaustive(goal))])
    _prove_equivalent(goal)
    search(goal, [Allowance(strategy(goal)) for strategy in (_steered, _random, _long, _solved, _uniform)])
    if not goal.is_too_costly:
        _use_reserve(goal)
    for wrong in goal.survivors:
        wrong.doubt = goal.doubt_about(wrong) or ""
        wrong.evidence = None if wrong.doubt else _evidence(wrong, goal)
    return goal


def _evidence(mutant: WrongProgram, goal: BuildGoal) -> str:
    assert mutant.original and mutant.mutation
    if not goal.reach[mutant.original].reaches(mutant.mutation.line):
        return "Only inputs that are not tested reach its line."
    checked = ", and Z3 found no short input that tells them apart" if mutant.is_refuted else ""
    return f"Its line ran, and it agreed with the solution on {mutant.calls_survived:,} calls{checked}."


def _exhaustive(goal: BuildGoal) -> Iterator[Sequence[Case]]:
    yield small_cases(goal.source.driver, goal.source.openings, _SMALL_STEPS)


def _prove_equivalent(goal: BuildGoal) -> None:
    """A proof ends the search for one mutant, and those that are in doubt need one most."""
    mutants = [wrong for wrong in goal.survivors if wrong.original and wrong.original.bytecode]
    if not mutants:
        return
    from questioner.engine.search.symbolic.proofs import Prover  # Z3 is slow to load, and many builds never need it.

    doubtful, provers = goal.doubtful, {}
    ranked = sorted(mutants, key=lambda wrong: (wrong not in doubtful, not wrong.is_binding))
    for wrong in ranked[: max(len(doubtful), _USUAL_PROOFS)]:
        assert wrong.original and wrong.mutation
        goal.source.draft.progress(f"trying to prove a mutant of line {wrong.mutation.line} equivalent")
        if wrong.original not in provers:
            members = enumerate(wrong.runnable.binding.operations)
            domain = [(member, goal.space.oracle.fitter.constraints_on(index)) for index, member in members if member]
            provers[wrong.original] = Prover(wrong.original, goal.space.programs.runtime, domain)
        is_proved, reason = provers[wrong.original].prove(wrong.runnable.program, is_thorough=wrong in doubtful)
        if is_proved:
            wrong.proof = reason
        else:
            wrong.obstacle = reason
    goal.survivors = [wrong for wrong in goal.survivors if wrong.proof is None]


def _steered(goal: BuildGoal) -> Iterator[Sequence[Case]]:
    """Takes the reference down its untaken branches, and it and each mutant to the very edge of those on its line."""

    def rounds(runnable: Runnable, is_wanted: Callable[[Site], bool]) -> Iterator[Replay]:
        start = runnable.replay(goal.first.recording, "BRIEF")
        goal.effort += start.effort
        for replay in islice(steer(goal.space, start, is_wanted), _STEERING_ROUNDS):
            goal.effort += replay.effort
            yield replay

    programs, aimed_at = goal.space.programs, goal.aimed_at
    if lines := {line + programs.reference_line_shift for line in goal.untaken_lines}:
        for replay in rounds(programs.reference, lambda site: site.line in lines and is_one_sided(site)):
            yield replay.recording.cases
    for original, runnable in goal.originals.items():
        lines = {each.mutation.line for each in aimed_at if each.mutation and each.original is original}
        lines &= {each.line for each in goal.reach[original].conditions.values() if each.gap}
        for replay in rounds(runnable, _off_the_boundary_on(lines)) if lines else ():
            yield replay.recording.cases
    for wrong in aimed_at:
        if wrong in goal.survivors and not goal.is_met:
            for replay in rounds(wrong.runnable, _on_line(wrong.mutation.line) if wrong.mutation else is_one_sided):
                yield [replay.recording.cases[mismatch.case_index] for mismatch in replay.mismatches]


def _off_the_boundary_on(lines: set[int]) -> Callable[[Site], bool]:
    return lambda site: site.line in lines and bool(site.gap)


def _on_line(line: int) -> Callable[[Site], bool]:
    return lambda site: site.line == line and (is_one_sided(site) or site.gap != 0)


def _random(goal: BuildGoal) -> Iterator[Sequence[Case]]:
    """Survivors that are not in doubt get only one more round, and so do branches that hold no such mutant."""
    source = goal.source

    def is_open(number: int) -> bool:
        return bool(goal.doubtful or (number == 0 and goal.untaken_lines))

    for number in range(_RANDOM_ROUNDS):
        if is_open(number):
            yield source.drafts(source.batch_steps)
        elif number == 0:
            yield source.drafts(source.usual_plan_steps)
        if is_open(number):
            parents = [*goal.first.trials[number::_RANDOM_ROUNDS], *goal.witnesses]
            yield [trial.case for trial in source.crossed(parents)]


def _long(goal: BuildGoal) -> Iterator[Sequence[Case]]:
    for cases in long_runs(goal.source.driver, goal.source.openings):
        if goal.doubtful or goal.untaken_lines:
            yield cases


def _solved(goal: BuildGoal) -> Iterator[Sequence[Case]]:
    if not goal.space.programs.reference.program.bytecode:
        return
    from questioner.engine.search.strategies import solver  # Z3 is slow to load.

    if goal.untaken_lines:
        yield solver.for_branches(goal.space, goal.untaken_lines)
    doubtful = goal.doubtful
    ranked = sorted(goal.binding, key=lambda wrong: wrong not in doubtful)
    for wrong in ranked[: max(_USUAL_BOUNDED_CHECKS, min(len(doubtful), _MOST_AIMED_AT))]:
        if wrong in goal.survivors:
            guesses = solver.for_difference(goal.space, wrong.runnable, is_thorough=wrong in doubtful)
            wrong.is_refuted = guesses.is_refuted
            yield guesses.cases


def _uniform(goal: BuildGoal) -> Iterator[Sequence[Case]]:
    """For as long as each batch exposes something."""
    batches = uniform_cases(goal.source.driver, goal.source.openings)
    before = None
    while goal.binding and len(goal.binding) != before:
        before = len(goal.binding)
        yield next(batches)


def _use_reserve(goal: BuildGoal) -> None:
    """Inputs that we would rather not test, for the mutants that nothing else exposes."""
    source = goal.source

    def built_in() -> Batch:
        return source.admit(source.driver.built_in_calls(source.openings), ordinary=False)

    def with_nulls() -> Batch:
        return source.admit(source.drafts(source.batch_steps, null_elements=True), ordinary=False)

    def overflowing() -> Batch:
        return source.admit(source.drafts(source.batch_steps), ordinary=False, tolerate_overflow=True)

    reserve = {
        "simple and edge values from outside your @RandomParameters": built_in,
        "arrays and collections with null in them": with_nulls,
        "inputs on which the solution's arithmetic overflows": overflowing,
    }
    if any(
        each.kind == "null" and each.source in ("promise", "phrase") for each in source.draft.question.domain.rulings
    ):
        del reserve["arrays and collections with null in them"]
    on_the_jvm = source.draft.question.platform == "jvm"  # Python has no overflow, and its hints rule out None.
    for description, batch in reserve.items() if on_the_jvm else ():
        if goal.doubtful and goal.expose(batch(), goal.doubtful) and _is_unusual(trial := goal.witnesses[-1]):
            example = source.draft.transcript(trial.case.steps, trial.seen).listing()
            message = f"To expose every mutant, the tests include {description}. The description must cover:"
            goal.notes.append(source.draft.remark("reserve", f"{message}\n{example}"))


def _is_unusual(trial: Trial) -> bool:
    """A search of the reserve can also succeed by luck, on an ordinary case."""
    if all(step.authored for step in trial.case.steps):
        return False
    return len(trial.seen) == 1 or holds_null(trial.case) or any(seen.overflowed for seen in trial.seen)
