"""Runs one test of a homework on one submission."""

import os
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from questioner.grader import Grader
from questioner.homework.beneath import Content, read_beneath
from questioner.homework.config import Output, QuestionCheck, Test
from questioner.homework.execution import Command, Execution, execute
from questioner.homework.loading import Homework
from questioner.homework.matching import Overdue, matches
from questioner.homework.outcomes import CONFIG_FAILURE
from questioner.homework.sandbox import Sandbox
from questioner.homework.streams import Feed
from questioner.submissions import language_of

_LOGGED_BYTES = 4000
_QUOTED_CHARACTERS = 200


class _Failed(Exception):
    def __init__(self, reason: str, *, is_staff_fault: bool = False) -> None:
        super().__init__(f"{CONFIG_FAILURE}: {reason}" if is_staff_fault else reason)
        self.is_staff_fault = is_staff_fault


@dataclass
class Trial:
    """What came of a test. It passed if there is no `reason`."""

    reason: str | None = None
    is_staff_fault: bool = False
    credit: float = 0
    log: str | None = None
    seconds: float = 0
    exit_code: int | None = None
    produced: dict[str, bytes] = field(default_factory=dict)
    """By the label of each output."""


@dataclass
class Bench:
    homework: Homework
    sandbox: Sandbox
    mounts: Mapping[str, Path]
    grader: Callable[[], Grader]
    accepts_any_exit: Callable[[Test], bool] = lambda test: False

    def run(self, test: Test) -> Trial:
        trial = Trial()
        try:
            if test.question:
                self._grade(test.question, trial)
            else:
                self._execute(test, trial)
        except _Failed as failure:
            trial.reason, trial.is_staff_fault = str(failure), failure.is_staff_fault
        return trial

    def _grade(self, check: QuestionCheck, trial: Trial) -> None:
        question, source = self.homework.questions[check.built], self._read("/repo", check.file)
        result = self.grader().grade(question, source, language_of(check.file) or question.language)
        trial.credit = result.score or 0
        if result.verdict != "correct":
            raise _Failed(result.message, is_staff_fault=result.verdict == "error")

    def _execute(self, test: Test, trial: Trial) -> None:
        if not test.cmd:
            raise _Failed("Its cmd is empty.")
        sandbox, limits = self.sandbox, test.constraints
        # The instructor's files are read first, so that a missing one is never taken for the student's failure.
        expected = {id(each): self._resolve(path) for each in test.output if (path := _fixture(each))}
        feeds = {
            each.fd: Feed(self._resolve(each.file_path), not each.enforce_pipe)
            if each.file_path is not None
            else Feed((each.raw or "").encode(), is_file=False)
            for each in test.input
        }
        watched = {each.fd for each in test.output if each.fd is not None}
        seconds = min(limits.timeout or sandbox.default_seconds, sandbox.ceiling_seconds)
        command = Command(test.cmd, test.cwd, feeds, watched, seconds, limits.mem or sandbox.default_megabytes)
        with ExitStack() as closing:
            execution = execute(sandbox, sandbox.command(self.mounts, self.homework.folder), command, closing)
            trial.log, trial.seconds, trial.exit_code = (
                "\n".join(_log(command, execution)),
                execution.seconds,
                execution.exit_code,
            )
            if execution.mishap:
                raise _Failed(execution.mishap)
            if execution.exit_code != test.exit and not self.accepts_any_exit(test):
                raise _Failed(f"It exited with {execution.exit_code}, and should with {test.exit}.")
            trial.produced = {"stdout": execution.captured.get(1, b"")}
            self._check_outputs(test, execution, expected, trial)
        trial.credit = 1

    def _check_outputs(self, test: Test, execution: Execution, fixtures: Mapping[int, bytes], trial: Trial) -> None:
        """Each output that passes its own check is preserved, whatever becomes of the others."""
        failures = []
        for output in test.output:
            try:
                content = self._produced(output, execution)
                trial.produced[output.label] = content.data
                self._compare(output, content.data, fixtures.get(id(output)))
            except _Failed as failure:
                failures.append(failure)
                continue
            if output.preserve:
                artifact = self.mounts["/artifact"] / output.preserve
                artifact.write_bytes(content.data)
                artifact.chmod(0o755 if content.is_executable else 0o644)
        if failures:
            raise failures[0]

    def _produced(self, output: Output, execution: Execution) -> Content:
        if output.fd is not None:
            return Content(execution.captured[output.fd], is_executable=True)
        try:
            return read_beneath(execution.scratch, "/scratch", output.label, self.sandbox.scratch_bytes)
        except OSError as error:
            raise _Failed(f"It did not produce the file {output.label}: {error.strerror}.") from None

    def _compare(self, output: Output, actual: bytes, expected: bytes | None) -> None:
        if (compare := output.compare) is None:
            return
        if expected is None and compare.regex is None:
            expected = (compare.raw or "").encode() if compare.file_path is None else self._resolve(compare.file_path)
        try:
            if not matches(actual, expected, compare.regex, output.sensitivity):
                verb = "match" if expected is None else "be" if output.sensitivity == "exact" else "contain"
                wanted = compare.regex if expected is None else _quoted(expected)
                raise _Failed(f"{output.label} should {verb} {wanted}\nIt is {_quoted(actual)}")
        except Overdue:
            raise _Failed(f"Comparing {output.label} with what is expected took too long.") from None

    def _resolve(self, path: str) -> bytes:
        if path.startswith("test://"):
            return self._read("/test", path.removeprefix("test://"), is_staffs=True)
        if path.startswith("@"):
            preserved = {each.preserve for _, _, test in self.homework.config.tests() for each in test.output}
            return self._read("/artifact", path[1:], is_staffs=path[1:] not in preserved)
        return self._read("/repo", path)

    def _read(self, mount: str, path: str, *, is_staffs: bool = False) -> bytes:
        root = os.open(self.mounts[mount], os.O_RDONLY | os.O_DIRECTORY)
        try:
            return read_beneath(root, mount, path, self.sandbox.scratch_bytes).data
        except OSError as error:
            raise _Failed(f"Cannot read {mount}/{path}: {error.strerror}.", is_staff_fault=is_staffs) from None
        finally:
            os.close(root)


def _fixture(output: Output) -> str | None:
    path = output.compare and output.compare.file_path
    return path if path and path.startswith("test://") else None


def _quoted(content: bytes) -> str:
    text = content[: 4 * _QUOTED_CHARACTERS].decode(errors="replace")
    return repr(text[:_QUOTED_CHARACTERS]) + "..." * (len(text) > _QUOTED_CHARACTERS)


def _log(command: Command, execution: Execution) -> Iterator[str]:
    yield f"$ {shlex.join(command.words)}"
    for number, data in sorted(execution.captured.items()):
        if data:
            yield f"[{Output(fd=number).label}]"
            yield data[:_LOGGED_BYTES].decode(errors="replace").rstrip("\n")
            yield from [f"[and {len(data) - _LOGGED_BYTES:,} more bytes]"] * (len(data) > _LOGGED_BYTES)
