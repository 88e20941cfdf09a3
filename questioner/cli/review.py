"""`questioner review`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import questioner
from questioner.cli.rendering import build_report, doubt_text, finding_text, remark_text
from questioner.cli.terminal import Exit, gauge, inert, say
from questioner.course.wording import counted
from questioner.model.errors import QuestionerError
from questioner.model.languages import SUFFIXES

if TYPE_CHECKING:
    from questioner.banks.builder import Build
    from questioner.banks.discovery import QuestionSource
    from questioner.model.results import FilterSkeleton, Waiver

    _Stage = Callable[[QuestionSource, Build], bool]
    """It says whether it changed the question."""

_ACTIONS = {"settled": "count these inputs", "precondition": "add it"}
_KEYS = {"c": "count", "i": "ignore", "s": None}


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
@click.option("--count", "counted_ids", multiple=True, metavar="ID", help="Mark answers on this doubt's inputs.")
@click.option("--ignore", "ignored_ids", multiple=True, metavar="ID", help="Never test this doubt's inputs.")
@click.option(
    "--accept", "accepted", multiple=True, metavar="ID", help="Make the edit that this audit finding proposes."
)
@click.option("--dismiss", "dismissed", multiple=True, metavar="ID", help="Never report this audit finding again.")
def review(
    paths: tuple[Path, ...],
    counted_ids: tuple[str, ...],
    ignored_ids: tuple[str, ...],
    accepted: tuple[str, ...],
    dismissed: tuple[str, ...],
) -> Exit:
    """Settle each audit finding, unclear promise, doubt and surviving mutant, and write that into the question.

    With an option, it settles only what that names, and asks nothing.
    """
    if both := set(counted_ids) & set(ignored_ids):
        raise QuestionerError(f"`{min(both)}` cannot be both counted and ignored.")
    if both := set(accepted) & set(dismissed):
        raise QuestionerError(f"`{min(both)}` cannot be both accepted and dismissed.")
    answers = dict.fromkeys(counted_ids, "count") | dict.fromkeys(ignored_ids, "ignore")
    stages: list[_Stage] = [partial(_apply_decisions, accepted, dismissed)] if accepted or dismissed else []
    stages += [partial(_apply_answers, answers)] if answers else []
    stages = stages or [_settle_findings, _settle_promises, _settle_doubts, _waive_survivors]
    status = Exit.PASSED
    with questioner.Builder() as builder:
        questions = builder.find(paths)
        if answers:
            _require_known(answers, builder.build_all(questions))
        if accepted or dismissed:
            _require_findings(accepted, dismissed, questions)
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


def _require_findings(accepted: Sequence[str], dismissed: Sequence[str], questions: Sequence[QuestionSource]) -> None:
    from questioner.course.auditing.records import Records

    known = {each.id: each for found in questions for each in Records(found.path).findings()}
    for unknown in (each for each in (*accepted, *dismissed) if each not in known):
        remedy = f"The open ones are: {', '.join(known)}." if known else "Run `questioner audit` on its folder first."
        raise QuestionerError(f"There is no open finding `{unknown}`. {remedy}")
    for finding in (known[each] for each in accepted if not known[each].can_be_accepted):
        raise QuestionerError(f"`{finding.id}` needs an edit that only you can make. {finding.remedy}")


def _apply_decisions(accepted: Sequence[str], dismissed: Sequence[str], found: QuestionSource, build: Build) -> bool:
    from questioner.course.auditing.edits import edits_for
    from questioner.course.auditing.records import Records

    records = Records(found.path)
    findings = records.findings()
    chosen = [each for each in findings if each.id in accepted]
    has_changed = _write(found, *edits_for([each for each in chosen if not each.answer], build))
    for finding in chosen:
        if finding.answer:
            say(inert(f"Wrote {records.accept_answer(finding.id, finding.answer)}"))
            has_changed = True
    records.close(accepted, [each.id for each in findings if each.id in dismissed])
    return has_changed


def _settle_findings(found: QuestionSource, build: Build) -> bool:
    """What was answered before a Ctrl-C is written too."""
    from questioner.course.auditing.records import Records

    decided: dict[str, list[str]] = {"a": [], "d": [], "s": []}
    try:
        for finding in Records(found.path).findings():
            say(finding_text(finding))
            action = "accept that answer" if finding.answer else _ACTIONS.get(finding.kind, "leave them out")
            offer, keys = (f"a to {action}, ", "ads") if finding.can_be_accepted else ("", "ds")
            decided[_key(f"Press {offer}d to dismiss this, or s to skip", keys)].append(finding.id)
    finally:
        has_changed = _apply_decisions(decided["a"], decided["d"], found, build)
    return has_changed


def _apply_answers(answers: Mapping[str, str], found: QuestionSource, build: Build) -> bool:
    return _write(found, [each.settled(answers[each.id]) for each in build.doubts if each.id in answers], [])


def _settle_doubts(found: QuestionSource, build: Build) -> bool:
    """What was answered before a Ctrl-C is written too. With no terminal to ask, the doubts stay open."""
    doubts, settled = build.doubts, []
    try:
        for number, doubt in enumerate(doubts, 1):
            say(doubt_text(doubt, f"doubt {number} of {len(doubts)}"))
            if answer := _KEYS[_key("Press c to count these inputs, i to ignore them, or s to skip", _KEYS)]:
                settled.append(doubt.settled(answer))
    finally:
        _write(found, settled, [])
    return bool(settled)


def _key(prompt: str, keys: Collection[str]) -> str:
    click.echo(f"{prompt}: ", nl=False)
    key = ""
    while not key or key not in keys:
        typed = click.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "s"
        key = typed.strip()[:1].lower()
    click.echo(key)
    return key


def _settle_promises(found: QuestionSource, build: Build) -> bool:
    """They are all asked about at once, since any precondition makes the build leave the promises to the author."""
    from questioner.model.results import filled_in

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
    return _write(found, waivers, filled_in(conditions, SUFFIXES[found.path.suffix.lower()]))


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
