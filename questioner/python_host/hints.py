"""Evaluates an author's type hints, and uses the predicates and strategies in them."""

import dataclasses
import operator
import types
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from questioner.python_host.operations import MODULE
from questioner.python_host.programs.loading import Program

Hint = dict[str, Any]
"""`name`, and any of `arguments`, `values`, `limits` and `strategy`."""

_BOUNDS: dict[str, Callable[[Any, Any], bool]] = {
    **{name: getattr(operator, name) for name in ("gt", "ge", "lt", "le")},
    "multiple_of": lambda number, divisor: number % divisor == 0,
    "min_length": lambda items, least: len(items) >= least,
    "max_length": lambda items, most: len(items) <= most,
}
_DRAWN = 400


class Unloaded:
    """Stands in for Hypothesis and all that it makes. A built question holds what its strategies yielded."""

    __all__ = ()

    def __getattr__(self, name: str) -> "Unloaded":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **named: Any) -> "Unloaded":
        return self

    def __or__(self, other: object) -> "Unloaded":
        return self


def without_hypothesis(name: str) -> Any:
    return Unloaded() if name.partition(".")[0] == "hypothesis" else None


def evaluated(text: str, namespace: dict[str, Any]) -> Any:
    hint = eval(text, namespace)
    return evaluated(hint, namespace) if isinstance(hint, str) else hint


def described(hint: Any, namespace: dict[str, Any], depth: int = 0) -> Hint:
    def inner(part: Any) -> Hint:
        return described(part, namespace, depth + 1) if depth < 8 else {"name": "Any"}

    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(hint, str | typing.ForwardRef):
        return inner(evaluated(hint if isinstance(hint, str) else hint.__forward_arg__, namespace))
    if origin is typing.Annotated:
        marks, own = list(_marks(arguments[1:])), inner(arguments[0])
        limits = [*own.get("limits", ()), *(limit for mark in marks for limit in _limits(mark))]
        return {**own, "limits": limits, "strategy": any(map(_is_strategy, marks))}
    if origin is typing.Literal:
        return {**inner(type(arguments[0])), "values": [each for each in arguments if type(each) in (int, str)]}
    if isinstance(hint, list):
        return {"name": "parameters", "arguments": list(map(inner, hint))}
    if isinstance(hint, typing.TypeVar):
        options = hint.__constraints__ or ([hint.__bound__] if hint.__bound__ in (int, float, str) else ())
        return inner(options[0]) if options else {"name": "TypeVar"}
    if hasattr(hint, "__supertype__") or type(hint).__name__ == "TypeAliasType":
        return inner(getattr(hint, "__supertype__", None) or hint.__value__)
    if origin in (typing.Union, types.UnionType):
        return {"name": "Union", "arguments": list(map(inner, arguments))}
    if origin in (typing.ClassVar, typing.Final):
        return inner(arguments[0])
    return {"name": _name_of(origin or hint), "arguments": list(map(inner, arguments))}


def _name_of(hint: Any) -> str:
    if hint is None or hint is type(None):
        return "None"
    return "..." if hint is ... else getattr(hint, "__name__", repr(hint))


def _marks(metadata: Sequence[Any]) -> Iterator[Any]:
    for mark in metadata:
        if getattr(mark, "__is_annotated_types_grouped_metadata__", False):
            yield from _marks(list(mark))
        else:
            yield mark


def _limits(mark: Any) -> Iterator[tuple[str, Any]]:
    kind = mark if isinstance(mark, type) else type(mark)
    if kind.__module__ == "questioner.api":
        yield kind.__name__, getattr(mark, "descending", False)
    elif kind.__name__ == "Predicate":
        yield "predicate", getattr(mark.func, "__qualname__", "")
    elif kind.__module__ == "annotated_types":
        yield from ((name, getattr(mark, name)) for name in _BOUNDS if type(getattr(mark, name, None)) in (int, float))


def _is_strategy(mark: Any) -> bool:
    return isinstance(mark, Unloaded) or type(mark).__module__.startswith("hypothesis.")


def accepts(
    program: Program, member: Mapping[str, Any], precondition: str, receiver: Any, arguments: Sequence[Any]
) -> bool:
    """Whether all that a function's hints say holds, and its precondition if it has one."""
    owner = None if member["owner"] == MODULE else program.lookup(member["owner"])
    target = getattr(owner, member["name"].replace("<init>", "__init__")) if owner else program.lookup(member["name"])
    hints = [hint for name, hint in target.__annotations__.items() if name not in ("return", "self")]
    own = arguments[1:] if len(arguments) > len(hints) else arguments
    if not all(_satisfies(thing, hint, program) for thing, hint in zip(own, hints, strict=False)):
        return False
    if not precondition:
        return True
    function = program.lookup(precondition)
    takes_object = function.__code__.co_argcount > len(arguments)
    return bool(function(receiver, *arguments) if takes_object else function(*arguments))


def _satisfies(thing: Any, hint: Any, program: Program) -> bool:
    hint = _evaluated_once(hint, program) if isinstance(hint, str) else hint
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return thing in arguments
    if thing is None:
        return True
    if origin is typing.Annotated:
        return _satisfies(thing, arguments[0], program) and all(_holds(mark, thing) for mark in _marks(arguments[1:]))
    if origin in (typing.Union, types.UnionType):
        return any(_satisfies(thing, each, program) for each in arguments if each is not type(None))
    return all(_satisfies(part, own, program) for part, own in _parts(thing, arguments))


@cache
def _evaluated_once(text: str, program: Program) -> Any:
    return evaluated(text, program.names_for_hints)


def _holds(mark: Any, thing: Any) -> bool:
    if type(mark).__name__ == "Predicate":
        return bool(mark.func(thing))
    return all(_BOUNDS[name](thing, bound) for name, bound in _limits(mark) if name in _BOUNDS)


def _parts(thing: Any, arguments: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """Each with its hint."""
    if dataclasses.is_dataclass(thing):
        yield from ((getattr(thing, each.name), each.type) for each in dataclasses.fields(thing))
    elif isinstance(thing, dict) and arguments:
        yield from ((key, arguments[0]) for key in thing)
        yield from ((each, arguments[-1]) for each in thing.values())
    elif isinstance(thing, tuple) and ... not in arguments:
        yield from zip(thing, arguments, strict=False)
    elif isinstance(thing, list | tuple | set | frozenset) and arguments:
        yield from ((each, arguments[0]) for each in thing)


def drawn_from(hint: Any, seed: int) -> list[Any]:
    """What a hint's strategies yield, the simplest first."""
    import hypothesis

    hypothesis.configuration.set_hypothesis_home_dir("/nonexistent")
    found: list[Any] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=_DRAWN, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(hypothesis.strategies.from_type(hint))
    def collect(value: Any) -> None:
        found.append(value)

    collect()
    return found
