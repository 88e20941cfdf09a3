"""Runs the calls that a description gives as examples against the solution."""

import math
import re
from collections.abc import Iterator

from questioner.engine.authoring.problems import Unbuildable
from questioner.engine.building.draft import Draft
from questioner.engine.description.answer_rules import offer_of_any_answer
from questioner.engine.description.examples import Example
from questioner.engine.execution.oracle import Oracle
from questioner.engine.execution.recording import Trial
from questioner.engine.inputs.node_tables import as_listing
from questioner.engine.inputs.plain_values import Opaque, Plain, plain, sort_of
from questioner.engine.languages.notation import simple_name
from questioner.model.interface import Interface
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.plan import Case
from questioner.model.results import Remark
from questioner.model.shapes import STRING, VOID, TypeShape
from questioner.model.values import FLOATING, WHOLE_NUMBERS, Value

_ATOMS = (*WHOLE_NUMBERS, "null", "boolean", "char", "string")
_TYPES = {"string": STRING.name}


def check_examples_in_description(draft: Draft) -> list[Trial]:
    """Returns those that are to be tested. Raises Unbuildable if the solution contradicts any."""
    oracle = draft.space.oracle
    cases = [oracle.sized(Case((example.step,))) for example in draft.examples]
    trials, problems = [], []
    for example, case, seen in zip(draft.examples, cases, oracle.record(cases).observations, strict=True):
        operation = draft.question.interface.operations[example.step.operation]
        if seen[0].status in ("RETURNED", "THREW") and _contradicts(seen[0], example, operation, draft):
            outcome = draft.transcript(case.steps, seen).outcome(seen[0], is_students=False)
            message = (
                f"The description has this example:\n    {example.text}\nBut the solution's result is: {outcome}\n"
                "Correct the one that is wrong."
            )
            problems.append(draft.control.remark("example_mismatch", message, line=draft.line_of(example.text)))
        elif not oracle.flaw(example.step, seen[0], tolerate_overflow=True) or (example.throws and seen[0].thrown):
            trials.append(Trial(case, seen))
    if problems:
        raise Unbuildable(*problems)
    others = [*(each.case for each in draft.sample_runs), *draft.tested_cases]
    fair = (each for each in oracle.record(others).trials if _is_whole(each, oracle))
    return [*trials, *fair]


def refused_examples(draft: Draft) -> Iterator[Remark]:
    cases = [draft.space.oracle.sized(Case((example.step._replace(authored=False),))) for example in draft.examples]
    has_a_filter = any(each.domain.filter for each in draft.question.interface.operations)
    observations = draft.space.oracle.record(cases).observations if has_a_filter else []
    for example, (seen, *_) in zip(draft.examples, observations, strict=False):
        if seen.status == "REFUSED":
            message = f"Your precondition or filter turns down this example of the description:\n    {example.text}"
            yield draft.remark("refused_example", message, draft.line_of(example.text))


def _is_whole(trial: Trial, oracle: Oracle) -> bool:
    return bool(trial.case.steps) and not any(oracle.flaw(*each, tolerate_overflow=True) for each in trial.steps)


def _contradicts(seen: Observation, example: Example, operation: Operation, draft: Draft) -> bool:
    if example.throws:
        return seen.thrown is None or simple_name(seen.thrown.type) != example.throws
    has_several_answers = operation.comparison.has_own_judge or draft.question.interface.compare
    if (
        not example.expected
        or has_several_answers
        or offer_of_any_answer(draft.control.description)
        or operation.comparison.result != "VALUE"
    ):
        return False
    if seen.thrown:
        return True
    (expected,) = example.expected
    results = [each for each in _results(seen, operation, draft.question.interface) if _is_comparable(expected, each)]
    digits = max(map(len, re.findall(r"\.(\d+)", example.written)), default=6)
    is_unordered = operation.comparison.is_unordered or (seen.returned is not None and seen.returned.kind == "set")
    return bool(results) and not any(_is_same(expected, each, digits, is_unordered=is_unordered) for each in results)


def _results(seen: Observation, operation: Operation, interface: Interface) -> Iterator[Plain]:
    """Whatever an example may be showing."""
    nodes = {each.name for each in interface.node_classes}
    if operation.shape.type.name in nodes and seen.returned:
        listing = [
            plain(cell, TypeShape("class", _TYPES.get(cell.kind, cell.kind))) for cell in as_listing(seen.returned)
        ]
        yield from [listing] if listing else [listing, None]
    elif operation.shape.type != VOID and seen.returned:
        yield _as_written(seen.returned)
    for before, after, shape in zip(seen.arguments, seen.arguments_after, operation.parameters, strict=False):
        if sort_of(shape) == "sequence" and (before != after or operation.shape.type == VOID):
            yield plain(after, shape)
    if seen.stdout:
        yield seen.stdout.strip()


def _as_written(value: Value) -> Plain:
    """By what it is, which in Python need not be what its hint says."""
    if value.kind in ("array", "list", "set"):
        return list(map(_as_written, value.items))
    if value.kind == "map" and value.items and all(entry.items[0].kind in _ATOMS for entry in value.items):
        return {entry.items[0].atom: _as_written(entry.items[1]) for entry in value.items}
    return value.real if value.kind in FLOATING else value.atom if value.kind in _ATOMS else Opaque(value)


def _is_comparable(expected: Plain, actual: Plain) -> bool:
    if isinstance(expected, list) and isinstance(actual, list):
        return all(map(_is_comparable, expected, actual))
    if expected is None or actual is None:
        return not isinstance(actual, Opaque)
    kinds = {float if type(each) is int else type(each) for each in (expected, actual)}
    return len(kinds) == 1


def _in_one_order(items: list[Plain]) -> list[Plain]:
    return sorted((_in_one_order(each) if isinstance(each, list) else each for each in items), key=repr)


def _is_same(expected: Plain, actual: Plain, digits: int, *, is_unordered: bool = False) -> bool:
    if isinstance(expected, list) and isinstance(actual, list):
        if is_unordered:
            expected, actual = _in_one_order(expected), _in_one_order(actual)
        pairs = zip(expected, actual, strict=False)
        return len(expected) == len(actual) and all(_is_same(*pair, digits) for pair in pairs)
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(
            _is_same(expected[key], actual[key], digits) for key in expected
        )
    if isinstance(actual, float) and isinstance(expected, int | float):
        return math.isclose(expected, actual, rel_tol=1e-6, abs_tol=10.0**-digits)
    return bool(expected == actual)
