"""Proves that a mutant does what the reference does, on every input and from every state.

Loop heads cut each changed method into loop-free stretches. If both versions of every stretch lead from one state to
the same place in the same state, then by induction the methods are the same. Where that fails, it is tried again
with one turn of the next loop added, and under simple facts about each loop that the reference is proved to keep.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import compress, permutations
from typing import NamedTuple

import z3

from questioner.engine.domain.fitting import Constraints
from questioner.engine.execution.bytecode import Method
from questioner.engine.execution.runtime import Program, Runtime
from questioner.engine.search.symbolic.assumptions import at_entry
from questioner.engine.search.symbolic.machine import Machine, any_arguments, entered
from questioner.engine.search.symbolic.model import Classes, Model
from questioner.engine.search.symbolic.paths import Ending, Frame, Local, Unsupported, can_differ, live_locals
from questioner.engine.search.symbolic.terms import Term, length, solve
from questioner.model.plan import Member
from questioner.model.shapes import Modifier

_EFFORT = 3_000_000
_MOST_QUANTITIES = 8
_ENTRY = "entry"
_OBSTACLES = {
    "sat": "they differ in some state, which may be one that no input leads to",
    "unknown": "the arithmetic is too hard",
}

Invariant = Callable[[Frame], Term]


class Proof(NamedTuple):
    is_proved: bool
    reason: str


class Prover:
    def __init__(self, reference: Program, runtime: Runtime, domain: Sequence[tuple[Member, Constraints]] = ()) -> None:
        """`domain` has the constraints on the arguments of each method that the tests call."""
        self._domain = {(member.name, member.descriptor): each for member, each in domain if not member.omitted}
        self._classes = reference.bytecode
        self._is_thorough = True
        self._has_other_code = bool(runtime.environment.libraries or runtime.environment.common)
        self._invariants: dict[tuple[str, str, str], dict[str, list[Invariant]]] = {}

    def prove(self, mutant: Program, *, is_thorough: bool = True) -> Proof:
        """A thorough proof works harder, and looks for facts about loops."""
        self._is_thorough = is_thorough
        ours, theirs = self._classes, mutant.bytecode
        model = Model([ours, theirs], has_other_code=self._has_other_code)
        try:
            if _outline(ours) != _outline(theirs) or model.has_aliased_fields:
                raise Unsupported("the two do not declare the same members")
            for owner, compiled in ours.items():
                for key, method in compiled.methods.items():
                    if method != theirs[owner].methods[key]:
                        self._require_same(method, theirs, model)
        except Unsupported as obstacle:
            return Proof(False, f"Z3 could not prove them the same: {obstacle}.")
        return Proof(True, "Z3 proved that it does the same on every input that is tested.")

    def _require_same(self, method: Method, theirs: Classes, model: Model) -> None:
        """A private helper may differ in itself, if none of its callers can tell."""
        try:
            self._compare(method, theirs, model)
        except Unsupported:
            callers = self._callers(method) if method.has(Modifier.PRIVATE) and not method.loop_heads else []
            callee = f"{method.owner}.{method.name}{method.descriptor}"
            if not callers or any(callee in self._compare(caller, theirs, model) for caller in callers):
                raise

    def _callers(self, helper: Method) -> list[Method]:
        """None at all if a lambda or a method reference may call it too."""
        methods = [method for compiled in self._classes.values() for method in compiled.methods.values()]
        uses = [(method, step) for method in methods for step in method.code if step[0].startswith("INVOKE")]
        if helper.name.startswith("<") or any(helper.name in step[1] for _, step in uses if step[0] == "INVOKEDYNAMIC"):
            return []
        callers = (method for method, step in uses if step[2:] == [helper.name, helper.descriptor])
        return list({id(method): method for method in callers}.values())

    def _compare(self, ours: Method, classes: Classes, model: Model) -> set[str]:
        """Returns the calls that it did not follow. Raises Unsupported."""
        theirs = classes[ours.owner].methods[ours.name + ours.descriptor]
        if len(ours.loop_heads) != len(theirs.loop_heads):
            raise Unsupported("the two have different loops")
        machines = [Machine(each, model, is_exact=True) for each in (self._classes, classes)]
        our_live, their_live = _live_at_loops(ours), _live_at_loops(theirs)
        live = {loop: sorted({*our_live[loop], *their_live[loop]}) for loop in our_live}

        effort = _EFFORT if self._is_thorough else _EFFORT // 10

        def differ(start: str, assumed: Sequence[Term], *, peels: bool) -> str:
            pair = zip(machines, (ours, theirs), strict=True)
            endings = [machine.run(_start(method, start), peels=peels) for machine, method in pair]
            facts = [fact for machine in machines for fact in machine.facts]
            return solve([can_differ(endings[0], endings[1], live), *facts, *assumed], effort)[0]

        for start in (_ENTRY, *live):
            given = self._assumed_of(ours) if start == _ENTRY else []
            verdict = differ(start, given, peels=False)
            if verdict == "sat" and live:  # A start value may matter only until the first time round.
                with suppress(Unsupported):
                    verdict = differ(start, given, peels=True)
            if verdict == "sat" and start != _ENTRY and self._is_thorough:
                verdict = differ(start, [holds(Frame(ours)) for holds in self._kept_by(ours)[start]], peels=False)
            if verdict != "unsat":
                raise Unsupported(_OBSTACLES[verdict])
        return machines[0].opaque_calls | machines[1].opaque_calls

    def _assumed_of(self, method: Method) -> list[Term]:
        """Nothing, if the program may call the method itself, with any arguments at all."""
        constraints = self._domain.get((method.name, method.descriptor))
        code = (step for compiled in self._classes.values() for each in compiled.methods.values() for step in each.code)
        is_called = any(step[0].startswith("INVOKE") and method.name in f"{step[1:]}" for step in code)
        if constraints is None or is_called or self._has_other_code:
            return []
        return list(at_entry(constraints, any_arguments(method)[not method.has(Modifier.STATIC) :]))

    def _kept_by(self, method: Method) -> dict[str, list[Invariant]]:
        key = method.owner, method.name, method.descriptor
        if key not in self._invariants:
            machine = Machine(self._classes, Model([self._classes], has_other_code=self._has_other_code), is_exact=True)
            stretches = {start: machine.run(_start(method, start)) for start in (_ENTRY, *_live_at_loops(method))}
            self._invariants[key] = _invariants(method, stretches, machine.facts)
        return self._invariants[key]


def _outline(classes: Classes) -> object:
    return {
        name: (each.parents, each.fields, {key: method.modifiers for key, method in each.methods.items()})
        for name, each in classes.items()
    }


def _start(method: Method, name: str) -> Frame:
    if name == _ENTRY:
        return entered(method, any_arguments(method))
    return Frame(method, method.loop_heads[int(name.removeprefix("loop "))])


def _live_at_loops(method: Method) -> dict[str, list[Local]]:
    live = live_locals(method)
    return {f"loop {index}": sorted(live[at]) for index, at in enumerate(method.loop_heads)}


def _invariants(method: Method, stretches: dict[str, list[Ending]], facts: list[Term]) -> dict[str, list[Invariant]]:
    """Starts from every guess, and drops those that some stretch breaks until the rest hold each other up."""
    kept = {_ENTRY: [], **{loop: list(_guesses(live)) for loop, live in _live_at_loops(method).items()}}
    is_settled = False
    while not is_settled:
        is_settled = True
        for start, endings in stretches.items():
            for loop in sorted({ending.how for ending in endings} & kept.keys()):
                arrivals = [ending for ending in endings if ending.how == loop]
                broken = [
                    z3.Or(*(z3.And(each.condition, z3.Not(holds(each.path.frame))) for each in arrivals))
                    for holds in kept[loop]
                ]
                verdict, value = solve(
                    [z3.Or(*broken), *facts, *(holds(Frame(method)) for holds in kept[start])], _EFFORT
                )
                if verdict != "unsat" and broken:
                    is_settled = False
                    still = [verdict == "sat" and z3.is_false(value(each)) for each in broken]
                    kept[loop] = [] if all(still) else list(compress(kept[loop], still))
    return kept


def _guesses(live: Sequence[Local]) -> Iterator[Invariant]:
    def quantity(local: Local) -> Invariant:
        return lambda frame: length(frame.local(local)) if local[1] == "A" else frame.local(local)

    def at_least(larger: Invariant, smaller: Invariant, margin: int) -> Invariant:
        return lambda frame: larger(frame) > smaller(frame) if margin else larger(frame) >= smaller(frame)

    def non_zero(local: Local) -> Invariant:
        return lambda frame: frame.local(local) != 0

    quantities = [quantity(local) for local in live if local[1] in "IA"][:_MOST_QUANTITIES]
    pairs = [*permutations(quantities, 2), *((each, lambda _: 0) for each in quantities)]
    pairs += [(quantity(local), lambda _: 0) for local in live if local[1] == "J"]
    yield from (at_least(larger, smaller, margin) for larger, smaller in pairs for margin in (0, 1))
    yield from (non_zero(local) for local in live if local[1] in "AIJ")
