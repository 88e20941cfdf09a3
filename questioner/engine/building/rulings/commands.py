"""Finds the word that a command loop acts on: one that it compares with several texts, and uses for nothing else."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mutators.syntax import LOOPS, Edit, Node, SyntaxTree
from mutators.writing import after, before, guarded, spelled
from questioner.engine.building.rulings.input_uses import equal_to

_LEAST_COMMANDS = 2


def noticing_unknown_commands(tree: SyntaxTree, description: str) -> Iterator[Edit]:
    """Edits that print something more for each word that is no command. A last `else` may serve one that is quoted."""
    quoted = set(re.findall(r'[`"*]([A-Za-z]+)\b', description))
    for loop in (each for each in tree.find(*LOOPS) if not each.enclosing(*LOOPS)):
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


def _texts_compared_with(nodes: Sequence[Node]) -> set[str]:
    return {each.name for node in nodes for each in equal_to(node) if each.kind == "string_literal"}


def _noticing(word: str, commands: Sequence[str], first_use: Node, loop: Node) -> Iterator[Edit]:
    """As soon as the word is known, since the solution may move on before it looks at it."""
    known = ", ".join(map(json.dumps, commands))
    is_unknown = spelled(
        loop, f"!java.util.List.of({known}).contains({word})", f"{word} !in listOf({known})", f"{word} not in [{known}]"
    )
    code = guarded(loop, is_unknown, spelled(loop, 'System.out.println("?" + 0);', 'println("?" + 0)', 'print("?", 0)'))
    sources = (each for each in loop.walk("variable", "assignment") if each.get("variable") or each.get("initializer"))
    if source := next((each for each in sources if (each.get("variable") or each).name == word), None):
        yield after(_statement_of(source), code)
    else:
        yield before(_statement_of(first_use), code)


def _statement_of(node: Node) -> Node:
    return next((each for each in (node, *node.ancestors()) if each.role == "statements"), node)
