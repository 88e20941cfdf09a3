"""Repairs of calls, and of what is done with their results."""

from collections.abc import Iterator
from itertools import combinations

from mutators.nodes import callee_name, is_python
from mutators.repairs.catalogue import Change, Ingredients, mutated, repair
from mutators.repairs.nodes import are_alike, is_read, is_statement, parameters_at
from mutators.syntax import Edit, Node, Span
from mutators.writing import exchanged, operand, spelled

_FAMILIES = (
    "min max", "minOf maxOf", "minOrNull maxOrNull", "any all", "anyMatch allMatch noneMatch", "floor ceil round",
    "lower upper", "toLowerCase toUpperCase", "lowercase uppercase", "islower isupper", "isLowerCase isUpperCase",
    "isalpha isalnum isdigit", "isLetter isLetterOrDigit isDigit", "strip lstrip rstrip", "isEmpty isBlank",
    "find rfind", "indexOf lastIndexOf", "startswith endswith", "startsWith endsWith contains equals",
    "equals equalsIgnoreCase", "keys values items", "append extend", "append appendleft", "pop popleft",
    "add push", "addFirst addLast", "removeFirst removeLast", "getFirst getLast", "pollFirst pollLast",
    "first last", "peek pop poll", "take drop", "print println", "next nextLine", "int float round", "sum len",
    "remove discard", "put putIfAbsent", "replace replaceAll replaceFirst", "sorted sortedDescending",
)  # fmt: skip
_MOST_ARGUMENTS = 5


@repair("call", rarity=2)
def function(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check that what you call here does exactly what you need."""
    callee = node["callee"]
    families = (family.split() for family in _FAMILIES)
    for name in (name for family in families if callee.name in family for name in family):
        yield Edit(Span(callee.end - len(callee.name), callee.end), name)


@repair("call", "new", "index", rarity=2)
def order_of_arguments(node: Node, _: Ingredients) -> Iterator[Change]:
    """Check the order of the arguments or indices here."""
    operands = node.all("arguments")[:_MOST_ARGUMENTS]
    if node.kind == "index" and node["expression"].kind == "index":
        operands = [*node["expression"].all("index"), *node.all("index")]
    elif node.kind == "call" and len(operands) == 1:
        operands = [*node["callee"].all("expression"), *operands]
    yield from (Change(node, exchanged(*pair)) for pair in combinations(operands, 2) if are_alike(*pair))


@repair("call", rarity=3)
def spare_call(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether each call here is needed."""
    if not is_statement(node) and not node.is_in("expression_statement"):
        inner = [*node["callee"].all("expression"), *node.all("arguments")[:2]]
        yield from (Edit(node.span, operand(each)) for each in inner if are_alike(each, node))
        yield from mutated(node, "forgotten-call")


@repair("call", rarity=1)
def unused_result(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check what becomes of the result of this call."""
    receiver, arguments = node["callee"].get("expression"), node.all("arguments")
    if not (is_statement(node) or node.is_in("expression_statement")):
        if is_python(node) and receiver and callee_name(node) in ("sort", "reverse", "append", "extend", "remove"):
            yield Edit(node.span, f"({node.text} or {receiver.text})")
    elif node.type != "void":
        operands = filter(None, (receiver, *arguments[:1]))
        targets = [each for each in operands if each.kind in ("identifier", "select", "index")]
        yield from (Edit(node.span, f"{each.text} = {node.text}") for each in targets if are_alike(each, node))
        yield Edit(node.span, f"return {node.text}")


@repair("call", "return", rarity=1)
def print_or_return(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether this value should be printed or returned."""
    if is_python(node):
        yield from mutated(node, "print-for-return")
        if node.kind == "call" and callee_name(node) == "print" and len(node.all("arguments")) == 1:
            yield Edit(node.span, f"return {node['arguments'].text}")


@repair("identifier", "call", rarity=8)
def conversion(node: Node, _: Ingredients) -> Iterator[Edit]:
    """Check whether a value here needs to be converted or tidied before it is used."""
    is_a_parameter = node.kind == "identifier" and any(each.name == node.name for each in parameters_at(node))
    is_input = node.kind == "call" and callee_name(node) == "input"
    if not is_read(node) or not (is_a_parameter or is_input or node.is_in("return")):
        return
    forms = ["{}.trim()", spelled(node, "{}.toLowerCase()", "{}.lowercase()", "")]
    if is_python(node):
        converters = ("sorted", "list", "tuple", "int", "float", "str")
        forms = ["{}.strip()", "{}.lower()", *(f"{name}({{}})" for name in converters)]
    if node.type in (None, "java.lang.String"):
        yield from (Edit(node.span, form.format(node.text)) for form in forms)
