"""Turns a description in Markdown, HTML or LaTeX into plain sentences. Code keeps its backticks."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_SYMBOLS = str.maketrans({
    "\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u00d7": "*", "\u00b7": "*", "\u2212": "-", "\u2013": "-",
    "\u2192": "->", "\u21d2": "=>", "\u2794": "->", "\u279e": "->", "\u2018": "'", "\u2019": "'", "\u201c": '"',
    "\u201d": '"', "\u00a0": " ", "\u200b": "", "\t": " ",
})  # fmt: skip
_SUPERSCRIPTS = str.maketrans("\u2070\u00b9\u00b2\u00b3\u2074\u2075\u2076\u2077\u2078\u2079", "0123456789")
_TAGS = (
    (r"(?s)<!--.*?-->|\u200b|</?(?:span|font)(?: [^<>]*)?>", ""),
    (r"<sup>\s*</sup>", ""),
    (r"<sup>\s*(\w+)\s*</sup>", r"^\1"),
    (r"<sup>([^<]*)</sup>", r"^(\1)"),
    (r"<sub>(\w ?[-+] ?\d)</sub>", r"_(\1)"),
    (r"<sub>(?=\w)", "_"),
    (r"</?(?:code|tt|var)(?: [^<>]*)?>", "`"),
    (r"<li(?: [^<>]*)?>\s*(?:<p>)?", "\n- "),
    (r"</?(?:p|div|pre|ul|ol|br|h\d|blockquote)(?: [^<>]*)?/?>", "\n\n"),
    (r"</?(?:strong|em|img|meta|sub|li)(?: [^<>]*)?/?>|</?[biua]>|<[biua] \w+=[^<>]*>", ""),
)
_MARKUP = (
    (r"\$([^$\n]*[\\<>^_][^$\n]*|\w)\$|\\\((.*?)\\\)", r"`\1\2`"),
    (r"\\leq?\b", "<="),
    (r"\\geq?\b", ">="),
    (r"\\neq?\b", "!="),
    (r"\\(?:times|cdot)\b", "*"),
    (r"\\(?:text\w*|math\w+)\{([^}]*)\}", r"\1"),
    (r"([_^])\{(\w+)\}", r"\1\2"),
    (r"(?m)^ *(?:```\w*|#+ )", ""),
    (r"(?<![\w*)\]])\*(?=[A-Za-z])([^*\n]*[A-Za-z.])\*(?![\w(])", r"\1"),
    (r"\\([*_\[\]<>|])", r"\1"),
    (r"``(?!`)", ""),
)
_STRING_OR_BOLD = re.compile(r"""(?P<string>(?<=[\s(\[`])(["'])[^"'\n]*\2)|\*\*|(?<![\w`])__|__(?![\w`])""")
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


def plain_text(description: str) -> str:
    text = description
    for tag, replacement in _TAGS:
        text = re.sub(tag, replacement, text)
    text = html.unescape(text).translate(_SYMBOLS)
    text = re.sub("[\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+", lambda run: "^" + run[0].translate(_SUPERSCRIPTS), text)
    text = re.sub(r"(?<=\d) ?\*\* ?(?=\d)", "^", text)
    text = _STRING_OR_BOLD.sub(lambda found: found["string"] or "", text)
    for markup, replacement in _MARKUP:
        text = re.sub(markup, replacement, text)
    return text


def sentences_of(description: str) -> list[Sentence]:
    """Without the worked examples, which speak of one input and not of all."""
    return [
        Sentence(sentence[:_LONGEST_SENTENCE], is_listed)
        for block, is_listed in _blocks(plain_text(description))
        for sentence in _split(_ASIDES.sub("", block))
    ]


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
