"""Chooses a hint. Its words are fixed sentences, so it holds nothing of a repair or of the solution."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, zip_longest
from typing import NamedTuple

from mutators.repairs import Ingredients, candidates
from mutators.syntax import Node
from mutators.writing import statement
from questioner.engine.execution.replay import OutOfTime, Runnable
from questioner.engine.grading.attempt import Attempt, ShownFailure
from questioner.engine.grading.hints.evidence import Effect, Evidence, Spectrum
from questioner.engine.grading.hints.repairing import Proposal, RepairSearch
from questioner.engine.inputs.constants import Constants
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.submission import Place, Unit
from questioner.model.observations import Observation
from questioner.model.results import Hint
from questioner.model.shapes import VOID

_LEAST_SHARE_CURED = 0.75
_MOST_RARITY_OF_A_PART = 2.5
"""Rarer edits, such as an added statement or guard, put some cases right wherever the mistake is."""
_LEAST_CASES = 4
"""Of each outcome, for the lines that they run to mean anything."""
_FLOOR_OF_SUSPICION = 0.3
"""A mistake is often on a line that every case runs."""
_NEARLY = "Look closely at this line. It is behind most of the tests that fail."
_ONLY_FAILURES = "Look at this line and at the condition that leads to it. Only tests that fail run it."


def hint_for(attempt: Attempt, shown: ShownFailure) -> Hint | None:
    if shown.mismatch.actual.is_stuck:
        return None
    with suppress(OutOfTime):
        evidence = Evidence(attempt, shown)
        return _from_evidence(attempt, evidence) if evidence.failing else None
    return None


class Repair(NamedTuple):
    place: Place
    rest: Runnable | None
    """The edited program, unless that is right."""


def repairs(attempt: Attempt, evidence: Evidence, rank: Callable[[Place], int | None]) -> list[Repair]:
    """One edit that makes a submission right, or else those that cure the failure that is shown and break nothing.

    Only places with a `rank` are tried, and each rank in turn.
    """
    ranked: dict[int, list[Proposal]] = {}
    for proposal in _proposals(attempt, evidence):
        if (place := _place(proposal)) and (at := rank(place)) is not None:
            ranked.setdefault(at, []).append(proposal)
    in_turns = chain.from_iterable(zip_longest(*(ranked[at] for at in sorted(ranked))))
    search = RepairSearch(attempt, evidence)
    if (whole := search.quick_repair(list(filter(None, in_turns)))) and (place := _place(whole)):
        return [Repair(place, None)]
    partial = [each for each in search.improvements if each.effect.cures_the_shown and not each.effect.broken]
    partial.sort(key=lambda each: -each.effect.cured)
    return [Repair(place, each.runnable) for each in partial if (place := _place(each.proposal))]


def _from_evidence(attempt: Attempt, evidence: Evidence) -> Hint | None:
    search = RepairSearch(attempt, evidence)
    if proposal := search.repair(_proposals(attempt, evidence)):
        return _hint(_place(proposal), proposal.candidate.repair.name, proposal.candidate.repair.advice)
    telling = [each for each in search.improvements if _is_telling(each.effect)]
    places = {
        _place(each.proposal) for each in telling if each.proposal.candidate.repair.rarity <= _MOST_RARITY_OF_A_PART
    }
    if len(places) == 1:
        return _hint(places.pop(), "partial-repair", _NEARLY)
    return _hint(_run_only_by_failures(attempt, evidence.spectrum), "failing-line", _ONLY_FAILURES)


def _is_telling(effect: Effect) -> bool:
    return effect.cures_the_shown and effect.cured >= _LEAST_SHARE_CURED and not effect.broken


def _hint(place: Place | None, kind: str, message: str) -> Hint | None:
    return Hint(line=place.line, file=place.file, kind=kind, message=message) if place else None


def _place(proposal: Proposal) -> Place | None:
    return proposal.unit.place(proposal.candidate.focus.line)


def _run_only_by_failures(attempt: Attempt, spectrum: Spectrum) -> Place | None:
    lines = [line for line in spectrum.executable if spectrum.suspicion(line) == 1]
    is_clear = len(lines) == 1 and min(len(spectrum.failing), len(spectrum.passing)) >= _LEAST_CASES
    return attempt.assembly.place(lines[0].file, lines[0].line) if is_clear else None


def _proposals(attempt: Attempt, evidence: Evidence) -> list[Proposal]:
    """The likeliest first: common mistakes, on the lines that failing cases run and passing ones do not."""
    spectrum, ingredients = evidence.spectrum, _ingredients(attempt, evidence.shown)
    ranked = [each for unit in attempt.assembly.units for each in _in_unit(attempt, unit, spectrum, ingredients)]
    return [proposal for _, proposal in sorted(ranked, key=lambda pair: pair[0])]


def _in_unit(
    attempt: Attempt, unit: Unit, spectrum: Spectrum, ingredients: Ingredients
) -> Iterator[tuple[float, Proposal]]:
    tree = attempt.language.typed_tree(unit.source, attempt.programs.for_students.runtime.environment)
    by_line = {line.line: spectrum.suspicion(line) for line in spectrum.executable if line.file == unit.source.name}

    @cache
    def suspicion(node: Node) -> float:
        """A declaration, or a line without instructions of its own, goes by what it holds or is part of."""
        if node.kind in ("method", "class", "file", "case") or node.role == "members":
            inside = [by_line[line] for line in tree.lines_of(node.span) if line in by_line]
            return max(inside) if inside and node.kind != "variable" else 1
        return by_line[node.line] if node.line in by_line or node.parent is None else suspicion(node.parent)

    def is_open(node: Node) -> bool:
        return suspicion(node) > 0

    for candidate in candidates(tree, ingredients, is_open):
        if all(unit.place(tree.line_of(edit.span.start)) for edit in candidate.edits) and unit.place(
            candidate.focus.line
        ):
            yield (
                candidate.repair.rarity / (_FLOOR_OF_SUSPICION + suspicion(candidate.site) ** 2),
                Proposal(unit, candidate),
            )


def _ingredients(attempt: Attempt, shown: ShownFailure) -> Ingredients:
    own, asked = Constants.of(attempt.assembly.walk()), attempt.space.oracle.constants
    printed = [node.name for node in attempt.programs.reference_tree.find("string_literal")]
    return Ingredients(
        numbers=list(dict.fromkeys([*asked.whole, *asked.real, *own.whole])),
        texts=list(dict.fromkeys([*printed, *asked.characters])),
        exit=_exit(attempt, shown),
    )


def _exit(attempt: Attempt, shown: ShownFailure) -> str | None:
    (trial, mismatch), language = shown, attempt.language
    expected: Observation = mismatch.expected
    operation = attempt.question.interface.operations[trial.case.steps[-1].operation]
    if expected.thrown:
        name = expected.thrown.type if language.name != "python" else simple_name(expected.thrown.type)
        code = {"java": f"throw new {name}()", "kotlin": f"throw {name}()", "python": f"raise {name}"}[language.name]
    elif operation.shape.type == VOID or expected.returned is None:
        code = "return"
    else:
        code = f"return {language.notation.value(expected.returned, {})}"
    return statement(next(attempt.assembly.walk()), code)
