"""`questioner grade`."""

from __future__ import annotations

import gc
from contextlib import suppress
from pathlib import Path

import click

import questioner
from jvm_bridge.errors import SetupError
from questioner.cli.rendering import grade_result
from questioner.cli.terminal import Exit, complain, gauge, json_option, say, say_json
from questioner.course.wording import counted
from questioner.model.files import write_atomically
from questioner.model.languages import SUFFIXES, language_of, platform_of

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Importing is most of what this process does, and leaves no garbage."""


@click.command()
@click.argument("question_path", metavar="QUESTION", type=click.Path(exists=True, path_type=Path))
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path), metavar="FILE...")
@click.option("--tests", is_flag=True, help="Each FILE holds tests that a student wrote, not a solution.")
@click.option("--hint", is_flag=True, help="Also look for the line to change in a wrong answer. It takes longer.")
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write JUnit XML to this file.")
@json_option
def grade(
    question_path: Path, paths: tuple[Path, ...], tests: bool, hint: bool, junit: Path | None, as_json: bool
) -> Exit:
    """Grade each FILE against QUESTION.

    QUESTION is a built file, or a question's folder, which is built first. A FILE that is a folder or an
    archive is one submission made of several files.
    """
    _start_a_worker_for(paths)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    statuses, results = [], []
    with questioner.Grader() as grader, gauge("grading") as update:
        question = open_question(question_path)
        update(total=len(paths))
        for path in paths:
            try:
                path.stat()
            except OSError as error:
                complain(f"Cannot read {path}: {error.strerror}.")
                statuses.append(Exit.UNUSABLE)
                continue
            result, status = _graded(path, question, grader, tests, hint)
            statuses.append(status)
            results.append((str(path), result))
            update(advance=1)
            if as_json:
                say_json({"file": str(path), **result.model_dump(mode="json")})
            else:
                say(grade_result(str(path), result))
    if junit:
        from questioner.course.reports.junit import junit_xml

        write_atomically(junit, junit_xml(question.slug, results))
    if len(paths) > 1 and not as_json:
        say(f"\n{statuses.count(Exit.PASSED)} of {counted(len(paths), 'submission')} correct")
    return max(statuses)


def _start_a_worker_for(paths: tuple[Path, ...]) -> None:
    from questioner.workers.launcher import Launcher

    if language := next(filter(None, (language_of(path.name) for path in paths)), None):
        with suppress(SetupError):  # The question may not need it, and grading says so if it does.
            Launcher(platform_of(language)).launch_early()


def _graded(
    path: Path, question: questioner.Question, grader: questioner.Grader, tests: bool, hint: bool
) -> tuple[questioner.Result, Exit]:
    from questioner.course.assignments import QuestionAssignment, Ungradable
    from questioner.course.handins.collecting import collect_path

    assignment = QuestionAssignment(question, with_hints=hint)
    try:
        work = collect_path(path, assignment)
    except Ungradable as refusal:
        result, is_unusable = questioner.Result(language=question.language, **refusal.result), True
    else:
        result = assignment.result(work, grader, tests=tests)
        is_unusable = work.doubt is not None or result.rule == "ambiguous"
    if result.verdict == "error":
        return result, Exit.UNUSABLE if is_unusable else Exit.OUR_FAULT
    return result, Exit.PASSED if result.verdict == "correct" else Exit.FAILED


def is_source(question_path: Path) -> bool:
    return question_path.is_dir() or question_path.suffix.lower() in SUFFIXES


def open_question(path: Path) -> questioner.Question:
    return questioner.build(path) if is_source(path) else questioner.load(path)
