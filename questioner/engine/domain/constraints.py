"""Makes constraints on one operation's inputs, each with the sentence that states it."""

import ast
import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from questioner.engine.domain.formulas import BadFormula, parameter_of, parsed, relations_of
from questioner.engine.inputs.plain_values import TUPLE, Sort, is_dict, part_of, shape_of, sort_of
from questioner.engine.inputs.regular_expressions import PRINTABLE
from questioner.model.domain import (
    Among,
    Balanced,
    Constraint,
    Distinct,
    Edges,
    Formula,
    GraphForm,
    Letters,
    Matches,
    NotNull,
    Occurs,
    OneOf,
    Permutation,
    Repeats,
    Sorted,
    Subject,
    Subsequence,
)
from questioner.model.operations import STDIN, Operation

_INDICES = "ijklm"
_LETTER_CLASSES = {
    "printable ASCII characters": PRINTABLE,
    "lowercase letters": ascii_lowercase,
    "uppercase letters": ascii_uppercase,
    "digits": digits,
    "spaces": " ",
}
_GRAPH_FORMS: dict[GraphForm, str] = {
    "simple": "a graph with no loops or repeated edges",
    "connected": "a connected graph",
    "acyclic": "a directed graph with no cycles",
    "tree": "a tree",
}


class Misfit(Exception):
    """The constraint cannot be said of a value of this type."""


def _require(fits: object) -> None:
    if not fits:
        raise Misfit


