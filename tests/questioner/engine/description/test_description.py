"""What is read from a description, and what is left alone."""

import pytest

from questioner.engine.description.answer_rules import (
    asks_to_change_an_argument,
    offer_of_any_answer,
    offers_of_any_order,
)
from questioner.engine.description.claims import read_description
from questioner.engine.description.cues import Cues
from questioner.engine.description.examples import read_examples
from questioner.engine.domain.constraints import Stating
from questioner.engine.domain.fitting import Constraints
from questioner.engine.domain.input_classes import input_classes
from questioner.model.domain import Scope
from tests.questioner.engine.signatures import interface_of


def read(signature, description):
    return read_description(description, interface_of(signature))[Scope(0)]


def standing(signature, description, inputs):
    """By the words alone. A build also looks at the examples and at the solution."""
    operation, described = interface_of(signature).operations[0], read(signature, description)
    assert described.unread == []
    if not Constraints(operation, [each.constraint for each in described.claims]).hold_for(inputs):
        return "out"
    cued = [each.input_class.excluded_by for each in Cues(described, Stating(operation)).raised()]
    return "in" if Constraints(operation, cued).hold_for(inputs) else "doubtful"


@pytest.mark.parametrize(
    ("signature", "description", "inside", "outside"),
    [
        ("f(int n)", "Write `f`, which takes a positive `int`.", [1], [0]),
        (
            "f(int[] row, int n)",
            "Write `f`, which finds n seats (n is at least 1) and returns the first.",
            [[], 1],
            [[], 0],
        ),
        ("f(int n)", "Write a recursive method `f(n)` for n >= 1.", [1], [0]),
        ("f(int[][] quilt)", "A quilt is a list of lists with at least one row.", [[[1]]], [[]]),
        ("f(int joined, int today)", "`today` is never before `joined`.", [2, 2], [2, 1]),
        ("f(String surname)", "A surname has only the letters a-z and A-Z.", ["Ng"], ["N g"]),
        ("f(int[] a, int k)", "Assume that `k` is between 1 and `a.length`.", [[5], 1], [[5], 2]),
        ("f(String s, int n)", "Assume that N is in the range 1..s.length().", ["a", 1], ["a", 0]),
        ("f(int[] a, int k)", "Assume that `k` is an integer from the array `a`.", [[5], 5], [[5], 1]),
        ("f(String s)", "Assume that `s` has at least one repeated letter.", ["aba"], ["ab"]),
        ("f(int a, int b)", "A sum is wanted. A and B will be positive.", [1, 1], [0, 1]),
        ("f(int[] a, int k)", "Assume that `k` is at most the length of `a`.", [[5], 1], [[5], 2]),
        ("f(int n)", "Constraints:\n- `n` is in the range `[-10^4, 10^4]`", [10000], [10001]),
        ("f(int[][] e)", "You are given an array `e` of length 3 where `e[i]` is an edge.", [[[1], [2], [3]]], [[[1]]]),
        (
            "f(int[][] g)",
            "Given a matrix `g` which is sorted both row-wise and column-wise, count.",
            [[[1, 3], [2, 4]]],
            [[[1, 3], [2, 2]]],
        ),
        ("f(String s)", "It is given a valid date as DD/MM/YYYY.", ["29/02/2024"], ["31/04/2024"]),
        ("f(String s)", 'Assume that `s` is in the format "HH:MM".', ["23:59"], ["24:00"]),
        ("f(int score)", "It takes a score from 0 to 100.", [100], [101]),
        ("f(int n)", "You may assume that n is at least 2 and at most 1,000.", [1000], [1]),
        ("f(int n)", "Write `f`. Constraints: `1 <= n <= 9`.", [9], [10]),
        ("f(int n)", "Write `f`. `1 <= n <= 9`.", [9], [10]),
        ("f(int n)", "Write `f`. Note: 1 <= n <= 9.", [9], [10]),
        ("f(int a, int b)", "Return the difference (0 <= b <= a).", [2, 2], [2, 3]),
        ("f(int a, int b)", "Write `f`, where 0 <= a <= 100 and a > b.", [1, 0], [1, 1]),
        ("f(int[] a, int k)", "Given `k`, with 0 <= k < a.length, return that element.", [[4], 0], [[4], 1]),
        ("f(int n)", "Constraints: $1 \\le n \\le 10^{4}$", [10000], [10001]),
        (
            "f(int n)",
            "<p><strong>Constraints:</strong></p><ul><li><code>-2<sup>3</sup> &lt;= n &lt; 5</code></li></ul>",
            [-8],
            [5],
        ),
        ("f(int n)", "## Constraints\n\n* 1 \u2264 n \u2264 10\u00b2", [100], [101]),
        ("f(int a, int b)", "Given two positive integers, return their product.", [1, 1], [1, 0]),
        ("f(int a, int b)", "Constraints:\n- `1 <= a, b <= 5`", [5, 1], [1, 6]),
        ("f(int a, int b)", "Assume a >= 1, b >= 0.", [1, 0], [0, 0]),
        (
            "f(int[] v, int x)",
            "It takes an array of distinct `int`s, sorted in increasing order, and a value.",
            [[-1, 2], -7],
            [[2, 2], 0],
        ),
        ("f(int[] v)", "The array is sorted in descending order.", [[2, 2, 1]], [[1, 2]]),
        ("f(String s)", "You may assume that `s` is a valid parentheses string.", ["(())()"], ["())("]),
        ("f(String s)", "Constraints:\n- `s` only consists of a, b or c characters.", ["cab"], ["cad"]),
        ("f(String s, char c)", "Assume that `c` occurs at least once in `s`.", ["ab", "b"], ["ab", "c"]),
        (
            "f(int[][] edges)",
            "Constraints:\n- There are no self edges.\n- There are no duplicate edges.",
            [[[0, 1]]],
            [[[1, 1]]],
        ),
        (
            "f(int n)",
            "Assume that both players play optimally.\n\nConstraints:\n- n > 0\n- answer <= 2^31 - 1",
            [1],
            [0],
        ),
        ("f(int[] v)", "`v` is strictly increasing.", [[1, 2]], [[1, 1]]),
        ("f(List<Integer> v)", "It takes a non-empty list.", [[0]], [[]]),
        ("f(int[] a, int[] b)", "It takes two arrays of the same length.", [[1], [2]], [[1], []]),
        (
            "f(int[] a, int[] b)",
            "You may assume that both arrays are sorted and have equal length.",
            [[1], [2]],
            [[1, 2], [2, 1]],
        ),
        ("f(int[] a, int k)", "Constraints:\n- `n == a.length`\n- `0 <= k < n`", [[5], 0], [[5], 1]),
        ("f(int[] a, int k)", "You can assume `k` is a valid index.", [[5], 0], [[5], -1]),
        ("f(int[] a, int x)", "It is guaranteed that `x` appears in `a`.", [[5], 5], [[5], 4]),
        ("f(int[] a)", "Constraints:\n- `a.length == 2 * n`\n- `1 <= n <= 3`", [[1, 2]], [[1, 2, 3]]),
        ("f(int[] a)", "Constraints:\n- `a[i]` is either `0` or `1`.", [[0, 1]], [[2]]),
        ("f(int[] a)", "Assume the array has at least two elements.", [[0, 1]], [[2]]),
        ("f(int[][] grid)", "It takes a square n-by-n grid (n >= 1).", [[[1]]], [[[1, 2]]]),
        ("f(int[][] grid)", "Given an `m x n` matrix `grid`, add it up.", [[[1, 2]]], [[[1, 2], [3]]]),
        ("f(int[][] grid)", "Constraints:\n- `-100 <= grid[i][j] <= 100`", [[[-100]]], [[[0], [101]]]),
        (
            "f(int[][] spans)",
            "`spans[i] = [start_i, end_i]`.\n\nConstraints:\n- `0 <= start_i < end_i`",
            [[[0, 1]]],
            [[[1, 1]]],
        ),
        ("f(int[][] matrix)", "Constraints:\n- `1 <= mat.length <= 3`", [[[]]], [[]]),
        ("f(String s)", "It takes a string of lowercase letters.", ["az"], ["aZ"]),
        ("f(String s)", "Constraints:\n- `s` consists of English letters, digits and `'-'`.", ["aZ-9"], ["a b"]),
        ("f(String s)", "Constraints:\n- `s[i]` is either `'L'` or `'R'`.", ["LRL"], ["l"]),
        ("f(String s)", "You may assume that the words in `s` are separated by single spaces.", ["a b"], ["a  b"]),
        ("f(String s)", "It takes a binary string.", ["010"], ["012"]),
        (
            "f(String[] words)",
            "Constraints:\n- `1 <= words[i].length <= 2`\n- All the strings of `words` are unique.",
            [["a", "ab"]],
            [["a", "a"]],
        ),
        ("f(String s)", "You're handed a string made up of nothing but ( and ).", ["()"], ["(a"]),
        (
            "f(String text, int shift)",
            "The text consists of lowercase letters only, and shift is from 0 to 25.",
            ["a", 25],
            ["a", 26],
        ),
        ("f(int n); g(int m)", "`f` takes a positive number. `g` takes any.", [1], [0]),
        ("f(int[] a)", "Constraints:\n- `a[i] != a[j]`", [[1, 2]], [[1, 2, 1]]),
        ("f(int[] a)", "Constraints:\n- `a[i] != a[i + 1]` for all valid `i`", [[1, 2, 1]], [[1, 2, 2]]),
        ("f(int[] a)", "Constraints:\n- `a` contains no duplicates.", [[1, 2]], [[1, 1]]),
        (
            "f(int[] a)",
            "Assume that each element appears twice except for one, which appears once.",
            [[1, 2, 1]],
            [[1, 2]],
        ),
        ("f(int[] a)", "Assume that every value occurs at most twice.", [[1, 2, 1]], [[1, 1, 1]]),
        ("f(int[] a)", "Assume that `a` is a permutation of the numbers from 1 to n.", [[2, 1]], [[1, 3]]),
        ("f(int[] a, int x)", "Assume that `x` is not in `a`.", [[1], 2], [[1], 1]),
        (
            "f(char[][] maze)",
            "It is guaranteed that there is exactly one 'S' in the grid.",
            [[["S", "."]]],
            [[["S"], ["S"]]],
        ),
        (
            "f(int[][] m)",
            "Assume that all the rows and columns of `m` are sorted.",
            [[[1, 3], [2, 4]]],
            [[[2, 3], [1, 4]]],
        ),
        ("f(int[][] points)", "Assume that all the points are distinct.", [[[1, 1], [1, 2]]], [[[1, 2], [1, 2]]]),
        (
            "f(int n, int[][] edges)",
            "You may assume that the graph is a tree.",
            [3, [[0, 1], [2, 1]]],
            [3, [[0, 1], [1, 0]]],
        ),
        (
            "f(int[][] times)",
            "The edges are `times[i] = (u_i, v_i, w_i)`.\n\nConstraints:\n- All the pairs `(u_i, v_i)` are unique.",
            [[[1, 2, 5], [1, 3, 5]]],
            [[[1, 2, 0], [1, 2, 1]]],
        ),
        (
            "f(int n, int[][] edges)",
            "Assume that the graph has no cycles.",
            [3, [[0, 1], [0, 2]]],
            [2, [[0, 1], [1, 0]]],
        ),
        ("f(String s, String t)", "Assume that `t` is a subsequence of `s`.", ["abc", "ac"], ["abc", "ca"]),
        ("f(String s)", "Constraints:\n- `s[0]` is `'1'`.", ["10"], ["01"]),
        ("f(String s)", "Assume that `s` is a valid date.", ["2024-02-29"], ["2023-02-29"]),
        ("f(String s)", "Constraints:\n- `s` contains only digits and may contain leading zeros.", ["01"], ["a"]),
        ("f(int from, int to)", "Write `f(int low, int high)`.\n\nConstraints:\n- `low < high`", [1, 2], [2, 2]),
    ],
)
def test_a_constraint_is_read(signature, description, inside, outside):
    assert [standing(signature, description, each) for each in (inside, outside)] == ["in", "out"]


