"""The loop of a forked process. It confines itself before it reads any program."""

import json
import marshal
import sys
from collections.abc import Mapping
from typing import Any, NoReturn

from questioner.python_host import errors, hints, rehearsal, wire, with_numpy
from questioner.python_host.console import Console
from questioner.python_host.loading import Program
from questioner.python_host.making import Maker
from questioner.python_host.meter import Meter
from questioner.python_host.picturing import Picturer
from questioner.python_host.recording import Recorder
from questioner.python_host.runs import Runs
from questioner.python_host.steps import Stepper
from questioner.python_host.suites import offer, run_tests
from questioner.python_host.walls import Walls

Request = Mapping[str, Any]
_LINES_FOR_THE_AUTHOR = 20_000_000
_SECONDS_TO_DRAW = 60
_NO_HOOKS: dict[str, Any] = {"getters": {}, "receiver_types": (), "node_classes": {}}


class Server:
    def __init__(self, line: wire.Line, position: memoryview, walls: Walls) -> None:
        self._line = line
        self._meter = Meter(position)
        self._console = Console(self._meter)
        self._meter.start_watching()
        sys.stdin, sys.stdout, sys.stderr = self._console.stdin, self._console.stdout, self._console.stderr
        sys.dont_write_bytecode = True
        self._for_authors, needs_numpy = json.loads(line.receive())
        if needs_numpy:
            with_numpy.load()
        walls.put_up(for_authors=self._for_authors)
        self._programs: dict[str, Program] = {}
        self._runs: dict[tuple[str, int], Runs] = {}

    def serve(self) -> NoReturn:
        """Each request is two messages. The second is its bulk: some code, or cases."""
        for request, bulk in () if self._for_authors else rehearsal.requests():
            self._answers(request, bulk)
        self._runs.clear()
        while True:
            request, bulk = json.loads(self._line.receive()), self._line.receive()
            self._meter.cpu_seconds = request.get("cpu_seconds", _SECONDS_TO_DRAW)
            self._meter.position[0] = 0
            self._meter.rewind()
            if answers := self._answers(request, bulk):
                self._line.send(*answers)

    def _answers(self, request: Request, bulk: bytes) -> list[bytes]:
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
                return self._runs[key].take(request, *marshal.loads(bulk))
            case "glimpses":
                return self._runs[key].glimpses(request)
            case "details":
                return self._runs[key].details(request)
            case "test":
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
        return [Picturer(_NO_HOOKS, self._meter, {}).of(each) for each in drawn]

    def _checked(self, program: Program, item: tuple[str, list[Any]]) -> bool:
        """The last value is an answer. A check that trips over it has not accepted it."""
        name, values = item
        self._meter.start(_LINES_FOR_THE_AUTHOR)
        try:
            return bool(program.lookup(name)(*map(Maker(program, {}).make, values)))
        except BaseException:
            return False
