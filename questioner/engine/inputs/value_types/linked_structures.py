"""Lists, trees and graphs of a node class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.node_tables import Pick, Table, link
from questioner.engine.inputs.value_types.base import TypeContext, ValueType, spread
from questioner.engine.inputs.value_types.containers import Sequences
from questioner.engine.inputs.value_types.numbers import ordinary
from questioner.model.nodes import STRAY_LINKS, Form, NodeClass
from questioner.model.shapes import TypeShape
from questioner.model.values import NULL, Value

_LARGEST_SMALL = 4
_MOST_PLACES = 64


class Columns(ValueType):
    kinds = ("column",)
    has_free_parts = True

    def random(self, draw: Draw) -> Value:
        raise NotImplementedError("A column is drawn with its structure.")


@dataclass(frozen=True, eq=False)
class Structures(ValueType):
    """Null is the empty one."""

    kinds = ("linked",)
    has_free_parts = True
    drawing_order = 0

    node: NodeClass
    fields: tuple[Sequences, ...]
    form: Form = "any"

    @classmethod
    def for_shape(cls, shape: TypeShape, context: TypeContext) -> ValueType | None:
        node = next((each for each in context.interface.node_classes if each.name == shape.name), None)
        if node is None or (declared := context.declared(shape.name)) is None:
            return None
        types = (field.substituted(declared.bindings(shape)) for field in node.data.values())
        return cls(node, tuple(Sequences.holding(each, Value("list", "ArrayList"), context) for each in types))

    def shaped(self, form: Form) -> ValueType:
        return InnerNodes() if form == "inside" else replace(self, form=form)

    def simple(self) -> Sequence[Value]:
        keys = self.fields[0].element.simple()
        lists = (keys[1:2], keys[:2], keys[:3], keys[::-1])
        return [*(self._holding(each, lambda count: 0).value() for each in lists if each), NULL]

    def edge(self) -> Sequence[Value]:
        return [self._holding(each.items, lambda count: count - 1).value() for each in self.fields[0].edge()]

    def small(self, size: int) -> Iterator[Value]:
        yield NULL
        keys = list(islice(self.fields[0].element.small(2), 3))
        for count in range(1, min(size, _LARGEST_SMALL) + 1 if keys else 0):
            for table in self._shapes(count, keys):
                yield from (table.with_keys(each, self.form).value() for each in product(keys, repeat=len(table)))

    def random(self, draw: Draw) -> Value:
        if earlier := draw.recall(self.node.name, 0.3):
            return draw.pick([earlier, *islice(self.simpler(earlier), 8)]) if draw.chance(0.6) else earlier
        keys = self.fields[0].random(draw).items or (self.fields[0].element.random(draw),)
        styles: list[Pick] = [
            lambda count: draw.between(0, count - 1),
            lambda count: draw.between(0, count - 1),
            lambda count: 0,
            lambda count: count - 1,
            lambda count: max(0, count - 2),
            lambda count: max(0, count - draw.between(1, 3)),
        ]
        table = self._holding(keys, draw.pick(styles))
        for name, field in list(zip(table.data, self.fields, strict=True))[1:]:
            table.data[name] = [ordinary(field.element.random(draw), draw.constants) for _ in range(len(table))]
        if table.is_binary and self.form == "any" and len(table) < 12 and draw.chance(0.15):
            table = table.mirrored()
        self._add_other_links(table, draw)
        return draw.remember(self.node.name, table.value()) if self.form != "joined" else table.value()

    @staticmethod
    def length_of(value: Value) -> int:
        return len(value.items[0].items)

    @staticmethod
    def with_length(value: Value, length: int) -> Value:
        table = Table.of(value)
        keys = table.keys
        return table.with_keys([keys[at] for at in spread(len(keys), length)], "any").value() if length else NULL

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        return (table.value() for table in Table.of(value).smaller())

    def _holding(self, keys: Sequence[Value], pick: Pick) -> Table:
        others = [next(iter(field.element.simple()), NULL) for field in self.fields[1:]]
        table = Table.single(self.node, [keys[0], *others]).grown(len(keys), self.form, pick)
        return table.with_keys(keys[: len(table)], self.form)

    def _shapes(self, count: int, keys: Sequence[Value]) -> list[Table]:
        shapes: dict[Value, Table] = {}
        for picks in islice(product(range(count + 1), repeat=count - 1), _MOST_PLACES * count):
            remaining = list(picks)
            table = self._holding([keys[0]] * count, lambda places: remaining.pop() % places).rooted_at(0)  # noqa: B023
            shapes[table.value()] = table
        return list(shapes.values())

    def _add_other_links(self, table: Table, draw: Draw) -> None:
        def any_row() -> int:
            return draw.between(0, len(table) - 1)

        field, last = table.forward[0], len(table) - 1
        if self.form == "looping" and draw.chance(0.6):
            table.links[field][last] = link(any_row())
        elif self.form == "joined" and draw.chance(0.7):
            table.links[field][last] = Value("node", draw.between(0, _MOST_PLACES))
        elif self.form in ("graph", "undirected"):
            edges = [(row, child) for row in range(len(table)) for child in table.children(row)]
            edges += [(any_row(), any_row()) for _ in range(draw.between(0, len(table)))]
            edges += [(child, row) for row, child in edges] if self.form == "undirected" else []
            for row, child in edges:
                if row != child and child not in table.children(row):
                    table.attach(row, field, child)
        for name in (name for name in table.links if name in STRAY_LINKS and name not in table.forward):
            table.links[name] = [link(any_row()) if draw.chance(0.7) else NULL for _ in range(len(table))]


class InnerNodes(ValueType):
    """Nodes of the structure that an earlier parameter is."""

    kinds = ("node",)

    def simple(self) -> Sequence[Value]:
        return [Value("node", row) for row in range(3)]

    def random(self, draw: Draw) -> Value:
        return Value("node", draw.between(0, _MOST_PLACES))

    @staticmethod
    def simpler(value: Value) -> Iterator[Value]:
        return (Value("node", row) for row in range(min(value.integer, _LARGEST_SMALL)))
