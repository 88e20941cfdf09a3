"""Runs a homework's tests, one at a time, on one submission."""

import shlex
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from jvm_bridge.errors import SetupError
from questioner.homework import programs
from questioner.homework.config import Compare, Input, Output, QuestionCheck, Report, Test
from questioner.homework.junit_reports import Earned, earned_by
from questioner.homework.loading import Homework
from questioner.homework.locations import ARTIFACT, REPO, TEST, Location, locate_argument, locate_file_path
from questioner.homework.matching import ComparisonTimeout, matches_pattern, matches_text
from questioner.homework.mounts import Mounts
from questioner.homework.outcomes import CONFIG_FAILURE
from questioner.homework.sandbox.process import Command, Execution, execute
from questioner.homework.sandbox.safe_reading import FileContent, read_within
from questioner.homework.sandbox.settings import Sandbox
from questioner.homework.sandbox.streams import Feed
from questioner.homework.windows_text import as_unix_text
from questioner.model.errors import QuestionerError
from questioner.model.languages import language_of
from questioner.workers.grader import Grader

_LOGGED_BYTES = 4000
_QUOTED_CHARACTERS = 200


class _Failed(Exception):
    def __init__(self, reason: str, *, is_staff_fault: bool = False) -> None:
        super().__init__(f"{CONFIG_FAILURE}: {reason}" if is_staff_fault else reason)
        self.is_staff_fault = is_staff_fault


@dataclass
class TestRun:
    """What came of a test. It passed if there is no `reason`."""

    reason: str | None = None
    is_staff_fault: bool = False
    credit: float = 0
    log: str | None = None
    seconds: float = 0
    exit_code: int | None = None
    produced: dict[str, bytes] = field(default_factory=dict)
    """By the label of each output."""


@contextmanager
def open_executor(
    homework: Homework, submission: Path, sandbox: Sandbox, grader: Grader | None = None
) -> Iterator["Executor"]:
    sandbox.require_working()
    if not submission.is_dir() or submission.resolve() == homework.folder:
        raise QuestionerError(f"The submission {submission} must be a folder, and not the homework's own.")
    with ExitStack() as closing:
        try:
            workspace = Path(closing.enter_context(tempfile.TemporaryDirectory(prefix="questioner-")))
            mounts = Mounts(homework, submission.resolve(), workspace)
        except OSError as error:
            raise SetupError(
                f"Cannot copy {homework.tests} for the sandbox: {error}. Check that it is readable, "
                "and that TMPDIR has room."
            ) from error
        yield Executor(homework, sandbox, mounts, cache(lambda: grader or closing.enter_context(Grader())))


