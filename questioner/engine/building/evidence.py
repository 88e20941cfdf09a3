"""Leaves out the classes of input that the solution only falls through, where the author has said nothing of them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import islice, product
from operator import or_

from mutators.syntax import SyntaxTree
from questioner.engine.building.context import BuildContext
from questioner.engine.building.quantities import unmeant_classes
from questioner.engine.building.sampled_calls import Call, calls_of
from questioner.engine.inputs.domain.fitting import Constraints
from questioner.engine.inputs.domain.input_classes import InputClass, input_classes
from questioner.engine.inputs.domain.plain import Plain, values_of
from questioner.engine.inputs.domain.quantities import WELCOMES_NEGATIVES
from questioner.model.domain import Constraint, Subject
from questioner.model.observations import Observation
from questioner.model.plan import Case
from questioner.model.shapes import OBJECT
from questioner.model.values import NULL, WHOLE_NUMBERS, Value, whole_range

_LEAST_CRASH_RATE = 0.08
_LEAST_GUARDED_SHARE = 0.3
_BASES = 6
_NEGATIVES, _POSITIVES = (-1, -2, -9), (3, 12, 1200)
_COUNTS = re.compile(
    r"(?:.*_|.*[a-z](?=[A-Z]))?(?i:count|size|length|len|index|idx|pos|position|base|radix|times|width|height|rows|cols"
    r"|columns|capacity|exponent|exp|quantity|age)|num[A-Z_]\w+"
)
_NEGATIVE = rf"{WELCOMES_NEGATIVES}|\bsign\b|\bany (?:int|integer|long|value)|less than (?:0|zero)|\babsolute"
_SPEAKS_OF = {
    "null": r"(?<!non-)(?<!not be )(?<!not )(?<!never )(?<!never be )null",
    "negative": _NEGATIVE,
    "negative element": _NEGATIVE,
    "undescribed": "(?!)",
    "unnatural": _NEGATIVE,
    "vast": r"\b(?:huge|very large|any size|[mb]illions?)\b|10\^|\d{7}",
    "nameless": r"(?<!non-)(?<!not )empty|blank",
    "empty": r"(?<!non-)(?<!not )empty",
    "spacing": r"(?:extra|several|multiple|repeated|leading|trailing|more than one) (?:white)?spaces?|\btrim",
    "ragged": r"jagged|ragged|(?:different|unequal|varying) lengths|(?:long|short)est row",
    "oblong": r"(?:not|non-) ?square|rectang",
    "unequal": r"(?:different|unequal|varying) (?:lengths|sizes)|shorter|longer|lengths differ",
    "beyond": r"(?:larger|greater|more|longer) than the (?:\w+ )?(?:length|size|array|list|string)"
    r"|out of (?:bounds|range)",
}
_UNMEANT = ("undescribed", "unnatural", "vast", "nameless")
_ENOUGH_CALLS = 60
_STRAYS = (-1, 0, 2**30)
_GRID = re.compile(r"\b(?:matrix|matrices|grid|board|image|columns?)\b")


class Evidence:
    """What a sample of calls shows of one operation."""

    def __init__(
        self, context: BuildContext, operation: int, calls: Sequence[Call], meant: Sequence[list[Plain]]
    ) -> None:
        """`meant` holds inputs that the author chose, and that must stay in with all their kind."""
        self._context = context
        self._operation = context.question.interface.operations[operation]
        self._index = operation
        self._calls = calls
        self._meant = meant
        self._kept = list(context.question.domain.of(operation))
        """The constraints so far."""
        self._description = " ".join(context.control.description.replace("`", "").lower().split())

    def constraints(self) -> Iterator[Constraint]:
        for input_class in (*input_classes(self._operation), *unmeant_classes(self._index, self._context)):
            if input_class.kind not in _SPEAKS_OF:
                continue
            rule = Constraints(self._operation, [input_class.excluded_by])
            members: list[Call] = []
            others: list[Call] = []
            for call in self._calls:
                (others if rule.hold_for(call.inputs) else members).append(call)
            if input_class.kind in _UNMEANT:
                members = members or self._made_members(input_class.subject, rule)
                others += self._made_others(members, rule) if len(others) < _ENOUGH_CALLS else ()
            is_open = members and others and all(map(rule.hold_for, self._meant))
            if re.search(_SPEAKS_OF[input_class.kind], self._description):
                # "Return null if there is none" is not about the input.
                is_open = is_open and input_class.kind == "null" and _crash_rate(members) == 1
            if (
                is_open
                and not self._is_provided_for(members, others, is_unmeant=input_class.kind in _UNMEANT)
                and self._is_accidental(input_class, members, others)
            ):
                self._calls = others
                self._kept.append(input_class.excluded_by)
                yield input_class.excluded_by

    def _made_members(self, subject: Subject, rule: Constraints) -> list[Call]:
        """The sample may happen to have no number outside a range, and a later search would find one."""
        cases, stated = [], Constraints(self._operation, self._kept)
        bases = (each for each in self._calls[::-1] if values_of(subject, each.inputs) and not each.crashes)
        for base, number in product(islice(bases, _BASES), _STRAYS):
            with suppress(ValueError):
                step = base.step_with(subject, number, self._operation)
                if stated.admit(step) and not rule.admit(step):
                    cases.append(Case((*base.trial.case.steps[:-1], step), fresh=True))
        return [each for each in self._made(cases) if not rule.hold_for(each.inputs)]

    def _made_others(self, members: Sequence[Call], rule: Constraints) -> list[Call]:
        """Few random inputs are within a narrow range, and those few would not take all of the usual branches."""
        moved = ((each, rule.fitted(each.step)) for each in members[-2 * _ENOUGH_CALLS :])
        cases = [Case((*call.trial.case.steps[:-1], step), fresh=True) for call, step in moved if step]
        return [each for each in self._made(cases) if rule.hold_for(each.inputs)]

    def _made(self, cases: Sequence[Case]) -> list[Call]:
        return calls_of(self._index, self._context.space.oracle.record(cases, "PROBE").trials, self._context)

    def _is_provided_for(self, members: Sequence[Call], others: Sequence[Call], *, is_unmeant: bool) -> bool:
        """Whether the solution throws on the class, or has a branch that nothing else takes and that does not crash."""
        elsewhere = reduce(or_, (call.seen.branches for call in others), 0)
        are_others_refused = sum(call.is_refused for call in others) * 2 > len(others)
        if is_unmeant:  # A list that is refused for being short says nothing of the numbers in it.
            are_others_refused |= sum(call.is_refused for call in members) * 10 < len(members) * 9
        guarded = [
            call
            for call in members
            if not call.crashes and ((call.is_refused and not are_others_refused) or call.seen.branches & ~elsewhere)
        ]
        return len(guarded) >= _LEAST_GUARDED_SHARE * len(members)

    def _is_accidental(self, input_class: InputClass, members: Sequence[Call], others: Sequence[Call]) -> bool:
        position, crash_rate = input_class.subject.parameter, _crash_rate(members)
        if crash_rate and self._context.question.settings.solution_throws:
            return False
        if position in self._operation.file_names:
            return False
        if input_class.kind in _UNMEANT:
            return self._is_unmeant(input_class, members, others)
        if input_class.kind == "null":
            return self._is_null_accidental(position, crash_rate)
        if input_class.kind == "negative element":
            return self._are_elements_indices(position)
        if input_class.kind == "empty" and input_class.subject.route and self._speaks_of_a_rectangle:
            return True
        if input_class.kind == "empty":
            is_usual = position in self._operation.linked or any(each.seen.returned == NULL for each in others)
            is_usual |= self._context.question.language == "python" and "None" in self._context.control.description
            return crash_rate == 1 or (not is_usual and all(map(_returns_a_limit, members)))
        if self._context.question.language == "python" and self._is_absorbed_by_python(input_class):
            return True
        if crash_rate >= _LEAST_CRASH_RATE and _crash_rate(others) <= crash_rate / 2:
            return self._explains_crashes(input_class, crash_rate, others)
        if input_class.kind == "ragged":
            return _GRID.search(self._description) is not None
        return input_class.kind == "negative" and self._is_a_count(position, others)

    def _is_unmeant(self, input_class: InputClass, members: Sequence[Call], others: Sequence[Call]) -> bool:
        """A solution can deal with a class without a branch: by dropping its sign, or by saying no to all of it."""
        if input_class.kind == "undescribed" and self._operation.shape.type.unboxed.name == "boolean":
            outside, inside = ({call.seen.returned for call in each} - {None} for each in (members, others))
            if outside == {Value("boolean", False)} and inside != outside:
                return False
        is_about_signs = input_class.kind != "vast" and input_class.excluded_by.kind == "formula"
        has_no_range = " <= " not in input_class.excluded_by.sentence
        return not (is_about_signs and has_no_range and self._mentions("abs|absolutevalue|signum"))

    def _is_absorbed_by_python(self, input_class: InputClass) -> bool:
        """A slice takes any bounds, an index may be negative, and `zip` stops at the shortest. None was a choice."""
        tree, names = self._context.programs.reference_tree, self._operation.parameter_names
        if input_class.kind in ("unequal", "ragged"):
            zipped = [call for call in tree.find("call") if call["callee"].name == "zip"]
            name = names[input_class.subject.parameter]
            return any(
                each.text == ("*" * (input_class.kind == "ragged") + name)
                for call in zipped
                for each in call.all("arguments")
            )
        is_past_the_end = input_class.kind == "beyond" and "<=" in input_class.excluded_by.sentence
        if not (is_past_the_end or input_class.kind == "negative"):
            return False
        name = names[input_class.subject.parameter]
        is_adjusted = any(name in re.findall(r"\w+", each["variable"].text) for each in tree.find("assignment"))
        places = [each for each in tree.find("index") if each["index"].kind == "slice" or not is_past_the_end]
        if is_past_the_end:  # To slice each row of a grid says nothing of how many rows it has.
            rows = {each["variable"].text.rpartition(" ")[2] for each in tree.find("for_each")}
            places = [each for each in places if each["expression"].text not in rows]
        uses = (each["index"] for each in places if "%" not in each["index"].text)
        return not is_adjusted and any(node.name == name for use in uses for node in use.walk("identifier"))

    def _are_elements_indices(self, position: int) -> bool:
        """Python counts a negative index from the end, and raises IndexError only further out."""
        thrown = (call.seen.thrown for call in self._calls if call.crashes)
        if not any(each and each.type == "IndexError" for each in thrown):
            return False
        return _indexes_with_elements_of(
            self._operation.parameter_names[position], self._context.programs.reference_tree
        )

    def _explains_crashes(self, input_class: InputClass, crash_rate: float, others: Sequence[Call]) -> bool:
        """A grid that must be wide enough need not be square, and one array may be allowed to be the longer."""
        return (
            input_class.kind in ("negative", "ragged", "spacing")
            or _crash_rate(others) <= crash_rate / 4
            or crash_rate == 1
        )

    def _is_null_accidental(self, position: int, crash_rate: float) -> bool:
        is_equals = (self._operation.shape.name, self._operation.parameters) == ("equals", (OBJECT,))
        is_declared_nullable = self._context.question.language != "java"
        return crash_rate > 0 or not (is_equals or is_declared_nullable or self._looks_for_null(position))

    def _looks_for_null(self, position: int) -> bool:
        """Where there are nodes or several classes, null is mostly mentioned for some other reason."""
        interface, names = self._context.question.interface, self._operation.parameter_names
        if not (interface.node_classes or interface.written_types) or position >= len(names):
            return self._mentions("null")
        name = re.escape(names[position])
        return (
            re.search(rf"\b{name}\s*[!=]=\s*null|null\s*[!=]=\s*{name}\b", self._context.programs.reference_tree.text)
            is not None
        )

    def _is_a_count(self, position: int, others: Sequence[Call]) -> bool:
        """Whether it is named as one, or the solution does more work as it grows and none when it is negative."""
        if self._mentions("abs|absolutevalue|floormod|signum"):
            return False
        names = self._operation.parameter_names
        if position < len(names) and (_COUNTS.fullmatch(names[position]) or self._counts_things(names[position])):
            return True
        bases = list(
            islice((call for call in others[::-1] if not call.crashes and call.trial.case.size == "PLAIN"), _BASES)
        )
        rows = [self._varied(base, position) for base in bases]
        grows = sum(_work(row[0]) < _work(row[12]) < _work(row[1200]) for row in rows) * 3 >= len(rows) * 2
        is_flat = all(len({row[number].answer for number in (0, *_NEGATIVES)}) == 1 for row in rows)
        varies = any(len({row[number].answer for number in (0, *_POSITIVES)}) > len(_POSITIVES) for row in rows)
        is_a_test = self._operation.shape.type.unboxed.name == "boolean" and self._is_guarded_with_small_numbers(rows)
        return (
            bool(rows)
            and not is_a_test
            and (grows or (is_flat and varies and not self._mentions("max|min|coerce\\w+")))
        )

    def _counts_things(self, name: str) -> bool:
        """As in "the last n lines" or "repeated k times". An `a` would be the article."""
        before, after = (
            r"first|last|top|\w+est|every|exactly",
            r"times|copies|\w+est|most \w+|items|elements|characters",
        )
        pattern = rf"\b(?:{before}) {re.escape(name.lower())} \w+s\b|\b{re.escape(name.lower())} (?:{after})\b"
        return name != "a" and re.search(pattern, self._description) is not None

    def _is_guarded_with_small_numbers(self, rows: Sequence[dict[int, Observation]]) -> bool:
        """As `if (n < 2) return false` guards a test for primes."""
        return all(row[-9].branches & ~reduce(or_, (row[number].branches for number in _POSITIVES)) for row in rows)

    def _varied(self, base: Call, position: int) -> dict[int, Observation]:
        numbers = (0, *_NEGATIVES, *_POSITIVES)
        kind = base.step.arguments[position].kind

        def case(number: int) -> Case:
            arguments = list(base.step.arguments)
            arguments[position] = Value(kind, min(number, whole_range(kind)[-1]))
            return Case((*base.trial.case.steps[:-1], base.step._replace(arguments=tuple(arguments))), fresh=True)

        recording = self._context.space.oracle.record(list(map(case, numbers)), "PROBE")
        return {number: seen[-1] for number, seen in zip(numbers, recording.observations, strict=True)}

    @property
    def _speaks_of_a_rectangle(self) -> bool:
        return bool(_GRID.search(self._description)) and not re.search(_SPEAKS_OF["ragged"], self._description)

    def _mentions(self, names: str) -> bool:
        return any(re.fullmatch(names, word) for word in self._words)

    @cached_property
    def _words(self) -> set[str]:
        tree = self._context.programs.reference_tree
        return {tree.text_of(token).lower() for token in tree.tokens}


def _crash_rate(calls: Sequence[Call]) -> float:
    return sum(call.crashes for call in calls) / len(calls)


def _work(seen: Observation) -> float:
    return float("inf") if seen.status == "HALTED" else seen.ticks


def _returns_a_limit(call: Call) -> bool:
    """As a search for a maximum does when there is nothing to search."""
    result = call.seen.returned
    if result == NULL:
        return True
    if call.crashes or result is None or result.kind not in WHOLE_NUMBERS:
        return call.crashes
    return result.integer in (whole_range(result.kind)[0], whole_range(result.kind)[-1])


def _indexes_with_elements_of(name: str, tree: SyntaxTree) -> bool:
    """As `counts[values[i]]` does, or `counts[value]` in a loop over `values`."""
    loops = (each for each in tree.find("for_each") if each["expression"].text == name)
    elements = {each.name for loop in loops for each in loop["variable"].walk("identifier")}
    indices = (each["index"] for each in tree.find("index"))
    return any(each.text in elements or (each.kind == "index" and each.text.startswith(f"{name}[")) for each in indices)
