"""Grades the author's own solutions, and takes from them the measures that submissions are held to."""

from collections.abc import Iterator, Sequence

from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.building.checks.recursion import required_depths
from questioner.engine.building.draft import Draft
from questioner.engine.building.mutants import remedies
from questioner.engine.building.mutants.excluded_inputs import Outside
from questioner.engine.grading import pipeline
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.checks.library import classes_used
from questioner.engine.grading.rejection import Rejection
from questioner.model.question import Measures
from questioner.model.results import Finding, Remark


def measured(draft: Draft, outside: Outside | None) -> Draft:
    """A question that has no plan has nothing `outside` it either, and no rules that only a plan could check."""
    tracks = dict(draft.question.tracks)
    for name, track in tracks.items():
        files = draft.authored.solutions_in(name)
        attempts = [_graded(draft, file, text) for file, text in zip(files, track.solutions, strict=True)]
        for file, attempt in zip(files, attempts, strict=True):
            draft = draft.noting(*(_about_a_finding(file, each) for each in attempt.findings[:1]))
        if name == draft.question.language and outside:
            draft = _with_dead_lines_told(draft, attempts[0], outside)
        depths, notes = required_depths(draft, name, attempts) if outside else (0, [])
        tracks[name] = track.model_copy(update={"measures": _measures(attempts, files[0], depths)})
        draft = draft.noting(*notes)
    return draft.having(tracks=tracks)


def one_sided_conditions(draft: Draft, covered: int, outside: Outside) -> Iterator[Remark]:
    if draft.untaken_branches(covered):
        covered |= outside.branches
    for line in sorted({line for line, untaken in draft.untaken_branches(covered) if untaken == 1}):
        yield draft.remark("coverage", "A condition on this line comes out the same way in every test.", line)


def _measures(attempts: Sequence[Attempt], reference: SourceFile, recursion_depths: int) -> Measures:
    return Measures(
        complexity=attempts[0].measures.complexity,
        source_lines=attempts[0].measures.source_lines,
        size=max(attempt.program.facts.size for attempt in attempts),
        executed_lines=max(attempt.replay.lines for attempt in attempts),
        dead_lines=max(len(attempts[0].dead_lines), len(reference.comment_lines("dead code"))),
        reached=tuple(_reached(attempts[0])),
        unreached=tuple(place.line for place in attempts[0].dead_lines),
        recursion_depths=recursion_depths,
        library=tuple(sorted({used for attempt in attempts for used in classes_used(attempt.program.facts)})),
    )


def _reached(attempt: Attempt) -> list[int]:
    unreached = {line.line for line in attempt.replay.coverage.unreached}
    lines = (line for line in attempt.program.written_lines if line.line not in unreached)
    return [place.line for line in lines if (place := attempt.assembly.place(line.file, line.line))]


def _graded(draft: Draft, file: SourceFile, text: str) -> Attempt:
    try:
        return pipeline.accepted(draft.loaded, file.language.name, {"": text})
    except Rejection as rejection:
        message = f"Handed in by a student, this solution would get the verdict {rejection.verdict}:"
        raise file.problem("solution", f"{message}\n{rejection.message}", line=rejection.line) from None


def _about_a_finding(file: SourceFile, finding: Finding) -> Remark:
    message = f"Handed in by a student, this solution would get a {finding.check} finding: {finding.message}"
    return file.remark("solution", message, line=finding.line)


def _with_dead_lines_told(draft: Draft, reference: Attempt, outside: Outside) -> Draft:
    """As upstream's, a comment that is not on a dead line still allows for one."""
    file = draft.control
    marked = {file.tree.line_of(comment.start) for comment in file.comment_lines("dead code")}
    unexplained = []
    tested = {each.line for each in draft.question.mutants if each.status == "killed" and each.killed_at is None}
    for place in (each for each in reference.dead_lines if each.line not in tested):
        if place.line in marked or not outside.explains(place.line):
            unexplained.append(place)
        else:
            message = f"No tested input runs this line, which is there for others:\n    {place.code}"
            draft = draft.noting(draft.remark("dead_code", message, place.line))
    if len(unexplained) > len(marked):
        first, *others = (place for place in unexplained if place.line not in marked)
        more = f"The same holds for line {', '.join(str(place.line) for place in others)}.\n" if others else ""
        message = (
            f"No input was found that runs this line:\n    {first.code}\n{more}"
            f"If none can, remove it, or end it with the comment `{draft.terms.comment} dead code`.\n"
            f"If one can, {remedies.for_missing_input(draft, first.line)}"
        )
        return draft.failing(file.remark("dead_code", message, line=first.line))
    return draft
