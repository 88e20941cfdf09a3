"""Rewrites the names that a description uses for inputs as the solution's own."""

import re
from collections.abc import Iterator, Mapping, Sequence

from questioner.engine.description.markup import plain_text
from questioner.engine.description.sentences import Sentence
from questioner.engine.inputs.plain_values import TUPLE, element_of, sort_of
from questioner.model.operations import Operation

_TUPLE = re.compile(
    r"\b(?P<name>\w+)(?:\[(?P<index>[ij])\])? ?==? ?[\[(](?P<parts>(?:[a-zA-Z]\w*, ?)+[a-zA-Z]\w*)[\])]"
)
_FIELDS = re.compile(r" ?(?<![\w\]])\(`?[a-z]\w*`?(?:, `?[a-z]\w*`?)+\)")
_WHOLE_ROW = re.compile(r"[\[(](\w+\[[ij]\])\[0\], ?\1\[1\][\])]")


def with_solutions_names(
    sentences: list[Sentence], operations: Sequence[Operation], description: str
) -> list[Sentence]:
    names = {name for each in operations for name in each.parameter_names}
    synonyms = {**dict(_alike(sentences, names)), **dict(_by_position(operations, plain_text(description), names))}
    for theirs, ours in synonyms.items():
        sentences = [each._replace(text=re.sub(rf"\b{theirs}\b", ours, each.text)) for each in sentences]
    return _with_tuples_spelled_out(_with_fields_spelled_out(sentences, operations, names), names)


def _with_fields_spelled_out(
    sentences: list[Sentence], operations: Sequence[Operation], names: set[str]
) -> list[Sentence]:
    """After "a list of (name, mark) tuples", a mark is `pairs[i][1]`, if only one parameter has tuples of two."""
    holders = {each for operation in operations for each in _tuples_in(operation)}
    for found in (found for each in sentences for found in _FIELDS.finditer(each.text)):
        fields = re.findall(r"\w+", found[0])
        fitting = [place for place, length in holders if length == len(fields)]
        if len(fitting) == 1 and not set(fields) <= names:
            places = {field: f"{fitting[0]}[{at}]" for at, field in enumerate(fields) if field not in names}
            return [each._replace(text=_with_places(each.text, places)) for each in sentences]
    return sentences


def _tuples_in(operation: Operation) -> Iterator[tuple[str, int]]:
    """How each is written, and its length."""
    for name, shape in zip(operation.parameter_names, operation.parameters, strict=False):
        place, part = (f"{name}[i]", element_of(shape)) if sort_of(shape) == "sequence" else (name, shape)
        if part.name == TUPLE:
            yield place, len(part.arguments)


def _with_places(text: str, places: Mapping[str, str]) -> str:
    def place(word: re.Match[str]) -> str:
        return places.get(word[0].lower().removesuffix("s")) or places.get(word[0].lower()) or word[0]

    return re.sub(r"\w+", place, _FIELDS.sub("", text))


def _alike(sentences: Sequence[Sentence], names: set[str]) -> Iterator[tuple[str, str]]:
    """A description may say `mat` of a parameter that the solution calls `matrix`."""
    listed = " ".join(each.text for each in sentences if each.is_listed)
    indexed = set(re.findall(r"\b(\w+)(?:\[|\.length)", listed)) - names
    compared = set(re.findall(r"[<>]=? ?([A-Za-z]\w*) ?[<>]", listed)) - names
    for name in sorted(names):
        words = indexed if re.search(rf"\b{name}\b", listed) else indexed | compared
        alike = [word for word in words if _is_short_for(word, name) or _is_short_for(name, word)]
        if len(alike) == 1 and not any(_is_short_for(alike[0], other) for other in names - {name}):
            yield alike[0], name


def _is_short_for(short: str, name: str) -> bool:
    is_numbered = name[len(short) :].isdigit()
    return name.lower() == short.lower() or (
        len(short) > 2 and name.lower().startswith(short.lower()) and not is_numbered
    )


def _by_position(operations: Sequence[Operation], text: str, names: set[str]) -> Iterator[tuple[str, str]]:
    """A signature in the description, or an example that labels its inputs, lists them in the solution's order."""
    for operation in operations:
        signature = re.search(rf"\b{re.escape(operation.shape.name)}\(((?:[\w<>\[\]]+ \w+(?:, )?)+)\)", text)
        example = re.search(r"\bInput:? (.*)", text) if len(operations) == 1 else None
        theirs = re.findall(r" (\w+)(?:,|$)", signature[1]) if signature else []
        theirs = theirs or (re.findall(r"(?:^|, )`?([A-Za-z]\w*) ?=", example[1]) if example else [])
        if len(theirs) == len(operation.parameter_names):
            pairs = zip(theirs, operation.parameter_names, strict=True)
            yield from ((word, name) for word, name in pairs if word not in names and name not in theirs)


def _with_tuples_spelled_out(sentences: list[Sentence], names: set[str]) -> list[Sentence]:
    """After `pairs[i] = [x, y]`, x stands for `pairs[i][0]`."""
    found = (definition for each in sentences for definition in _TUPLE.finditer(each.text))
    for name, definition in {each["name"]: each for each in found if each["name"] in names}.items():
        parts = re.findall(r"\w+", definition["parts"])
        listed = [each for each in sentences if each.is_listed and not _TUPLE.fullmatch(each.text.strip("` "))]
        for position, part in enumerate(parts):
            listed = [each._replace(text=_spelled_out(each.text, definition, part, position)) for each in listed]
        listed = [each._replace(text=_WHOLE_ROW.sub(r"\1", each.text)) if len(parts) == 2 else each for each in listed]
        size = Sentence(f"`{name}{'[i]' if definition['index'] else ''}.length == {len(parts)}`", is_listed=True)
        sentences = [*(each for each in sentences if not each.is_listed), *listed, size]
    return sentences


def _spelled_out(text: str, definition: re.Match[str], part: str, position: int) -> str:
    name, index = definition["name"], definition["index"]
    stem = re.sub(rf"_?{index}$", "", part) if index else part
    if stem and stem != part:
        text = re.sub(rf"\b{stem}_\({index}( ?[-+] ?\d)\)", rf"{name}[i\1][{position}]", text)
        return re.sub(rf"\b{stem}_?{index}\b", f"{name}[i][{position}]", text)
    return re.sub(rf"\b{part}\b", f"{name}{'[i]' if index else ''}[{position}]", text)
