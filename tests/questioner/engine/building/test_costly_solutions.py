"""However much its calls cost, a build ends."""

import pytest

from questioner.engine.execution.spending import Overspent, open_account, spending_at_most
from questioner.model.plan import Limits

TRIPLES = """int triples(int n) {
  int count = 0;
  for (int a = 1; a <= n; a++)
    for (int b = 1; b <= n; b++)
      for (int c = 1; c <= n; c++)
        if (a + b == c) count++;
  return count;
}"""


def test_lines_and_loads_are_both_charged():
    with spending_at_most(2, Limits(), classes=16):
        open_account().charge(Limits().reference.lines, loads=32)
        with pytest.raises(Overspent):
            open_account().charge(0, loads=33)
    assert open_account() is None


@pytest.mark.slow
def test_three_nested_loops(make, grader):
    question = make(
        TRIPLES, marks="@Wrap", description="Count the sums a + b = c within 1 to `n`, for `0 <= n <= 100`."
    )
    assert grader.grade(question, "int triples(int n) { return n * (n - 1) / 2; }").verdict == "correct"
    assert grader.grade(question, "int triples(int n) { return n * n / 2; }").verdict == "incorrect"


def test_a_range_that_a_library_goes_through_is_counted(make):
    question = make("long total(int n) { return java.util.stream.LongStream.rangeClosed(1, n).sum(); }", marks="@Wrap")
    numbers = [step.arguments[0].integer for case in question.plan for step in case.steps if step.arguments]
    assert 100 < max(numbers) < Limits().reference.lines
