"""Decides whether two programs printed the same text."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from questioner.model.observations import Observation
from questioner.model.plan import Output

_PROMPT = re.compile(r"(?i)[:?>]$|\b(enter|type|choose|input|select|please)\b")
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
"""Any but that which keeps two numbers apart."""


class Printed(NamedTuple):
    strictness: Output
    is_unordered: bool
    quoted: Collection[str]
    """What the description has in quotes."""

    def same(self, expected: str, actual: str) -> bool:
        return expected == actual or (self.strictness != "EXACT" and self._lines(expected) == self._lines(actual))

    def same_output(self, expected: Observation, actual: Observation) -> bool:
        """What is passed to `input` counts only if the description quotes it."""
        if self.same(expected.stdout, actual.stdout) or self.same(_on_screen(expected), _on_screen(actual)):
            return True
        has_quoted_prompt = any(each in prompt for prompt in set(expected.prompts) for each in self.quoted)
        if has_quoted_prompt and self.strictness != "LENIENT":
            return False

        def printed_a_prompt(seen: Observation) -> Callable[[int], bool]:
            is_welcome = self.strictness == "LENIENT" or any(expected.prompts)
            return lambda turn: is_welcome and not seen.prompts[turn] and _ends_in_a_prompt(seen.turns[turn])

        wanted = _without_prompts(expected, printed_a_prompt(expected) if self.strictness == "LENIENT" else _never)
        return any(self.same(wanted, _without_prompts(actual, each)) for each in (_never, printed_a_prompt(actual)))

    def _lines(self, text: str) -> list[str]:
        lines = [line.rstrip() for line in text.rstrip().splitlines()]
        if self.strictness == "LENIENT":
            lines = list(filter(None, (_IDLE_SPACE.sub("", " ".join(line.lower().split())) for line in lines)))
        return sorted(lines) if self.is_unordered else lines


def _never(turn: int) -> bool:
    return False


def after_the_last_turn(seen: Observation) -> str:
    return seen.stdout[sum(map(len, seen.turns)) :]


def _on_screen(seen: Observation) -> str:
    """With a line break wherever the user pressed Enter."""
    return "".join(f"{turn}\n" for turn in seen.turns) + after_the_last_turn(seen)


def _without_prompts(seen: Observation, loses_last_line: Callable[[int], bool]) -> str:
    turns = (turn.removesuffix(prompt) for turn, prompt in zip(seen.turns, seen.prompts, strict=True))
    kept = (turn[: _start_of_last_line(turn)] if loses_last_line(at) else turn for at, turn in enumerate(turns))
    return "".join(kept) + after_the_last_turn(seen)


def _ends_in_a_prompt(turn: str) -> bool:
    last_line = turn[_start_of_last_line(turn) :].strip()
    return bool(last_line) and (not turn.endswith("\n") or _PROMPT.search(last_line) is not None)


def _start_of_last_line(text: str) -> int:
    return text.rstrip().rfind("\n") + 1
