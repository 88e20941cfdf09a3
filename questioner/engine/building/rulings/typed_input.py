"""The lines that a program may be given, told from how the solution reads them."""

import re
from collections.abc import Iterator

from mutators.syntax import NAMES
from questioner.engine.building.draft import Draft
from questioner.engine.building.rulings.candidates import Candidate
from questioner.engine.domain.constraints import Stating
from questioner.engine.domain.input_classes import InputClass
from questioner.engine.inputs.read_calls import items_in
from questioner.model.domain import Layout, Matches, Subject
from questioner.model.operations import Operation

_WHOLE, _REAL = r"0|-?[1-9]\d*", r"-?(0|[1-9]\d*)(\.\d+)?"
_NO_ODD_NUMERAL = rf"(?s)(?!\s*[+-]?\d+\s*$).*|{_WHOLE}"
_NO_ODD_LINE = rf"(?s)(?!\s*[+-]?(\d+\.?|\d*\.\d+)\s*$).*|{_REAL}"
_ONLY_INTS = r"(?!-?(\d*\.\d+|\d{10,})$).*"
_FRACTIONS = re.compile(r"(?i)decimal|float|double|fraction|real number")
_NUMBER_OR_WORDS = rf"{_REAL}|[^\s\d+.-]\S*( \S+)*|[+.-]"
_READS_LINES = {
    "nextLine", "readLine", "readln", "readlnOrNull", "lines", "read", "readAllBytes", "readText", "useDelimiter",
    "input", "stdin",
}  # fmt: skip
_READS_REALS = {"nextDouble", "nextFloat", "nextBigDecimal"}
_BAD_INPUT = re.compile(
    r"not (?:an? |a valid )?(?:number|integer|int)\b|non-?(?:numeric|integer|number)|anything else|not numeric"
)
_NUMBER_FORM = re.compile(r"leading|\bsigns?\b|valid|whitespace|spaces|\btrim|padd|format")
_SPACING = re.compile(r"whitespace|(?:extra|leading|trailing) spaces|\btrim|padd")
_COUNTED = re.compile(
    r"(?:followed by|then|second(?: line)?|next line)[^.]{0,20}? (?:`?n`?|that many) (?:\w+ )?(?:int|number"
    r"|value|score)"
)
_ONE_LINE = re.compile(r"separated by (?:a |single )*spaces?|space-separated|on (?:one|a single|the same) line")
_LINE_BY_LINE = re.compile(
    r"(?:each|every|per) line|\blines\b|\bprints?\b[^.]*(?:separated|on (?:one|a single|the same) line)"
)


def unusual_text(operation: Operation, draft: Draft) -> Iterator[Candidate]:
    for constraint in _conventions(operation, draft):
        input_class = InputClass("layout", constraint.subject, constraint)
        yield Candidate(input_class, "convention", "The solution reads more forms than anyone would type.")
    if operation.reads_stdin and _takes_unshown_fractions(draft):
        whole = Stating(operation).matches(
            Subject(len(operation.parameters)), _ONLY_INTS, "is whole, and under a billion, if it is a number"
        )
        yield Candidate(InputClass("other-form", whole.subject, whole), "cue", "Every sample has whole numbers.")


def _takes_unshown_fractions(draft: Draft) -> bool:
    typed = [line.text for step in draft.shown_steps if step.stdin for line in step.stdin.items]
    is_shown = any(re.search(r"\d\.\d", each) for each in typed) or _FRACTIONS.search(draft.control.description)
    return bool(typed) and not is_shown and "real" in items_in(draft.programs.reading.script)


def _conventions(operation: Operation, draft: Draft) -> Iterator[Matches | Layout]:
    """A Scanner skips blank lines and parseInt takes "+07", but nobody meant students to."""
    say = Stating(operation)
    called = {node.name for node in draft.programs.reference_tree.find(*NAMES)}
    description = " ".join(draft.control.description.lower().split())
    has_a_parser = draft.programs.reading.parsed and (operation.reads_stdin or draft.question.language != "python")
    parses = has_a_parser and not _NUMBER_FORM.search(description)
    texts = [each for each in say.subjects if say.sort(say.leaf(each)) == "string" and not operation.shape.is_main]
    texts = [each for each in texts if each.parameter not in operation.domain.file_names]
    if operation.reads_stdin:
        lines = Subject(len(operation.parameters))
        layout = _layout(lines, description)
        if called & _READS_LINES:
            texts.append(lines)
            if _reads_numbers(draft) and not (layout and layout.is_one_line):
                yield say.matches(lines, _NUMBER_OR_WORDS, "is a single number, or starts with a word")
            elif has_a_parser and not _SPACING.search(description):
                yield say.matches(lines, r"(\S+( \S+)*)?", "has no spaces but single ones between words")
        else:
            token, name = _token(called, description)
            if layout and layout.is_one_line:
                yield say.matches(lines, f"({token})( ({token}))*", f"holds {name}s")
            else:
                yield say.matches(lines, token, f"is a single {name}")
        if layout and (not called & _READS_LINES or not layout.is_one_line):
            yield layout
    for subject in texts if parses and operation.shape.type.name != "boolean" else ():
        pattern = _NO_ODD_NUMERAL if subject.parameter < len(operation.parameters) else _NO_ODD_LINE
        yield say.matches(subject, pattern, "has no plus sign, leading zero or spaces if it is a number")


def _reads_numbers(draft: Draft) -> bool:
    """With a Scanner that also reads lines. A Random's `nextInt` has an argument."""
    calls = (call for call in draft.programs.reference_tree.find("call") if not call.get("arguments"))
    names = {call["callee"].name for call in calls}
    return "hasNextLine" not in names and not names.isdisjoint({"nextInt", "nextLong", *_READS_REALS})


def _token(called: set[str], description: str) -> tuple[str, str]:
    """The pattern of what the solution reads, and its name."""
    if "next" in called or _BAD_INPUT.search(description):
        return r"\S+", "word"
    return _REAL if called & _READS_REALS else _WHOLE, "number"


def _layout(lines: Subject, description: str) -> Layout | None:
    """Students who read by lines rely on it, though a Scanner does not."""
    is_counted = _COUNTED.search(description) is not None
    is_one_line = _ONE_LINE.search(description) is not None and not _LINE_BY_LINE.search(description)
    if not is_counted and not is_one_line:
        return None
    values = "on one line" if is_one_line else "one to a line"
    sentence = f"The input is a count, and then that many values {values}." if is_counted else f"The input is {values}."
    return Layout(subject=lines, is_counted=is_counted, is_one_line=is_one_line, sentence=sentence)
