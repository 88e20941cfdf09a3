"""The edits that would leave a disputed class of input out. Each is tried in a build before it is proposed."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import NamedTuple

from questioner.course.disagreements.evidence import Evidence
from questioner.model.audits import Split, accepted_file
from questioner.model.question import ONLY_INPUTS, Question, loads
from questioner.workers.grader import Grader

_MOST_ANSWERS = 2
_HEADER = re.compile(r"^[ \t]*(import|package)[ \t][^;\n]*;?", re.MULTILINE)


class Proposal(NamedTuple):
    """A sentence for the description, or else an answer to accept."""

    constraint: str | None = None
    answer: str | None = None
    member: int | None = None
    """Whose answer that is."""


class Outcome(NamedTuple):
    proposal: Proposal = Proposal()
    passing: tuple[int, ...] = ()
    """The groups of answers that fail today, and would pass with it."""
    is_needed: bool = False
    """With none: the description, an example or the solution's work keeps those inputs in."""


def best_proposal(split: Split, question: Question, evidence: Evidence, grader: Grader, *, may_accept: bool) -> Outcome:
    is_needed = False
    for proposal in _proposals(split, question, evidence, may_accept=may_accept):
        built = grader.rebuild(question, _changes(proposal, question))
        if any(each.kind == "unclear_domain" for each in built.report.problems):
            continue
        loses_work = bool(proposal.answer) and any(each.kind == "untested_work" for each in built.report.notes)
        revised = loads(built.stored, question.slug) if built.stored and built.report.ok and not loses_work else None
        passing = _passing(revised, evidence, grader) if revised else ()
        is_needed = is_needed or not passing
        if set(passing) <= set(split.dissenters) and not set(passing).isdisjoint(split.against[0].members):
            return Outcome(proposal, passing)
    return Outcome(is_needed=is_needed)


def _proposals(split: Split, question: Question, evidence: Evidence, *, may_accept: bool) -> Iterator[Proposal]:
    """Each costs a whole build, and to leave inputs out is the likely remedy only for an open point."""
    is_open = split.kind == "unspecified"
    if not (question.sources and split.is_tested) or (split.repair and not split.with_solution.members):
        return
    yield from (Proposal(constraint=each) for each in split.constraints[: None if is_open else 1])
    answers = ((at, evidence.groups[at].representative) for at in split.typical if may_accept)
    usable = [(at, each.files) for at, each in answers if each.language == question.language]
    yield from (Proposal(answer=_as_one_file(files), member=at) for at, files in usable[:_MOST_ANSWERS])


def _as_one_file(files: Mapping[str, str]) -> str:
    if len(files) == 1:
        return next(iter(files.values()))
    code = "\n".join(files.values())
    imports = dict.fromkeys(each[0] for each in _HEADER.finditer(code) if each[1] == "import")
    return "\n".join([*imports, _HEADER.sub("", code)])


def _changes(proposal: Proposal, question: Question) -> dict[str, str]:
    sources = question.sources
    assert sources
    if proposal.answer:
        return {str(accepted_file(PurePath(sources.control), "proposed")): proposal.answer}
    lines = sources.files[sources.control].split("\n")
    lines.insert(sources.description_line - 1, f"{question.terms.comment} {ONLY_INPUTS} {proposal.constraint}")
    return {sources.control: "\n".join(lines)}


def _passing(revised: Question, evidence: Evidence, grader: Grader) -> tuple[int, ...]:
    wrong = ((at, group.representative) for at, group in enumerate(evidence.groups) if not group.is_correct)
    return tuple(at for at, each in wrong if grader.grade(revised, each.files, each.language).verdict == "correct")
