"""The questions that a build puts to the author about doubtful inputs, and the author's answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import get_args

from questioner.engine.building.draft import Draft
from questioner.engine.building.plan.selection import simplest_first
from questioner.engine.domain.constraints import listed
from questioner.engine.execution.recording import Trial
from questioner.model.domain import Ruling, RulingSource
from questioner.model.question import DoubtfulTests
from questioner.model.results import Doubt, Remark

_ANSWER = r"(count|ignore)-inputs: *(\S+)"
_SIMPLEST_CASES, _OTHER_CASES, _MOST_STEPS = 16, 32, 400


def answered(ruling: Ruling, draft: Draft) -> Ruling:
    """A doubtful ruling with its ID, and as the author has settled it."""
    if ruling.standing != "doubtful":
        return ruling
    interface = draft.question.interface
    doubt = f"{ruling.scope.class_name or interface.signature_in(ruling.scope).name}-{ruling.kind}"
    if (answer := _answers(draft).get(doubt)) is None:
        return ruling.model_copy(update={"doubt": doubt})
    standing, reason = (
        ("in", "You said that they count.") if answer[0] == "count" else ("out", "You said to ignore them.")
    )
    return ruling.model_copy(update={"doubt": doubt, "standing": standing, "source": "author", "reason": reason})


def idle_answers(draft: Draft) -> Iterator[Remark]:
    asked = {each.doubt for each in draft.question.domain.rulings}
    for doubt, (_, line) in _answers(draft).items():
        if doubt not in asked:
            yield draft.remark("doubt", f"This comment has no effect, since the build has no doubt `{doubt}`.", line)


def _answers(draft: Draft) -> dict[str, tuple[str, int]]:
    """Each with its line."""
    tree = draft.control.tree
    found = ((span, re.search(_ANSWER, tree.text_of(span))) for span in draft.control.comment_lines(_ANSWER))
    return {each[2]: (each[1], tree.line_of(span.start)) for span, each in found if each}


def doubtful_tests(draft: Draft, members: Mapping[Ruling, Sequence[Trial]]) -> list[DoubtfulTests]:
    """Those that excuse the most mutants come first, and then those with the strongest evidence."""
    by_doubt: dict[str, list[Ruling]] = {}
    for ruling in members:
        by_doubt.setdefault(ruling.doubt or "", []).append(ruling)

    def rank(doubt: str) -> tuple[int, int]:
        return -sum(each.excuses for each in by_doubt[doubt]), get_args(RulingSource).index(by_doubt[doubt][0].source)

    return [_tests_for(doubt, by_doubt[doubt], members, draft) for doubt in sorted(by_doubt, key=rank)]


def _tests_for(
    doubt: str, rulings: Sequence[Ruling], members: Mapping[Ruling, Sequence[Trial]], draft: Draft
) -> DoubtfulTests:
    trials = simplest_first({trial.case: trial for each in rulings for trial in members[each]}.values())
    rest = [each for each in trials[_SIMPLEST_CASES:] if each.case.size != "EXTREME"]
    chosen = [*trials[:_SIMPLEST_CASES], *rest[:: 1 + len(rest) // _OTHER_CASES]]
    totals = accumulate(len(each.case.steps) for each in chosen)
    cases = tuple(
        each.case for each, steps in zip(chosen, totals, strict=True) if steps <= _MOST_STEPS or each is chosen[0]
    )
    transcript, notation = draft.transcript(trials[0].case.steps, trials[0].seen), draft.control.language.notation
    outcome = transcript.behaviour(trials[0].seen[-1])
    when = listed(list(dict.fromkeys(each.members for each in rulings)), "or")
    return DoubtfulTests(
        doubt=Doubt(
            id=doubt,
            message=notation.sentence(
                f"Should answers be marked when {when}? On this example, the solution {outcome}."
            ),
            example="\n".join(transcript.calls()),
            reason=" ".join(dict.fromkeys(each.reason for each in rulings)),
            line=draft.description_line,
        ),
        cases=cases,
    )
