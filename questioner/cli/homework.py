"""`questioner homework`."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

import questioner
from questioner.cli.terminal import Exit, gauge, inert, json_option, say, say_json, styled
from questioner.course.wording import counted
from questioner.model.errors import QuestionerError

if TYPE_CHECKING:
    from questioner.homework import Homework, Sandbox

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_homework_argument = click.argument("folder", metavar="HW_DIR", type=_FOLDER)
_solution_argument = click.argument("solution", metavar="SOLUTION_DIR", type=_FOLDER)


def sandbox_options(command: Callable[..., Exit | None]) -> Callable[..., Exit | None]:
    """The command is given the `sandbox` that they describe."""

    @click.option(
        "--toolchain",
        "toolchains",
        multiple=True,
        type=_FOLDER,
        envvar="QUESTIONER_TOOLCHAINS",
        help="A further folder that a homework's commands may read. Its bin folder is on PATH.",
    )
    @click.option(
        "--max-timeout",
        type=click.FloatRange(min=0, min_open=True),
        default=600,
        show_default=True,
        envvar="QUESTIONER_MAX_TIMEOUT",
        help="Seconds that no test of a homework may exceed, whatever its config says.",
    )
    @wraps(command)
    def with_sandbox(toolchains: tuple[Path, ...], max_timeout: float, **others: Any) -> Exit | None:
        return command(sandbox=questioner.Sandbox(tuple(map(Path.absolute, toolchains)), max_timeout), **others)

    return with_sandbox


@click.group()
def homework() -> None:
    """Run whole programs against a grader_config.json, in a sandbox."""


@homework.command()
@_homework_argument
@click.argument("submission", metavar="SUBMISSION", type=click.Path(exists=True, path_type=Path))
@click.option("--specific", metavar="NAME", help="Only this suite, category or test, and what it cannot do without.")
@click.option("--view", type=click.Choice(["student", "staff"]), default="student", show_default=True)
@sandbox_options
@json_option
def run(folder: Path, submission: Path, specific: str | None, view: str, as_json: bool, sandbox: Sandbox) -> Exit:
    """Grade one submission: a folder, an archive or a single file."""
    loaded = questioner.load_homework(folder)
    with gauge("running"), _as_folder(submission, loaded, sandbox) as (repo, doubt):
        result = questioner.run_homework(loaded, repo, specific=specific, sandbox=sandbox)
    if doubt and not result.passed:
        result = result.model_copy(update={"score": None, "notice": doubt})
    shown = result if view == "staff" else result.for_students()
    if as_json:
        say_json(shown.model_dump(mode="json"))
    else:
        say(inert(shown.summary()))
    if result.score is None:
        return Exit.UNUSABLE
    return Exit.PASSED if result.passed else Exit.FAILED


@contextmanager
def _as_folder(submission: Path, loaded: Homework, sandbox: Sandbox) -> Iterator[tuple[Path, str | None]]:
    """A file is read as a regrade would read it, which unpacks an archive. Also gives why work may be missing."""
    if submission.is_dir():
        yield submission, None
        return
    from questioner.course.assignments import Ungradable
    from questioner.course.handins.collecting import collect_path
    from questioner.course.homework_assignment import HomeworkAssignment, write_work

    with TemporaryDirectory(prefix="questioner-") as folder:
        try:
            work = collect_path(submission, HomeworkAssignment(loaded, sandbox))
            write_work(work, Path(folder))
        except Ungradable as error:
            raise QuestionerError(f"Cannot unpack {submission}: {error}") from error
        yield Path(folder), work.doubt


@homework.command()
@_homework_argument
@sandbox_options
@json_option
def check(folder: Path, as_json: bool, sandbox: Sandbox) -> None:
    """Validate the config, and warn of what is legal but surely not meant."""
    from questioner.homework.warnings import warnings_about

    loaded = questioner.load_homework(folder)
    warnings = [{"path": path, "message": message} for path, message in warnings_about(loaded, sandbox)]
    converted = [f"tests/{name}" for name in loaded.windows_files()]
    if as_json:
        say_json({"homework": loaded.config.homework, "warnings": warnings, "converted": converted})
    else:
        for warning in warnings:
            say(f"{styled('warning', fg='yellow')} {inert(warning['path'])}: {inert(warning['message'])}")
        for name in converted:
            say(inert(f"note {name} was saved on Windows, and is used as UTF-8 with plain newlines."))
        if converted:
            say('note To keep the bytes of a file as they are, list it under "verbatim".')
        say(inert(f"{loaded.config.homework} is valid, with {counted(len(list(loaded.config.tests())), 'test')}."))


@homework.command()
@_homework_argument
@_solution_argument
@sandbox_options
def record(folder: Path, solution: Path, sandbox: Sandbox) -> None:
    """Fill in the expected outputs and exit codes that the config lacks, from your solution."""
    from questioner.homework import load_homework, recording

    with gauge("running the solution"):
        filled = recording.record(load_homework(folder), solution, sandbox)
    say(inert("\n".join(f"Recorded {each}" for each in filled)) or "There was nothing left to record.")


@homework.command()
@_homework_argument
@_solution_argument
@click.option("--limit", type=click.IntRange(min=1), default=100, show_default=True, help="The most mutants to try.")
@sandbox_options
@json_option
def audit(folder: Path, solution: Path, limit: int, as_json: bool, sandbox: Sandbox) -> Exit:
    """Mutate a Java or Kotlin solution, and list the mutants that the config's tests miss."""
    from questioner.homework import auditing, load_homework

    counts: Counter[str] = Counter()
    with gauge("auditing") as update:
        for mutant in auditing.audit(load_homework(folder), solution, sandbox, limit, lambda n: update(total=n)):
            counts[mutant.status] += 1
            update(advance=1)
            if as_json:
                say_json(mutant._asdict())
            elif mutant.status == "missed":
                change = f"{mutant.file}:{mutant.line} ({mutant.mutator})\n{mutant.diff}"
                say(styled("missed ", fg="red") + inert(change))
    if not as_json:
        fates = ", ".join(f"{counts[status]} {status}" for status in ("caught", "equivalent", "missed"))
        say(f"{counted(counts.total(), 'mutant')}: {fates}")
    return Exit.FAILED if counts["missed"] else Exit.PASSED


@homework.command()
def schema() -> None:
    """Print the JSON Schema of grader_config.json."""
    from questioner.homework import Config

    say(json.dumps(Config.model_json_schema(), indent=2))
