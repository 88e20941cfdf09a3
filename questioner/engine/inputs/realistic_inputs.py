"""Inputs that resemble the samples in a description, so that tests look like something that a teacher would write."""

import re
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.registry import type_of
from questioner.engine.inputs.value_types.stdin_and_files import file_of
from questioner.engine.inputs.value_types.text import WORDS
from questioner.model.plan import Case, Step, Steps
from questioner.model.question import Sample
from questioner.model.values import NUMBERS, Value, string

T = TypeVar("T")
NAMES = ("Ada", "Omar", "Mei", "Priya", "Tom", "Lucia", "Kofi", "Ivan")
_VERSIONS = 4
_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,9}(?![0-9]|\.[a-z])")
"""One in the name of a file is no quantity."""
_NUMERAL = re.compile(r"-?[0-9.]+")
_TOKEN = re.compile(r"\d{1,9}|[A-Za-z]+|.", re.DOTALL)


def likened(case: Case, samples: Sequence[Sample], draw: Draw) -> Case:
    """With each argument that has samples replaced by one like them."""

    def like(step: Step) -> Step:
        arguments = list(step.arguments)
        row = draw.between(0, 2**16)  # The arguments of one example belong together.
        for sample in (each for each in samples if each.operation == step.operation):
            model = sample.values[row % len(sample.values)]
            if model.kind == "stdin":
                step = step._replace(
                    stdin=model.holding(map(string, _lines_like([it.text for it in model.items], draw)))
                )
            elif model.kind == "files":
                step = step._replace(files=model.holding(_file_like(each, draw) for each in model.items))
            elif len(arguments) > sample.position and not any(each.is_drawn for each in arguments):
                arguments[sample.position] = _resembling(model, sample.values, draw) if draw.chance(0.9) else model
        return step._replace(arguments=tuple(arguments))

    return case._replace(steps=tuple(map(like, case.steps)))


def with_sample_texts(steps: Steps, samples: Sequence[Sample]) -> list[Steps]:
    """Versions of a case in which each distinct text that has samples is one of those, and different ones differ."""
    texts = {(each.operation, each.position): each.values for each in samples if each.values[0].kind == "string"}
    places = [
        (step, at)
        for step in steps
        if not step.authored
        for at in range(len(step.arguments))
        if (step.operation, at) in texts
    ]
    ours = list(dict.fromkeys(step.arguments[at] for step, at in places))

    def version(step: Step, first: int, *, by_row: bool) -> Step:
        arguments = list(step.arguments)
        for at in (at for each, at in places if each is step and arguments[at].kind == "string"):
            own = texts[step.operation, at]
            arguments[at] = own[(first + (0 if by_row else ours.index(step.arguments[at]))) % len(own)]
        return step._replace(arguments=tuple(arguments))

    ways = product((False, True), range(_VERSIONS if places else 0))
    return list(dict.fromkeys(tuple(version(step, first, by_row=by_row) for step in steps) for by_row, first in ways))


def with_sample_input(steps: Steps, samples: Sequence[Sample]) -> list[Steps]:
    """Versions of a lone call in which a sample run's lines are typed, if ours hold text that nobody would type."""
    step, *later = steps
    typed = [run for each in samples if each.operation == step.operation for run in each.values if run.kind == "stdin"]
    if later or step.authored or not (step.stdin and typed):
        return []
    ours, shown = [line.text for line in step.stdin.items], [[line.text for line in run.items] for run in typed]
    has_strange_text = any(not _NUMERAL.fullmatch(line) and not any(line in run for run in shown) for line in ours)
    has_more_blanks = ours.count("") > max(run.count("") for run in shown)
    shortest = sorted(typed, key=lambda run: len(run.items))[:_VERSIONS]
    return [(step._replace(stdin=run),) for run in shortest] if has_strange_text or has_more_blanks else []


def _resembling(value: Value, others: Sequence[Value], draw: Draw) -> Value:
    if value.kind == "string":
        return string(_text_like(value.text, [each.text for each in others if each.kind == "string"], draw))
    if value.kind in NUMBERS:
        reach = max(3, round(abs(value.real)))
        number = value.real + draw.between(-reach, reach)
        return type_of(value).with_number(value, abs(number) if value.real >= 0 else number) or value
    if value.kind == "boolean":
        return Value("boolean", draw.chance(0.5))
    if not type_of(value).has_free_parts or value.kind == "linked":
        return value
    items, kin = list(value.items), [item for each in others for item in each.items]
    if value.kind in ("array", "list", "set") and kin:
        items = _spliced(items, kin, draw)
    else:
        kin = []
    changed = value.holding(_resembling(each, kin, draw) if draw.chance(0.4) else each for each in items)
    return changed if type_of(value).admits(changed) else value


def _file_like(file: Value, draw: Draw) -> Value:
    name, content = (each.text for each in file.items)
    return file_of(name, _lines_like(content.splitlines(), draw) if draw.chance(0.5) else content.splitlines())


def _lines_like(sample: Sequence[str], draw: Draw) -> list[str]:
    """Stretches are left out or repeated, and numbers are changed. Words and the last line mostly stay as they are."""
    *lines, last = sample or [""]
    for _ in range(draw.between(0, 2) if lines else 0):
        start = draw.between(0, len(lines) - 1) if lines else 0
        end = min(len(lines), start + draw.between(1, 3))
        lines[start:end] = lines[start:end] * draw.pick([0, 2])
    rate = draw.pick([0.3, 0.7])

    def line_like(line: str) -> str:
        return _NUMBER.sub(lambda number: _number_like(number[0], draw), line) if draw.chance(rate) else line

    return [*map(line_like, lines), line_like(last) if draw.chance(0.5) else last]


def _number_like(digits: str, draw: Draw) -> str:
    return str(draw.between(0, max(9, 2 * int(digits)))).zfill(len(digits) * digits.startswith("0"))


def _text_like(text: str, others: Sequence[str], draw: Draw) -> str:
    if text in NAMES:
        return draw.pick(NAMES)
    kin = [token for each in (text, *others) for token in _TOKEN.findall(each)]
    tokens = _TOKEN.findall(text)
    if len(tokens) == 1 and text.isalpha() and draw.chance(0.7):
        return "".join(_spliced(list(text), list("".join(kin)), draw))

    def token_like(token: str) -> str:
        if token.isascii() and token.isdigit():
            return _number_like(token, draw)
        return draw.pick([*filter(str.isalpha, kin), *WORDS[4:]]) if token.isalpha() and len(token) > 1 else token

    tokens = _spliced(tokens, kin, draw) if kin and draw.chance(0.25) else tokens
    return "".join(token_like(each) if draw.chance(0.8) else each for each in tokens)


def _spliced(items: list[T], kin: Sequence[T], draw: Draw) -> list[T]:
    """With a short stretch replaced by one from the other samples."""
    start, source = draw.between(0, len(items)), draw.between(0, len(kin) - 1)
    end = draw.between(start, min(len(items), start + 2))
    return [*items[:start], *kin[source : source + draw.between(0, 3)], *items[end:]] or items
