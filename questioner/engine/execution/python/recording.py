"""The reference, and what it did on some cases."""

import json
import marshal
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, count
from typing import Any, cast

from questioner.engine.comparison.judge import Judge
from questioner.engine.execution.python.batches import Expected, Recorded
from questioner.engine.execution.python.checked_members import members_read_by
from questioner.engine.execution.python.encoding import EncodedStep, encoded
from questioner.engine.execution.python.fatal_steps import FatalSteps
from questioner.engine.execution.python.program import PythonProgram
from questioner.engine.execution.python.running import PythonRun
from questioner.engine.execution.python.zygote import Unresponsive
from questioner.engine.execution.runtime import HASH_WORDS, HookError, Program, Role, Trace
from questioner.model.observations import FeatureVerdict, IrregularStep, Observation, Thrown
from questioner.model.plan import Binding, Case, Hooks, Limits, Member, Rationing, Step
from questioner.model.values import Value
from questioner.python_host import wire

_MOST_FATAL_STEPS = 8
_FATAL_STEPS_BEFORE_SKIPPING = 2
_RECORDINGS = count()
_RANDOM = frozenset(("random", "statistics", "numpy.random"))


class AuthorsCodeFailed(HookError):
    def __init__(self, thrown: Thrown) -> None:
        super().__init__(": ".join(filter(None, [thrown.type, thrown.message])))
        self.thrown = thrown


def ask_the_author(control: PythonProgram, task: str, items: Sequence[Any]) -> list[Any]:
    """Has the control file do one thing to each item. Raises AuthorsCodeFailed."""
    try:
        answer = json.loads(control.ask("GRADED", {"do": task, "items": items}).receive())
    except Unresponsive:
        control.close()
        raise AuthorsCodeFailed(Thrown(type="TimeoutError", message="it did not finish")) from None
    if "thrown" in answer:
        raise AuthorsCodeFailed(Thrown(**answer["thrown"]))
    return list(answer["results"])


