"""Inputs are moved inside a domain, and not merely filtered."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questioner.engine.description.claims import read_description
from questioner.engine.domain.fitting import Constraints
from questioner.engine.domain.formulas import BadFormula, relations_of
from questioner.engine.inputs.constants import Constants
from questioner.engine.inputs.draw import Draw
from questioner.engine.inputs.read_calls import Reading
from questioner.engine.inputs.resolver import TypeResolver
from questioner.engine.inputs.single_calls import Calls
from questioner.model.domain import Scope
from tests.questioner.engine.signatures import interface_of

DOMAINS = {
    "f(int[] a, int k)": ["1 <= k <= a.length <= 100", "1000 <= a[i] <= 2000", "`a` is strictly increasing"],
    "f(int[] a)": ["1 <= a.length", "0 <= a[i] <= a.length", "All the values of `a` are distinct"],
    "f(int[] a, int[] b, int x)": ["a.length == b.length", "2 <= b.length", "`x` is in `a`", "a.length % 2 == 0"],
    "f(int m, int n, int[][] cells)": ["1 <= m, n <= 50", "cells[i] = [r_i, c_i]", "0 <= r_i < m", "0 <= c_i < n"],
    "f(char[][] grid)": ["grid.length == grid[i].length", "3 <= grid.length", "`grid[i][j]` is `'.'` or `'#'`"],
    "f(List<String> words, String t)": ["1 <= words[i].length <= 3", "`words[i]` and `t` consist of lowercase letters"],
    "f(int[] b)": ["Each element of `b` appears twice except for one which appears once"],
    "f(int n, int[][] edges)": ["2 <= n <= 20", "edges[i].length == 2", "1 <= edges[i][j] <= n", "`edges` is a tree"],
    "f(String s, String t)": ["1 <= s.length", "`s` contains exactly one '@'", "`t` is a subsequence of `s`"],
    "f(double low, double high)": ["0 < low < high <= 1"],
}


@pytest.mark.parametrize("signature", DOMAINS)
@settings(max_examples=5)
@given(seed=st.integers())
def test_nearly_every_input_is_brought_inside_and_they_stay_varied(signature, seed):
    interface = interface_of(signature)
    claims, _, unread = read_description("Constraints:\n- " + "\n- ".join(DOMAINS[signature]), interface)[Scope(0)]
    rules = Constraints(interface.operations[0], [each.constraint for each in claims])
    calls, random = (
        Calls(
            0, interface.operations[0], TypeResolver(interface, [], Constants(), Reading(), len), uses_arguments=True
        ),
        Random(seed),
    )
    steps = [calls.random(Draw(random, Constants(), level % 8 + 1, extreme=level % 7 == 0)) for level in range(60)]
    fitted = [step for step in map(rules.fitted, steps) if step]
    assert unread == []
    assert all(rules.admit(step) and rules.fitted(step) is step for step in fitted)
    assert len(fitted) >= 48
    assert len(set(fitted)) >= 25


@pytest.mark.parametrize("text", ["__import__('os') > 0", "p0.real > 0", "p0 + 1", "[p0] == 1", "i < p0", "p0 in p1"])
def test_a_formula_is_only_arithmetic(text):
    with pytest.raises(BadFormula):
        relations_of(text)
