"""What every command shares: exit statuses, safe printing and progress."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import partial
from typing import Any

import click

# Controls other than newline and tab, and the marks that reorder text.
_ACTS_ON_A_TERMINAL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SECONDS_BETWEEN_LINES = 15

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, and nothing else, on stdout.")


class Exit(IntEnum):
    """A run's status is the highest of its parts'."""

    PASSED = 0
    FAILED = 1
    UNUSABLE = 2
    OUR_FAULT = 3
    INTERRUPTED = 130


def inert(text: str) -> str:
    return _ACTS_ON_A_TERMINAL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def styled(text: str, **style: Any) -> str:
    return click.style(inert(text), **style)


def say(line: str = "") -> None:
    """`line` must be inert already. Characters that the terminal cannot show are escaped."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(line.encode(encoding, "backslashreplace").decode(encoding), file=sys.stdout)


def say_json(record: dict[str, Any]) -> None:
    say(json.dumps(record))


def complain(message: str) -> None:
    click.echo(f"{click.style('Error:', fg='red', bold=True)} {inert(message)}", err=True)


class OccasionalLines:
    """Progress for a log, where a line cannot be redrawn. A short job prints nothing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._start = self._last_line = clock()

    def __call__(self, description: str | None = None, **_: object) -> None:
        now = self._clock()
        if description and now - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = now
            click.echo(f"After {now - self._start:.0f} s: {description}", err=True)


@contextmanager
def gauge(description: str) -> Iterator[Callable[..., None]]:
    """Shows how far a long job has come, on stderr. What it gives takes rich's changes to a task."""
    if not sys.stderr.isatty():
        yield OccasionalLines()
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    # Results go above the gauge when they share its terminal, and are left alone when they are piped.
    console = Console(stderr=True, soft_wrap=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as shown:
        yield partial(shown.update, shown.add_task(description, total=None))
