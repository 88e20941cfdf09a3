"""Tells the results in printed text from the words around them, which are a program's own literals.

Only literals are ever set aside, so a wrong result stays wrong however it is wrapped.
"""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from questioner.model.plan import Wording

Turns = Sequence[str]
"""What was printed before each read, and then after the last."""

_NUMBER = re.compile(r"((?<![\w.])-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?(?!\w|\.\d))")
_LENGTH_OF_A_RAW_FLOAT = 14
_TOLERANCE = 1e-6
_WORD = re.compile(r"[^\W\d_]+")
_LONGER_WORD = re.compile(r"[^\W\d_][a-z]")
_WORD_AND_MARKS = re.compile(r"([^\W\d_]+)(?:[ ,:;!?]|\.(?!\d))*")
_TOKEN = re.compile(r"-?[\d.]*\d|[^\W\d]+|\S")
_PUNCTUATION = re.compile(r"""[,:;!?"'()]|\.(?!\d)""")
_IDLE_SPACE = re.compile(r"(?<=[^\w\s]) +|(?<=\S) +(?=[^\w\s])")
_AROUND_A_LABEL = " :=?>.!"
_LABEL, _RESULT = "\0", "\1"
"""Where a label was, and where a result in words starts."""
_WORDING = re.compile(rf"{_LABEL}[ :=?>]*|{_RESULT}|(?<=[^\s{_LABEL}])[.!]\s*$")


def same_numbers(expected: str, actual: str, *, in_any_format: bool) -> bool:
    """Whether two lines differ only in how their numbers came out."""
    wanted, found = _NUMBER.split(expected), _NUMBER.split(actual)
    pairs = zip(wanted[1::2], found[1::2], strict=False)
    return wanted[::2] == found[::2] and all(_same_number(*pair, in_any_format) for pair in pairs)


def _same_number(expected: str, actual: str, in_any_format: bool) -> bool:
    """A format that the solution chose, such as 2.50 or 007, is demanded. Rounding error is not."""
    if expected == actual or "." not in expected + actual:
        return expected == actual or (in_any_format and expected.lstrip("0") == actual.lstrip("0"))
    wanted, found = float(expected), float(actual)
    is_unformatted = "." in expected and "." in actual and not re.search(r"\.\d+0$", expected)
    if not (is_unformatted or in_any_format):
        return False
    is_raw = max(len(each) for each in (expected, actual) if "." in each) >= _LENGTH_OF_A_RAW_FLOAT
    return wanted == found or (is_raw and math.isclose(wanted, found, rel_tol=_TOLERANCE, abs_tol=1e-9))


def differ_only_in_form(expected: str, actual: str) -> bool:
    """In spacing, case or punctuation. In a line with no word, such as a row of a board, every mark counts."""

    def tokens(line: str) -> list[str]:
        return _TOKEN.findall(_PUNCTUATION.sub(" ", line).casefold() if _LONGER_WORD.search(line) else line)

    wanted, found = ([tokens(line) for line in each.split("\n") if line.strip()] for each in (expected, actual))
    return bool(wanted) and wanted == found


