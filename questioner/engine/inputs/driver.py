"""Drafts cases for a question from a seed. Which of them are fair is for the oracle to say."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import product, zip_longest
from random import Random

from questioner.engine.inputs.call_sequences import USUAL_OPERATIONS, CallSequence, compares_instances
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import LEVELS, Draw
from questioner.engine.inputs.single_calls import Calls
from questioner.model.interface import Interface
from questioner.model.plan import Case, Step
from questioner.model.shapes import TypeShape
from questioner.model.values import Value

_LEVEL_CYCLE = (1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, LEVELS)
_PAIRED = 8
_SMALL_WORLD_RATE = 0.6
_SMALL_WORLD_LENGTHS = (4, 8, 12, 16, 24)
_LONGEST_UNIFORM = 30
_EXTREME_RATE = 0.15
_SEQUENCE_LENGTHS = (2, 3, 4, 6, 8, 12, 16, 24, 40)


class Driver:
    def __init__(self, interface: Interface, calls: Sequence[Calls], constants: Constants, seed: int) -> None:
        self.interface = interface
        self.calls = calls
        self.constants = constants
        self._random = Random(seed)
        self._drawn = 0

    @property
    def has_sequences(self) -> bool:
        """Whether a call can depend on earlier ones."""
        return self.interface.has_receivers or (self.interface.has_static_state and not self.runs_programs)

    @property
    def runs_programs(self) -> bool:
        return any(
            op.reads_stdin or op.shape.name == "main" for op in self.interface.operations if not op.needs_receiver
        )

    @property
    def breadth(self) -> float:
        """How many times the usual number of operations it has. A plan and a probe take so many times more steps."""
        return max(1, len(self.calls) / USUAL_OPERATIONS)

    @property
    def step_cost(self) -> int:
        """Roughly, in ordinary calls. Searches take so many times fewer steps."""
        if any(operation.comparison.is_random for operation in self.interface.operations):
            return 32
        return 8 if self.runs_programs or self.interface.file_names else 1

    def single_calls(self, count: int, *, systematic: bool = False, null_elements: bool = False) -> list[Case]:
        """Cases of one call that needs no receiver, and so of one maker if there are receivers."""
        usable = [each for each in self.calls if not each.operation.needs_receiver]
        steps = [step for each in usable for step in each.systematic(self._draw(3))] if systematic else []
        for index in range(count if usable else 0):
            steps.append(usable[index % len(usable)].random(self._draw(null_elements=null_elements)))
        return [self.case([self._making(step)]) for step in dict.fromkeys(steps)]

    def built_in_calls(self, openings: Sequence[Step]) -> list[Case]:
        """Simple and edge values for the operations whose author gave a random generator and no fixed list."""
        wanted = [
            each
            for each in self.calls
            if each.operation.domain.random is not None and each.operation.domain.fixed is None
        ]
        wanted = [each for each in wanted if not each.operation.needs_receiver or self._serving(each, openings)]
        return [self._followed(step, openings) for each in wanted for step in each.built_in(self._draw(3))]

    def systematic_methods(self, openings: Sequence[Step], most: int) -> list[Case]:
        """Each instance method on each of the author's fixed inputs, and on up to `most` built-in ones."""
        cases = []
        for calls in self.calls:
            if (
                calls.operation.needs_receiver
                and not calls.operation.is_initializer
                and (own := self._serving(calls, openings))
            ):
                draw = self._opened(self._draw(3), own[0])
                steps = calls.systematic(draw)
                built_in = [step for step in steps if not step.authored]
                chosen = [step for step in steps if step.authored] + draw.shuffled(built_in)[:most]
                cases += [self._followed(step, openings) for step in chosen]
        return cases

    def sequences(self, steps: int, openings: Sequence[Step], *, null_elements: bool = False) -> list[Case]:
        by_size = sorted(
            openings,
            key=lambda step: sum(abs(value.real) if value.kind in ("int", "long") else 1 for value in step.values()),
        )
        groups = self.by_type(by_size)
        cases: list[Case] = []
        while steps > 0:
            draw = self._draw(null_elements=null_elements)
            # Small instances fill up and collide soonest, so low levels open with small arguments.
            most = max(map(len, groups), default=0)
            reach = most if draw.extreme else max(4, most * draw.level**2 // (LEVELS**2 + 16))
            if not draw.extreme and draw.chance(_SMALL_WORLD_RATE):
                draw.world, draw.level = draw.pick([2, 3, 3, 4, 4, 5]), 2
                reach = max(2, draw.world - 1)  # So that a capacity is smaller than the world.
            length = draw.pick(_SMALL_WORLD_LENGTHS if draw.world else _SEQUENCE_LENGTHS)
            within_reach = [step for group in groups for step in group[:reach]]
            sequence = CallSequence(self.interface, self.calls, within_reach, draw).write(length)
            cases.append(self.case(sequence))
            steps -= len(sequence) or 1
        return cases

    def drafts(
        self, steps: int, openings: Sequence[Step], copying: Collection[int], *, null_elements: bool = False
    ) -> list[Case]:
        """A mix of every kind of case. `copying` are the operations that a caller's later changes do not affect."""
        if not self.has_sequences:
            return self.single_calls(steps, null_elements=null_elements)
        sequences = self.sequences(steps, openings, null_elements=null_elements)
        sequences[::4] = self.disturbed(sequences[::4], copying)
        return sequences + self.single_calls(steps // 16, null_elements=null_elements)

    def uniform(self, count: int, openings: Sequence[Step]) -> list[Case]:
        """Cases without the habits of the others: plain runs of calls, on values that are drawn evenly."""
        if any(each.operation.is_initializer for each in self.calls):
            openings = []
        usable = [each for each in self.calls if each.operation.needs_receiver == bool(openings)]
        usable = [each for each in usable if each.operation.domain.limit is None or not openings]
        cases = []
        for _ in range(count if usable else 0):
            draw = self._draw()
            if not openings:
                cases.append(self.case([self._uniform_step(draw.pick(usable), draw)]))
                continue
            opening = draw.pick(openings)._replace(makes=0)
            own, draw = self.methods_of(opening, usable), self._opened(draw, opening)
            length = draw.between(1, _LONGEST_UNIFORM) if own else 0
            calls = [self._uniform_step(draw.pick(own), draw) for _ in range(length)]
            cases.append(self.case([opening, *(step._replace(receiver=0) for step in calls)]))
        return cases

    def _uniform_step(self, calls: Calls, draw: Draw) -> Step:
        is_ours = calls.value_types is not None and not self.interface.has_generated_domain(calls.operation)
        return calls.uniform(draw) if is_ours else calls.random(draw)

    def pairs(self, openings: Sequence[Step]) -> list[Case]:
        """Each of the first few instances handed to each of them, for `equals` and its kin."""
        usable = [each for each in self.calls if each.operation.role == "instance" and each.operation.domain.limit != 0]
        comparisons = [each for each in usable if compares_instances(each.operation, self.interface)]
        comparisons = [each for each in comparisons if each.operation.domain.random is None]
        hashes = [each for each in usable if each.operation.comparison.result == "HASH"]
        if not comparisons or any(each.operation.is_initializer for each in self.calls):
            return []
        groups = self.by_type(sorted(openings, key=lambda step: not step.authored))
        firsts = [step for row in zip_longest(*groups) for step in row if step][:_PAIRED]
        cases = []
        for one, other in product(firsts, repeat=2):
            steps = [Step(each.index, 0, (Value("receiver", 1),)) for each in self.methods_of(one, comparisons)]
            steps += [Step(each.index, 0) for each in self.methods_of(one, hashes)]
            cases += [self.case([one._replace(makes=0), other._replace(makes=1), *steps])] if steps else []
        return cases

    def disturbed(self, cases: Sequence[Case], operations: Collection[int]) -> list[Case]:
        """The same cases with a caller who scribbles over what it passed to, or got from, these operations."""
        return [
            case._replace(steps=tuple(step._replace(disturbs=step.operation in operations) for step in case.steps))
            for case in cases
        ]

    def shares_containers(self, operation: int) -> bool:
        shape = self.interface.operations[operation].shape
        return any(map(_is_container, (shape.type, *shape.parameters)))

    def case(self, steps: Sequence[Step]) -> Case:
        return Case(tuple(steps), self._starts_afresh)

    @cached_property
    def _starts_afresh(self) -> bool:
        is_limited = any(op.domain.limit is not None and not op.needs_receiver for op in self.interface.operations)
        return self.interface.has_static_state or self.runs_programs or is_limited

    def observed(self, opening: Step) -> Case:
        """A new instance, and everything that can be seen of it."""
        return self._followed(None, [opening])

    def _followed(self, step: Step | None, openings: Sequence[Step]) -> Case:
        draw = self._draw(3)
        if step is not None and not self.calls[step.operation].operation.needs_receiver:
            openings = [step]
            step = None
        if not self.interface.has_receivers:
            return self.case(openings)
        opening = draw.pick(self._serving(self.calls[step.operation], openings) if step else openings)
        methods, draw = self.methods_of(opening, self.calls), self._opened(draw, opening)
        initializers = [each.random(draw) for each in methods if each.operation.is_initializer]
        observers = [
            each.random(draw) for each in methods if each.operation.is_observer and each.operation.domain.limit != 0
        ]
        rest = [
            *initializers,
            *([step] if step else []),
            *(s for s in observers if not step or s.operation != step.operation),
        ]
        return self.case([self._making(opening), *(each._replace(receiver=0) for each in rest)])

    def by_type(self, openings: Sequence[Step]) -> list[list[Step]]:
        groups = (
            [step for step in openings if self.calls[step.operation].makes == each] for each in self.interface.receivers
        )
        return [group for group in groups if group]

    def methods_of(self, opening: Step, among: Sequence[Calls]) -> list[Calls]:
        """Those that can be called on the instance that it makes."""
        made = self.calls[opening.operation].makes
        return [each for each in among if each.operation.needs_receiver and self.interface.serves(made, each.operation)]

    def _serving(self, calls: Calls, openings: Sequence[Step]) -> list[Step]:
        return [step for step in openings if self.methods_of(step, [calls])]

    def _opened(self, draw: Draw, opening: Step) -> Draw:
        if made := self.calls[opening.operation].makes:
            draw.receivers = {0: made}
        return draw

    def _making(self, step: Step) -> Step:
        return step._replace(makes=0 if self.calls[step.operation].makes else None)

    @cached_property
    def _has_generic_makers(self) -> bool:
        makers = filter(self.interface.is_maker, self.interface.operations)
        parameters = (shape for maker in makers for shape in maker.parameters)
        return any(part.kind == "variable" for shape in parameters for part in shape.walk())

    def _draw(self, level: int | None = None, *, null_elements: bool = False) -> Draw:
        self._drawn += 1
        draw = Draw(self._random, self.constants, level or _LEVEL_CYCLE[self._drawn % len(_LEVEL_CYCLE)])
        draw.null_elements = null_elements
        if level is None:
            draw.extreme = draw.chance(_EXTREME_RATE)
            # An instance made in one case is used in others, and must meet the same type there.
            draw.variant = 0 if self._has_generic_makers else draw.between(0, 1)
        return draw


def _is_container(shape: TypeShape) -> bool:
    return shape.kind == "array" or shape.name.startswith("java.util.") or shape.name in ("list", "set", "dict")
