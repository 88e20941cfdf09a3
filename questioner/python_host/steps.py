"""Takes the steps of a plan on one program, one at a time."""

import builtins
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import islice
from marshal import dumps, loads
from typing import Any, NamedTuple, cast

from questioner.python_host import errors, hints
from questioner.python_host.console import Transcript
from questioner.python_host.metering.meter import Halt
from questioner.python_host.operations import SCRIPT, call_for, is_plain_function, scribble_over
from questioner.python_host.programs import numpy_support
from questioner.python_host.programs.disk import Disk, Files
from questioner.python_host.programs.loading import Program, seed_randomness
from questioner.python_host.records import AS_PASSED, Observed, Record, Seen, Threw, as_snapshot, halted, is_snapshot
from questioner.python_host.values.constructing import Maker, Orphaned, Value
from questioner.python_host.values.receivers import Receivers
from questioner.python_host.values.snapshots import (
    CHARACTERS_A_NODE,
    LAZY_ITEMS,
    NULL,
    SnapshotTaker,
    of_enum,
    of_files,
    of_instance,
)
from questioner.python_host.wire import WITHOUT_REFERENCES

_LINES_TO_LOAD = 5_000_000
MOST_SNAPSHOT_BYTES = 1 << 20
_OWN_FRAMES = 50
COMMON_RESULTS = frozenset((int, float, bool, str, list, tuple, set, dict, type(None)))
_PLAIN_ERRORS = frozenset(
    each
    for each in vars(builtins).values()
    if isinstance(each, type) and issubclass(each, Exception) and each not in (RecursionError, MemoryError)
)


class Step(NamedTuple):
    """All but its arguments, so many steps are equal. It crosses as a plain tuple, and they cross marshalled."""

    operation: int
    receiver: int | None
    is_native: bool
    """The arguments are built-in data, and not values."""
    stdin: tuple[str, ...] | None
    files: tuple[tuple[str, bytes], ...] | None
    makes: int | None
    disturbs: bool


Take = Callable[[bytes, int], Record]
"""Takes a step, with these arguments and a budget of this many lines."""


