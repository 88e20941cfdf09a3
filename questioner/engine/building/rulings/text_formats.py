"""The form of a text, told from the description's samples of it, such as "3:07" or "k3 p2 k12"."""

import re
from collections.abc import Iterator, Sequence

from questioner.engine.building.draft import Draft
from questioner.engine.building.rulings.candidates import Candidate
from questioner.engine.building.rulings.described_values import offered_texts, quoted_texts
from questioner.engine.building.sampled_calls import Call
from questioner.engine.description.cues import Cues
from questioner.engine.domain.constraints import Stating
from questioner.engine.domain.fitting import Constraints
from questioner.engine.domain.input_classes import InputClass
from questioner.engine.inputs.plain_values import values_of
from questioner.engine.inputs.read_calls import Reading
from questioner.model.domain import Subject

_TOKEN = re.compile(r"(?P<real>\d+\.\d+)|(?P<whole>\d+)|(?P<word>[A-Za-z]{2,})|.", re.DOTALL)
_PICKS_AMONG_SEVERAL = re.compile(r"(?i)\b(?:first|last|final|each|every|all|several|multiple|nested|or more)\b")
_WHOLE = r"(0|[1-9]\d?\d?)"
_WORD = "cat:-x"
"""A text of which no number can be made."""


def unlike_the_samples(operation: int, calls: Sequence[Call], cues: Cues, draft: Draft) -> Iterator[Candidate]:
    """For a text that the description offers a sample of, or that the solution cannot do without taking apart."""
    signature, description = draft.question.interface.operations[operation], draft.control.description
    say, reading = Stating(signature), draft.programs.reading
    shown = [
        Constraints(signature, ()).inputs_of(each.step) for each in draft.examples if each.step.operation == operation
    ]
    for subject in (say.leaf(each) for each in say.subjects if each.parameter not in signature.domain.file_names):
        if say.sort(subject) != "string" or signature.shape.is_main:
            continue
        yield from _repeated_marks(subject, calls, say, draft)
        samples = [each for inputs in shown for each in values_of(subject, inputs)]
        *quoted, takes_a_word = _accepted([*quoted_texts(description), _WORD], subject, calls, draft)
        offered = [each for each in offered_texts(description) if each in quoted and _has_parts(each)]
        if reading.parsed and not takes_a_word:
            samples += (each for each in quoted if each and re.search(r"\d", each))
        elif not (offered or (reading.separator and samples and all(map(_has_parts, samples)))):
            continue
        if samples := [each for each in (*offered, *samples) if each and not each.lstrip("-").isdigit()]:
            yield form_of(subject, samples, say, draft, may_be_empty=cues.names_members("empty", subject))


def _repeated_marks(subject: Subject, calls: Sequence[Call], say: Stating, draft: Draft) -> Iterator[Candidate]:
    """The solution cannot do without one, such as the `@` of an address, and only happens to get by with two."""
    handled = [text for call in calls if not call.crashes for text in values_of(subject, call.inputs) if text]
    marks = (each for each in draft.programs.constants.alphabet if not each.isalnum())
    for mark in marks if handled and not _PICKS_AMONG_SEVERAL.search(draft.control.description) else ():
        if min(text.count(mark) for text in handled) == 1:
            input_class = InputClass("counts", subject, say.occurs(subject, mark, 1, 1))
            yield Candidate(input_class, "cue", "The solution needs one, and the description does not speak of more.")


def form_of(subject: Subject, samples: Sequence[str], say: Stating, draft: Draft, *, may_be_empty: bool) -> Candidate:
    pattern = _pattern_for(samples, draft.programs.reading, draft.programs.constants.texts)
    sample = max(samples, key=len).replace("\t", "\\t").replace("\n", "\\n")
    constraint = say.matches(subject, f"({pattern})?" if may_be_empty else pattern, f'is written like `"{sample}"`')
    return Candidate(
        InputClass("other-form", subject, constraint), "cue", "The description shows only texts in one form."
    )


def _has_parts(text: str) -> bool:
    """More than words and spaces, which any text is."""
    words = text.split(" ")
    is_prose = all(re.fullmatch(r"[A-Za-z']+[.,!?]?", each) for each in words) and max(map(len, words)) > 1
    return not is_prose and (len(words) > 2 or re.search(r"\d\D|\D\d|\w[,;|\t] ?\w", text) is not None)


def _accepted(texts: Sequence[str], subject: Subject, calls: Sequence[Call], draft: Draft) -> list[str | None]:
    """Each that the solution gets through, which tells a sample of an input from one of a result."""
    base = min((each for each in calls if values_of(subject, each.inputs)), key=lambda each: each.crashes, default=None)
    if base is None or (len(texts) == 1 and not draft.examples):
        return [None] * len(texts)
    try:
        cases = [base.with_value(subject, text, draft.question.interface) for text in texts]
    except ValueError:  # They are the keys of a dict.
        return [None] * len(texts)
    observations = draft.space.oracle.record(cases, "PROBE").observations
    return [text if seen[-1].status == "RETURNED" else None for text, seen in zip(texts, observations, strict=True)]


def _pattern_for(samples: Sequence[str], reading: Reading, known: Sequence[str]) -> str:
    """Parts that recur make a list of any length, unless the solution picks them by their positions."""
    separator = reading.separator or " "
    gap = next((f"{separator} " for each in samples if f"{separator} " in each), separator)
    rows = [[_shape_of(part, known) for part in each.split(gap)] for each in samples]
    if reading.columns or all(len(set(row)) == len(row) for row in rows):
        return "|".join(dict.fromkeys(_shape_of(each, known) for each in samples))
    part = "|".join(dict.fromkeys(shape for row in rows for shape in row))
    return f"({part})({re.escape(gap)}({part}))*"


def _shape_of(text: str, known: Sequence[str]) -> str:
    """Any number stands for a number, and any word for one that the solution does not look for."""

    def shape(token: re.Match[str]) -> str:
        if token["whole"] and len(token[0]) == 2 and text[: token.start()].endswith(":") and token[0] < "60":
            return r"[0-5]\d"
        if token["whole"] and (len(token[0]) > 3 or re.match(r"0\d", token[0])):
            return rf"\d{{{len(token[0])}}}"
        if token["whole"] or token["real"]:
            return _WHOLE + r"(\.\d\d?)?" * bool(token["real"])
        if token["word"] and token[0] in known:
            return f"({'|'.join(filter(str.isalpha, known))})"
        return "[A-Za-z]+" if token["word"] else re.escape(token[0])

    return _TOKEN.sub(shape, text)
