"""`questioner review`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from questioner.cli.terminal import Exit, counted, gauge, inert, say
from questioner.model.errors import QuestionerError

if TYPE_CHECKING:
    from questioner.banks.discovery import QuestionSource
    from questioner.model.results import FilterSkeleton, Remark, Waiver


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
def review(paths: tuple[Path, ...]) -> Exit:
    """Settle each unclear promise and surviving mutant with one answer, and write that into the question."""
    from questioner.banks.builder import Builder
    from questioner.cli.rendering import build_report

    status = Exit.PASSED
    with Builder() as builder:
        for found in builder.find(paths):
            for settle in (_settle_promises, _waive_survivors):
                with gauge(f"building {found.slug}"):
                    (build,) = builder.build_all([found])
                if settle(found, build.report.problems):
                    (found,) = builder.find([found.path])
            (build,) = builder.build_all([found])
            others = tuple(problem for problem in build.report.problems if not problem.waiver)
            say(build_report(build.report.model_copy(update={"problems": others, "notes": ()})))
            status = max(status, Exit.PASSED if build.report.ok else Exit.FAILED)
    return status


def _settle_promises(found: QuestionSource, problems: Sequence[Remark]) -> bool:
    """One filter settles them all, since the build then leaves the domain to it."""
    from questioner.cli.rendering import remark_text
    from questioner.model.languages import SUFFIXES, terms_of

    promises = [problem for problem in problems if problem.kind == "unclear_domain"]
    waivers, conditions = [], []
    for number, promise in enumerate(promises, 1):
        say(remark_text(promise, f"promise {number} of {len(promises)}", "yellow"))
        names = ", ".join(promise.filter.names) if promise.filter else ""
        answer = click.prompt(f"Type a condition on {names} that keeps it, or `ignore`" if names else "Type `ignore`")
        if answer.strip("` ").lower() == "ignore" and promise.waiver:
            waivers.append(promise.waiver)
        elif promise.filter:
            conditions.append((promise.filter, answer))
    filters, conjunction = [], terms_of(SUFFIXES[found.path.suffix.lower()]).conjunction
    for skeleton in dict.fromkeys(skeleton for skeleton, _ in conditions):
        own = [answer for each, answer in conditions if each == skeleton]
        condition = own[0] if len(own) == 1 else f" {conjunction} ".join(f"({answer})" for answer in own)
        filters.append(skeleton.model_copy(update={"code": skeleton.code.replace(skeleton.BLANK, condition)}))
    return _write(found, waivers, filters)


def _waive_survivors(found: QuestionSource, problems: Sequence[Remark]) -> bool:
    """What was accepted before a Ctrl-C is written too."""
    from questioner.cli.rendering import remark_text

    survivors = [problem for problem in problems if problem.kind == "survivor"]
    accepted = []
    try:
        for number, survivor in enumerate(survivors, 1):
            say(remark_text(survivor, f"survivor {number} of {len(survivors)}", "yellow"))
            if click.confirm("Does it behave like the solution on every input?") and survivor.waiver:
                accepted.append(survivor.waiver)
    finally:
        _write(found, accepted, [])
    return bool(accepted)


def _write(found: QuestionSource, waivers: Sequence[Waiver], filters: Sequence[FilterSkeleton]) -> bool:
    from questioner.banks.amending import amend
    from questioner.banks.reading import BankFiles

    if not waivers and not filters:
        return False
    if BankFiles().text(found.path) != found.bank_files.text(found.path):
        raise QuestionerError(f"{found.path} changed during the review, so nothing was written. Run it again.")
    amend(found.path, waivers, filters, found.bank_files.bank(found.path).encoding)
    written = [counted(len(each), noun) for each, noun in ((waivers, "comment"), (filters, "filter")) if each]
    say(inert(f"Wrote {' and '.join(written)} in {found.path}"))
    return True
