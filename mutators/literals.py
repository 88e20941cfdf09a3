"""Mutators of literal values. None is random: each picks its few positions by rule."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase, digits
from typing import TypeVar

from mutators.catalogue import mutator
from mutators.nodes import callee_name, is_kotlin, is_python
from mutators.syntax import Edit, Node, Span, deletion
from mutators.writing import word

T = TypeVar("T")

NUMBERS = ("int_literal", "long_literal", "float_literal", "double_literal")
_CHARACTER = re.compile(r"\\u+[0-9a-fA-F]{4}|\\[0-7]{1,3}|\\.|\S| ")
_LOOKALIKES = {pair[i]: pair[1 - i] for pair in ("0o", "1l", ".,", "!?", ":;", "[(", "])") for i in (0, 1)}
_NUMBER = re.compile(
    r"-?\s*(?:0[xX](?P<hex>[\da-fA-F_]+)[lL]?$|0[bB](?P<binary>[01_]+)|(?!0[\d_xX])(?P<decimal>[\d_.]+))"
)
_DIVISIONS = ("/", "//", "%", "/=", "//=", "%=")
# Changing a later digit of a fraction moves results by less than the tolerance that grading allows.
_SIGNIFICANT_DIGITS = 4


def _ends(items: Sequence[T]) -> list[T]:
    return [*items[:1], *items[1:][-1:]]


def _next(character: str) -> str:
    for alphabet in (ascii_lowercase, ascii_uppercase, digits):
        if character in list(alphabet):
            return alphabet[(alphabet.index(character) + 1) % len(alphabet)]
    return "x"


def _runs(literal: Node) -> list[list[Span]]:
    """The characters of each stretch of plain text. An escape is one character."""
    if literal.tree.language != "java":
        stretches = [part.span for part in literal.children if part.kind == "text"]
    else:
        stretches = [] if literal.text.startswith('"""') else [Span(literal.start + 1, literal.end - 1)]
    return [[Span(*found.span()) for found in _CHARACTER.finditer(literal.tree.text, *span)] for span in stretches]


@mutator("boolean_literal", both={"true": ["false"], "b && false": ["b && true"]}, python={"True": ["False"]})
def boolean_literal(node: Node) -> Iterator[Edit]:
    yield Edit(node.span, word(node, "false" if node.text.lower() == "true" else "true"))


@mutator("char_literal", both={"'a'": ["'b'"], "'9'": ["'0'"], r"'\n'": ["'x'"]})
def char_literal(node: Node) -> Iterator[Edit]:
    yield Edit(node.span, f"'{_next(node.text[1:-1])}'")


@mutator(
    "string_literal",
    both={'"cat"': ['"dat"', '"cau"'], r'"\n"': ['"x"'], '""': []},
    kotlin={'"a${n}b"': ['"b${n}b"', '"a${n}c"']},
    python={"'cat'": ["'dat'", "'cau'"], 'f"a{n:>3}b"': ['f"b{n:>3}b"', 'f"a{n:>3}c"'], '""': []},
)
def string_literal(node: Node) -> Iterator[Edit]:
    for run in _runs(node):
        for character in _ends(run):
            yield Edit(character, _next(node.tree.text_of(character)))


@mutator("string_literal", both={'"no!"': ['"n0!"', '"no?"'], '"cat"': []}, python={"'no'": ["'n0'"]})
def string_literal_lookalike(node: Node) -> Iterator[Edit]:
    for run in _runs(node):
        for character in _ends([span for span in run if node.tree.text_of(span) in _LOOKALIKES]):
            yield Edit(character, _LOOKALIKES[node.tree.text_of(character)])


@mutator("string_literal", both={'"Go away"': ['"go away"', '"Go Away"'], '"1st"': []}, python={"'Go'": ["'go'"]})
def string_literal_case(node: Node) -> Iterator[Edit]:
    for run in _runs(node):
        letters = [" ", *map(node.tree.text_of, run)]
        initials = [span for i, span in enumerate(run) if letters[i] == " " and letters[i + 1].isalpha()]
        for initial in _ends(initials):
            yield Edit(initial, node.tree.text_of(initial).swapcase())


@mutator("string_literal", both={r'"cat\n"': [r'"at\n"', '"cat"'], '"c"': []}, python={"'cat'": ["'at'", "'ca'"]})
def string_literal_trim(node: Node) -> Iterator[Edit]:
    for run in _runs(node):
        if len(run) > 1:
            yield from map(deletion, _ends(run))


