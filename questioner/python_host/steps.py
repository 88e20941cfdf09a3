"""Takes the steps of a plan on one program, one at a time."""

import marshal
import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from questioner.python_host import errors, hints, wire
from questioner.python_host.loading import Program
from questioner.python_host.making import Maker, Orphaned
from questioner.python_host.meter import Halt
from questioner.python_host.operations import SCRIPT, call_for, scribble_over
from questioner.python_host.picturing import CHARACTERS_A_NODE, NULL, Picturer

Seen = dict[str, Any]
"""As the fields of an Observation."""

_LINES_TO_LOAD = 5_000_000
_MOST_SNAPSHOT_BYTES = 1 << 20
_WITHOUT_REFERENCES = 2
"""In this version of marshal's format, equal objects of the same types always give the same bytes."""


class Step(NamedTuple):
    """As it crosses: a plain list."""

    operation: int
    receiver: int | None
    arguments: list[Any]
    is_native: bool
    """The arguments are JSON's own numbers, strings and lists, and not values."""
    stdin: list[str] | None
    makes: int | None
    disturbs: bool


class Stepper:
    """Each step leaves a digest, which is equal for two programs only if they did just the same, and a record.

    Most results are built-in data, whose record is their marshalled bytes. Only if someone asks are those pictured.
    """

    def __init__(self, program: Program, setup: Mapping[str, Any]) -> None:
        self.program = program
        self._meter, self._console = program.meter, program.console
        self._hooks = setup["hooks"]
        self._members = setup["binding"]["operations"]
        self._operations = self._hooks["operations"]
        self._calls = [
            call_for(program, member, is_on_argument=operation["is_on_argument"])
            for member, operation in zip(self._members, self._operations, strict=True)
        ]
        self._is_script = self._members[0]["name"] == SCRIPT
        self._has_statics: bool = setup["has_statics"]
        self._is_random: bool = setup["is_random"]
        self._is_simple = [each["result"] == "VALUE" and each["draws"] == 1 for each in self._operations]
        self._receivers: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self.has_receivers = bool(self._hooks["receiver_types"]) or any(
            each["result"] == "OBJECT" for each in self._operations
        )
        self.is_loaded = False
        self.seed = 0

    def begin(self, *, fresh: bool) -> None:
        """Starts a case."""
        if self._receivers:
            self._receivers, self._numbers = {}, {}
        if fresh and self._has_statics:
            self.is_loaded = False

    def take(self, step: Sequence[Any], lines: int) -> tuple[int, Seen | bytes]:
        index, receiver, arguments, is_native, stdin, _, disturbs = step
        meter, console = self._meter, self._console
        nodes: Sequence[Any] = ()
        try:
            if not self.is_loaded:
                self._load()
            if stdin is not None or console.printed or console.turns:
                console.open(stdin or ())
            meter.start(lines)
            if not is_native:
                maker = Maker(self.program, self._receivers)
                arguments, nodes = [maker.make(each) for each in arguments], maker.nodes
                meter.start(lines)
            if receiver is not None and (receiver := self._receivers.get(receiver)) is None:
                raise Orphaned
        except BaseException as error:
            return _with_digest(self._unprepared(error))
        if self._is_random:
            random.seed(self.seed)
            self.seed += 1
        try:
            result = self._calls[index](receiver, arguments)
        except BaseException as error:
            return _with_digest(self._pictured(Step(*step), arguments, error=error))
        if self._is_simple[index] and not (console.printed or console.turns or meter.halt or disturbs):
            try:
                snapshot = marshal.dumps((result, arguments), _WITHOUT_REFERENCES)
            except (ValueError, MemoryError):  # It is not all built-in data.
                pass
            else:
                if len(snapshot) < _MOST_SNAPSHOT_BYTES:
                    return hash(snapshot), snapshot
        return _with_digest(self._pictured(Step(*step), arguments, result, receiver, nodes))

    def observation(self, record: Seen | bytes) -> Seen:
        if isinstance(record, dict):
            return record
        result, arguments = marshal.loads(record)
        picturer = self.picturer()
        try:
            after, returned = list(map(picturer.of, arguments)), picturer.of_result(result, "IGNORED", ())
        except Halt:
            return halted("MEMORY")
        return {"status": "RETURNED", "returned": returned, "arguments_after": after, "bulk": picturer.bulk}

    def picturer(self) -> Picturer:
        return Picturer(self._hooks, self._meter, self._numbers)

    def inputs_of(self, step: Step) -> tuple[list[Any], bool]:
        """Pictures of a step's arguments, and whether the author's predicates accept them."""
        if not self.is_loaded:
            self._load()
        self._meter.start(_LINES_TO_LOAD)
        maker = Maker(self.program, self._receivers)
        arguments = step.arguments if step.is_native else [maker.make(each) for each in step.arguments]
        pictures, hook = list(map(self.picturer().of, arguments)), self._operations[step.operation]["filter"]
        if hook is None:
            return pictures, True
        copies = marshal.loads(marshal.dumps(arguments)) if step.is_native else arguments
        return pictures, hints.accepts(self.program, self._members[step.operation], hook["name"], copies)

    def _load(self) -> None:
        self._meter.start(_LINES_TO_LOAD)
        self._console.open(())
        self.program.active[:] = [0] * len(self.program.active)
        if not self._is_script:
            if self._is_random:
                random.seed(0)
            self.program.load()
        self.is_loaded = True

    def _unprepared(self, error: BaseException) -> Seen:
        if isinstance(error, Orphaned):
            return {"status": "ORPHANED"}
        status = "REFUSED" if self.is_loaded else "THREW"
        return self._halt(error) or {"status": status, "thrown": errors.described(error, self.program.files)}

    def _halt(self, error: BaseException | None) -> Seen | None:
        """A halt leaves the program's variables half updated, which must not fail the next case."""
        reason = self._meter.halt
        if isinstance(error, RecursionError | MemoryError):
            reason = reason or ("DEPTH" if isinstance(error, RecursionError) else "MEMORY")
        if reason is None:
            return None
        self.is_loaded = False
        seen = halted(reason)
        if error:
            seen["thrown"] = {**errors.described(error, self.program.files), "message": None}
            error.__traceback__ = None  # Its frames hold what filled the memory.
        return seen

    def _pictured(
        self,
        step: Step,
        arguments: Sequence[Any],
        result: Any = None,
        receiver: Any = None,
        nodes: Sequence[Any] = (),
        error: BaseException | None = None,
    ) -> Seen:
        seen: Seen = {"status": "RETURNED"}
        before, after = self.picturer(), self.picturer()
        if self._is_script and isinstance(error, SystemExit):
            seen["exit_status"], error = error.code if type(error.code) is int else int(error.code is not None), None
        try:
            if error is None:
                seen["returned"] = self._result(step, result, receiver, nodes, after)
        except BaseException as from_a_lazy_result:
            error = from_a_lazy_result
        try:
            if halt := self._halt(error):
                return halt
            seen["arguments_after"] = list(map(before.of, arguments))
            if error is not None:
                seen |= {"status": "THREW", "thrown": self._thrown(error)}
                details = after.details(error)
                seen["returned"] = ("object", type(error).__name__, details) if details else None
        except BaseException as from_a_property:
            return self._unprepared(from_a_property) | {"status": "HALTED" if self._meter.halt else "THREW"}
        if error is None and step.makes is not None and after.instances:
            made = self._receivers[step.makes] = after.instances[step.makes % len(after.instances)]
            self._numbers.setdefault(id(made), step.makes)
        if step.disturbs:
            scribble_over((*arguments, result))
        seen["bulk"] = before.bulk + after.bulk + self._console.printed // CHARACTERS_A_NODE
        return seen | self._output()

    def _thrown(self, error: BaseException) -> dict[str, Any]:
        """What the description names is meant, whoever raised it. An assertion that it does not name is a promise."""
        thrown = errors.described(error, self.program.files)
        if thrown["type"] in self._hooks["described_exceptions"] or isinstance(error, AssertionError):
            thrown["deliberate"] = thrown["type"] in self._hooks["described_exceptions"]
        return thrown

    def _result(self, step: Step, result: Any, receiver: Any, nodes: Sequence[Any], picturer: Picturer) -> Any:
        operation = self._operations[step.operation]
        if result is None:
            return NULL
        match operation["result"]:
            case "HASH":
                holds = all(other != receiver or hash(other) == result for other in self._receivers.values())
                return "words", f"{'the same number' if holds else 'different numbers'} for equal objects", ()
            case "OBJECT" if callable(result):
                picturer.instances.append(result)
                return "instance", None, ()
        return picturer.of_result(result, operation["identity"], nodes)

    def _output(self) -> Seen:
        console = self._console
        if not (console.printed or console.turns):
            return {}
        stdout, stderr = (_valid("".join(each.parts)) for each in (console.stdout, console.stderr))
        turns, prompts = (list(map(_valid, each)) for each in (console.turns, console.prompts))
        return {"stdout": stdout, "stderr": stderr, "turns": turns, "prompts": prompts}


def halted(reason: str) -> Seen:
    return {"status": "HALTED", "halt": reason}


def _with_digest(seen: Seen) -> tuple[int, Seen]:
    """Where an exception came from is no part of it."""
    thrown = seen.get("thrown")
    return hash(wire.as_json({**seen, "thrown": thrown and (thrown["type"], thrown["message"])})), seen


def _valid(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