class Stating:
    """A constraint on numbers or text that is stated of an array is taken to be about its elements."""

    def __init__(self, operation: Operation) -> None:
        self.operation, self.shapes = operation, operation.inputs
        names = operation.parameter_names
        self.names = [names[at] if at < len(names) else f"argument{at + 1}" for at in range(len(self.shapes))]
        links = {at: [link.name for link in each.node.links] for at, each in operation.domain.linked.items()}
        self._trees = [at for at, names in links.items() if names[:2] == ["left", "right"]]

    @property
    def subjects(self) -> list[Subject]:
        """The parameters."""
        return [Subject(at) for at, shape in enumerate(self.shapes) if shape != STDIN]

    def sort(self, subject: Subject) -> Sort:
        return sort_of(shape_of(subject, self.shapes))

    def leaf(self, subject: Subject, *sorts: Sort) -> Subject:
        while self.sort(subject) == "sequence":
            subject = subject.each()
        if sorts and (shape := shape_of(subject, self.shapes)).name == TUPLE:  # Only one of its parts can be meant.
            parts = (Subject(subject.parameter, (*subject.route, at)) for at in range(len(shape.arguments)))
            fitting = [each for each in parts if self.sort(each) in sorts]
            subject = fitting[0] if len(fitting) == 1 else subject
        _require(not sorts or self.sort(subject) in sorts)
        return subject

    def leaves(self, subject: Subject) -> Iterator[Subject]:
        """The single values in it: itself, its elements, the parts of its tuples or the values of its dict."""
        shape = shape_of(subject, self.shapes)
        if shape.name == TUPLE:
            for at in range(len(shape.arguments)):
                yield from self.leaves(Subject(subject.parameter, (*subject.route, at)))
        elif self.sort(subject) == "sequence":
            yield from self.leaves(subject.each())
        else:
            yield subject

    @property
    def numbers(self) -> list[Subject]:
        return [leaf for each in self.subjects for leaf in self.leaves(each) if self.sort(leaf) in ("whole", "real")]

    @property
    def sized(self) -> list[Subject]:
        return [each for each in self.subjects if self.sort(each) in ("sequence", "string")]

    def is_grid(self, subject: Subject) -> bool:
        return self.sort(subject) == "sequence" and self.sort(subject.each()) == "sequence"

    def term(self, subject: Subject) -> str:
        """As formulas write it."""
        steps = (_INDICES[depth] if at is None else str(at) for depth, at in enumerate(subject.route))
        return f"p{subject.parameter}" + "".join(f"[{step}]" for step in steps)

    def length(self, subject: Subject) -> str:
        return f"len({self.term(self._sized(subject))})"

    def shown(self, subject: Subject) -> str:
        if self.shapes[subject.parameter] == STDIN:
            if not subject.route:
                return "The input"
            return "Each line of input" if (line := subject.route[0]) is None else f"Line {line + 1} of input"
        name = f"`{self._readable(self.term(subject))}`"
        return f"Each {name}" if None in subject.route else name

    def formula(self, text: str, sentence: str | None = None) -> Formula:
        """Raises BadFormula, also if it compares things that are not numbers."""
        chain = parsed(text)
        sorts = {self._sort_of_term(node) for node in (chain.left, *chain.comparators)}
        is_sound = sorts <= {"whole", "real"} or sorts <= {"char", "string"}
        if not is_sound or not relations_of(text):
            raise BadFormula
        return Formula(text=text, sentence=sentence or f"`{self._readable(text)}`.")

    def compared(self, subject: Subject, comparison: str, meaning: str | None = None) -> Formula:
        """`comparison` is what follows the number, such as `> 0`."""
        leaf = self.leaf(subject, "whole", "real")
        return self.formula(f"{self.term(leaf)} {comparison}", meaning and f"{self.shown(leaf)} is {meaning}.")

    def between(self, number: Subject, least: int, most: int) -> Formula:
        return self.formula(f"{least} <= {self.term(number)} <= {most}")

    def not_empty(self, subject: Subject) -> Formula:
        return self.formula(f"{self.length(subject)} >= 1", f"{self.shown(subject)} is not empty.")

    def same_length(self, first: Subject, second: Subject) -> Formula:
        sentence = f"{self.shown(first)} and {self.shown(second)} have the same length."
        return self.formula(f"{self.length(first)} == {self.length(second)}", sentence)

    def no_overlaps(self, part: Subject, text: Subject) -> Formula:
        sentence = f"{self.shown(part)} is not empty, and no two copies of it overlap in {self.shown(text)}."
        return Formula(text=f"overlaps({self.term(text)}, {self.term(part)}) == 0", sentence=sentence)

    def rectangular(self, grid: Subject) -> Formula:
        first_row = Subject(grid.parameter, (*grid.route, 0))
        sentence = f"The rows of {self.shown(grid)} all have the same length."
        return self.formula(f"{self.length(self._rows(grid))} == {self.length(first_row)}", sentence)

    def square(self, grid: Subject) -> Formula:
        return self.formula(f"{self.length(self._rows(grid))} == {self.length(grid)}", f"{self.shown(grid)} is square.")

    def not_null(self, subject: Subject) -> NotNull:
        _require(not shape_of(subject, self.shapes).is_primitive)
        return NotNull(subject=subject, sentence=f"{self.shown(subject)} is not `null`.")

    def one_of(self, subject: Subject, values: Sequence[int | str]) -> Constraint:
        are_numbers = all(isinstance(value, int) for value in values)
        leaf = self.leaf(subject, "whole") if are_numbers else self.leaf(subject, "string", "char")
        if not are_numbers:
            values = list(map(str, values))
        _require(self.sort(leaf) != "char" or all(len(str(value)) == 1 for value in values))
        options = listed([f"`{value}`" if are_numbers else _quoted(str(value)) for value in values], "or")
        return OneOf(subject=leaf, values=tuple(values), sentence=f"{self.shown(leaf)} is {options}.")

    def letters(self, subject: Subject, letters: str) -> Letters:
        leaf, letters = self.leaf(subject, "string", "char"), "".join(dict.fromkeys(letters))
        verb = "has only" if self.sort(leaf) == "string" else "is one of the"
        sentence = f"{self.shown(leaf)} {verb} {_named_letters(letters)}."
        return Letters(subject=leaf, letters=letters, sentence=sentence)

    def letter_at(self, text: Subject, letters: str, position: int) -> Letters:
        what = _quoted(letters) if len(letters) == 1 else f"among the {_named_letters(letters)}"
        sentence = f"`{self._readable(self.term(text))}[{position}]` is {what}."
        return Letters(subject=text, letters=letters, positions=(position,), sentence=sentence)

    def occurs(self, subject: Subject, value: int | str, least: int, most: int | None) -> Occurs:
        leaf = self.leaf(self._sized(subject))
        is_text = self.sort(leaf) in ("string", "char")
        value = str(value) if is_text else value
        _require(is_text and len(value) == 1 if isinstance(value, str) else self.sort(leaf) == "whole")
        count = f"exactly {least}" if least == most else f"at least {least}" if least else f"at most {most}"
        shown = _quoted(value) if isinstance(value, str) else f"`{value}`"
        sentence = f"{self.shown(subject)} holds {'no' if most == 0 else f'{count} of'} {shown}."
        return Occurs(subject=subject, value=value, least=least, most=most, sentence=sentence)

    def repeats(self, subject: Subject, times: Sequence[int], exceptions: int = 0) -> Repeats:
        """The exceptions occur once."""
        holder, _ = self._holder(subject)
        rest = f", but for {exceptions} that occur{'s' * (exceptions == 1)} once" if exceptions else ""
        sentence = f"Each value in {self.shown(holder)} occurs {listed(list(map(_times, times)), 'or')}{rest}."
        return Repeats(subject=holder, times=tuple(times), exceptions=exceptions, sentence=sentence)

    def edges(self, subject: Subject, form: GraphForm) -> Edges:
        _require(self.is_grid(subject) and self.sort(subject.each().each()) == "whole")
        counts = [at for at, name in enumerate(self.names) if re.fullmatch(r"[nV]|num[A-Z_]\w+", name)]
        nodes = next((at for at in counts if self.sort(Subject(at)) == "whole"), None)
        _require(nodes is not None or form != "connected")
        sentence = f"{self.shown(subject)} holds the edges of {_GRAPH_FORMS[form]}."
        return Edges(subject=subject, form=form, nodes=nodes, sentence=sentence)

    def sorted_columns(self, grid: Subject, *, is_descending: bool = False) -> Sorted:
        _require(self.is_grid(grid))
        sentence = f"{self.shown(grid)} is sorted down each column, {'largest' if is_descending else 'smallest'} first."
        return Sorted(subject=grid, is_descending=is_descending, direction="down", sentence=sentence)

    def subsequence(self, subject: Subject, of: Subject) -> Subsequence:
        _require(not of.route and self.sort(self.leaf(self._sized(subject))) == self.sort(self.leaf(self._sized(of))))
        sentence = f"{self.shown(subject)} is a subsequence of {self.shown(of)}."
        return Subsequence(subject=subject, of=of.parameter, sentence=sentence)

    def matches(self, subject: Subject, pattern: str, predicate: str) -> Matches:
        leaf = self.leaf(subject, "string")
        return Matches(subject=leaf, pattern=pattern, sentence=f"{self.shown(leaf)} {predicate}.")

    def balanced(self, subject: Subject) -> Balanced:
        leaf = self.leaf(subject, "string")
        return Balanced(subject=leaf, sentence=f"{self.shown(leaf)} has balanced brackets.")

    def single_spaces(self, subject: Subject) -> Matches:
        return self.matches(subject, r"(\S+( \S+)*)?", "has words separated by single spaces")

    def sorted(self, subject: Subject, *, is_descending: bool = False) -> Sorted:
        holder, column = self._holder(subject)
        _require(self.sort(self.leaf(holder)) != "other")
        if holder.parameter in self._trees and not is_descending:
            return Sorted(subject=holder, sentence=f"{self.shown(holder)} is a binary search tree.")
        by = "" if column is None else f" by {self.shown(subject).removeprefix('Each ')}"
        sentence = f"{self.shown(holder)} is sorted{by}, {'largest' if is_descending else 'smallest'} first."
        return Sorted(subject=holder, is_descending=is_descending, column=column, sentence=sentence)

    def distinct(self, subject: Subject, *, across_rows: bool = False) -> Distinct:
        holder, column = self._holder(subject)
        _require(self.sort(holder) == "sequence")
        across_rows = across_rows and self.is_grid(holder) and column is None
        items = "rows" if self.is_grid(holder) and not across_rows else "values"
        sentence = f"{self.shown(holder)} has no repeated {items}."
        if column is not None:
            sentence = f"{self.shown(subject)} is different."
        return Distinct(subject=holder, across_rows=across_rows, column=column, sentence=sentence)

    def distinct_letters(self, subject: Subject) -> Distinct:
        leaf = self.leaf(subject, "string")
        return Distinct(subject=leaf, sentence=f"{self.shown(leaf)} has no repeated characters.")

    def among(self, subject: Subject, within: Subject, *, is_absent: bool = False) -> Among:
        leaf = self.leaf(subject)
        element = {"string": "char", "sequence": self.sort(within.each())}.get(self.sort(within))
        _require(not within.route and element == self.sort(leaf))
        sentence = f"{self.shown(leaf)} {'does not occur' if is_absent else 'occurs'} in {self.shown(within)}."
        return Among(subject=leaf, within=within.parameter, is_absent=is_absent, sentence=sentence)

    def permutation(self, subject: Subject, of: Subject) -> Permutation:
        _require(not of.route and shape_of(self._sized(subject), self.shapes) == shape_of(of, self.shapes))
        sentence = f"{self.shown(subject)} is a rearrangement of {self.shown(of)}."
        return Permutation(subject=subject, of=of.parameter, sentence=sentence)

    def _sized(self, subject: Subject) -> Subject:
        _require(self.sort(subject) in ("sequence", "string"))
        return subject

    def _rows(self, grid: Subject) -> Subject:
        _require(self.sort(grid) == "sequence")
        return grid.each()

    def _holder(self, subject: Subject) -> tuple[Subject, int | None]:
        """To say that each `a[i]` is distinct is to say it of `a`, and `a[i][0]` is a column of `a`."""
        if subject.route[-2:-1] == (None,) and subject.route[-1] is not None:
            return self._sized(subject.container().container()), subject.route[-1]
        is_element = subject.route[-1:] == (None,) and self.sort(subject) != "sequence"
        return self._sized(subject.container() if is_element else subject), None

    def _sort_of_term(self, node: ast.expr) -> Sort:
        match node:
            case ast.Constant(value=str() as text):
                return "char" if len(text) == 1 else "string"
            case ast.Name() | ast.Subscript():
                return self._sort_of_element(node)
            case ast.Call(func=ast.Name(id="len" | "words" | "distinct"), args=[sized]):
                return "whole" if self._sort_of_term(sized) in ("sequence", "string") else "other"
            case ast.Call(args=operands):
                return self._sort_of_arithmetic(operands, "sequence")
            case ast.BinOp(left=left, right=right):
                return self._sort_of_arithmetic([left, right])
            case ast.UnaryOp(operand=operand):
                return self._sort_of_arithmetic([operand])
        return "whole"

    def _sort_of_arithmetic(self, operands: Sequence[ast.expr], *also: Sort) -> Sort:
        are_numbers = all(self._sort_of_term(each) in ("whole", "real", *also) for each in operands)
        return "whole" if are_numbers else "other"

    def _sort_of_element(self, node: ast.expr) -> Sort:
        route: list[int | None] = []
        while isinstance(node, ast.Subscript):
            index = node.slice.value if isinstance(node.slice, ast.Constant) else None
            node, route = node.value, [index if isinstance(index, int) else None, *route]
        if (number := parameter_of(node)) is None or number >= len(self.shapes):
            return "other"
        shape = self.shapes[number]
        for depth, position in enumerate(route, 1):
            if sort_of(shape) != "sequence" and shape.name != TUPLE:
                return "char" if sort_of(shape) == "string" and depth == len(route) else "other"
            shape = part_of(shape, position)
        return sort_of(shape)

    def _readable(self, text: str) -> str:
        text = re.sub(r"len\(((?:[^()]|\([^()]*\))*)\)", r"\1.length", ast.unparse(ast.parse(text)))
        for number in (at for at, shape in enumerate(self.shapes) if is_dict(shape)):
            text = text.replace(f"p{number}[i][1]", f"p{number}[key]").replace(f"p{number}[i][0]", "key")
        return re.sub(r"\bp(\d+)\b", lambda name: self.names[int(name[1])], text).replace(" ** ", "^")


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _named_letters(letters: str) -> str:
    parts, rest = [], set(letters)
    for name, members in _LETTER_CLASSES.items():
        if rest >= set(members):
            parts.append(name)
            rest -= set(members)
    if rest:
        others = "".join(letter for letter in letters if letter in rest)
        parts.append(f"characters from {_quoted(others)}")
    return listed(parts)


def _quoted(text: str) -> str:
    return f'`` "{text}" ``' if "`" in text else f'`"{text}"`'