class Stepper:
    def __init__(self, program: Program, setup: Mapping[str, Any]) -> None:
        self.program = program
        self._meter, self._console = program.meter, program.console
        self._hooks = setup["hooks"]
        self._members = setup["binding"]["operations"]
        self.operations = self._hooks["operations"]
        self._calls = [
            call_for(program, member, is_on_argument=operation["is_on_argument"])
            for member, operation in zip(self._members, self.operations, strict=True)
        ]
        self._is_script = self._members[0]["name"] == SCRIPT
        self._has_statics: bool = setup["has_statics"]
        self._is_random: bool = setup["is_random"]
        self._has_numpy = numpy_support.is_loaded()
        self._is_simple = [each["result"] == "VALUE" and "checked_members" not in each for each in self.operations]
        self._message_counts = bool(self._hooks["quoted_messages"])
        self.receivers = Receivers()
        self._receiver_types = frozenset(self._hooks["receiver_types"])
        self.has_receivers = bool(self._receiver_types) or any(each["result"] == "OBJECT" for each in self.operations)
        self.has_files = bool(self._hooks["has_files"])
        self._disk = program.disk if self.has_files else None
        self._files_of_receivers: dict[int | None, Files] = {}
        self._run: object = None
        self._is_loaded = False
        self._next_seed = 0
        self.printers: set[int] = set()
        """The operations that have printed."""

    def begin_request(self, request: Mapping[str, Any]) -> None:
        """The program is loaded afresh, unless the request goes on with the same run."""
        program, budget = self.program, request["budget"]
        if (request["do"], request["run"]) != self._run:
            self._run = request["do"], request["run"]
            self._is_loaded, self._next_seed = False, request["seed"]
        self.printers.clear()
        program.covered[:] = [0] * len(program.covered)
        program.branches.reset(watches=request.get("wants_sites", True))
        program.console.most_printed = budget["output_bytes"]
        sys.setrecursionlimit(budget["depth"] + _OWN_FRAMES)

    def begin(self, *, fresh: bool) -> None:
        """Starts a case."""
        self.receivers.clear()
        self._files_of_receivers.clear()
        if fresh and self._has_statics:
            self._is_loaded = False

    def taker_for(self, step: Step) -> Take:
        operation = self.operations[step.operation]
        is_drawn = operation["draws"] > 1 and not (step.makes is not None and operation["checks_object"])
        take = partial(self._take_many_times if is_drawn else self._take, step)
        return partial(self._take_with_files, self._disk, step, take) if self._disk else take

    def plain_function(self, step: Step) -> Callable[..., Any] | None:
        """The function, if the step only passes it built-in data, and the program is loaded for good."""
        operation, member = self.operations[step.operation], self._members[step.operation]
        is_settled = self._is_loaded and not (self._has_statics or self._is_random or self._has_numpy or self._disk)
        is_plain = step.is_native and step.stdin is None and not step.disturbs and operation["draws"] == 1
        is_simple = self._is_simple[step.operation] and not self.has_receivers and is_plain_function(member)
        if is_settled and is_plain and is_simple:
            with suppress(NameError):
                return cast(Callable[..., Any], self.program.lookup(member["name"]))
        return None

    def _take(self, step: Step, encoded: bytes, lines: int) -> Record:
        index, receiver, is_native, stdin, _, _, _ = step
        meter, console = self._meter, self._console
        nodes: Sequence[Any] = ()
        arguments = watched = loads(encoded)
        try:
            if not self._is_loaded:
                self._load()
            if stdin is not None or console.is_used:
                console.open(stdin or ())
            meter.start(lines)
            if not is_native:
                maker = Maker(self.program, self.receivers.by_number)
                arguments, nodes = list(map(maker.make, arguments)), maker.nodes
                watched = list(map(self._stand_in, arguments))
                meter.start(lines)
            if receiver is not None and (receiver := self.receivers.by_number.get(receiver)) is None:
                raise Orphaned
        except BaseException as error:
            return Observed(self._unprepared(error))
        if self._is_random:
            seed_randomness(self._next_seed)
            self._next_seed += 1
        try:
            result = self._calls[index](receiver, arguments)
        except BaseException as error:
            return self.threw(step, arguments, watched, error)
        return self.returned(step, arguments, watched, result, receiver, nodes)

    def _take_with_files(self, disk: Disk, step: Step, take: Take, encoded: bytes, lines: int) -> Record:
        """An instance finds the files as its last call left them."""
        disk.mount(self._files_of_receivers.get(step.receiver, {}) if step.files is None else dict(step.files))
        record = take(encoded, lines)
        if step.makes is not None:
            self._files_of_receivers[step.makes] = disk.files
        try:
            changes = None if isinstance(record, Observed) and record.is_halted else disk.changes()
        except Halt as error:
            return Observed(self._unprepared(error))
        return Observed(self.observation(record) | {"written": of_files(changes)}) if changes else record

    def _take_many_times(self, step: Step, encoded: bytes, lines: int) -> Record:
        """For an operation that is random. It stops at a call that does not return."""
        count = self.operations[step.operation]["draws"]
        draws: list[Seen] = []
        while len(draws) < count and all(each["status"] == "RETURNED" for each in draws[-1:]):
            draws.append(self.observation(self._take(step, encoded, lines)))
        return Observed({**draws[0], "draws": draws} if draws[-1]["status"] == "RETURNED" else draws[-1])

    def threw(self, step: Step, arguments: Sequence[Any], watched: Sequence[Any], error: BaseException) -> Record:
        """`watched` are the arguments, with a stand-in for each that has one."""
        is_plain = type(error) in _PLAIN_ERRORS and not (step.disturbs or self._console.is_used)
        if is_plain and (snapshot := self._snapshot(watched)):
            return Threw(errors.Caught(error), snapshot, message_counts=self._message_counts)
        return Observed(self._observed(step, arguments, error=error))

    def returned(
        self,
        step: Step,
        arguments: Sequence[Any],
        watched: Sequence[Any],
        result: Any,
        receiver: Any = None,
        nodes: Sequence[Any] = (),
    ) -> Record:
        if self._is_simple[step.operation] and not step.disturbs:
            shown = result if type(result) in COMMON_RESULTS else self._stand_in(result)
            data = (shown, watched, self._transcript(step)) if self._console.is_used else (shown, watched)
            if snapshot := self._snapshot(data):
                if shown is not result and not issubclass(type(result), Enum):
                    self.receivers.keep(step.makes, [result])
                return snapshot
        return Observed(self._observed(step, arguments, result, receiver, nodes))

    def _stand_in(self, thing: Any) -> Any:
        """The snapshot of a member of an enum or of an instance, which no call can change. Or else the thing itself."""
        if issubclass(type(thing), Enum):
            return as_snapshot(of_enum(thing))
        if type(thing).__name__ in self._receiver_types:
            return as_snapshot(of_instance(self.receivers.numbers.get(id(thing))))
        return thing

    def _snapshot(self, data: Any) -> bytes | None:
        """None unless it is all built-in data, and all that there is to say of the call."""
        if self._meter.halt:
            return None
        try:
            snapshot = dumps(numpy_support.as_builtin(data) if self._has_numpy else data, WITHOUT_REFERENCES)
        except (ValueError, MemoryError, RecursionError):
            return None
        return snapshot if len(snapshot) < MOST_SNAPSHOT_BYTES else None

    def observation(self, record: Record, passed: bytes = b"") -> Seen:
        """Arguments that are still as `passed` need not be recorded, which saves most of the work."""
        if isinstance(record, Observed):
            return record.seen
        taker = self._snapshot_taker()

        def snapshot(data: Any) -> Value:
            return data[1] if is_snapshot(data) else taker.of(data)

        result, arguments, *printed = (None, loads(record.arguments)) if isinstance(record, Threw) else loads(record)
        try:
            is_untouched = passed and dumps(arguments, WITHOUT_REFERENCES) == passed
            seen: Seen = {"arguments_after": [AS_PASSED] if is_untouched else list(map(snapshot, arguments))}
            if isinstance(record, Threw):
                seen |= {"status": "THREW", "thrown": self.thrown(record.caught)}
            else:
                seen |= {"status": "RETURNED", "returned": snapshot(result)}
        except Halt:
            return halted("MEMORY")
        return _with_output(seen | {"bulk": taker.bulk}, *printed)

    def _snapshot_taker(self, step: Step | None = None) -> SnapshotTaker:
        members = self.operations[step.operation].get("checked_members") if step else None
        return SnapshotTaker(self._hooks, self._meter, self.receivers.numbers, members)

    def inputs_of(self, step: Step, encoded: bytes) -> tuple[list[Any], bool]:
        """Snapshots of a step's arguments, and whether the author's predicates accept them. Those may change it."""
        if not self._is_loaded:
            self._load()
        self._meter.start(_LINES_TO_LOAD)
        maker = Maker(self.program, self.receivers.by_number)
        arguments = loads(encoded) if step.is_native else list(map(maker.make, loads(encoded)))
        snapshots, hook = list(map(self._snapshot_taker(step).of, arguments)), self.operations[step.operation]["filter"]
        if hook is None:
            return snapshots, True
        if step.receiver is not None and step.receiver not in self.receivers.by_number:
            raise Orphaned
        receiver = None if step.receiver is None else self.receivers.by_number[step.receiver]
        return snapshots, hints.accepts(self.program, self._members[step.operation], hook["name"], receiver, arguments)

    def _load(self) -> None:
        self._meter.start(_LINES_TO_LOAD)
        self._console.open(())
        self.program.active[:] = [0] * len(self.program.active)
        if not self._is_script:
            if self._is_random:
                seed_randomness(0)
            self.program.load()
        self._is_loaded = True

    def _unprepared(self, error: BaseException) -> Seen:
        if isinstance(error, Orphaned):
            return {"status": "ORPHANED"}
        status = "REFUSED" if self._is_loaded else "THREW"
        return self._halt(error) or {"status": status, "thrown": errors.described(error, self.program.files)}

    def _halt(self, error: BaseException | None) -> Seen | None:
        """A halt leaves the program's variables half updated, which must not fail the next case."""
        reason = self._meter.halt
        if isinstance(error, RecursionError | MemoryError):
            reason = reason or ("DEPTH" if isinstance(error, RecursionError) else "MEMORY")
        if reason is None:
            return None
        self._is_loaded = False
        seen = halted(reason)
        if error:
            seen["thrown"] = {**errors.described(error, self.program.files), "message": None}
            error.__traceback__ = None  # Its frames hold what filled the memory.
        return seen

    def _observed(
        self,
        step: Step,
        arguments: Sequence[Any],
        result: Any = None,
        receiver: Any = None,
        nodes: Sequence[Any] = (),
        error: BaseException | None = None,
    ) -> Seen:
        seen: Seen = {"status": "RETURNED"}
        before, after = self._snapshot_taker(step), self._snapshot_taker(step)
        if self._is_script and isinstance(error, SystemExit):
            seen["exit_status"], error = error.code if type(error.code) is int else int(error.code is not None), None
        try:
            if error is None:
                seen["returned"] = self._result(step, result, receiver, nodes, after)
            if error is None and receiver is not None and "checked_members" in self.operations[step.operation]:
                seen["receiver"] = before.of(receiver)
        except BaseException as from_a_lazy_result:
            error = from_a_lazy_result
        try:
            if halt := self._halt(error):
                return halt
            seen["arguments_after"] = list(map(before.of, arguments))
            if error is not None:
                seen |= {"status": "THREW", "thrown": self.thrown(errors.Caught(error))}
                details = after.details(error)
                seen["returned"] = ("object", type(error).__name__, details) if details else None
        except BaseException as from_a_property:
            return self._unprepared(from_a_property) | {"status": "HALTED" if self._meter.halt else "THREW"}
        if error is None:
            self.receivers.keep(step.makes, after.instances)
        if step.disturbs:
            scribble_over((*arguments, result))
        seen["bulk"] = before.bulk + after.bulk
        return _with_output(seen, self._transcript(step)) if self._console.is_used else seen

    def thrown(self, caught: errors.Caught) -> dict[str, Any]:
        """What the description names is meant, whoever raised it. An assertion that it does not name is a promise."""
        thrown = caught.described(self.program.files)
        if thrown["type"] in self._hooks["described_exceptions"] or issubclass(caught.kind, AssertionError):
            thrown["deliberate"] = thrown["type"] in self._hooks["described_exceptions"]
        return thrown

    def _result(self, step: Step, result: Any, receiver: Any, nodes: Sequence[Any], taker: SnapshotTaker) -> Any:
        operation = self.operations[step.operation]
        if result is None:
            return NULL
        match operation["result"]:
            case "HASH":
                others = self.receivers.by_number.values()
                holds = all(other != receiver or hash(other) == result for other in others)
                return "words", self._hooks["hash_words"][holds], ()
            case "NESTED":
                first, inner = _skipped(result, 1), _skipped(iter(receiver), LAZY_ITEMS)
                return taker.of([first + _skipped(result, LAZY_ITEMS - 1), inner])
            case "OBJECT" if callable(result):
                taker.instances.append(result)
                return "instance", None, ()
        return taker.of_result(result, operation["identity"], nodes)

    def _transcript(self, step: Step) -> Transcript:
        if self._console.printed:
            self.printers.add(step.operation)
        return self._console.transcript()


def _skipped(iterator: Iterator[Any], most: int) -> int:
    return sum(1 for _ in islice(iterator, most))


def _with_output(seen: Seen, transcript: Transcript | None = None) -> Seen:
    if transcript is None:
        return seen
    stdout, stderr, turns, prompts = transcript
    return seen | {
        "bulk": seen["bulk"] + (len(stdout) + len(stderr)) // CHARACTERS_A_NODE,
        "stdout": _valid(stdout),
        "stderr": _valid(stderr),
        "turns": list(map(_valid, turns)),
        "prompts": list(map(_valid, prompts)),
    }


def _valid(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
