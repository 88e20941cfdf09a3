"""Linked structures as tables, with a row for each node. Row 0 is the root."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from questioner.model.nodes import BACK_LINKS, Form, NodeClass, forward_links
from questioner.model.values import NULL, Value

Pick = Callable[[int], int]
"""Chooses among this many free places, the oldest being 0."""


def link(row: int) -> Value:
    return Value("link", row)


def rows_in(cell: Value) -> list[int]:
    return [each.integer for each in (cell, *cell.items) if each.kind == "link"]


@dataclass
class Table:
    name: str
    data: dict[str, list[Value]]
    links: dict[str, list[Value]]
    """A cell is null, a link, some links, or a node of another structure."""

    @classmethod
    def of(cls, value: Value) -> "Table":
        data, links = (
            {column.text: list(column.items) for column in value.items if column.kind == kind}
            for kind in ("column", "links")
        )
        return cls(value.text, data, links)

    @classmethod
    def single(cls, node: NodeClass, data: Sequence[Value]) -> "Table":
        links = {each.name: [Value("links", each.holder) if each.holder else NULL] for each in node.links}
        return cls(node.name, {name: [cell] for name, cell in zip(node.data, data, strict=True)}, links)

    def value(self) -> Value:
        data = (Value("column", name, tuple(cells)) for name, cells in self.data.items())
        links = (Value("links", name, tuple(cells)) for name, cells in self.links.items())
        return Value("linked", self.name, (*data, *links))

    def __len__(self) -> int:
        return len(next(iter(self.links.values())))

    @property
    def forward(self) -> list[str]:
        """The fields that lead away from the root."""
        return forward_links(self.links) or list(self.links)[:1]

    @property
    def is_list(self) -> bool:
        return len(self.forward) == 1 and not self._holds_many(self.forward[0])

    @property
    def is_binary(self) -> bool:
        return len(self.forward) == 2 and not any(map(self._holds_many, self.forward))

    def children(self, row: int) -> list[int]:
        return [child for name in self.forward for child in rows_in(self.links[name][row])]

    def in_order(self) -> list[int]:
        """A search tree's rows have their keys sorted in this order. Any other structure's come root first."""
        if not self.is_binary:
            return self._reachable(0, self.forward)
        left, right = (self.links[name] for name in self.forward)
        order: list[int] = []
        pending, met = [(0, False)], set()
        while pending:
            row, is_due = pending.pop()
            if is_due:
                order.append(row)
            elif row not in met:
                met.add(row)
                pending += [(child, False) for child in rows_in(right[row])]
                pending += [(row, True), *((child, False) for child in rows_in(left[row]))]
        return order

    @property
    def keys(self) -> list[Value]:
        """What constraints are about: the first field of each node, in order."""
        cells = next(iter(self.data.values()), None)
        return [cells[row] if cells else NULL for row in self.in_order()]

    def with_keys(self, keys: Sequence[Value], form: Form) -> "Table":
        """It keeps its shape if it can. A new shape follows from the keys alone."""
        table = self
        if len(keys) != len(self) or not self.has(form):
            random = Random(repr(keys))
            table = self.grown(len(keys), form, lambda count: int(random.random() * count))
        data = {name: list(cells) for name, cells in table.data.items()}
        for cells in list(data.values())[:1]:
            for row, key in zip(table.in_order(), keys, strict=False):
                cells[row] = key
        return Table(self.name, data, table.links)

    def has(self, form: Form) -> bool:
        counts = [len(self.children(row)) for row in range(len(self))]
        match form:
            case "full":
                return all(count in (0, len(self.forward)) for count in counts)
            case "complete" | "perfect":
                model = self.grown(len(self), form, lambda count: 0)
                return model.links == self.rooted_at(0).links
            case "circular":
                return all(counts) and any(0 in self.children(row) for row in range(len(self)))
        return True

    def grown(self, size: int, form: Form, pick: Pick) -> "Table":
        """A list or tree of these fields, with as nearly `size` nodes as its form allows. It reuses our data."""
        size = _size_for(size, form, len(self.forward))
        data = {name: [cells[row % len(cells)] for row in range(size)] for name, cells in self.data.items()}
        blanks = {name: cells[0].holding(()) if self._holds_many(name) else NULL for name, cells in self.links.items()}
        table = Table(self.name, data, {name: [blank] * size for name, blank in blanks.items()})
        places = deque((0, name) for name in self.forward)
        is_in_step = form == "full" and len(self.forward) > 1
        at = 0
        for row in range(1, size):
            if form in ("complete", "perfect"):
                at = 0
            elif not is_in_step:
                at = pick(len(places))
            elif (row - 1) % len(self.forward) == 0:
                at = pick(len(places) // len(self.forward)) * len(self.forward)
            parent, name = places[at]
            if not self._holds_many(name):
                del places[at]
            table.attach(parent, name, row)
            places += ((row, each) for each in self.forward)
        if form == "circular":
            table.attach(size - 1, self.forward[0], 0)
        return table

    def attach(self, parent: int, field: str, child: int) -> None:
        cell = self.links[field][parent]
        self.links[field][parent] = cell.holding((*cell.items, link(child))) if cell.kind == "links" else link(child)
        for name in self.links:
            if name in BACK_LINKS and name not in self.forward and self.links[name][child] == NULL:
                self.links[name][child] = link(parent)

    def mirrored(self) -> "Table":
        """A binary tree with this one on its left, and its mirror image on its right."""
        size, (left, right) = len(self), self.forward
        data = {name: [cells[0], *cells, *cells] for name, cells in self.data.items()}
        table = Table(self.name, data, {name: [NULL] * (2 * size + 1) for name in self.links})
        for offset, sides in ((1, (left, right)), (1 + size, (right, left))):
            table.attach(0, sides[0], offset)
            for row in range(size):
                for ours, theirs in zip((left, right), sides, strict=True):
                    for child in rows_in(self.links[ours][row]):
                        table.attach(row + offset, theirs, child + offset)
        return table

    def smaller(self) -> Iterator["Table"]:
        """Each without one node, and perhaps without some of what hangs from it."""
        for row in self._reachable(0, self.forward) if len(self) > 1 else ():
            bypassed = Table(self.name, self.data, {name: self._bypassing(name, row) for name in self.links})
            for root in [0] if row else self.children(0):
                if root != row:
                    yield bypassed.rooted_at(root)

    def rooted_at(self, root: int) -> "Table":
        """Only what the root leads to, numbered as a picture of it would be."""
        rows = self._reachable(root, self.forward)
        numbers = {row: number for number, row in enumerate(rows)}

        def renumbered(cell: Value) -> Value:
            if cell.kind == "link":
                return link(numbers[cell.integer]) if cell.integer in numbers else NULL
            return cell.holding(map(renumbered, cell.items))

        data = {name: [cells[row] for row in rows] for name, cells in self.data.items()}
        links = {name: [renumbered(cells[row]) for row in rows] for name, cells in self.links.items()}
        return Table(self.name, data, links)

    def _bypassing(self, field: str, row: int) -> list[Value]:
        cells = self.links[field]
        if self._holds_many(field):
            return [cell.holding(each for each in cell.items if each != link(row)) for cell in cells]
        onward = NULL if cells[row] == link(row) else cells[row]
        return [onward if cell == link(row) else cell for cell in cells]

    def _reachable(self, root: int, fields: Sequence[str]) -> list[int]:
        rows, met = [root], {root}
        for row in rows:
            for child in (child for name in fields for child in rows_in(self.links[name][row])):
                if child not in met and child < len(self):
                    met.add(child)
                    rows.append(child)
        return rows

    def _holds_many(self, field: str) -> bool:
        return self.links[field][0].kind == "links"


def _size_for(size: int, form: Form, branching: int) -> int:
    if form == "full" and branching > 1:
        return size - (size - 1) % branching
    return 2 ** (size + 1).bit_length() // 2 - 1 if form == "perfect" and branching == 2 else size


def from_listing(node: NodeClass, cells: Sequence[Value]) -> Value:
    """Reads `[1, 2, 3]` as a list, or `[1, null, 2]` as a tree, level by level. Raises ValueError."""
    if not cells or cells[0] == NULL:
        return NULL
    table = Table.single(node, cells[:1])
    if not (table.is_list or table.is_binary):
        raise ValueError(node.name)
    places = deque((0, name) for name in table.forward)
    for cell in cells[1:]:
        if not places:
            raise ValueError(cells)
        parent, name = places.popleft()
        if cell != NULL:
            row = len(table)
            next(iter(table.data.values())).append(cell)
            for column in table.links.values():
                column.append(NULL)
            table.attach(parent, name, row)
            places += ((row, each) for each in table.forward)
    return table.value()


def as_listing(value: Value) -> list[Value]:
    """The reverse of `from_listing`."""
    if value.kind != "linked":
        return []
    table = Table.of(value).rooted_at(0)
    keys = next(iter(table.data.values()))
    below = (table.links[name][row] for row in range(len(table)) for name in table.forward)
    cells = [keys[0], *(keys[cell.integer] if cell.kind == "link" else NULL for cell in below)]
    while len(cells) > 1 and cells[-1] == NULL:
        cells.pop()
    return cells
