"""The classes of reply that may be typed to a program, told from each of its reads as from a parameter."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from mutators.syntax import Node
from questioner.engine.building.draft import Draft
from questioner.engine.building.rulings.candidates import Candidate, cued, of_a_quantity, quotation, words_for
from questioner.engine.building.rulings.input_uses import Uses, value_of
from questioner.engine.building.rulings.text_formats import form_of
from questioner.engine.description.claims import Described
from questioner.engine.description.cues import Cues
from questioner.engine.description.markup import plain_text
from questioner.engine.description.normal_form import Wording, words_in
from questioner.engine.description.promises import is_a_promise
from questioner.engine.description.sentences import Sentence, sentences_of
from questioner.engine.domain.constraints import Stating, listed
from questioner.engine.domain.input_classes import InputClass
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.read_calls import Branch, Repeat, is_a_number, reads_in
from questioner.model.domain import Constraint, Formula, OneOf, Replies, Subject
from questioner.model.operations import Operation
from questioner.model.plan import Member
from questioner.model.shapes import VOID, MemberShape, TypeShape

_Range = tuple[Candidate, int | None, int | None]
_COMMON_WORDS = frozenset(("the", "a", "an", "of", "how", "many", "much", "enter", "your", "you", "what", "i", "in"))


def unmeant_replies(operation: Operation, description: str, draft: Draft) -> Iterator[Candidate]:
    """A read before any loop or branch has a line of its own. The later ones share what holds of them all."""
    tree = draft.programs.reference_tree
    reads, reading = reads_in(tree), draft.programs.reading
    has_a_helper = any(map(_is_in_a_helper, reads))
    is_in_order = len({each.enclosing("method") for each in reads}) == 1 and not has_a_helper
    straight = takewhile(lambda each: not isinstance(each, Repeat | Branch), reading.script)
    leading = len(list(straight)) if is_in_order else 0
    is_alone = sum(map(is_a_number, reads)) == 1 and not has_a_helper
    groups: list[tuple[int, int | None, Sequence[Node]]] = [(at, at + 1, [reads[at]]) for at in range(leading)]
    for start, stop, own in [*groups, (leading, None, reads[leading:])]:
        where = f"line {stop}" if stop else f"line {start + 1} or later" if start else "any line"
        blank = Replies(subject=Subject(len(operation.parameters)), start=start, stop=stop, sentence=where)
        numbers, texts = [each for each in own if is_a_number(each)], [each for each in own if not is_a_number(each)]
        ranges = [list(_ranges_of(each, description, is_alone=is_alone)) for each in numbers]
        for pick in (0, -1) if any(len(each) > 1 for each in ranges) else (0,):  # The narrowest, then the widest.
            yield from _of_numbers(blank, numbers, [each[pick] if each else None for each in ranges])
        yield from _of_words(blank, texts, description, are_all=not numbers and bool(stop or not start))
        if stop and texts and reading.parsed and (samples := _typed_after(_prompt_of(own[0]), description)):
            line = Subject(len(operation.parameters), (start,))
            yield form_of(line, samples, Stating(operation), draft, may_be_empty=False)
    yield from _of_records(operation, draft)


def _of_records(operation: Operation, draft: Draft) -> Iterator[Candidate]:
    """A line that the solution picks fields from has as many as in the sample runs, and none is empty."""
    reading = draft.programs.reading
    mark = (reading.separator or "").strip()
    typed = (line.text for step in draft.shown_steps if step.stdin for line in step.stdin.items)
    if mark and reading.columns and (records := [each for each in typed if mark in each]):
        field, counts = f"[^{re.escape(mark)}]", sorted({each.count(mark) for each in records})
        forms = (f"{field}+({re.escape(mark)}{field}+){{{count}}}" for count in counts)
        lines, predicate = Subject(len(operation.parameters)), f"with `{mark}` in it is like `{records[0]}`"
        constraint = Stating(operation).matches(lines, "|".join([f"{field}*", *forms]), predicate)
        yield Candidate(InputClass("other-form", constraint.subject, constraint), "cue", "Every sample is in one form.")


def _of_numbers(blank: Replies, reads: Sequence[Node], ranges: Sequence[_Range | None]) -> Iterator[Candidate]:
    if not (known := [each for each in ranges if each]):
        return
    lows, highs = [low for _, low, _ in known], [high for *_, high in known]
    if len(known) < len(ranges):  # In a loop, the reads that nothing is known of are mostly choices from a menu.
        lows, highs = [*lows, 0], [None]
    least = None if None in lows else min(each or 0 for each in lows)
    most = None if None in highs else max(each or 0 for each in highs)
    if least is None and most is None:
        return
    endings = [each for read in reads for each in map(value_of, Uses(read.tree, [read]).tests) if isinstance(each, int)]
    outside = (each for each in endings if (least is not None and each < least) or (most is not None and each > most))
    words = tuple(dict.fromkeys(map(str, outside)))
    limits = f"at least {least}" if most is None else f"at most {most}" if least is None else f"from {least} to {most}"
    allowed = listed([limits, *(f"`{each}`" for each in words)], "or")
    changes = {"least": least, "most": most, "words": words, "sentence": f"A number on {blank.sentence} is {allowed}."}
    kind = "out-of-range" if most is not None else "not-positive" if least else "negative"
    yield known[0][0]._replace(input_class=InputClass(kind, blank.subject, blank.model_copy(update=changes)))


def _ranges_of(read: Node, description: str, *, is_alone: bool) -> Iterator[_Range]:
    """The read is taken for the only parameter of a method, whose description is its prompt and what names it."""
    uses = Uses(read.tree, [read])
    name, prompt = "".join(uses.names[:1]) or "number", _prompt_of(read)
    own = {*words_in(f"{name} {prompt}")} - _COMMON_WORDS
    ours = [each for each in sentences_of(description) if is_alone or not own.isdisjoint(words_in(each.text))]
    say = Stating(_taking_a_number(name))
    texts = [Sentence(prompt, False), *ours]
    constants = Constants.of(read.tree.root.walk())
    used = (*constants.whole, *constants.real)
    cues = Cues(Described([], [(each, Wording.of(each.text, [name], ())) for each in texts], []), say, used)
    if cues.names_members("negative", Subject(0)):
        return
    for cue in cues.raised():
        if bounds := _bounds_of(cue.input_class.excluded_by):
            promise = cue.sentence if is_alone and cue.sentence and is_a_promise(cue.sentence) else None
            yield Candidate(cue.input_class, "promise", quotation(promise)) if promise else cued(cue), *bounds
    negative = InputClass("negative", Subject(0), say.compared(Subject(0), ">= 0"))
    if natural := cues.natural_range([*uses.names, prompt.lower().strip(":? ")]):
        yield from ((of_a_quantity(negative), *each) for each in dict.fromkeys([natural, (0, None)]))
    elif uses.falls_through:
        yield Candidate(negative, "solution", f"The solution only uses it {uses.falls_through}."), 0, None
    elif -1 in map(value_of, uses.tests):  # One who ends the data with -999 expects negative numbers in it.
        yield Candidate(negative, "solution", "The solution takes -1 for the end of the data."), 0, None


def _bounds_of(constraint: Constraint) -> tuple[int | None, int | None] | None:
    text = constraint.text if isinstance(constraint, Formula) else ""
    if found := re.fullmatch(r"(-?\d+) <= p0 <= (\d+)", text):
        return int(found[1]), int(found[2])
    if found := re.fullmatch(r"p0 (<=?) (\d+)", text):
        return None, int(found[2]) - (found[1] == "<")
    found = re.fullmatch(r"p0 (>=?) (\d+)", text)
    return found and (int(found[2]) + (found[1] == ">"), None)


def _of_words(blank: Replies, reads: Sequence[Node], description: str, *, are_all: bool) -> Iterator[Candidate]:
    uses = [(Uses(each.tree, [each]), _prompt_of(each)) for each in reads]
    options = [each.is_only_a_code and words_for(each, f"{prompt}\n\n{description}") for each, prompt in uses]
    if options and all(options):
        words = tuple(dict.fromkeys(word for each in options for word in each or ()))
        sentence = f"A word on {blank.sentence} is {listed([f'`{each}`' for each in words], 'or')}."
        constraint: Constraint = blank.model_copy(update={"words": words, "sentence": sentence})
        if are_all:  # No number is read on these lines, so none may be typed.
            lines = Subject(blank.subject.parameter, (blank.start if blank.stop else None,))
            constraint = OneOf(subject=lines, values=words, sentence=sentence)
        reason = "The solution only tests it for being one of some values."
        yield Candidate(InputClass("other-values", blank.subject, constraint), "solution", reason)


def _prompt_of(read: Node) -> str:
    """What `input` is given, or else what the statement before the read prints."""
    statement = next((each for each in (read, *read.ancestors()) if each.role in ("statements", "members")), read)
    earlier = [each for each in statement.parent.children if each.end <= statement.start] if statement.parent else []
    shown = read.all("arguments") or [each for each in earlier[-1:] if "print" in each.text and "\n" not in each.text]
    return " ".join(literal.name for each in shown for literal in each.walk("string_literal")).strip()


def _typed_after(prompt: str, description: str) -> list[str]:
    """In a sample run, such as `18:45` after `Time:`."""
    typed = re.findall(rf"(?m)^ *{re.escape(prompt)} *(\S*\d\S*) *$", plain_text(description)) if prompt else []
    return [] if all(map(str.isdigit, typed)) else typed


def _is_in_a_helper(read: Node) -> bool:
    method = read.enclosing("method")
    return method is not None and sum(each["callee"].name == method.name for each in read.tree.find("call")) > 1


def _taking_a_number(name: str) -> Operation:
    shape = MemberShape(name="", modifiers=0, descriptor="", type=VOID, parameters=(TypeShape("class", "int"),))
    return Operation(role="static", shape=shape, member=Member(owner="", name=""), parameter_names=(name,))
