"""The classes of input that nobody means, going by what the inputs are called and by what prose says of them."""

import re
from collections.abc import Iterator

from mutators.syntax import SyntaxTree
from questioner.engine.authoring.description.constraints import speaks_of
from questioner.engine.authoring.description.ranges import described_ranges
from questioner.engine.authoring.description.text import sentences_of
from questioner.engine.building.context import BuildContext
from questioner.engine.inputs.domain.fitting import parameters_of
from questioner.engine.inputs.domain.input_classes import InputClass
from questioner.engine.inputs.domain.plain import is_dict
from questioner.engine.inputs.domain.quantities import (
    ORDINARY_MOST,
    WELCOMES_NEGATIVES,
    Range,
    is_a_persons_name,
    is_held_to,
    natural_range,
    quantities_of,
)
from questioner.engine.inputs.domain.stating import Stating
from questioner.model.domain import Constraint, Subject

_MAPS_TO_COUNTS = re.compile(r"\b(?:from|maps?|mapping)\s[^.]*\sto\s+(?:(?:the\s+)?number\s+of|how\s+many)\b")


def unmeant_classes(index: int, context: BuildContext) -> Iterator[InputClass]:
    """A parameter on which the author has put a constraint outright is left to that."""
    interface, stated = context.question.interface, context.question.domain.of(index)
    say = Stating(interface.operations[index], "solution")
    settled = {at for each in stated if each.origin in ("annotation", "promise") for at in parameters_of(each)}
    tree = context.programs.reference_tree
    quantities = quantities_of(say, tree)
    are_all = sum(bool(each.inputs) and not each.shape.omitted for each in interface.operations) == 1
    sentences = sentences_of(context.control.description)
    ours = (each for each in sentences if speaks_of(interface.operations[index], each.text, interface) is not False)
    described = described_ranges(ours, [each.names for each in quantities], are_all=are_all)
    for constraint in context.doubtful_constraints.get(index, ()):
        yield InputClass("undescribed", Subject(min(parameters_of(constraint))), constraint)
    for at, (subject, names) in enumerate(quantities):
        if subject.parameter in settled:
            continue
        guess, natural = described.get(at), natural_range(names, context.control.description)
        if is_dict(say.shapes[subject.parameter]) and _MAPS_TO_COUNTS.search(context.control.description):
            natural = natural or (0, None)
        is_known = any(_is_a_range_of(say.term(subject), each) for each in stated)
        if guess and not is_known and not is_held_to(guess, names, tree):
            yield InputClass("undescribed", subject, _within(guess, subject, say))
        if natural and not is_held_to(natural, names, tree):
            yield InputClass("unnatural", subject, _within(natural, subject, say))
        if natural and context.question.language == "python" and say.sort(subject) == "whole":
            yield InputClass("vast", subject, say.compared(subject, f"<= {ordinary_most(context)}"))
    for subject in say.subjects:
        if say.sort(subject) == "string" and is_a_persons_name(say.names[subject.parameter]):
            yield InputClass("nameless", subject, say.not_empty(subject))


def constraints_on_objects(context: BuildContext) -> dict[str, tuple[Constraint, ...]]:
    """On the numbers in the objects that are passed, unless the solution looks at their sign or limits for itself."""
    description, tree = context.control.description, context.programs.reference_tree
    is_signed = re.search(WELCOMES_NEGATIVES, description)
    found = {}
    for name, maker in context.question.interface.makers_of_values().items():
        say = Stating(maker, "solution")
        numbers = [each for each in say.subjects if say.sort(each) in ("whole", "real")]
        names = [[say.names[each.parameter]] for each in numbers]
        described = described_ranges(sentences_of(description), names, are_all=False)
        constraints = []
        for at, (subject, own) in enumerate(zip(numbers, names, strict=True)):
            bounds = described.get(at) or (None if is_signed else natural_range(own, description))
            if bounds and not _is_compared_with(bounds, own[0], tree):
                constraints.append(_within(bounds, subject, say))
        found[name] = tuple(constraints)
    return {name: each for name, each in found.items() if each}


def _is_compared_with(bounds: Range, field: str, tree: SyntaxTree) -> bool:
    """Or passed to `abs`, `min` or `max` beside such a limit."""
    limits = {str(each + step) for each in bounds if each is not None for step in (-1, 0, 1)}
    for holder in filter(None, (each.parent for each in tree.find("select") if each.name == field)):
        callee = holder["callee"].name if holder.kind == "call" else ""
        is_beside_a_limit = any(each.text in limits for each in holder.children)
        if callee == "abs" or (is_beside_a_limit and (callee in ("min", "max") or holder.name[:1] in ("<", ">"))):
            return True
    return False


def ordinary_most(context: BuildContext) -> int:
    return max(ORDINARY_MOST, 10 * max(map(abs, context.programs.constants.whole), default=0))


def _is_a_range_of(term: str, constraint: Constraint) -> bool:
    return constraint.kind == "formula" and f" <= {term} <" in constraint.text


def _within(bounds: Range, subject: Subject, say: Stating) -> Constraint:
    match bounds:
        case 0, None:
            return say.compared(subject, ">= 0", "not negative")
        case 1, None:
            return say.compared(subject, "> 0", "positive")
        case low, None:
            return say.compared(subject, f">= {low}")
    return say.formula(f"{bounds[0]} <= {say.term(subject)} <= {bounds[1]}")
