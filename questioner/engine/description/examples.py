"""Reads the examples in a description: `f(3)` returns `5`, `f(3) -> 5`, doctests, and "Input: ... Output: ..."."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from questioner.engine.description.markup import plain_text
from questioner.engine.inputs.node_tables import from_listing
from questioner.engine.inputs.plain_values import Plain, typed
from questioner.model.interface import Interface
from questioner.model.nodes import Linked
from questioner.model.operations import Operation
from questioner.model.plan import Step
from questioner.model.shapes import CONSTRUCTOR, Modifier, TypeShape
from questioner.model.values import NULL, Value

_TOKEN = re.compile(
    r"""\s*(?:(?P<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
      | (?P<number>-?\d[\d_]*(?:\.\d+)?(?:[eE]-?\d+)?)[LlFfDd]?(?!\w)
      | (?P<word>true|false|null|True|False|None)\b
      | (?P<open>(?:new\ \w+\ ?(?:\[\])+\s*)?[\[{(] | (?:(?:List|Set)\.of|Arrays\.asList|[a-z]\w*Of)\()
      | (?P<close>[\]})]) | (?P<comma>,) | (?P<colon>:))""",
    re.VERBOSE,
)
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_YIELDS = re.compile(
    r"[`; ]*(?:(?:should|must|would|will) )?(?:->|=>|==?|//(?: returns?)?|\n|is|be|returns?|gives?|yields?"
    r"|equals?|evaluates? to)"
    r"[\s:]*(?:=>\s*)?`?"
)
_THROWS = re.compile(r"[`; ]*(?:(?:should|must|would|will) )?(?:throws?|raises?) (?:an? )?`?(\w+(?:Exception|Error))")
_TRACEBACK = re.compile(r"\s*Traceback .*\n(?:(?: .*|\.\.\.)\n)*\s*(\w+)")
_AFTER_A_RESULT = re.compile(
    r"`(?! ?[-+*/^] )|[ ]*(?:$|\n|[,;:)]|\.(?!\d)|\((?![\d ]*[-+*/])|(?:and|because|since|as|but|while)\b)"
)
_INPUT_AND_OUTPUT = re.compile(r"\bInput\s*:?\s*`?(?P<input>.{1,2000}?)[`,;.\s]*\bOutput\s*:?\s*`?", re.DOTALL)
_DEEPEST = 6


class Example(NamedTuple):
    step: Step
    text: str
    """As the description has it."""
    expected: tuple[Plain, ...] = ()
    """The result, if one could be read."""
    written: str = ""
    """That result as it was written, which tells how many digits count."""
    throws: str | None = None


class _NoLiteral(Exception):
    pass


def read_examples(description: str, interface: Interface) -> list[Example]:
    text = plain_text(description)
    callable_ones = {
        index: operation
        for index, operation in enumerate(interface.operations)
        if operation.parameters and not operation.needs_receiver and operation.shape.name != CONSTRUCTOR
        if not operation.reads_stdin and not operation.reads_files and not interface.has_static_state
    }
    examples = [example for index, each in callable_ones.items() for example in _calls(text, index, each)]
    for found in _INPUT_AND_OUTPUT.finditer(text):
        fitting = [step for index, each in callable_ones.items() if (step := _step_for(found["input"], index, each))]
        if len(fitting) == 1:
            examples.append(_with_result(fitting[0], text, found.start(), found.end()))
    return examples


def _calls(text: str, index: int, operation: Operation) -> Iterator[Example]:
    for call in re.finditer(rf"(?<![\w(])(?:\w+\.)?{re.escape(operation.shape.name)}\(", text):
        with suppress(_NoLiteral):
            arguments, end = _items(text, call.end(), 0)
            is_operand = re.search(
                r"[\w)] ?[-+*/=] ?$", text[max(0, call.start() - 4) : call.start()]
            )  # As in `f(3) = f(2) + 1`.
            if (step := _step(arguments, index, operation)) is None or is_operand:
                continue
            if thrown := _THROWS.match(text, end) or _TRACEBACK.match(text, end):
                yield Example(step, text[call.start() : thrown.end()], throws=thrown[1])
            elif yields := _YIELDS.match(text, end):
                yield _with_result(step, text, call.start(), yields.end())
            else:
                yield Example(step, text[call.start() : end])


def _with_result(step: Step, text: str, start: int, at: int) -> Example:
    with suppress(_NoLiteral):
        result, end = _literal(text, at, 0)
        if _AFTER_A_RESULT.match(text, end) and not re.match(r",\d| ?, \w+ =", text[end:]):
            return Example(step, " ".join(text[start:end].replace("`", "").split()), (result,), text[at:end].strip())
    return Example(step, text[start:at])


def _step_for(written: str, index: int, operation: Operation) -> Step | None:
    """For `a = [1, 2], k = 3`, or the values alone."""
    named, bare, at = {}, [], 0
    with suppress(_NoLiteral):
        while at < len(written):
            label = re.compile(r"[\s,;`]*(?:(\w+)`? ?[=:] ?`?)?").match(written, at)
            assert label
            value, at = _literal(written, label.end(), 0)
            bare.append(value)
            named[label[1]] = value
        by_name = named.keys() == set(operation.parameter_names)
        return _step([named[name] for name in operation.parameter_names] if by_name else bare, index, operation)
    return None


def _step(arguments: Sequence[Plain], index: int, operation: Operation) -> Step | None:
    fixed = len(operation.parameters) - 1
    if operation.shape.has(Modifier.VARARGS) and not isinstance([*arguments[fixed:], None][0], list):
        arguments = [*arguments[:fixed], list(arguments[fixed:])]
    with suppress(ValueError):
        pairs = enumerate(zip(arguments, operation.parameters, strict=True))
        return Step(
            index, None, tuple(_value(item, shape, operation.domain.linked.get(at)) for at, (item, shape) in pairs)
        )
    return None


def _value(item: Plain, shape: TypeShape, linked: Linked | None) -> Value:
    """Raises ValueError."""
    if linked is None or item is None:
        return typed(item, shape)
    if not isinstance(item, list) or len(linked.node.data) > 1 or linked.form in ("inside", "joined", "circular"):
        raise ValueError(item)
    return from_listing(linked.node, [NULL if each is None else typed(each, linked.element) for each in item])


def _literal(text: str, at: int, depth: int) -> tuple[Plain, int]:
    token = _TOKEN.match(text, at)
    if token and token["open"] and depth < _DEEPEST:
        if token["open"] == "{" and (entries := _entries(text, token.end(), depth + 1)):
            return entries
        items, end = _items(text, token.end(), depth + 1)
        is_parenthesized = token["open"] == "(" and len(items) == 1 and not text[: end - 1].rstrip().endswith(",")
        return items[0] if is_parenthesized else items, end
    if token and token["word"]:
        return _WORDS[token["word"].lower()], token.end()
    if token and (written := token["text"] or token["number"]):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(written), token.end()
    raise _NoLiteral


def _items(text: str, at: int, depth: int) -> tuple[list[Plain], int]:
    """Up to and including the closing bracket."""
    items: list[Plain] = []
    while not ((token := _TOKEN.match(text, at)) and token["close"]):
        if items and not (token and token["comma"]):
            raise _NoLiteral
        at = token.end() if items and token else at
        if items and (closing := _TOKEN.match(text, at)) and closing["close"]:
            return items, closing.end()
        item, at = _literal(text, at, depth)
        items.append(item)
    return items, token.end()


def _entries(text: str, at: int, depth: int) -> tuple[dict[Plain, Plain], int] | None:
    """Of a Python dict, if that is what it is."""
    entries = {}
    with suppress(_NoLiteral, TypeError):
        while True:
            key, at = _literal(text, at, depth)
            if not ((colon := _TOKEN.match(text, at)) and colon["colon"]):
                break
            entries[key], at = _literal(text, colon.end(), depth)
            if not (token := _TOKEN.match(text, at)) or token["close"]:
                return token and (entries, token.end())
            at = token.end()
    return None
