"""What is written into a question when its author accepts a finding."""

from collections.abc import Sequence

from questioner.banks.builder import Build
from questioner.model.audits import AuditFinding
from questioner.model.errors import QuestionerError
from questioner.model.languages import SUFFIXES
from questioner.model.question import ONLY_INPUTS, loads
from questioner.model.results import FilterSkeleton, Waiver, filled_in


def edits_for(findings: Sequence[AuditFinding], build: Build) -> tuple[list[Waiver], list[FilterSkeleton]]:
    """Places come from today's build, since the file may have changed since the audit. Raises QuestionerError."""
    doubts = {each.id: each for each in build.doubts}
    promises = {each.filter.promise: each.filter for each in build.report.problems if each.filter}
    sources = loads(build.stored, build.report.question).sources if build.stored else None
    waivers, conditions = [], []
    for finding in findings:
        if finding.kind == "settled" and finding.id in doubts:
            waivers.append(doubts[finding.id].settled("count"))
        elif finding.condition and finding.promise in promises:
            conditions.append((promises[finding.promise], finding.condition))
        elif finding.constraint and sources:
            waivers.append(
                Waiver(name=f"{ONLY_INPUTS} {finding.constraint}", line=sources.description_line, above=True)
            )
        else:
            raise QuestionerError(
                f"`{finding.id}` does not fit the question as it builds now, so nothing was written. "
                "Accept any precondition first, or run the audit again."
            )
    return waivers, filled_in(conditions, SUFFIXES[build.control.suffix.lower()])
