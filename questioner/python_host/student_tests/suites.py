"""Runs a student's tests, written for pytest or for unittest, and offers them a solution."""

import importlib
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any

from questioner.python_host import errors, wire
from questioner.python_host.programs.loading import Program, seed_randomness
from questioner.python_host.student_tests import pytest_subset
from questioner.python_host.student_tests.remote import Peer, Unfinished

Test = tuple[str, Callable[[], object]]

_HALTS: dict[type, str] = {RecursionError: "DEPTH", MemoryError: "MEMORY", Unfinished: "LINES"}


def offer(program: Program, line: wire.Line, request: Mapping[str, Any]) -> None:
    """The solution's side. It says what it has, and then serves until it is told that the tests are over."""
    peer, meter = Peer(line, request["attributes"], request["messages"]), program.meter
    meter.start(request["lines"])
    seed_randomness(0)
    offered = {}
    with suppress(BaseException):
        program.load()
        for name in request["names"]:
            offered[name] = program.lookup(name)
    peer.send({"offered": peer.packed(offered)})

    def next_call() -> None:
        meter.position[0] += 1
        program.console.open(())
        meter.start(request["lines"])

    peer.serve_until_answered(next_call)


def run_tests(program: Program, line: wire.Line, request: Mapping[str, Any]) -> dict[str, Any]:
    """As the fields of a SuiteOutcome."""
    peer, count, name = Peer(line), 0, "module"
    program.predefined = peer.unpacked(request["offered"])
    solution = ModuleType("solution")
    vars(solution).update(program.predefined)
    program.importers[:] = [lambda module: _for_tests(module, solution)]
    seed_randomness(0)
    try:
        program.meter.start(request["lines"])
        program.load()
        for name, test in _tests_in(program):  # noqa: B007 - names the one that fails
            count += 1
            program.meter.position[0] = count
            program.meter.start(request["lines"])
            program.console.open(())
            with suppress(pytest_subset.Skipped):
                test()
    except BaseException as error:
        halt = program.meter.halt or _HALTS.get(type(error))
        thrown = errors.described(error, program.files)
        is_theirs = isinstance(error, AssertionError) and not getattr(error, "is_remote", False)
        thrown["message"] = thrown["message"] or "an assertion is false" if is_theirs else None
        return {"tests": count, "failure": {"test": name, "halt": halt, "thrown": thrown}}
    return {"tests": count}


def _for_tests(name: str, solution: ModuleType) -> ModuleType | None:
    """Whatever students call the file with their answer, it is the solution that they get."""
    if name == "pytest":
        return pytest_subset
    if name == "unittest":
        return importlib.import_module(name)
    return None if name.partition(".")[0] in sys.stdlib_module_names else solution


def _tests_in(program: Program) -> Iterator[Test]:
    for module in program.own_modules:
        for name, member in list(vars(module).items()):
            if isinstance(member, type) and member.__module__ == module.__name__:
                yield from _methods_of(member, vars(module))
            elif name.startswith("test") and callable(member):
                yield from ((name, call) for call in pytest_subset.calls_of(member, vars(module)))


def _methods_of(suite: type, fixtures: Mapping[str, Any]) -> Iterator[Test]:
    names = [name for name in dir(suite) if name.startswith("test") and callable(getattr(suite, name))]
    if hasattr(suite, "debug"):  # It is a unittest.TestCase.
        suite.setUpClass()  # type: ignore[attr-defined]
        for name in names:
            if not getattr(getattr(suite, name), "__unittest_skip__", False):
                yield name, suite(name).debug
    elif suite.__name__.startswith("Test"):
        for name in names:
            instance = suite()
            if set_up := getattr(instance, "setup_method", None):
                set_up(*[None] * (set_up.__code__.co_argcount - 1))
            yield from ((name, call) for call in pytest_subset.calls_of(getattr(instance, name), fixtures))
