"""`questioner learn`."""

from __future__ import annotations

import textwrap
from pathlib import Path

import click

import questioner
from questioner.cli.grade import is_source, open_question
from questioner.cli.terminal import Exit, gauge, inert, json_option, say, say_json, styled
from questioner.model.errors import QuestionerError
from questioner.model.files import write_atomically


@click.command()
@click.argument("question_path", metavar="QUESTION", type=click.Path(exists=True, path_type=Path))
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path), metavar="FILE...")
@json_option
def learn(question_path: Path, paths: tuple[Path, ...], as_json: bool) -> Exit:
    """Find inputs that expose each FILE, which you know to be wrong, and keep them with QUESTION.

    For a question's folder they go in a .learned file beside the control class, and every later build has them.
    A built file is updated in place, and keeps them until it is next built.
    """
    from questioner.course.assignments import QuestionAssignment, Ungradable
    from questioner.course.handins.collecting import collect_path

    question, status = open_question(question_path), Exit.PASSED
    with questioner.Grader() as grader, gauge("searching"):
        for path in paths:
            assignment = QuestionAssignment(question)
            try:
                language, files = assignment.sources(collect_path(path, assignment))
            except Ungradable as refusal:
                raise QuestionerError(f"Cannot learn from {path}. {refusal}") from refusal
            lesson = grader.learn(question, files, language)
            message = lesson.message
            if lesson.case:
                question = question.model_copy(update={"learned": (*question.learned, lesson.case)})
                message += f"\nKept in {_keep(question, question_path)}"
            status = max(status, Exit.FAILED if lesson.outcome == "not_found" else Exit.PASSED)
            if as_json:
                say_json({"file": str(path), "outcome": lesson.outcome, "message": message})
            else:
                say(f"{styled(str(path), bold=True)}\n{textwrap.indent(inert(message), '  ')}")
    return status


def _keep(question: questioner.Question, path: Path) -> Path:
    from questioner.model import learned

    if not is_source(path):
        question.save(path)
        return path
    with questioner.Builder() as builder:
        (found,) = builder.find([path])
    file = Path(learned.path_beside(str(found.path)))
    earlier = found.bank_files.text(file).rstrip("\n") + "\n" if file.exists() else ""
    write_atomically(file, (earlier + learned.line_for(question.learned[-1], question.interface)).encode())
    return file
