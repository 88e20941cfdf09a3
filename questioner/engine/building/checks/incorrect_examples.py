"""Checks that each `@Incorrect` example and starter fails, and for the reason that it states."""

from collections.abc import Callable, Iterator

from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.authoring.tracks import reason_of
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants import remedies
from questioner.engine.grading import pipeline
from questioner.model.results import Remark, Result

Expectation = Callable[[Result], bool]

_RUNAWAYS = ("lines", "depth", "memory", "output", "time")


def _finding(check: str, *hard_limits: str) -> Expectation:
    """An example that is too wasteful for the soft limit to be reached is no less wasteful."""
    return lambda result: result.rule in hard_limits or any(finding.check == check for finding in result.findings)


REASONS: dict[str, Expectation] = {
    "test": lambda result: result.verdict == "incorrect" or result.rule in _RUNAWAYS,
    "compile": lambda result: result.verdict == "compile_error",
    "design": lambda result: result.verdict in ("design_error", "forbidden") or result.rule in _RUNAWAYS,
    "timeout": lambda result: result.verdict != "correct",
    "linecount": _finding("executed_lines", "lines", "time"),
    "toolong": _finding("source_lines", "source_lines"),
    "deadcode": _finding("dead_code"),
    "memorylimit": _finding("allocation", "memory"),
    "complexity": _finding("complexity", "complexity"),
    "extraoutput": _finding("extra_output", "output"),
    "recursion": lambda result: result.rule == "recursion",
    "memoization": lambda result: result.rule == "complexity",
    "classsize": _finding("class_size", "size"),
    "features": lambda result: result.rule == "features",
    "checkstyle": _finding("style"),
    "ktlint": _finding("style"),
    "ruff": _finding("style"),
}


def misfit_examples(draft: Draft) -> Iterator[Remark]:
    authored = draft.authored
    for file in authored.variants:
        if (reason := reason_of(file)) is None:
            continue
        if reason not in REASONS:
            message = f"There is no reason `{reason}`. Use one of: {', '.join(REASONS)}."
            yield file.remark("example", message, file.annotations["Incorrect"].node)
        elif file.language.name in draft.question.tracks:
            text = authored.cleaned(file).handed_in(authored.kind)
            result = pipeline.grade(draft.loaded, file.language.name, {"": text})
            if not REASONS[reason](result):
                message = _miss(draft, file, reason, result)
                yield file.remark("example", message, file.subject, line=result.line)


def _miss(draft: Draft, file: SourceFile, reason: str, result: Result) -> str:
    if result.verdict != "correct":
        return (
            f"This example is meant to fail for the reason `{reason}`, but gets the verdict {result.verdict}:\n"
            f'{result.message}\nFix it, or state its reason with {draft.terms.incorrect}(reason = "...").'
        )
    if reason in ("test", "timeout"):
        return (
            "No input was found that tells this example from the solution. "
            f"If it is right, mark it {draft.terms.also_correct}.\n"
            f"If it is wrong, {remedies.for_missing_input(draft, 0)}"
        )
    found = "".join(f"\n    {finding.message}" for finding in result.findings) or " none."
    return f"This example is meant to fail for the reason `{reason}`, but passes that check. Its findings:{found}"
