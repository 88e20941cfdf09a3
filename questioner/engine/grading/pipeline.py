"""Grading is these stages, in order. Each either passes the attempt on or rejects it."""

from collections.abc import Callable, Mapping

from questioner.engine.execution.replay import Runnable
from questioner.engine.execution.runtime import CompileError
from questioner.engine.grading import compile_errors
from questioner.engine.grading.attempt import Attempt, Rejection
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
from questioner.engine.grading.scores import score_of_parts
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.submission import AssemblySpec, Unparsable, WrongShape
from questioner.engine.loaded_question import LoadedQuestion
from questioner.model.languages import LanguageName
from questioner.model.results import Part, Result


def assemble(attempt: Attempt, spec: AssemblySpec | None = None) -> None:
    question, language = attempt.question, attempt.language
    if question.tracks[question.language].template.before and language.name not in question.tracks:
        raise Rejection("compile_error", f"This question can be answered only in {question.language.title()}.")
    try:
        spec = spec or attempt.programs.for_students.spec(language.name)
        attempt.assembly = language.assemble(attempt.files, spec._replace(runs_trials=attempt.runs_trials))
    except Unparsable as error:
        raise compile_errors.rejection(error.faults, error.assembly, language) from None
    except WrongShape as error:
        raise Rejection("design_error", str(error)) from None
    if not any(unit.code for unit in attempt.assembly.units):
        raise Rejection("compile_error", "There is no code in what you handed in.")


def compile_(attempt: Attempt) -> None:
    try:
        attempt.program = attempt.programs.for_students.runtime.compile(attempt.assembly.sources)
    except CompileError as error:
        raise compile_errors.rejection(error.faults, attempt.assembly, attempt.language) from None
    if not attempt.program.is_measurable():
        raise too_large()


def too_large() -> Rejection:
    return Rejection("limit_exceeded", "One of your methods is too large to grade. Split it up.", rule="size")


def check_design(attempt: Attempt) -> None:
    try:
        binding = attempt.language.bind(
            attempt.question.interface, attempt.question.kind, attempt.program.facts, attempt.assembly
        )
    except WrongShape as error:
        place = attempt.assembly.place(error.file, error.line)
        raise Rejection("design_error", str(error), line=place and place.line) from None
    attempt.runnable = Runnable(attempt.program, binding, behaviour.cpu_millis_for(attempt.question))


STAGES: tuple[Callable[[Attempt], None], ...] = (
    assemble,
    compile_,
    style.check,
    library.check,
    check_design,
    ceilings.check,
    features.check,
    behaviour.check,
    behaviour.probe_afresh,
    behaviour.probe,
    recursion.check,
    bans.check,
    growth.check,
    findings.collect,
    unspecified.check,
)


def grade(
    loaded: LoadedQuestion, language: LanguageName, files: Mapping[str, str], *, wants_hint: bool = False
) -> Result:
    attempt = Attempt(loaded, frontend_for(language), files)
    result = _with_parts(attempt, judge(attempt))
    if result.verdict != "correct" and attempt.assembly.has_trials:  # They may be setup after all.
        as_imported = Attempt(loaded, attempt.language, files, runs_trials=True)
        if ((other := _with_parts(as_imported, judge(as_imported))).score or 0) > (result.score or 0):
            attempt, result = as_imported, other
    if attempt.assembly.not_run and (attempt.failure or result.verdict == "correct"):
        result = result.model_copy(update={"message": f"{result.message}\n{about_lines(attempt.assembly.not_run)}"})
    if wants_hint and loaded.question.bank.hints:
        from questioner.engine.grading.hints.hinting import hint_for

        result = result.model_copy(update={"hint": hint_for(attempt)})
    return result


def judge(attempt: Attempt) -> Result:
    name, weights = attempt.language.name, attempt.question.bank.weights
    try:
        for stage in STAGES:
            stage(attempt)
    except Rejection as rejection:
        details = {"findings": tuple(attempt.findings), **rejection.details}
        details["score"] = _below_any_right_answer(attempt, details.get("score", 0.0))
        return Result(language=name, verdict=rejection.verdict, message=str(rejection), **details)
    message = f"Your code behaves like the solution on every test{' that it finished' if attempt.excused else ''}."
    score = round(1.0 - sum(weights.get(check, 0) for check in {finding.check for finding in attempt.findings}), 3)
    return Result(language=name, verdict="correct", score=score, message=message, findings=tuple(attempt.findings))


def _below_any_right_answer(attempt: Attempt, score: float) -> float:
    return round(score * (1 - sum(attempt.question.bank.weights.values())), 3)


def _with_parts(attempt: Attempt, result: Result) -> Result:
    shapes = members.parts_of(attempt.question.interface).values()
    if len(shapes) < 2:
        return result
    if result.verdict == "correct":
        parts = tuple(Part(name=each.name, status="passed", score=1, weight=each.weight) for each in shapes)
        return result.model_copy(update={"parts": parts})
    if attempt.failure:
        parts = _marked(attempt, {})
    elif not (result.verdict == "design_error" and (parts := _what_is_there(attempt, result))):
        return result
    return result.model_copy(update={"parts": parts, "score": _below_any_right_answer(attempt, score_of_parts(parts))})


def _what_is_there(attempt: Attempt, result: Result) -> tuple[Part, ...]:
    """The parts of a submission whose design is wrong. If none is missing, the design is one more."""
    salvage = members.salvage(attempt, result.message) if hasattr(attempt, "program") else None
    if salvage is None:
        return ()
    attempt.runnable = Runnable(attempt.program, salvage.binding, behaviour.cpu_millis_for(attempt.question))
    try:
        ceilings.check(attempt)
        features.check(attempt)
    except Rejection:
        return ()
    design = Part(name="design", status="failed", score=0, message=result.message, line=result.line)
    return (*_marked(attempt, salvage.missing), *(() if salvage.missing else (design,)))


def _marked(attempt: Attempt, missing: Mapping[str, WrongShape]) -> tuple[Part, ...]:
    from questioner.engine.grading.parts.marking import Marking  # A right answer need not wait for the repairs to load.

    return Marking(attempt, missing).parts()
