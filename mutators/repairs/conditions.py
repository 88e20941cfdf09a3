"""Repairs of comparisons and conditions."""

from collections.abc import Iterator

from mutators.nodes import is_python
from mutators.repairs.catalogue import Change, Ingredients, mutated, repair
from mutators.repairs.nodes import COMPARISONS, conditions_of, is_read, may_be_a_number, may_be_an_object, scope_of
from mutators.syntax import LOOPS, Edit, Node
from mutators.writing import keep_each_side, negation, operand, spelled, with_operators, word

_DECISIONS = ("if", "conditional", *LOOPS)
_MOST_ADDED = 10


@repair("binary", rarity=1)
def boundary(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this comparison should include equality."""
    return mutated(node, "conditional-boundary")


@repair("method", rarity=1.5)
def boundaries(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether this comparison, and those like it, should include equality."""
    in_choices = [each for each in node.walk("binary") if not _controls_a_loop(each)]
    for operators in (("<", ">"), ("<=", ">=")):
        alike = [each for each in in_choices if each.name in operators]
        if len(alike) > 1:
            yield Change(alike[0], tuple(edit for each in alike for edit in mutated(each, "conditional-boundary")))


def _controls_a_loop(node: Node) -> bool:
    loop = node.enclosing(*LOOPS)
    return bool(loop and (body := loop.get("body")) and node not in body.walk("binary"))


@repair("binary", rarity=2)
def comparison(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check that this is the comparison that you mean, and that it is the right way round."""
    if node.name in COMPARISONS and all(map(may_be_a_number, node.children)):
        return with_operators(node, COMPARISONS)
    return mutated(node, "negate-conditional")


@repair("binary", rarity=0.5)
def identity(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this compares the values, or only asks whether they are one and the same object."""
    if node.name in ("===", "!==", "is", "is not"):
        yield from with_operators(node, ["!=" if node.name in ("!==", "is not") else "=="])
    elif node.name in ("==", "!=") and all(side.type and may_be_an_object(side) for side in node.children):
        equal = f"java.util.Objects.equals({node['left'].text}, {node['right'].text})"
        yield Edit(node.span, equal if node.name == "==" else f"!{equal}")
    elif is_python(node) and node.name == "==" and all(each.kind in ("identifier", "select") for each in node.children):
        yield from with_operators(node, ["is"])


@repair("binary", rarity=1)
def and_or(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether both parts of this condition must hold, or only one."""
    return mutated(node, "swap-and-or")


@repair("binary", rarity=2)
def spare_condition(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether each part of this condition belongs in it."""
    if node.name in ("&&", "||"):
        yield from keep_each_side(node)


@repair("binary", rarity=3)
def order_of_conditions(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check which part of this condition has to be tested first."""
    if node.name in ("&&", "||") and any(node["left"].walk("index", "select", "call", "binary")):
        yield Edit(node.span, f"{operand(node['right'])} {word(node, node.name)} {operand(node['left'])}")


@repair(*_DECISIONS, "unary", "return", rarity=2)
def negation_of_condition(node: Node, _: Ingredients) -> Iterator[Edit | Change]:
    """Check whether this condition is the opposite of what you mean."""
    if node.kind == "unary" and node.name == "!":
        yield Edit(node.span, operand(node["expression"]))
    returned = [each for each in node.all("expression") if node.kind == "return" and each.type == "boolean"]
    for condition in (*conditions_of(node), *returned):
        calls = (each for each in condition.walk("call") if each.is_in("binary"))
        parts = [each for each in calls if each.parent and each.parent.name in ("&&", "||")]
        yield from (Change(each, (Edit(each.span, f"({negation(each)})"),)) for each in (condition, *parts))


@repair(*_DECISIONS, rarity=5)
def incomplete_condition(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check whether this condition covers every case that it should, and no others."""
    both, either = word(node, "&&"), word(node, "||")
    for condition in conditions_of(node):
        for test, opposite in list(dict.fromkeys(_safeguards(condition)))[:_MOST_ADDED]:
            for text in (f"{test} {both} ({condition.text})", f"{opposite} {either} ({condition.text})"):
                yield Change(condition, (Edit(condition.span, text),))


def _safeguards(condition: Node) -> Iterator[tuple[str, str]]:
    """Each is a test that makes some code safe, and its opposite."""
    scope = scope_of(condition)
    for index in condition.walk("index"):
        if at := index.get("index"):
            length = length_of(index["expression"])
            yield f"{operand(at)} < {length}", f"{operand(at)} >= {length}"
            yield f"{operand(at)} >= 0", f"{operand(at)} < 0"
    used = [each["expression"] for each in condition.walk("select", "index") if each.get("expression")]
    nothing = word(condition, "null")
    for each in filter(is_read, [*used, *scope.all("parameters")]):
        name = each.name if each.kind == "variable" else each.text
        if may_be_an_object(each):
            yield f"{name} != {nothing}", f"{name} == {nothing}"
            yield f"{length_of(each)} > 0", f"{length_of(each)} == 0"
        if may_be_a_number(each):
            yield f"{name} > 0", f"{name} <= 0"
    for other in (each for decision in scope.walk(*_DECISIONS) for each in conditions_of(decision)):
        if other is not condition:
            yield f"({other.text})", f"({other.text})"
            yield f"({negation(other)})", f"({negation(other)})"


def length_of(node: Node) -> str:
    name, type_ = node.name if node.kind == "variable" else operand(node), node.type or ""
    method = ".length()" if "java.lang.String" in type_.partition("<")[0] else ".size()"
    java = ".length" if type_.endswith("[]") else method
    return spelled(node, name + java, f"{name}.count()", f"len({name})")
