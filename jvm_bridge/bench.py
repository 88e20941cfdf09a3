"""Runs plans: records the reference once, then replays other programs against the recording."""

import json
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, Literal

from pydantic import TypeAdapter

from jvm_bridge import jvm
from jvm_bridge.observations import Observation, Replay
from jvm_bridge.plan import Binding, Case, Hooks, Limits, Member, plan_json
from jvm_bridge.program import Program

Mode = Literal["GRADE", "ALL", "OUTCOMES", "FIRST", "WITHOUT_RECURSION", "PROBE"]
"""ALL runs every case. GRADE also weighs allocation, and OUTCOMES reports only one mismatch in full.
FIRST stops at a mismatch, as does WITHOUT_RECURSION, in which recursive calls return at once.
PROBE runs every case as far as the reference ran it cleanly, on a small budget that it is no failure to exhaust."""
Purpose = Literal["PLAN", "DRAFT", "PROBE"]
"""In a draft, generated steps that prove costly or bulky are halted early. In a probe, all get a small budget."""


class HookError(Exception):
    """One of the author's hooks threw outside any step."""


@cache
def _observations() -> TypeAdapter[list[list[Observation]]]:
    return TypeAdapter(list[list[Observation]])


class Recording:
    def __init__(self, handle: Any, cases: Sequence[Case]) -> None:
        self._handle = handle
        self.cases = cases

    @cached_property
    def observations(self) -> list[list[Observation]]:
        """By case, then by step. A case ends early where the reference ran out of budget."""
        return _observations().validate_json(bytes(self._handle.json(0, len(self.cases))))

    def observed(self, case_index: int) -> list[Observation]:
        return _observations().validate_json(bytes(self._handle.json(case_index, case_index + 1)))[0]

    def replay(self, program: Program, binding: Binding, mode: Mode) -> Replay:
        return Replay.model_validate_json(bytes(self._handle.replay(program.handle, binding.model_dump_json(), mode)))


class Bench:
    def __init__(self, control: Program, binding: Binding, hooks: Hooks, limits: Limits) -> None:
        common = control.common or Program.empty(control.libraries)
        settings = (part.model_dump_json() for part in (binding, hooks, limits))
        self._handle = jvm.runtime_class("Bench")(
            common.handle, control.handle, jvm.loader(control.libraries), *settings
        )

    def record(self, cases: Sequence[Case], purpose: Purpose = "PLAN", *, random_seed: int = 0) -> Recording:
        return Recording(self._handle.record(plan_json(cases), purpose, random_seed), cases)

    def count(self, generator: int) -> int:
        """How many values one of the author's fixed lists holds."""
        listing = json.loads(bytes(self._handle.count(generator)))
        if "fault" in listing:
            raise HookError(listing["fault"])
        return int(listing["count"])

    def check_features(
        self, hook: Member, language: str, solution: object, submission: object
    ) -> tuple[list[str], str | None]:
        """The remarks that the author's check returns, and the message of what it throws if it does."""
        request = {"hook": hook.model_dump(), "language": language, "solution": solution, "submission": submission}
        answer = json.loads(bytes(jvm.runtime_class("FeatureCheck").run(self._handle, json.dumps(request))))
        return answer["remarks"], answer.get("refusal")

    @cached_property
    def branch_lines(self) -> list[int]:
        """The line of each conditional jump, switch case and handler in the control class, by site number."""
        return list(json.loads(bytes(self._handle.branchLines())))
