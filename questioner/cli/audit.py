"""`questioner audit`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Any, get_args

import click

import questioner
from questioner.cli.rendering import finding_text
from questioner.cli.terminal import Exit, gauge, inert, json_option, say, say_json
from questioner.course.options import Format
from questioner.course.wording import counted

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("question", type=_EXISTING)
@click.argument("answers", nargs=-1, type=_EXISTING)
@click.option(
    "--model",
    metavar="NAME",
    help="Also send the description to this language model, at OPENAI_BASE_URL, and use its answers.",
)
@click.option("--format", type=click.Choice(get_args(Format)), help="What ANSWERS are.  [default: recognise it]")
@click.option("--workers", type=click.IntRange(min=1), help="Answers to grade at once.  [default: one a core]")
@json_option
def audit(question: Path, answers: tuple[Path, ...], as_json: bool, **options: Any) -> Exit:
    """Hold a question against answers that its author did not write. It changes no grade.

    ANSWERS are source files, or anything that `regrade` takes. They need not be right.
    """
    with gauge("auditing") as update:
        done = questioner.audit(question, answers, progress=lambda n: update(completed=n), **options)
    if as_json:
        for finding in done.findings:
            say_json(finding.model_dump(mode="json"))
    else:
        say(f"{counted(len(done.findings), 'finding')}, from {counted(done.usable, 'answer')} that ran.")
        for finding in done.findings:
            say(finding_text(finding))
        if done.findings and done.can_be_reviewed:
            say(inert(f"Settle them with: questioner review {shlex.quote(str(question))}"))
    return Exit.FAILED if done.findings else Exit.PASSED
