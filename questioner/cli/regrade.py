"""`questioner regrade`."""

from pathlib import Path
from typing import Any

import click

from questioner.cli.homework import sandbox_of, sandbox_options
from questioner.cli.terminal import Exit, counted, gauge, inert, json_option, say, say_json

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("question", type=_EXISTING)
@click.argument("submissions", type=_EXISTING)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="Where results are kept.")
@click.option("--workers", type=click.IntRange(min=1), help="Submissions to grade at once.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--against", type=_EXISTING, help="The --out of an earlier run.  [default: the run before, in this one]")
@click.option("--title", help="The assignment's name in Canvas.  [default: the question's slug]")
@click.option(
    "--points", type=click.FloatRange(min=0, max=1e6), default=100, show_default=True, help="Full marks in Canvas."
)
@sandbox_options
@json_option
def regrade(
    question: Path,
    submissions: Path,
    out: Path,
    toolchains: tuple[Path, ...],
    max_timeout: float,
    as_json: bool,
    **options: Any,
) -> Exit:
    """Grade a whole class. Running it again resumes.

    QUESTION is a built question, a folder of them, a question's source, or a homework. SUBMISSIONS is a folder with a
    file or folder for each student, an export of Canvas, Moodle or Gradescope, or JSON Lines.
    """
    from questioner.regrading import job

    with gauge("grading") as shown:
        sandbox = sandbox_of(toolchains, max_timeout)
        done = job.regrade(
            question, submissions, out, sandbox=sandbox, progress=lambda n: shown.update(completed=n), **options
        )
    if as_json:
        say_json({**done._asdict(), "out": str(out)})
    else:
        verdicts = ", ".join(f"{count:,} {verdict.replace('_', ' ')}" for verdict, count in done.verdicts.most_common())
        say(f"{counted(done.verdicts.total(), 'submission')}: {verdicts}")
        say(inert(f"{done.graded:,} graded now, {counted(done.changed, 'grade')} changed. See {out / 'report.html'}"))
        if done.verdicts["error"]:
            say(inert(f"Those with the verdict error have no score. {out / 'grades.csv'} says why."))
    return Exit.FAILED if done.verdicts["error"] else Exit.PASSED