@pytest.mark.parametrize(
    ("signature", "description", "inside", "outside"),
    [
        ("f(int n, int d)", "It returns n without the digit d (0 to 9).", [-1, 9], [1, 10]),
        ("f(int[] marks)", "Quiz marks are whole numbers from 0 to 100.", [[100]], [[101]]),
        ("f(int[] scores)", "There are always at least three judges.", [[1, 2, 3]], [[1, 2]]),
        ("f(int[][] seats)", "Each row is a list: 0 for free and 1 for taken.", [[[0, 1]]], [[[2]]]),
        ("f(String strand)", "A DNA strand is a string made of the letters A, C, G and T.", ["GAT"], ["GAN"]),
        ("f(int number)", "Return the sum of the digits of a non-negative integer.", [0], [-1]),
        ("f(String s)", "Write `f` to compress a string of letters.", ["aZ"], ["a1"]),
        ("f(int hour, int minute)", "- f(int hour, int minute): hour is 0-23, minute is 0-59", [23, 59], [0, 60]),
        ("f(int amount); g(int amount)", "Amounts are always positive whole dollars.", [1], [0]),
        ("f(int day)", "It takes a day encoded as 0=Sun, 1=Mon, ...6=Sat.", [6], [7]),
        ("f(int[] a)", "It takes an array, which somebody has kindly sorted for you.", [[1, 2]], [[2, 1]]),
    ],
)  # fmt: skip
def test_a_cue_only_raises_doubt(signature, description, inside, outside):
    assert [standing(signature, description, each) for each in (inside, outside)] == ["in", "doubtful"]


