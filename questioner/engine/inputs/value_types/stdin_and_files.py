"""What a program reads: typed input and files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.read_calls import items_in
from questioner.engine.inputs.value_types.base import TypeContext, ValueType, removals
from questioner.engine.inputs.value_types.containers import Container
from questioner.engine.inputs.value_types.lines import Lines
from questioner.engine.inputs.value_types.numbers import WholeNumbers
from questioner.engine.inputs.value_types.text import Strings
from questioner.model.operations import FILES, STDIN
from questioner.model.shapes import TypeShape
from questioner.model.values import SCANNER, Value, string


@dataclass(frozen=True)
class TypedInput(Container):
    """Guesses at what a program reads. Those that the reference cannot read are left out afterwards."""

    kinds = ("stdin",)
    constants: Constants
    lines: Lines

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        lines = Lines(context.constants, context.reading, context.interface.file_names)
        return cls(context.constants, lines) if shape.name == STDIN.name else None

    def simple(self) -> Sequence[Value]:
        return [self._lines(lines) for lines in (["1"], ["1", "2"], ["2", "1", "3"], ["cat"], ["cat", "dog"])]

    def edge(self) -> Sequence[Value]:
        return [self._lines([ending]) for ending in self._endings()] + [self._lines([])]

    def random(self, draw: Draw) -> Value:
        script = self.lines.reading.script
        # A guess at the name of a file would only ever test a missing one.
        if script and (draw.chance(0.6) or "file" in items_in(script)):
            return self._lines(self.lines.typed(draw))
        numbers, texts = WholeNumbers("int", self.constants), Strings(self.constants)
        mixes: list[list[ValueType]] = [[numbers], [numbers], [texts], [texts, numbers]]
        types = draw.pick(mixes)
        lines = [draw.pick(types).random(draw).text for _ in range(draw.between(1, 2 * draw.level))]
        if draw.chance(0.3):
            lines.insert(0, str(len(lines)))
        elif self._endings() and draw.chance(0.7):
            lines.append(draw.pick(self._endings()))
        return self._lines(lines)

    def _endings(self) -> list[str]:
        return [*map(str, self.constants.whole), *self.constants.texts[: self.constants.sought]]

    def _lines(self, lines: Sequence[str]) -> Value:
        return Value("stdin", None, tuple(string(line.replace("\n", " ")) for line in lines))


class Scanners(ValueType):
    """Each reads what is typed."""

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        return cls() if shape.name == SCANNER.atom else None

    def simple(self) -> Sequence[Value]:
        return [SCANNER]

    def random(self, draw: Draw) -> Value:
        return SCANNER


@dataclass(frozen=True)
class Files(ValueType):
    """The files that the solution names. Now and then one is missing."""

    kinds = ("files",)

    names: tuple[str, ...]
    lines: Lines

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        if shape.name != FILES.name:
            return None
        names = context.interface.file_names
        return cls(names, Lines(context.constants, context.reading, names, is_a_file=True))

    def simple(self) -> Sequence[Value]:
        return [Value("files"), Value("files", None, tuple(file_of(name, []) for name in self.names))]

    def small(self, size: int) -> Iterator[Value]:
        return iter(())

    def random(self, draw: Draw) -> Value:
        present = [name for name in self.names if draw.chance(0.9)]
        return Value("files", None, tuple(file_of(name, self.lines.stored(draw)) for name in present))

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        for at, entry in enumerate(value.items):
            name, content = entry.items
            lines = content.text.splitlines() if content.kind == "string" else []
            before, after = value.items[:at], value.items[at + 1 :]
            yield value.holding((*before, *after))
            for start, end in removals(len(lines)):
                yield value.holding((*before, file_of(name.text, lines[:start] + lines[end:]), *after))


def file_of(name: str, lines: Sequence[str]) -> Value:
    return Value("entry", None, (string(name), string("".join(f"{line}\n" for line in lines))))
