"""Turns evaluated hints into the shapes of types, and into the constraints that they state."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from questioner.engine.domain.constraints import Misfit, Stating
from questioner.engine.domain.formulas import BadFormula
from questioner.model.domain import Constraint, Subject
from questioner.model.shapes import BOXES, OBJECT, STRING, VOID, TypeShape
from questioner.python_host.hints import Hint

_NAMES = {
    "float": "double", "bool": "boolean", "str": STRING.name, "None": VOID.name, "Any": OBJECT.name,
    "object": OBJECT.name, "Hashable": OBJECT.name, "Decimal": "decimal.Decimal", "date": "datetime.date",
    "time": "datetime.time", "datetime": "datetime.datetime", "Real": "double", "Number": "double",
    "MutableSequence": "list", "Collection": "Iterable", "Generator": "Iterator", "Set": "set", "MutableSet": "set",
    **dict.fromkeys(("Mapping", "MutableMapping", "defaultdict", "OrderedDict", "Counter"), "dict"),
}  # fmt: skip
_ARITY = {
    **dict.fromkeys(("list", "Sequence", "Iterable", "Iterator", "tuple", "deque", "set", "frozenset"), 1),
    "dict": 2,
}
_BOXED = {primitive: box for box, primitive in BOXES.items()}
_COMPARISONS = {"gt": ">", "ge": ">=", "lt": "<", "le": "<="}
_BEYOND_32_BITS = re.compile(
    r"10 ?(?:\^|\*\*) ?[1-9]\d|2 ?(?:\^|\*\*) ?(?:3[2-9]|[4-9]\d)|(?<![\d.'\"])(?:[3-9]\d{9}|[1-9]\d{10,})"
)
VARIABLE = TypeShape("variable", "T")
CHARACTER = TypeShape("class", "char")


class Shapes(NamedTuple):
    whole: TypeShape
    """Numbers stay within 32 bits, where `/` is exact too, unless the description goes beyond them."""
    own_classes: Collection[str]

    @classmethod
    def of(cls, description: str, own_classes: Collection[str]) -> "Shapes":
        return cls(TypeShape("class", "long" if _BEYOND_32_BITS.search(description) else "int"), own_classes)

    def whole_parameter(self, hint: Hint) -> TypeShape:
        """Whether it may be None is the operation's to know."""
        shape = self.shape(required(hint), is_reachable=True)
        return TypeShape("class", _BOXED[shape.name]) if is_optional(hint) and shape.is_primitive else shape

    def shape(self, hint: Hint, *, is_reachable: bool = False) -> TypeShape:
        """A constraint can speak of what is reachable through lists alone."""
        name: str = hint["name"]
        arguments = hint.get("arguments", [])
        if name in self.own_classes:
            return TypeShape("class", name)
        if hint.get("values") and not is_reachable:
            return TypeShape("class", "Literal", tuple(TypeShape("class", repr(each)) for each in hint["values"]))
        if name == "Counter":
            arguments = [*arguments, {"name": "int"}]
        match name := _NAMES.get(name, name):
            case "int" | "TypeVar":
                return self.whole if name == "int" else VARIABLE
            case "Union":
                return self._union(hint)
            case "Callable" if arguments:
                parts = (self.shape(required(each)) for each in (*arguments[0].get("arguments", []), arguments[1]))
                return TypeShape("class", name, tuple(parts))
            case "tuple" if arguments and arguments[-1]["name"] != "...":
                return TypeShape("class", "Tuple", tuple(map(self.shape, arguments)))
        parts = (
            self.shape(each, is_reachable=is_reachable and name != "dict") for each in arguments[: _ARITY.get(name, 0)]
        )
        return TypeShape("class", name, tuple(parts))

    def _union(self, hint: Hint) -> TypeShape:
        options = [self.shape(each) for each in hint["arguments"]]
        if STRING in options and all(each == STRING or each.name in ("Path", "PathLike") for each in options):
            return STRING
        real = [each for each in options if each != VOID]
        is_a_link = len(real) == 1 and real[0].name in self.own_classes
        return (
            real[0] if is_a_link else TypeShape("class", "Union", tuple(sorted(options, key=lambda each: each == VOID)))
        )