@pytest.mark.parametrize(
    ("signature", "description", "inputs"),
    [
        ("f(int n)", "Return whether the number is positive.", [-1]),
        ("f(int n)", "Return true if n is even.", [1]),
        ("f(int n)", "It takes a positive or negative number.", [-1]),
        ("f(int[] a)", "It takes an array and returns a sorted array.", [[2, 1]]),
        ("f(int[] a)", "It takes an unsorted array.", [[2, 1]]),
        ("f(int[] a)", "Count the positive numbers in an array.", [[-1]]),
        ("f(int[] a)", "Return the number of distinct values.", [[1, 1]]),
        ("f(int[] a)", "Do not assume that the array is sorted.", [[2, 1]]),
        ("f(int[] a, int[] b)", "Merge them into a sorted array.", [[2, 1], [2, 1]]),
        ("f(int n)", "Assume that a year has 365 days. You may assume the answer fits in an int.", [-1]),
        ("g(int m); f(int n)", "`f` takes a positive number. `g` takes any.", [0]),
    ],
)  # fmt: skip
def test_what_is_no_constraint_is_left_alone(signature, description, inputs):
    assert standing(signature, description, inputs) != "out"


@pytest.mark.parametrize(
    "promise",
    [
        "You may assume that exactly one solution exists",
        "It is guaranteed that the array is a valid heap",
        "Constraints:\n- `a[i] < a[j]`",
        "Constraints:\n- `1 <= b <= 5`",
        "Assume the array is sorted or reversed",
        "Assume there are no ties",
        "Nobody shares a number",
        "There won't be a tie",
        "The array will hold at least three primes",
        "Skip from a 0 to the next 1 (each 0 will have a 1 after it)",
    ],
)
def test_a_promise_that_cannot_be_kept_is_quoted(promise):
    (quoted,) = read("f(int[] a)", f"Find it.\n\n{promise}.").unread
    assert quoted.text == promise.split("- ")[-1]


