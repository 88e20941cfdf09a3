"""Takes a graded program through some steps. It answers with digests, and keeps its records for further questions."""

import json
import time
from array import array
from collections.abc import Mapping, Sequence
from itertools import compress, count
from typing import Any

from questioner.python_host import wire
from questioner.python_host.passes import Batch, Pass
from questioner.python_host.records import Excerpted, Record, excerpts_of
from questioner.python_host.steps import Stepper

Request = Mapping[str, Any]


def _for_json(other: object) -> object:
    return list(other) if type(other) is set or type(other) is frozenset else {}


_encode_loosely = json.JSONEncoder(check_circular=False, skipkeys=True, default=_for_json).encode


class Runs:
    def __init__(self, stepper: Stepper) -> None:
        self.stepper = stepper
        self._program = stepper.program
        self._meter = stepper.program.meter
        self._records: list[Record] = []
        self._arguments: Sequence[bytes] = ()
        """Both are of the steps that it took last."""

    def take(self, request: Request, batch: Batch) -> list[bytes]:
        """A summary, and then each step's digest and lines."""
        began, work = time.process_time(), Pass(self.stepper, request, batch)
        self._records, self._arguments = work.records, batch.arguments
        self.stepper.begin_request(request)
        work.run()
        summary = {
            "costs": work.costs,
            "is_halted": work.is_halted,
            "depths": sorted(work.depths),
            "printers": sorted(self.stepper.printers),
            "covered": list(compress(count(), self._program.covered)),
            "sites": self._program.branches.sites(),
            "cpu_millis": int((time.process_time() - began) * 1000),
        }
        digests = array("q", list(map(hash, work.records)))
        return [wire.as_json(summary), digests.tobytes(), array("Q", work.lines).tobytes()]

    def excerpts(self, positions: Sequence[int], part: Excerpted) -> list[bytes]:
        """Of some of the steps that it has just taken. Sets become lists, and what else JSON lacks an empty object."""
        records = map(self._records.__getitem__, positions)
        try:
            return [_encode_loosely(excerpts_of(records, part)).encode()]
        except (ValueError, RecursionError):  # A number is too long to print, or a list too deep.
            return [wire.as_json([None] * len(positions))]

    def details(self, positions: Sequence[int]) -> list[bytes]:
        """Likewise, in full."""
        observations = []
        for at in positions:
            self._meter.position[0] = at
            observations.append(self.stepper.observation(self._records[at], self._arguments[at]))
        return [wire.as_json(observations)]
