"""How a repair is declared, and how the candidates for one program are made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from mutators.catalogue import CATALOGUE
from mutators.nodes import is_message
from mutators.syntax import Edit, Node, SyntaxTree

_NOT_CODE = ("annotation", "import", "package", "modifiers", "docstring")
_TYPE_ROLES = ("type", "return_type", "type_arguments", "supertypes", "throws")


class Ingredients(NamedTuple):
    """What an edit may use besides the program's own code."""

    numbers: Sequence[int | float] = ()
    texts: Sequence[str] = ()
    exit: str | None = None
    """A statement that ends a call as the failing one should have ended."""


class Change(NamedTuple):
    """Edits that belong together, and the code to look at."""

    focus: Node
    edits: tuple[Edit, ...]


Propose = Callable[[Node, Ingredients], Iterable[Edit | Change]]
"""A lone edit is about the node that it was proposed for."""


class Repair(NamedTuple):
    name: str
    advice: str
    """It is all that a student is told, so it names no operator, value or variable."""
    rarity: float
    """How many times less likely one of its edits is to be right than one of the commonest kind."""
    kinds: tuple[str, ...]
    propose: Propose


class Candidate(NamedTuple):
    repair: Repair
    site: Node
    """It changes nothing unless this code runs."""
    focus: Node
    edits: tuple[Edit, ...]


REPAIRS: dict[str, Repair] = {}


def repair(*kinds: str, rarity: float) -> Callable[[Propose], Propose]:
    """Declares a function from a node of one of these kinds, or of any, to edits. Its docstring is the advice."""

    def register(propose: Propose) -> Propose:
        name, advice = propose.__name__.replace("_", "-"), " ".join((propose.__doc__ or "").split())
        REPAIRS[name] = Repair(name, advice, rarity, kinds, propose)
        return propose

    return register


def mutated(node: Node, *mutators: str) -> Iterator[Edit]:
    """Many a mutator is its own inverse."""
    return (edit for name in mutators for edit in CATALOGUE[name].edits(node))


def candidates(tree: SyntaxTree, ingredients: Ingredients, is_open: Callable[[Node], bool]) -> Iterator[Candidate]:
    """For the nodes that `is_open` accepts, the commonest kinds first. Some will not compile."""
    sites = list(filter(is_open, _code(tree.root)))
    for each in sorted(REPAIRS.values(), key=lambda each: each.rarity):
        for site in (site for site in sites if site.kind in each.kinds or not each.kinds):
            for change in each.propose(site, ingredients):
                focus, edits = change if isinstance(change, Change) else (site, (change,))
                if any(tree.text_of(edit.span) != edit.replacement for edit in edits):
                    yield Candidate(each, site, focus, edits)


def _code(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.kind not in _NOT_CODE and node.role not in _TYPE_ROLES and not is_message(node):
            yield node
            pending.extend(reversed(node.children))
