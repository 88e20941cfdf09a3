"""The form of a text that the solution takes numbers out of, told from the description's samples, such as "3:07"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress

from mutators.syntax import SyntaxTree
from questioner.engine.authoring.description.phrases.text import FORMATS
from questioner.engine.authoring.description.text import plain_text
from questioner.engine.building.context import BuildContext
from questioner.engine.building.sampled_calls import Call
from questioner.engine.inputs.domain.fitting import parameters_of
from questioner.engine.inputs.domain.plain import values_of
from questioner.engine.inputs.domain.quantities import WELCOMES_NEGATIVES
from questioner.engine.inputs.domain.stating import Stating
from questioner.engine.inputs.reading import Reading
from questioner.model.domain import Constraint, Subject
from questioner.model.plan import Case

_BAD_TEXT = re.compile(
    r"(?i)invalid|malformed|\bbad|\b(?:if|whether|not)\b[^.]*\b(?:valid|well[ -]formed)|ignor|\bskip|anything else"
    rf"|\b(?:extra|leading|trailing|any|optional) (?:white)?space|(?:may|might|can) (?:\w+ ){{1,3}}spaces"
    rf"|{WELCOMES_NEGATIVES}"
)
_WORD = "cat:-x"
"""A text of which no number can be made."""
_FIELD = re.compile(r"\d+(?:\.\d+)?|(?<![\w])[A-Za-z]{2,}(?: [A-Za-z]+)*(?= ?[,:;=|])")
"""A number, or words that a mark sets off. Other letters, such as a unit, are part of the form."""
_WHOLE, _REAL, _WORDS = r"(0|[1-9]\d?\d?)", r"(0|[1-9]\d?\d?)(\.\d\d?)?", r"[A-Za-z]+( [A-Za-z]+)?"


def formats_of(index: int, calls: Sequence[Call], context: BuildContext) -> Iterator[Constraint]:
    """`calls` are a sample of the operation's."""
    operation, tree = context.question.interface.operations[index], context.programs.reference_tree
    say, description = Stating(operation, "description"), plain_text(context.control.description)
    if not takes_only_good_text(tree, description) or operation.needs_receiver:
        return
    stated = [each for each in context.question.domain.of(index) if each.kind in ("matches", "letters", "one_of")]
    settled = {*operation.file_names, *(at for each in stated for at in parameters_of(each))}
    quoted = [each for each in re.findall(r'"([^"\n]*)"', description) if re.search(r"\d", each)]
    for subject in (say.leaf(each) for each in say.subjects if each.parameter not in settled):
        if say.sort(subject) == "string" and (base := _call_with(subject, calls)):
            *are_inputs, takes_a_word = _accepted([*quoted, _WORD], subject, base, context)
            samples = list(compress(quoted, are_inputs))
            has_a_form = (not takes_a_word or any(_repeated_patterns(tree))) and not all(map(str.isdigit, samples))
            if has_a_form and (pattern := pattern_for(samples, tree, description)):
                yield say.matches(subject, pattern, f'is written like `"{max(samples, key=len)}"`')


def takes_only_good_text(tree: SyntaxTree, description: str) -> bool:
    """Whether the solution takes numbers out of text, and the question is not about text that has none."""
    return bool(Reading.of(tree).parsed) and not tree.find("try", "throw") and not _BAD_TEXT.search(description)


def pattern_for(samples: Sequence[str], tree: SyntaxTree, description: str) -> str | None:
    """At the least, it allows other numbers in the place of each sample's."""
    for name, known in FORMATS.items():
        if name in description.lower() and _fits(known, samples):
            return known
    if len(samples) > 1 and (
        repeated := next((each for each in _repeated_patterns(tree) if _fits(each, samples)), None)
    ):
        return repeated
    general = _list_pattern(samples, tree) if _loops_over_parts(tree) else _record_pattern(samples)
    shapes = "|".join(dict.fromkeys(map(_with_any_numbers, samples)))
    pattern = next((each for each in (general, shapes) if each and _fits(each, samples)), None)
    return f"({pattern})?" if pattern and re.search(r"(?<!non-)(?<!not )(?<!never )empty", description) else pattern


def _repeated_patterns(tree: SyntaxTree) -> Iterator[str]:
    """For a solution that takes a text apart with `findall`."""
    for call in tree.find("call"):
        pattern = call.get("arguments")
        if call["callee"].name in ("findall", "finditer") and pattern and pattern.kind == "string_literal":
            counts = pattern.name.replace(r"\d*", r"([1-9]\d?)?").replace(r"\d+", r"[1-9]\d?")
            with suppress(re.error):
                yield re.compile(f"(?>{counts})+").pattern


def _with_any_numbers(sample: str) -> str:
    between = re.split(r"\d+(?:\.\d+)?", sample)
    return (_REAL if re.search(r"\d\.\d", sample) else _WHOLE).join(map(re.escape, between))


def _fits(pattern: str, samples: Sequence[str]) -> bool:
    return all(re.fullmatch(pattern, each) for each in samples)


def _call_with(subject: Subject, calls: Sequence[Call]) -> Call | None:
    """One that has a text in that place, and that the solution got through if there is any such."""
    return min((each for each in calls if values_of(subject, each.inputs)), key=lambda each: each.crashes, default=None)


def _accepted(texts: Sequence[str], subject: Subject, base: Call, context: BuildContext) -> list[bool]:
    """Whether the solution gets through each. That tells a sample of an input from one of a result."""
    operation = context.question.interface.operations[base.step.operation]
    try:
        cases = [Case((base.step_with(subject, text, operation),)) for text in texts]
    except ValueError:  # They are the keys of a dict.
        return [False] * len(texts)
    return [seen[0].status == "RETURNED" for seen in context.space.oracle.record(cases, "PROBE").observations]


def _loops_over_parts(tree: SyntaxTree) -> bool:
    return any(node.name == "split" for loop in tree.find("for_each") for node in loop["expression"].walk("select"))


def _record_pattern(samples: Sequence[str]) -> str | None:
    """The same marks in the same order, with fields between them."""
    marks, *others = {tuple(_FIELD.split(each)) for each in samples}
    if others:
        return None
    columns = zip(*map(_FIELD.findall, samples), strict=True)
    parts = (re.escape(mark) + _field_pattern(fields, mark) for mark, fields in zip(marks, columns, strict=False))
    return "".join(parts) + re.escape(marks[-1])


def _field_pattern(fields: Sequence[str], mark_before: str) -> str:
    if not all(each.isdigit() for each in fields):
        return _REAL if all(each[0].isdigit() for each in fields) else _WORDS
    width, *others = set(map(len, fields))
    if not others and width == 2 and mark_before == ":" and max(fields) < "60":
        return r"[0-5]\d"
    if not others and width > 1 and any(each.startswith("0") for each in fields):
        return rf"\d{{{width}}}"
    return rf"[1-9]\d{{{width - 1}}}" if not others and width > 3 else _WHOLE


def _list_pattern(samples: Sequence[str], tree: SyntaxTree) -> str | None:
    """Any number of parts, each like one of the samples'. Parts that never recur, as in "1h 5m", may have an order."""
    separator = Reading.of(tree).separator or " "
    gap = next((f"{separator} " for each in samples if f"{separator} " in each), separator)
    rows = [list(map(_with_any_numbers, each.split(gap))) for each in samples]
    if all(len(set(row)) == len(row) for row in rows) and any(re.search("[A-Za-z]", each) for each in samples):
        return None
    part = "|".join(dict.fromkeys(shape for row in rows for shape in row))
    return f"({part})({re.escape(gap)}({part}))*"
