"""A domain's constraints as claims for the solver. It leaves out what it cannot say, and so never assumes too much."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from typing import Any

import z3

from questioner.engine.domain.fitting import Constraints
from questioner.engine.domain.formulas import RELATIONS
from questioner.engine.domain.formulas import Term as Formula
from questioner.engine.search.symbolic.terms import NULL, Term, length
from questioner.model.domain import Among, Distinct, Letters, NotNull, OneOf, Property, Sorted

_WIDTH = 72


def at_entry(constraints: Constraints, arguments: Sequence[Term]) -> Iterator[Term]:
    """What holds of numbers, lengths and null when a method starts, whatever is in its arrays."""

    def term(formula: Formula) -> Term | None:
        if not formula.parameters:
            return next((value for value in formula.values([], {}) if isinstance(value, int)), None)
        if formula.place is None or formula.place.route or formula.place.parameter >= len(arguments):
            return None
        argument = arguments[formula.place.parameter]
        if formula.place.is_length:
            return _wide(length(argument))
        return _wide(argument) if z3.is_bv(argument) and argument.size() >= 32 else None

    for relation in constraints.relations:
        left, right = term(relation.left), term(relation.right)
        if left is not None and right is not None:
            sides = (each.place for each in (relation.left, relation.right))
            nulls = [arguments[place.parameter] == NULL for place in sides if place and place.is_length]
            yield z3.Or(RELATIONS[relation.symbol](left, right), *nulls)
    for rule in constraints.properties:
        if isinstance(rule, NotNull) and not rule.subject.route and rule.subject.parameter < len(arguments):
            yield arguments[rule.subject.parameter] != NULL


def of_bounded(constraints: Constraints, inputs: Sequence[Term | list[Term]]) -> Iterator[Term]:
    """Of inputs whose lengths are known: each is a number, or a list of them."""
    wide = [list(map(_wide, each)) if isinstance(each, list) else _wide(each) for each in inputs]
    for relation in constraints.relations:
        with suppress(z3.Z3Exception):  # It takes a minimum, say, or compares letters.
            yield from [z3.And(claim) for claim, _ in relation.claims(wide)]
    for rule in constraints.properties:
        item = wide[rule.subject.parameter]
        if rule.subject.route in ((), (None,)):
            yield from _claims(rule, item if isinstance(item, list) else [item], wide)


def _claims(rule: Property, items: Sequence[Term], inputs: Sequence[Any]) -> Iterator[Term]:
    match rule:
        case Sorted(is_descending=is_descending, direction="along"):
            yield from (a >= b if is_descending else a <= b for a, b in pairwise(items))
        case Distinct():
            yield from (a != b for a, b in combinations(items, 2))
        case Letters(letters=letters, positions=(), exempt=()):
            yield from (z3.And(item >= ord(min(letters)), item <= ord(max(letters))) for item in items)
        case OneOf(values=values) if all(isinstance(value, int) for value in values):
            yield from (z3.Or(*(item == value for value in values)) for item in items)
        case Among(within=within, is_absent=False):
            yield from (z3.Or(*(item == other for other in inputs[within])) for item in items)


def _wide(term: Term) -> Term:
    """A formula's arithmetic does not overflow."""
    return z3.SignExt(_WIDTH - term.size(), term)
