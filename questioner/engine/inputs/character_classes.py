"""The classes of characters that a program tells apart, and the characters on which two such programs differ."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from mutators.syntax import Node
from questioner.engine.inputs import regular_expressions
from questioner.engine.inputs.regular_expressions import PRINTABLE, Letters

_BY_METHOD = {
    "isLetter": "[a-zA-Z]", "isAlphabetic": "[a-zA-Z]", "isDigit": "[0-9]", "isLetterOrDigit": "[a-zA-Z0-9]",
    "isUpperCase": "[A-Z]", "isLowerCase": "[a-z]", "isWhitespace": r"\s", "isSpaceChar": "[ ]",
    "isJavaIdentifierStart": "[a-zA-Z_$]", "isJavaIdentifierPart": r"[\w$]",
    "isalpha": "[a-zA-Z]", "isdigit": "[0-9]", "isdecimal": "[0-9]", "isnumeric": "[0-9]", "isalnum": "[a-zA-Z0-9]",
    "isupper": "[A-Z]", "islower": "[a-z]", "isspace": r"\s", "ascii_letters": "[a-zA-Z]", "ascii_lowercase": "[a-z]",
    "ascii_uppercase": "[A-Z]",
}  # fmt: skip
_BORDERLINE = "_-'"
"""What one way of saying "a letter" or "punctuation" includes, and the next does not."""
_SPEAKS_OF = {
    "\t": re.compile(r"\btabs?\b(?! stop)|\\t"),
    "\n": re.compile(r"\bline[ -]?breaks?\b|\\n|\b(?:spaces?|tabs?),? (?:and |or )?new ?lines?\b"),
}
_WHITESPACE = re.compile(r"\bwhite[ -]?spaces?\b")
_SPACES = re.compile(r"\b(?:spaces?|blanks)\b")


def classes_of(nodes: Iterable[Node], texts: Iterable[str]) -> list[Letters]:
    """From the methods that a program calls, and from those of its texts that are regular expressions."""
    written = dict.fromkeys(_BY_METHOD[node.name] for node in nodes if node.name in _BY_METHOD)
    parsed = filter(None, map(regular_expressions.parsed, texts))
    in_patterns = (each for pattern in parsed for each in regular_expressions.classes_in(pattern))
    return list(dict.fromkeys([*map(regular_expressions.letters_of, written), *in_patterns]))


def near_misses(classes: Iterable[Letters]) -> str:
    """The printable characters on either side of each edge of each class."""
    letters = ""
    for members in (each.members for each in classes):
        if set(members) & set(PRINTABLE) - {" "} and set(PRINTABLE) - set(members) - {" "}:
            letters += _BORDERLINE
        for before, after in pairwise(PRINTABLE):
            if (before in members) != (after in members):
                letters += before + after
    return "".join(dict.fromkeys(letters))


def admitted_whitespace(classes: Sequence[Letters], literals: str, description: str) -> str:
    """Whether texts may hold tabs and newlines, given the solution's classes and the characters that it looks for.

    They are left out wherever the description and the solution disagree on them, since either side can be right.
    """
    description = description.lower()
    has_class = any(each.singles_out_whitespace for each in classes)
    knows_only_the_space = " " in literals and not has_class
    if _WHITESPACE.search(description):
        return "" if knows_only_the_space else "\t\n"
    named = "".join(letter for letter, mention in _SPEAKS_OF.items() if mention.search(description))
    if has_class and (named or not _SPACES.search(description)):
        return named or "\t\n"
    return ""
