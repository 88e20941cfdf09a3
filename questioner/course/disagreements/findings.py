"""Turns the places where answers part from the solution into findings, each with an edit that has been tried."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from slugify import slugify

from questioner.course.disagreements.evidence import Evidence
from questioner.course.disagreements.proposals import Outcome, Proposal, best_proposal
from questioner.model.audits import AuditFinding, FindingKind, Side, Split
from questioner.model.question import Question
from questioner.workers.grader import Grader

_LEAST_TO_SETTLE = 3
_SIGNS = {"<": "below", ">": "above", "==": "is"}


@dataclass(frozen=True)
class Auditor:
    """It has the shape of an assignment, so that it can run wherever those do."""

    question: Question
    explains_marks: bool = False
    """If so, a mistake that many answers share is a finding, and nothing about untested inputs is."""

    @property
    def hash(self) -> str:
        return f"{self.question.hash}+audit{self.explains_marks}"

    def mark(self, work: Evidence, grader: Grader) -> dict[str, Any]:
        found = [each.model_dump(mode="json") for each in self.findings(work, grader)]
        return {"verdict": "audit", "score": None, "findings": found}

    def findings(self, evidence: Evidence, grader: Grader) -> list[AuditFinding]:
        def about(split: Split) -> AuditFinding:
            may_accept = not self.explains_marks  # Only an audit's findings are reviewed.
            return _about(split, best_proposal(split, self.question, evidence, grader, may_accept=may_accept), evidence)

        found = map(about, self._splits(evidence, grader))
        by_id = {each.id: each for each in found if self._wants(each.kind)}
        return [*by_id.values(), *_settled(self.question, evidence)]

    def _splits(self, evidence: Evidence, grader: Grader) -> list[Split]:
        answers = [each.representative for each in evidence.groups]
        splits = grader.splits(self.question, answers, only_tested=self.explains_marks)
        return [each for each in splits if self._wants(each.kind)]

    def _wants(self, kind: FindingKind) -> bool:
        return self.explains_marks or kind != "shared_mistake"


def _settled(question: Question, evidence: Evidence) -> Iterator[AuditFinding]:
    right = [at for at, group in enumerate(evidence.groups) if group.is_correct]
    if (count := evidence.weight(right)) < _LEAST_TO_SETTLE:
        return
    for doubt in (each.doubt for each in question.doubtful if each.doubt.id not in evidence.differing):
        yield AuditFinding(
            id=doubt.id,
            kind="settled",
            message=f"{doubt.message.partition('? ')[0]}? All {count} right answers agree with the solution there.",
            example=doubt.example,
            answers=count,
            of=count,
            sides=(Side(behaviour="as the solution does", ids=evidence.ids(right), has_solution=True),),
            remedy="Those inputs could count.",
        )


def _about(split: Split, outcome: Outcome, evidence: Evidence) -> AuditFinding:
    kind: FindingKind = split.kind
    proposal, would_pass, is_needed = outcome
    if kind == "unspecified" and is_needed and _is_one_mistake(split):
        kind = "shared_mistake"
    camps = [each for each in split.against if each.has_value] if kind == "unspecified" else split.against[:1]
    answers = evidence.weight(member for each in camps for member in each.members)
    everyone = evidence.weight(split.with_solution.members) + sum(evidence.weight(it.members) for it in split.against)
    own = Side(
        behaviour=split.with_solution.behaviour, ids=evidence.ids(split.with_solution.members), has_solution=True
    )
    return AuditFinding(
        id=_id_of(split),
        kind=kind,
        message=_message(kind, split, f"{answers} of {everyone} independent answers"),
        example=split.example,
        answers=answers,
        of=everyone,
        sides=(own, *(Side(behaviour=each.behaviour, ids=evidence.ids(each.members)) for each in split.against)),
        remedy=_remedy(kind, split, proposal, evidence),
        constraint=proposal.constraint,
        answer=proposal.answer,
        would_pass=evidence.ids(would_pass),
    )


def _is_one_mistake(split: Split) -> bool:
    return sum(each.has_value for each in split.against) == 1


def _id_of(split: Split) -> str:
    if split.condition is None:
        return f"{split.method}-{hashlib.sha256(split.example.encode(errors='replace')).hexdigest()[:6]}"
    words = " ".join(_SIGNS.get(each, each).replace("-", "minus ") for each in split.condition.split())
    return f"{split.method}-{slugify(words)}"


def _message(kind: FindingKind, split: Split, answers: str) -> str:
    where = f"When {split.condition}" if split.condition else "On some inputs"
    if kind == "solution_differs":
        return f"{where}, {answers} agree with each other, and not with the solution."
    if kind == "unspecified":
        return f"{where}, answers that are otherwise right disagree: {answers} differ from the solution."
    return f"{where}, {answers} go wrong in the same way."


def _remedy(kind: FindingKind, split: Split, proposal: Proposal, evidence: Evidence) -> str:
    if not split.is_tested:
        return "Such inputs are not tested. Correct the solution, or rule them out in the description."
    steps = ["Say in the description what should happen, and show this call as an example."]
    if kind == "solution_differs":
        change = f" {split.repair} It then agrees with them." if split.repair else ""
        steps = [f"If they are right, correct the solution.{change}", "If it is right, show this call as an example."]
    if proposal.constraint:
        steps.append(f"If you did not mean to test such inputs, leave them out with: {proposal.constraint}")
    elif proposal.member is not None:
        whose = evidence.groups[proposal.member].ids[0]
        steps.append(f"If both are fair readings, accept the answer of {whose}. No input counts on which it differs.")
    return "\n".join(steps)
