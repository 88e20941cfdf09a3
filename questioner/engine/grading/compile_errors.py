"""Words a compiler's errors for the student."""

import re
import textwrap
from collections.abc import Sequence

from mutators.syntax import MAX_NESTING, TOO_COMPLEX, Fault
from questioner.engine.feedback.transcript import clipped
from questioner.engine.grading.rejection import Rejection
from questioner.engine.languages.frontend import Frontend
from questioner.engine.languages.submission import Assembly
from questioner.model.results import CompilerError

_MOST_SHOWN = 3


def too_complex() -> Rejection:
    message = f"The compiler cannot take this code: it is nested more than {MAX_NESTING} deep, or is too intricate."
    return Rejection("limit_exceeded", message, rule="nesting")


def too_large() -> Rejection:
    return Rejection("limit_exceeded", "One of your methods is too large to grade. Split it up.", rule="size")


def rejection(faults: Sequence[Fault], assembly: Assembly, language: Frontend) -> Rejection:
    if faults[0].code == TOO_COMPLEX:
        return too_complex()
    # Later errors on a line mostly follow from its first.
    by_line: dict[tuple[str | None, int], Fault] = {}
    for fault in faults:
        by_line.setdefault((fault.file, fault.line), fault)
    firsts = list(by_line.values())
    parts = [_explained(fault, assembly, language) for fault in firsts[:_MOST_SHOWN]]
    if len(firsts) > _MOST_SHOWN:
        parts.append("There are more errors. Fix these first, since they may be the cause.")
    parts += _about_given_classes(firsts, assembly)
    place = assembly.place(firsts[0].file, firsts[0].line)
    errors = tuple(
        CompilerError(line=at.line, file=at.file, message=clipped(fault.message, 600))
        for fault in firsts
        if (at := assembly.place(fault.file, fault.line))
    )
    message = "\n".join(["Your code does not compile.", *parts])
    return Rejection("compile_error", message, line=place and place.line, errors=errors)


def _about_given_classes(faults: Sequence[Fault], assembly: Assembly) -> list[str]:
    """A student who has added to a given class would look in vain for what is missing."""
    named = {word for fault in faults for word in re.findall(r"\w+", fault.message)}
    copies = sorted(assembly.replaced & named)
    return [f"The question supplies {name}, so your own version of it is not used." for name in copies]


def _explained(fault: Fault, assembly: Assembly, language: Frontend) -> str:
    place = assembly.place(fault.file, fault.line)
    first, *rest = clipped(fault.message, 600).split("\n")
    details = [" ".join(line.split()) for line in rest if not line.lstrip().startswith("location:")]
    lines = [*details, *([f"> {clipped(place.code)}"] if place else []), *filter(None, [language.advice(fault)])]
    where = f"On {place}" if place else "In the code around yours"
    return "\n".join([f"{where}: {first}", *(textwrap.indent(line, "    ") for line in lines)])
