"""Takes the reference through some cases, and records everything."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from questioner.python_host import errors, wire
from questioner.python_host.records import Seen, halted
from questioner.python_host.replies import fitted_reply
from questioner.python_host.steps import Step, Stepper
from questioner.python_host.values.constructing import Orphaned
from questioner.python_host.values.snapshots import NULL, of_files

Request = Mapping[str, Any]


class Recorder:
    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._program = stepper.program
        self._meter = stepper.program.meter
        self._operations = stepper.operations
        self._has_files = stepper.has_files
        self._taker_for = cache(stepper.taker_for)

    def record(self, request: Request, cases: Sequence[Any]) -> list[bytes]:
        """A summary, and then each case's observations."""
        self._stepper.begin_request(request)
        rations, summaries, documents = _Rations(request), [], []
        start = 0
        for size, fresh, steps, authored in cases:
            self._stepper.begin(fresh=fresh)
            digests, observations, irregular = [], [], []
            for at, (step, arguments) in enumerate(steps):
                self._meter.position[0] = start + at
                if reason := request["fatal"].get(str(start + at)) or rations.refusal(size, authored):
                    digest, seen = 0, halted(reason)
                else:
                    digest, seen = self._recorded(Step(*step), arguments, rations.lines(size, authored))
                if not authored and self._is_left_open(Step(*step), seen):
                    seen["status"] = "REFUSED"
                seen = rations.note(seen, authored)
                digests.append(digest)
                observations.append(seen)
                if seen["status"] != "RETURNED":
                    irregular.append(at)
                if seen["status"] == "HALTED":
                    break
            start += len(steps)
            summaries.append((digests, max((each.get("ticks", 0) for each in observations), default=0), irregular))
            documents.append(wire.as_json(observations))
        return [wire.as_json(summaries), b"\n".join(documents)]

    def _is_left_open(self, step: Step, seen: Seen) -> bool:
        """A tie in rounding, or a refusal that the description does not ask for."""
        must_accept = self._operations[step.operation]["must_accept"]
        if seen["status"] == "THREW":
            return bool(must_accept and seen["thrown"]["deliberate"])
        if must_accept and seen.get("gave_up"):
            return True
        return self._program.role.has_met_a_tie and seen["status"] == "RETURNED"

    def _recorded(self, step: Step, encoded: bytes, lines: int) -> tuple[int, Seen]:
        try:
            snapshots, is_accepted = self._stepper.inputs_of(step, encoded)
        except Orphaned:
            return 0, {"status": "ORPHANED"}
        except BaseException as error:  # Making an argument failed, or one of the author's predicates did.
            return 0, {"status": "REFUSED", "thrown": errors.described(error, self._program.files)}
        inputs: Seen = {"arguments": snapshots, "plain": all(map(_is_plain, snapshots))}
        if step.files is not None:
            inputs["files"] = of_files(dict(step.files))
        if not is_accepted:
            return 0, {"status": "REFUSED", **inputs, **_typed(step.stdin)}
        self._program.branches.path, self._program.role.has_met_a_tie = 0, False
        console, operation = self._program.console, self._operations[step.operation]
        console.fit = partial(fitted_reply, operation["prompts"]) if operation["prompts"] else None
        caught: list[errors.Caught] = []
        self._meter.note_caught = (lambda error: caught.append(errors.Caught(error))) if self._has_files else None
        record = self._taker_for(step)(encoded, lines)
        meter, path = self._meter, self._program.branches.path
        costs = {"ticks": meter.ticks, "depth": meter.recursion, "recursion": max(0, meter.recursion - 1)}
        words = [path >> shift & (1 << 64) - 1 for shift in range(0, path.bit_length(), 64)]
        seen: Seen = self._stepper.observation(record) | inputs | costs | {"path": words}
        if caught and seen["status"] == "RETURNED":
            seen["gave_up"] = (
                caught[-1].kind is not StopIteration and not self._stepper.thrown(caught[-1])["deliberate"]
            )
        seen |= _typed(step.stdin and console.lines[: len(console.turns)])
        parts = (item for _, _, items in seen.get("arguments_after", ()) for item in items)
        if self._stepper.has_receivers and any(map(_names_a_receiver, (seen.get("returned") or NULL, *parts))):
            seen["twins"] = self._stepper.receivers.twins()
        has_no_answer = (seen.get("returned") or "?")[0] == "null" and operation["result_type"][1] != "void"
        if operation["must_succeed"] and (seen["status"] == "THREW" or has_no_answer):
            seen["status"] = "REFUSED"
        return hash(record), seen


class _Rations:
    """What the reference may still spend on steps that we made up."""

    def __init__(self, request: Request) -> None:
        self._lines: int = request["budget"]["lines"]
        self._rules = request["rationing"]
        self._effort, self._finished, self._spent, self._got_stuck = 0.0, 0, 0, False

    def refusal(self, size: str, is_authored: bool) -> str | None:
        is_skipped = self._got_stuck and self._rules and not is_authored and size in self._rules["skipped_once_stuck"]
        return "TIME" if is_skipped else None

    def lines(self, size: str, is_authored: bool) -> int:
        if self._rules is None or is_authored:
            return self._lines
        is_cut_back = self._effort > self._rules["effort_before_small"][size]
        lines = self._rules["small"]["lines"] if is_cut_back else self._lines
        for tier in self._rules["tiers"]:
            if self._finished >= tier["after_steps"] and self._spent > tier["after_lines"]:
                lines = tier["budget"]["lines"]
        return int(lines)

    def note(self, seen: Seen, is_authored: bool) -> Seen:
        if seen["status"] == "HALTED":
            self._got_stuck |= seen["halt"] == "TIME"
            self._effort += float("inf") if self._got_stuck else 1
            return seen
        self._finished += 1
        self._spent += seen.get("ticks", 0)
        self._effort += seen.get("ticks", 0) / self._lines
        is_bulky = self._rules and not is_authored and seen.get("bulk", 0) > self._rules["most_bulk"]
        return halted("OUTPUT") if is_bulky else seen


def _typed(lines: Sequence[str] | None) -> Seen:
    return {} if lines is None else {"stdin": ("stdin", None, [("string", line, ()) for line in lines])}


def _names_a_receiver(snapshot: Any) -> bool:
    kind, _, items = snapshot
    return kind == "receiver" or any(map(_names_a_receiver, items))


def _is_plain(snapshot: Any) -> bool:
    """Whether the same object can be made again from its snapshot."""
    kind, _, items = snapshot
    return kind not in ("linked", "object", "opaque", "instance", "cycle") and all(map(_is_plain, items))
