"""Grading is a pipeline: assemble, compile, check the source, run the plan, and check what the run showed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import CompileError, Runtime
from questioner.engine.grading import compile_errors
from questioner.engine.grading.attempt import Attempt, Compiled, Submission
from questioner.engine.grading.checks import (
    bans,
    behaviour,
    ceilings,
    features,
    findings,
    growth,
    library,
    recursion,
    style,
    unspecified,
)
from questioner.engine.grading.lines_not_run import about_lines
from questioner.engine.grading.parts import members
from questioner.engine.grading.parts.author_tests import parts_for_tests
from questioner.engine.grading.rejection import FailedCall, Rejection
from questioner.engine.grading.scores import FOR_A_SLIP, Credit, credit_for_parts, credit_with_tests
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.submission import AssemblySpec, Unparsable, WrongShape
from questioner.engine.loaded_question import LoadedQuestion
from questioner.engine.programs import with_texts
from questioner.model.languages import LanguageName, Source
from questioner.model.plan import Binding
from questioner.model.results import Part, Result

CHECKS_BEFORE_DESIGN: tuple[Callable[[Compiled], None], ...] = (style.check, library.check)
CHECKS_BEFORE_RUNNING: tuple[Callable[[Compiled], None], ...] = (ceilings.check, features.check)
CHECKS_AFTER_THE_PLAN: tuple[Callable[[Attempt], None], ...] = (
    behaviour.probe_afresh,
    behaviour.probe,
    recursion.check,
    bans.check,
    growth.check,
    findings.collect,
    unspecified.check,
)


class _Graded(NamedTuple):
    submission: Submission
    result: Result
    failed: FailedCall | None = None


class _Remains(NamedTuple):
    runnable: Runnable
    missing: Mapping[str, WrongShape]


def grade(
    loaded: LoadedQuestion, language: LanguageName, files: Mapping[str, str], *, wants_hint: bool = False
) -> Result:
    spec = loaded.programs.for_students.spec(language)
    try:
        graded = _graded(assembled(loaded, language, files, spec))
    except Rejection as rejection:
        return rejection.result(language)
    if graded.result.verdict != "correct" and graded.submission.assembly.has_trials:  # They may be setup after all.
        as_imported = _graded(assembled(loaded, language, files, spec._replace(runs_trials=True)))
        graded = max(graded, as_imported, key=lambda each: each.result.score or 0)
    submission, result, failed = graded
    if submission.assembly.not_run and (failed or result.verdict == "correct"):
        result = result.model_copy(update={"message": f"{result.message}\n{about_lines(submission.assembly.not_run)}"})
    if wants_hint and failed and loaded.question.bank.hints:
        from questioner.engine.grading.hints.hinting import hint_for

        result = result.model_copy(update={"hint": hint_for(failed.attempt, failed.shown)})
    return result


def accepted(loaded: LoadedQuestion, language: LanguageName, files: Mapping[str, str]) -> Attempt:
    """A submission that has passed every check. Raises Rejection."""
    spec = loaded.programs.for_students.spec(language)
    return _checked(compiled(assembled(loaded, language, files, spec)))


def assembled(loaded: LoadedQuestion, name: LanguageName, files: Mapping[str, str], spec: AssemblySpec) -> Submission:
    question, language = loaded.question, frontend_for(name)
    if question.tracks[question.language].template.before and name not in question.tracks:
        raise Rejection("compile_error", f"This question can be answered only in {question.language.title()}.")
    try:
        return Submission.of(loaded, language, language.assemble(files, spec))
    except Unparsable as error:
        raise compile_errors.rejection(error.faults, error.assembly, language) from None
    except WrongShape as error:
        raise Rejection("design_error", str(error)) from None


def compiled(submission: Submission, runtime: Runtime | None = None, beside: Sequence[Source] = ()) -> Compiled:
    assembly, runtime = submission.assembly, runtime or submission.programs.for_students.runtime
    if not any(unit.code for unit in assembly.units):
        raise Rejection("compile_error", "There is no code in what you handed in.")
    try:
        program = runtime.compile(assembly.sources, beside=beside)
    except CompileError as error:
        raise compile_errors.rejection(error.faults, assembly, submission.language) from None
    if not program.is_measurable():
        raise compile_errors.too_large()
    return submission.compiled_to(program)


def bound(submission: Compiled) -> Runnable:
    """Checks its design, which finds each operation in it."""
    question, assembly = submission.question, submission.assembly
    try:
        binding = submission.language.bind(question.interface, question.kind, submission.program.facts, assembly)
    except WrongShape as error:
        place = assembly.place(error.file, error.line)
        raise Rejection("design_error", str(error), line=place and place.line) from None
    return _runnable(submission, binding)


def _runnable(submission: Compiled, binding: Binding) -> Runnable:
    if submission.question.interface.wording:
        binding = with_texts(binding, submission.assembly)
    return Runnable(submission.program, binding, behaviour.cpu_millis_for(submission.question), shares_runs=True)


def _checked(submission: Compiled) -> Attempt:
    for check in CHECKS_BEFORE_DESIGN:
        check(submission)
    runnable = bound(submission)
    for check in CHECKS_BEFORE_RUNNING:
        check(submission)
    attempt = behaviour.run_the_plan(submission, runnable)
    for later_check in CHECKS_AFTER_THE_PLAN if submission.question.plan else (bans.check,):
        later_check(attempt)
    return attempt


def _graded(submission: Submission) -> _Graded:
    try:
        submission = compiled(submission)
        attempt = _checked(submission)
    except Rejection as rejection:
        remains = _what_can_run(submission, rejection)
        parts = _parts(submission, rejection, remains)
        credit = rejection.credit
        if parts and credit != FOR_A_SLIP:
            credit = credit_for_parts(parts).less_a_slip() if credit.counts_a_slip else credit_for_parts(parts)
        tests = tuple(parts_for_tests(submission, remains.runnable)) if remains else ()
        if tests:
            credit = credit_with_tests(credit if submission.question.plan else None, tests)
        result = _marked(submission, rejection, credit, (*parts, *tests))
        return _Graded(submission, result, rejection if isinstance(rejection, FailedCall) else None)
    result, tests = _correct(attempt), tuple(parts_for_tests(attempt, attempt.runnable, is_otherwise_right=True))
    if not (failed := [each for each in tests if each.status != "passed"]):
        return _Graded(attempt, result.model_copy(update={"parts": (*result.parts, *tests)}) if tests else result)
    shown = min(failed, key=lambda each: each.name.startswith("hidden "))
    credit = credit_with_tests(Credit(1, "") if attempt.question.plan else None, tests)
    rejection_by_a_test = Rejection("incorrect", shown.message, line=shown.line)
    return _Graded(attempt, _marked(attempt, rejection_by_a_test, credit, (*result.parts, *tests)))


def _marked(submission: Submission, rejection: Rejection, credit: Credit, parts: tuple[Part, ...]) -> Result:
    # It stays below any right answer, whatever findings that has.
    score = round(credit.score * (1 - sum(submission.question.bank.weights.values())), 3)
    message = rejection.message + f"\nIt earns partial credit, because {credit.reason}." * bool(score)
    marks = {"score": score, "message": message, "parts": parts, "findings": tuple(submission.findings)}
    return rejection.result(submission.language.name).model_copy(update=marks)


def _correct(attempt: Attempt) -> Result:
    weights, shapes = attempt.question.bank.weights, members.parts_of(attempt.question.interface).values()
    parts = tuple(Part(name=each.name, status="passed", score=1, weight=each.weight) for each in shapes)
    return Result(
        language=attempt.language.name,
        verdict="correct",
        score=round(1.0 - sum(weights.get(check, 0) for check in {each.check for each in attempt.findings}), 3),
        message=f"Your code behaves like the solution on every test{' that it finished' if attempt.excused else ''}.",
        findings=tuple(attempt.findings),
        parts=parts if len(parts) > 1 and attempt.question.plan else (),
    )


def _what_can_run(submission: Submission, rejection: Rejection) -> _Remains | None:
    """Of one that is rejected. With a wrong design, that is whichever members it has, if they may earn anything."""
    if isinstance(rejection, FailedCall):
        return _Remains(rejection.attempt.runnable, {})
    has_parts = len(members.parts_of(submission.question.interface)) > 1
    if not (has_parts and rejection.verdict == "design_error" and isinstance(submission, Compiled)):
        return None
    if not (salvage := members.salvage(submission, rejection.message)):
        return None
    try:
        for check in CHECKS_BEFORE_RUNNING:
            check(replace(submission, findings=[]))
    except Rejection:
        return None
    return _Remains(_runnable(submission, salvage.binding), salvage.missing)


def _parts(submission: Submission, rejection: Rejection, found: _Remains | None) -> tuple[Part, ...]:
    question = submission.question
    if (
        not (found and question.plan and isinstance(submission, Compiled))
        or len(members.parts_of(question.interface)) < 2
    ):
        return ()
    from questioner.engine.grading.parts.marking import Marking  # A right answer need not wait for the repairs to load.

    if isinstance(rejection, FailedCall):
        return Marking(rejection.attempt, found.runnable, {}).parts(rejection)
    parts = Marking(submission, found.runnable, found.missing).parts()
    design = Part(name="design", status="failed", score=0, message=rejection.message, line=rejection.line)
    return parts if found.missing else (*parts, design)