class Rewording(NamedTuple):
    wording: Wording
    own: tuple[str, ...]
    """The literal texts of the program that is judged."""

    @property
    def has_leeway(self) -> bool:
        """Away from any read."""
        wording = self.wording
        return (
            bool(wording.unshown) or wording.allows_own_labels or wording.ignores_blank_lines or wording.forgives_slips
        )

    def demands(self, prompt: str) -> bool:
        wording = self.wording
        shown = (each for each in wording.labels if each not in wording.unshown)
        return not wording.forgives_slips and any(each in prompt for each in shown)

    def readings(self, expected: Turns, actual: Turns) -> Iterator[tuple[str, str]]:
        """Pairs of texts without the wording that may differ. It is enough for one pair to be the same."""
        wording = self.wording
        if wording.extra_lines != "none":
            actual = ["\n".join(filterfalse(self._is_extra, turn.split("\n"))) for turn in actual]
        free = wording.labels if wording.forgives_slips else wording.unshown
        wanted = [_marked(turn, free) for turn in expected]
        has_a_farewell = any(map(_is_only_labels, wanted[-1].split("\n")))
        may_say_farewell = has_a_farewell or (wording.forgives_slips and len(wanted) > 1 and not wanted[-1].strip())
        text = self._tidied(wanted, wording.results)
        yield text, self._tidied([_marked(turn, free) for turn in actual], (*wording.results, *self.own))
        if wording.forgives_slips:
            yield self._plainly_worded(expected), self._plainly_worded(actual)
        labels = self._own_labels
        # One of its own labels may happen to be part of the data.
        for own in dict.fromkeys([labels, tuple(each for each in labels if each not in text)]):
            *turns, last = actual
            found = [self._without(own + free, turn, is_a_prompt=True, greets=not at) for at, turn in enumerate(turns)]
            found.append(self._without(own + free, last, is_a_prompt=False, greets=may_say_farewell))
            yield text, self._tidied(found, (*wording.results, *self.own))

    def results_in(self, printed: str) -> list[str]:
        """Its words and numbers, less every label. Programs that word their output differently can be compared so."""
        labels = (*self.wording.labels, *self._own_labels)
        return re.findall(r"-?[\d.]*\d|\w+|[^\w\s\0,:;!?.]", _marked(printed, labels).casefold())

    def _is_extra(self, line: str) -> bool:
        """As one for debugging is. It must not even hint at one of the solution's results."""
        wording = self.wording
        if holds_any(line, (*wording.labels, *wording.results)):
            return False
        tells_nothing = bool(_labels_among((line,), wording.results, wording.labels))
        return tells_nothing and (wording.extra_lines == "any" or holds_any(line, self.own))

    @property
    def _own_labels(self) -> tuple[str, ...]:
        """Where it has one of the solution's results word for word, it needs no other text to say that."""
        wording = self.wording
        results = tuple(each for each in wording.results if not (wording.forgives_slips and each in self.own))
        own = tuple(each for each in self.own if each not in wording.results)
        return _labels_among(own, results, wording.labels)

    def _plainly_worded(self, turns: Turns) -> str:
        """With the solution's own words in lower case, and no punctuation after them, however literals are cut."""
        known = _words(" ".join((*self.wording.labels, *self.wording.results)))

        def plain(found: re.Match[str]) -> str:
            return f"{found[1].casefold()} " if found[1].casefold() in known else found[0]

        lines = (line for turn in turns for line in turn.split("\n"))
        return "\n".join(_WORD_AND_MARKS.sub(plain, line) for line in lines if line.strip())

    def _without(self, labels: tuple[str, ...], turn: str, *, is_a_prompt: bool, greets: bool) -> str:
        """A line that holds nothing else goes only where a prompt or a greeting may be."""
        wording, lines = self.wording, turn.rstrip().split("\n")
        for at, line in enumerate(lines):
            marked = _marked(line, labels)
            if not _is_only_labels(marked):
                may_go = wording.allows_own_labels or wording.forgives_slips
            else:
                is_in_place = greets or (is_a_prompt and at == len(lines) - 1)
                may_go = is_in_place and (wording.allows_own_prompts or wording.forgives_slips)
            lines[at] = marked if may_go else _marked(line, wording.unshown)
        return "\n".join(lines)

    def _tidied(self, turns: Turns, results: tuple[str, ...]) -> str:
        """Line breaks beside a read do not count: a reply may follow its prompt, or have a line to itself."""
        *earlier, last = (turn.rstrip() for turn in turns)
        text = "\n".join(filter(None, (turn.strip("\n") if earlier else turn for turn in (*earlier, last))))
        if self.wording.forgives_slips:
            text = _pattern(results).sub(lambda found: _RESULT + found[0].casefold(), text) if results else text
        lines = (self._tidied_line(line) for line in text.split("\n") if not _is_only_labels(line))
        drops_blanks = self.wording.ignores_blank_lines or self.wording.forgives_slips
        return "\n".join(filter(str.strip, lines) if drops_blanks else lines)

    def _tidied_line(self, line: str) -> str:
        if _LABEL in line or _RESULT in line:
            line = _WORDING.sub(" ", line)
            return " ".join((_PUNCTUATION.sub(" ", line) if self.wording.forgives_slips else line).split())
        return _IDLE_SPACE.sub("", line) if self.wording.forgives_slips else line


@lru_cache(maxsize=64)
def _labels_among(texts: tuple[str, ...], results: tuple[str, ...], labels: tuple[str, ...]) -> tuple[str, ...]:
    """Those without a word that the solution uses only to say a result."""
    telling = _words(" ".join(results)) - _words(" ".join(labels))
    return tuple(each for each in texts if telling.isdisjoint(_words(each)))


def holds_any(line: str, texts: Sequence[str]) -> bool:
    """Whether it has all the words of some text that has any."""
    found = _words(line)
    return any(words and words <= found for words in map(_words, texts))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _marked(text: str, labels: tuple[str, ...]) -> str:
    return _pattern(labels).sub(_LABEL, text) if labels else text


@lru_cache(maxsize=64)
def _pattern(texts: tuple[str, ...]) -> re.Pattern[str]:
    """The longest first, and never inside a word."""
    ordered = sorted(set(texts), key=lambda each: (-len(each), each))
    letter = r"[^\W\d_]"
    return re.compile(
        "|".join(
            f"(?<!{letter})" * each[0].isalpha() + re.escape(each) + f"(?!{letter})" * each[-1].isalpha()
            for each in ordered
        )
    )


def _is_only_labels(line: str) -> bool:
    return _LABEL in line and not line.strip(_LABEL + _AROUND_A_LABEL)


def without_texts(line: str, texts: Sequence[str]) -> str:
    """What is left of it besides them, and besides the punctuation of a label."""
    return _marked(line, tuple(texts)).replace(_LABEL, "").strip(_AROUND_A_LABEL)


def pieces_between(text: str, labels: tuple[str, ...]) -> list[str]:
    """Its lines, cut at each of the labels."""
    pieces = (each.strip() for each in re.split(f"[{_LABEL}\n]", _marked(text, labels)))
    return [each for each in pieces if each.strip(_AROUND_A_LABEL)]
