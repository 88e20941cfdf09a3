"""Tests, and the failures that students see, look like the description's examples."""

import re

import pytest

from tests.python_support import control
from tests.support import CORRECT, kotlin_class


def python(attempt_build, description, code):
    return attempt_build(None, files={"q.py": control(description, code)}).question


def test_a_failure_shows_a_name(make, grader):
    solution = 'String greet(String name) { return "Hello, " + name + "!"; }'
    question = make(solution, marks="@Wrap", description='`greet("Ada")` returns `"Hello, Ada!"`.')
    (call,) = grader.grade(question, solution.replace("!", ".")).failure.calls
    assert re.fullmatch(r'greet\("[A-Z][a-z]+"\)', call)


def test_most_of_a_plan_has_the_form_of_the_examples(attempt_build):
    question = python(
        attempt_build, '`f("ada@example.edu")` returns `3`.', "@C\ndef f(s: str) -> int: return s.find('@')"
    )
    texts = [case.steps[0].arguments[0].text for case in question.plan]
    assert sum("@" in each and "." in each for each in texts) > 0.4 * len(texts)


def test_texts_hold_the_tabs_that_the_solution_splits_on(make, grader):
    solution = 'int fields(String row) { return row.split("\\t", -1).length; }'
    question = make(solution, marks="@Wrap")
    assert grader.grade(question, solution.replace(", -1", "")).verdict == "incorrect"


def test_a_sequence_may_be_a_tuple(attempt_build, grader):
    question = python(attempt_build, "Find the least.", "@C\ndef f(v: Sequence[int]) -> int: return min(v, default=0)")
    answers = ("def f(v): return (sorted(v) + [0])[0]", "def f(v): return sorted(v + [])[0] if v else 0")
    right, wrong = (grader.grade(question, each) for each in answers)
    assert (right.verdict, wrong.verdict) == ("correct", "incorrect")
    assert wrong.failure.calls[0].startswith("f((")


@pytest.mark.slow
def test_a_property_that_a_class_keeps_up_itself_is_not_set_from_outside(make, grader):
    code = """class Question {
      var count = 0
      private var total = 0
      fun add(n: Int) { count++; total += n }
      fun mean() = if (count == 0) 0 else total / count
    }"""
    question = make(None, files={"Question.kt": kotlin_class(code, f"@{CORRECT}")})
    answer = code.replace("var total = 0", "val all = mutableListOf<Int>()").replace("total += n", "all += n")
    assert (
        grader.grade(question, answer.replace("total / count", "all.sum() / all.size"), "kotlin").verdict == "correct"
    )
