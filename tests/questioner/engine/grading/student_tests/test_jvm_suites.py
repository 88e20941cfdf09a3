"""Tests that students write."""

import pytest

from questioner import QuestionerError
from tests.support import bilingual, in_class

JAVA_ACCOUNT = """
import org.junit.jupiter.api.*;
import static org.junit.jupiter.api.Assertions.*;

class AccountTest {
  private Account account;
  @BeforeEach void open() { account = new Account(); account.deposit(1); }
  @Test void pays() { assertTrue(account.withdraw(1)); assertEquals(0, account.balance()); }
  @Test void refuses() { assertFalse(account.withdraw(2)); assertEquals(1, account.balance()); }
  @Disabled @Test void unfinished() { fail(); }
  @Nested class Checks {
    @Test void amounts() {
      assertThrows(IllegalArgumentException.class, () -> account.deposit(0));
      assertThrows(IllegalArgumentException.class, () -> account.withdraw(-1));
    }
  }
}
"""
KOTLIN_ACCOUNT = """
class AccountTest {
  private val account = Account().apply { deposit(1) }
  @Test fun `pays out`() { assertTrue(account.withdraw(1)); assertEquals(0L, account.balance()) }
  @Test fun refuses() { assertFalse(account.withdraw(2)); assertEquals(1L, account.balance()) }
  @Test fun amounts() {
    assertThrows<IllegalArgumentException> { account.deposit(0) }
    assertThrows<IllegalArgumentException> { account.withdraw(0) }
  }
}
"""


@pytest.fixture(scope="module")
def triangle(make):
    java = (
        "int triangle(int n) { int secret = 0; while (n > 0) { // mutate-disable-conditional-boundary\n"
        " secret += n; n--; } return secret; }"
    )
    return make(java, **bilingual("fun triangle(n: Int): Int { return if (n < 1) 0 else n * (n + 1) / 2 }"))


@pytest.mark.parametrize(("language", "source"), [("java", JAVA_ACCOUNT), ("kotlin", KOTLIN_ACCOUNT)])
def test_a_thorough_junit_suite_is_right(grader, sample, language, source):
    result = grader.grade_tests(sample("bank_account"), source, language)
    assert (result.verdict, result.score) == ("correct", 1), result.message


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (
            "java",
            """
            void test() {
              assert triangle(3) == 6;
              Assert.assertEquals(0, triangle(-3));
              Truth.assertThat(triangle(1)).isEqualTo(1);
            }
            """,
        ),
        (
            "java",
            """
            class T {
              @Test void all() {
                assertEquals(6, triangle(3));
                assertEquals(0, new Question().triangle(-3));
              }
            }
            """,
        ),
        ("kotlin", "fun test() { check(triangle(3) == 6); assert(triangle(-3) == 0); assertEquals(1, triangle(1)) }"),
    ],
)
def test_a_mutant_that_loops_is_caught(grader, triangle, language, source):
    result = grader.grade_tests(triangle, source, language)
    assert result.verdict == "correct", result.message


def test_the_score_is_the_share_caught_and_hints_hide_the_solution(grader, triangle):
    result = grader.grade_tests(triangle, "void test() { assert triangle(0) == 0; }")
    assert result.verdict == "incorrect"
    assert result.score == pytest.approx(result.tests.caught / result.tests.total, abs=0.001)
    assert "in which triangle leaves out a step" in result.message
    assert "secret" not in result.model_dump_json()


@pytest.mark.parametrize(
    ("source", "verdict", "line"),
    [
        ("void test() {\n assertEquals(7, triangle(3)); }", "incorrect", 2),
        ("void test() {\n while (triangle(1) > 0) { } }", "limit_exceeded", 2),
        ("void helper() { }", "design_error", None),
        ("void test() {\n triangle(); }", "compile_error", 2),
        ("void test() {\n Question.class.getDeclaredMethods(); }", "forbidden", 2),
        ("void test() {\n new Thread().start(); }", "forbidden", 2),
    ],
)
def test_a_faulty_suite_scores_nothing(grader, triangle, source, verdict, line):
    result = grader.grade_tests(triangle, source)
    assert (result.verdict, result.score, result.line) == (verdict, 0, line), result.message


def test_a_snippet_takes_no_tests(grader, sample):
    with pytest.raises(QuestionerError, match="snippet"):
        grader.grade_tests(sample("fizz_buzz"), "void test() { }")


PARAMETERIZED = {
    "values": """
        @ParameterizedTest @ValueSource(ints = {1, -5, 9})
        void t(int n) {
          assertEquals(Math.max(n, 2), larger(n, 2));
        }
    """,
    "csv": """
        @ParameterizedTest @CsvSource({"1, 2, 2", "7, 3, 7"})
        void t(int a, int b, long c) {
          assertEquals(c, larger(a, b));
        }
    """,
    "method": """
        static java.util.stream.Stream<Arguments> rows() {
          return java.util.stream.Stream.of(Arguments.of(1, 2, 2), Arguments.of(7, 3, 7));
        }
        @ParameterizedTest @MethodSource("rows")
        void t(int a, int b, int c) {
          assertEquals(c, larger(a, b));
        }
    """,
    "repeated": """
        @RepeatedTest(3)
        void t(RepetitionInfo run) {
          int n = run.getCurrentRepetition();
          assertEquals(Math.max(n, 2), larger(n, 2));
        }
    """,
    "after all": """
        static int sum;
        @Test void t() {
          sum = larger(1, 2) * 10 + larger(7, 3);
        }
        @AfterAll static void check() {
          assertEquals(27, sum);
        }
    """,
    "timeouts": """
        @Test void t() {
          assertEquals(2, assertTimeout(java.time.Duration.ZERO, () -> larger(1, 2)));
          assertTimeoutPreemptively(java.time.Duration.ofNanos(1), () -> assertEquals(7, larger(7, 3)), "slow");
        }
    """,
}


