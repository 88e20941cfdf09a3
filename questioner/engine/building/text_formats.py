"""The form of a text that the solution takes numbers out of, told from the description's samples, such as "3:07"."""

import re
from collections.abc import Iterator, Sequence

from mutators.syntax import SyntaxTree
from questioner.engine.authoring.description.text import plain_text
from questioner.engine.building.context import BuildContext
from questioner.engine.inputs.domain.fitting import Constraints, parameters_of
from questioner.engine.inputs.domain.plain import values_of
from questioner.engine.inputs.domain.stating import Stating
from questioner.engine.inputs.reading import Reading
from questioner.model.domain import Constraint, Subject

_BAD_TEXT = re.compile(
    r"(?i)valid|malformed|\bbad|\bwell[ -]formed|ignor|\bskip|\b(?:extra|leading|trailing|any|optional) (?:white)?space"
    r"|(?:may|might|can) (?:\w+ ){1,3}spaces|negative|anything else"
)
_FIELD = re.compile(r"\d+(?:\.\d+)?|[A-Za-z]+(?: [A-Za-z]+)*")
_WHOLE, _REAL, _WORDS = r"(0|[1-9]\d?\d?)", r"(0|[1-9]\d?\d?)(\.\d\d?)?", r"[A-Za-z]+( [A-Za-z]+)?"


def formats_of(index: int, context: BuildContext) -> Iterator[Constraint]:
    """Nothing, if the question may be about text that is in another form."""
    operation, tree = context.question.interface.operations[index], context.programs.reference_tree
    say, reading, description = (
        Stating(operation, "description"),
        Reading.of(tree),
        plain_text(context.control.description),
    )
    texts = [say.leaf(each) for each in say.subjects if say.sort(say.leaf(each)) == "string"]
    stated = {
        at
        for each in context.question.domain.of(index)
        if each.kind in ("matches", "letters")
        for at in parameters_of(each)
    }
    if not (reading.parsed and reading.separator) or tree.find("try", "throw") or _BAD_TEXT.search(description):
        return
    for subject in (each for each in texts if each.parameter not in (*stated, *operation.file_names)):
        samples = _shown(index, subject, context)
        if len(texts) == 1 or not samples:
            quoted = (
                re.findall(r'"([^"\n]*\d[^"\n]*)"', description)
                if _is_split(say.names[subject.parameter], tree)
                else []
            )
            samples += [each for each in quoted if reading.separator in each and each not in _results(context)]
        if any(reading.separator in each and re.search(r"\d", each) for each in samples):
            pattern = _list_pattern(samples) if _loops_over_parts(tree) else _record_pattern(samples)
            if pattern and all(re.fullmatch(pattern, each) for each in samples):
                yield say.matches(subject, pattern, f'is written like `"{max(samples, key=len)}"`')


def _shown(index: int, subject: Subject, context: BuildContext) -> list[str]:
    reader = Constraints(context.question.interface.operations[index], ())
    steps = (each.step for each in context.examples if each.step.operation == index)
    return [text for step in steps for text in values_of(subject, reader.inputs_of(step))]


def _results(context: BuildContext) -> list[object]:
    return [result for each in context.examples for result in each.expected]


def _is_split(name: str, tree: SyntaxTree) -> bool:
    """It, or each of its elements."""
    elements = [each["variable"].name for each in tree.find("for_each") if each["expression"].text == name]
    splits = (each for each in tree.find("select") if each.name == "split")
    return any(node.name in (name, *elements) for each in splits for node in each.walk("identifier"))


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


def _list_pattern(samples: Sequence[str]) -> str | None:
    """Any number of numbers, with any of the marks between them."""
    fields = [field for each in samples for field in _FIELD.findall(each)]
    marks = sorted({mark for each in samples for mark in _FIELD.split(each)[1:-1]})
    if not all(each[0].isdigit() for each in fields):
        return None
    number = _WHOLE if all(each.isdigit() for each in fields) else _REAL
    return f"({number}(({'|'.join(map(re.escape, marks))}){number})*)?"
