"""Puts a program's own constants into cases that are known to be fair."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random

from questioner.engine.inputs import regular_expressions
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.value_types.text import matching
from questioner.engine.inputs.variation import LONGEST, Change, Spot, Variations, becoming, moved, replaced_by
from questioner.engine.search.space import SearchSpace
from questioner.model.plan import Case
from questioner.model.values import Value, string

Constant = int | float | str

_SEEDS = 6
_MOST_CASES = 96
_MOST_STEPS = 4000
_SPOTS = 4
_MATCHES = 40
_MOST_CONSTANTS = 12
_MOST_LETTERS = 32
# The plan is full of smaller whole numbers, and a smaller fraction is a tolerance.
_SMALLEST_WHOLE, _SMALLEST_REAL = 3, 1e-3


def unfamiliar(constants: Constants, reference: Constants) -> list[Constant]:
    """Those that the plan was not made with, the most peculiar first."""
    known = {*reference.whole, *reference.real, *reference.characters, *reference.texts}
    numbers: list[Constant] = [
        *sorted((number for number in constants.whole if abs(number) >= _SMALLEST_WHOLE), key=abs, reverse=True),
        *(number for number in constants.real if _SMALLEST_REAL <= abs(number) < 2**63 and abs(number) != 1),
    ]
    known |= set("".join(reference.texts))
    short = "".join(text for text in constants.texts if len(text) <= _MOST_CONSTANTS)
    mentioned = [*constants.texts, *constants.characters, *(letter for letter in short if not letter.isalnum())]
    texts = [text for text in mentioned if text.isascii() and text.isprintable()]
    kinds = ([each for each in dict.fromkeys(kind) if each not in known][:_MOST_CONSTANTS] for kind in (numbers, texts))
    return list(chain.from_iterable(kinds))


def with_constants(space: SearchSpace, constants: Sequence[Constant]) -> list[Case]:
    """With one constant, it is put everywhere in turn. With several, each gets a place of its own in one case."""
    seeds = space.cached("seeds", lambda: _seeds(space))

    def variants(seed: Variations) -> Iterator[Case]:
        every = _together(seed, constants) if len(constants) > 1 else _alone(seed, constants[0])
        return islice(every, _MOST_CASES // 2)

    cases: dict[Case, None] = {}
    steps = 0
    for case in chain.from_iterable(map(variants, seeds)):
        if len(cases) < _MOST_CASES * 2 and steps + len(case.steps) <= _MOST_STEPS + LONGEST and case not in cases:
            cases[case] = None
            steps += len(case.steps)
    return space.oracle.admitted(cases)


def with_letters(space: SearchSpace, letters: str) -> list[Case]:
    """Each letter at the start, in the middle and at the end of a text, and in place of its spaces."""
    cases: dict[Case, None] = {}
    steps = 0
    for seed in space.cached("seeds", lambda: _seeds(space)):
        for spot in _spread(seed.of_kind("string", "char"))[:2]:
            for letter in letters[:_MOST_LETTERS]:
                for value in _holding(spot.value, letter, is_a_line=_is_typed(seed, spot)):
                    cases.update(dict.fromkeys(seed.changed([spot], replaced_by(value))))
                    steps += len(seed.case.steps)
            if steps > _MOST_STEPS:
                return space.oracle.admitted(cases)
    return space.oracle.admitted(cases)


def _is_typed(seed: Variations, spot: Spot) -> bool:
    return spot.route[0] == len(seed.case.steps[spot.step].arguments)


def _holding(value: Value, letter: str, *, is_a_line: bool) -> list[Value]:
    if value.kind == "char":
        return [value._replace(atom=letter)]
    text, middle = value.text, len(value.text) // 2
    texts = (letter + text, text + letter, text[:middle] + letter + text[middle:], text.replace(" ", letter))
    return [] if is_a_line and letter == "\n" else [string(each) for each in dict.fromkeys(texts) if each != text]


def _seeds(space: SearchSpace) -> list[Variations]:
    """A few small cases that get past the reference's checks, and between them call every operation."""
    plan = space.question.plan
    ranked = sorted(range(len(plan)), key=lambda index: (plan[index].size != "PLAIN", _awkwardness(plan[index])))
    seeds: list[Case] = []
    called: set[int] = set()
    answers: set[int] = set()
    for index in ranked[: 40 * _SEEDS]:
        operations, answer = {step.operation for step in plan[index].steps}, space.question.answers[index]
        is_wanted = not operations <= called or (len(seeds) < _SEEDS and answer not in answers)
        if is_wanted and not any(seen.thrown for seen in space.plan.observed(index)):
            seeds.append(plan[index])
            called |= operations
            answers.add(answer)
    return [Variations(space.question.interface, case) for case in seeds]


