"""Graphs that are given as lists of edges."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from random import Random

from questioner.engine.inputs.plain_values import Plain
from questioner.model.domain import Edges

_MOST_NODES = 64
"""Of a graph that is to be joined up."""

Rows = Sequence[list[int]]


def has_form(rule: Edges, rows: Plain, inputs: Sequence[Plain]) -> bool:
    if not _are_edges(rows):
        return False
    if rule.form == "acyclic":
        return len({(a, b) for a, b, *_ in rows}) == len(rows) and _is_acyclic(rows)
    if len(_simple(rows)) < len(rows):
        return False
    count = _node_count(rule, rows, inputs)
    is_connected = len(_spanning(rows)) == count - 1 and len({node for row in rows for node in row[:2]}) <= count
    return rule.form == "simple" or (is_connected and (rule.form == "connected" or len(rows) == count - 1))


def nearest_with_form(rule: Edges, rows: Plain, inputs: Sequence[Plain], first: int) -> Plain:
    """`first` is the lowest node's number."""
    if not _are_edges(rows):
        return rows
    kept, count, random = _simple(rows), _node_count(rule, rows, inputs), Random(repr(rows))
    if rule.form == "acyclic":
        rank = {node: random.random() for row in kept for node in row[:2]}
        return [[*sorted(row[:2], key=rank.__getitem__), *row[2:]] for row in kept]
    if rule.form == "simple" or not 0 < count <= _MOST_NODES:
        return kept
    nodes = sorted(range(first, first + count), key=lambda _: random.random())
    kept = [row for row in kept if row[0] in nodes and row[1] in nodes]
    labels = [row[2:] for row in rows] or [[]]
    later = enumerate(nodes[1:], 1)
    bridges = [[node, nodes[int(random.random() * at)], *labels[at % len(labels)]] for at, node in later]
    tree = _spanning([*kept, *bridges])
    return tree if rule.form == "tree" else _simple([*kept, *tree])


def _are_edges(rows: Plain) -> bool:
    return all(isinstance(row, list) and len(row) >= 2 and None not in row for row in rows)


def _node_count(rule: Edges, rows: Rows, inputs: Sequence[Plain]) -> int:
    return len(rows) + 1 if rule.nodes is None else int(inputs[rule.nodes])


def _simple(rows: Rows) -> list[list[int]]:
    return list({frozenset(row[:2]): row for row in rows if row[0] != row[1]}.values())


def _spanning(rows: Rows) -> list[list[int]]:
    """Those that join two parts which the earlier ones had left apart."""
    parents: dict[int, int] = {}

    def root(node: int) -> int:
        while node in parents:
            node = parents[node]
        return node

    kept = []
    for row in rows:
        if (one := root(row[0])) != (other := root(row[1])):
            parents[one] = other
            kept.append(row)
    return kept


def _is_acyclic(rows: Rows) -> bool:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for start, end, *_ in rows:
        sorter.add(end, start)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True
