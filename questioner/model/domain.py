"""Which inputs a question admits, beyond what the author's own generators and filters decide."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from questioner.model.data import Data

Origin = Literal["annotation", "promise", "description", "solution"]
"""Strongest first. A promise is a part of the description that says outright what may be assumed."""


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
    origin: Origin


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
    | Layout,
    Field(discriminator="kind"),
]


class Domain(Data):
    """An empty one admits everything, as that of a question stored in format 1 does."""

    constraints: dict[int, tuple[Constraint, ...]] = Field(default_factory=dict)
    """By the number of the operation."""
    with_constructor: dict[int, tuple[Constraint, ...]] = Field(default_factory=dict)
    """Those that tie a method's arguments to what its object was made with. The constructor's parameters come first."""
    objects: dict[str, tuple[Constraint, ...]] = Field(default_factory=dict)
    """By the name of a Python class that no operation makes, those on what it is made with."""
    sentences: tuple[str, ...] = ()
    """All that there is to say of the tested inputs, in CommonMark."""

    def of(self, operation: int) -> tuple[Constraint, ...]:
        return self.constraints.get(operation, ())