def _awkwardness(case: Case) -> int:
    """Best are a few calls on containers that hold a few things."""
    sized = (value for step in case.steps for value in step.values() if value.kind in _SIZED)
    sizes = [len(value.text if value.kind == "string" else value.items) for value in sized]
    calls = abs(len(case.steps) - 8) if len(case.steps) > 1 else 8
    return calls + max((abs(size - 3) for size in sizes), default=0)


_SIZED = ("array", "list", "set", "map", "string", "stdin")


def _alone(seed: Variations, constant: Constant) -> Iterator[Case]:
    if isinstance(constant, str):
        yield from _text(seed, constant)
        return
    if isinstance(constant, int) and 0 < constant < LONGEST:
        for size in (constant + 1, constant, 2 * constant + 2):
            yield from seed.resized(size)
        changers = {step.operation: index for index, step in enumerate(seed.case.steps) if step.receiver is not None}
        for index in sorted(changers.values(), key=lambda index: not seed.case.steps[index].arguments)[:3]:
            yield from seed.repeated(index, constant + 1)
            yield from seed.filled(index, constant)
    numbers = seed.numbers
    for number in (constant, constant + 1, constant - 1, -constant):
        for spot in _spread(numbers):
            yield from seed.changed([spot], becoming(number))
    # A sentinel such as 1000000 for "no minimum yet" fails only when every value is past it.
    for group in (numbers, [spot for spot in numbers if len(spot.route) > 1]):
        for change in (becoming(constant), moved(constant), moved(2 * constant), moved(-2 * constant)):
            yield from seed.changed(group, change)


def _text(seed: Variations, text: str) -> Iterator[Case]:
    if pattern := regular_expressions.parsed(text):
        draw = Draw(Random(repr(seed.case)), Constants())
        for spot in seed.of_kind("string")[:1] * _MATCHES:
            yield from seed.changed([spot], _embedding("{0}", matching(pattern, draw)))
    for form in ("{0}", "{1}{0}", "{0}{1}", "{1}{0}{1}"):
        for spot in _spread(seed.of_kind("string")):
            yield from seed.changed([spot], _embedding(form, text))
    for spot in _spread(seed.of_kind("char")) if len(text) == 1 else ():
        yield from seed.changed([spot], becoming(ord(text)))


def _together(seed: Variations, constants: Sequence[Constant]) -> Iterator[Case]:
    """For a test such as `a == 17 && s.equals("x")`, in the order of the source."""
    numbers = [each for each in constants if not isinstance(each, str)]
    texts = [each for each in constants if isinstance(each, str)]
    for start in range(min(_SPOTS, len(constants))):
        case = seed.case
        for spots, values in ((seed.numbers, numbers), (seed.of_kind("string"), texts)):
            for spot, value in zip(spots, values[start:] + values[:start], strict=False):
                change = _embedding("{0}", value) if isinstance(value, str) else becoming(value)
                case = next(seed.on(case).changed([spot], change), case)
        yield case


def _embedding(form: str, text: str) -> Change:
    return lambda value: string(form.format(text, value.text))


def _spread(spots: Sequence[Spot]) -> list[Spot]:
    """One for each parameter of each step, in turn its first and its last value."""
    by_parameter: dict[tuple[int, int], list[Spot]] = {}
    for spot in spots:
        by_parameter.setdefault((spot.step, spot.route[0]), []).append(spot)
    chosen = [group[0] for group in by_parameter.values()] + [group[-1] for group in by_parameter.values() if group[1:]]
    return chosen[: _SPOTS + 2]
