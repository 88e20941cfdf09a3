"""Reads a list of characters, such as "lowercase English letters, digits and '-'"."""

import re
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from questioner.engine.description.normal_form import Wording
from questioner.engine.domain.constraints import Misfit, Stating
from questioner.engine.inputs.regular_expressions import PRINTABLE
from questioner.model.domain import Constraint, Subject

_CLASSES = {
    r"lower(?:-case)?|small": ascii_lowercase,
    r"upper(?:-case)?|capital": ascii_uppercase,
    r"alphanumeric": ascii_letters + digits,
    r"(?:decimal |numerical |numeric )?digits?|numeric|numerals?": digits,
    r"spaces?|blanks?|whitespaces?": " ",
    r"printable|ascii": PRINTABLE,
    r"dash(?:es)?|hyphens?": "-",
    r"underscores?": "_",
    r"commas?": ",",
    r"periods?|dots?": ".",
    r"vowels?": "aeiou",
}
_NAMES_OF_QUOTED = {r"parenthes[ie]s": "()", r"brackets?": "()[]{}"}
_RANGE = re.compile(
    r"(?:from |between |in the range )?\[?(#\d+#|\b\w)(?: ?- ?| to | through )(#\d+#|\w\b)\]?"
    r"|(?:between|in the range) \[?(#\d+#)(?:, ?| and )(#\d+#)\]?"
)
_OPTION = re.compile(r"(?:-?\d+|#\d+#)(?:'?s)?")
_BETWEEN_OPTIONS = re.compile(
    r"\b(?:either|or|and|only|one of|the|of|integers?|values?|strings?|in some order)\b|[,/ ]"
)
_FILLER = re.compile(
    r"\b(?:english|latin|letters?|alphabet\w*|characters?|chars?|symbols?|only|and|or|both|either|the|an?|of|from|one"
    r"|1|any(?: valid)?|following|string|inclusive|just|in (?:some|any) order|possibly|special|square|stars?|set"
    r"|equal to|(?<=, )separated by(?: single)?)\b|#\d+#(?:'?s)?|[,():/{} ]"
)


def alphabet_of(text: str, wording: Wording) -> str | None:
    """None unless all of the text is understood."""
    ranges = []
    for found in _RANGE.finditer(text):
        first, last = ((wording.quoted(end) or [end])[0] for end in found.groups() if end)
        if len(first) != 1 or len(last) != 1 or first > last:
            return None
        ranges.append("".join(map(chr, range(ord(first), ord(last) + 1))))
    rest = _RANGE.sub(" ", text)
    quoted = "".join(wording.quoted(rest))
    classes = []
    for name, members in {**_CLASSES, **_NAMES_OF_QUOTED}.items():
        rest, count = re.subn(rf"\b(?:{name})\b", " ", rest)
        if count and not (name in _NAMES_OF_QUOTED and quoted):
            classes.append(members)
    has_case = ascii_lowercase in classes or ascii_uppercase in classes
    if re.search(r"\bletters?\b|alphabet", text) and not has_case and not re.search(r"letters? #|# letters", text):
        classes.append(ascii_letters)
    if ascii_uppercase in classes and ascii_lowercase not in classes:
        ranges = [each.upper() for each in ranges]
    # In "digits from 1 to 9", the range narrows the class.
    classes = [members for members in classes if not any(set(each) <= set(members) for each in ranges)]
    letters = "".join([*classes, *ranges, quoted])
    return letters if letters and not _FILLER.sub("", rest) else None


def made_of(say: Stating, subject: Subject, text: str, wording: Wording, *, is_whole_value: bool) -> Constraint:
    """`text` lists what a value consists of or, if `is_whole_value`, what it may be. Raises Misfit."""
    letters, quoted = alphabet_of(text, wording), wording.quoted(text)
    if subject.route and say.sort(subject.container()) == "string":
        if (position := subject.route[-1]) is not None and letters:
            return say.letter_at(subject.container(), letters, position)
        subject, is_whole_value = subject.container(), False
    leaf = say.sort(say.leaf(subject))
    if _OPTION.search(text) and not _BETWEEN_OPTIONS.sub("", _OPTION.sub("", text)):
        numbers = [int(option.strip("'s")) for option in _OPTION.findall(text) if "#" not in option]
        if leaf == "whole" and not quoted:
            return say.one_of(subject, numbers)
        quoted += map(str, numbers)
        has_words = len(quoted) > 1 and any(len(each) != 1 for each in quoted)
        if leaf == "string" and (is_whole_value or (has_words and say.sort(subject) == "sequence")):
            return say.one_of(subject, quoted)
        if has_words:
            pieces = ", ".join(f'`"{each}"`' for each in quoted)
            return say.matches(subject, f"({'|'.join(map(re.escape, quoted))})*", f"is made of {pieces}")
        letters = "".join(quoted)
    if letters is None:
        raise Misfit
    return say.one_of(subject, range(10)) if leaf == "whole" and letters == digits else say.letters(subject, letters)