def is_optional(hint: Hint) -> bool:
    return hint["name"] == "Union" and any(each["name"] == "None" for each in hint["arguments"])


def required(hint: Hint) -> Hint:
    if not is_optional(hint):
        return hint
    options = [each for each in hint["arguments"] if each["name"] != "None"]
    if len(options) > 1:
        return {**hint, "arguments": options}
    return {**options[0], "limits": [*options[0].get("limits", ()), *hint.get("limits", ())]}


def parts_of(hint: Hint) -> Iterator[Hint]:
    yield hint
    for each in hint.get("arguments", ()):
        yield from parts_of(each)


def first_without_elements(shape: TypeShape) -> str | None:
    """The name of a collection that does not say what it holds."""
    bare = (part.name for part in shape.walk() if part.name in (*_ARITY, "Callable") and not part.arguments)
    return next(bare, None)


def with_characters(shape: TypeShape, name: str, description: str) -> TypeShape:
    """Python has no type for one character, so a description says which strings are one."""
    route = [shape]
    while route[-1].name in ("list", "Sequence", "tuple", "set") and route[-1].arguments:
        route.append(route[-1].arguments[0])
    depth, text = len(route) - 1, " ".join(description.replace("`", "").split())
    one = r"(?:an?|one) (?:single )?(?:[\w-]+ ){0,2}(?:letter|character|digit)\b(?! string)"
    patterns = [rf"\b{name}(?:\[\w\]){{{depth}}} is {one}"]
    if depth:
        patterns += [
            rf"\bof (?:[\w-]+ ){{0,2}}(?:characters|letters),? {name}\b",
            rf"\bchar(?:acter)? (?:array|list|matrix|grid),? {name}\b",
        ]
    else:
        patterns += [rf"\b(?:character|letter),? {name}\b"]
    is_named_so = name in (("chars", "characters") if depth else ("ch", "char", "letter", "character"))
    if route[-1] != STRING or not (is_named_so or any(re.search(each, text) for each in patterns)):
        return shape
    result = CHARACTER
    for holder in reversed(route[:-1]):
        result = holder._replace(arguments=(result,))
    return result


class Stated(NamedTuple):
    constraints: list[Constraint]
    needs_filter: bool
    """Some of what the hint says can only be checked on each value."""


def stated_by(hint: Hint, say: Stating, subject: Subject) -> Stated:
    hint, constraints, needs_filter = required(hint), [], False
    for kind, bound in [*hint.get("limits", ()), *([("values", hint["values"])] if hint.get("values") else [])]:
        with suppress(Misfit, BadFormula):
            constraints.append(_constraint(kind, bound, say, subject))
            continue
        needs_filter = True
    arguments = [each for each in hint.get("arguments", ()) if each["name"] != "..."]
    if say.sort(subject) == "sequence" and len(arguments) == 1 and not is_optional(arguments[0]):
        inner = stated_by(arguments[0], say, subject.each())
        return Stated([*constraints, *inner.constraints], needs_filter or inner.needs_filter)
    return Stated(constraints, needs_filter or any(map(has_limits, arguments)))


def has_limits(hint: Hint) -> bool:
    return any(part.get("limits") or part.get("values") for part in parts_of(hint))


def _constraint(kind: str, bound: Any, say: Stating, subject: Subject) -> Constraint:
    """Raises Misfit or BadFormula."""
    match kind:
        case "min_length" | "max_length":
            return say.formula(f"{say.length(subject)} {'>=' if kind == 'min_length' else '<='} {bound}")
        case "multiple_of":
            return say.compared(subject, f"% {bound} == 0", f"a multiple of {bound}")
        case "values":
            return say.one_of(subject, bound)
        case "Sorted":
            return say.sorted(subject, is_descending=bound)
        case "Distinct":
            return say.distinct_letters(subject) if say.sort(subject) == "string" else say.distinct(subject)
        case "Rectangular":
            return say.rectangular(subject)
    if kind not in _COMPARISONS:
        raise Misfit
    return say.compared(subject, f"{_COMPARISONS[kind]} {bound}")
