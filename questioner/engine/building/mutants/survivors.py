"""Weighs the evidence that a mutant which no input exposed is harmless."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mutators import Mutation
from mutators.nodes import is_safe_call
from mutators.syntax import LOOPS, NAMES, Node, SyntaxTree
from questioner.engine.execution.replay import Replay
from questioner.engine.languages.submission import OBJECT_METHODS
from questioner.model.interface import Interface
from questioner.model.observations import Site

_BOTH_WAYS = 0b11
_ADJACENT = 1
_CONNECTIVES = ("&&", "||", "!", "and", "or", "not")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_FOR_NOTHING = re.compile(r"""\(?[\w.]+(?: ?[!=]= ?(?:null|"")| is (?:not )?None|\.is(?:Not)?Empty\(\))\)?""")
_SAFEGUARD = re.compile(
    r"[\w.]+ ?(?:[!=]= ?null|(?:<|>=) ?0)|!?\w+\.contains(?:Key)?\(\w+|(?:not )?[\w.]+(?: is (?:not )?None)?"
)


class Condition(NamedTuple):
    line: int
    outcomes: int
    gap: float
    """The closest that its two operands came. 0 if they are no numbers."""
    is_of_numbers: bool


@dataclass
class Reach:
    """How far some inputs have taken one program."""

    unreached: set[int] | None = None
    conditions: dict[int, Condition] = field(default_factory=dict)

    def note(self, replay: Replay) -> None:
        lines = {line.line for line in replay.coverage.unreached}
        self.unreached = lines if self.unreached is None else self.unreached & lines
        for site in replay.coverage.sites:
            self._note_site(site)

    def _note_site(self, site: Site) -> None:
        gap = abs(site.gap or 0)
        known = self.conditions.get(site.number, Condition(site.line, 0, gap, site.gap is not None))
        self.conditions[site.number] = known._replace(outcomes=known.outcomes | site.outcomes, gap=min(known.gap, gap))

    def reaches(self, line: int) -> bool:
        return self.unreached is not None and line not in self.unreached


@dataclass
class Doubts:
    """What the inputs inside the domain have left untried in the reference, and that the domain does not explain."""

    inside: Reach
    outside: Callable[[], Reach]
    """With inputs that the domain rules out. It is costly, and seldom needed."""
    written_conditions: set[int]
    """Their lines. Compilers add conditions of their own."""
    idle_tests: Counter[int]
    """By line, how many conditions may well come out only one way."""

    def about(self, line: int, *, is_a_constant: bool, is_refuted: bool, is_well_tried: bool) -> str | None:
        """Why a mutant on this line may matter. A constant may be compared on any other line."""
        if not self.inside.reaches(line):
            return None if self.outside().reaches(line) else "No input ran its line."
        unexplained: Counter[int] = Counter()
        for number, condition in self.inside.conditions.items():
            is_near = condition.gap <= _ADJACENT
            is_relevant = condition.line == line or (is_a_constant and not is_near)
            # A check of short inputs speaks for a condition only if they come right up to its boundary.
            is_checked = is_refuted or (is_well_tried and condition.is_of_numbers)
            is_settled = is_near and (condition.outcomes == _BOTH_WAYS or is_checked)
            is_open = is_relevant and not is_settled and condition.line in self.written_conditions
            if is_open and (doubt := _doubt(condition, self.outside().conditions.get(number, condition))):
                unexplained[condition.line] += 1
                if unexplained[condition.line] > self.idle_tests[condition.line]:
                    return doubt
        return None


def repeated_tests(tree: SyntaxTree) -> Counter[int]:
    """By line, those of things that an earlier `if` in the method has compared, as `elif a > b` after `if a <= b`."""
    counts: Counter[int] = Counter()
    for method in tree.find("method"):
        earlier: set[frozenset[str]] = set()
        for test in (test for statement in method.walk("if") for test in _tests_in(statement["condition"])):
            operands = frozenset(each.text for each in (test.children if test.kind == "binary" else [test]))
            counts[tree.line_of(test.start)] += operands in earlier
            earlier.add(operands)
    return counts


def precautions(tree: SyntaxTree, interface: Interface) -> Counter[int]:
    """By line, the guards of helpers, and the tests for null or emptiness. If any input met those, many would."""
    tests = (test for choice in tree.find("if", "conditional") for test in _tests_in(choice["condition"]))
    labels = (label for case in tree.find("case") for each in case.all("labels") for label in _tests_in(each))
    found = [each for each in (*tests, *labels) if _FOR_NOTHING.fullmatch(each.text)]
    found += (test for each in _guards_of_helpers(tree, interface) for test in _tests_in(each["condition"]))
    if tree.language == "kotlin":
        found += (*filter(is_safe_call, tree.find("select")), *(it for it in tree.find("binary") if it.name == "?:"))
    return Counter(tree.line_of(each.end) for each in set(found))


def constant_tests(tree: SyntaxTree, interface: Interface) -> Counter[int]:
    """By line, the tests that no input has a say in: a helper's, of a parameter that is only ever given literals."""
    found: list[Node] = []
    for helper in (each for each in tree.find("method") if each.name not in _tested(interface)):
        calls = [each.all("arguments") for each in tree.find("call") if each["callee"].name == helper.name]
        changed = {each.children[0].name for each in helper.walk("assignment", "unary")}
        fixed = {
            parameter.name
            for at, parameter in enumerate(helper.all("parameters"))
            if parameter.name not in changed
            if calls and all(_is_a_literal(each) for arguments in calls for each in arguments[at : at + 1])
        }
        tests = (each for each in helper.walk("binary") if each.name in _COMPARISONS)
        found += (each for each in tests if all(it.name in fixed or _is_a_literal(it) for it in each.children))
    return Counter(each.line for each in found)


