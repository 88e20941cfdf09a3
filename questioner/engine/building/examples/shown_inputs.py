"""Finds the inputs that a description shows with no call around them. The solution tells them from its other texts."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from questioner.engine.building.draft import Draft
from questioner.engine.building.plan.case_source import CaseSource
from questioner.engine.building.rulings.described_values import quoted_texts
from questioner.engine.description.displays import displays_in
from questioner.engine.description.markup import plain_text
from questioner.engine.execution.recording import Trial
from questioner.engine.inputs.plain_values import typed
from questioner.model.plan import Case, Step
from questioner.model.question import Sample
from questioner.model.shapes import STRING, TypeShape
from questioner.model.values import Value

_SET_APART = re.compile(r"`([^`\n]+)`|^> +(.+)$", re.MULTILINE)
_SHORTEST, _LONGEST, _MOST_TEXTS = 3, 200, 32
_CASES_A_TEXT = 8


def with_shown_inputs(draft: Draft) -> Draft:
    """A text is a sample of a parameter if it takes the solution where no generated one does, as a valid code may."""
    texts, places = _shown_texts(draft.control.description), list(_without_samples(draft))
    if not (texts and places):
        return draft
    trials = CaseSource(draft).sample().trials
    reached, found = _reached_by(trials, draft), []
    for index, position, shape in places:
        cases = _calling(index, trials)
        values = (typed(each if shape == STRING else each.split("\n"), shape) for each in texts)
        telling = tuple(each for each in values if _reached_with(each, index, position, cases, draft) & ~reached)
        found += [Sample(operation=index, position=position, values=telling)] if telling else []
    return draft.having(samples=(*draft.question.samples, *found)) if found else draft


def _shown_texts(description: str) -> list[str]:
    inline = (code or quotation for code, quotation in _SET_APART.findall(plain_text(description)))
    displays = (each.text for each in displays_in(description) if each.kind != "code")
    texts = dict.fromkeys([*displays, *quoted_texts(description), *inline])
    return list(islice((each for each in texts if _SHORTEST <= len(each) <= _LONGEST), _MOST_TEXTS))


def _without_samples(draft: Draft) -> Iterator[tuple[int, int, TypeShape]]:
    """The parameters that take a text or its lines, each by its operation and position."""
    interface = draft.question.interface
    known = {(each.operation, each.position) for each in draft.question.samples}
    for index, operation in enumerate(interface.operations):
        if not (operation.shape.is_main or interface.has_generated_domain(operation)):
            for position, shape in enumerate(operation.parameters):
                takes_lines = shape.name.lower().endswith("list") and shape.arguments == (STRING,)
                is_open = (index, position) not in known and position not in operation.domain.file_names
                yield from [(index, position, shape)] if is_open and (shape == STRING or takes_lines) else []


def _calling(index: int, trials: Sequence[Trial]) -> list[Case]:
    """The longest, since what a constructor is given may show only in later calls."""
    cases = [each.case for each in trials if any(step.operation == index for step in each.case.steps)]
    return sorted(cases, key=lambda case: (case.size == "EXTREME", -len(case.steps)))[:_CASES_A_TEXT]


def _reached_with(value: Value, index: int, position: int, cases: Sequence[Case], draft: Draft) -> int:
    def changed(step: Step) -> Step:
        arguments = (*step.arguments[:position], value, *step.arguments[position + 1 :])
        return step._replace(arguments=arguments) if step.operation == index and not step.authored else step

    versions = dict.fromkeys(case._replace(steps=tuple(map(changed, case.steps))) for case in cases)
    return _reached_by(draft.space.draft(list(versions)).trials, draft)


def _reached_by(trials: Sequence[Trial], draft: Draft) -> int:
    """A bit for each operation that returns, and one for each outcome of a branch on the way."""
    count, reached = len(draft.question.interface.operations), 0
    for step, seen in (pair for trial in trials for pair in trial.steps):
        if seen.status == "RETURNED":
            reached |= seen.branches << count | 1 << step.operation
    return reached
