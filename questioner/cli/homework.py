"""`questioner homework`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from questioner.cli.terminal import Exit, counted, gauge, inert, json_option, say, say_json, styled

if TYPE_CHECKING:
    from questioner.homework import Sandbox

Function = TypeVar("Function", bound=Callable[..., Any])

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_homework_argument = click.argument("folder", metavar="HW_DIR", type=_FOLDER)
_solution_argument = click.argument("solution", metavar="SOLUTION_DIR", type=_FOLDER)


def sandbox_options(function: Function) -> Function:
    toolchain = click.option(
        "--toolchain",
        "toolchains",
        multiple=True,
        type=_FOLDER,
        envvar="QUESTIONER_TOOLCHAINS",
        help="A further folder that a homework's commands may read. Its bin folder is on PATH.",
    )
    ceiling = click.option(
        "--max-timeout",
        type=click.FloatRange(min=0, min_open=True),
        default=600,
        show_default=True,
        envvar="QUESTIONER_MAX_TIMEOUT",
        help="Seconds that no test of a homework may exceed, whatever its config says.",
    )
    return toolchain(ceiling(function))


def sandbox_of(toolchains: tuple[Path, ...], max_timeout: float) -> Sandbox:
    from questioner.homework import Sandbox

    return Sandbox(tuple(path.absolute() for path in toolchains), max_timeout)


@click.group()
def homework() -> None:
    """Run whole programs against a grader_config.json, in a sandbox."""


@homework.command()
@_homework_argument
@click.argument("submission", metavar="SUBMISSION_DIR", type=_FOLDER)
@click.option("--specific", metavar="NAME", help="Only this suite, category or test, and what it cannot do without.")
@click.option("--view", type=click.Choice(["student", "staff"]), default="student", show_default=True)
@sandbox_options
@json_option
def run(folder: Path, submission: Path, specific: str | None, view: str, as_json: bool, **limits: Any) -> Exit:
    """Grade one submission."""
    from questioner.homework import load_homework, run_homework

    with gauge("running"):
        result = run_homework(load_homework(folder), submission, specific=specific, sandbox=sandbox_of(**limits))
    shown = result if view == "staff" else result.for_students()
    say_json(shown.model_dump(mode="json")) if as_json else say(inert(shown.summary()))
    return Exit.UNUSABLE if result.score is None else Exit.PASSED if result.passed else Exit.FAILED


@homework.command()
@_homework_argument
@json_option
def check(folder: Path, as_json: bool) -> Exit:
    """Validate the config, and warn of what is legal but surely not meant."""
    from questioner.homework import load_homework
    from questioner.homework.warnings import warnings_about

    loaded = load_homework(folder)
    warnings = list(warnings_about(loaded))
    if as_json:
        say_json({"homework": loaded.config.homework, "warnings": [{"path": p, "message": m} for p, m in warnings]})
    else:
        for path, message in warnings:
            say(f"{styled('warning', fg='yellow')} {inert(path)}: {inert(message)}")
        say(inert(f"{loaded.config.homework} is valid, with {counted(len(list(loaded.config.tests())), 'test')}."))
    return Exit.PASSED


@homework.command()
@_homework_argument
@_solution_argument
@sandbox_options
def record(folder: Path, solution: Path, **limits: Any) -> Exit:
    """Fill in the expected outputs and exit codes that the config lacks, from your solution."""
    from questioner.homework import load_homework, recording

    with gauge("running the solution"):
        filled = recording.record(load_homework(folder), solution, sandbox_of(**limits))
    say(inert("\n".join(f"Recorded {each}" for each in filled)) or "There was nothing left to record.")
    return Exit.PASSED


@homework.command()
@_homework_argument
@_solution_argument
@click.option("--limit", type=click.IntRange(min=1), default=100, show_default=True, help="The most mutants to try.")
@sandbox_options
@json_option
def audit(folder: Path, solution: Path, limit: int, as_json: bool, **limits: Any) -> Exit:
    """Mutate a Java or Kotlin solution, and list the mutants that the config's tests miss."""
    from questioner.homework import auditing, load_homework

    counts: Counter[str] = Counter()
    with gauge("auditing") as shown:
        mutants = auditing.audit(
            load_homework(folder), solution, sandbox_of(**limits), limit, lambda n: shown.update(total=n)
        )
        for mutant in mutants:
            counts[mutant.status] += 1
            shown.advance()
            if as_json:
                say_json(mutant._asdict())
            elif mutant.status == "missed":
                say(
                    styled("missed ", fg="red")
                    + inert(f"{mutant.file}:{mutant.line} ({mutant.mutator})\n{mutant.diff}")
                )
    if not as_json:
        fates = ", ".join(f"{counts[status]} {status}" for status in ("caught", "equivalent", "missed"))
        say(f"{counted(counts.total(), 'mutant')}: {fates}")
    return Exit.FAILED if counts["missed"] else Exit.PASSED


@homework.command()
def schema() -> Exit:
    """Print the JSON Schema of grader_config.json."""
    import json

    from questioner.homework import Config

    say(json.dumps(Config.model_json_schema(), indent=2))
    return Exit.PASSED
