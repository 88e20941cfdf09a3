"""Splits a description into plain sentences, and notes which are listed as constraints."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from questioner.engine.description.markup import plain_text

_PROMISES_HEADING = re.compile(
    r"(?:(?:input )?(?:constraints?|assumptions?|preconditions?|guarantees?)"
    r"|you (?:may|can) assume(?: that| the following)?)\s*(?::|$)",
    re.IGNORECASE,
)
_HEADING_IN_A_LINE = re.compile(r"(?<=[.!?]) +(?=(?:Constraints?|Assumptions?|Preconditions?|Guarantees?):)")
_LIST_OF_PROPERTIES = re.compile(r"(?i)\bgiven\b[^.]*\bwith (?:the following|these) (?:\w+ )?properties:$")
_OPENS_CONDITIONS = re.compile(r"(?i)\b(?:if|when|valid|acceptable|allowed|legal|strong)\b[^.]*:$")
"""What follows is for the answer to check, and is not true of every input."""
_EXAMPLE_HEADING = re.compile(
    r"(?:(?:examples?|sample \w+)\s*\d*\s*(?::|$)|(?:explanation|output)\s*:|>>>)", re.IGNORECASE
)
_OTHER_HEADING = re.compile(r"(?:follow[ -]?up|notes?|hints?|challenge)\b", re.IGNORECASE)
_LONGEST_SENTENCE = 1000
_BULLET = re.compile(r"(?:[-*+\u2022]|\d+[.)]) +")
_QUOTED_OR_STOP = re.compile(r"""`[^`]*[^`.]`|"[^"]*"|'.'|\b(?:i\.e|e\.g|etc)\.|(?P<stop>[.!?;]`?(?:\s+|$))""")
_ASIDES = re.compile(r"\s*\((?:i\.e\.|e\.g\.|excluding|without the quotes|that is|both inclusive|inclusive)[^()]*\)")


class Sentence(NamedTuple):
    text: str
    is_listed: bool
    """It stands under a heading such as "Constraints"."""


def sentences_of(description: str) -> list[Sentence]:
    """Without the worked examples, which speak of one input and not of all."""
    return [
        Sentence(sentence[:_LONGEST_SENTENCE], is_listed)
        for block, is_listed in _blocks(plain_text(description))
        for sentence in _split(_ASIDES.sub("", block))
    ]


def paragraphs_of(description: str) -> list[list[str]]:
    """The same sentences, by paragraph or list item."""
    blocks = (_split(_ASIDES.sub("", block)) for block, _ in _blocks(plain_text(description)))
    return [[sentence[:_LONGEST_SENTENCE] for sentence in block] for block in blocks]


def _blocks(text: str) -> Iterator[tuple[str, bool]]:
    section, has_bullets, lists_conditions = "prose", False, False
    for paragraph in _paragraphs(text):
        bullet = _BULLET.match(paragraph)
        block = paragraph[bullet.end() :] if bullet else paragraph
        if heading := _PROMISES_HEADING.match(block):
            section, has_bullets = "promises", False
            if rest := block[heading.end() :].strip():
                section = "prose"
                yield rest, True
            continue
        if _EXAMPLE_HEADING.match(block):
            section = "examples"
        elif not bullet and (_OTHER_HEADING.match(block) or (section == "promises" and has_bullets)):
            section = "prose"
        has_bullets |= bool(bullet)
        if bullet and lists_conditions and section == "prose":
            block = f"if {block}"
        lists_conditions = lists_conditions if bullet else _OPENS_CONDITIONS.search(block) is not None
        if section != "examples" or re.search(r"\bassume\b|\bis guaranteed that\b", block):
            yield block, section == "promises"
        if _LIST_OF_PROPERTIES.search(block):
            section, has_bullets = "promises", False


def _paragraphs(text: str) -> Iterator[str]:
    """A list item is one too, as is a line that starts with a heading or is all formula."""
    lines: list[str] = []
    stood_alone = False
    for line in map(str.strip, _HEADING_IN_A_LINE.sub("\n", text).split("\n")):
        is_formula = bool(re.search("[<>]", line)) and not re.search(r"[a-z]{2} [a-z]{2,} [a-z]{2}", line)
        starts = (pattern.match(line) for pattern in (_BULLET, _PROMISES_HEADING, _EXAMPLE_HEADING, _OTHER_HEADING))
        if lines and (not line or any(starts) or (is_formula and stood_alone)):
            yield " ".join(lines)
            lines = []
        if line:
            lines.append(line)
        stood_alone = is_formula
        if _PROMISES_HEADING.fullmatch(line):
            yield line
            lines = []
    if lines:
        yield " ".join(lines)


def _split(block: str) -> Iterator[str]:
    start = 0
    for found in _QUOTED_OR_STOP.finditer(block):
        if found["stop"]:
            yield block[start : found.start()] + "`" * found["stop"].count("`")
            start = found.end()
    if block[start:].strip(" `"):
        yield block[start:]
