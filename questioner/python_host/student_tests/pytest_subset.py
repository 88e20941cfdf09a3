"""The part of pytest that a first course uses. Tests import this under that name, since pytest itself needs files."""

import inspect
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from types import SimpleNamespace
from typing import Any, NoReturn

Function = Callable[..., Any]


class Skipped(BaseException):
    pass


def fail(reason: str = "") -> NoReturn:
    raise AssertionError(reason)


def skip(reason: str = "") -> NoReturn:
    raise Skipped


def main(*arguments: object) -> None:
    """We find the tests ourselves."""


def param(*values: Any, id: str | None = None) -> tuple[Any, ...]:
    return values


@contextmanager
def raises(expected: Any, *, match: str | None = None) -> Iterator[SimpleNamespace]:
    caught = SimpleNamespace()
    try:
        yield caught
    except expected as error:
        caught.value, caught.type = error, type(error)
        if match is not None and not re.search(match, str(error)):
            fail(f"the exception's message does not match {match!r}")
    else:
        fail("no exception was raised")


class approx:
    def __init__(self, expected: Any, rel: float | None = None, abs: float | None = None) -> None:
        self._expected, self._tolerances = expected, (rel, abs)

    def __eq__(self, actual: Any) -> bool:
        expected, (relative, absolute) = self._expected, self._tolerances
        if isinstance(expected, dict):
            values = approx(list(expected.values()), relative, absolute)
            return expected.keys() == actual.keys() and values == [actual[key] for key in expected]
        if isinstance(expected, list | tuple):
            pairs = zip(expected, actual, strict=False)
            return len(expected) == len(actual) and all(approx(a, relative, absolute) == b for a, b in pairs)
        if not isinstance(actual, int | float):
            return bool(expected == actual)
        relative = relative if relative is not None else 1e-6 if absolute is None else 0
        return expected == actual or math.fabs(actual - expected) <= max(
            relative * math.fabs(expected), absolute or 1e-12
        )


def fixture(function: Function | None = None, **options: Any) -> Any:
    return function or (lambda function: function)


class mark:
    @staticmethod
    def parametrize(names: str | Sequence[str], rows: Any, **options: Any) -> Callable[[Function], Function]:
        keys = re.findall(r"\w+", names) if isinstance(names, str) else list(names)
        table = [dict(zip(keys, row if len(keys) > 1 else [row], strict=True)) for row in rows]

        def decorate(test: Function) -> Function:
            vars(test).setdefault("tables", []).append(table)
            return test

        return decorate

    @staticmethod
    def skip(test: Any = None, reason: str = "") -> Any:
        return skip if callable(test) else lambda test: skip


def calls_of(test: Function, fixtures: Mapping[str, Any]) -> Iterator[Callable[[], object]]:
    """One for each row of its parameters."""
    for rows in product(*getattr(test, "tables", ())):
        given = {name: value for row in rows for name, value in row.items()}
        yield lambda given=given: _called(test, given, fixtures)  # type: ignore[misc]


def _called(function: Function, known: dict[str, Any], fixtures: Mapping[str, Any]) -> Any:
    parameters = inspect.signature(function).parameters.values()
    names = [each.name for each in parameters if each.default is each.empty or each.name in known]
    for name in names:
        if name not in known:
            if name not in fixtures:
                fail(f"there is no fixture named {name}")
            made = _called(fixtures[name], known, fixtures)
            known[name] = next(made) if inspect.isgenerator(made) else made
    return function(**{name: known[name] for name in names})
