"""Finds the part that is at fault for a failure, which need not be the one whose call shows it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from questioner.engine.execution.replay import DIFFERED, Runnable
from questioner.engine.grading.attempt import Attempt, ShownFailure
from questioner.engine.grading.hints.evidence import Evidence
from questioner.engine.grading.hints.hinting import repairs
from questioner.engine.grading.parts.code import Code
from questioner.engine.grading.parts.members import PartShape, implementations
from questioner.engine.languages.notation import simple_name
from questioner.engine.languages.submission import Place
from questioner.model.plan import Case, Step
from questioner.model.shapes import CONSTRUCTOR


class Blame(NamedTuple):
    part: PartShape
    is_proven: bool = False
    """One edit of that part alone makes the submission right."""
    mended: Runnable | None = None
    """The submission after an edit of that part which cures this failure, though not every one."""


class Inquiry:
    """The failure has been shrunk, so each of its calls is needed."""

    def __init__(self, attempt: Attempt, failure: ShownFailure, code: Code, shown: Collection[int]) -> None:
        """`shown` are the operations that have been seen to work, and that are not yet known to be wrong."""
        self._attempt, self._failure, self._code, self._shown = attempt, failure, code, shown
        self._interface = attempt.question.interface
        *self._before, self._last = failure.trial.case.steps

    def blame(self, is_right_without: Callable[[PartShape], bool], *, is_first: bool) -> Blame | None:
        """A part that could be the only wrong one comes before any that could not.

        Only for the first failure of a whole submission is there the evidence that hints have.
        """
        suspects = self._suspects()
        if len(suspects) < 2:
            return Blame(suspects[0]) if suspects else None
        enough = [each for each in suspects if each in self._code.run_by_constructors or is_right_without(each)]
        enough = [each for each in enough if not self._is_cleared_by_a_caller(each, enough)]
        likeliest = self._likeliest(suspects, enough, is_first=is_first)
        is_clear = [each for each in enough if each.method != CONSTRUCTOR] == [likeliest] and not self._is_new
        if is_clear or not (is_first and self._evidence.failing):
            return Blame(likeliest)
        return self._by_repair(likeliest, enough) or Blame(self._or_what_it_calls(likeliest, enough))

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self._attempt, self._failure)

    @property
    def _is_new(self) -> bool:
        """Whether the failing call is the first on its objects."""
        return all(self._interface.is_maker(self._interface.operations[each.operation]) for each in self._before)

    def _is_cleared_by_a_caller(self, part: PartShape, enough: Collection[PartShape]) -> bool:
        """All is well without that caller, so the part's own tests pass."""
        if any(part in self._parts_in(step) for step in self._failure.trial.case.steps):
            return False
        return any(part in self._code.called_by(each) for each in enough if each not in self._code.run_by_constructors)

    def _or_what_it_calls(self, part: PartShape, enough: Collection[PartShape]) -> PartShape:
        """A constructor cannot be left out of the tests, so the lines that failing ones run must decide."""
        called = [each for each in self._code.called_by(part) if each in enough and part.method == CONSTRUCTOR]
        return max([part, *called], key=self._suspicion) if called else part

    def _suspicion(self, part: PartShape) -> float:
        spectrum, assembly = self._evidence.spectrum, self._attempt.assembly
        places = ((line, assembly.place(line.file, line.line)) for line in spectrum.failing[0])
        own = (line for line, place in places if place and self._code.is_written_on(part, place))
        return max(map(spectrum.suspicion, own), default=0)

    def _suspects(self) -> list[PartShape]:
        """The latest first, and each before those that it calls."""
        steps = self._failure.trial.case.steps
        called = [part for step in reversed(steps) for part in self._parts_in(step)]
        made = (each for step in steps for each in step.values() if each.kind == "constructed")
        called += self._code.constructors_of({simple_name(each.text) for each in made})
        return list(dict.fromkeys([*called, *(each for part in called for each in self._code.called_by(part))]))

    def _parts_in(self, step: Step) -> list[PartShape]:
        """Of an overridden method, the one that is nearest to the object's class, if that is known."""
        interface, operations = self._interface, self._interface.operations
        parts = implementations(interface, operations[step.operation])
        makers = (each for each in self._before if each.makes is not None and each.makes == step.receiver)
        for made in filter(None, (interface.made_by(operations[each.operation]) for each in makers)):
            for class_name in map(simple_name, (made.type.name, *made.supertypes)):
                if own := [each for each in parts if each.class_name == class_name]:
                    return own
        return parts

    def _by_repair(self, likeliest: PartShape, enough: Sequence[PartShape]) -> Blame | None:
        suspects = list(dict.fromkeys([likeliest, *enough]))

        @cache
        def rank(place: Place) -> int | None:
            return next((at for at, each in enumerate(suspects) if each in self._code.owners_of(place)), None)

        for place, rest in repairs(self._attempt, self._evidence, rank):
            if rest is None or rank(place) == 0:  # An edit anywhere may cure a few cases by chance.
                return Blame(suspects[rank(place) or 0], is_proven=rest is None, mended=rest)
        return None

    def _likeliest(self, suspects: Sequence[PartShape], enough: Sequence[PartShape], *, is_first: bool) -> PartShape:
        """`enough` are those that could explain every failure."""
        if is_first and (careless := [each for each in enough if self._code.ignores_a_parameter(each)]):
            return careless[0]
        shows_it, constructors = suspects[0], [each for each in suspects if each.method == CONSTRUCTOR]
        if constructors and (self._code.reads_an_unset_field(shows_it) or self._mixes_up_objects(shows_it)):
            return constructors[0]
        earlier = [part for step in self._before[-1:] for part in self._parts_in(step)]
        choice = earlier[0] if earlier and self._is_an_earlier_fault(shows_it, earlier[0], enough) else shows_it
        if choice in enough or self._code.is_a_stub(choice):
            return choice
        methods = [each for each in enough if each not in self._code.run_by_constructors]
        if self._last.operation in self._shown and self._code.only_reads_a_field(shows_it):
            methods = [each for each in methods if each != shows_it]  # It may be enough only as the one way to look.
        return (methods or (enough if self._wrong_from_the_start else []) or [choice])[0]

    def _mixes_up_objects(self, part: PartShape) -> bool:
        """The failure needs two objects, and the part uses a field that they share though they should share none."""
        operations = self._interface.operations
        made = sum(self._interface.is_maker(operations[each.operation]) for each in self._before)
        return made > 1 and not self._interface.has_static_state and self._code.uses_a_shared_field(part)

    def _is_an_earlier_fault(self, last: PartShape, previous: PartShape, enough: Collection[PartShape]) -> bool:
        step, is_opening = self._before[-1], previous.method == CONSTRUCTOR
        if self._failure.mismatch.aspect == "HALT" or self._code.is_a_stub(last):
            return False
        if step.disturbs or self._failure.trial.seen[-2].thrown:  # A call that is refused should change nothing.
            return True
        if not self._last.arguments and self._code.only_reads_a_field(last):
            if self._failure.mismatch.expected.thrown:  # Then it should do more.
                return False
            return self._last.operation in self._shown or not is_opening or last not in enough
        helpers = set(self._code.called_by(last))  # One that it calls is no independent witness.
        observers = [at for at in self._observers(self._shown) if helpers.isdisjoint(self._parts_in(Step(at)))]
        if self._is_seen_by(observers, self._before):
            return self._last.operation in self._shown or last not in enough
        views = (part for at in observers for part in implementations(self._interface, self._interface.operations[at]))
        if last in enough and any(self._code.fields_of(last) <= self._code.fields_of(each) for each in views):
            return False  # Another method looks at the same state, and finds it right.
        # One with branches may be wrong only on a path that the earlier call leads it to.
        return not is_opening and previous in enough and not self._code.has_branches(last)

    @cached_property
    def _wrong_from_the_start(self) -> list[PartShape]:
        """The plain views of a field that are wrong on a new object. Two wrong formulas would only look the same."""
        operations = self._interface.operations
        made = [each for each in self._before if self._interface.is_maker(operations[each.operation])]
        observers = self._observers(range(len(operations)))
        parts = ((at, part) for at in observers for part in implementations(self._interface, operations[at]))
        return [part for at, part in parts if self._code.only_reads_a_field(part) and self._is_seen_by([at], made)]

    def witnesses(self) -> list[PartShape]:
        """Of a fault in making an object, the parts that show it most directly."""
        return self._wrong_from_the_start or self._parts_in(self._last)

    def _observers(self, among: Collection[int]) -> list[int]:
        """The last call's aside, and any stub."""
        operations, last = self._interface.operations, self._last.operation
        alike = [at for at in among if at != last and operations[at].owner == operations[last].owner]
        return [
            at
            for at in alike
            if operations[at].is_observer and self._attempt.runnable.binding.operations[at]
            if not any(map(self._code.is_a_stub, implementations(self._interface, operations[at])))
        ]

    def _is_seen_by(self, observers: Sequence[int], steps: Sequence[Step]) -> bool:
        if not observers or self._last.receiver is None:
            return False
        cases = [Case((*steps, Step(each, self._last.receiver)), fresh=True) for each in observers]
        recording = self._attempt.space.oracle.record(cases, "PROBE")
        return DIFFERED in self._attempt.runnable.replay(recording, "PROBE").outcomes
