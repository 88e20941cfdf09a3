"""What a description forbids fails an answer, and nothing else does."""

import pytest

from questioner.engine.description.rules.bans import read_bans
from tests.python_support import control


@pytest.mark.parametrize(
    ("description", "calls", "loops"),
    [
        ("Do not use `max` or `Arrays.sort`.", ("max", "Arrays.sort"), False),
        ("Return the total without using the built-in sum function.", ("sum",), False),
        ("You are not allowed to call replace(), split() or any loops.", ("replace", "split"), True),
        ("Don't use loops in your answer.", (), True),
        ("Do not use nested loops, `if` or `ArrayList`.", (), False),
        ("Do not use a loop to print the header.", (), False),
        ("Do not use extra memory.", (), False),
        ("Try to do it without using `max`.", (), False),
        ("Could you solve it without using loops?", (), False),
        ("Do not call `next` more than once.", (), False),
        ("You may use `max`.", (), False),
    ],
)
def test_reading(description, calls, loops):
    assert read_bans(description) == (calls, loops)


def test_in_python(make, grader):
    code = "@C\ndef total(values: list[int]) -> int: return values[0] + total(values[1:]) if len(values) else 0"
    question = make(None, files={"question.py": control("Add up a list. Do not use `sum`, `len` or loops.", code)})
    answers = {
        "def total(a):\n    return sum(a)": 2,
        "def total(a):\n    n = 0\n    for x in a: n += x\n    return n": 3,
        "def sum(a): return a[0] + sum(a[1:]) if len(a) else 0\ndef total(a): return sum([x for x in a])": None,
        "def total(a): return a[0] + total(a[1:]) if a else 0\nfor n in range(3): print(total([n]), sum([n]))": None,
    }
    for source, line in answers.items():
        result = grader.grade(question, source)
        assert (result.verdict, result.line) == ("constraint_failed" if line else "correct", line), source


def test_in_java(make, grader):
    description = "Return the larger number, without using `Math.max`."
    question = make("int f(int a, int b) { return a > b ? a : b; }", marks="@Wrap", description=description)
    answers = (f"int f(int a, int b) {{ return {each}.max(a, b); }}" for each in ("Math", "Integer"))
    assert [grader.grade(question, each).verdict for each in answers] == ["constraint_failed", "correct"]