@dataclass
class Executor:
    homework: Homework
    sandbox: Sandbox
    mounts: Mounts
    grader: Callable[[], Grader]
    is_recording: bool = False
    """A test that states no exit code then accepts any."""

    def run(self, name: str, test: Test) -> TestRun:
        run = TestRun()
        try:
            if test.question:
                self._grade(test.question, run)
            else:
                self._execute(name, test, run)
        except _Failed as failure:
            run.reason, run.is_staff_fault = str(failure), failure.is_staff_fault
        return run

    def _grade(self, check: QuestionCheck, run: TestRun) -> None:
        question = self.homework.questions[check.built]
        source = self._read(Location(REPO, check.file))
        result = self.grader().grade(question, source, language_of(check.file) or question.language)
        run.credit = result.score or 0
        if result.verdict != "correct":
            raise _Failed(result.message, is_staff_fault=result.verdict == "error")

    def _execute(self, name: str, test: Test, run: TestRun) -> None:
        references = self.homework.references[name]
        # The course's files are read first, so that a missing one is never taken for the student's failure.
        for location in sorted(references.expected | references.inputs):
            if self._is_staffs(location):
                self._read(location)
        command = self._command(test)
        with self.mounts.revealing(references.arguments | references.inputs), ExitStack() as closing:
            bwrap = self.sandbox.command(self.mounts.visible, self.homework.folder)
            execution = execute(self.sandbox, bwrap, command, closing)
            run.log = "\n".join(_log(command, execution))
            run.seconds, run.exit_code = execution.seconds, execution.exit_code
            run.produced["stdout"] = execution.captured.get(1, b"")
            self._require_grader_had_everything(name, test, execution)
            failures, artifacts = self._check(test, execution, run)
            earned = self._earned(test.report, execution) if test.report and not failures else Earned(1, None)
        for artifact, content in artifacts.items():
            self.mounts.preserve(artifact, content)
        if failures:
            raise failures[0]
        run.credit, run.reason = earned

    def _earned(self, report: Report, execution: Execution) -> Earned:
        return earned_by(self._produced(Output(file_path=report.file_path), execution).data, report.tests)

    def _command(self, test: Test) -> Command:
        if not test.cmd:
            raise _Failed("Its cmd is empty.")
        return Command(
            words=test.cmd,
            cwd=test.cwd,
            feeds={each.fd: self._feed(each) for each in test.input},
            watched={each.fd for each in test.output if each.fd is not None},
            seconds=min(test.constraints.timeout or self.sandbox.default_seconds, self.sandbox.ceiling_seconds),
            megabytes=test.constraints.mem or self.sandbox.default_megabytes,
        )

    def _feed(self, source: Input) -> Feed:
        if source.file_path is None:
            return Feed((source.raw or "").encode(), is_file=False)
        location = locate_file_path(source.file_path)
        return Feed(self._converted(location, self._read(location)), is_file=not source.enforce_pipe)

    def _require_grader_had_everything(self, name: str, test: Test, execution: Execution) -> None:
        if execution.failed_step == "cwd":
            location = locate_argument(".", test.cwd)
            raise _Failed(str(execution.failure), is_staff_fault=location is None or location.mount != REPO)
        if execution.failed_step == "cmd":
            program = self.homework.references[name].programs[0]
            is_students = programs.is_students_program(program, test, self.homework)
            raise _Failed(str(execution.failure), is_staff_fault=not is_students)
        for program in programs.missing_programs(self.homework, name, test, self.sandbox):
            if programs.was_needed(program, execution.exit_code, execution.captured.values()):
                raise _Failed(f"The grader cannot run {program}.", is_staff_fault=True)

    def _check(self, test: Test, execution: Execution, run: TestRun) -> tuple[list[_Failed], dict[str, FileContent]]:
        """An output that passes its own check is preserved, whatever becomes of the others and of the command."""
        failures, artifacts = [], {}
        accepts_any_exit = test.report or (self.is_recording and "exit" not in test.model_fields_set)
        if execution.failure:
            failures.append(_Failed(execution.failure))
        elif execution.exit_code != test.exit and not accepts_any_exit:
            failures.append(_Failed(f"It exited with {execution.exit_code}, and should with {test.exit}."))
        for output in test.output:
            if failures and not output.preserve:
                continue
            try:
                content = self._produced(output, execution)
                run.produced[output.label] = content.data
                if output.compare:
                    self._compare(output, output.compare, content.data)
            except _Failed as failure:
                failures.append(failure)
                continue
            if output.preserve:
                artifacts[output.preserve] = content
        return failures, artifacts

    def _produced(self, output: Output, execution: Execution) -> FileContent:
        if output.fd is not None:
            return FileContent(execution.captured[output.fd], is_executable=True)
        try:
            return read_within(execution.scratch, "/scratch", output.label, self.sandbox.scratch_bytes)
        except OSError as error:
            raise _Failed(f"It did not produce the file {output.label}: {error.strerror}.") from None

    def _compare(self, output: Output, compare: Compare, actual: bytes) -> None:
        try:
            if compare.regex is not None:
                has_passed = matches_pattern(actual, compare.regex, output.sensitivity)
                wanted = f"match {compare.regex}"
            else:
                accepted = self._accepted_texts(compare)
                has_passed = any(matches_text(actual, text, output.sensitivity) for text in accepted)
                wanted = f"{'be' if output.sensitivity == 'exact' else 'contain'} {_quoted(accepted[0])}"
        except ComparisonTimeout:
            raise _Failed(f"Comparing {output.label} with what is expected took too long.") from None
        if not has_passed:
            raise _Failed(f"{output.label} should {wanted}\nIt is {_quoted(actual)}")

    def _accepted_texts(self, compare: Compare) -> list[bytes]:
        """A program that writes the very bytes of a file from Windows is right too."""
        if compare.file_path is None:
            return [(compare.raw or "").encode()]
        location = locate_file_path(compare.file_path)
        stored = self._read(location)
        converted = self._converted(location, stored)
        return [stored] if converted == stored else [converted, stored]

    def _converted(self, location: Location, content: bytes) -> bytes:
        is_kept = location.mount == ARTIFACT or self.homework.config.is_verbatim(location.path)
        return content if is_kept else as_unix_text(content)

    def _read(self, location: Location) -> bytes:
        try:
            return self.mounts.read(location, self.sandbox.scratch_bytes)
        except OSError as error:
            reason = f"Cannot read {location}: {error.strerror}."
            raise _Failed(reason, is_staff_fault=self._is_staffs(location)) from None

    def _is_staffs(self, location: Location) -> bool:
        """Whether it is the course's fault if the file is missing."""
        if location.mount == ARTIFACT:
            return location.path not in self.homework.config.artifacts()
        return location.mount == TEST


def _quoted(content: bytes) -> str:
    text = content[: 4 * _QUOTED_CHARACTERS].decode(errors="replace")
    return repr(text[:_QUOTED_CHARACTERS]) + ("..." if len(text) > _QUOTED_CHARACTERS else "")


def _log(command: Command, execution: Execution) -> Iterator[str]:
    yield f"$ {shlex.join(command.words)}"
    for number, data in sorted(execution.captured.items()):
        if data:
            yield f"[{Output(fd=number).label}]"
            yield data[:_LOGGED_BYTES].decode(errors="replace").rstrip("\n")
        if len(data) > _LOGGED_BYTES:
            yield f"[and {len(data) - _LOGGED_BYTES:,} more bytes]"
