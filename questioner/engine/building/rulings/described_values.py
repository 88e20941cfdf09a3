"""The values that a description shows for each parameter, which most tests are then made to resemble."""

import re
from collections.abc import Iterator

from questioner.engine.building.draft import Draft
from questioner.engine.description.displays import displays_in, files_shown
from questioner.engine.description.markup import plain_text
from questioner.engine.description.normal_form import TASK
from questioner.engine.description.sentences import sentences_of
from questioner.engine.inputs.realistic_inputs import NAMES
from questioner.engine.inputs.value_types.stdin_and_files import file_of
from questioner.model.question import Sample
from questioner.model.shapes import STRING
from questioner.model.values import Value, string

_QUOTED = re.compile(r'"((?:\\.|[^"\\\n])+)"')
_OFFERED = re.compile(r'(?i)\b(?:such as|like|e\.g\.|for example|form(?:at)?)[,:]? [`\s]*(?=")')


def quoted_texts(description: str) -> list[str]:
    return list(dict.fromkeys(map(_unescaped, _QUOTED.findall(plain_text(description)))))


def offered_texts(description: str) -> list[str]:
    """Those that are brought up as samples, before the description turns to the result."""
    openings = (TASK.split(each.text)[0] for each in sentences_of(description))
    found = (_QUOTED.match(text, each.end()) for text in openings for each in _OFFERED.finditer(text))
    return [_unescaped(each[1]) for each in found if each]


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: {"t": "\t", "n": "\n"}.get(escape[1], escape[1]), text)


def is_a_name(parameter: str) -> bool:
    return bool(re.search(r"(?<!file)(?<!File)(?<!file_)[nN]ames?$", parameter))


def samples_of(draft: Draft) -> Iterator[Sample]:
    interface, offered = draft.question.interface, offered_texts(draft.control.description)
    for index, operation in enumerate(interface.operations):
        if interface.has_generated_domain(operation):
            continue
        shown = [each.step for each in draft.examples if each.step.operation == index and not each.throws]
        cases = (*(each.case for each in draft.sample_runs), *draft.tested_cases)
        shown += (step for case in cases for step in case.steps if step.operation == index)
        if operation.reads_stdin and (typed := [each.stdin for each in shown if each.stdin] or _commands(draft)):
            yield Sample(operation=index, position=len(operation.parameters), values=tuple(typed))
        if operation.reads_files and (files := _files(draft)):
            yield Sample(operation=index, position=len(operation.inputs), values=files)
        if operation.shape.is_main:
            continue
        for position, (shape, name) in enumerate(zip(operation.parameters, operation.parameter_names, strict=False)):
            values = [step.arguments[position] for step in shown]
            if any(part.kind == "receiver" for value in values for part in value.walk()):
                continue  # Its number means nothing in another case.
            if shape == STRING and not values and position not in operation.domain.file_names:
                values = list(map(string, NAMES if is_a_name(name) and not offered else offered))
            if values and position not in operation.domain.linked:
                yield Sample(operation=index, position=position, values=tuple(values))


def _commands(draft: Draft) -> list[Value]:
    """Lines that the prose shows as code, such as `up 3` and `stop`, if the solution looks for their first words."""
    constants = draft.programs.constants
    sought = {text.strip() for text in constants.texts[: constants.sought]}
    spans = dict.fromkeys(re.findall(r'[`"]([^`"\n]+)[`"]', plain_text(draft.control.description)))
    lines = [each for each in spans if each.partition(" ")[0] in sought]
    return [Value("stdin", None, tuple(map(string, lines)))] if any(" " in each for each in lines) else []


def _files(draft: Draft) -> tuple[Value, ...]:
    """Each text that the description shows as a file's, under every name that has no text of its own there."""
    description, names = draft.control.description, draft.question.interface.file_names
    named = files_shown(description)
    texts = [*named.values(), *(f"{each.text}\n" for each in displays_in(description) if each.kind == "data")]
    sets = (tuple(file_of(name, named.get(name, text).splitlines()) for name in names) for text in texts if names)
    return tuple(Value("files", None, each) for each in dict.fromkeys(sets))
