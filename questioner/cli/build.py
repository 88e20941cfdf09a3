"""`questioner build`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

import questioner
from questioner.cli.rendering import build_report
from questioner.cli.terminal import Exit, complain, gauge, inert, json_option, say, say_json
from questioner.course.wording import counted
from questioner.model.errors import QuestionerError
from questioner.workers.machine import default_workers

if TYPE_CHECKING:
    from questioner.banks.builder import Build, Builder
    from questioner.model.results import BuildReport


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
@click.option("--report", is_flag=True, help="Also write <slug>.html: mutants, coverage, limits and what is untested.")
@click.option("--watch", is_flag=True, help="Build again whenever a file changes, until Ctrl-C.")
@click.option("--workers", type=click.IntRange(min=1), help="Questions to build at once.  [default: one a core]")
@json_option
def build(
    paths: tuple[Path, ...],
    out: Path,
    accept_survivors: bool,
    report: bool,
    watch: bool,
    workers: int | None,
    as_json: bool,
) -> Exit:
    """Build every question at or below each PATH."""

    def deliver(outcome: Build) -> BuildReport:
        saved = outcome.saved(out)
        page = None
        # A page that an earlier build wrote must not go on speaking for this one.
        if report or any(out.glob("*.html")):
            from questioner.course.reports.build_page import save_build_page

            page = save_build_page(outcome, out, only_if_there=not report)
        if as_json:
            say_json({**saved.model_dump(mode="json"), **({"report": str(page)} if page else {})})
        else:
            say(build_report(saved) + (f"\n  report {inert(str(page))}" if page else ""))
        return saved

    with questioner.Builder(workers or default_workers(), accept_survivors=accept_survivors) as builder:
        if watch:
            _watch(builder, paths, deliver)
        reports = list(map(deliver, _builds(builder, paths)))
    if len(reports) > 1 and not as_json:
        say(f"\n{sum(report.ok for report in reports)} of {counted(len(reports), 'question')} built, in {out}")
    return max(map(_status, reports))


def _builds(builder: Builder, paths: Sequence[Path]) -> Iterator[Build]:
    with gauge("looking for questions") as update:
        builder.progress = lambda slug, stage: update(description=inert(f"{slug}: {stage}"))
        found = builder.find(paths)
        update(total=len(found))
        for outcome in builder.build_all(found):
            update(advance=1)
            yield outcome


def _watch(builder: Builder, paths: Sequence[Path], deliver: Callable[[Build], object]) -> None:
    """Reports only the questions whose outcome is new. Ends by KeyboardInterrupt."""
    from questioner.banks.watching import changes

    latest: dict[str, Build] = {}
    for _ in changes(paths):
        try:
            for outcome in _builds(builder, paths):
                if latest.get(outcome.report.question) != outcome:
                    deliver(outcome)
                latest[outcome.report.question] = outcome
        except QuestionerError as error:
            complain(str(error))
        click.echo("Watching for changes. Ctrl-C stops.", err=True)


def _status(report: BuildReport) -> Exit:
    from questioner.banks.builder import OUR_FAULT

    if any(problem.kind == OUR_FAULT for problem in report.problems):
        return Exit.OUR_FAULT
    return Exit.PASSED if report.ok else Exit.FAILED
