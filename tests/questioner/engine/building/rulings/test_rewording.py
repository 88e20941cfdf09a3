"""However a question is worded, an answer that does no work does not pass it."""

from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.python_support import control
from tests.support import mostly_slow


class Task(NamedTuple):
    signature: str
    body: str
    idle: tuple[str, ...]
    """Bodies that leave the work out."""
    cues: tuple[str, ...]
    """Each is true of the result, and would make the work needless if it were true of the input."""
    noun: str = "list"


TASKS = {
    "size": Task(
        "f(v: int) -> int",
        "return abs(v)",
        ("return v", "return 0"),
        ("non-negative", "at least 0", "not negative", "0 or more"),
        "number",
    ),
    "sort": Task("f(v: list[int]) -> None", "v.sort()", ("pass",), ("sorted", "in increasing order", "non-decreasing")),
    "copy": Task("f(v: list[int]) -> list[int]", "return sorted(v)", ("return v",), ("sorted", "in ascending order")),
    "once": Task(
        "f(v: list[int]) -> list[int]",
        "return list(dict.fromkeys(v))",
        ("return v", "return []"),
        ("distinct", "unique", "without duplicates"),
    ),
    "clamp": Task(
        "f(v: list[int]) -> list[int]",
        "return [max(1, x) for x in v]",
        ("return v",),
        ("positive", "at least 1", "greater than 0"),
    ),
    "case": Task(
        "f(v: str) -> str", "return v.lower()", ("return v",), ("lowercase", "made of lowercase letters"), "string"
    ),
}
OF_THE_RESULT = (
    "Write `f`, which takes a {noun} and makes it {cue}.",
    "Given a {noun}, return a {cue} {noun}.",
    "Write `f`. It changes the given {noun}, {cue}.",
    "Write `f`, which takes a {noun}, {cue} afterwards.",
    "Write `f`, which processes a {noun}, {cue}.",
    "Write `f`. When it is done, `v` is {cue}.",
    "Write `f`. The {noun} is {cue}.",
    "Write `f`. `v` must be {cue}.",
    "Write `f`, which takes a {cue} {noun}.",
)
OF_A_LENGTH = ("The {noun} length will be at least 1.", "Its length is positive.", "The size of `v` is non-negative.")
OF_A_REFUSAL = ("Return nothing new if it is not {cue}.", "Do not assume that it is {cue}.", "It may not be {cue}.")


@pytest.mark.slow
@pytest.mark.parametrize("name", TASKS)
@settings(max_examples=12)
@given(data=st.data())
def test_no_wording_lets_an_idle_answer_pass(attempt_build, grader, name, data):
    task = TASKS[name]
    sentences = [
        data.draw(st.sampled_from(OF_THE_RESULT)),
        *data.draw(st.lists(st.sampled_from(OF_A_LENGTH + OF_A_REFUSAL), max_size=2, unique=True)),
    ]
    description = " ".join(each.format(noun=task.noun, cue=data.draw(st.sampled_from(task.cues))) for each in sentences)
    text = control(description, f"@C\ndef {task.signature}: {task.body}")
    build = attempt_build(None, files={"q.py": text.replace('version="1"', 'version="1", max_test_count=64')})
    assert build.report.ok, build.report.problems
    for body in task.idle:
        assert grader.grade(build.question, f"def f(v): {body}").verdict == "incorrect"


@pytest.mark.parametrize(
    ("description", "solution", "wrong"),
    mostly_slow(
        [
            ("Sorts an array, in increasing order.", "void f(int[] a) { Arrays.sort(a); }", "void f(int[] a) { }"),
            (
                "Return the largest. The array length will be at least 1.",
                "int f(int[] a) { return Arrays.stream(a).max().getAsInt(); }",
                "int f(int[] a) { return Arrays.stream(a).reduce(0, Math::max); }",
            ),
            (
                "Return the number of distinct words.",
                "int f(List<String> v) { return new HashSet<>(v).size(); }",
                "int f(List<String> v) { return v.size(); }",
            ),
            (
                "Return the first of the words, once they are sorted.",
                'String f(List<String> v) { return new TreeSet<>(v).ceiling(""); }',
                "String f(List<String> v) { return v.isEmpty() ? null : v.get(0); }",
            ),
            (
                "Return the distance from 0, in miles.",
                "int f(int miles) { return 2 * (miles < 0 ? -miles : miles); }",
                "int f(int miles) { return 2 * miles; }",
            ),
            (
                "Halve n. Return 0 if n is not positive.",
                "int f(int n) { return n <= 0 ? 0 : n / 2; }",
                "int f(int n) { return n / 2; }",
            ),
            (
                "It takes a positive int. Throw an exception if it is not positive.",
                "int f(int n) { if (n < 1) { throw new IllegalArgumentException(); } return n / 2; }",
                "int f(int n) { return n / 2; }",
            ),
            (
                "It takes a non-empty array. If the array is empty, return -1.",
                "int f(int[] a) { return a.length == 0 ? -1 : a[0]; }",
                "int f(int[] a) { return a[0]; }",
            ),
            (
                "Halve it (n >= 0). Throw if n is negative.",
                "int f(int n) { if (n < 0) { throw new IllegalArgumentException(); } return n / 2; }",
                "int f(int n) { return n / 2; }",
            ),
        ],
        every=3,
    ),
)
def test_a_cue_of_the_result_a_length_or_a_refusal_rules_no_input_out(make, grader, description, solution, wrong):
    assert grader.grade(make(solution, marks="@Wrap", description=description), wrong).verdict == "incorrect"
