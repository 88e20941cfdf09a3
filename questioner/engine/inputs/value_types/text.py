"""Characters and strings. Printable ASCII, unless the reference mentions something else."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from string import ascii_letters, ascii_lowercase, digits

from questioner.engine.inputs import regular_expressions
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.regular_expressions import PRINTABLE, Group, Letters, Part
from questioner.engine.inputs.value_types.base import Resize, TypeContext, ValueType, removals, spread
from questioner.engine.inputs.value_types.numbers import WholeNumbers
from questioner.model.shapes import STRING, TypeShape
from questioner.model.values import Value, string

WORDS = (
    "a", "I", "to", "be", "cat", "dog", "the", "fig", "Java", "noon", "apple", "level", "Hello", "world", "banana",
)  # fmt: skip
_PUNCTUATION = ".,!?-'"
_ALPHABETS = (
    "ab",
    "aAbB",
    "abc ",
    "aeiouyAEbcd",
    ascii_lowercase,
    ascii_letters + digits + " ",
    "aZ1 .!",
    digits,
    "01",
)
_LONGEST = 200
_MOST_PATTERN_STEPS = 1000
_LEADING_DIGITS = re.compile("([0-9]{1,18})[0-9]*")


def matching(pattern: Group, draw: Draw) -> str:
    """Cut short if it would be long. Its classes yield only the whitespace that the question admits."""
    admitted = PRINTABLE + draw.constants.whitespace
    text: list[str] = []
    pending: list[Part] = [pattern]
    for _ in range(_MOST_PATTERN_STEPS):
        if not pending or len(text) == _LONGEST:
            break
        part = pending.pop()
        if isinstance(part, Letters):
            is_spelled_out = len(part.members) == 1
            text.append(draw.pick([letter for letter in part.members if letter in admitted or is_spelled_out] or [""]))
        elif isinstance(part, Group):
            pending += reversed(draw.pick(part.alternatives))
        else:
            pending += [part.part] * min(draw.between(part.least, part.most), _LONGEST)
    return "".join(text)


def _neighbours(letter: str) -> list[str]:
    candidates = chr(max(0, ord(letter) - 1)), chr(ord(letter) + 1), letter.swapcase()
    return [near for near in candidates if " " <= near <= "~" and len(near) == 1]


@dataclass(frozen=True)
class Characters(ValueType):
    kinds = ("char",)
    constants: Constants

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        return cls(context.constants) if shape.name == "char" else None

    def simple(self) -> Sequence[Value]:
        return [Value("char", letter) for letter in "aA0 "]

    def edge(self) -> Sequence[Value]:
        own = self.constants.alphabet
        letters = [*own, *(near for letter in own for near in _neighbours(letter)), *"zZ9.", *self.constants.telling]
        return [Value("char", letter) for letter in dict.fromkeys(letters)]

    def random(self, draw: Draw) -> Value:
        if draw.world:
            return Value("char", draw.pick([*self.constants.characters, *ascii_lowercase][: draw.world]))
        if earlier := draw.recall("char", 0.3):
            return earlier
        from_text = [letter for text in draw.seen.get("string", []) for letter in text.text if letter <= "\uffff"]
        alphabets: list[tuple[float, Sequence[str]]] = [
            (3, ascii_lowercase[: 3 * draw.level + 2]),
            (2, ascii_letters + digits + " "),
            (0.5, _PUNCTUATION),
            (3 if from_text else 0, from_text),
            (3 if self.constants.characters else 0, [value.text for value in self.edge()]),
        ]
        return draw.remember("char", Value("char", draw.pick(draw.weighted(alphabets))))

    def uniform(self, draw: Draw) -> Value:
        return Value("char", draw.pick(PRINTABLE))

    def small(self, size: int) -> Iterator[Value]:
        letters = dict.fromkeys([*self.constants.alphabet, *"abA0 ", *PRINTABLE])
        return (Value("char", letter) for letter in list(letters)[: 2**size + 1])

    @staticmethod
    def number_in(value: Value) -> float:
        return ord(value.text)

    @staticmethod
    def with_number(value: Value, number: float) -> Value | None:
        is_printable = abs(number) < 2**16 and ord(" ") <= round(number) <= ord("~")
        return value._replace(atom=chr(round(number))) if is_printable else None


@dataclass(frozen=True)
class Strings(ValueType):
    """Programs read numbers out of text, so those in it are varied and measured too."""

    kinds = ("string",)
    drawing_order = 1
    constants: Constants

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        return cls(context.constants) if shape.name in (STRING.name, "java.lang.CharSequence") else None

    def simple(self) -> Sequence[Value]:
        return [string(text) for text in ("a", "", "cat", "Hello world")]

    def edge(self) -> Sequence[Value]:
        texts = [" ", "A", "7", "aa", "ab", " a ", "a  b", *self.constants.characters, *self.constants.texts]
        for text in self.constants.texts[: self.constants.sought]:
            texts += [f"{text}x", f"x{text}", f"x{text}x", f" {text} ", text[:-1], text[1:], text.swapcase(), text * 2]
        texts += [form.format(letter) for letter in self.constants.telling for form in ("a{}b", "{}a")]
        texts += ["a" * (length + extra) for length in self._lengths for extra in (0, -1, 1)]
        texts += (
            [ascii_lowercase, ascii_lowercase[:-1], ascii_lowercase[1:]] if self.constants.names_the_alphabet else []
        )
        return [string(text) for text in dict.fromkeys(texts)]

    def random(self, draw: Draw) -> Value:
        if draw.world:
            return string(draw.pick([*self.constants.texts[: self.constants.sought], *ascii_lowercase][: draw.world]))
        ways: list[tuple[float, Callable[[Draw], str]]] = [
            (3, self._letters),
            (2, self._word),
            (0.5 if draw.depth else 2, self._sentence),
            (0.5, self._palindrome),
            (0.5, self._number),
            (4 if draw.seen.get("string") else 0, self._like_an_earlier_one),
            (6 if self.constants.alphabet else 0, self._around_constants),
            (3 if self.constants.alphabet else 0, self._fields),
            (1 if self.constants.names_the_alphabet else 0, self._most_letters),
            (8 if self._patterns else 0, lambda draw: matching(draw.pick(self._patterns), draw)),
        ]
        text = draw.weighted(ways)(draw)[:_LONGEST]
        if self.constants.telling and draw.chance(0.2):
            text = self._with_a_telling_letter(text, draw)
        if not draw.depth:
            draw.lengths.append(len(text))
        return draw.remember("string", string(text))

    def uniform(self, draw: Draw) -> Value:
        length = draw.between(0, draw.pick([4, 12, 40]))
        return string("".join(draw.pick(PRINTABLE) for _ in range(length)))

    def small(self, size: int) -> Iterator[Value]:
        letters = list(dict.fromkeys([*self.constants.alphabet[:3], *"ab"]))
        letters += [letter for letter in "c A1" if letter not in letters and size > 3][: max(0, 4 - len(letters))]
        texts = ("".join(each) for length in range(size + 1) for each in product(letters, repeat=length))
        return map(string, texts)

    @staticmethod
    def number_in(value: Value) -> float | None:
        return value.integer if re.fullmatch(r"-?[0-9]{1,18}", value.text) else None

    @staticmethod
    def with_number(value: Value, number: float) -> Value | None:
        return string(str(round(number))) if abs(number) <= 2**63 else None

    @staticmethod
    def length_of(value: Value) -> int:
        return len(value.text)

    @staticmethod
    def with_length(value: Value, length: int) -> Value:
        return string("".join(value.text[index] for index in spread(len(value.text), length)))

    @staticmethod
    def numbered(value: Value, number: int) -> Value:
        return string(f"{value.text}{number}")

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        return (string(value.text[:start] + value.text[end:]) for start, end in removals(len(value.text)))

    @staticmethod
    def largest_number(value: Value) -> float:
        return max(map(float, _LEADING_DIGITS.findall(value.text)), default=0)

    @staticmethod
    def with_numbers_resized(value: Value, resize: Resize) -> Value:
        def resized(run: re.Match[str]) -> str:
            number = resize(int(run[0]))
            return run[0] if number == int(run[0]) else str(number)

        return string(re.sub("[0-9]{1,18}", resized, value.text))

    def _with_a_telling_letter(self, text: str, draw: Draw) -> str:
        letter = draw.pick(draw.pick([self.constants.whitespace, ""]) or self.constants.telling)
        if " " in text and draw.chance(0.5):
            return text.replace(" ", letter, draw.pick([1, -1]))
        at = draw.pick([0, len(text), draw.between(0, len(text))])
        return text[:at] + letter + text[at:]

    @cached_property
    def _patterns(self) -> list[Group]:
        return list(filter(None, map(regular_expressions.parsed, self.constants.texts[: self.constants.sought])))

    @cached_property
    def _lengths(self) -> list[int]:
        return [number for number in self.constants.whole if 1 < number < _LONGEST]

    @cached_property
    def _alphabets(self) -> list[Sequence[str]]:
        own = self.constants.alphabet or "abc"
        near = [*own, *(near for letter in own for near in _neighbours(letter))]
        return [*_ALPHABETS, own, own, near]

    @cached_property
    def _wholes(self) -> WholeNumbers:
        return WholeNumbers("int", self.constants)

    def _letters(self, draw: Draw) -> str:
        alphabet = draw.pick(self._alphabets)
        length = draw.between(0, 2 * draw.level)
        if self._lengths and draw.chance(0.3):
            length = draw.pick(self._lengths) + draw.between(-1, 1)
        longest_run = draw.pick([1, 1, 1, 3, 12])
        runs = (draw.pick(alphabet) * draw.between(1, longest_run) for _ in range(length))
        return "".join(runs)[: length + longest_run - 1]

    def _most_letters(self, draw: Draw) -> str:
        """All, or all but one, which no text has by chance."""
        letters = draw.shuffled(ascii_lowercase)[draw.pick([0, 0, 1]) :]
        letters += (draw.pick("eE 1.") for _ in range(draw.between(0, 3)))
        rate = draw.pick([0, 0.2])
        return "".join(each.upper() if draw.chance(rate) else each for each in draw.shuffled(letters))

    def _word(self, draw: Draw) -> str:
        word = draw.pick(WORDS)
        return draw.pick([word, word, word, word.upper(), word.title()])

    def _sentence(self, draw: Draw) -> str:
        vocabulary = [self._word(draw) for _ in range(draw.between(1, draw.level + 1))]
        gaps = draw.pick([[" "], [" "], [" ", " ", "  "], [" ", ", ", ". "]])
        text = "".join(draw.pick(vocabulary) + draw.pick(gaps) for _ in range(draw.between(1, draw.level + 1)))
        return draw.pick([text.strip(), text.strip(), text.strip() + draw.pick(_PUNCTUATION), text, " " + text])

    def _palindrome(self, draw: Draw) -> str:
        half = self._letters(draw)[: draw.level + 1]
        return half + draw.pick(["", "x", "xy"]) + draw.pick([half, half, half.swapcase()])[::-1]

    def _number(self, draw: Draw) -> str:
        return str(self._wholes.number(draw))

    def _like_an_earlier_one(self, draw: Draw) -> str:
        text = draw.pick(draw.seen["string"]).text
        start = draw.between(0, len(text))
        end = draw.between(start, len(text))
        if draw.chance(0.6 if draw.depth else 0.35):
            return text
        same_letters = [text.swapcase(), text.lower(), text[::-1], "".join(draw.shuffled(text))]
        parts = [text[:end], text[start:], text[start:end]]
        rotated, longer = text[start:] + text[:start], text + draw.pick("a s")
        one_changed = text[:start] + draw.pick("abz") + text[start + 1 :]
        return draw.pick([*same_letters, *parts, rotated, longer, one_changed])

    def _constant(self, draw: Draw) -> str:
        text = draw.pick([*self.constants.texts[: self.constants.sought], *self.constants.characters] or [" "])
        # A regular expression is best met by the characters that it names.
        if "\\" in text or "[" in text:
            plain = re.sub(r"\\.|[\[\]+*^]", lambda m: {r"\s": " ", r"\d": "7", r"\w": "w"}.get(m[0], m[0][1:]), text)
            return draw.pick(plain or " ")
        return text if draw.chance(0.85) else draw.pick([text.swapcase(), text.title(), text[:-1], text[1:]])

    def _around_constants(self, draw: Draw) -> str:
        fillers = [self._constant] * 4 + [self._word, lambda _: " ", lambda draw: draw.pick("axZ1")]
        return "".join(draw.pick(fillers)(draw) for _ in range(draw.between(1, draw.level + 2)))

    def _fields(self, draw: Draw) -> str:
        """Records such as "cat,12" and "1:30", on one line or several."""
        separators = [self._constant(draw) for _ in range(2)]
        columns = [draw.pick([self._word, self._number]) for _ in range(draw.between(1, 4))]
        pad = draw.pick(["", "", "", " "])
        rows = draw.pick([1, 1, draw.between(1, draw.level + 1)])
        return separators[1].join((separators[0] + pad).join(column(draw) for column in columns) for _ in range(rows))
