"""A made-up job, which a new process does while it waits for its real one.

A forked process copies each page that it first writes to, and in a virtual machine that is a third of a grade.
"""

import marshal
from collections.abc import Iterator
from typing import Any

from questioner.python_host import wire
from questioner.python_host.operations import MODULE

_CASES = 1024
_BUDGET = {"lines": 1000, "depth": 1000, "output_bytes": 0}
_CODE = marshal.dumps(({}, {"rehearsal": compile("def f(x): return max(x)", "", "exec")}, 0, 0, []))
_OPERATION = {"is_on_argument": False, "result": "VALUE", "draws": 1}
_HOOKS = {"operations": [_OPERATION], "receiver_types": [], "quoted_messages": [], "described_exceptions": []}
_BINDING = {"operations": [{"owner": MODULE, "name": "f", "descriptor": "()"}]}
_SETUP = wire.as_json({"hooks": _HOOKS, "binding": _BINDING, "has_statics": False, "is_random": False})
_STEPS = [marshal.dumps((0, None, [list(range(n % 20))], True, None, None, False)) for n in range(_CASES)]
_BULK = marshal.dumps((_STEPS, [(False, 1000, 0)] * _CASES))


def requests() -> Iterator[tuple[dict[str, Any], bytes]]:
    yield {"role": "", "do": "keep"}, _CODE
    yield {"role": "", "do": "set up"}, _SETUP
    limits = {"budget": _BUDGET, "most_effort": 1, "most_seconds": 1}
    yield {"role": "", "do": "take", "run": 0, "seed": 0, "fatal": {}, "wants_costs": False, **limits}, _BULK
    yield {"role": "", "do": "glimpses", "positions": range(_CASES // 4), "with_arguments": False}, b""
    yield {"role": "", "do": "details", "positions": range(4)}, b""
