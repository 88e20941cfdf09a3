"""What a test refers to: the programs that it runs and the files that it names, in its fields and in its scripts."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from questioner.homework import shell
from questioner.homework.config import Test
from questioner.homework.locations import ARTIFACT, REPO, TEST, Location, locate_argument, locate_file_path
from questioner.homework.sandbox.safe_reading import read_within
from questioner.homework.windows_text import as_unix_text

_SHELLS = ("sh", "bash", "dash")
_LAUNCHERS = ("env", "nice", "nohup", "setsid", "stdbuf", "time", "timeout")
_LAUNCHER_ARGUMENT = re.compile(r"-.*|\w+=.*|\d.*|[A-Z]+")
"""An option, a variable, a duration or a signal."""
_SCRIPT_OPTION = re.compile(r"-[a-z]*c[a-z]*")
_LITERAL_PROGRAM = re.compile(r"[A-Za-z_/][\w.+/-]*")
_MOST_SCRIPT_BYTES = 1 << 20


class References(NamedTuple):
    programs: list[str]
    """As they are spelled. That of cmd comes first."""
    arguments: set[Location]
    """Whatever in the command might be a path. Many of these lead nowhere."""
    inputs: set[Location]
    expected: set[Location]


def references_of(test: Test, tests_folder: Path) -> References:
    command = _CommandReader(tests_folder, test.cwd)
    command.read(test.cmd or [])
    paths = [".", *(test.cmd or []), *(path for text in command.texts for path in shell.possible_paths(text))]
    arguments = {location for path in paths if (location := locate_argument(path, test.cwd))}
    arguments |= {Location(ARTIFACT, program) for program in command.programs if "/" not in program}
    inputs = {locate_file_path(each.file_path) for each in test.input if each.file_path is not None}
    if test.question:
        inputs.add(Location(REPO, test.question.file))
    comparisons = [output.compare for output in test.output if output.compare]
    expected = {locate_file_path(each.file_path) for each in comparisons if each.file_path is not None}
    return References(list(dict.fromkeys(command.programs)), arguments, inputs, expected)


class _CommandReader:
    """Follows a command through launchers such as `timeout`, and into the course's own shell scripts."""

    def __init__(self, tests_folder: Path, cwd: str) -> None:
        self.programs: list[str] = []
        self.texts: list[str] = []
        """Each word and script that was met."""
        self._tests_folder = tests_folder
        self._cwd = cwd
        self._visited: set[Location] = set()

    def read(self, words: Sequence[str]) -> None:
        if not words:
            return
        program, *arguments = words
        self.programs.append(program)
        self.texts += words
        name = PurePosixPath(program).name
        if name in _LAUNCHERS:
            while arguments and _LAUNCHER_ARGUMENT.fullmatch(arguments[0]):
                del arguments[0]
            self._read_literal(arguments)
        elif name in _SHELLS:
            self._read_shell_arguments(arguments)
        elif "/" in program:
            self._read_executable(program)

    def _read_literal(self, words: Sequence[str]) -> None:
        """A variable or a relative path depends on what ran before it, so the program that it means is unknown."""
        if words and _LITERAL_PROGRAM.fullmatch(words[0]) and (words[0].startswith("/") or "/" not in words[0]):
            self.read(words)

    def _read_shell_arguments(self, arguments: Sequence[str]) -> None:
        for index, argument in enumerate(arguments[:-1]):
            if _SCRIPT_OPTION.fullmatch(argument):
                self._read_script(arguments[index + 1])
                return
        files = [argument for argument in arguments if not argument.startswith("-")]
        if files:
            self._read_script(self._staff_file(files[0]))

    def _read_executable(self, path: str) -> None:
        text = self._staff_file(path)
        if text.startswith("#!"):
            interpreter = text.partition("\n")[0].removeprefix("#!").split()
            self._read_literal(interpreter)
            if any(PurePosixPath(word).name in _SHELLS for word in interpreter):
                self._read_script(text)

    def _read_script(self, script: str) -> None:
        self.texts.append(script)
        if not re.search(r"\bPATH=", script):  # Its programs could then be anywhere, the submission included.
            for words in shell.commands_in(script):
                self._read_literal(words)

    def _staff_file(self, path: str) -> str:
        """Empty unless it is under tests/ and has not been read yet."""
        location = locate_argument(path, self._cwd)
        if location is None or location.mount != TEST or location in self._visited:
            return ""
        self._visited.add(location)
        try:
            content = read_within(self._tests_folder, TEST, location.path, _MOST_SCRIPT_BYTES)
        except OSError:
            return ""
        return as_unix_text(content.data).decode(errors="replace")
