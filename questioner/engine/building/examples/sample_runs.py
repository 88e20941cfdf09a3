"""Runs a program on what is typed in a sample run. The solution's own prompts tell which text that is."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from questioner.engine.building.draft import Draft
from questioner.engine.building.examples import shown_text
from questioner.engine.building.sample_outcome import CannotRun, Outcome
from questioner.engine.comparison.output import after_the_last_turn
from questioner.engine.description.displays import Display, Line
from questioner.engine.inputs.plain_values import typed
from questioner.engine.inputs.value_types.stdin_and_files import file_of
from questioner.model.interface import Interface
from questioner.model.observations import Observation
from questioner.model.operations import STDIN
from questioner.model.plan import SCRIPT, Case, Step
from questioner.model.shapes import TypeShape
from questioner.model.values import SCANNER, Value

_MOST_REPLIES, _MOST_NESTED_OBJECTS = 200, 2
_COMMAND = re.compile(r"[$%>] *(?:java|kotlin|python3?)\b")
_PROMPT = re.compile(r".*[:?>] ")


class Program(NamedTuple):
    """The operation that a sample run is of."""

    operation: int
    opening: tuple[Step, ...] = ()
    """If it is a method of an object, the calls that make that."""


def program_in(draft: Draft) -> Program | None:
    interface = draft.question.interface
    operations = interface.operations
    whole = [at for at, each in enumerate(operations) if each.shape.is_main or each.member.name == SCRIPT]
    is_alone = len(operations) == 1 and not operations[0].parameters and not operations[0].needs_receiver
    if whole or is_alone:
        return Program(whole[0] if whole else 0)
    readers = [at for at, each in enumerate(operations) if each.reads_stdin]
    if len(readers) != 1 or not operations[readers[0]].needs_receiver or operations[readers[0]].parameters:
        return None
    opening = _making(interface.owner_of(operations[readers[0]]), interface, ())
    return Program(readers[0], opening) if opening else None


def _making(wanted: TypeShape, interface: Interface, earlier: tuple[Step, ...], depth: int = 0) -> tuple[Step, ...]:
    """The earlier steps, and then those that make an object from a Scanner and other new objects. Or none."""
    for index, operation in enumerate(interface.operations):
        made = interface.made_by(operation)
        if operation.role != "constructor" or not (made and made.is_a(wanted)) or depth > _MOST_NESTED_OBJECTS:
            continue
        steps, arguments = earlier, []
        for shape in operation.parameters:
            if shape.name == SCANNER.atom:
                arguments.append(SCANNER)
            elif longer := _making(shape, interface, steps, depth + 1):
                steps = longer
                arguments.append(Value("receiver", steps[-1].makes))
        if len(arguments) == len(operation.parameters):
            return (*steps, Step(index, arguments=tuple(arguments), makes=len(steps)))
    return ()


class SampleRun:
    def __init__(self, display: Display, program: Program, files: Mapping[str, str], draft: Draft) -> None:
        self._display, self._program, self._files, self._draft = display, program, files, draft
        self._operation = draft.question.interface.operations[program.operation]
        self._lines = [line for line in display.lines if not _COMMAND.match(line.printed)]
        """What is typed gets marked as it is found."""
        self._is_marked = bool(display.typed)

    def outcome(self) -> Outcome | None:
        """None if it is no run of this program. Raises CannotRun."""
        replies = self._replies()
        if any(each in self._draft.question.interface.file_names and each not in self._files for each in replies):
            raise CannotRun("the description does not show the file that it reads")
        case = self._case(replies)
        seen = self._observed(case)
        shown, printed = _shown_turns(self._lines), _printed_turns(seen, replies)
        screens = "\n".join(chain.from_iterable(shown)), "\n".join(chain.from_iterable(printed))
        if seen.status == "RETURNED" and shown_text.agrees(*screens):
            is_spaced_alike = _blank_lines(shown) == _blank_lines(printed)
            return Outcome(self._display, case, leeway=None if is_spaced_alike else "blank lines")
        if seen.status == "RETURNED" and (leeway := shown_text.leeway_for(*screens, self._draft.control.description)):
            return Outcome(self._display, case, leeway=leeway)
        is_certain = self._display.kind == "output" and self._is_marked and self._must_read
        without_replies = ("\n".join(text for text, _ in each) for each in (shown, printed))
        if not (is_certain or (seen.stdout.strip() and shown_text.resembles(*without_replies))):
            return None
        if self._program.opening:
            raise CannotRun("a new object does otherwise, and it is not clear how this one was made")
        wanted, found = shown_text.first_difference(*screens)
        if seen.status != "RETURNED" and found == "nothing more":
            found = "an exception" if seen.thrown else "no end"
        return Outcome(self._display, case, (wanted, found))

    @property
    def _must_read(self) -> bool:
        """Where only another method reads, the sample may be of that one."""
        readers = [each for each in self._draft.question.interface.operations if each.reads_stdin]
        return self._operation in readers or not readers

    def _replies(self) -> list[str]:
        """One more at a time. An empty line cannot be seen in a sample, so only the solution can show where one is."""
        replies: list[str] = []
        position = 0
        while self._operation.reads_stdin and len(replies) < _MOST_REPLIES and position <= len(self._lines):
            turns = self._observed(self._case([*replies, ""])).turns
            if len(turns) <= len(replies):
                break
            reply, position = self._reply_after(turns[len(replies)], position)
            replies.append(reply)
        return replies

    def _reply_after(self, turn: str, position: int) -> tuple[str, int]:
        """What is typed once the solution has printed a turn, and the position of the line that follows."""
        *whole_lines, prompt = turn.split("\n")
        start = position
        for text in filter(str.strip, whole_lines):
            position = self._next_text(position)
            if (line := self._line(position)).typed is not None:  # The solution's prompt has a line to itself.
                return line.typed, position + 1
            if not self._is_marked and text is whole_lines[-1] and _continues(line.printed, text) and not prompt:
                return self._marked(position, text)
            position += 1
        following = self._next_text(position)
        line = self._line(following)
        if self._is_marked and following > position and self._is_left_out(prompt, position, line):
            self._lines.insert(position, Line(prompt))
            return "", position + 1
        if self._is_marked:
            if line.typed is not None and (prompt.strip() or not line.printed.strip()):
                return line.typed, following + 1
            if prompt.strip() and (reply := self._line(self._next_text(following + 1))).typed and not reply.printed:
                return reply.typed, self._next_text(following + 1) + 1
            # Nothing is typed here. Each further read moves on, so that this ends.
            return "", following + 1 if prompt.strip() else max(position, min(start + 1, following))
        return self._marked(following, prompt) if prompt.strip() else self._marked(position, "")

    def _is_left_out(self, prompt: str, position: int, following: Line) -> bool:
        """A blank line may stand for a prompt that has been shown before, and the empty reply to it."""
        is_known = any(_squeezed(each.printed) == _squeezed(prompt) for each in self._lines[:position])
        return bool(prompt.strip()) and is_known and not _squeezed(following.printed).startswith(_squeezed(prompt))

    def _marked(self, position: int, prompt: str) -> tuple[str, int]:
        text = self._line(position).printed
        if _squeezed(text).startswith(_squeezed(prompt)):
            end = next(at for at in range(len(text) + 1) if len(_squeezed(text[:at])) >= len(_squeezed(prompt)))
        else:
            end = found.end() if (found := _PROMPT.match(text)) else len(text)
        self._lines[position : position + 1] = [Line(text[:end], text[end:].strip() or None)]
        return text[end:].strip(), position + 1

    def _line(self, position: int) -> Line:
        return self._lines[position] if position < len(self._lines) else Line("")

    def _next_text(self, position: int) -> int:
        later = range(position, len(self._lines))
        return next((at for at in later if self._lines[at].printed.strip() or self._lines[at].typed), len(self._lines))

    def _case(self, replies: Sequence[str]) -> Case:
        operation, opening = self._operation, self._program.opening
        entries = (file_of(name, text.splitlines()) for name, text in self._files.items())
        step = Step(
            self._program.operation,
            receiver=opening[-1].makes if opening else None,
            arguments=tuple(typed([], shape) for shape in operation.parameters),
            stdin=typed(list(replies), STDIN) if operation.reads_stdin else None,
            files=Value("files", None, tuple(entries)) if operation.reads_files else None,
        )
        return self._draft.space.oracle.sized(Case((*opening, step), fresh=True))

    def _observed(self, case: Case) -> Observation:
        return self._draft.space.oracle.record([case]).observations[0][-1]


Turn = tuple[str, str]
"""What is printed, and then what is typed. An empty reply starts no new one."""


def _shown_turns(lines: Sequence[Line]) -> list[Turn]:
    return _joined([(f"{line.printed}\n", line.typed or "") for line in lines])


def _printed_turns(seen: Observation, replies: Sequence[str]) -> list[Turn]:
    turns = (turn if turn.endswith("\n") or not turn else f"{turn}\n" for turn in seen.turns)
    return _joined([*zip(turns, chain(replies, [""] * len(seen.turns)), strict=False), (after_the_last_turn(seen), "")])


def _joined(pieces: Sequence[Turn]) -> list[Turn]:
    turns, text = [], ""
    for printed, reply in pieces:
        text += printed
        if reply:
            turns.append((text, reply))
            text = ""
    return [*turns, (text, "")]


def _blank_lines(turns: Sequence[Turn]) -> list[int]:
    """Those beside a reply do not count."""
    return [sum(not line.strip() for line in text.strip().splitlines()) for text, _ in turns]


def _continues(line: str, prompt: str) -> bool:
    return _squeezed(line).startswith(_squeezed(prompt)) and _squeezed(line) != _squeezed(prompt)


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())
