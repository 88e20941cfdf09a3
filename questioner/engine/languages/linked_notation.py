"""Writes a linked structure on one line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from questioner.engine.inputs.node_tables import Table, link, rows_in
from questioner.model.nodes import BACK_LINKS
from questioner.model.values import NULL, Value

_DEEPEST = 40


def drawn(value: Value, write: Callable[[Value], str]) -> str:
    """`[1 -> 2]` is a list, and `[2 left=[1]]` a tree. A node that is met twice has a label, such as `#1`."""
    return _Drawing(Table.of(value), write).text()


def legend(drawings: Iterable[str]) -> list[str]:
    """What a label means, if one is in use."""
    for drawing in drawings:
        if cycle := re.search(r"(#\d+):.* (?:->|<->) \1\]", drawing):
            return [f"That list has a cycle: its last node links back to the one labelled {cycle[1]}."]
        if shared := re.search(r"\[(#\d+):.*\1\b", drawing):
            return [f"Each {shared[1]} is the same node, so that structure has a cycle or a node with two parents."]
    return []


class _Drawing:
    def __init__(self, table: Table, write: Callable[[Value], str]) -> None:
        self._table = table
        self._write = write
        table.data.pop("", None)  # Where each node came from is for the feedback to word.
        self._fields = [name for name in table.links if name in table.forward or not self._is_implied(name)]
        targets = Counter([0, *(row for name in self._fields for cell in table.links[name] for row in rows_in(cell))])
        self._labelled = {row for row, count in targets.items() if count > 1}
        self._met: set[int] = set()

    def text(self) -> str:
        if not (self._table.is_list and self._fields == self._table.forward):
            return self._nested(link(0), 0)
        cells, parts = self._table.links[self._fields[0]], []
        cell = link(0)
        while self._is_new(cell):
            parts.append(self._node(cell.integer))
            cell = cells[cell.integer]
        parts += [] if cell == NULL else [self._reference(cell)]
        return f"[{(' <-> ' if len(self._table.links) > 1 else ' -> ').join(parts)}]"

    def _nested(self, cell: Value, depth: int) -> str:
        if cell.kind == "links":
            return f"({', '.join(self._nested(each, depth) for each in cell.items)})"
        if depth > _DEEPEST or not self._is_new(cell):
            return self._reference(cell) if depth <= _DEEPEST else "..."
        parts = [self._node(cell.integer)]
        for name in self._fields:
            onward = self._table.links[name][cell.integer]
            if onward.items or onward.kind not in ("null", "links"):
                parts.append(f"{name}={self._nested(onward, depth + 1)}")
        return f"[{' '.join(parts)}]"

    def _is_new(self, cell: Value) -> bool:
        return cell.kind == "link" and cell.integer not in self._met and cell.integer < self._shown_rows

    @property
    def _shown_rows(self) -> int:
        """A long structure is cut short before it is shown."""
        return min(map(len, (*self._table.data.values(), *self._table.links.values())))

    def _node(self, row: int) -> str:
        self._met.add(row)
        cells = [self._write(column[row]) for column in self._table.data.values()]
        text = cells[0] if len(cells) == 1 else f"({', '.join(cells)})"
        return f"#{row + 1}:{text}" if row in self._labelled else text

    def _reference(self, cell: Value) -> str:
        if cell.kind == "link":
            return f"#{cell.integer + 1}" if cell.integer in self._met else "..."
        return self._write(cell)

    def _is_implied(self, name: str) -> bool:
        """Whether it is a link back that is right for every node."""
        table = self._table
        if name not in BACK_LINKS or len({*map(len, table.links.values())}) > 1:
            return False
        expected = dict.fromkeys(range(len(table)), NULL)
        for row in reversed(range(len(table))):
            expected.update(dict.fromkeys(table.children(row), link(row)))
        return list(expected.values()) == table.links[name]