def _digits(number: Node) -> tuple[list[int], str]:
    """The offsets of a literal's digits, and their alphabet. Octal and hexadecimal floats have none."""
    found = _NUMBER.match(number.text)
    if found is None or found.lastgroup is None:
        return [], ""
    alphabet = {"hex": "0123456789abcdef", "binary": "01", "decimal": digits}[found.lastgroup]
    return [at for at in range(*found.span(found.lastgroup)) if number.text[at].lower() in alphabet], alphabet


def _is_sensible(number: Node, text: str) -> bool:
    """Rules out a leading zero, minus zero and division by a zero literal."""
    if re.match(r"-?(0[\d_]|_)", text):
        return False
    parent = number.parent
    negated = text.startswith("-") or (parent is not None and parent.kind == "unary" and parent.name == "-")
    divides = parent is not None and parent.name in _DIVISIONS and number is parent.children[-1]
    return not ((negated or divides) and re.fullmatch(r"-?(0[xXbB])?[0_.]+[lLfFdD]?", text))


def _visible(number: Node, offsets: list[int]) -> list[int]:
    if number.kind in ("int_literal", "long_literal"):
        return offsets
    first = next((i for i, at in enumerate(offsets) if number.text[at] != "0"), 0)
    return offsets[: first + _SIGNIFICANT_DIGITS]


@mutator(
    *NUMBERS,
    both={
        "0": ["1"],
        "1": ["0", "2"],
        "n / 1": ["n / 2"],
        "-1": ["-2"],
        "-9": ["-8"],
        "100": ["200", "109", "101"],
        "0.5": ["1.5", "0.4", "0.6"],
        "0xFL": ["0xeL", "0x0L"],
    },
    java={"017": []},
    python={"1": ["0", "2"], "n // 1": ["n // 2"], "0.5": ["1.5", "0.4", "0.6"]},
)
def number_literal(node: Node) -> Iterator[Edit]:
    offsets, alphabet = _digits(node)
    for at in _ends(_visible(node, offsets)):
        digit = alphabet.index(node.text[at].lower())
        for step in (1,) if digit == 0 and at == offsets[0] else (-1, 1):
            text = node.text[:at] + alphabet[(digit + step) % len(alphabet)] + node.text[at + 1 :]
            if _is_sensible(node, text):
                yield Edit(node.span, text)


@mutator(
    *NUMBERS,
    both={"345": ["45", "34"], "105": ["10"], "n / 10": ["n / 1"], "7": [], "2.50": [".50"]},
    python={"345": ["45", "34"]},
)
def number_literal_trim(node: Node) -> Iterator[Edit]:
    offsets, _ = _digits(node)
    is_fraction = "." in node.text
    for at in _ends(offsets) if len(offsets) > 1 else ():
        text = node.text[:at] + node.text[at + 1 :]
        keeps_value = node.text[at] == "0" and (is_fraction or at == offsets[0])
        if not keeps_value and at in _visible(node, offsets) and _is_sensible(node, text):
            yield Edit(node.span, text)


@mutator(
    "new_array",
    "call",
    java={"new int[] {1, 2, 3}": ["new int[] {2, 3}", "new int[] {1, 2}"], "new int[] {1}": []},
    kotlin={"listOf(1, 2)": ["listOf(2)", "listOf(1)"], "intArrayOf(1)": [], "maxOf(1, 2)": []},
    python={"[1, 2, 3]": ["[2, 3]", "[1, 2]"], "(1, 2)": [], "[i, n]": []},
)
def modify_array_literal(node: Node) -> Iterator[Edit]:
    is_builder = node.kind == "call" and is_kotlin(node) and re.fullmatch(r"(\w+A|a)rrayOf|listOf", callee_name(node))
    elements = node.all("arguments" if is_builder else "initializers")
    if len(elements) > 1 and not _only_groups(node):
        yield deletion(Span(elements[0].start, elements[1].start))
        yield deletion(Span(elements[-2].end, elements[-1].end))


def _only_groups(literal: Node) -> bool:
    """Python also writes pairs, several results and the targets of an assignment this way."""
    is_a_pair = literal.name == "tuple" and len(literal.children) == 2
    has_variables = literal.role == "variable" or any(each.kind == "identifier" for each in literal.children)
    return is_python(literal) and (is_a_pair or has_variables or literal.text[0] not in "([{")
