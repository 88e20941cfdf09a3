"""A made-up job, which a new process does while it waits for its real one.

A forked process copies each page that it first writes to, and in a virtual machine that is a third of a grade.
"""

import marshal
from typing import Any

from questioner.python_host import wire
from questioner.python_host.operations import MODULE

_CASES = 64
_RECORDS, _BYTES_OF_A_BATCH = 2500, 120_000
_BUDGET = {"lines": 1000, "depth": 1000, "output_bytes": 0}
_SOURCE = """
def f(numbers, prices):
    if not numbers:
        raise ValueError("none")
    return sorted(prices, key=lambda name: prices[name] + max(numbers) / len(name.strip()))
"""
_CODE = marshal.dumps(({}, {"warm_up": compile(_SOURCE, "", "exec")}, 0, 0, []))
_OPERATION = {"is_on_argument": False, "result": "VALUE", "draws": 1}
_HOOKS = {
    "operations": [_OPERATION],
    "receiver_types": [],
    "quoted_messages": [],
    "described_exceptions": [],
    "has_files": False,
}
_BINDING = {"operations": [{"owner": MODULE, "name": "f", "descriptor": "()"}]}
_SETUP = wire.as_json({"hooks": _HOOKS, "binding": _BINDING, "has_statics": False, "is_random": False})
_ARGUMENTS = [marshal.dumps([list(range(n % 20)), {"tea": 1.5}], wire.WITHOUT_REFERENCES) for n in range(_CASES)]
_BATCH = [(0, None, True, None, None, None, False)], [0] * _CASES, _ARGUMENTS, [(False, 1000, 0.0)] * _CASES
_LIMITS = {"budget": _BUDGET, "most_effort": 1.0, "most_seconds": 1.0}


def _request(action: str, **fields: Any) -> bytes:
    return wire.as_json({"role": "", "do": action, **fields})


REQUESTS = (
    (_request("keep"), _CODE),
    (_request("set up"), _SETUP),
    (_request("take", run=0, seed=0, fatal={}, wants_costs=False, **_LIMITS), marshal.dumps(_BATCH)),
    (_request("excerpts", part="result"), marshal.dumps(list(range(8)))),
    (_request("details"), marshal.dumps([0, 1])),
)


def touch_free_memory() -> None:
    """About as much as a plan and its records will need."""
    _ = bytearray(_BYTES_OF_A_BATCH), [bytes(n % 120) for n in range(_RECORDS)]
