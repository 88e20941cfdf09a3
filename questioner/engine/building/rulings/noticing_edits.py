"""Edits that make a program print something more when it is given typed input that it only falls through on."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mutators.syntax import LOOPS, Edit, Node, SyntaxTree
from mutators.writing import after, before, guarded, spelled
from questioner.engine.building.rulings.input_uses import Uses, equal_to
from questioner.engine.inputs.read_calls import is_a_number, reads_in

_LEAST_COMMANDS = 2


def noticing_unknown_commands(tree: SyntaxTree, description: str) -> Iterator[Edit]:
    """For a word that a loop only compares with several texts. A last `else` may serve a command that is quoted."""
    quoted = set(re.findall(r'[`"*]([A-Za-z]+)\b', description))
    for loop in _command_loops(tree):
        uses: dict[str, list[Node]] = defaultdict(list)
        for node in loop.walk("identifier", "array_access", "parenthesized"):
            if node.role != "variable" and not node.is_in("parenthesized"):
                uses[node.unwrapped().text].append(node)
        for word, nodes in uses.items():
            is_only_compared = all(_texts_compared_with([each]) for each in nodes)
            if is_only_compared and len(_texts_compared_with(nodes)) >= _LEAST_COMMANDS:
                later = [each for others in uses.values() for each in others if each.start >= nodes[0].start]
                earlier = _texts_compared_with(
                    [each for others in uses.values() for each in others if each not in later]
                )
                yield from _noticing(word, sorted(_texts_compared_with(later) | quoted - earlier), nodes[0], loop)


def _command_loops(tree: SyntaxTree) -> list[Node]:
    """With the helpers that they leave the work to. One that gives an answer has a use for any other word."""
    loops = [each for each in tree.find(*LOOPS) if not each.enclosing(*LOOPS)]
    called = {call["callee"].name for each in loops for call in each.walk("call")}
    helpers = (body for each in tree.find("method") if each.name in called for body in each.all("body"))
    acting = (each for each in helpers if each.kind == "block" and not any(it.children for it in each.walk("return")))
    return [*loops, *(each for each in acting if not any(each.walk(*LOOPS)))]


def _texts_compared_with(nodes: Sequence[Node]) -> set[str]:
    return {each.name for node in nodes for each in equal_to(node) if each.kind == "string_literal"}


def _noticing(word: str, commands: Sequence[str], first_use: Node, loop: Node) -> Iterator[Edit]:
    """As soon as the word is known, since the solution may move on before it looks at it."""
    known = ", ".join(map(json.dumps, commands))
    is_unknown = spelled(
        loop, f"!java.util.List.of({known}).contains({word})", f"{word} !in listOf({known})", f"{word} not in [{known}]"
    )
    code = _noticing_when(is_unknown, loop)
    sources = (each for each in loop.walk("variable", "assignment") if each.get("variable") or each.get("initializer"))
    if source := next((each for each in sources if (each.get("variable") or each).name == word), None):
        yield after(_statement_of(source), code)
    else:
        yield before(_statement_of(first_use), code)


def noticing_backward_ranges(tree: SyntaxTree) -> Iterator[Edit]:
    """For a loop that counts up from one typed number to another."""
    typed = {name for each in reads_in(tree) if is_a_number(each) for name in Uses(tree, [each]).names[:1]}
    loops = (each for each in tree.find("for", "for_each") if each.get("body") and not each.enclosing(*LOOPS))
    for loop in loops:
        header = [each for each in loop.walk("identifier") if each.end <= loop["body"].start]
        ends = [each.name for each in header if each.name in typed]
        counts_down = re.search(r">|downTo|-", tree.text[loop.start : loop["body"].start])
        if len(set(ends)) == len(ends) == 2 and not counts_down:
            yield before(loop, _noticing_when(f"{ends[0]} > {ends[1]}", loop))


def _noticing_when(condition: str, place: Node) -> str:
    return guarded(
        place, condition, spelled(place, 'System.out.println("?" + 0);', 'println("?" + 0)', 'print("?", 0)')
    )


def _statement_of(node: Node) -> Node:
    return next((each for each in (node, *node.ancestors()) if each.role == "statements"), node)
