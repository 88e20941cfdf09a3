"""Tells a student which of their top-level statements were not run."""

from collections.abc import Sequence

from questioner.engine.languages.submission import NotRun

_MOST_NAMED = 6


def about_lines(statements: Sequence[NotRun]) -> str:
    by_fault: dict[str | None, list[str]] = {}
    for file, line, fault in dict.fromkeys(statements):
        by_fault.setdefault(fault, []).append(f"{line} of {file}" if file else str(line))
    return " ".join(_sentence(fault, lines) for fault, lines in by_fault.items())


def _sentence(fault: str | None, lines: Sequence[str]) -> str:
    *first, last = lines if len(lines) <= _MOST_NAMED else [*lines[: _MOST_NAMED - 1], "some more"]
    subject = f"Lines {', '.join(first)} and {last} were" if first else f"Line {last} was"
    if fault is None:
        return f"{subject} not run, since this question has no need of {'them' if first else 'it'}."
    return f"{subject} not run, since {'each' if first else 'it'} {fault}."
