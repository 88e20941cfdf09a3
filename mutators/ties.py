"""Edits that make a program pick another of several items that are equally good, and change nothing else."""

from collections.abc import Iterator

from mutators.syntax import LOOPS, Edit, Node, Span, SyntaxTree, insertion

_OTHER_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_BACKWARDS = ".sorted((a$, b$) -> -1)"
"""Java's sort turns round what it takes for one descending run."""
_KOTLINS_PICKERS = ("maxBy", "minBy", "maxWith", "minWith")


def other_ties(tree: SyntaxTree) -> list[Edit]:
    choices = (each for each in tree.find("if") if _keeps_the_best_so_far(each))
    edits = [edit for each in choices for edit in _loosened(each)]
    return [*edits, *(edit for call in tree.find("call") for edit in _from_the_other_end(call))]


def _keeps_the_best_so_far(choice: Node) -> bool:
    """It only notes the item. One that also counts, or keeps the last best, has a single right answer in a tie."""
    if choice.get("else") or not choice.enclosing(*LOOPS) or not (body := choice.get("then")):
        return False
    statements = [
        each["expression"] if each.kind == "expression_statement" else each for each in body.all("statements") or [body]
    ]
    if not all(each.kind == "assignment" and each.name == "=" for each in statements):
        return False
    noted = _noted_by(choice)
    sources = [_names_in(each["expression"]) for each in statements]
    return len(noted) == len(statements) and all(names and noted.isdisjoint(names) for names in sources)


def _noted_by(choice: Node) -> set[str]:
    targets = (each["variable"] for each in choice["then"].walk("assignment"))
    return {each.name for each in targets if each.kind in ("identifier", "select")}


def _names_in(expression: Node) -> set[str]:
    return {each.name for each in expression.walk("identifier", "select")}


def _loosened(choice: Node) -> Iterator[Edit]:
    """Nothing, where all that is noted is the very number that is compared."""
    noted = _noted_by(choice)
    for test in (each for each in choice["condition"].walk("binary") if each.name in _OTHER_STRICTNESS):
        left, right = test.children
        if not noted.isdisjoint(_names_in(test)) and not noted <= {left.text, right.text}:
            yield Edit(Span(left.end, right.start), f" {_OTHER_STRICTNESS[test.name]} ")


def _from_the_other_end(call: Node) -> Iterator[Edit]:
    callee, arguments, language = call["callee"], call.all("arguments"), call.tree.language
    items = callee.get("expression")
    if language == "kotlin" and items and callee.name.startswith(_KOTLINS_PICKERS):
        yield insertion(items.end, ".asIterable().reversed()")
    elif language == "kotlin" or callee.name not in ("max", "min"):
        return
    elif language == "python" and len(arguments) > 1 and "key=" in call.text.replace(" ", "") and not items:
        yield from (insertion(arguments[0].start, "[*"), insertion(arguments[0].end, "][::-1]"))
    elif items and items.name == "Collections" and len(arguments) == 2:
        yield insertion(arguments[0].end, f".stream(){_BACKWARDS}.toList()")
    elif language == "java" and items and items.kind == "call" and len(arguments) == 1:
        yield insertion(items.end, _BACKWARDS)
