"""Takes a graded program through some steps. It answers with digests, and keeps its records for further questions."""

import json
import time
from array import array
from collections.abc import Mapping, Sequence
from itertools import compress, count, repeat
from typing import Any, NamedTuple

from questioner.python_host import wire
from questioner.python_host.records import Pictured, Record, glimpse_of, halted
from questioner.python_host.steps import Step, Stepper, Take

Request = Mapping[str, Any]
Opening = tuple[bool, int, float]
"""Of a case: whether it is fresh, the lines that each of its steps may spend, and the effort of one line."""

_encode_loosely = json.JSONEncoder(check_circular=False, skipkeys=True, default=lambda other: {}).encode


class Batch(NamedTuple):
    """It crosses as a plain tuple."""

    steps: Sequence[tuple[Any, ...]]
    """The distinct ones. The other fields are by position."""
    choices: Sequence[int]
    arguments: Sequence[bytes]
    openings: Sequence[Opening | None]


class Runs:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self._program = stepper.program
        self._meter = stepper.program.meter
        self._records: list[Record] = []
        self._arguments: Sequence[bytes] = ()
        """Both are of the steps that it took last."""

    def take(self, request: Request, batch: Batch) -> list[bytes]:
        """A summary, and then each step's digest and lines. It stops after a halt, or once it has spent what it may."""
        stepper, meter, position = self.stepper, self._meter, self._meter.position
        stepper.begin_request(request)
        costs: list[tuple[int, int, float]] = []
        takers = [self._taker_for(Step(*step), request, costs) for step in batch.steps]
        began = time.process_time()
        effort_left, deadline = request["most_effort"], began + request["most_seconds"]
        records, has_receivers = self._records, stepper.has_receivers
        records.clear()
        self._arguments = batch.arguments
        spent, depths, is_halted = [], set(), False
        for position[0], choice, arguments, opening in zip(count(), batch.choices, batch.arguments, batch.openings):
            if opening:
                if (effort_left < 0.0 or meter.clock > deadline) and records:
                    break
                fresh, lines, effort_of_a_line = opening
                if fresh or has_receivers:
                    stepper.begin(fresh=fresh)
            records.append(record := takers[choice](arguments, lines))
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
            "covered": list(compress(count(), self._program.covered)),
            "sites": self._program.branches.sites(),
            "cpu_millis": int((time.process_time() - began) * 1000),
        }
        return [wire.as_json(summary), array("q", list(map(hash, records))).tobytes(), array("Q", spent).tobytes()]

    def _taker_for(self, step: Step, request: Request, costs: list[tuple[int, int, float]]) -> Take:
        """`fatal` has the positions at which an earlier process died, and why. Those steps are not taken."""
        meter, take = self._meter, self.stepper.taker_for(step)

        def take_carefully(arguments: bytes, lines: int) -> Record:
            began = time.process_time()
            meter.start(0)
            reason = request["fatal"].get(str(meter.position[0]))
            record = Pictured(halted(reason)) if reason else take(arguments, lines)
            costs.append((meter.recursion, self._program.console.printed, (time.process_time() - began) * 1000))
            return record

        return take_carefully if request["fatal"] or request["wants_costs"] else take

    def glimpses(self, positions: Sequence[int], *, with_arguments: bool) -> list[bytes]:
        """Of some of the steps that it has just taken. What JSON cannot hold becomes an empty object."""
        records = map(self._records.__getitem__, positions)
        try:
            return [_encode_loosely(list(map(glimpse_of, records, repeat(with_arguments)))).encode()]
        except (ValueError, RecursionError):  # A number is too long to print, or a list too deep.
            return [wire.as_json([None] * len(positions))]

    def details(self, positions: Sequence[int]) -> list[bytes]:
        """Likewise, in full."""
        observations = []
        for at in positions:
            self._meter.position[0] = at
            observations.append(self.stepper.observation(self._records[at], self._arguments[at]))
        return [wire.as_json(observations)]
