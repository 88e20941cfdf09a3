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


@pytest.mark.parametrize(("result", "verdict", "doubts"), [("int", "correct", True), ("long", "incorrect", False)])
def test_huge_quantities_count_only_if_a_signature_warns_of_them(make, grader, result, verdict, doubts):
    def mean(sum_type):
        loop = f"{sum_type} sum = 0; for (int each : prices) {{ sum += each; }}"
        return f"{result} f(int[] prices) {{ {loop} return ({result}) (sum / prices.length); }}"

    question = make(mean("long"), marks="@Wrap", description="Return the mean of some prices, rounded down.")
    assert grader.grade(question, mean("int")).verdict == verdict
    assert any("huge" in each.doubt.message for each in question.doubtful) == doubts
