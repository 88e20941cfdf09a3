"""The cases that can be tried on one question."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from questioner.engine.execution.oracle import Oracle
from questioner.engine.execution.recording import Recording
from questioner.engine.inputs.driver import Driver
from questioner.engine.inputs.resolver import TypeResolver, classes_for
from questioner.engine.inputs.single_calls import Calls
from questioner.engine.programs import Programs
from questioner.model.domain import Domain, Ruling
from questioner.model.plan import Case
from questioner.model.question import Sample

T = TypeVar("T")

_MOST_CACHED = 64
_MOST_RECALLED_STEPS = 6000


class SearchSpace:
    """Where cases come from, which is the plan or a driver, and the oracle that judges them."""

    def __init__(self, programs: Programs) -> None:
        self.programs = programs
        self.question = programs.question
        self._cache: LRUCache[Hashable, Any] = LRUCache(_MOST_CACHED)
        self._recalled: LRUCache[Hashable, Recording] = LRUCache(_MOST_RECALLED_STEPS, _steps_in)
        self._kept: dict[Hashable, Any] = {}

    def revised(self, programs: Programs) -> "SearchSpace":
        """Keeps the oracle and the recording for as long as they hold."""
        space = SearchSpace(programs)
        question = space.question
        if question.interface is self.question.interface and question.domain.rulings is self.question.domain.rulings:
            space.oracle = self.oracle
            if question.plan is self.question.plan:
                space.plan = self.plan
        else:
            space.oracle = Oracle(question, programs.runtime, programs.control, programs.constants, self.oracle)
        return space

    def under(self, rulings: Iterable[Ruling]) -> "SearchSpace":
        question = self.question.model_copy(update={"domain": Domain(rulings=tuple(rulings))})
        return self.revised(self.programs.revised(question))

    @cached_property
    def oracle(self) -> Oracle:
        return Oracle(self.question, self.programs.runtime, self.programs.control, self.programs.constants)

    @cached_property
    def plan(self) -> Recording:
        return self.oracle.record(self.question.plan)

    def driver(self, seed: int) -> Driver:
        """Raises NoValueType or HookError."""
        interface, constants = self.question.interface, self.oracle.constants
        classes = classes_for(interface, self.programs.control.facts, self.programs.runtime.common.facts)
        reading = self.programs.reading.like(_lines_in(self.question.samples))
        resolver = TypeResolver(interface, classes, constants, reading, self.oracle.reference.count)
        mentioned = {node.name for node in self.programs.reference_tree.find("identifier")}
        calls = [
            Calls(index, operation, resolver, uses_arguments=not mentioned.isdisjoint(operation.parameter_names))
            for index, operation in enumerate(interface.operations)
        ]
        return Driver(interface, calls, constants, seed)

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is costly to make from the question alone, and that later submissions will want again."""
        if key not in self._cache:
            self._cache[key] = make()
        return cast(T, self._cache[key])

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """The same, for something that every submission wants."""
        if key not in self._kept:
            self._kept[key] = make()
        return cast(T, self._kept[key])

    def recalled(self, key: Hashable, record: Callable[[], Recording]) -> Recording:
        """The same, for small recordings. There are many, and students who make the same mistake need the same."""
        if (recording := self._recalled.get(key)) is None:
            recording = record()
            if _steps_in(recording) <= _MOST_RECALLED_STEPS:
                self._recalled[key] = recording
        return recording

    def draft(self, cases: Sequence[Case]) -> Recording:
        """Of cases that nothing has vetted yet."""
        return self.oracle.record(self.oracle.admitted(cases), "DRAFT")


def _lines_in(samples: Sequence[Sample]) -> Iterator[str]:
    """Those that are typed, and those of files."""
    for value in (value for sample in samples for value in sample.values):
        if value.kind == "stdin":
            yield from (line.text for line in value.items)
        elif value.kind == "files":
            yield from (line for file in value.items for line in file.items[1].text.splitlines())


def _steps_in(recording: Recording) -> int:
    return 1 + sum(len(case.steps) for case in recording.cases)
