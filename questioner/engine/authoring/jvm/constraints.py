"""Reads the constraints that annotations such as `@Min` and `@Sorted` put on parameters."""

import re
from collections.abc import Callable, Iterator, Sequence

from mutators.syntax import Node
from questioner.engine.authoring.annotations import Annotation, annotations_of
from questioner.engine.authoring.jvm.source_file import JvmFile
from questioner.engine.domain.constraints import Misfit, Stating
from questioner.engine.domain.formulas import BadFormula
from questioner.engine.domain.properties import compiled
from questioner.model.domain import Constraint, Subject
from questioner.model.operations import Operation

Meaning = Callable[[Stating, Subject, Annotation], Iterator[Constraint]]

_EMAIL = r"[a-z][a-z0-9]*@[a-z]+\.(com|org|edu)"


def _compared(comparison: str, meaning: str) -> Meaning:
    return lambda say, subject, annotation: iter([say.compared(subject, comparison, meaning)])


def _bound(symbol: str) -> Meaning:
    def meaning(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
        relation = f"{symbol}=" if annotation.get("inclusive", default=True) else symbol
        yield say.compared(subject, f"{relation} {annotation.get('value')}")

    return meaning


def _digits(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    limit = 10 ** min(19, annotation.get("integer"))
    yield say.formula(f"{-limit} < {say.term(say.leaf(subject, 'whole'))} < {limit}")


def _size(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    for name, symbol in (("min", ">="), ("max", "<=")):
        if (bound := annotation.get(name)) is not None:
            yield say.formula(f"{say.length(subject)} {symbol} {bound}")


def _not_null(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    if subject.route:  # The operation itself knows that of a whole parameter.
        yield say.not_null(subject)


def _not_empty(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    yield from (say.not_null(subject), say.not_empty(subject))


def _not_blank(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    yield from (say.not_null(subject), say.matches(subject, r"(?s).*\S.*", "is not blank"))


def _pattern(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    pattern = annotation.get("regexp")
    compiled(pattern)
    yield say.matches(subject, pattern, f"matches `{pattern}`")


def _sorted(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    yield say.sorted(subject, is_descending=annotation.get("descending", default=False))


def _distinct(say: Stating, subject: Subject, annotation: Annotation) -> Iterator[Constraint]:
    yield say.distinct_letters(subject) if say.sort(subject) == "string" else say.distinct(subject)


MEANINGS: dict[str, Meaning] = {
    "Min": _bound(">"),
    "Max": _bound("<"),
    "DecimalMin": _bound(">"),
    "DecimalMax": _bound("<"),
    "Positive": _compared("> 0", "positive"),
    "PositiveOrZero": _compared(">= 0", "not negative"),
    "Negative": _compared("< 0", "negative"),
    "NegativeOrZero": _compared("<= 0", "not positive"),
    "Digits": _digits,
    "Size": _size,
    "NotNull": _not_null,
    "NotEmpty": _not_empty,
    "NotBlank": _not_blank,
    "Pattern": _pattern,
    "Email": lambda say, subject, annotation: iter([say.matches(subject, _EMAIL, "is an email address")]),
    "Sorted": _sorted,
    "Distinct": _distinct,
    "Rectangular": lambda say, subject, annotation: iter([say.rectangular(subject)]),
}
UNSUPPORTED = ("Null", "AssertTrue", "AssertFalse", "Past", "PastOrPresent", "Future", "FutureOrPresent")


def declared_constraints(operation: Operation, parameters: Sequence[Node], file: JvmFile) -> Iterator[Constraint]:
    """Raises Unbuildable for an annotation that cannot be honoured."""
    say = Stating(operation)
    for position, parameter in enumerate(parameters, start=operation.role == "value"):
        for subject, annotation in _annotations(parameter, Subject(position)):
            remedy = "Remove it, and rule the inputs out with a @Precondition."
            if annotation.name in UNSUPPORTED:
                raise file.problem("constraint", f"@{annotation.name} is not supported. {remedy}", annotation.node)
            try:
                yield from MEANINGS[annotation.name](say, subject, annotation) if annotation.name in MEANINGS else ()
            except (Misfit, BadFormula):
                message = f"@{annotation.name} cannot be used on {say.shown(subject)}, given its type. {remedy}"
                raise file.problem("constraint", message, annotation.node) from None
            except re.error as error:
                message = (
                    f"The pattern of this @Pattern cannot be read: {error.msg}. Correct it, or use a @Precondition."
                )
                raise file.problem("constraint", message, annotation.node) from None


def _annotations(node: Node, subject: Subject) -> Iterator[tuple[Subject, Annotation]]:
    """Of a parameter, or of a type and the types of its elements."""
    yield from ((subject, annotation) for annotation in annotations_of(node).values())
    arguments = node.all("type_arguments")
    for inner in (*node.all("underlying_type"), *node.all("type")):
        yield from _annotations(inner, subject.each() if node.kind == "array_type" else subject)
    for argument in arguments:
        yield from _annotations(argument, subject.each())
