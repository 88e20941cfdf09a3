"""Holds the author's tests to the mutants, and writes the tests that they lack."""

import textwrap
from collections.abc import Iterator, Sequence

from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants.wrong_programs import WrongProgram
from questioner.engine.execution.recording import Trial
from questioner.engine.feedback.transcript import clipped
from questioner.engine.search.shrinking import smallest_failure
from questioner.engine.suites.author_suite import CompiledTests
from questioner.engine.suites.writing import UnitTests
from questioner.model.results import Remark

_BEYOND_GENERATING = (
    "generator", "untested", "unclear_domain", "several_answers", "nondeterministic", "order", "runaway", "hollow",
    "too_costly",
)  # fmt: skip
"""The kinds of problem which say only that we cannot make fair tests of our own."""


def run_on_mutants(draft: Draft, tests: CompiledTests, mutants: Sequence[WrongProgram]) -> None:
    sought = [each for each in mutants if each.is_sought]
    for number, mutant in enumerate(sought, 1):
        draft.progress(f"running your tests on mutant {number} of {len(sought)}")
        mutant.fails_author_tests = tests.run(mutant.runnable, "FIRST").failure is not None


def tests_to_add(draft: Draft, mutants: Sequence[WrongProgram]) -> Iterator[Remark]:
    """Each exposes some mutants that the plan kills and the author's tests miss. The most telling comes first."""
    own = (each for each in mutants if each.file.language.name == draft.question.language)
    missed = [each for each in own if each.killed_at and not each.fails_author_tests]
    groups: list[tuple[Trial, list[WrongProgram]]] = []
    while missed:
        first, *others = missed
        trial = _simplest_exposure(first, draft)
        recording = draft.space.oracle.record([trial.case])
        missed = [each for each in others if each.runnable.replay(recording, "FIRST").passed]
        groups.append((trial, [first, *(each for each in others if each not in missed)]))
    written = UnitTests(draft.loaded, draft.question.language).of([trial for trial, _ in groups])
    for trial, group in sorted(groups, key=lambda pair: -len(pair[1])):
        yield _about(group, written.get(trial.case), trial, draft)


def _simplest_exposure(mutant: WrongProgram, draft: Draft) -> Trial:
    mismatches = mutant.runnable.replay(draft.space.plan, "FIRST").mismatches
    if not mismatches:  # It runs away.
        steps = (trial.cut(at + 1) for trial in draft.space.plan.trials for at in range(len(trial.case.steps)))
        return next(each for number, each in enumerate(steps, 1) if number == mutant.killed_at)
    return smallest_failure(draft.space, mutant.runnable, draft.question.plan, mismatches)[0]


def _about(group: Sequence[WrongProgram], test: str | None, trial: Trial, draft: Draft) -> Remark:
    first = group[0]
    assert first.mutation and first.tree
    before, after = " ".join(first.tree.text_of(first.mutation.edit.span).split()), first.mutation.edit.replacement
    change = f"`{clipped(before, 40)}` becomes `{clipped(' '.join(after.split()), 40)}`"
    count = "a mutant, in which" if len(group) == 1 else f"{len(group)} mutants, such as one in which"
    if test is None:
        transcript = draft.transcript(trial.case.steps, trial.seen)
        remedy = f"On this, the solution {transcript.behaviour(trial.seen[-1])}:\n{transcript.listing()}"
    else:
        remedy = f"This test would catch {'it' if len(group) == 1 else 'them'}:\n{textwrap.indent(test, '    ')}"
    return first.file.remark("missed_by_tests", f"Your tests miss {count} {change}. {remedy}", line=first.mutation.line)


def by_tests_alone(draft: Draft, error: Unbuildable, mutants: Sequence[WrongProgram]) -> Draft:
    """In place of a build that stopped. Raises that error if the tests are no remedy for it."""
    if any(each.kind not in _BEYOND_GENERATING for each in error.problems):
        raise error
    gutted = [each for each in mutants if each.mutation and each.mutation.mutator == "remove-method" and each.is_sought]
    if not any(each.fails_author_tests for each in gutted or mutants) and any(each.is_sought for each in mutants):
        message = "Your tests cannot take the place of generated ones: they pass on an answer that does nothing."
        raise Unbuildable(*error.problems, draft.remark("hollow", message))
    for mutant in mutants:
        mutant.is_binding = False
    missed = sum(each.status == "listed" for each in mutants)
    first = error.problems[0]
    message = (
        f"Answers are graded by your tests alone, which miss {missed} of {len(mutants)} mutants. "
        f"No others could be generated:\n{first.message}"
    )
    return draft.noting(first.model_copy(update={"kind": "tests_alone", "message": message}))
