"""Tells which answers are near-copies: the same code, but for names, layout, comments and a small change."""

import keyword
import re
from collections.abc import Iterable
from itertools import count

from questioner.model.languages import LanguageName

_TEXT = r"""(?s:"{3}.*?(?:"{3}|\Z))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
_ON_THE_JVM = re.compile(rf"//.*|(?s:/\*.*?(?:\*/|\Z))|\b(?:import|package)\b[^;\n]*|({_TEXT}|\.?\w+\(?|[^\s{{}};()])")
_IN_PYTHON = re.compile(rf"#.*|(?s:\"{{3}}.*?(?:\"{{3}}|\Z))|({_TEXT}|\.?\w+\(?|[^\s()])")
_KEYWORDS = frozenset(
    (*keyword.kwlist, "do", "switch", "case", "when", "new", "null", "true", "false", "throw", "catch")
)
_MODIFIERS = frozenset(("public", "private", "static", "final"))
_RUN = 4
_LEAST_SIMILARITY = 0.85
_MOST_COMPARED = 200

Fingerprint = frozenset[int]


def fingerprint(texts: Iterable[str], language: LanguageName) -> Fingerprint:
    """Each short run of its tokens."""
    found = (_IN_PYTHON if language == "python" else _ON_THE_JVM).findall("\n".join(texts))
    tokens = [_anonymous(each) for each in found if each and each not in _MODIFIERS]
    return frozenset(hash(tuple(tokens[at : at + _RUN])) for at in range(max(1, len(tokens) - _RUN + 1)))


def _anonymous(token: str) -> str:
    """What is called or selected keeps its name."""
    word = token.removesuffix("(")
    return word if word in _KEYWORDS else "name" if token.isidentifier() else token


class Origins:
    """Numbers programs so that near-copies share a number."""

    def __init__(self) -> None:
        self._known: dict[Fingerprint, int] = {}
        self._originals: list[Fingerprint] = []
        self._apart = count(-1, -1)

    def apart(self) -> int:
        """A number that no other program gets."""
        return next(self._apart)

    def of(self, own: Fingerprint) -> int:
        if own not in self._known:
            earliest = enumerate(self._originals[:_MOST_COMPARED])
            number = next((at for at, each in earliest if are_near(own, each)), len(self._originals))
            self._originals += [own] * (number == len(self._originals))
            self._known[own] = number
        return self._known[own]


def are_near(first: Fingerprint, second: Fingerprint) -> bool:
    shared = len(first & second)
    return shared >= _LEAST_SIMILARITY * (len(first) + len(second) - shared)
