"""What the author of a Python question imports. The decorators only mark code: a build reads them from the source."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, overload

T = TypeVar("T")

__all__ = [
    "Distinct", "Rectangular", "Sorted", "also_correct", "check", "correct", "efficient", "incorrect", "precondition",
    "starter", "weight",
]  # fmt: skip


def correct(*, name: str, author: str, version: str, **settings: Any) -> Callable[[T], T]:
    """Marks the solution's function or class. A script that has neither calls it as a statement."""
    return _unchanged


@overload
def incorrect(*, reason: str = "test") -> Callable[[T], T]: ...
@overload
def incorrect(code: T, /) -> T: ...
def incorrect(code: Any = None, /, *, reason: str = "test") -> Any:
    """Marks an answer that must fail, and for this reason."""
    return code or _unchanged


@overload
def also_correct() -> None: ...
@overload
def also_correct(code: T, /) -> T: ...
def also_correct(code: Any = None, /) -> Any:
    """Marks another right answer."""
    return code


@overload
def starter() -> None: ...
@overload
def starter(code: T, /) -> T: ...
def starter(code: Any = None, /) -> Any:
    """Marks the code that students start from."""
    return code


def check(function: T) -> T:
    """Marks a function that takes a call's arguments and then its result, and says whether that is right."""
    return function


@overload
def precondition(name: str, /) -> Callable[[T], T]: ...
@overload
def precondition(function: T, /) -> T: ...
def precondition(target: Any, /) -> Any:
    """Marks a function that takes a call's arguments, and says whether they may be tested.

    It may name the function or method that it is for. With `self` as its first parameter, it is given the object too.
    """
    return _unchanged if isinstance(target, str) else target


def efficient(function: T) -> T:
    """Marks a function or method whose cost must grow no faster in a submission than in the solution."""
    return function


def weight(share: float, /) -> Callable[[T], T]:
    """Says how much a function or method counts toward partial credit. Each of the others counts 1."""
    return _unchanged


@dataclass(frozen=True)
class Sorted:
    """As in `Annotated[list[int], Sorted()]`. Neighbours may be equal."""

    descending: bool = False


@dataclass(frozen=True)
class Distinct:
    """No value is there twice."""


@dataclass(frozen=True)
class Rectangular:
    """The rows all have the same length."""


def _unchanged(code: T) -> T:
    return code
