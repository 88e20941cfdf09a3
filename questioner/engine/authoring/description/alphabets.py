"""Reads a list of characters, such as "lowercase English letters, digits and '-'"."""

import re
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from questioner.engine.authoring.description.wording import Wording
from questioner.engine.inputs.patterns import PRINTABLE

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
_FILLER = re.compile(
    r"\b(?:english|latin|letters?|alphabet\w*|characters?|chars?|symbols?|only|and|or|both|either|the|an?|of|from|one"
    r"|1|any(?: valid)?|following|string|inclusive|just|in (?:some|any) order|possibly|special|square|stars?|set"
    r"|equal to|(?<=, )separated by(?: single)?)\b|#\d+#(?:'?s)?|[,():/{} ]"
)


def alphabet_of(text: str, wording: Wording) -> str | None:
    """None unless all of the text is understood."""
    if bare := re.fullmatch(r"((?:\w, )*\w,? (?:or|and) \w) (?:characters|letters)", text):
        return "".join(re.findall(r"\b\w\b", bare[1]))
    text = re.sub(r"\bdigits (\d) and (\d)$", r"\1-\1, \2-\2", text)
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
    if re.search(r"\bletters?\b|alphabet", text) and not has_case and not re.search(r"letters? #", text):
        classes.append(ascii_letters)
    if ascii_uppercase in classes and ascii_lowercase not in classes:
        ranges = [each.upper() for each in ranges]
    # In "digits from 1 to 9", the range narrows the class.
    classes = [members for members in classes if not any(set(each) <= set(members) for each in ranges)]
    letters = "".join([*classes, *ranges, quoted])
    return letters if letters and not _FILLER.sub("", rest) else None
