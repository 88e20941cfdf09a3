"""Tells a program that the grader lacks from one that the student failed to hand in or to build."""

import posixpath
import re
import stat
from collections.abc import Iterable

from questioner.homework.config import Test
from questioner.homework.loading import Homework
from questioner.homework.locations import ARTIFACT, REPO, TEST, locate_argument
from questioner.homework.sandbox.safe_reading import stat_within
from questioner.homework.sandbox.settings import Sandbox

_WRITABLE = ("/scratch/", "/tmp/")
_NOT_FOUND_STATUS = 127


def missing_programs(homework: Homework, name: str, test: Test, sandbox: Sandbox) -> list[str]:
    """Those that the test may run, that are the grader's to supply, and that it lacks."""
    return [
        program
        for program in homework.references[name].programs
        if not is_students_program(program, test, homework) and not _is_present(program, test, homework, sandbox)
    ]


def is_students_program(program: str, test: Test, homework: Homework) -> bool:
    """Whether it is handed in, or made from what is."""
    if "/" not in program:
        return program in homework.config.artifacts()
    location = locate_argument(program, test.cwd)
    if location is None:
        return posixpath.join("/", test.cwd, program).startswith(_WRITABLE)
    return location.mount == REPO or (location.mount == ARTIFACT and location.path in homework.config.artifacts())


def was_needed(program: str, exit_code: int | None, outputs: Iterable[bytes]) -> bool:
    """Whether a shell or a launcher tried to run a missing program. A script may name one that it never reaches."""
    complaint = re.compile(re.escape(program.encode()) + rb"\W{1,8}(command )?(not found|No such file|Permission)")
    return exit_code == _NOT_FOUND_STATUS or any(complaint.search(output) for output in outputs)


def _is_present(program: str, test: Test, homework: Homework, sandbox: Sandbox) -> bool:
    if "/" not in program:
        return sandbox.has_program(program)
    location = locate_argument(program, test.cwd)
    if location is None:
        return sandbox.has_program(posixpath.join("/", test.cwd, program))
    status = stat_within(homework.tests, TEST, location.path) if location.mount == TEST else None
    return status is not None and bool(status.st_mode & stat.S_IXUSR)
