"""Results and build reports, laid out for a terminal."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from questioner.cli.terminal import inert, styled
from questioner.course.wording import counted, listed

if TYPE_CHECKING:
    from questioner.model.audits import AuditFinding
    from questioner.model.results import BuildReport, Doubt, Remark, Result, Shares

_PART_COLOURS = {"passed": "green", "failed": "red", "missing": "red", "untested": "yellow"}
_DIFF_COLOURS = {"    - ": "red", "    + ": "green"}


def build_report(report: BuildReport) -> str:
    mark = styled("built ", fg="green", bold=True) if report.ok else styled("FAILED", fg="red", bold=True)
    remarks = [remark_text(each, "problem", "red") for each in report.problems]
    remarks += [doubt_text(each, "doubt") for each in report.doubts]
    if report.doubts:
        more = {0: "", 1: " There is 1 more."}.get(report.more_doubts, f" There are {report.more_doubts} more.")
        remarks.append(f"  Inputs in doubt cost no marks. `questioner review` settles them.{more}")
    remarks += [remark_text(each, "note", "yellow") for each in report.notes]
    heading = f"{mark} {styled(report.question, bold=True)}{_figures(report)}"
    inputs = [f"  {styled('inputs', fg='cyan')} {inert(sentence)}" for sentence in report.domain]
    return "\n".join([heading, *_shares(report.students), *_author_tests(report), *inputs, *remarks])


def _shares(shares: Shares | None) -> list[str]:
    if shares is None:
        return []
    written, given, hidden = (
        ", ".join(map("`{}`".format, each)) for each in (shares.written, shares.given, shares.hidden)
    )
    sentence = f"write {written or 'statements'}, and are given {given or 'no code'}."
    if hidden:
        sentence += f" They cannot use {hidden}, which the description does not name."
    return [f"  {styled('students', fg='cyan')} {inert(sentence)}"]


def _author_tests(report: BuildReport) -> list[str]:
    if (own := report.author_tests) is None:
        return []
    sentence = f"Your own {counted(own.total, 'test')} would kill {own.mutants_killed} of the mutants."
    return [f"  {styled('tests', fg='cyan')} {sentence}"]


def _figures(report: BuildReport) -> str:
    if not report.iterations:
        return ""
    counts = report.mutants.model_dump(exclude={"total"})
    fates = ", ".join(f"{count} {fate.replace('_', ' ')}" for fate, count in counts.items() if count)
    return (
        f": {counted(report.mutants.total, 'mutant')}{f' ({fates})' if fates else ''}, "
        f"{counted(report.iterations_needed, 'iteration')} needed, {report.iterations:,} in the plan"
    )


def doubt_text(doubt: Doubt, label: str) -> str:
    question, _, outcome = doubt.message.partition("? ")
    lines = [f"{question}? {doubt.reason}", *(f"    {call}" for call in doubt.example.split("\n")), outcome]
    return "\n".join([f"  {styled(label, fg='yellow')} {inert(doubt.id)}", *(f"    {inert(line)}" for line in lines)])


def finding_text(finding: AuditFinding) -> str:
    lines = [finding.message, *(f"    {call}" for call in finding.example.split("\n") if call)]
    for side in finding.sides:
        who = listed(["The solution"] * side.has_solution + list(side.ids))
        lines.append(f"{who}: {side.behaviour}")
    lines += finding.remedy.split("\n")
    heading = f"  {styled(finding.kind.replace('_', ' '), fg='yellow')} {inert(finding.id)}"
    return "\n".join([heading, *(f"    {inert(line)}" for line in lines)])


def remark_text(remark: Remark, label: str, colour: str) -> str:
    place = ":".join(str(part) for part in (remark.file, remark.line) if part)
    lines = [
        styled(line, fg=_DIFF_COLOURS[line[:6]]) if line[:6] in _DIFF_COLOURS else inert(line)
        for line in remark.message.split("\n")
    ]
    return "\n".join([f"  {styled(label, fg=colour)} {inert(place)}", *(f"    {line}" for line in lines)])


def grade_result(name: str, result: Result) -> str:
    verdict = styled(result.verdict.replace("_", " "), fg="green" if result.verdict == "correct" else "red", bold=True)
    score = f" (score {result.score:g})" if result.score and result.score < 1 else ""
    lines = [f"{styled(name, bold=True)}: {verdict}{score}", textwrap.indent(inert(result.message), "  ")]
    if result.hint:
        lines.append(f"  {styled('hint', fg='cyan')}: {inert(str(result.hint))}")
    for part in result.parts if result.verdict != "correct" else ():
        lines.append(f"  {styled(part.status.ljust(8), fg=_PART_COLOURS[part.status])} {inert(part.name)}")
        if part.message and part.message not in result.message:
            lines.append(textwrap.indent(inert(part.message), " " * 11))
    for finding in result.findings:
        label, _, advice = str(finding).partition(": ")
        lines.append(f"  {styled(label, fg='yellow')}: {inert(advice)}")
    return "\n".join(lines)
