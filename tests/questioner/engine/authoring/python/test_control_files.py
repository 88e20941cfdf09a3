"""How a Python control file is read."""

import runpy

import pytest

from tests.support import SAMPLES, kinds

TWICE = "@C\ndef twice(n: int) -> int:\n    return 2 * n\n"


def test_a_control_file_is_ordinary_python():
    assert runpy.run_path(SAMPLES / "largest" / "largest.py")["largest"]([1, 2]) == 2


@pytest.mark.parametrize(
    ("description", "code", "kind", "line", "words"),
    [
        ("Do it.", "@C\ndef f(n) -> int: return n", "hint", 3, "def f(n: list[int])"),
        ("Do it.", "@C\ndef f(n: int): return n", "hint", 3, "-> int:"),
        ("Do it.", "@C\ndef f(n: list) -> int: return len(n)", "hint", 3, "`list[int]`"),
        ("Do it.", "@C\ndef f(n: Nowhere) -> int: return 1", "hint", 3, "'Nowhere' is not defined"),
        ("Do it.", "@C\ndef f(n: complex) -> int: return 1", "generator", None, "st.sampled_from"),
        ("Do it.", "LIMIT = 1 // 0\n@C\ndef f(n: int) -> int: return LIMIT", "compile", 2, "ZeroDivisionError"),
        ("Do it.", "import os\n@C\ndef f(n: int) -> int: return os.getpid()", "solution", None, "uses os"),
        ("Do it.", TWICE + TWICE.replace("twice", "other"), "structure", 5, "only one"),
        ("Do it.", TWICE + "@check\ndef ok(a, b, result): return True", "hook", 6, "which function `ok` is for"),
        ("Do it.", TWICE + "@incorrect\ndef sum_of_two(n): return n + n", "example", 5, "mark it @also_correct"),
        ("Do it.", TWICE + "@also_correct\ndef square(n): return n * n", "disagreement", 5, "@precondition"),
        ("", TWICE, "description", 1, "docstring"),
        ("`twice(2)` returns `5`.", TWICE, "example_mismatch", 1, "result is: 4"),
        (
            "Do it.",
            '@C\ndef f(n: int) -> dict[str, int]:\n    """\n    >>> f(1)\n    {"a": 2}\n    """\n    return {"a": n}',
            "example_mismatch",
            1,
            '{"a": 1}',
        ),
        ("You may assume that `n` is a lucky number.", TWICE, "unclear_domain", 1, "# ignore-promise"),
    ],
)
def test_problems(attempt, description, code, kind, line, words):
    (problem,) = attempt(description, code).report.problems
    assert (problem.kind, problem.line) == (kind, line) and words in problem.message, problem


def test_other_answers_and_given_modules(attempt, grader):
    files = {
        "prices.py": "import math\nTAX = 2\ndef rounded(x): return math.floor(x)\nprint('trying it')",
        "wrong/untaxed.py": "from questioner.api import incorrect\n@incorrect\ndef cost(n): return rounded(n / 3)",
        "start.py": "from questioner.api import starter\n\n@starter\ndef cost(n):\n    return 0  # Your code\n",
        "notes.py": "x = 1",
    }
    code = (
        "from prices import TAX, rounded\n"
        "@C\n"
        "def cost(n: int) -> int:\n"
        "    return rounded(n / 3) + TAX\n"
        "@also_correct\n"
        "def floored(n): return n // 3 + TAX"
    )
    build = attempt("Use `rounded` and `TAX`.", code, **files)
    track = build.question.tracks["python"]
    assert (kinds(build.report.notes), track.starter) == (["ignored"], "def cost(n):\n    return 0  # Your code\n")
    assert (len(track.solutions), len(track.wrong_answers)) == (2, 2)
    sources = [
        "def cost(n): return n // 3 + TAX",
        "import prices\ndef cost(n): return n // 3 + prices.TAX",
        "def cost(n): return math.floor(n / 3) + TAX",
    ]
    assert [grader.grade(build.question, each).verdict for each in sources] == ["correct", "correct", "incorrect"]


