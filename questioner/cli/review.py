"""`questioner review`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import questioner
from questioner.cli.rendering import build_report, doubt_text, remark_text
from questioner.cli.terminal import Exit, gauge, inert, say
from questioner.course.wording import counted
from questioner.model.errors import QuestionerError
from questioner.model.languages import SUFFIXES, terms_of

if TYPE_CHECKING:
    from questioner.banks.builder import Build
    from questioner.banks.discovery import QuestionSource
    from questioner.model.results import FilterSkeleton, Waiver


_KEYS = {"c": "count", "i": "ignore", "s": None}


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
@click.option("--count", "counted_ids", multiple=True, metavar="ID", help="Mark answers on this doubt's inputs.")
@click.option("--ignore", "ignored_ids", multiple=True, metavar="ID", help="Never test this doubt's inputs.")
def review(paths: tuple[Path, ...], counted_ids: tuple[str, ...], ignored_ids: tuple[str, ...]) -> Exit:
    """Settle each unclear promise, doubt and surviving mutant with one answer, and write that into the question.

    With --count or --ignore, it settles only those doubts, and asks nothing.
    """
    if both := set(counted_ids) & set(ignored_ids):
        raise QuestionerError(f"`{min(both)}` cannot be both counted and ignored.")
    answers = dict.fromkeys(counted_ids, "count") | dict.fromkeys(ignored_ids, "ignore")
    stages = [partial(_apply_answers, answers)] if answers else [_settle_promises, _settle_doubts, _waive_survivors]
    status = Exit.PASSED
    with questioner.Builder() as builder:
        questions = builder.find(paths)
        if answers:
            _require_known(answers, builder.build_all(questions))
        for found in questions:
            for settle in stages:
                with gauge(f"building {found.slug}"):
                    (build,) = builder.build_all([found])
                if settle(found, build):
                    (found,) = builder.find([found.path])
            (build,) = builder.build_all([found])
            others = tuple(problem for problem in build.report.problems if not problem.waiver)
            say(build_report(build.report.model_copy(update={"problems": others, "notes": ()})))
            status = max(status, Exit.PASSED if build.report.ok else Exit.FAILED)
    return status


def _require_known(ids: Iterable[str], builds: Iterable[Build]) -> None:
    known = [doubt.id for build in builds for doubt in build.doubts]
    for unknown in (each for each in ids if each not in known):
        remedy = f"The open ones are: {', '.join(known)}." if known else "The build lists none."
        raise QuestionerError(f"There is no open doubt `{unknown}`. {remedy}")


def _apply_answers(answers: Mapping[str, str], found: QuestionSource, build: Build) -> bool:
    return _write(found, [each.settled(answers[each.id]) for each in build.doubts if each.id in answers], [])


def _settle_doubts(found: QuestionSource, build: Build) -> bool:
    """What was answered before a Ctrl-C is written too. With no terminal to ask, the doubts stay open."""
    doubts, settled = build.doubts, []
    try:
        for number, doubt in enumerate(doubts, 1):
            say(doubt_text(doubt, f"doubt {number} of {len(doubts)}"))
            if answer := _KEYS[_key("Press c to count these inputs, i to ignore them, or s to skip")]:
                settled.append(doubt.settled(answer))
    finally:
        _write(found, settled, [])
    return bool(settled)


def _key(prompt: str) -> str:
    click.echo(f"{prompt}: ", nl=False)
    key = ""
    while key not in _KEYS:
        typed = click.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "s"
        key = typed.strip()[:1].lower()
    click.echo(key)
    return key


def _settle_promises(found: QuestionSource, build: Build) -> bool:
    """They are all asked about at once, since any precondition makes the build leave the promises to the author."""
    promises = [problem for problem in build.report.problems if problem.kind == "unclear_domain"]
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


def _waive_survivors(found: QuestionSource, build: Build) -> bool:
    """What was accepted before a Ctrl-C is written too."""
    survivors = [problem for problem in build.report.problems if problem.kind == "survivor"]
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
    written = [counted(len(each), noun) for each, noun in ((waivers, "comment"), (filters, "precondition")) if each]
    say(inert(f"Wrote {' and '.join(written)} in {found.path}"))
    return True
