"""Writes comments and filters into an author's file, and leaves every other byte as it was."""

import re
from collections.abc import Sequence
from pathlib import Path

from bs4 import UnicodeDammit
from bs4.dammit import EncodingDetector

from questioner.model.files import write_atomically
from questioner.model.languages import SUFFIXES, LanguageName, terms_of
from questioner.model.results import FilterSkeleton, Waiver


def amend(path: Path, waivers: Sequence[Waiver], filters: Sequence[FilterSkeleton], code_page: str) -> None:
    content = path.read_bytes()
    body, _ = EncodingDetector.strip_byte_order_mark(content)
    read = UnicodeDammit(content, user_encodings=["utf-8", code_page])
    text = amended(read.unicode_markup or "", SUFFIXES[path.suffix.lower()], waivers, filters)
    mark = content[: len(content) - len(body)]
    write_atomically(path.resolve(), mark + text.encode(read.original_encoding or "utf-8"))


def amended(text: str, language: LanguageName, waivers: Sequence[Waiver], filters: Sequence[FilterSkeleton]) -> str:
    comment = terms_of(language).comment
    pieces = re.split(r"(\r\n?|\n)", text)
    newline = pieces[1] if len(pieces) > 1 else "\n"
    for skeleton in filters:
        _add_filter(pieces, skeleton, newline)
    for line, above in sorted({(waiver.line, waiver.above) for waiver in waivers}):
        names = dict.fromkeys(waiver.name for waiver in waivers if (waiver.line, waiver.above) == (line, above))
        at = 2 * (line - 1)
        code = pieces[at]
        margin = code[: len(code) - len(code.lstrip())]
        if above:
            pieces[at] = "".join(f"{margin}{comment} {name}{newline}" for name in names) + code
        else:
            pieces[at] = " ".join([code.rstrip(), comment, *names])
    return "".join(pieces)


def _add_filter(pieces: list[str], skeleton: FilterSkeleton, newline: str) -> None:
    """`pieces` holds the lines and what ends them, in turn."""
    if skeleton.line is None:
        pieces[-1] += newline + skeleton.code.replace("\n", newline) + newline
        return
    at = 2 * (skeleton.line - 1)
    before, brace, after = pieces[at].rpartition("}")
    member = "".join(f"{newline}  {line}" for line in skeleton.code.split("\n"))
    pieces[at] = f"{before.rstrip()}{member}{newline}{brace}{after}"
