"""Which inputs count toward a grade: one ruling for each class of input, and the constraints that bound them."""

from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from questioner.model.data import Data


class Subject(NamedTuple):
    """An input, or some parts of it. Typed input counts as a list of lines, after the last parameter."""

    parameter: int
    route: tuple[int | None, ...] = ()
    """Into arrays and lists: a position, or None for every element."""

    def each(self) -> "Subject":
        return Subject(self.parameter, (*self.route, None))

    def container(self) -> "Subject":
        return Subject(self.parameter, self.route[:-1])


class Stated(Data):
    sentence: str
    """In CommonMark, for authors and students."""


class Formula(Stated):
    kind: Literal["formula"] = "formula"
    text: str
    """A chain of comparisons as Python writes it. Inputs are p0, p1 and so on, and other names are any index."""


class Property(Stated):
    """Unless it is NotNull, it holds of null."""

    subject: Subject


class NotNull(Property):
    kind: Literal["not_null"] = "not_null"


class OneOf(Property):
    kind: Literal["one_of"] = "one_of"
    values: tuple[int | str, ...]


class Letters(Property):
    kind: Literal["letters"] = "letters"
    letters: str
    positions: tuple[int, ...] = ()
    """If any are given, it speaks of these characters alone."""
    exempt: tuple[int, ...] = ()


class Matches(Property):
    kind: Literal["matches"] = "matches"
    pattern: str


class Balanced(Property):
    """Each bracket in the text is closed by its own kind, innermost first."""

    kind: Literal["balanced"] = "balanced"


class Sorted(Property):
    """Neighbours may be equal."""

    kind: Literal["sorted"] = "sorted"
    is_descending: bool = False
    column: int | None = None
    """Of rows, the one that they are sorted by."""
    direction: Literal["along", "down", "through"] = "along"
    """A grid may be sorted down each column, or through its rows as if they were one."""


class Distinct(Property):
    kind: Literal["distinct"] = "distinct"
    across_rows: bool = False
    column: int | None = None


class Among(Property):
    kind: Literal["among"] = "among"
    within: int
    """A parameter, of which the subject is an element."""
    is_absent: bool = False


class Permutation(Property):
    kind: Literal["permutation"] = "permutation"
    of: int


class Subsequence(Property):
    kind: Literal["subsequence"] = "subsequence"
    of: int


class Occurs(Property):
    """Counted over all the cells or characters of the subject."""

    kind: Literal["occurs"] = "occurs"
    value: int | str
    least: int
    most: int | None


class Repeats(Property):
    kind: Literal["repeats"] = "repeats"
    times: tuple[int, ...]
    """How often each value may occur."""
    exceptions: int = 0
    """How many values occur `exceptional_times` instead."""
    exceptional_times: int = 1


GraphForm = Literal["simple", "connected", "acyclic", "tree"]


class Edges(Property):
    """Each row starts with two nodes. No node is joined to itself, and no two are joined twice."""

    kind: Literal["edges"] = "edges"
    form: GraphForm
    nodes: int | None
    """The parameter that counts them. With none, there is one more than there are edges."""


class Layout(Property):
    """Of typed input."""

    kind: Literal["layout"] = "layout"
    is_counted: bool
    """The first line says how many values follow, and at least one does."""
    is_one_line: bool
    """The values share a line."""


class Replies(Property):
    """Of the typed lines from `start` on, or of those before `stop`."""

    kind: Literal["replies"] = "replies"
    start: int
    stop: int | None
    least: int | None = None
    """This and `most` bound the numbers in them."""
    most: int | None = None
    words: tuple[str, ...] = ()
    """Lines that are allowed whatever the bounds. With no bounds, they are the only lines besides numbers."""


class Date(Property):
    """The subject is a year, which makes a date with two more parameters."""

    kind: Literal["date"] = "date"
    month: int
    day: int


class Succeeds(Stated):
    """The solution does not refuse the call. Only running it can tell."""

    kind: Literal["succeeds"] = "succeeds"
    is_strict: bool = False
    """Nor does it crash, or return null."""


Constraint = Annotated[
    Formula
    | NotNull
    | OneOf
    | Letters
    | Matches
    | Balanced
    | Sorted
    | Distinct
    | Among
    | Permutation
    | Subsequence
    | Occurs
    | Repeats
    | Edges
    | Layout
    | Replies
    | Date
    | Succeeds,
    Field(discriminator="kind"),
]
Standing = Literal["in", "doubtful", "out"]
RulingSource = Literal[
    "author", "example", "description", "work", "promise", "phrase", "crash", "cue", "solution", "convention"
]
"""Of the evidence for a ruling, the strongest first."""


class Scope(NamedTuple):
    """Whose inputs a constraint speaks of: an operation's, or those that make an object to be passed."""

    operation: int | None = None
    with_constructor: bool = False
    """The parameters that the operation's object was made with come before its own."""
    class_name: str | None = None


class Ruling(Data):
    """Of one class of input, whose members are the inputs that break its constraint."""

    scope: Scope
    constraint: Constraint | None
    """None where only the author's code, or running the solution, tells the members."""
    standing: Standing
    source: RulingSource
    kind: str = "other"
    members: str = ""
    """As in "`n` is negative"."""
    reason: str = ""
    doubt: str | None = None
    """The ID under which the author is asked about it, or was."""
    excuses: int = 0
    """How many mutants only its members expose."""
    rival: str | None = None
    """The solution, changed so that it differs on the members alone, as by breaking ties the other way."""


class Domain(Data):
    """An empty one admits everything."""

    rulings: tuple[Ruling, ...] = ()
    sentences: tuple[str, ...] = ()
    """What students are told of the rulings, in CommonMark."""

    @cached_property
    def constraints(self) -> dict[Scope, list[Constraint]]:
        """What every input that counts obeys."""
        by_scope: dict[Scope, list[Constraint]] = {}
        for ruling in self.rulings:
            if ruling.constraint and ruling.standing != "in":
                by_scope.setdefault(ruling.scope, []).append(ruling.constraint)
        return by_scope

    def of(self, operation: int) -> list[Constraint]:
        return self.constraints.get(Scope(operation), [])