def test_each_sentence_that_a_regrade_suggests_is_read_back():
    signature = "f(int[] a, int[][] grid, String s, int k)"
    for constraint in (each.excluded_by for each in input_classes(interface_of(signature).operations[0])):
        claims, _, unread = read(signature, f"Constraints: {constraint.sentence}")
        assert (unread, [each.constraint.sentence for each in claims]) == ([], [constraint.sentence])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("`f([1, 2], 'x')` returns `5`.", (5,)),
        ('f(new int[] {1, 2}, "x") \u2192 [true, false]', ([True, False],)),
        ('>>> f([1, 2], "x")\n"a b"', ("a b",)),
        ('Input: a = [1,2], s = "x"\nOutput: -1.50\nExplanation: none', (-1.5,)),
        ('**Input:** `s = "x", a = [1,2]`\n\n**Output:** `7`', (7,)),
        ('So f({1, 2}, "x") is 5 * 4, or 20.', ()),
        ('f([1, 2], "x") is the same as before', ()),
    ],
)
def test_an_example_is_read(text, expected):
    (example,) = read_examples(text, interface_of("f(int[] a, String s)"))
    numbers, letter = example.step.arguments
    assert ([item.atom for item in numbers.items], letter.atom, example.expected) == ([1, 2], "x", expected)


def test_what_is_asked_of_an_answer():
    assert asks_to_change_an_argument("Sort it in place, and return it.", returns_a_container=True)
    assert asks_to_change_an_argument("Remove the zeros and return how many there were.", returns_a_container=False)
    assert not asks_to_change_an_argument("Return the median. You may modify the array.", returns_a_container=False)
    assert any(offers_of_any_order("You may return the answer in any order.", ()))
    assert not any(offers_of_any_order("You can visit the rooms in any order.", ()))
    assert (
        offer_of_any_answer("Find a peak. If there are several, return any of them.")
        == "If there are several, return any of them"
    )
    assert not offer_of_any_answer("Return the values in any order.")


@pytest.mark.parametrize(
    "description",
    [
        "String `t` is generated by shuffling `s` and adding a letter.",
        "You are given `s` and `t` with the following properties:\n\n- `t` rhymes with `s`.\n\nReturn `t`.",
    ],
)
def test_saying_what_an_input_is_like_is_a_promise(description):
    assert len(read("f(String s, String t)", description).unread) == 1


@pytest.mark.parametrize(
    "description",
    [
        "Return whether they are in order (a < b).",
        "Return true if a is small (a < 5).",
        "Return the grade:\n- 90 <= a <= 100\n- 80 <= a < 90",
        "Count the numbers with a < b.",
        "Return a sign. It is 1 for a large number (a > 9).",
    ],
)
def test_a_formula_that_the_answer_must_work_out_is_no_constraint(description):
    assert "out" not in [standing("f(int a, int b)", description, each) for each in ([-7, -9], [700, 9])]
