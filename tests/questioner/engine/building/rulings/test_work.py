"""No wording lets an answer pass that leaves out the solution's work."""

import pytest

from tests.support import kinds

SORT = "void f(int[] a) { Arrays.sort(a); }"


@pytest.mark.parametrize(
    ("solution", "description"),
    [
        (SORT, "Constraints: `a` is sorted."),
        ("int f(int n) { return Math.abs(n); }", "Constraints: `n >= 0`"),
        (
            'boolean f(String s) { return Integer.toHexString(s.hashCode()).equals("cafe1234"); }',
            "Say whether it is a code.",
        ),
    ],
    ids=["nothing", "its argument", "a constant"],
)
def test_a_question_that_a_trivial_answer_would_pass_does_not_build(attempt_build, solution, description):
    assert kinds(attempt_build(solution, description=description).report.problems) == ["hollow"]


@pytest.mark.parametrize(
    "solution", ["int f(int n) { return n; }", "int f(int n) { return 7; }", "int[] f(int[] a) { return a.clone(); }"]
)
def test_a_solution_may_be_that_answer(attempt_build, solution):
    assert attempt_build(solution).report.ok


@pytest.mark.parametrize("printed", ['"a".trim()', 'new Scanner("a").next()'])
def test_so_may_one_that_is_given_files_and_only_prints(attempt_build, printed):
    solution = f"@ProvideFileSystem public static void f() {{ String it = {printed}; System.out.println(it); }}"
    assert attempt_build(solution).report.ok
