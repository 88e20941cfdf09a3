"""Linked structures keep their form however they are grown, refilled and shrunk."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from questioner.engine.inputs.node_tables import Table, as_listing, from_listing
from questioner.engine.languages.linked_notation import drawn
from questioner.model.nodes import Link, NodeClass
from questioner.model.shapes import TypeShape
from questioner.model.values import NULL, Value


def node(*links):
    return NodeClass(name="Node", data={"key": TypeShape("class", "int")}, links=tuple(map(Link, links)))


def keys(*numbers):
    return [NULL if number is None else Value("int", number) for number in numbers]


def grown(links, size, form, seed):
    table = Table.single(node(*links), keys(0)).grown(size, form, Random(seed).randrange)
    return table.with_keys(keys(*range(len(table))), form)


@given(st.sampled_from(["any", "full", "complete", "perfect"]), st.integers(1, 40), st.integers())
def test_a_tree_has_its_form_and_its_keys_in_order(form, size, seed):
    table = grown(["left", "right"], size, form, seed)
    assert table.has(form)
    assert size // 2 <= len(table) <= size
    assert table.keys == keys(*range(len(table)))
    assert from_listing(node("left", "right"), as_listing(table.value())) == table.rooted_at(0).value()


@given(st.sampled_from([["next", "prev"], ["left", "right", "parent"]]), st.integers(2, 12), st.integers())
def test_shrinking_keeps_order_and_links_back(links, size, seed):
    smaller = list(grown(links, size, "any", seed).smaller())
    assert smaller
    for table in smaller:
        assert len(table) < size
        assert table.keys == sorted(table.keys)
        assert f"{links[-1]}=" not in drawn(table.value(), lambda cell: cell.text)


def test_drawings():
    tree = from_listing(node("left", "right"), keys(1, None, 2, 3))
    assert drawn(tree, lambda cell: cell.text) == "[1 right=[2 left=[3]]]"
    assert drawn(grown(["next"], 2, "circular", 0).value(), lambda cell: cell.text) == "[#1:0 -> 1 -> #1]"


def test_a_binary_trees_next_links_start_empty():
    table = grown(["left", "right", "next"], 7, "perfect", 0)
    assert table.is_binary and len(table) == 7
    assert all(set(each.links["next"]) == {NULL} for each in (table, *table.smaller()))
