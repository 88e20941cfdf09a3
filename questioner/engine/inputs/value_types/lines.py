"""Lines of text in the form that a solution reads."""

from dataclasses import dataclass

from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.read_calls import Branch, Choice, Item, Reading, Repeat, Script, items_in
from questioner.engine.inputs.value_types.numbers import Reals, WholeNumbers, ordinary

_WORDS = ("cat", "dog", "Ann", "Bo", "apple", "a", "level", "Cat", "banana", "sky")
_ROUNDS_OF_A_GAME = 16
"""Some loops end only once the same thing has been typed many times."""
_LONGEST_WORD = 15
_MOST_ENDINGS = 6
"""Only one of the constants ends a loop, and lines after that one are never read."""


@dataclass(frozen=True)
class Lines:
    constants: Constants
    reading: Reading
    file_names: tuple[str, ...]
    is_a_file: bool = False

    def typed(self, draw: Draw) -> list[str]:
        """One for each read. A loop is told its count beforehand, or is ended by one of the solution's constants."""
        lines: list[str] = []
        self._follow(self.reading.script, lines, draw)
        return lines

    def stored(self, draw: Draw) -> list[str]:
        """Of a file."""
        script = self.reading.of_files or (() if "file" in items_in(self.reading.script) else self.reading.script)
        tokens = [item for item in items_in(script) if item != "line"]
        is_counted = len(script) > 1 and script[0] == "whole"
        rows = []
        for _ in range(draw.between(1, 1 + draw.level)):
            if tokens and not self.reading.separator:
                rows.append(" ".join(self._text(item, draw) for item in tokens[is_counted:]))
            else:
                rows.append(self._text("line" if self.reading.separator else self.reading.parsed or "line", draw))
        is_prose = not (tokens or self.reading.parsed or self.reading.columns)
        if is_prose and draw.chance(0.25):
            rows.insert(draw.between(0, len(rows)), "")
        return [str(len(rows)), *rows] if is_counted else rows

    def _follow(self, script: Script, lines: list[str], draw: Draw) -> None:
        choice = None
        for at, part in enumerate(script):
            if isinstance(part, Repeat):
                self._repeat(part.parts, lines, draw, is_counted=script[at - 1 : at] == ("whole",) and draw.chance(0.5))
            elif isinstance(part, Branch):
                if choice in part.labels if part.labels else draw.chance(0.5):
                    self._follow(part.parts, lines, draw)
            else:  # A read before a menu's branches is mostly one of their labels.
                labels = [label for each in script[at + 1 :] if isinstance(each, Branch) for label in each.labels]
                lines.append(choice := draw.pick(labels) if labels and draw.chance(0.8) else self._reply(part, draw))

    def _reply(self, read: Item | Choice, draw: Draw) -> str:
        if not isinstance(read, Choice):
            return self._text(read, draw)
        if draw.chance(0.3):
            return self._text("line", draw)
        word = draw.pick(read.words)
        if word.endswith(" "):
            return word + self._text(self.reading.parsed or "word", draw)
        return draw.pick([word.upper(), word.lower(), word.title()]) if read.ignores_case and draw.chance(0.4) else word

    def _repeat(self, script: Script, lines: list[str], draw: Draw, *, is_counted: bool) -> None:
        count = draw.between(0, 1 + draw.level)
        if not is_counted and any(isinstance(each, Choice) for each in script) and draw.chance(0.25):
            count += _ROUNDS_OF_A_GAME
        if is_counted:
            lines[-1] = str(count)
        for _ in range(count):
            self._follow(script, lines, draw)
        endings = [*map(str, self.constants.whole), *self._sought]
        if self.reading.looks_for_a_blank and not is_counted and (not endings or draw.chance(0.7)):
            lines.append("")
        elif endings and not is_counted:
            lines += draw.shuffled(endings)[: draw.pick([1, 1, 1, _MOST_ENDINGS])]

    def _text(self, item: Item, draw: Draw) -> str:
        if item == "file" and self.file_names:
            return draw.pick(self.file_names)
        if item in ("whole", "real"):
            reals = Reals("double", Constants(self.constants.whole, self._finite))
            number = (WholeNumbers("int", self.constants) if item == "whole" else reals).random(draw)
            is_bounded = self.reading.columns or (self.is_a_file and self.constants.described_range)
            number = ordinary(number, self.constants) if is_bounded else number
            return number.text if item == "whole" else f"{number.real:.2f}"
        if item == "word" and self._lengths and draw.chance(0.2):
            return (draw.pick(_WORDS) * _LONGEST_WORD)[: draw.pick(self._lengths) + draw.between(0, 1)]
        if item == "word":
            return draw.pick(self._sought if self._sought and draw.chance(0.4) else _WORDS[: 2 + draw.level])
        reading = self.reading
        usual: Item = reading.parsed if reading.separator and reading.parsed else "word"
        fields = reading.columns or [usual] * draw.between(1, 1 + draw.level // 2)
        return (reading.separator or " ").join(self._text(each, draw) for each in fields)

    @property
    def _sought(self) -> list[str]:
        texts = (*self.constants.texts[: self.constants.sought], *self.constants.characters)
        return [text for text in texts if text.isascii() and (text.isalnum() or text in "#+-*/")]

    @property
    def _lengths(self) -> list[int]:
        """Those that the solution may compare a word's with, and that none of the usual words has."""
        return [each for each in self.constants.whole if max(map(len, _WORDS)) <= each < _LONGEST_WORD]

    @property
    def _finite(self) -> tuple[float, ...]:
        return () if self.constants.has_non_finite else self.constants.real
