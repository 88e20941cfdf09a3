"""`questioner export`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from questioner.cli.terminal import Exit, inert, say
from questioner.model.errors import QuestionerError

if TYPE_CHECKING:
    from questioner.model.languages import LanguageName

_question_argument = click.argument("path", metavar="QUESTION", type=click.Path(exists=True, path_type=Path))


@click.group()
def export() -> None:
    """Package a question for the platform that a course uses. Packages hold the solution."""


@export.command()
@_question_argument
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="[default: build/gradescope/<slug>.zip]")
@click.option(
    "--points", type=click.FloatRange(0, 1e6, min_open=True), help="Full marks.  [default: the autograder's points]"
)
def gradescope(path: Path, out: Path | None, points: float | None) -> Exit:
    """Write the autograder zip for a question or a homework."""
    from slugify import slugify

    from questioner.course.exports.exporting import export_gradescope
    from questioner.course.regrading.job import open_assignments
    from questioner.homework import Sandbox

    assignment, *others = open_assignments(path, Sandbox()).values()
    if others:
        raise QuestionerError(f"{path} holds {len(others) + 1} questions. Name one.")
    out = out or Path("build", "gradescope", f"{slugify(assignment.slug) or 'homework'}.zip")
    export_gradescope(assignment, out, points)
    say(inert(f"Wrote {out}. Upload it under Configure Autograder."))
    return Exit.PASSED


@export.command()
@_question_argument
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="[default: build/prairielearn/<slug>]")
@click.option("--image", default="your-course/questioner", show_default=True, help="Where you will push image/.")
@click.option("--language", type=click.Choice(["java", "kotlin", "python"]), help="[default: the control class's]")
def prairielearn(path: Path, out: Path | None, image: str, language: LanguageName | None) -> Exit:
    """Write a question's folder, and the image that grades it."""
    from questioner.cli.grade import open_question
    from questioner.course.exports.exporting import export_prairielearn

    question = open_question(path)
    out = out or Path("build", "prairielearn", question.slug)
    export_prairielearn(question, out, image, language)
    build = shlex.join(["docker", "build", "--platform", "linux/amd64", "--tag", image, str(out / "image")])
    say(inert(f"Wrote {out}. Build the image and push it. The rest goes in your course.\n  {build}"))
    return Exit.PASSED
