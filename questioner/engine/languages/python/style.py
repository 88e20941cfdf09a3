"""Asks the caller to run ruff."""

from collections.abc import Callable, Iterator

from mutators.syntax import Fault
from questioner.engine.languages.submission import Unit

linter: Callable[[str], list[tuple[int, str, str]]]
"""Set when the worker starts."""


def style_violations(unit: Unit) -> Iterator[Fault]:
    return (Fault(None, line, rule, message) for line, rule, message in linter(unit.text))  # noqa: F821
