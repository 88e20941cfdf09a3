"""What may be typed at each prompt of a Python solution, unless it deals with other replies itself."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mutators.syntax import Node, SyntaxTree
from questioner.engine.authoring.description.text import sentences_of
from questioner.engine.inputs.domain.quantities import WELCOMES_NEGATIVES, Range, natural_range
from questioner.engine.inputs.reading import choice_of, parsed_as, tests_on, uses_of
from questioner.model.plan import Prompt

_LISTED_OPTIONS = re.compile(r"[(\[]((?:\w+(?: ?/ ?|, |,? or ))+\w+)[)\]]|\b(\w+(?:/\w+)+)\b(?=[?: ]*$)")
_OPPOSITES = ({"y", "n"}, {"yes", "no"}, {"Y", "N"})
_OTHER_REPLIES = re.compile(r"(?i)any(?:thing)? (?:else|other)|valid|\bunknown|\bagain\b|recogni[sz]e|not one of")
_CASE = re.compile(r"(?i)\bcase\b|case-|capital|uppercase|lowercase")
_NEGATIVE = re.compile(rf"(?i){WELCOMES_NEGATIVES}|below (?:0|zero)")
_RANGE = re.compile(
    r"(?:between|from|\(|, |\bis |\bare |range )\s*(?P<low>-?\d+)(?: to | and |-|\.\.)(?P<high>\d+)\b(?![.,]\d)"
    r"|(?:\(|\bis |\bare |\bbe |always |, )at least (?P<least>\d+|one)\b(?![.,]\d)|(?P<positive>\bpositive\b)"
    r"|\((?P<or_more>\d+) or more\)|(?P<natural>non-negative|(?:not|n't|never)(?: be)? negative)"
)
_CONDITIONAL = re.compile(r"\b(?:if|when|unless|until|otherwise|prints?|gets?|costs?|pays?|counts?)\b")
_COMMON_WORDS = frozenset(
    ("the", "how", "many", "much", "enter", "your", "you", "what", "please", "number", "for", "are")
)


class _Read(NamedTuple):
    call: Node
    text: str
    variable: str

    @property
    def words(self) -> set[str]:
        words = re.findall(r"[a-z]{3,}", f"{self.variable} {self.text}".lower())
        return {each.removesuffix("s") for each in words if each not in _COMMON_WORDS}


def prompts_of(tree: SyntaxTree, description: str) -> tuple[Prompt, ...]:
    """Reads that show the same text are limited only if they agree."""
    reads = [read for call in tree.find("call") if call["callee"].name == "input" if (read := _read_of(call))]
    numbers = [each for each in reads if parsed_as(each.call)]
    described = _described_ranges(numbers, description)
    by_text: dict[str, list[Prompt | None]] = {}
    for read in reads:
        prompt = (
            _for_a_number(read, described.get(read), description) if read in numbers else _for_a_word(read, description)
        )
        by_text.setdefault(read.text, []).append(prompt)
    return tuple(first for first, *others in by_text.values() if first and all(each == first for each in others))


def _read_of(call: Node) -> _Read | None:
    shown = call.get("arguments")
    if shown and shown.kind != "string_literal":
        return None
    text = (shown.name or max((part.text for part in shown.all("parts")), key=len, default="")) if shown else ""
    variables = [each["variable"].name for each in uses_of(call) if each.kind == "assignment"]
    return _Read(call, text, "".join(variables[:1]))


def _for_a_word(read: _Read, description: str) -> Prompt | None:
    choice = choice_of(read.call)
    if choice is None or "" in choice.words:
        return None
    options = _options(read.text, choice.words)
    compared = {each.lower() for each in choice.words}
    if not options or not compared <= {each.lower() for each in options} or _OTHER_REPLIES.search(description):
        return None
    if choice.ignores_case and _CASE.search(description):
        options = [*options, *map(str.lower, options), *map(str.upper, options)]
    return Prompt(text=read.text, options=tuple(dict.fromkeys(options)))


def _options(prompt: str, compared: Sequence[str]) -> list[str]:
    if listed := _LISTED_OPTIONS.search(prompt):
        return [each for each in re.findall(r"\w+", listed[0]) if each != "or"]
    return next((sorted(pair) for pair in _OPPOSITES if set(compared) <= pair), [])


def _for_a_number(read: _Read, described: Range | None, description: str) -> Prompt | None:
    bounds = described or next((_bounds(each) for each in _RANGE.finditer(read.text.lower())), None)
    if bounds is None and not _NEGATIVE.search(description):
        bounds = (
            (0, None) if re.search("(?i)how many|number of", read.text) else natural_range(read.variable, read.text)
        )
    if bounds is None:
        return None
    (low, high), tests = bounds, tests_on(read.call)
    edges = {low - 1, low, low + 1, *(() if high is None else (high, high + 1))}
    if any(each.name not in ("==", "!=") and not edges.isdisjoint(_numbers_in(each)) for each in tests):
        return None
    endings = (number for each in tests if each.name in ("==", "!=") for number in _numbers_in(each))
    outside = [str(each) for each in endings if each < low or (high is not None and each > high)]
    return Prompt(text=read.text, options=tuple(dict.fromkeys(outside)), low=low, high=high)


def _numbers_in(test: Node) -> Iterator[int]:
    for literal in test.walk("int_literal"):
        yield -int(literal.name) if literal.is_in("unary") else int(literal.name)


def _bounds(found: re.Match[str]) -> Range:
    if found["low"]:
        return int(found["low"]), int(found["high"])
    least = found["least"] or found["or_more"] or ("0" if found["natural"] else "1")
    return int(least.replace("one", "1")), None


def _described_ranges(reads: Sequence[_Read], description: str) -> dict[_Read, Range]:
    """Each belongs to the read whose words stand nearest before it. If there is one for each read, order decides."""
    named: list[tuple[list[_Read], Range]] = []
    for sentence in sentences_of(description):
        text, start = _CONDITIONAL.split(sentence.text.lower())[0], 0
        for found in _RANGE.finditer(text):
            before, after = (re.findall(r"[a-z]+", each) for each in (text[start : found.start()], text[found.end() :]))
            nearby = [*after[:4], *before[::-1]] if found["positive"] or found["natural"] else before[::-1]
            owners = ([each for each in reads if word.removesuffix("s") in each.words] for word in nearby)
            named.append((next(filter(None, owners), []), _bounds(found)))
            start = found.end()
    named = [(owners, (low, high)) for owners, (low, high) in named if high is None or low < high]
    pairs = zip(reads, named, strict=False)
    if len(named) == len(reads) and all(not owners or read in owners for read, (owners, _) in pairs):
        return {read: bounds for read, (_, bounds) in zip(reads, named, strict=True)}
    return {
        read: bounds
        for owners, bounds in reversed(named)
        if len({each.text for each in owners}) == 1
        for read in owners
    }
