"""`questioner regrade`."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

import questioner
from questioner.cli.homework import sandbox_options
from questioner.cli.terminal import Exit, gauge, inert, json_option, say, say_json
from questioner.course.options import FORMAT_TITLES, Format, Repeated
from questioner.course.wording import counted, listed

if TYPE_CHECKING:
    from questioner.course.regrading.summary import Regrade

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("question", type=_EXISTING)
@click.argument("submissions", type=_EXISTING)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="Where results are kept.")
@click.option("--format", type=click.Choice(get_args(Format)), help="What SUBMISSIONS is.  [default: recognise it]")
@click.option(
    "--repeated",
    type=click.Choice(get_args(Repeated)),
    help="Which of a student's several entries goes in canvas.csv.  [default: none, if their scores differ]",
)
@click.option("--workers", type=click.IntRange(min=1), help="Submissions to grade at once.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--against", type=_EXISTING, help="The --out of an earlier run.  [default: the run before, in this one]")
@click.option("--title", help="The assignment's name in Canvas.  [default: its title or slug]")
@click.option(
    "--points", type=click.FloatRange(min=0, max=1e6), help="Full marks.  [default: the assignment's, or 100]"
)
@click.option("--hint", is_flag=True, help="Also look for the line to change in each wrong answer. It takes longer.")
@click.option("--worksheet", type=_EXISTING, help="Moodle's grading worksheet, to fill in as moodle.csv.")
@click.option("--similarity", is_flag=True, help="Also write the hand-ins as JPlag and Dolos read them.")
@sandbox_options
@json_option
def regrade(question: Path, submissions: Path, out: Path, as_json: bool, **options: Any) -> Exit:
    """Grade a whole class. Running it again resumes.

    QUESTION is an assignment.toml, a built question, a folder of them, a question's source, or a homework. SUBMISSIONS
    is a folder with a file, folder or archive for each student, a download from an LMS, or JSON Lines.
    """
    with gauge("grading") as update:
        done = questioner.regrade(question, submissions, out, progress=lambda n: update(completed=n), **options)
    if as_json:
        say_json({**done._asdict(), "disputes": [each._asdict() for each in done.disputes], "out": str(out)})
    else:
        say("\n".join(map(inert, _summary(done, out))))
    return Exit.FAILED if done.ungraded or done.conflicts or done.unmatched else Exit.PASSED


def _summary(done: Regrade, out: Path) -> list[str]:
    counts = done.verdicts - Counter(design_error=done.unanswered) + Counter(not_handed_in=done.unanswered)
    verdicts = ", ".join(f"{count:,} {verdict.replace('_', ' ')}" for verdict, count in counts.most_common())
    changes = "" if done.gone is None else f", {counted(done.changed, 'grade')} changed"
    lines = [
        f"Read as {FORMAT_TITLES[done.format]}.",
        f"{counted(done.verdicts.total(), 'submission')}: {verdicts}",
        f"{done.graded:,} graded now{changes}. See {out / 'report.html'}",
        *([f"In the earlier run, and not in this one: {listed(done.gone)}."] if done.gone else []),
        *done.unmatched,
        *done.notes,
    ]
    if done.ungraded:
        lines.append(f"Work by {listed(done.ungraded)} has no score. {out / 'grades.csv'} says why.")
    if done.conflicts:
        lines.append(
            f"{out / 'canvas.csv'} has no grade for {listed(done.conflicts)}: several entries have different scores. "
            "Keep one entry for each student, or pass --repeated last or --repeated best."
        )
    for dispute in done.disputes:
        lines += [
            f"Disputed in {dispute.question}: {dispute.message}",
            *(f"    {call}" for call in dispute.calls.split("\n")),
            f"  Solution: {dispute.expected}",
            f"  Students: {dispute.actual}",
            f"  They are {listed(dispute.ids)}.",
        ]
        if dispute.constraint:
            lines.append("  If you did not mean to test those, add this to the description, then build and regrade:")
            lines.append(f"    Constraints: {dispute.constraint}")
    return lines
