"""Grades the author's own solutions, and takes from them the measures that submissions are held to."""

from questioner.engine.authoring.source_file import SourceFile
from questioner.engine.authoring.tracks import solutions_in
from questioner.engine.building import remedies
from questioner.engine.building.context import BuildContext
from questioner.engine.building.outside import Outside
from questioner.engine.building.recursion import required_depths
from questioner.engine.grading import stages
from questioner.engine.grading.attempt import Attempt
from questioner.engine.grading.library import classes_used
from questioner.model.languages import LanguageName
from questioner.model.question import Measures


def measure_solutions(context: BuildContext, outside: Outside) -> None:
    tracks = {
        name: track.model_copy(update={"measures": _measures(context, name, outside)})
        for name, track in context.question.tracks.items()
    }
    context.revise(tracks=tracks)


def note_untaken_branches(context: BuildContext, covered: int, outside: Outside) -> None:
    if context.untaken_branches(covered):
        covered |= outside.branches
    for line in sorted({line for line, untaken in context.untaken_branches(covered) if untaken == 1}):
        context.note("coverage", "A condition on this line comes out the same way in every test.", line)


def _measures(context: BuildContext, name: LanguageName, outside: Outside) -> Measures:
    files = solutions_in(context.authored, name)
    texts = context.question.tracks[name].solutions
    attempts = [_graded(context, file, text) for file, text in zip(files, texts, strict=True)]
    if name == context.question.language:
        _require_no_dead_lines(context, attempts[0], outside)
    return Measures(
        complexity=attempts[0].complexity,
        source_lines=attempts[0].source_lines,
        size=max(attempt.program.facts.size for attempt in attempts),
        executed_lines=max(attempt.replay.lines for attempt in attempts),
        dead_lines=max(len(attempts[0].dead_lines), len(files[0].comment_lines("dead code"))),
        reached=tuple(_reached(attempts[0])),
        unreached=tuple(place.line for place in attempts[0].dead_lines),
        recursion_depths=required_depths(context, name, attempts),
        library=tuple(sorted({used for attempt in attempts for used in classes_used(attempt.program.facts)})),
    )


def _reached(attempt: Attempt) -> list[int]:
    unreached = {line.line for line in attempt.replay.coverage.unreached}
    lines = (line for line in attempt.program.written_lines if line.line not in unreached)
    return [place.line for line in lines if (place := attempt.assembly.place(line.file, line.line))]


def _graded(context: BuildContext, file: SourceFile, text: str) -> Attempt:
    attempt = Attempt(context.loaded, file.language, {"": text})
    if (result := stages.judge(attempt)).verdict != "correct":
        message = f"Handed in by a student, this solution would get the verdict {result.verdict}:\n{result.message}"
        raise file.problem("solution", message, line=result.line)
    for finding in result.findings[:1]:
        message = f"Handed in by a student, this solution would get a {finding.check} finding: {finding.message}"
        context.authored.notes.append(file.remark("solution", message, line=finding.line))
    return attempt


def _require_no_dead_lines(context: BuildContext, reference: Attempt, outside: Outside) -> None:
    """As upstream's, a comment that is not on a dead line still allows for one."""
    file = context.control
    marked = {file.tree.line_of(comment.start) for comment in file.comment_lines("dead code")}
    unexplained = []
    for place in reference.dead_lines:
        if place.line in marked or not outside.explains(place.line):
            unexplained.append(place)
        else:
            context.note(
                "dead_code", f"No tested input runs this line, which is there for others:\n    {place.code}", place.line
            )
    if len(unexplained) > len(marked):
        first, *others = (place for place in unexplained if place.line not in marked)
        more = f"The same holds for line {', '.join(str(place.line) for place in others)}.\n" if others else ""
        message = (
            f"No input was found that runs this line:\n    {first.code}\n{more}"
            f"If none can, remove it, or end it with the comment `{context.terms.comment} dead code`.\n"
            f"If one can, {remedies.for_missing_input(context, first.line)}"
        )
        context.problems.append(file.remark("dead_code", message, line=first.line))
