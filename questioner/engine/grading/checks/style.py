"""The stage that runs Checkstyle or ktlint, where the question asks for it."""

from questioner.engine.feedback.transcript import clipped
from questioner.engine.grading.attempt import Submission
from questioner.model.results import Finding

_MOST_FINDINGS = 10


def check(submission: Submission) -> None:
    rules, linter = submission.question.rules, submission.language.linter
    if linter not in rules.linters:
        return
    found = [
        (unit, violation)
        for unit in submission.assembly.units
        for violation in submission.language.style_violations(unit)
        if violation.code not in rules.waived_style
    ]
    for unit, violation in found[:_MOST_FINDINGS]:
        where = f" in {unit.label}" if unit.label else ""
        submission.findings.append(
            Finding(
                check="style",
                message=f"{clipped(violation.message).rstrip('.')}{where}.",
                line=violation.line,
                hint=f"This is {linter}'s rule {violation.code}.",
                actual=len(found),
                reference=0,
            )
        )