@pytest.mark.parametrize("members", PARAMETERIZED.values(), ids=PARAMETERIZED)
def test_junit_runs_as_its_users_expect(grader, sample, members):
    result = grader.grade_tests(sample("larger_of_two"), f"class LargerTest {{ {members} }}")
    assert result.verdict == "correct", result.message


def test_junit_runs_so_in_kotlin_too(grader, triangle):
    source = """class T {
      @ParameterizedTest @CsvSource("3, 6", "-3, 0", "1, 1")
      fun sums(n: Int, sum: Int) {
        assertEquals(sum, org.junit.jupiter.api.assertTimeout(java.time.Duration.ZERO, "slow") { triangle(n) })
      }
    }"""
    result = grader.grade_tests(triangle, source, "kotlin")
    assert result.verdict == "correct", result.message


@pytest.mark.parametrize(
    ("members", "words"),
    [
        (
            '@ParameterizedTest @CsvSource({"1, 2", "3, 2"}) void t(int a, int b) { assertEquals(b, larger(a, b)); }',
            "t (run 2) fails",
        ),
        ("@ParameterizedTest void t(int a) { }", "at least one arguments source"),
        (
            '@ParameterizedTest @ValueSource(strings = "out.txt") void t(java.io.PrintWriter file) { }',
            "this constructor of java.io.PrintWriter",
        ),
    ],
)
def test_a_parameterized_test_that_is_wrong_is_named(grader, sample, members, words):
    result = grader.grade_tests(sample("larger_of_two"), f"class LargerTest {{ {members} }}")
    assert result.score == 0
    assert words in result.message


@pytest.mark.parametrize(
    ("members", "verdict"),
    [
        ("@Test void t(@org.junit.jupiter.api.io.TempDir java.nio.file.Path folder) { }", "forbidden"),
        ('@ParameterizedTest @CsvFileSource(files = "notes.csv") void t(String line) { }', "forbidden"),
        ('@ParameterizedTest @MethodSource("java.lang.System#getenv") void t(Object each) { }', "forbidden"),
        ('@Test void t() { org.assertj.core.api.Assertions.assertThat(this).extracting("class"); }', "forbidden"),
        ('@Test void t() { org.hamcrest.Matchers.hasProperty("class"); }', "forbidden"),
        ('@AutoClose("run") Runnable task = () -> { }; @Test void t() { }', "forbidden"),
        ("@RepeatedTest(1_000_000_000) void t() { }", "limit_exceeded"),
        ("T() { while (true) { } } @Test void t() { }", "limit_exceeded"),
        ("@BeforeAll static void all() { while (true) { } } @Test void t() { }", "limit_exceeded"),
        ('@Test void t() { while (true) { System.out.println("again"); } }', "limit_exceeded"),
        ("@Test void t() { t(); }", "limit_exceeded"),
        ("@Test void t() { throw new OutOfMemoryError(); }", "limit_exceeded"),
        ("@Test void t() { assertThrows(Throwable.class, () -> { while (true) { } }); }", "limit_exceeded"),
        ("@org.junit.Test(timeout = 1) public void t() { while (true) { } }", "limit_exceeded"),
        (
            "@TestFactory java.util.stream.Stream<DynamicTest> t() {"
            '  return java.util.stream.Stream.generate(() -> DynamicTest.dynamicTest("more", () -> { })); }',
            "limit_exceeded",
        ),
    ],
)
def test_misbehaving_tests_are_contained(grader, sample, members, verdict):
    question = sample("larger_of_two")
    result = grader.grade_tests(question, f"public class T {{ {members} }}")
    assert result.verdict == verdict, result.message
    assert grader.grade_tests(question, f"class T {{ {PARAMETERIZED['csv']} }}").verdict == "correct"


@pytest.mark.parametrize(
    "header",
    [
        "import kotlin.test.*",
        "import org.junit.Test\nimport kotlin.test.*",
        "import org.junit.jupiter.api.Assertions.*\nimport org.junit.jupiter.api.Test",
        "",
    ],
)
def test_kotlins_frameworks(grader, triangle, header):
    checks = (
        "assertNull(null); assertEquals(6, triangle(3)); assertEquals(0, triangle(-3)); assertEquals(1, triangle(1))"
    )
    result = grader.grade_tests(triangle, f"{header}\nclass T {{ @Test fun t() {{ {checks} }} }}", "kotlin")
    assert result.verdict == "correct", result.message


def test_tests_of_a_program(make, grader):
    main = "public static void main(String[] a) { System.out.println(2 * new Scanner(System.in).nextInt()); }"
    source = """import java.io.*;
    class T { @Test void t() {
      var output = new ByteArrayOutputStream();
      System.setIn(new ByteArrayInputStream("5\\n".getBytes()));
      System.setOut(new PrintStream(output));
      Question.main(new String[0]);
      assertEquals("10\\n", output.toString());
    } }"""
    question = make(main, description="Write a program that prints twice the number that it reads.")
    assert grader.grade_tests(question, source).verdict == "correct"
    assert grader.grade(question, in_class(main)).verdict == "correct"
