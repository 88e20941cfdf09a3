"""Cuts Java that is known to compile down to its declarations. The service has no JVM to parse it with."""

import re
import textwrap
from collections.abc import Iterator

_COMMENT_OR_TEXT = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"{3}(?:\\.|[^\\])*?"{3}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL
)
_ANNOTATION = re.compile(r"@(?!interface\b)[\w.]+(?:\s*\((?:[^()]|\([^()]*\))*\))?")
_HOOK = re.compile(r"\b(?:SimpleType|EdgeType|RandomType)\b")
_TYPE = re.compile(r"\b(class|interface|enum|record) (\w+)")
_VALUE = re.compile(r" ?=.*?(?=, ?\w+(?:\[\])* ?(?:[=,]|$)|$)")
_TYPE_ARGUMENTS = re.compile(r"<[\w.,?\[\] <>]*>")

Declaration = tuple[str, str]
"""A name and its code."""


def declarations(source: str, *, with_private: bool = False) -> Iterator[Declaration]:
    return _declarations(_COMMENT_OR_TEXT.sub(" ", source), with_private)


def members(source: str) -> Iterator[Declaration]:
    """Of a file's classes, as code inside them sees them."""
    for _, body in _statements(_COMMENT_OR_TEXT.sub(" ", source)):
        yield from _declarations(body or "", with_private=True)


def _declarations(code: str, with_private: bool) -> Iterator[Declaration]:
    for annotated, body in _statements(code):
        header = " ".join(_ANNOTATION.sub("", annotated).split())
        words = re.findall(r"\w+", re.split(r"[=(]", header)[0])
        if _HOOK.search(annotated) or words[:1] in (["import"], ["package"]) or words in ([], ["static"]):
            continue
        if "private" in words and not with_private:
            continue
        if body is not None and (declared := _TYPE.search(header)):
            lines = list(_lines_in(body, with_private, is_enum=declared[1] == "enum"))
            inside = "".join(f"\n{textwrap.indent(line, '  ')}" for line in lines) + "\n" * bool(lines)
            yield declared[2], f"{header} {{{inside}}}"
        else:
            yield words[-1], f"{_without_values(header)};" if body is None else f"{header} {{ ... }}"


def _lines_in(body: str, with_private: bool, *, is_enum: bool) -> Iterator[str]:
    if is_enum:
        pieces = [*_pieces(body), ";"]
        end = pieces.index(";")
        constants = _ANNOTATION.sub("", "".join(each for each in pieces[:end] if each[0] not in "({"))
        yield ", ".join(re.findall(r"\w+", constants)) + ";"
        body = "".join(pieces[end:])
    yield from (code for _, code in _declarations(body, with_private))


def _without_values(field: str) -> str:
    name, equals, rest = field.partition("=")
    return _VALUE.sub("", name + equals + _TYPE_ARGUMENTS.sub("", rest))


def _statements(code: str) -> Iterator[tuple[str, str | None]]:
    """The header of each, and its body if it has one. What a field's value has in brackets is left out."""
    header: list[str] = []
    for piece in _pieces(code):
        is_a_value = "=" in header
        if piece == ";" or (piece[0] == "{" and not is_a_value):
            yield "".join(header), None if piece == ";" else piece[1:-1]
            header = []
        elif not (is_a_value and piece[0] in "({"):
            header.append(piece)


def _pieces(code: str) -> Iterator[str]:
    """Single characters, but whatever is in round or curly brackets comes whole."""
    depth = start = 0
    for at, character in enumerate(code):
        depth += (character in "({") - (character in ")}")
        if depth == 0:
            yield code[start : at + 1]
            start = at + 1
