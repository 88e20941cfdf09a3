"""The inputs that have a natural range, going by what they are called. No price is -3, and no surname is empty."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mutators.syntax import Node, SyntaxTree
from questioner.engine.inputs.domain.plain import TUPLE, is_dict, shape_of
from questioner.engine.inputs.domain.stating import Stating
from questioner.model.domain import Subject

Range = tuple[int, int | None]

WELCOMES_NEGATIVES = r"(?<!non-)(?<!non)(?<!not )(?<!n't )(?<!never )(?<!not be )(?<!n't be )(?<!never be )negative"
"""In a description."""

_NEVER_NEGATIVE = re.compile(
    r"(?:price|cost|fee|fare|rate|rent|wage|salary|salarie|pay|payment|bill|budget|deposit|tip|tax|taxe|discount|coin"
    r"|amount|cent|dollar|pence|pennie|pound|euro|money|income|subtotal|principal|percent|percentage|paid|owed"
    r"|quantity|quantitie|qty|count|stock|inventory|capacity|capacitie|unit|copie|page|seat|ticket|guest|people|person"
    r"|adult|children|student|player|passenger|visitor|serving|portion|dose|vote|win|draw|losse|goal|mark|grade|credit"
    r"|weight|mass|masse|gram|kg|kilo|kilogram|ounce|litre|liter|ml|gallon|calorie|volume|rainfall|population"
    r"|length|width|radius|diameter|area|distance|mile|km|metre|meter|kilometre|kilometer|cm|inch|inche|feet|lap"
    r"|duration|seconds|minute|hour|day|night|week|month|year|age|speed|pace)s?"
)
_MAY_BE_NEGATIVE = re.compile(
    r"change|delta|diff|offset|shift|net|gain|profit|adjust|error|signed|temp|balance|growth|return|ahead|\bdegree"
)
_NAME = re.compile(r"(?i:(?:first|last|full|given|family|middle|sur|user)_?)?[Nn]ame")
_IS_SIGNED = re.compile(
    r"(?i)\brotat|\bshift(?:s|ed)? (?:\w+ ){0,3}by\b|sea level|elevation|altitude|overdra|\bdebt|weighted"
)
_LIMITING = ("min", "max", "clamp", "range")
ORDINARY_MOST = 1_000_000
"""Python's whole numbers never overflow. Far above this, only an answer that divides with `/` would show."""
_RANGES: dict[str, Range] = {"month": (1, 12), "digit": (0, 9), "year": (1, None)}


class Quantity(NamedTuple):
    """A number among an operation's inputs, or all those in one place of a collection."""

    subject: Subject
    names: list[str]


def words_in(text: str) -> list[str]:
    """Of prose, or of an identifier in any style."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)]


def natural_range(names: Sequence[str], description: str) -> Range | None:
    """`names` are all that one number is called. Students see only the description, so it must speak of such things."""
    if _IS_SIGNED.search(description) or not any(map(_NEVER_NEGATIVE.fullmatch, words_in(description))):
        return None
    words = [word for name in names for word in words_in(name)]
    if _MAY_BE_NEGATIVE.search(" ".join(words)):
        return None
    if exact := next(filter(None, map(_RANGES.get, names)), None):
        return exact
    return (0, None) if any(map(_NEVER_NEGATIVE.fullmatch, words)) else None


def is_held_to(bounds: Range, names: Sequence[str], tree: SyntaxTree) -> bool:
    """Whether the solution deals with the numbers outside without a branch, as `max(0, price)` does."""
    limits = {str(each) for each in bounds if each is not None}
    for call in (each for each in tree.find("call") if each["callee"].name in _LIMITING):
        is_tested = call.parent is not None and call.parent.name in ("in", "not in")
        operands = [*call.all("arguments"), *(call.parent.all("left") if is_tested and call.parent else ())]
        inner = [part for each in operands if each.kind == "call" for part in each.all("arguments")]
        texts = {each.text for each in (*operands, *inner)}
        if texts & set(names) and texts & limits and (is_tested or call["callee"].name != "range"):
            return True
    wraps = (each for each in tree.find("binary") if each.name == "%" and each["left"].text in names)
    return bounds[1] is not None and any(each["right"].text == str(bounds[1] + 1) for each in wraps)


def is_a_persons_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def quantities_of(say: Stating, tree: SyntaxTree) -> list[Quantity]:
    """`tree` is the solution's."""
    return [each for own in say.subjects for each in _numbers_in(own, [say.names[own.parameter]], say, tree)]


def _numbers_in(subject: Subject, names: list[str], say: Stating, tree: SyntaxTree) -> Iterator[Quantity]:
    """Each with the name of what holds it, and those that the solution gives it as it loops or unpacks."""
    shape = shape_of(subject, say.shapes)
    if say.sort(subject) in ("whole", "real"):
        yield Quantity(subject, names)
    elif is_dict(shape):
        pairs = _loop_targets(tree, [f"{name}.items()" for name in names])
        own = [
            *_names_at(pairs, 1),
            *(each.name for each in _loop_targets(tree, [f"{name}.values()" for name in names])),
        ]
        yield from _numbers_in(Subject(subject.parameter, (*subject.route, None, 1)), [*names, *own], say, tree)
    elif say.sort(subject) == "sequence":
        targets = _loop_targets(tree, names)
        if shape_of(subject.each(), say.shapes).name == TUPLE:
            yield from _numbers_in_tuple(subject.each(), [*targets, *_assigned_from(tree, names)], say, tree)
        else:
            yield from _numbers_in(subject.each(), [*names, *(each.name for each in targets)], say, tree)
    elif shape.name == TUPLE:
        yield from _numbers_in_tuple(subject, _assigned_from(tree, names), say, tree)


def _numbers_in_tuple(subject: Subject, targets: list[Node], say: Stating, tree: SyntaxTree) -> Iterator[Quantity]:
    targets = [*targets, *_assigned_from(tree, [each.name for each in targets if each.kind == "identifier"])]
    for at in range(len(shape_of(subject, say.shapes).arguments)):
        yield from _numbers_in(Subject(subject.parameter, (*subject.route, at)), _names_at(targets, at), say, tree)


def _loop_targets(tree: SyntaxTree, sources: list[str]) -> list[Node]:
    return [each["variable"] for each in tree.find("for_each") if each["expression"].text in sources]


def _assigned_from(tree: SyntaxTree, names: list[str]) -> list[Node]:
    """Also from one of its elements, as in `name, age = max(people)`."""
    assignments = (each for each in tree.find("assignment") if each.get("expression"))
    return [each["variable"] for each in assignments if not set(names).isdisjoint(_identifiers(each["expression"]))]


def _identifiers(node: Node) -> Iterator[str]:
    return (each.name for each in node.walk("identifier"))


def _names_at(targets: Iterable[Node], position: int) -> list[str]:
    return [part.name for target in targets for part in target.all("initializers")[position : position + 1]]