class PythonReference:
    def __init__(self, control: PythonProgram, binding: Binding, hooks: Hooks, limits: Limits) -> None:
        self._control = control
        self._binding = binding
        self.hooks = hooks
        self.limits = limits
        self.judge = Judge(hooks, "python")
        self._setups: dict[tuple[bool, bool], bytes] = {}

    @property
    def branch_lines(self) -> list[int]:
        return [site.line for site in self._control.compiled("GRADED").layout.sites]

    def setup_for(self, program: PythonProgram) -> bytes:
        has_statics = program.facts.has_static_state or self.hooks.common_has_statics
        is_random = not _RANDOM.isdisjoint(program.imports)
        if (has_statics, is_random) not in self._setups:
            shared = {"hooks": self._hooks_for_the_host, "binding": self._binding.model_dump(mode="json")}
            own = {"has_statics": has_statics, "is_random": is_random}
            self._setups[has_statics, is_random] = wire.as_json(shared | own)
        return self._setups[has_statics, is_random]

    @cached_property
    def _hooks_for_the_host(self) -> dict[str, Any]:
        hooks = self.hooks.model_dump(mode="json", exclude={"generators"})
        hooks["hash_words"] = HASH_WORDS
        if checked := [each for each in hooks["operations"] if each["checks_own_types"]]:
            *_, control = self._control.trees().values()
            for operation in checked:
                operation["checked_members"] = members_read_by(operation["check"]["name"], control, self._binding)
        return hooks

    def record(self, cases: Sequence[Case], rationing: Rationing | None = None, random_seed: int = 0) -> "PythonTrace":
        steps = [[encoded(step, self.hooks.generators) for step in _as_taken(case)] for case in cases]
        pairs = zip(cases, steps, strict=True)
        plan = [(case.size, case.fresh, own, any(step.authored for step in case.steps)) for case, own in pairs]
        bulk, setup = marshal.dumps(plan), self.setup_for(self._control)
        fatal = FatalSteps()
        request = {
            "do": "record",
            "seed": random_seed,
            "cpu_seconds": self.limits.cpu_millis / 1000,
            "budget": self.limits.reference.model_dump(),
            "rationing": rationing and rationing.model_dump(),
            "fatal": fatal,
        }
        while True:
            try:
                process = self._control.ask("GRADED", {**request, "run": next(_RECORDINGS)}, bulk, setup)
                summary, documents = json.loads(process.receive()), process.receive().split(b"\n")
                break
            except Unresponsive:
                self._note_fatal_step(fatal, cases)
        rows = zip(steps, summary, documents, strict=False)
        expected = [Expected(own, document, *totals) for own, totals, document in rows]
        for case, each in zip(cases, expected, strict=True):
            if any(step.stdin for step in case.steps):
                each.steps = self._with_what_was_read(case, each.observed)
        return PythonTrace(self, Recorded(cases, expected, self.judge, self._checked, self.limits))

    def gather(self, parts: Sequence[tuple[Trace, int]]) -> "PythonTrace":
        sources = [(cast(PythonTrace, trace).recorded, index) for trace, index in parts]
        cases, expected = [each.cases[at] for each, at in sources], [each.expected[at] for each, at in sources]
        return PythonTrace(self, Recorded(cases, expected, self.judge, self._checked, self.limits))

    def _with_what_was_read(self, case: Case, observations: Sequence[Observation]) -> list[EncodedStep]:
        """Lines that the solution never gets to could be anything, and would trip a program that reads them all."""
        pairs = zip(_as_taken(case), observations, strict=False)
        return [encoded(step._replace(stdin=seen.stdin or step.stdin), self.hooks.generators) for step, seen in pairs]

    def _note_fatal_step(self, fatal: FatalSteps, cases: Sequence[Case]) -> None:
        """Each costs the whole backstop, so after a few the large cases that are left are given up."""
        ending = self._control.ending()
        fatal.note(ending, most=len(cases) + _MOST_FATAL_STEPS)
        if len(fatal) >= _FATAL_STEPS_BEFORE_SKIPPING:
            starts = [0, *accumulate(len(case.steps) for case in cases)]
            sizes = (cases[bisect_right(starts, int(at)) - 1].size for at in fatal)
            is_hopeless = sum(size == "PLAIN" for size in sizes) >= _MOST_FATAL_STEPS
            later = range(bisect_right(starts, ending.position), len(cases))
            fatal |= {str(starts[at]): "TIME" for at in later if is_hopeless or cases[at].size != "PLAIN"}

    def count(self, generator: int) -> int:
        return len(self.hooks.generators[generator].values)

    def check_features(self, hook: Member, language: str, solution: object, submission: object) -> FeatureVerdict:
        raise NotImplementedError("A Python question has no such hook.")

    def _checked(self, name: str, calls: Sequence[Sequence[Value]]) -> list[bool]:
        try:
            return ask_the_author(self._control, "check", [(name, values) for values in calls])
        except AuthorsCodeFailed:  # It ran away on this answer.
            return [False] * len(calls)


def _as_taken(case: Case) -> Sequence[Step]:
    """An object that no later step can use is not kept. Only then is a random constructor called many times."""
    return (
        [case.steps[0]._replace(makes=None)] if len(case.steps) == 1 and case.steps[0].makes is not None else case.steps
    )


class PythonTrace:
    def __init__(self, reference: PythonReference, recorded: Recorded) -> None:
        self._reference = reference
        self.recorded = recorded

    def observations(self, cases: range) -> list[list[Observation]]:
        return list(map(self.recorded.observed, cases))

    def work(self) -> int:
        return sum(each.most_ticks for each in self.recorded.expected)

    def irregular_steps(self) -> list[IrregularStep]:
        cases = enumerate(self.recorded.expected)
        steps = ((at, step, each.observed[step]) for at, each in cases for step in each.irregular)
        return [
            IrregularStep(case_index=at, step_index=step, seen=seen)
            for at, step, seen in steps
            if not (seen.status == "THREW" and seen.thrown and seen.thrown.deliberate)
        ]

    def replay(self, program: Program, binding: Binding, role: Role = "GRADED") -> PythonRun:
        """Every Python program keeps an operation in the same place, so its binding adds only its texts."""
        assert isinstance(program, PythonProgram)
        recorded = replace(self.recorded, judge=self.recorded.judge._replace(texts=binding.texts))
        return PythonRun(program, role, self._reference.setup_for(program), recorded)
