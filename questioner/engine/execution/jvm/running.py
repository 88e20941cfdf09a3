"""Handles on what runs in the JVM. Everything but they crosses as JSON."""

import json
from collections.abc import Hashable, Sequence
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import LRUCache

from jvm_bridge.hosted import jvm
from questioner.engine.comparison.judge import Judge
from questioner.engine.execution.jvm.program import handle_of
from questioner.engine.execution.runtime import HookError, Program, Role, SuitePurpose, Tested, Trace
from questioner.model.data import Data, adapter_for
from questioner.model.observations import (
    Cost,
    Coverage,
    FeatureVerdict,
    IrregularStep,
    Observation,
    Progress,
    SuiteOutcome,
)
from questioner.model.plan import Binding, Case, Hooks, Member, Rationing, Request

T = TypeVar("T")

_JUDGED_BYTES = 8 << 20
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _Handle:
    def __init__(self, handle: Any) -> None:
        self.handle = handle


class JvmRun(_Handle):
    def take(self, request: Request) -> Progress:
        return _read(Progress, self.handle.run(request.model_dump_json()))

    def coverage(self) -> Coverage:
        return _read(Coverage, self.handle.coverage())

    def costs(self) -> list[Cost | None]:
        return _read(list[Cost | None], self.handle.costs())

    def work(self) -> list[int]:
        return _read(list[int], self.handle.work())

    def weigh(self, cases: Sequence[int]) -> int:
        return int(self.handle.weigh(list(cases)))

    def unload(self) -> None:
        self.handle.unload()


class _Judged(_Handle):
    def __init__(self, handle: Any, judge: Judge) -> None:
        super().__init__(handle)
        self.judge = judge


class JvmTrace(_Judged):
    def observations(self, cases: range) -> list[list[Observation]]:
        return _read(list[list[Observation]], self.handle.json(cases.start, cases.stop))

    def work(self) -> int:
        return int(self.handle.work())

    def irregular_steps(self) -> list[IrregularStep]:
        return _read(list[IrregularStep], self.handle.irregularSteps())

    def replay(self, program: Program, binding: Binding, role: Role = "GRADED") -> JvmRun:
        has_statics = program.facts.has_static_state
        own = self.judge._replace(texts=binding.texts)
        judge = jvm.function(lambda step: _judged(own, bytes(step)))
        return JvmRun(self.handle.replay(handle_of(program), binding.model_dump_json(), has_statics, role, judge))


class JvmReference(_Judged):
    @cached_property
    def branch_lines(self) -> list[int]:
        return _read(list[int], self.handle.branchLines())

    def record(self, cases: Sequence[Case], rationing: Rationing | None = None, random_seed: int = 0) -> JvmTrace:
        rationing_json = rationing.model_dump_json() if rationing else "null"
        return JvmTrace(self.handle.record(_encode(cases), rationing_json, random_seed), self.judge)

    def gather(self, parts: Sequence[tuple[Trace, int]]) -> JvmTrace:
        numbers = {trace: number for number, trace in enumerate(dict.fromkeys(trace for trace, _ in parts))}
        handles = [cast(JvmTrace, trace).handle for trace in numbers]
        picked = _encode([(numbers[trace], index) for trace, index in parts])
        return JvmTrace(self.handle.gather(handles, picked), self.judge)

    def count(self, generator: int) -> int:
        listing = jvm.read_json(self.handle.count(generator))
        if "fault" in listing:
            raise HookError(listing["fault"])
        return int(listing["count"])

    def check_features(self, hook: Member, language: str, solution: object, submission: object) -> FeatureVerdict:
        request = {"hook": hook.model_dump(), "language": language, "solution": solution, "submission": submission}
        return _read(FeatureVerdict, jvm.runtime_class("run.FeatureCheck").run(self.handle, json.dumps(request)))


class JvmSuite(_Handle):
    def __init__(self, handle: Any, common: Program) -> None:
        super().__init__(handle)
        self._common = common

    def run(self, program: Program) -> SuiteOutcome:
        return _read(SuiteOutcome, self.handle.run(handle_of(program), handle_of(self._common)))


class JvmAuthorSuite(_Handle):
    def __init__(self, handle: Any, tested: Tested) -> None:
        super().__init__(handle)
        testbed = cast(JvmReference, tested.reference).handle
        solution = handle_of(tested.program), tested.binding.model_dump_json()
        self._calls_of = partial(jvm.runtime_class("run.TestCalls"), testbed, *solution)

    def run(self, program: Program, binding: Binding, purpose: SuitePurpose) -> SuiteOutcome:
        calls = self._calls_of(handle_of(program), binding.model_dump_json(), purpose == "RECORD")
        return _read(SuiteOutcome, self.handle.run(calls, purpose == "FIRST"))


class _UnclearStep(Data):
    operation: int
    magnitude: float
    involves_kotlin: bool
    expected: Observation
    actual: Observation


class _Judgement(NamedTuple):
    difference: str | None
    hooks: Hooks
    """It is kept so that nothing else gets its id."""
    size: int


_judgements: LRUCache[Hashable, _Judgement] = LRUCache(_JUDGED_BYTES, attrgetter("size"))


def _judged(judge: Judge, unclear: bytes) -> str | None:
    """The JVM calls this for each step that exact equality does not settle. Many students print the same."""
    key = id(judge.hooks), judge.texts, unclear
    if (known := _judgements.get(key)) is None:
        step = _read(_UnclearStep, unclear)
        found = judge.compare(
            step.operation, step.magnitude, step.expected, step.actual, involves_kotlin=step.involves_kotlin
        )
        known = _Judgement(found and _encode(found._asdict()), judge.hooks, len(unclear))
        if known.size <= _JUDGED_BYTES:
            _judgements[key] = known
    return known.difference


def _read(kind: type[T], answer: Any) -> T:
    return cast(T, adapter_for(cast(Any, kind)).validate_json(bytes(answer)))
