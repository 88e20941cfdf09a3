"""A hint names the line that needs changing, and says nothing of the solution."""

import re

import pytest

from mutators.repairs import REPAIRS
from tests.python_support import control
from tests.support import SAMPLES, records, run

SUMMARY = (
    "int total(int[] values, int limit) { int secretSum = 0; "
    "for (int each : values) { if (each > limit) secretSum += each; } return secretSum; }"
)
DESCRIPTION = "Write `total`, which adds up the values above a limit. Each value is between -100 and 100."
JAVA = """int total(int[] a, int limit) {
  int sum = 0;
  for (int i = 0; i < a.length; i++) {
    if (a[i] > limit) {
      sum += a[i];
    }
  }
  return sum;
}"""
KOTLIN = """fun total(a: IntArray, limit: Int): Int {
  var sum = 0
  for (i in 0 until a.size) {
    if (a[i] > limit) sum += a[i]
  }
  return sum
}"""
PYTHON = """def total(a, limit):
    kept = []
    for i in range(len(a)):
        if a[i] > limit:
            kept.append(a[i])
    return sum(kept)
"""


@pytest.fixture(scope="module")
def questions(make):
    java = make(SUMMARY, marks="@Wrap", description=DESCRIPTION)
    code = "@C\ndef total(values: list[int], limit: int) -> int: return sum(each for each in values if each > limit)"
    return {"java": java, "kotlin": java, "python": make(None, files={"question.py": control(DESCRIPTION, code)})}


@pytest.mark.parametrize(
    ("language", "right", "wrong", "line", "kind"),
    [
        ("java", "> limit", ">= limit", 4, "boundary"),
        ("java", "i < a.length", "i <= a.length", 3, "boundary"),
        ("java", "sum = 0", "sum = 1", 2, "starting-value"),
        ("java", "i = 0", "i = 1", 3, None),
        ("java", "sum +=", "sum =", 5, "update"),
        ("java", "return sum", "return limit", 8, "variable"),
        ("java", "+= a[i];", "+= a[i];\n break;", 6, None),
        ("java", "i++", "i += 0", 3, "number"),
        ("kotlin", "0 until", "0 ..", 3, "range-of-values"),
        ("kotlin", "> limit", ">= limit", 4, "boundary"),
        ("python", "range(len(a))", "range(len(a) - 1)", 3, None),
        ("python", "    return", "        return", 6, "nesting"),
        ("python", "return sum(kept)", "print(sum(kept))", 6, "print-or-return"),
        ("python", "append(a[i])", "append(i)", 5, None),
        ("python", "limit):\n    kept = []", "limit, kept=[]):\n    pass", 1, "lasting-state"),
        ("python", "append(a[i])", "append(-a[i])", 5, None),
        ("python", "sum(kept)", "len(kept)", 6, "function"),
    ],
)  # fmt: skip
def test_one_mistake(questions, grader, language, right, wrong, line, kind):
    source = {"java": JAVA, "kotlin": KOTLIN, "python": PYTHON}[language].replace(right, wrong)
    hint = grader.grade(questions[language], source, language, hint=True).hint
    assert (hint.line, hint.kind) == (line, kind or hint.kind)


def test_two_mistakes_get_the_same_hint_each_time(questions, grader):
    source = JAVA.replace("> limit", ">= limit").replace("i = 0", "i = 1")
    first, second = (grader.grade(questions["java"], source, hint=True) for _ in range(2))
    assert first == second and first.hint.line in (3, 4)


def test_an_answer_given_before_the_loop_is_done(make, grader):
    code = "@C\ndef has(values: list[int], x: int) -> bool: return x in values"
    question = make(None, files={"question.py": control("Is x in the list?", code)})
    hint = grader.grade(
        question, "def has(a, x):\n    for y in a:\n        return y == x\n    return False", hint=True
    ).hint
    assert (hint.line, hint.kind) == (3, "early-answer")


def test_the_same_mistake_twice_on_a_line(sample, grader):
    source = (
        "public class Question { public static boolean increasing(int a, int b, int c) { return a <= b && b <= c; } }"
    )
    assert grader.grade(sample("three_ints"), source, hint=True).hint.kind == "boundaries"


@pytest.mark.parametrize("source", [JAVA, "int total(int[] a, int limit) { return 0; }", "int total("])
def test_no_hint_where_there_is_nothing_to_point_at(questions, grader, source):
    assert grader.grade(questions["java"], source, hint=True).hint is None


def test_a_hint_changes_nothing_else_and_is_given_only_if_asked_for(questions, grader):
    source = JAVA.replace(">", ">=")
    hinted = grader.grade(questions["java"], source, hint=True)
    assert hinted.model_copy(update={"hint": None}) == grader.grade(questions["java"], source)


def test_a_bank_turns_hints_off(make, grader):
    question = make(SUMMARY, marks="@Wrap", description=DESCRIPTION, files={"questioner.toml": "hints = false"})
    assert grader.grade(question, JAVA.replace(">", ">="), hint=True).hint is None


def test_no_hint_holds_code_or_anything_of_the_solution(questions, grader):
    """Every message is one of a few fixed sentences, and none of those has a symbol or a digit."""
    sentences = {each.advice for each in REPAIRS.values()}
    assert all(re.fullmatch(r"[A-Z][a-zA-Z ,.:?']+", each) for each in sentences)
    question = questions["java"]
    reference = question.tracks["java"].reference
    mutants = [
        each
        for each in question.mutants
        if each.status == "killed" and each.mutator.startswith(("number", "negate", "cond"))
    ]
    sources = [reference[: each.start] + each.replacement + reference[each.end :] for each in mutants]
    assert {grader.grade(question, source, hint=True).hint.message for source in sources} <= sentences


def test_the_command(tmp_path):
    (tmp_path / "a.py").write_text("def largest(values):\n    return min(values)\n")
    (result,) = records(run("grade", SAMPLES / "largest", tmp_path / "a.py", "--hint", "--json"))
    assert result["hint"]["line"] == 2
