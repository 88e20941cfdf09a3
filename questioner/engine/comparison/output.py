"""Decides whether two programs printed, or wrote to a file, the same text."""

import re
from collections.abc import Collection, Container, Iterator
from itertools import zip_longest
from typing import NamedTuple

from questioner.engine.comparison.wording import Rewording, same_numbers
from questioner.model.observations import Observation
from questioner.model.plan import Output
from questioner.model.values import NULL, Value

_PROMPT = re.compile(r"(?i)[:?>]$|\b(enter|type|choose|input|select|please)\b")
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
"""Any but that which keeps two numbers apart."""


class OutputRules(NamedTuple):
    strictness: Output
    is_unordered: bool
    quoted: Collection[str]
    """What the description has in quotes."""
    rewording: Rewording | None

    def same_text(self, expected: str, actual: str) -> bool:
        if expected == actual or self.strictness == "EXACT":
            return expected == actual
        wanted, found = self._lines(expected), self._lines(actual)
        if self.rewording is None or len(wanted) != len(found):
            return wanted == found
        in_any_format = self.rewording.wording.frees_numerals or self.rewording.wording.forgives_slips
        pairs = zip(wanted, found, strict=True)
        return all(one == other or same_numbers(one, other, in_any_format=in_any_format) for one, other in pairs)

    def same_output(self, expected: Observation, actual: Observation) -> bool:
        tried: set[tuple[str, str]] = set()
        for pair in self._readings(expected, actual):
            if pair not in tried and self.same_text(*pair):
                return True
            tried.add(pair)
        return False

    def _readings(self, expected: Observation, actual: Observation) -> Iterator[tuple[str, str]]:
        """Pairs of texts, each without something that may differ. It is enough for one pair to be the same."""
        yield expected.stdout, actual.stdout
        is_a_dialogue = bool(expected.turns or actual.turns)
        if is_a_dialogue:
            yield _on_screen(expected), _on_screen(actual)
        if is_a_dialogue and self.strictness == "LENIENT":
            yield from _lenient_readings(expected, actual)
        elif is_a_dialogue and self.rewording is None:
            yield from self._readings_without_unquoted_prompts(expected, actual)
        if self.rewording and (is_a_dialogue or self.rewording.has_leeway):
            fixed = {at for at, prompt in enumerate(_prompts(expected)) if self.rewording.demands(prompt)}
            yield from self.rewording.readings(*(self._turns_to_reword(each, fixed) for each in (expected, actual)))

    def _turns_to_reword(self, seen: Observation, fixed: Container[int]) -> list[str]:
        """What is passed to `input` is a prompt, even if it holds data. It stays only in the `fixed` turns."""
        assert self.rewording
        is_free = self.rewording.wording.allows_own_prompts or self.rewording.wording.forgives_slips
        turns = (turn.removesuffix(it) if is_free and at not in fixed else turn for at, (turn, it) in _turns(seen))
        return [*turns, after_the_last_turn(seen)]

    def same_files(self, expected: Value | None, actual: Value | None) -> bool:
        wanted, found = _by_name(expected), _by_name(actual)
        return wanted.keys() == found.keys() and all(self._same_file(wanted[name], found[name]) for name in wanted)

    def _same_file(self, expected: Value, actual: Value) -> bool:
        """One that was deleted is null."""
        return expected == actual if NULL in (expected, actual) else self.same_text(expected.text, actual.text)

    def _readings_without_unquoted_prompts(
        self, expected: Observation, actual: Observation
    ) -> Iterator[tuple[str, str]]:
        """Where nothing is known of the wording, what is passed to `input` counts only if the description quotes it."""
        if not any(each in prompt for prompt in set(expected.prompts) for each in self.quoted):
            wanted = _without_prompts(expected)
            yield wanted, _without_prompts(actual)
            if any(expected.prompts):
                yield wanted, _without_prompts(actual, _turns_that_end_in_a_prompt(actual))

    def _lines(self, text: str) -> list[str]:
        lines = [line.rstrip() for line in text.rstrip().replace("\r\n", "\n").replace("\r", "\n").split("\n")]
        if self.strictness == "LENIENT":
            lines = list(filter(None, (_IDLE_SPACE.sub("", " ".join(line.lower().split())) for line in lines)))
        return sorted(lines) if self.is_unordered else lines


def _lenient_readings(expected: Observation, actual: Observation) -> Iterator[tuple[str, str]]:
    theirs, ours = _turns_that_end_in_a_prompt(actual), _turns_that_end_in_a_prompt(expected)
    wanted, found = _without_prompts(expected, ours), _without_prompts(actual, theirs)
    yield wanted, found
    # A prompt with a line to itself may look like any other output, and other output like a prompt.
    yield wanted, _without_prompts(actual, ours)
    yield wanted, _without_prompts(actual)
    yield _without_menu(expected, wanted), _without_menu(actual, found)


def prompts_of(seen: Observation) -> list[str]:
    """The last line of each turn, if it looks like one."""
    return list(filter(None, _prompts(seen)))


def _prompts(seen: Observation) -> list[str]:
    printed = _turns_that_end_in_a_prompt(seen)
    return [turn[_start_of_last_line(turn) :] if at in printed else prompt for at, (turn, prompt) in _turns(seen)]


def after_the_last_turn(seen: Observation) -> str:
    return seen.stdout[sum(map(len, seen.turns)) :]


def _by_name(files: Value | None) -> dict[Value, Value]:
    return {entry.items[0]: entry.items[1] for entry in files.items} if files else {}


def _on_screen(seen: Observation) -> str:
    """With a line break wherever the user pressed Enter."""
    return "".join(f"{turn}\n" for turn in seen.turns) + after_the_last_turn(seen)


def _turns(seen: Observation) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each is numbered, and comes with the end of it that was passed to Python's `input`."""
    return enumerate(zip_longest(seen.turns, seen.prompts, fillvalue=""))


def _without_prompts(seen: Observation, printed_prompts: Container[int] = ()) -> str:
    """What is passed to `input` is always a prompt. In the turns that are named, the last line is one."""
    kept = []
    for number, (turn, prompt) in _turns(seen):
        text = turn[: _start_of_last_line(turn)] if number in printed_prompts else turn.removesuffix(prompt)
        kept.append(text if not text or text.endswith("\n") else f"{text}\n")
    return "".join(kept) + after_the_last_turn(seen)


def _without_menu(seen: Observation, screen: str) -> str:
    """Without the lines that were printed before anything was read, wherever they come."""
    menu = set(seen.turns[0].split("\n")) if seen.turns else ()
    return "\n".join(line for line in screen.split("\n") if line not in menu)


def _turns_that_end_in_a_prompt(seen: Observation) -> set[int]:
    return {number for number, (turn, prompt) in _turns(seen) if not prompt and _ends_in_a_prompt(turn)}


def _ends_in_a_prompt(turn: str) -> bool:
    last_line = turn[_start_of_last_line(turn) :].strip()
    return bool(last_line) and (not turn.endswith("\n") or _PROMPT.search(last_line) is not None)


def _start_of_last_line(text: str) -> int:
    return text.rstrip().rfind("\n") + 1
