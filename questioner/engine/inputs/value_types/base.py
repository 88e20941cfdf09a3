"""The seam between Questioner and a kind of value."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, Protocol

from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.read_calls import Reading
from questioner.model.interface import Interface
from questioner.model.shapes import ClassShape, TypeShape
from questioner.model.values import Value

Resize = Callable[[int], int]


class TypeContext(Protocol):
    """What a value type may ask about its question."""

    @property
    def constants(self) -> Constants: ...

    @property
    def interface(self) -> Interface: ...

    @property
    def reading(self) -> Reading: ...

    def of(self, shape: TypeShape) -> "ValueType":
        """For the parts of a value. Raises NoValueType."""

    def declared(self, name: str) -> ClassShape | None:
        """A class of the question's own."""

    def subtypes(self, name: str) -> list[ClassShape]:
        """The classes that extend it, among those that every program has."""


class NoValueType(Exception):
    def __init__(self, shape: TypeShape) -> None:
        super().__init__(shape.name)
        self.shape = shape


class ValueType(ABC):
    """An instance generates the values of one declared type. Null is the caller's to add.

    A stored value does not know its declared type, so static methods vary and shrink it, and `kinds` finds them.
    Their defaults leave a value alone.
    """

    kinds: ClassVar[tuple[str, ...]] = ()
    """The `Value.kind`s that it looks after, or for the kind `library`, the names of their classes."""
    has_free_parts: ClassVar[bool] = False
    """Whether each item of a value may be varied and shrunk on its own."""
    drawing_order: ClassVar[int] = 2
    """Arguments that are drawn later can be the indices and elements of earlier ones."""

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> "ValueType | None":
        """An instance, if this is the value type for a parameter that is so declared."""
        return None

    # Generating

    @abstractmethod
    def random(self, draw: Draw) -> Value:
        """One of the sort that finds bugs."""

    def simple(self) -> Sequence[Value]:
        """Tried in every combination with the other parameters'."""
        return []

    def edge(self) -> Sequence[Value]:
        """Each is tried a few times."""
        return []

    def uniform(self, draw: Draw) -> Value:
        """One without the habits of `random`, for when those have found nothing."""
        return self.random(draw)

    def small(self, size: int) -> Iterator[Value]:
        """All that are no larger than this, the smallest first. Each size has several times as many as the last."""
        return iter(dict.fromkeys(self.simple()))

    # Varying

    @staticmethod
    def number_in(value: Value) -> float | None:
        """The number that a search can move, if the value is one."""
        return None

    @staticmethod
    def with_number(value: Value, number: float) -> Value | None:
        """None where the result would be a value that only an author or a reference may bring in."""
        return None

    @staticmethod
    def length_of(value: Value) -> int | None:
        return None

    @staticmethod
    def with_length(value: Value, length: int) -> Value:
        return value

    @staticmethod
    def numbered(value: Value, number: int) -> Value | None:
        """One of a series of values like this one that all differ."""
        return None

    # Shrinking

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        """The boldest first. Its parts are shrunk by their own types."""
        return iter(())

    @staticmethod
    def largest_number(value: Value) -> float:
        """By size, and apart from its parts. A program's cost may grow with it."""
        return 0

    @staticmethod
    def with_numbers_resized(value: Value, resize: Resize) -> Value:
        return value

    # Constraining

    @staticmethod
    def admits(value: Value) -> bool:
        """Whether a value is still well formed after one of its parts was changed."""
        return True


def halvings(length: int) -> Iterator[int]:
    while length:
        yield length
        length = (length + 1) // 2 if length > 1 else 0


def removals(length: int) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch that is worth cutting out of a sequence, the longest first."""
    return ((start, start + size) for size in halvings(length) for start in range(0, length, size))


def spread(old_length: int, new_length: int) -> list[int]:
    """The indices that stretch or thin a sequence evenly, which keeps sorted items sorted and brackets nested."""
    return [index * old_length // new_length for index in range(new_length)]