def test_students_see_the_limits_as_sentences_and_no_helper(attempt):
    code = (
        "Small = Annotated[int, Ge(0), Le(9)]\n"
        "def helper(v): return sum(v)\n"
        "@C\n"
        "def total(values: Annotated[list[Small], MaxLen(3), Sorted()]) -> int:\n"
        "    return helper(values)"
    )
    question = attempt("Add them up.", code).question
    assert question.tracks["python"].starter.endswith("\ndef total(values: list[int]) -> int:\n    pass\n")
    assert {"`len(values) <= 3`.", "`values[i] <= 9`.", "`values` is sorted, smallest first."} <= {
        *question.rules_for("python")
    }
    lists = [[each.atom for each in case.steps[0].arguments[0].items] for case in question.plan]
    assert all(each == sorted(each) and len(each) <= 3 and set(each) <= set(range(10)) for each in lists)


def test_numbers_are_finite_and_of_one_type(attempt):
    question = attempt(
        "Add them.", "import math\n@C\ndef total(v: list[float]) -> float:\n    return min(math.inf, sum(v))"
    ).question
    items = [each for case in question.plan for each in case.steps[0].arguments[0].items]
    assert items and all(each.kind == "double" and abs(each.real) < 1e10 for each in items)


def test_building_twice_gives_the_same_question(attempt):
    code = (
        "from hypothesis import strategies as st\n"
        "@C\n"
        "def f(s: Annotated[str, st.text('ab')]) -> int:\n"
        "    return len(set(s))"
    )
    assert attempt("Count.", code).stored == attempt("Count.", code).stored


@pytest.mark.slow
def test_the_parts_of_a_tuple_and_a_count_are_read_from_the_description(attempt):
    description = (
        'You are given a list of (grade, mark) tuples, where each grade is "A" or "B". Marks are between 0 and 100. '
        "Return how many of the first n pairs have an A and a mark of 50 or more."
    )
    code = """@C
def f(pairs: list[tuple[str, int]], n: int) -> int:
    return sum(grade == "A" and mark >= 50 for at, (grade, mark) in enumerate(pairs) if at < n)"""
    steps = [step for case in attempt(description, code).question.plan for step in case.steps]
    pairs = [pair.items for step in steps for pair in step.arguments[0].items]
    assert {grade.atom for grade, _ in pairs} == {"A", "B"} and {mark.atom for _, mark in pairs} <= set(range(101))
    assert min(step.arguments[1].atom for step in steps) == 0


def test_an_element_that_serves_as_an_index_is_never_negative(attempt, grader):
    question = attempt(
        "Write `tally`, which returns how often each digit occurs in a list.",
        """
        @C
        def tally(digits: list[int]) -> list[int]:
            counts = [0] * 10
            for digit in digits:
                counts[digit] += 1
            return counts
        """,
    ).question
    assert grader.grade(question, "def tally(v): return [v.count(d) for d in range(10)]").verdict == "correct"
    assert grader.grade(question, "def tally(v): return [v.count(d) for d in range(9)] + [0]").verdict == "incorrect"


@pytest.mark.parametrize(
    ("body", "builds"),
    [
        ("if s[:1] == 'a': return 1\n    elif s[:1] != 'a' and len(s) > 2: return 2", True),
        ("if len(s) >= 0 and s[:1] == 'a': return 1", True),
        ("if s[::-1] + s[3:] != s.title() * 2 + 'z' and len(s) > 2: return 1", False),
    ],
    ids=["tested before", "at its boundary", "neither"],
)
@pytest.mark.slow
def test_a_condition_that_never_fails_is_harmless_only_with_a_reason(attempt, body, builds):
    assert attempt("Score it.", f"@C\ndef f(s: str) -> int:\n    {body}\n    return 0").report.ok == builds
