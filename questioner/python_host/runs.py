"""Takes whole cases: the reference's, of which everything is recorded, and those of a program that is graded."""

import copy
import marshal
import sys
import time
from collections.abc import Mapping, Sequence
from typing import Any

from questioner.python_host import errors, wire
from questioner.python_host.making import Orphaned
from questioner.python_host.picturing import NULL
from questioner.python_host.steps import Seen, Step, Stepper, halted

Request = Mapping[str, Any]
_OWN_FRAMES = 50


class Runs:
    """A request's `fatal` has the positions at which an earlier process died, and why. Those steps are not taken."""

    def __init__(self, stepper: Stepper, setup: Mapping[str, Any]) -> None:
        self._stepper = stepper
        self._program = stepper.program
        self._meter = stepper.program.meter
        self._operations = setup["hooks"]["operations"]
        self._run: object = None
        self._records: list[list[Seen | bytes]] = []
        self._printers: set[int] = set()

    def record(self, request: Request, cases: Sequence[Any]) -> list[bytes]:
        """A summary, and then each case's observations."""
        self._begin(request, request["budget"])
        rations, digests, irregular, documents = _Rations(request), [], [], []
        for place, (size, fresh, steps, authored) in enumerate(cases):
            self._stepper.begin(fresh=fresh)
            digest, chain, observations = 0, [], []
            for at, step in enumerate(steps):
                position = self._meter.position[0] = place << wire.STEP_BITS | at
                if reason := request["fatal"].get(str(position)) or rations.refusal(size, authored):
                    own, seen = 0, halted(reason)
                else:
                    own, seen = self._recorded(Step(*step), rations.lines(size, authored))
                seen = rations.note(seen, authored)
                chain.append(digest := hash((digest, own)))
                observations.append(seen)
                if seen["status"] != "RETURNED":
                    irregular.append((place, at))
                if seen["status"] == "HALTED":
                    break
            kind, atom, _ = (observations and observations[0].get("returned")) or NULL
            result = _if_exact(atom) if kind in ("int", "boolean", "string") else None
            digests.append((chain, max((each.get("ticks", 0) for each in observations), default=0), result))
            documents.append(wire.as_json(observations))
        return [wire.as_json({"cases": digests, "irregular": irregular}), b"\n".join(documents)]

    def _recorded(self, step: Step, lines: int) -> tuple[int, Seen]:
        try:
            pictures, is_accepted = self._stepper.inputs_of(step)
        except Orphaned:
            return 0, {"status": "ORPHANED"}
        except BaseException as error:  # Making an argument failed, or one of the author's predicates did.
            return 0, {"status": "REFUSED", "thrown": errors.described(error, self._program.files)}
        inputs = {"arguments": pictures, "plain": all(map(_is_plain, pictures))}
        if not is_accepted:
            return 0, {"status": "REFUSED", **inputs, **_typed(step.stdin)}
        self._program.branches.path = 0
        digest, record = self._with_draws(step, lines)
        meter, path = self._meter, self._program.branches.path
        costs = {"ticks": meter.ticks, "depth": meter.recursion, "recursion": max(0, meter.recursion - 1)}
        words = [path >> shift & (1 << 64) - 1 for shift in range(0, path.bit_length(), 64)]
        seen: Seen = self._stepper.observation(record) | inputs | costs | {"path": words}
        seen |= _typed(step.stdin and step.stdin[: len(self._program.console.turns)])
        is_in_vain = seen["status"] == "THREW" or (seen.get("returned") or "?")[0] == "null"
        operation = self._operations[step.operation]
        if (
            operation["must_succeed"]
            and is_in_vain
            and (seen["status"] == "THREW" or operation["result_type"][1] != "void")
        ):
            seen["status"] = "REFUSED"
        return digest, seen

    def _with_draws(self, step: Sequence[Any], lines: int) -> tuple[int, Seen | bytes]:
        """An operation that is random is called many times, unless one of those calls does not return."""
        if (count := self._operations[step[0]]["draws"]) == 1:
            return self._stepper.take(step, lines)
        draws: list[Seen] = []
        while len(draws) < count and all(each["status"] == "RETURNED" for each in draws[-1:]):
            draws.append(self._stepper.observation(self._stepper.take(copy.deepcopy(step), lines)[1]))
        return 0, {**draws[0], "draws": draws} if draws[-1]["status"] == "RETURNED" else draws[-1]

    def take(self, request: Request, cases: Sequence[Any]) -> list[bytes]:
        """It stops after a halt, or once it has spent what it may. This loop is most of the time of a grade."""
        self._begin(request, request["budget"])
        stepper, meter, position = self._stepper, self._meter, self._meter.position
        budgets, fatal, usual = request["lines"], request["fatal"], request["budget"]["lines"]
        take = self._with_draws if any(each["draws"] > 1 for each in self._operations) else stepper.take
        began, effort_left, wants_costs = time.process_time(), request["most_effort"], request["wants_costs"]
        digests, totals, costs, depths, is_halted = [], [], [], set(), False
        self._records, self._printers = [], set()
        for place, (size, fresh, steps, least_lines) in enumerate(cases):
            if fresh or stepper.has_receivers:
                stepper.begin(fresh=fresh)
            digest = total = 0
            records: list[Seen | bytes] = []
            lines = budgets[size] if budgets[size] > least_lines else least_lines
            started = time.process_time() if wants_costs else 0
            for at, step in enumerate(steps, place << wire.STEP_BITS):
                position[0] = at
                own, record = self._skipped(fatal[str(at)]) if fatal and str(at) in fatal else take(step, lines)
                digest = hash((digest, own))
                records.append(record)
                total += meter.granted - meter.left
                if type(record) is dict and (is_halted := self._halts(step[0], record)):
                    break
                depths.add(meter.recursion)
            self._records.append(records)
            digests.append(digest)
            totals.append(total)
            if wants_costs:
                millis = int((time.process_time() - started) * 1000)
                costs.append((meter.ticks, meter.recursion, self._program.console.printed, millis))
            effort_left -= total / (usual if usual > least_lines else least_lines)
            if is_halted or effort_left < 0 or (total > 1000 and time.process_time() - began > request["most_seconds"]):
                break
        summary = {
            "digests": digests,
            "lines": totals,
            "costs": costs,
            "is_halted": is_halted,
            "depths": sorted(depths),
            "printers": sorted(self._printers),
            "covered": self._program.covered.hex(),
            "sites": self._program.branches.sites(),
            "cpu_millis": int((time.process_time() - began) * 1000),
        }
        return [wire.as_json(summary)]

    def _skipped(self, reason: str) -> tuple[int, Seen]:
        self._meter.start(0)
        return 0, halted(reason)

    def _halts(self, operation: int, seen: Seen) -> bool:
        if seen.get("stdout") or seen.get("stderr"):
            self._printers.add(operation)
        return bool(seen["status"] == "HALTED")

    def results(self, request: Request) -> list[bytes]:
        """The least that can show a case to be wrong: its first result, if that is an integer, a truth or a string."""
        firsts = (self._records[place][0] for place in request["places"])
        results = (marshal.loads(each)[0] if type(each) is bytes else None for each in firsts)
        return [wire.as_json([_if_exact(each) for each in results])]

    def details(self, request: Request) -> list[bytes]:
        """Of some of the cases that it has just taken."""
        observations = []
        for place in request["places"]:
            self._meter.position[0] = place << wire.STEP_BITS
            observations.append(list(map(self._stepper.observation, self._records[place])))
        return [wire.as_json(observations)]

    def _begin(self, request: Request, budget: Mapping[str, int]) -> None:
        program = self._program
        if (request["do"], request["run"]) != self._run:
            self._run = request["do"], request["run"]
            self._stepper.is_loaded, self._stepper.seed = False, request["seed"]
        program.covered[:] = bytes(len(program.covered))
        program.branches.reset()
        program.console.most_printed = budget["output_bytes"]
        sys.setrecursionlimit(budget["depth"] + _OWN_FRAMES)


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
        lines = (
            self._rules["small"]["lines"] if self._effort > self._rules["effort_before_small"][size] else self._lines
        )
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


def _if_exact(result: Any) -> Any:
    kind = type(result)
    is_exact = (
        kind is bool
        or (kind is int and result.bit_length() < 63)
        or (kind is str and len(result) < 200 and result.isascii())
    )
    return result if is_exact else None


def _is_plain(picture: Any) -> bool:
    """Whether the same object can be made again from its picture."""
    kind, _, items = picture
    return kind not in ("linked", "object", "opaque", "instance", "cycle") and all(map(_is_plain, items))
