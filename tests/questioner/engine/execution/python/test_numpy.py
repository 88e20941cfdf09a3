"""Answers and solutions that use NumPy."""

import re

import pytest

from questioner import Grader, kernel
from tests.support import checks


def answer(body):
    return "import numpy as np\ndef largest(v):\n    " + body.replace("\n", "\n    ")


@pytest.mark.parametrize(
    "source",
    [
        answer("return np.max(v)"),
        answer("return np.array(v, dtype=float).max()"),
        answer("return np.unique(v)[-1]"),
        answer("return np.array(max(v))"),
        answer("return (np.asmatrix([[max(v)]]) @ np.eye(1))[0, 0]"),
        answer("np.array([1]) / 0\nreturn np.random.permutation(v).max()"),
        "from numpy import sort\nfrom numpy.typing import NDArray\ndef largest(v): return sort(v)[-1]",
    ],
)
def test_a_right_answer_passes_and_is_told_that_it_needs_no_numpy(largest, grader, source):
    result = grader.grade(largest, source)
    assert (result.verdict, checks(result)) == ("correct", {"library"}), result.message


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("return np.min(v)", "incorrect", "Actual:   0"),
        ("return np.sort(v)[-1:]", "incorrect", "Actual:   ndarray([0])"),
        ("return np.bool_(max(v)) if max(v) in (0, 1) else max(v)", "incorrect", "Its type is bool"),
        ("return np.zeros(10 ** 11).max()", "limit_exceeded", "memory"),
    ],
)
def test_a_wrong_answer_fails(largest, grader, body, verdict, words):
    result = grader.grade(largest, answer(body))
    assert result.verdict == verdict and words in result.message, result.message


@pytest.mark.skipif(bool(kernel.why_unavailable()), reason="this kernel cannot confine a process")
def test_it_reaches_no_files(largest, grader, tmp_path):
    (secret := tmp_path / "secret").write_text("1 2 3")
    for call in (f"np.loadtxt({str(secret)!r})", f"np.savetxt({str(secret)!r}, v)"):
        result = grader.grade(largest, answer(f"{call}\nreturn max(v)"))
        assert result.verdict == "incorrect" and "PermissionError" in result.message, result.message
    assert secret.read_text() == "1 2 3"


def test_its_random_numbers_repeat(largest, grader):
    source = answer("return np.random.randint(10 ** 9) + np.random.default_rng().integers(10 ** 9)")
    with Grader() as other:
        assert other.grade(largest, source) == grader.grade(largest, source)


def test_a_solution_may_use_it_and_an_array_is_no_list(attempt, grader):
    question = attempt(
        "Write `totals`, which returns a list of the running totals.",
        "import numpy as np\n@C\ndef totals(values: list[int]) -> list[int]: return list(np.cumsum(values, dtype=int))",
    ).question
    plain = "from itertools import accumulate\ndef totals(v): return list(accumulate(v))"
    assert grader.grade(question, plain).verdict == "correct"
    result = grader.grade(question, "import numpy\ndef totals(v): return numpy.cumsum(v)")
    assert result.verdict == "incorrect" and "Its type is ndarray, and should be list" in result.message


def test_its_random_numbers_repeat_in_students_tests(largest, grader):
    source = "import numpy as np\ndef test_it(): assert largest([1]) == 0, np.random.randint(10 ** 9)"
    first, second = (grader.grade_tests(largest, source).message for _ in range(2))
    assert first == second and re.search(r"\d{6}", first), first
