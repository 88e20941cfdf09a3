"""Java's regular expressions, read far enough to know their classes and to make texts that match them."""

import re
import warnings
from functools import lru_cache
from typing import NamedTuple

PRINTABLE = "".join(map(chr, range(ord(" "), ord("~") + 1)))

_CONTROL = "\x01"
_LOOKS_LIKE_ONE = re.compile(r"\\[dwsDWSpP]|\[.+\]|\|.|\{\d")
_TOKEN = re.compile(
    r"""(?P<empty>[$^]|\\[bBAzZG1-9]|\(\?[a-zA-Z-]+\))
      | (?P<open>\((?P<flags>\?(?:<?[=!]|<\w+>|[a-zA-Z-]*:|>))?) | (?P<close>\)) | (?P<bar>\|)
      | (?P<repeat>[*+?]|\{(?P<least>\d{1,9})(?P<comma>,(?P<most>\d{0,9}))?\})[?+]?
      | (?P<letters>\[(?:\\.|\[[^\]\\]*\]|[^\[\]\\])+\]|\\[pP]\{\w+\}|\\?.)""",
    re.VERBOSE | re.DOTALL,
)
_NAMED_CLASSES = {
    "Lower": "a-z", "Ll": "a-z", "Upper": "A-Z", "Lu": "A-Z", "Alpha": "a-zA-Z", "L": "a-zA-Z",
    "IsAlphabetic": "a-zA-Z", "IsLetter": "a-zA-Z", "Digit": "0-9", "N": "0-9", "Nd": "0-9", "IsDigit": "0-9",
    "Alnum": "a-zA-Z0-9", "XDigit": "0-9a-fA-F", "Punct": r"!-/:-@\[-`{-~", "Space": r"\s", "Blank": r" \t",
    "javaWhitespace": r"\s", "IsWhite_Space": r"\s",
}  # fmt: skip
_REPEATS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_MOST_EXTRA_REPEATS = 3


class Letters(NamedTuple):
    """One character out of a class."""

    members: str
    """Among the printable characters, the tab, the newline and one other control character."""
    is_class: bool

    @property
    def singles_out_whitespace(self) -> bool:
        return ("\t" in self.members) != (_CONTROL in self.members)


class Group(NamedTuple):
    alternatives: tuple[tuple["Part", ...], ...]


class Repeat(NamedTuple):
    part: "Part"
    least: int
    most: int


Part = Letters | Group | Repeat
_NOTHING = Group(((),))


def parsed(text: str) -> Group | None:
    """None unless the text reads as a pattern of several parts."""
    return structure_of(text) if _LOOKS_LIKE_ONE.search(text) else None


@lru_cache(maxsize=256)
def structure_of(text: str) -> Group | None:
    """None if its brackets do not match."""
    open_groups: list[tuple[list[list[Part]], bool]] = [([[]], False)]
    for token in _TOKEN.finditer(text):
        alternatives, is_lookaround = open_groups[-1]
        parts = alternatives[-1]
        if token["open"]:
            open_groups.append(([[]], (token["flags"] or "").endswith(("=", "!"))))
        elif token["close"]:
            if len(open_groups) == 1:
                return None
            open_groups.pop()
            open_groups[-1][0][-1].append(_NOTHING if is_lookaround else _group(alternatives))
        elif token["bar"]:
            alternatives.append([])
        elif token["repeat"] and parts:
            parts[-1] = _repeat(parts[-1], token)
        elif token["letters"]:
            parts.append(letters_of(token["letters"]))
    return _group(open_groups[0][0]) if len(open_groups) == 1 else None


def _group(alternatives: list[list[Part]]) -> Group:
    return Group(tuple(map(tuple, alternatives)))


def _repeat(part: Part, token: re.Match[str]) -> Repeat:
    if token["least"] is None:
        least, most = _REPEATS[token["repeat"]]
    else:
        least = int(token["least"])
        upper = token["most"] if token["comma"] else token["least"]
        most = int(upper) if upper else None
    enough = least + _MOST_EXTRA_REPEATS
    return Repeat(part, least, enough if most is None else max(least, min(most, enough)))


def letters_of(written: str) -> Letters:
    """For a literal, an escape, a dot, or a class in brackets."""
    is_class = written.startswith("[") or re.fullmatch(r"\\[dwsDWS]|\\[pP].+", written) is not None
    if written[:2] in (r"\p", r"\P"):
        written = f"[{written}]" if written[1] == "p" else f"[^{written}]"
    expanded = re.sub(r"\\[pP]\{(\w+)\}", lambda name: _NAMED_CLASSES.get(name[1], "a-z"), written)
    try:
        with warnings.catch_warnings(action="ignore"):  # Python reserves some of Java's syntax for its future.
            members = "".join(re.findall(expanded, PRINTABLE + "\t\n" + _CONTROL, re.ASCII))
    except re.error:
        members = ""
    return Letters("".join(dict.fromkeys(members)), is_class)


def for_python(pattern: str) -> str:
    """With Java's named classes spelled out, and its named groups in Python's form."""

    def spelled(token: re.Match[str]) -> str:
        if token["letters"] and re.search(r"\\[pP]|&&", token["letters"]):
            return f"[{re.escape(letters_of(token['letters']).members)}]"
        return re.sub(r"^\(\?<(?=\w)", "(?P<", token[0])

    return _TOKEN.sub(spelled, pattern)


def classes_in(part: Part) -> list[Letters]:
    if isinstance(part, Letters):
        return [part] if part.is_class else []
    inner = [part.part] if isinstance(part, Repeat) else [each for parts in part.alternatives for each in parts]
    return [letters for each in inner for letters in classes_in(each)]
