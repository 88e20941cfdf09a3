"""Takes a graded program through some steps. It answers with digests, and keeps its records for further questions."""

import json
import time
from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from typing import Any

from questioner.python_host import wire
from questioner.python_host.records import Pictured, Record, glimpse_of, halted
from questioner.python_host.steps import Stepper

Request = Mapping[str, Any]
Take = Callable[[bytes, int], Record]
Opening = tuple[bool, int, float]
"""Of a case: whether it is fresh, the lines that each of its steps may spend, and the effort of one line."""

_encode_loosely = json.JSONEncoder(check_circular=False, skipkeys=True, default=lambda other: {}).encode


class Runs:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self._program = stepper.program
        self._meter = stepper.program.meter
        self._records: list[Record] = []

    def take(self, request: Request, steps: Sequence[bytes], openings: Sequence[Opening | None]) -> list[bytes]:
        """A summary, and then each step's digest and lines. It stops after a halt, or once it has spent what it may."""
        stepper, meter, position = self.stepper, self._meter, self._meter.position
        stepper.begin_request(request)
        costs: list[tuple[int, int, float]] = []
        take = self._taker(request, costs)
        began = time.process_time()
        effort_left, deadline = request["most_effort"], began + request["most_seconds"]
        records = self._records
        records.clear()
        spent, depths, is_halted = array("Q"), set(), False
        for position[0], step, opening in zip(range(len(steps)), steps, openings, strict=True):
            if opening:
                if (effort_left < 0 or meter.clock > deadline) and records:
                    break
                fresh, lines, effort_of_a_line = opening
                if fresh or stepper.has_receivers:
                    stepper.begin(fresh=fresh)
            records.append(record := take(step, lines))
            spent.append(ticks := meter.granted - meter.left)
            if type(record) is Pictured and (is_halted := record.is_halted):
                break
            depths.add(meter.recursion)
            effort_left -= ticks * effort_of_a_line
        summary = {
            "costs": costs,
            "is_halted": is_halted,
            "depths": sorted(depths),
            "printers": sorted(stepper.printers),
            "covered": self._program.covered.hex(),
            "sites": self._program.branches.sites(),
            "cpu_millis": int((time.process_time() - began) * 1000),
        }
        return [wire.as_json(summary), array("q", map(hash, records)).tobytes(), spent.tobytes()]

    def _taker(self, request: Request, costs: list[tuple[int, int, float]]) -> Take:
        """`fatal` has the positions at which an earlier process died, and why. Those steps are not taken."""
        stepper, meter = self.stepper, self._meter
        plain = stepper.take_with_draws if any(each["draws"] > 1 for each in stepper.operations) else stepper.take

        def careful(step: bytes, lines: int) -> Record:
            began = time.process_time()
            meter.start(0)
            reason = request["fatal"].get(str(meter.position[0]))
            record = Pictured(halted(reason)) if reason else plain(step, lines)
            costs.append((meter.recursion, self._program.console.printed, (time.process_time() - began) * 1000))
            return record

        return careful if request["fatal"] or request["wants_costs"] else plain

    def glimpses(self, request: Request) -> list[bytes]:
        """Of some of the steps that it has just taken. What JSON cannot hold becomes an empty object."""
        records = map(self._records.__getitem__, request["positions"])
        try:
            return [_encode_loosely(list(map(glimpse_of, records, repeat(request["with_arguments"])))).encode()]
        except (ValueError, RecursionError):  # A number is too long to print, or a list too deep.
            return [wire.as_json([None] * len(request["positions"]))]

    def details(self, request: Request) -> list[bytes]:
        """Likewise, in full."""
        observations = []
        for at in request["positions"]:
            self._meter.position[0] = at
            observations.append(self.stepper.observation(self._records[at]))
        return [wire.as_json(observations)]
