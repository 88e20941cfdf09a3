"""Tells which of the solution's printed words are results, and which of the others the description shows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mutators.syntax import SyntaxTree
from questioner.engine.building.draft import Draft
from questioner.engine.comparison.output import prompts_of
from questioner.engine.comparison.wording import without_texts
from questioner.engine.description.displays import displays_in
from questioner.engine.description.markup import plain_text
from questioner.engine.domain.constraints import listed
from questioner.engine.execution.recording import Trial
from questioner.engine.languages.tree_queries import literal_texts
from questioner.model.plan import Wording

_MOST_NAMED = 4
_FIXES_NUMERALS = re.compile(
    r"(?i)\d\.\d|decimal|digit|\bpad|zero|format|\bround|\bas an? (?:whole|int)|[`\"][^`\"\n]*\d[`\"]"
)


class _Output(NamedTuple):
    """Of one call."""

    prompts: Sequence[str]
    lines: Sequence[str]
    """The others."""


def with_wording(draft: Draft, trials: Sequence[Trial]) -> Draft:
    interface = draft.question.interface
    outputs = _outputs_by_operation(trials, draft)
    if interface.output == "EXACT" or not outputs:
        return draft
    everything = [each for own in outputs for each in own]
    literals = literal_texts(node for tree in _code_of(draft) for node in tree.nodes)
    texts = [
        text for text in literals if any(text in line for each in everything for line in (*each.prompts, *each.lines))
    ]
    prompts = [text for text in texts if _is_a_prompt(text, everything)]
    labels = [text for text in texts if text in prompts or all(_is_a_label(text, texts, each) for each in outputs)]
    shown = _shown(texts, draft)
    has_samples = any(each.shows_output for each in draft.sample_runs)
    leeways = {each.leeway for each in draft.sample_runs}
    wording = Wording(
        labels=tuple(labels),
        unshown=tuple(text for text in labels if text not in shown),
        results=tuple(text for text in literals if text not in labels and _may_be_printed(text, texts, draft)),
        allows_own_prompts=True,
        allows_own_labels=not has_samples and not shown.difference(prompts),
        ignores_blank_lines="blank lines" in leeways,
        frees_numerals="numerals" in leeways or not (has_samples or _FIXES_NUMERALS.search(draft.control.description)),
        forgives_slips="wording" in leeways,
    )
    draft = draft.having(interface=interface.model_copy(update={"wording": wording}))
    if hidden := [f"`{text}`" for text in texts if text not in labels and text not in shown][:_MOST_NAMED]:
        message = f"Answers must print {listed(hidden, 'and')}, which the description does not show."
        return draft.noting(draft.remark("output", message, draft.description_line))
    return draft


def _code_of(draft: Draft) -> list[SyntaxTree]:
    """The solution may leave its printing to a class beside it."""
    return [draft.programs.reference_tree, *(each.tree for each in draft.authored.common)]


def _outputs_by_operation(trials: Sequence[Trial], draft: Draft) -> list[list[_Output]]:
    found: dict[int, list[_Output]] = {}
    for step, seen in (pair for trial in trials for pair in trial.steps):
        if seen.stdout and not draft.space.oracle.flaw(step, seen):
            prompts, rest = prompts_of(seen), seen.stdout
            for prompt in prompts:
                rest = rest.replace(prompt, "\n", 1)
            found.setdefault(step.operation, []).append(_Output(prompts, list(filter(str.strip, rest.split("\n")))))
    return list(found.values())


def _is_a_prompt(text: str, outputs: Sequence[_Output]) -> bool:
    return not any(text in line for each in outputs for line in each.lines)


def _is_a_label(text: str, texts: Sequence[str], outputs: Sequence[_Output]) -> bool:
    """It tells nothing if it comes whenever anything does, and either beside data or exactly once."""
    holders = [[line for line in each.lines if text in line] for each in outputs if each.lines]
    if not any(holders):
        return True
    is_beside_data = all(without_texts(line, texts) for lines in holders for line in lines)
    comes_once = all(len(lines) == 1 for lines in holders)
    # Where all that is ever printed is words, they are what is asked for.
    has_a_result = len({tuple(each.lines) for each in outputs if each.lines}) > 1
    return all(holders) and (is_beside_data or (has_a_result and comes_once))


def _may_be_printed(text: str, seen: Sequence[str], draft: Draft) -> bool:
    """A sample of calls may have missed it."""
    calls = (each for tree in _code_of(draft) for each in tree.find("call") if each["callee"].name.startswith("print"))
    return text in seen or any(text in literal_texts(call.walk()) for call in calls)


def _shown(texts: Sequence[str], draft: Draft) -> set[str]:
    description = draft.control.text_with_examples
    everything = [plain_text(description), description, *(each.text for each in displays_in(description))]
    return {
        text for text in texts if any(without_texts(each, [text]) != without_texts(each, []) for each in everything)
    }
