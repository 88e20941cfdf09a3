"""The complexity ceiling and the recursion rule."""

import pytest

from questioner.engine.description.rules.recursion import asks_for_recursion
from tests.support import in_class, variant

GUARD = "if (n < 0) throw new IllegalArgumentException();"
LOOP = "int sum = 0; for (; n > 0; n /= 10) sum += n % 10; return sum;"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (f"int digitSum(int n) {{ {GUARD} return n < 10 ? n : digitSum(n / 10) + n % 10; }}", "correct"),
        (
            (
                f"int digitSum(int n) {{ {GUARD} return go(n, 0); }} "
                "int go(int n, int s) { return n == 0 ? s : go(n / 10, s + n % 10); }"
            ),
            "correct",
        ),
        (
            (
                f"int digitSum(int n) {{ {GUARD} return n == 0 ? 0 : rest(n); }} "
                "int rest(int n) { return n % 10 + digitSum(n / 10); }"
            ),
            "correct",
        ),
        (f"int digitSum(int n) {{ {GUARD} {LOOP} }}", "constraint_failed"),
        (f"int digitSum(int n) {{ {GUARD} if (n > 0) digitSum(0); {LOOP} }}", "constraint_failed"),
        (f"int digitSum(int n) {{ {GUARD} if (n > 0) digitSum(n / 10); {LOOP} }}", "constraint_failed"),
    ],
    ids=["direct", "helper", "mutual", "loop", "token", "ignored"],
)
def test_recursion_must_do_the_work(grader, sample, source, verdict):
    assert grader.grade(sample("digit_sum"), source).verdict == verdict


@pytest.mark.parametrize(("cases", "verdict"), [(13, "correct"), (40, "limit_exceeded")])
def test_enumerated_answers_hit_the_ceiling(grader, sample, cases, verdict):
    listed = "".join(f"if (n == {n}) return false;\n" for n in range(cases))
    source = in_class(f"public static boolean isSecret(int n) {{ {listed} return n == 4096 || n == 90210; }}")
    assert grader.grade(sample("secret_number"), source).verdict == verdict


@pytest.mark.parametrize(
    ("options", "note", "verdict"),
    [
        ({}, "Recursion is not required", "correct"),
        ({"description": "Use recursion."}, "because the description asks", "constraint_failed"),
        (
            {
                "files": {
                    "loop/Question.java": variant(
                        '@Incorrect(reason = "recursion")', f"int digitSum(int n) {{ {GUARD} {LOOP} }}"
                    )
                }
            },
            "because an @Incorrect",
            "constraint_failed",
        ),
    ],
)
def test_recursion_is_required_only_where_it_is_asked_for(grader, attempt_build, options, note, verdict):
    solution = f"int digitSum(int n) {{ {GUARD} return n < 10 ? n : digitSum(n / 10) + n % 10; }} // mutate-disable"
    build = attempt_build(solution, marks="@Wrap", **options)
    assert [note in each.message for each in build.report.notes if each.kind == "recursion"] == [True]
    assert grader.grade(build.question, f"int digitSum(int n) {{ {GUARD} {LOOP} }}").verdict == verdict


@pytest.mark.parametrize(
    "description",
    [
        "Write a **recursive** method `f` that takes an `int`, which may be negative.",
        "Compute it recursively.",
        "You must use recursion.",
        "You may only use recursion.",
        "Do not use loops; use recursion.",
        "Solve it without loops, using recursion.",
        "Without using a loop and with recursion, reverse the list.",
        "Your method should call itself.",
        "Non-recursive solutions will not be accepted.",
        "Use recursion. A loop is fine inside a helper.",
        "Use recursion. No loops are allowed.",
        "Provide a recursive implementation of factorial.",
        "Use recursion rather than a loop.",
        "Instead of a loop use recursion.",
        "If the list is not empty, recurse on its tail.",
    ],
)
def test_a_request_for_recursion(description):
    assert asks_for_recursion(description)


@pytest.mark.parametrize(
    "description",
    [
        "Insert a key into a tree.",
        "Do not use recursion.",
        "Don't use streams or recursion.",
        "Solve it without recursion.",
        "Write a non-recursive method.",
        "Your implementation can be recursive or not.",
        "Solve it recursively or iteratively.",
        "Use a loop or recursion.",
        "You may use recursion.",
        "A recursive solution is shortest, but a loop is fine too.",
        "Recursion and loops are both accepted.",
        "Write a recursive method. (An iterative one also earns full credit.)",
        "For an extra challenge, try to use recursion.",
        "Next week we will redo this with recursion.",
        "Hint: think recursively.",
        "Hint: first, try recursion.",
        "Recursion is not required.",
        "Recursion is not allowed.",
        "Recursion is forbidden.",
        "A tree is a recursive data structure.",
        "The sequence is defined recursively.",
        "Use a loop rather than recursion.",
        "Follow up: Recursive solution is trivial, could you do it iteratively?",
        "A naive recursive solution will be too slow.",
    ],
)
def test_no_request_for_recursion(description):
    assert not asks_for_recursion(description)
