"""Turns a description in Markdown, HTML or LaTeX into plain text. Code keeps its backticks, and lists their bullets."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from types import GeneratorType

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_SYMBOLS = str.maketrans({
    "\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u00d7": "*", "\u00b7": "*", "\u2212": "-", "\u2013": "-",
    "\u2192": "->", "\u21d2": "=>", "\u2794": "->", "\u279e": "->", "\u2018": "'", "\u2019": "'", "\u201c": '"',
    "\u201d": '"', "\u00a0": " ", "\u200b": "", "\t": " ",
})  # fmt: skip
_SUPERSCRIPTS = str.maketrans("\u2070\u00b9\u00b2\u00b3\u2074\u2075\u2076\u2077\u2078\u2079", "0123456789")
_NOTATION = (
    (r"(?<=\d) ?\*\* ?(?=\d)", "^"),
    (r"\\leq?\b", "<="),
    (r"\\geq?\b", ">="),
    (r"\\neq?\b", "!="),
    (r"\\(?:times|cdot)\b", "*"),
    (r"\\(?:text\w*|math\w+)\{([^}]*)\}", r"\1"),
    (r"([_^])\{(\w+)\}", r"\1\2"),
)
_FORMULA = re.compile(r"\$([^$\n]*[\\<>^_][^$\n]*|\w)\$|\\\((.*?)\\\)")

_TAGS = {
    **dict.fromkeys(("a", "b", "em", "font", "i", "img", "meta", "span", "strong", "sub", "sup", "u"), "{}"),
    **dict.fromkeys(("blockquote", "br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ol", "p", "ul"), "\n\n{}\n\n"),
    **dict.fromkeys(("code", "tt", "var"), "`{}`"),
    "li": "\n- {}",
    "pre": "\n~~~~\n{}\n~~~~\n",
}
"""The Markdown that stands for each."""
_HTML = re.compile(rf"(</?(?:{'|'.join(_TAGS)})(?:\s+[\w-]+=[^<>]*)?\s*/?>|<!--.*?-->)", re.DOTALL)
"""A parser would also take `List<String>` and `a<b and c>d` for tags."""

_SPECIAL_NAMES = {name for owner in (type, int, dict, list, GeneratorType) for name in dir(owner) if "__" in name}
_VERBATIM = re.compile(
    rf"""(?<![^\s(\[{{,=:])(["'])(?:(?!\1)[^`\\\n]|\\[^*_\[\]<>|\n])*\1(?!\w)  # A string, as in "**" + "**"
    | (?<=[\w)\]])(?:\*|\*\*(?!(?:th|s)\b))(?=[\w(])  # An operator, as in 2*3*4, but not the end of **k**th
    | (?<!\S)(?<!:\ )\*\*(?!\S)  # An operator with room around it
    | \\\\ | \\(?![*_\[\]<>|])  # A backslash of code's or LaTeX's own
    | __main__ | {"|".join(sorted(_SPECIAL_NAMES))}""",
    re.VERBOSE,
)
"""What Markdown would take for emphasis or an escape, though its author did not."""
_UNPAIRED_BOLD = re.compile(r"(?<!\*)\*\*(?!\*)")
"""As in `**Input: **`, which is not quite Markdown."""


@lru_cache(maxsize=32)
def plain_text(description: str) -> str:
    text = html.unescape(_without_tags(description)).translate(_SYMBOLS)
    text = re.sub("[\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+", lambda run: "^" + run[0].translate(_SUPERSCRIPTS), text)
    text = _FORMULA.sub(lambda found: "`{}`".format(re.sub(r"\\([_|])", r"\1", found[1] or found[2])), text)
    for notation, replacement in _NOTATION:
        text = re.sub(notation, replacement, text)
    blocks = (block for block in _markdown().parse(text) if block.type in ("inline", "fence"))
    return "\n\n".join("".join(_words_of(block)).strip("\n") for block in blocks)


def _without_tags(description: str) -> str:
    """Its entities stay as they are."""
    pieces = _HTML.split(description)
    if len(pieces) == 1:
        return description
    from bs4 import BeautifulSoup  # Slow to import, and most descriptions have no tags.

    pieces[::2] = map(html.escape, pieces[::2])
    page = BeautifulSoup("".join(pieces), "html.parser", preserve_whitespace_tags={BeautifulSoup.ROOT_TAG_NAME})
    for tag in reversed(page.select("*")):
        tag.replace_with(_as_markdown(tag.name, tag.get_text()))
    return page.get_text()


def _as_markdown(tag: str, text: str) -> str:
    if tag == "sup":
        power = text.strip()
        return power and (f"^{power}" if power.isalnum() else f"^({text})")
    if tag == "sub" and text[:1].isalnum():
        return f"_({text})" if re.fullmatch(r"\w ?[-+] ?\d", text) else f"_{text}"
    return text if tag == "code" and not text else _TAGS[tag].format(text.lstrip() if tag == "li" else text)


def _markdown() -> MarkdownIt:
    """Without lists, quotations and indented code, which would swallow the marks of `- 1` and `>>> f(1)`."""
    parser = MarkdownIt("zero").enable(["fence", "heading", "backticks", "emphasis", "escape", "link", "image"])
    # The first would run past the start of a string, and the second would mix verbatim text with the rest.
    parser.disable(["text", "text_join"])
    parser.inline.ruler.before("escape", "verbatim", _verbatim)
    # `table[i](x)` is no link.
    parser.validateLink = lambda url: url.startswith(("http://", "https://"))  # type: ignore[method-assign]
    return parser


def _verbatim(state: StateInline, silent: bool) -> bool:
    found = _VERBATIM.match(state.src, state.pos, state.posMax)
    if found:
        state.pos = found.end()
        if not silent:
            state.push("verbatim", "", 0).content = found[0]
    return found is not None


def _words_of(block: Token) -> Iterator[str]:
    for token in block.children or [block]:
        if token.type == "code_inline":
            yield f"`{token.content.replace('``', '')}`"  # Neighbouring pieces of code are one.
        elif token.type != "image":
            yield _UNPAIRED_BOLD.sub("", token.content) if token.type == "text" else token.content
