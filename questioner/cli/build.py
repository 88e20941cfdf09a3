"""`questioner build`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from questioner.cli.terminal import Exit, counted, gauge, json_option, say, say_json

if TYPE_CHECKING:
    from questioner.results import BuildReport


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/questions",
    show_default=True,
    help="Where to write <slug>.json. Built questions hold the solution, so keep them from students.",
)
@click.option("--accept-survivors", is_flag=True, help="Build despite surviving mutants, and record them.")
@click.option("--workers", type=click.IntRange(min=1), help="Questions to build at once.  [default: one a core]")
@json_option
def build(paths: tuple[Path, ...], out: Path, accept_survivors: bool, workers: int | None, as_json: bool) -> Exit:
    """Build every question at or below each PATH."""
    from questioner.builder import Builder
    from questioner.cli.rendering import build_report
    from questioner.machine import default_workers

    reports = []
    with (
        gauge("looking for questions") as shown,
        Builder(
            workers or default_workers(),
            accept_survivors=accept_survivors,
            progress=lambda slug, stage: shown.describe(f"{slug}: {stage}"),
        ) as builder,
    ):
        found = builder.find(paths)
        shown.update(total=len(found))
        for outcome in builder.build_all(found):
            reports.append(report := outcome.saved(out))
            shown.advance()
            say_json(report.model_dump(mode="json")) if as_json else say(build_report(report))
    if len(reports) > 1 and not as_json:
        say(f"\n{sum(report.ok for report in reports)} of {counted(len(reports), 'question')} built, in {out}")
    return max(map(_status, reports))


def _status(report: BuildReport) -> Exit:
    from questioner.builder import OUR_FAULT

    if any(problem.kind == OUR_FAULT for problem in report.problems):
        return Exit.OUR_FAULT
    return Exit.PASSED if report.ok else Exit.FAILED
