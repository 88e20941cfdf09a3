"""Sequences of calls on live instances, or on static state."""

from collections import Counter
from collections.abc import Iterable, Sequence

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.single_calls import Calls
from questioner.model.interface import Interface, ReceiverType
from questioner.model.operations import Operation
from questioner.model.plan import Step
from questioner.model.shapes import OBJECT, VOID

USUAL_OPERATIONS = 16
_MOST_RECEIVERS = 6
_MOST_TYPES = 4


def compares_instances(operation: Operation, interface: Interface) -> bool:
    """Whether it is `equals` or one of its kin."""
    return [shape.name for shape in operation.parameters] in ([OBJECT.name], [interface.owner_of(operation).name])


def _queries(calls: Iterable[Calls], *, parameters: int) -> list[Calls]:
    returning = (each for each in calls if each.operation.shape.type != VOID)
    return [each for each in returning if len(each.operation.parameters) == parameters]


class CallSequence:
    """Writes one sequence.

    Each phase favours its own few operations. Drawn evenly, a method that adds and one that removes would keep
    every instance nearly empty.
    """

    def __init__(self, interface: Interface, calls: Sequence[Calls], openings: Sequence[Step], draw: Draw) -> None:
        """`openings` are calls that are known to make an instance."""
        self._interface = interface
        self._calls = calls
        self._openings = openings
        self._draw = draw
        self._steps: list[Step] = []
        self._types: dict[int, ReceiverType] = {}
        self._counts: Counter[tuple[int, int | None]] = Counter()
        usable = (each for each in calls if not each.operation.is_initializer)
        self._others = [each for each in usable if not interface.is_maker(each.operation)]
        self._observers = _queries(self._others, parameters=0)
        self._watched = self._observers
        """Those that may be called along the way."""
        if len(self._others) > USUAL_OPERATIONS:
            self._narrow()

    def _narrow(self) -> None:
        """Of a wide class, a sequence uses a few methods, so that they meet. The last look at an instance is whole."""
        changers = [each for each in self._others if each not in self._observers]
        few = self._draw.shuffled(changers)[: self._draw.between(2, USUAL_OPERATIONS // 2)]
        self._watched = self._draw.shuffled(self._observers)[: USUAL_OPERATIONS // 4]
        self._others = [*few, *self._watched]

    def write(self, length: int) -> tuple[Step, ...]:
        draw = self._draw
        instance_counts = [1] * (8 if draw.world else 2) + [2, 2, 3]
        for _ in range(draw.pick(instance_counts) if self._openings else 0):
            self._open(self._openings)
        self._open_other_types()
        watchers = []
        if draw.chance(0.15 if draw.world else 0.6):
            watchers = [each for each in self._watched if draw.chance(0.6)]
        if draw.chance(0.3):
            self._observe(self._watched, draw.receivers)
        phases = draw.between(1, 3)
        for _ in range(phases if self._others else 0):
            self._phase(length // phases + 1, watchers)
            if draw.world and draw.chance(0.3):
                self._sweep()
        if draw.world:
            self._sweep()
        for _ in range(draw.pick([1, 1, 2])):
            self._observe(draw.shuffled(self._observers), draw.receivers)
        self._compare_receivers()
        return tuple(self._steps)

    def _phase(self, length: int, watchers: Sequence[Calls]) -> None:
        draw = self._draw
        changers = [each for each in self._others if each not in self._observers] or self._others
        favourite = draw.pick(draw.pick([changers, self._others]))
        weights = [
            (draw.pick([0, 1, 1, 2]) + draw.pick([2, 8, 30]) * (each is favourite), each) for each in self._others
        ]
        if draw.world:  # Every operation takes part, and those that return nothing most, since they build state.
            builders = [each for each in changers if each.operation.shape.type == VOID and each.operation.parameters]
            weights = [(draw.pick([1, 2]) * (3 if each in builders else 1), each) for each in changers]
        receiver = None
        for _ in range(length):
            if self._openings and len(draw.receivers) < 3 and draw.chance(0.03):
                self._open(self._openings)
            if draw.receivers and (receiver is None or draw.chance(0.25)):
                receiver = draw.pick(list(draw.receivers))
            calls = draw.weighted(weights)
            if not self._serves(receiver, calls) and (fitting := self._fitting(calls)):
                receiver = draw.pick(fitting)
            made = self._add(calls, calls.random(draw), receiver)
            if made is not None:
                self._observe(self._observers, [made])
            elif calls not in watchers and draw.chance(0.7):
                self._observe(watchers, [] if receiver is None else [receiver])

    def _sweep(self) -> None:
        """Asks about every key or index of a small world, which is the only way to see most containers' state."""
        draw = self._draw
        for calls in draw.shuffled(_queries(self._others, parameters=1))[:2]:
            steps = list(dict.fromkeys(calls.random(draw) for _ in range(4 * draw.world)))[: draw.world + 1]
            receivers: list[int | None] = [*self._fitting(calls)[:2]]
            for receiver in receivers or [None]:
                for step in steps:
                    self._add(calls, step, receiver, may_make=False)

    def _fitting(self, calls: Calls) -> list[int]:
        return [receiver for receiver in self._draw.receivers if self._serves(receiver, calls)]

    def _serves(self, receiver: int | None, calls: Calls) -> bool:
        made = None if receiver is None else self._types[receiver]
        return not calls.operation.needs_receiver or self._interface.serves(made, calls.operation)

    def _open_other_types(self) -> None:
        """Objects of several classes are mostly there to be handed to each other."""
        draw, receivers = self._draw, self._interface.receivers
        for wanted in draw.shuffled(receivers)[:_MOST_TYPES] if len(receivers) > 1 else ():
            openings = [step for step in self._openings if self._calls[step.operation].makes == wanted]
            if openings and wanted not in draw.receivers.values() and draw.chance(0.8):
                self._open(openings)

    def _open(self, openings: Sequence[Step]) -> None:
        draw = self._draw
        makers = {step.operation for step in openings}
        earlier = [step for step in self._steps if step.operation in makers]
        if earlier and draw.chance(0.4):
            twin = draw.pick(earlier)
            step = self._calls[twin.operation].varied(twin, draw)
        else:
            step = draw.pick(openings)
            self._remember(step)
        if draw.receivers and any(value.kind == "constructed" for value in step.values()) and draw.chance(0.6):
            step = self._calls[step.operation].random(draw)  # So that it can be given the instances there are.
        receiver = self._add(self._calls[step.operation], step, None)
        for calls in self._calls:
            if calls.operation.is_initializer:
                self._add(calls, calls.random(draw), receiver)

    def _remember(self, opening: Step) -> None:
        """Lets later arguments meet the values that the instance was made with."""
        for argument in opening.arguments:
            if argument.kind in ("array", "list", "string"):
                self._draw.lengths.append(len(argument.text if argument.kind == "string" else argument.items))
            for value in argument.walk():
                key = "whole" if value.kind in ("int", "long") else value.kind
                self._draw.remember(key, value)

    def _observe(self, observers: Sequence[Calls], receivers: Iterable[int]) -> None:
        watched: list[int | None] = [*receivers]
        for receiver in watched or [None]:
            for calls in observers:
                self._add(calls, calls.random(self._draw), receiver, may_make=False)

    def _compare_receivers(self) -> None:
        """Gives `equals` and its kin every instance to look at."""
        for calls in self._others:
            if compares_instances(calls.operation, self._interface):
                for receiver in self._fitting(calls)[:3]:
                    for _ in range(2):
                        self._add(calls, calls.random(self._draw), receiver, may_make=False)

    def _add(self, calls: Calls, step: Step, receiver: int | None, *, may_make: bool = True) -> int | None:
        """Returns the number of the instance that the step may make."""
        operation, receivers = calls.operation, self._draw.receivers
        receiver = receiver if operation.needs_receiver else None
        is_spent = operation.domain.limit is not None and self._counts[calls.index, receiver] >= operation.domain.limit
        if is_spent or not self._serves(receiver, calls):
            return None
        self._counts[calls.index, receiver] += 1
        makes = None
        if may_make and calls.makes:
            makes = len(self._steps)
            self._types[makes] = calls.makes
            if len(receivers) < _MOST_RECEIVERS + len(self._interface.receivers) - 1:
                receivers[makes] = calls.makes
        self._steps.append(step._replace(receiver=receiver, makes=makes))
        return makes
