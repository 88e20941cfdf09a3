"""The loop of a forked process. It confines itself before it reads any program."""

import json
import marshal
import sys
from array import array
from collections.abc import Mapping
from typing import Any, NoReturn

from questioner.python_host import errors, hints, wire
from questioner.python_host.console import Console
from questioner.python_host.metering.meter import Meter
from questioner.python_host.passes import Batch
from questioner.python_host.process.confinement import Confinement
from questioner.python_host.process.warm_up import REQUESTS, touch_free_memory
from questioner.python_host.programs import numpy_support
from questioner.python_host.programs.importing import faults_on_import
from questioner.python_host.programs.loading import Program
from questioner.python_host.recording import Recorder
from questioner.python_host.runs import Runs
from questioner.python_host.steps import Stepper
from questioner.python_host.suites.offering import offer
from questioner.python_host.values.constructing import CheckMaker
from questioner.python_host.values.snapshots import NO_HOOKS, SnapshotTaker

Request = Mapping[str, Any]
_LINES_FOR_THE_AUTHOR = 20_000_000
_SECONDS_TO_DRAW = 60


def serve(line: wire.Line, position: memoryview, confinement: Confinement) -> NoReturn:
    """Each request is two messages. The second is its bulk: some code, or cases."""
    meter = Meter(position)
    console = Console(meter)
    meter.start_watching()
    sys.stdin, sys.stdout, sys.stderr = console.stdin, console.stdout, console.stderr
    for_authors, needs_numpy = json.loads(line.receive())
    if needs_numpy:
        numpy_support.load()
    confinement.apply(for_authors=for_authors)
    if not for_authors and "pytest" not in sys.modules:
        warm_up(line)
    server = Server(line, console, for_authors=for_authors)
    while True:
        request, bulk = json.loads(line.receive()), line.receive()
        meter.cpu_seconds = request.get("cpu_seconds", _SECONDS_TO_DRAW)
        position[0] = 0
        meter.rewind()
        if answers := server.answers(request, bulk):
            line.send(*answers)


def warm_up(line: wire.Line) -> None:
    server = Server(line, Console(Meter(memoryview(array("q", [0])))), for_authors=False)
    for request, bulk in REQUESTS:
        server.answers(json.loads(request), bulk)
    touch_free_memory()


class Server:
    def __init__(self, line: wire.Line, console: Console, *, for_authors: bool) -> None:
        self._line = line
        self._meter, self._console = console.meter, console
        self._for_authors = for_authors
        self._programs: dict[str, Program] = {}
        self._runs: dict[tuple[str, int], Runs] = {}

    def answers(self, request: Request, bulk: bytes) -> list[bytes]:
        role = request["role"]
        if request["do"] == "keep":
            if role in self._programs:
                self._programs[role].unload()
            self._programs[role] = program = Program(bulk, self._meter, self._console, for_authors=self._for_authors)
            program.importers.insert(0, hints.without_hypothesis)
            return []
        program, key = self._programs[role], (role, request.get("setup", 0))
        match request["do"]:
            case "set up":
                self._runs[key] = Runs(Stepper(program, json.loads(bulk)))
                return []
            case "record":
                return Recorder(self._runs[key].stepper).record(request, marshal.loads(bulk))
            case "take":
                return self._runs[key].take(request, Batch(*marshal.loads(bulk)))
            case "excerpts":
                return self._runs[key].excerpts(marshal.loads(bulk), request["part"])
            case "details":
                return self._runs[key].details(marshal.loads(bulk))
            case "import":
                return [wire.as_json(faults_on_import(program, request))]
            case "test":
                from questioner.python_host.suites.running import run_tests  # Only the zygote for tests has pytest.

                return [wire.as_json(run_tests(program, self._line, request))]
            case "offer":
                offer(program, self._line, request)
                return []
        return [wire.as_json(self._for_the_author(program, request))]

    def _for_the_author(self, program: Program, request: Request) -> Any:
        self._meter.start(_LINES_FOR_THE_AUTHOR)
        self._console.open(())
        if request["do"] == "draw":
            program.importers.remove(hints.without_hypothesis)
        try:
            program.load()
            tasks: dict[str, Any] = {"describe": self._described, "draw": self._drawn, "check": self._checked}
            return {"results": [tasks[request["do"]](program, each) for each in request["items"]]}
        except BaseException as error:
            return {"thrown": errors.described(error, program.files)}

    def _described(self, program: Program, text: str) -> hints.Hint:
        try:
            return hints.described(hints.evaluated(text, program.names_for_hints), program.names_for_hints)
        except Exception as error:
            return {"name": "", "fault": f"{type(error).__name__}: {error}"}

    def _drawn(self, program: Program, item: tuple[str, int]) -> list[Any]:
        text, seed = item
        drawn = hints.drawn_from(hints.evaluated(text, program.names_for_hints), seed)
        return [SnapshotTaker(NO_HOOKS, self._meter, {}).of(each) for each in drawn]

    def _checked(self, program: Program, item: tuple[str, list[Any]]) -> bool:
        """A check need not take the first value, if that is an object. One that trips has not accepted the answer."""
        name, values = item
        self._meter.start(_LINES_FOR_THE_AUTHOR)
        try:
            check = program.lookup(name)
            count = getattr(check, "__wrapped__", check).__code__.co_argcount
            return bool(check(*map(CheckMaker(program).make, values[-count:])))
        except BaseException:
            return False
