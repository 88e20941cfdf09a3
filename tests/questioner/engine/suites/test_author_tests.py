"""The author's own tests run on the solution at build, and on every submission."""

import textwrap

import pytest

from tests.python_support import control
from tests.support import CORRECT, KOTLIN_API, in_class, kinds, write_question
from tests.support import control as java_control

JUPITER = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;\n"
STARS = 'String stars(int n) { String row = ""; for (int i = 0; i < n; i++) { row += "*"; } return row; }'
STARS_TESTS = f"""{JUPITER}class StarsTest {{
  Question answer = new Question();
  @Test @Tag("weight=3") void two() {{ assertEquals("**", answer.stars(2)); }}
  @Test @Tag("hidden") void negative() {{ assertEquals("", answer.stars(-7)); }}
}}"""
OPTIONS = dict(marks="@Wrap", description="Return a row of `n` stars.")


@pytest.fixture(scope="module")
def stars(attempt_build):
    return attempt_build(STARS, files={"StarsTest.java": STARS_TESTS}, **OPTIONS)


def test_their_inputs_count(stars, attempt_build):
    assert attempt_build(STARS, **OPTIONS).report.doubts
    assert not stars.report.doubts
    assert stars.report.author_tests.total == 2


@pytest.mark.parametrize(
    ("language", "answer"),
    [
        ("java", 'class Mine { static String stars(int n) { return "*".repeat(Math.max(n, 0)); } }'),
        ("kotlin", 'fun stars(n: Int) = "*".repeat(maxOf(n, 0))'),
    ],
)
def test_they_run_on_any_form_of_answer(stars, grader, language, answer):
    result = grader.grade(stars.question, answer, language)
    assert (result.verdict, result.score) == ("correct", 1), result.message
    assert {(each.name, each.weight) for each in result.parts} == {("StarsTest.two", 3), ("hidden test 1", 1)}


def test_each_is_a_part(stars, grader):
    result = grader.grade(stars.question, 'String stars(int n) { return "*".repeat(n); }')
    assert {each.name: each.status for each in result.parts} == {"StarsTest.two": "passed", "hidden test 1": "failed"}
    assert "negative" not in "".join(each.message for each in result.parts)
    assert "1 of the question's 2 own tests" in result.message
    wrong = grader.grade(stars.question, 'String stars(int n) { return ""; }')
    assert "expected: <**> but was: <>" in next(each.message for each in wrong.parts if each.status == "failed")
    assert result.score > 0.7 > wrong.score == 0.125


def test_a_hang_costs_only_its_own_test(stars, grader):
    result = grader.grade(stars.question, STARS.replace("i < n", "i != n").replace('row += "*"', 'row = "**"'))
    assert [each.status for each in result.parts if each.name == "StarsTest.two"] == ["passed"]


@pytest.mark.parametrize(
    ("change", "line", "words"),
    [
        (('"**"', '"*"'), 4, "expected: <*>"),
        (("stars(2)", "star(2)"), 4, "does not compile"),
        (("=3", "=x"), None, "`x`"),
    ],
)
def test_a_faulty_one_stops_the_build(attempt_build, change, line, words):
    files = {"tests/StarsTest.java": STARS_TESTS.replace(*change)}
    (problem,) = attempt_build(STARS, files=files, **OPTIONS).report.problems
    assert (problem.kind, problem.line, problem.file.endswith("StarsTest.java")) == ("author_test", line, True)
    assert words in problem.message


def test_the_tests_that_they_lack_can_be_pasted(attempt_build):
    def report_with(*tests):
        files = {"StarsTest.java": f"{JUPITER}class StarsTest {{ {' '.join(tests)} }}"}
        return attempt_build(STARS, files=files, **OPTIONS).report

    weak = '@Test void none() { assertEquals("", new Question().stars(0)); }'
    before = report_with(weak)
    missing = [each.message.partition(":\n")[2] for each in before.notes if each.kind == "missed_by_tests"]
    after = report_with(weak, *missing)
    assert before.author_tests.mutants_killed < after.author_tests.mutants_killed == after.mutants.killed
    assert "missed_by_tests" not in kinds(after.notes)


def test_the_usual_test_folder_of_a_bank(builder, grader, tmp_path):
    members = "public static int twice(int n) { return helper(n); } public static int helper(int n) { return 2 * n; }"
    tests = (
        "package lab.one; import org.junit.*; import static org.junit.Assert.*; import static lab.one.Question.*;"
        "public class TwiceTest { @Test public void four() { assertEquals(Numbers.FOUR, twice(2)); } }"
    )
    files = {
        "src/main/java/lab/one/Question.java": "package lab.one; " + java_control(members),
        "src/test/java/lab/one/TwiceTest.java": tests,
        "src/test/java/lab/one/Numbers.java": "package lab.one; class Numbers { static int FOUR = 4; }",
    }
    question = builder.build(write_question(tmp_path, None, files=files))
    assert [each.name for each in question.author_tests.tests] == ["TwiceTest.four"]
    assert grader.grade(question, in_class("public static int twice(int n) { return n + n; }")).verdict == "correct"