def _is_a_literal(node: Node) -> bool:
    return node.kind.endswith("_literal")


def borrowed_tests(tree: SyntaxTree) -> Counter[int]:
    """By line. Kotlin copies the loop of a library function such as `first` to the line that calls it."""
    calls = (each for each in tree.find("call") if any(it.kind == "lambda" for it in each.all("arguments")))
    return Counter(tree.line_of(each["callee"].end) for each in calls if tree.language == "kotlin")


def overflow_tests(tree: SyntaxTree) -> Counter[int]:
    """By line. With `mapIndexed` and the like, Kotlin also copies a test that the index has not passed two billion."""
    callees = (each["callee"] for each in tree.find("call") if tree.language == "kotlin")
    return Counter(tree.line_of(each.end) for each in callees if "Indexed" in each.name)


def _tests_in(condition: Node) -> Iterator[Node]:
    if condition.kind == "parenthesized" or condition.name in _CONNECTIVES:
        yield from (test for part in condition.children for test in _tests_in(part))
    else:
        yield condition


def _doubt(inside: Condition, outside: Condition) -> str | None:
    if inside.outcomes | outside.outcomes != _BOTH_WAYS:
        return f"A condition on line {inside.line} came out the same way on every input."
    if inside.outcomes == _BOTH_WAYS and min(inside.gap, outside.gap) > _ADJACENT:
        return f"No input came near the boundary of a comparison on line {inside.line}."
    return None


def drops_a_safeguard(tree: SyntaxTree, mutation: Mutation) -> bool:
    """Whether it takes out a test for null, for a negative index or for a key, which people write without need."""
    dropped = tree.text_of(mutation.edit.span).replace(mutation.edit.replacement, "", 1).strip("&|() \n")
    dropped = re.sub(r"^(?:and|or) | (?:and|or)$", "", dropped)
    if tree.language != "python" and dropped.replace(".", "_").isidentifier():  # Only in Python can it be a null test.
        return False
    return mutation.mutator == "remove-and-or" and _SAFEGUARD.fullmatch(dropped) is not None


def spare_lines(tree: SyntaxTree, interface: Interface) -> set[int]:
    """Those that a sound solution may never run."""
    refusals = (each["then"] for each in _guards_of_helpers(tree, interface))
    lines = {line for each in refusals for line in tree.lines_of(each.span)}
    return lines | _last_resorts(tree) | _of_untested_methods(tree, _tested(interface))


def _tested(interface: Interface) -> set[str]:
    return {each.shape.name for each in interface.operations}


def _guards_of_helpers(tree: SyntaxTree, interface: Interface) -> Iterator[Node]:
    """Each `if` that opens one, and only throws. The solution may be too careful a caller to ever meet it."""
    tested = _tested(interface)
    helpers = (each for each in tree.find("method") if each.name not in tested)
    for first in (it for each in helpers for body in each.all("body") for it in body.all("statements")[:1]):
        arm = (first["then"].all("statements") or [first["then"]]) if first.kind == "if" else []
        if {each.kind for each in arm} == {"throw"}:
            yield first


def _of_untested_methods(tree: SyntaxTree, tested: Collection[str]) -> set[int]:
    """Of a `toString` or the like that is not asked for, and of the helpers that only it calls."""
    spare = {each for each in tree.find("method") if each.name in OBJECT_METHODS and each.name not in tested}
    while True:
        inside = {use.name for each in spare for use in each.walk(*NAMES)}
        outside = {use.name for use in tree.root.walk(*NAMES, skipping=spare)}
        if not (helpers := {each for each in tree.find("method") if each.name in inside - outside - {*tested}} - spare):
            return {line for each in spare for line in tree.lines_of(each.span)}
        spare |= helpers


def _last_resorts(tree: SyntaxTree) -> set[int]:
    """The lines on which a method gives up after a loop that should have returned. The compiler demands them.

    A `true` or `false` there is one of the question's two answers, and so is never just a formality.
    """
    lines: set[int] = set()
    for body in (body for method in tree.find("method") for body in method.all("body")):
        if len(body.children) > 1:
            before, last = body.children[-2:]
            is_formal = last.kind == "throw" or (
                last.kind == "return" and not any(last.walk("boolean_literal", "binary"))
            )
            if is_formal and before.kind in (*LOOPS, "if", "switch") and any(before.walk("return")):
                lines.update(tree.lines_of(last.span))
    return lines
