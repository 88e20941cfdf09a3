"""Finds what a description sets apart from its prose: code, runs of a program, and the contents of files."""

import html
import re
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

Kind = Literal["code", "output", "data", "plain"]
"""What its markup says that it is. A plain one may be any of them."""

_ELEMENT = re.compile(r"<(pre|samp|[\w-]*(?:output|sample|console|terminal)[\w-]*)\b[^<>]*>(.*?)</\1>", re.DOTALL)
_BOLD_TAG = re.compile(r"</?(?:b|strong|kbd|u)>")
_OTHER_TAG = re.compile(r"</?(?:code|samp|span|font|em|i|p)\b[^<>]*>")
_ESCAPED = re.compile(r"\\(?=\*)")
_LINE_BREAK = re.compile(r"<br ?/?>\n?")
_HEADING = re.compile(r"<h[1-6]\b[^<>]*>(.*?)</h[1-6]>", re.DOTALL)
_TYPED = re.compile(r"(?P<printed>.*?)(?<!\*)\*\*(?P<typed>[^*\s](?:.*[^*])?)\*\*\s*")
_NO_NEW_PART = re.compile(r"(?i)example|sample|output|input|hint|note")
_FILE_NAME = re.compile(r"(?<![\w/.-])[\w-]+\.(?:txt|csv|tsv|dat|log|in)\b")
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("java", "kotlin", "kt", "python", "py", "python3", "pycon"), "code"),
    **dict.fromkeys(("output", "console", "samp"), "output"),
    **dict.fromkeys(("data", "csv"), "data"),
}


class Line(NamedTuple):
    printed: str
    typed: str | None = None
    """What ends the line in bold."""


class Display(NamedTuple):
    kind: Kind
    text: str
    lead: str
    """The prose between it and the one before."""
    part: int
    """How many headings come before it. A later part of a handout may change what an earlier one showed."""

    @property
    def lines(self) -> list[Line]:
        found = ((line, _TYPED.fullmatch(line)) for line in self.text.split("\n"))
        return [Line(marked["printed"], marked["typed"]) if marked else Line(line) for line, marked in found]

    @property
    def typed(self) -> list[str]:
        return [line.typed for line in self.lines if line.typed is not None]


@lru_cache(maxsize=8)
def displays_in(description: str) -> tuple[Display, ...]:
    return tuple(_displays(description))


def _displays(description: str) -> Iterator[Display]:
    lead, part = "", 0
    tokens = MarkdownIt("commonmark").disable(["html_block", "lheading", "inline"]).parse(_as_markdown(description))
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type in ("fence", "code_block") or _is_a_bare_run(token.content):
            kind = _KINDS.get(token.info.strip().lower(), "plain")
            yield Display(kind, textwrap.dedent(token.content).strip("\n").rstrip(), lead.strip(), part)
            lead = ""
        elif token.type == "inline":
            lead += f"\n{token.content}"
            part += bool(before and before.type == "heading_open" and not _NO_NEW_PART.search(token.content))


def _is_a_bare_run(paragraph: str) -> bool:
    return "\n" in paragraph and any(map(_TYPED.fullmatch, paragraph.split("\n")))


def _as_markdown(description: str) -> str:
    """Markdown would end an element at its first blank line, so each becomes a fence."""

    def fence(element: re.Match[str]) -> str:
        text = _OTHER_TAG.sub("", _BOLD_TAG.sub("**", _LINE_BREAK.sub("\n", element[2])))
        kind = "" if element[1] == "pre" else "data" if "data" in element[1] else "output"
        text = text if element[1] == "pre" else _ESCAPED.sub("", text)  # Where bold is Markdown, so are escapes.
        return f"\n\n~~~~~~~~{kind}\n{html.unescape(text)}\n~~~~~~~~\n\n"

    text = _BOLD_TAG.sub("**", _LINE_BREAK.sub("\n", _ELEMENT.sub(fence, description)))
    return _HEADING.sub(lambda heading: f"\n\n# {' '.join(heading[1].split())}\n\n", text)


def files_shown(description: str) -> dict[str, str]:
    """By name. One that its own lead does not name is the only file that the description names, if there is one."""
    names, files = file_names_in(description), dict[str, str]()
    for display in displays_in(description):
        own = _FILE_NAME.findall(display.lead.rpartition("\n")[2])
        if display.kind == "data" or (display.kind == "plain" and own and not display.typed):
            files |= dict.fromkeys(own[-1:] or (names if len(names) == 1 else ()), f"{display.text}\n")
    return files


def file_names_in(description: str) -> list[str]:
    return list(dict.fromkeys(_FILE_NAME.findall(description)))