def test_a_kotlin_class(make, grader):
    code = (
        "class Tally(start: Int = 0) { var total = start; private set\n fun add(ns: List<Int>) { total += ns.sum() } }"
    )
    tests = """import org.junit.Test
    import kotlin.test.assertEquals
    class TallyTest {
 @Test fun `adds up`() { val it = Tally(40); it.add(listOf(1, 1)); assertEquals(42, it.total) } }"""
    files = {"Tally.kt": f"{KOTLIN_API}\n/* Keep a running sum. */ @{CORRECT}\n{code}", "TallyTest.kt": tests}
    question = make(None, files=files)
    assert [len(each.steps) for each in question.author_tests.public_cases] == [3]
    assert grader.grade(question, code, "kotlin").verdict == "correct"
    assert grader.grade(question, code.replace("+=", "="), "kotlin").parts[-1].status == "failed"


@pytest.mark.slow
def test_the_classes_that_kotlin_makes_for_tests_and_for_answers_are_kept_apart(make, grader):
    code = "fun shortest(words: List<String>): Int { return words.sortedBy { it.length }.first().length }"
    tests = """import kotlin.test.*
    class ShortestTest {
      @Test fun two() { assertEquals(1, shortest(longestFirst("c", "ab"))) }
      @Test(expected = NoSuchElementException::class) fun none() { shortest(listOf()) }
    }
    private fun longestFirst(vararg words: String) = words.sortedBy { -it.length }"""
    solution = f"{KOTLIN_API}\n/* Return the length of the shortest word. */ @{CORRECT}\n{code}"
    question = make(None, files={"Shortest.kt": solution, "ShortestTest.kt": tests})
    result = grader.grade(question, "fun shortest(words: List<String>) = words.minOf { it.length }", "kotlin")
    assert [each.status for each in result.parts] == ["passed", "passed"], result.message


JOINED = "int length(StringJoiner parts) { return parts.length() + 1; }"


@pytest.mark.parametrize(("check", "problems"), [("assertEquals(2, {})", []), ("{}", ["generator", "hollow"])])
def test_they_are_the_way_out_where_nothing_can_be_generated(attempt_build, grader, check, problems):
    call = 'new Question().length(new java.util.StringJoiner(",").add("a"))'
    files = {"T.java": f"{JUPITER}class T {{ @Test void one() {{ {check.format(call)}; }} }}"}
    build = attempt_build(JOINED, marks="@Wrap", files=files)
    assert kinds(build.report.problems) == problems
    if not problems:
        assert "tests_alone" in kinds(build.report.notes)
        results = [grader.grade(build.question, each) for each in (JOINED, JOINED.replace("+ 1", ""))]
        assert [(each.verdict, each.score) for each in results] == [("correct", 1), ("incorrect", 0)]


def test_in_python(make, grader):
    code = """
    class Tally:
        def __init__(self): self._total = 0
        def add(self, n: int) -> None: self._total += n
        def total(self) -> int: return self._total
    """
    tests = """
    import pytest
    from question import Tally
    def test_adds(tally):
        tally.add(4711)
        assert tally.total() == 4711
    @pytest.mark.hidden
    @pytest.mark.weight(2)
    def test_empty(): assert Tally().total() == 0
    """
    fixtures = "import pytest\nfrom question import *\n@pytest.fixture\ndef tally(): return Tally()"
    code = textwrap.dedent(code).strip()
    files = {"tests/test_tally.py": textwrap.dedent(tests), "tests/conftest.py": fixtures}
    question = make(None, files={"question.py": control("Write a class `Tally`.", f"@C\n{code}"), **files})
    (public,) = question.author_tests.public_cases
    assert public in question.plan and public.steps[1].arguments[0].atom == 4711
    assert grader.grade(question, code).verdict == "correct"
    *_, adds, empty = grader.grade(question, code.replace("+=", "-=")).parts
    assert (adds.status, empty.status, empty.weight) == ("failed", "passed", 2)
    assert "assert -4711 == 4711" in adds.message


def test_a_heavy_one_leaves_room_for_a_slower_answer_and_threads_are_left_out(attempt_build, grader):
    total = "static long total(int n) { long sum = 0; for (int i = 0; i < n; i++) { sum += i; } return sum; }"
    tests = f"""{JUPITER}class T {{
      @Test void many() {{ assertEquals(4_499_998_500_000L, Question.total(3_000_000)); }}
      @Test void together() {{ new Thread(() -> Question.total(1)).start(); }}
    }}"""
    build = attempt_build(total, marks="@Wrap", files={"T.java": tests})
    assert any("That leaves out 1" in each.message for each in build.report.notes)
    slower = total.replace("sum += i;", "\nsum += i;\nsum++;\nsum--;\n")
    assert grader.grade(build.question, slower).verdict == "correct"
