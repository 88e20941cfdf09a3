"""The stage that runs Checkstyle or ktlint, where the question asks for it."""

from questioner.engine.feedback.transcript import clipped
from questioner.engine.grading.attempt import Attempt
from questioner.model.results import Finding

_MOST_FINDINGS = 10


def check(attempt: Attempt) -> None:
    rules, linter = attempt.question.rules, attempt.language.linter
    if linter not in rules.linters:
        return
    found = [
        (unit, violation)
        for unit in attempt.assembly.units
        for violation in attempt.language.style_violations(unit)
        if violation.code not in rules.waived_style
    ]
    for unit, violation in found[:_MOST_FINDINGS]:
        where = f" in {unit.label}" if unit.label else ""
        attempt.findings.append(
            Finding(
                check="style",
                message=f"{clipped(violation.message).rstrip('.')}{where}.",
                line=violation.line,
                hint=f"This is {linter}'s rule {violation.code}.",
                actual=len(found),
                reference=0,
            )
        )
