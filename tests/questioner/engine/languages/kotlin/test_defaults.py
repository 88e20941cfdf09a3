"""Default arguments, in control classes and in submissions."""

import pytest

from tests.support import CORRECT, kinds, kotlin_class, kotlin_functions

WRAPPED = f"@file:{CORRECT} @file:Wrap"
GREET = "fun greet(name: String, times: Long = 2, mark: Char = '!') = \"$name $times$mark\""
COUNTER = """class Counter(private var count: Int, private val step: Int = 3) {
  fun add(times: Int = 1): Int { count += step * times; return count }
}"""


@pytest.fixture(scope="module")
def greet(make):
    return make(None, files={"Q.kt": kotlin_functions(GREET, WRAPPED)})


@pytest.fixture(scope="module")
def counter(make):
    return make(None, files={"Counter.kt": kotlin_class(COUNTER, f"@{CORRECT}")})


@pytest.mark.parametrize(
    "source",
    [
        GREET,
        GREET.replace("fun greet(name: String, ", "fun String.greet(").replace("$name", "$this"),
        f"object Greeter {{ @JvmStatic {GREET} }}",
        f"class Question {{ @JvmOverloads {GREET} }}",
        GREET.replace(" = 2", "") + "\nfun greet(name: String) = greet(name, 2)",
    ],
)
def test_the_same_defaults_pass_however_they_are_written(grader, greet, source):
    result = grader.grade(greet, source, "kotlin")
    assert result.verdict == "correct", result.message


@pytest.mark.parametrize(
    ("right", "wrong", "verdict", "words"),
    [
        ("= 2", "= 1", "incorrect", 'greet("Ada")'),
        ("'!'", "'.'", "incorrect", "greet("),
        (" = 2", "", "design_error", "Give them default values"),
    ],
)
def test_a_wrong_or_missing_default_fails(grader, greet, right, wrong, verdict, words):
    result = grader.grade(greet, GREET.replace(right, wrong), "kotlin")
    assert result.verdict == verdict
    assert words in result.message


@pytest.mark.parametrize(
    ("right", "other", "verdict"),
    [("step * times", "times * step", "correct"), ("= 3", "= 4", "incorrect"), ("= 1", "= 2", "incorrect")],
)
def test_constructors_and_methods_have_theirs_checked(grader, counter, right, other, verdict):
    assert grader.grade(counter, COUNTER.replace(right, other), "kotlin").verdict == verdict


@pytest.mark.parametrize(("start", "verdict"), [("0", "correct"), ("1", "incorrect")])
def test_a_submission_may_add_an_accumulator(grader, make, start, verdict):
    question = make(
        "int count(@NotNull String s) { return s.isEmpty() ? 0 : 1 + count(s.substring(1)); }", marks="@Wrap"
    )
    source = f'tailrec fun count(s: String, n: Int = {start}): Int = if (s == "") n else count(s.drop(1), n + 1)'
    assert grader.grade(question, source, "kotlin").verdict == verdict


def test_a_short_call_never_bypasses_the_authors_filter(grader, attempt_build):
    code = "fun less(a: Int, b: Int = 1) = a - b"
    fair = "@FilterParameters private fun fair(a: Int, b: Int) { if (a < b) throw SkipTest() }"
    build = attempt_build(None, files={"Q.kt": kotlin_functions(f"{code}\n{fair}", WRAPPED)})
    assert "hook" in kinds(build.report.notes)
    assert grader.grade(build.question, code.replace("a - b", "maxOf(0, a - b)"), "kotlin").verdict == "correct"
    assert grader.grade(build.question, code.replace(" = 1", ""), "kotlin").verdict == "design_error"


def test_overloads_that_the_compiler_wrote_take_no_null_either(make):
    question = make(None, files={"Q.kt": kotlin_functions(f"@JvmOverloads {GREET}", WRAPPED)})
    assert sorted(operation.domain.not_null for operation in question.interface.operations) == [(0,), (0, 1), (0, 1, 2)]
