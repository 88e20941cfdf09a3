"""`questioner export`."""

import shlex
from pathlib import Path
from typing import get_args

import click

import questioner
from questioner.cli.grade import open_question
from questioner.cli.terminal import inert, say
from questioner.model.errors import QuestionerError
from questioner.model.languages import LanguageName

_question_argument = click.argument("path", metavar="QUESTION", type=click.Path(exists=True, path_type=Path))
_trust_option = click.option(
    "--trust-python", is_flag=True, help="Grade Python even where the platform cannot keep it from reading files."
)


@click.group()
def export() -> None:
    """Package a question for a platform, or for students. Only a starter holds no solution."""


@export.command()
@_question_argument
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="[default: build/gradescope/<slug>.zip]")
@click.option(
    "--points", type=click.FloatRange(0, 1e6, min_open=True), help="Full marks.  [default: the autograder's points]"
)
@_trust_option
def gradescope(path: Path, out: Path | None, points: float | None, trust_python: bool) -> None:
    """Write the autograder zip for a question, an assignment.toml or a homework."""
    from slugify import slugify

    from questioner.course.exports.exporting import export_gradescope
    from questioner.course.labs import open_lab

    lab = open_lab(path, questioner.Sandbox())
    if not lab.title:
        raise QuestionerError(
            f"{path} holds {len(lab.assignments)} questions. Name one, or list them in an assignment.toml."
        )
    out = out or Path("build", "gradescope", f"{slugify(lab.title) or 'homework'}.zip")
    export_gradescope(lab, out, points, trust_python=trust_python)
    say(inert(f"Wrote {out}. Upload it under Configure Autograder."))


@export.command()
@_question_argument
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="[default: build/prairielearn/<slug>]")
@click.option("--image", default="your-course/questioner", show_default=True, help="Where you will push image/.")
@click.option("--language", type=click.Choice(get_args(LanguageName)), help="[default: the control class's]")
@click.option("--upload", is_flag=True, help="Students upload any number of files, in place of typing in an editor.")
@_trust_option
def prairielearn(
    path: Path, out: Path | None, image: str, language: LanguageName | None, upload: bool, trust_python: bool
) -> None:
    """Write a question's folder, and the image that grades it. An assignment.toml gets a folder for each question."""
    from questioner.course.exports.exporting import export_prairielearn
    from questioner.course.labs import open_lab

    is_a_lab = path.suffix.lower() == ".toml"
    for question in open_lab(path, questioner.Sandbox()).questions if is_a_lab else [open_question(path)]:
        folder = out if out and not is_a_lab else (out or Path("build", "prairielearn")) / question.slug
        export_prairielearn(question, folder, image, language, trust_python=trust_python, upload=upload)
        build = shlex.join(["docker", "build", "--platform", "linux/amd64", "--tag", image, str(folder / "image")])
        say(inert(f"Wrote {folder}. Build the image and push it. The rest goes in your course.\n  {build}"))


@export.command()
@_question_argument
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="[default: build/starters/<slug>]")
@click.option("--language", type=click.Choice(get_args(LanguageName)), help="[default: the control class's]")
@click.option(
    "--students",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A CSV file with a column `id`. Each student gets a folder, with their own question from each pool.",
)
def starter(path: Path, out: Path | None, language: LanguageName | None, students: Path | None) -> None:
    """Write a project for students to open in an IDE, for a question or an assignment.toml."""
    from slugify import slugify

    from questioner.course.labs import open_lab
    from questioner.course.projects.starters import export_starters

    lab = open_lab(path, questioner.Sandbox())
    out = out or Path("build", "starters", slugify(lab.title or path.resolve().name))
    export_starters(lab, out, language, students)
    say(inert(f"Wrote {out}. It holds no solution." + " Its variants.csv is for staff." * bool(students)))
