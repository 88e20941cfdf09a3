"""What may be typed at each prompt of a Python solution, unless it deals with other replies itself."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from mutators.syntax import Node, SyntaxTree
from questioner.engine.authoring.description.ranges import described_ranges, ranges_in
from questioner.engine.authoring.description.text import plain_text, sentences_of
from questioner.engine.building.context import BuildContext
from questioner.engine.building.quantities import ordinary_most
from questioner.engine.building.text_formats import pattern_for, takes_only_good_text
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.domain.quantities import WELCOMES_NEGATIVES, Range, is_held_to, natural_range
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.patterns import structure_of
from questioner.engine.inputs.reading import Reading, choice_of, parsed_as, tests_on, uses_of
from questioner.engine.inputs.types.text import matching
from questioner.model.plan import Prompt

_LISTED_OPTIONS = re.compile(r"[(\[]((?:\w+(?: ?/ ?|, |,? or ))+\w+)[)\]]|\b(\w+(?:/\w+)+)\b(?=[?: ]*$)")
_OPPOSITES = ({"y", "n"}, {"yes", "no"}, {"Y", "N"})
_OTHER_REPLIES = re.compile(r"(?i)any(?:thing)? (?:else|other)|valid|\bunknown|\bagain\b|recogni[sz]e|not one of")
_CASE = re.compile(r"(?i)\bcase\b|case-|capital|uppercase|lowercase")
_NEGATIVE = re.compile(rf"(?i){WELCOMES_NEGATIVES}|below (?:0|zero)")
_REPLIES_OF_A_FORM = 48


class _Read(NamedTuple):
    call: Node
    text: str
    variable: str
    number: int
    """Among the solution's reads, from 1."""

    def prompt(self, **limits: Any) -> Prompt:
        shown = " ".join(self.text.replace("`", "'").split())
        name = f"`{shown}`" if shown else f"`input` number {self.number}"
        return Prompt(line=self.call.line, name=name, **limits)


def prompts_of(context: BuildContext) -> tuple[Prompt, ...]:
    tree, description = context.programs.reference_tree, plain_text(context.control.description)
    calls = [each for each in tree.find("call") if each["callee"].name == "input"]
    reads = [_read_of(call, number) for number, call in enumerate(calls, 1)]
    forms = {read: form for read in reads if (form := _for_a_form(read, description, tree))}
    numbers = [each for each in reads if each not in forms and _takes_numbers(each, tree)]
    names = list(dict.fromkeys((each.variable, each.text) for each in numbers))
    described = described_ranges(sentences_of(context.control.description), names, are_all=True)
    prompts = []
    for read in (each for each in reads if _asks_one_thing(each.call, calls)):
        if read in numbers:
            bounds = described.get(names.index((read.variable, read.text))) or _natural_range(read, description)
            prompt = bounds and _for_a_number(read, bounds, ordinary_most(context))
        else:
            prompt = forms.get(read) or _for_a_word(read, description)
        prompts.append(prompt)
    return tuple(filter(None, prompts))


def _asks_one_thing(call: Node, calls: Sequence[Node]) -> bool:
    """Reads are told apart by their lines. One whose prompt is a variable may be a helper for several questions."""
    is_a_helper = any(each.kind == "identifier" for each in call.all("arguments"))
    return not is_a_helper and sum(each.line == call.line for each in calls) == 1


def _takes_numbers(read: _Read, tree: SyntaxTree) -> bool:
    """One, or a line of words among which are some."""
    return bool(parsed_as(read.call) or (_is_taken_apart(read) and Reading.of(tree).parsed))


def _is_taken_apart(read: _Read) -> bool:
    holders = (use.parent for use in uses_of(read.call) if use.role == "expression")
    return any(each.kind == "index" or each.name == "split" for each in holders if each)


def _for_a_form(read: _Read, description: str, tree: SyntaxTree) -> Prompt | None:
    """Of a line such as `18:45`, which a sample run shows after the prompt."""
    if not read.text.strip() or parsed_as(read.call) or not takes_only_good_text(tree, description):
        return None
    samples = re.findall(rf"(?m)^ *{re.escape(read.text.strip())} *(\S*\d\S*) *$", description)
    if all(map(str.isdigit, samples)) or not (pattern := pattern_for(samples, tree, description)):
        return None
    draws = (Draw(Random(seed), Constants()) for seed in range(_REPLIES_OF_A_FORM))
    replies = (matching(parts, draw) for draw in draws if (parts := structure_of(pattern)))
    return read.prompt(options=tuple(dict.fromkeys([*samples, *replies])), pattern=pattern)


def _read_of(call: Node, number: int) -> _Read:
    literals = [each for shown in call.all("arguments") for each in shown.walk("string_literal")]
    text = "...".join(each.name or "...".join(part.text for part in each.all("parts")) for each in literals)
    variables = [each["variable"].name for each in uses_of(call) if each.kind == "assignment"]
    return _Read(call, text, "".join(variables[:1]), number)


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
    return read.prompt(options=tuple(dict.fromkeys(options)))


def _options(prompt: str, compared: Sequence[str]) -> list[str]:
    if listed := _LISTED_OPTIONS.search(prompt):
        return [each for each in re.findall(r"\w+", listed[0]) if each != "or"]
    return next((sorted(pair) for pair in _OPPOSITES if set(compared) <= pair), [])


def _natural_range(read: _Read, description: str) -> Range | None:
    if shown := next(ranges_in(read.text), None):
        return shown
    if _NEGATIVE.search(description):
        return None
    is_a_count = re.search("(?i)how many|number of", read.text)
    return (0, None) if is_a_count else natural_range((read.variable, read.text), description)


def _for_a_number(read: _Read, bounds: Range, most: int) -> Prompt | None:
    """None if the solution looks at a bound for itself. A number that ends a loop stays allowed."""
    (low, high), tests = bounds, tests_on(read.call)
    has_several = sum(each != "word" for each in Reading.of(read.call.tree).columns) > 1 and _is_taken_apart(read)
    if is_held_to(bounds, [read.variable], read.call.tree) or (has_several and (low > 1 or high is not None)):
        return None
    edges = {low - 1, low, low + 1, *(() if high is None else (high, high + 1))}
    if any(each.name not in ("==", "!=") and not edges.isdisjoint(_numbers_in(each)) for each in tests):
        return None
    endings = (number for each in tests if each.name in ("==", "!=") for number in _numbers_in(each))
    outside = [str(each) for each in endings if each < low or (high is not None and each > high)]
    return read.prompt(options=tuple(dict.fromkeys(outside)), bounds=(low, most if high is None else high))


def _numbers_in(test: Node) -> Iterator[int]:
    for literal in test.walk("int_literal"):
        yield -int(literal.name) if literal.is_in("unary") else int(literal.name)
