"""Writes steps and their outcomes as a student would read them. Nothing here sees the reference's code."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, repeat
from string import ascii_lowercase

from questioner.engine.inputs.node_tables import Table
from questioner.engine.languages.frontend import Notation
from questioner.engine.languages.notation import quoted, simple_name
from questioner.model.observations import Observation
from questioner.model.operations import Operation
from questioner.model.plan import Step
from questioner.model.question import Question
from questioner.model.shapes import VOID
from questioner.model.values import Value

_LONGEST = 300
_CLASS_LOADERS = re.compile(r" \(\S+ (?:is|and \S+ are) in (?:unnamed )?module .*")
"""What the JVM adds to a ClassCastException. It tells a student nothing, and differs from run to run."""
_LONGEST_CALL = 2000
_MOST_LINES, _MOST_IN_A_RUN = 40, 12


def clipped(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else f"{text[:longest]}..."


class Transcript:
    """The steps of one case, with the inputs as the reference recorded them."""

    def __init__(
        self, question: Question, notation: Notation, steps: Sequence[Step], seen: Sequence[Observation]
    ) -> None:
        self.question = question
        self.notation = notation
        self.steps = [
            step._replace(arguments=_shown_arguments(step, each), stdin=each.stdin, files=each.files)
            for step, each in zip(steps, seen, strict=True)
        ]
        made = [
            step.makes for step, each in zip(steps, seen, strict=True) if step.makes is not None and not each.thrown
        ]
        used = {step.receiver for step in steps} | {
            v.integer for s in self.steps for v in s.values() if v.kind == "receiver"
        }
        self.names = {number: _variable(index) for index, number in enumerate(n for n in made if n in used)}

    @property
    def last_operation(self) -> Operation:
        return self.question.interface.operations[self.steps[-1].operation]

    def calls(self) -> tuple[str, ...]:
        return tuple(clipped(line, _LONGEST_CALL) for step in self.steps for line in self._lines(step))

    def listing(self) -> str:
        """With repeats folded. The last call, which is the one that fails, always has its own line."""
        *earlier, last = self.calls()
        lines = [line for _, run in groupby(earlier, key=_callee) for line in self._folded(list(run))]
        if len(lines) > _MOST_LINES:
            kept = _MOST_LINES // 2
            lines[kept:-kept] = [f"{self.question.terms.comment} and {len(lines) - 2 * kept:,} more lines of calls"]
        return "\n".join(f"    {line}" for line in (*lines, last))

    def _folded(self, run: Sequence[str]) -> Iterator[str]:
        """Of calls of one method."""
        comment = self.question.terms.comment
        repeats = [(call, len(list(same))) for call, same in groupby(run)]
        if len(repeats) > _MOST_IN_A_RUN:
            yield from (*run[:2], f"{comment} and {len(run) - 3:,} more calls like these, and then", run[-1])
            return
        for call, times in repeats:
            yield from [f"{call}  {comment} {times:,} times"] if times > 2 else [call] * times

    def stdin(self) -> str | None:
        typed = self.steps[-1].stdin
        return None if typed is None else _typed(typed)

    def screen(self, seen: Observation) -> list[str]:
        """What a user would see, with what they typed in brackets."""
        typed = self.steps[-1].stdin
        lines = [f"[{line.text}]\n" for line in typed.items] if typed else []
        shown = "".join(turn + line for turn, line in zip(seen.turns, chain(lines, repeat("")), strict=False))
        text = shown + seen.stdout[sum(map(len, seen.turns)) :]
        return [clipped(quoted(line, "")) for line in text.removesuffix("\n").split("\n")]

    def _lines(self, step: Step) -> Iterator[str]:
        interface, notation = self.question.interface, self.notation
        operation = interface.operations[step.operation]
        arguments = [notation.value(argument, self.names) for argument in step.arguments]
        remarks = list(self._remarks(step))
        if self.question.kind == "snippet" and arguments and len(arguments) == len(operation.parameter_names):
            variables = zip(operation.parameter_names, operation.parameters, arguments, strict=True)
            line = "; ".join(notation.binding(*variable) for variable in variables)
        else:
            receiver = None if step.receiver is None else self.names.get(step.receiver, "it")
            owner = simple_name(interface.owner_of(operation).name) if operation.owner else self.question.class_name
            if (
                operation.role == "static"
                and self.question.kind == "class"
                and (interface.has_receivers or operation.owner)
            ):
                receiver = owner
            line = notation.call(operation, owner, receiver, arguments)
        if step.makes in self.names and (made := interface.made_by(operation)):
            name = self.names[step.makes or 0]
            if operation.shape.type == VOID or operation.shape.type.name == made.type.name:
                line = notation.binding(name, made.type, line)
            else:
                remarks.append(f"{name} is one of the results")
        yield line + (f"  {self.question.terms.comment} {'; '.join(remarks)}" if remarks else "")

    def _remarks(self, step: Step) -> Iterator[str]:
        if step.stdin is not None:
            yield f"with the input {quoted(_typed(step.stdin))}"
        if step.files is not None and (step.files.items or self.question.interface.file_names):
            yield f"with the files {self.notation.result(step.files._replace(kind='map'), {})}"
        comparison = self.question.interface.operations[step.operation].comparison
        if comparison.result == "NESTED":
            yield "the caller loops over it with a second loop inside, and counts the items that each sees"
        if comparison.result == "REMOVAL":
            which = "each" if comparison.is_unordered else "every other"
            yield f"the caller counts its items, and calls remove() after {which} one"
        if step.disturbs:
            yield "the caller then changes the arrays and collections that it passed or received"

    def outcome(self, seen: Observation, *, is_students: bool) -> str:
        """What a call returned or threw. The reference's messages are not for students."""
        if seen.thrown:
            text = _CLASS_LOADERS.sub("", seen.thrown.message or "")
            message = f": {quoted(text, '')}" if is_students and text else ""
            details = ", ".join(map(self.value, seen.returned.items if seen.returned else ()))
            ending = f" with {details}" if details else message
            return clipped(f"{self.question.terms.throws} {simple_name(seen.thrown.type)}{ending}")
        if self.last_operation.shape.type == VOID:
            return f"prints {clipped(quoted(seen.stdout))}" if seen.stdout and not is_students else "no exception"
        return self.value(seen.returned)

    def behaviour(self, seen: Observation) -> str:
        """What the reference did, in words that can follow "the solution"."""
        outcome = self.outcome(seen, is_students=False)
        if seen.thrown or self.last_operation.shape.type != VOID:
            return outcome if seen.thrown else f"returns {clipped(outcome)}"
        changed = [
            after for before, after in zip(seen.arguments, seen.arguments_after, strict=False) if before != after
        ]
        return outcome if seen.stdout else f"leaves {self.value(changed[0])}" if changed else "accepts the call"

    def value(self, value: Value | None) -> str:
        return "nothing" if value is None else clipped(self.notation.result(value, self.names), _LONGEST_CALL)


def _shown_arguments(step: Step, seen: Observation) -> tuple[Value, ...]:
    """Only a snapshot can show what a generator yielded."""
    if any(value.is_drawn for value in step.values()):
        return seen.arguments or step.arguments
    first = next((each for each in step.arguments if each.kind == "linked"), None)
    if first is None:
        return step.arguments

    def counted(value: Value) -> Value:
        if value.kind != "node":
            return value.holding(map(counted, value.items))
        table = Table.of(first)
        row = value.integer % len(table)
        return Value("words", f"<node {row + 1} of the first argument, {next(iter(table.data.values()))[row].text}>")

    return tuple(map(counted, step.arguments))


def _callee(call: str) -> str:
    return call.partition("(")[0]


def _typed(stdin: Value) -> str:
    return "".join(f"{line.text}\n" for line in stdin.items)


def _variable(index: int) -> str:
    return ascii_lowercase[index % 26] + (str(index // 26 + 1) if index >= 26 else "")
