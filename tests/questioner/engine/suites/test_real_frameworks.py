"""Each test ends for us as it does under pytest and JUnit's console launcher, on a right and a wrong answer."""

import os
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

from jvm_bridge.toolchain import jars
from jvm_bridge.toolchain.jdk import find_jdk
from tests.python_support import control
from tests.questioner.course.regrading.support import write
from tests.support import in_class

LARGER = "def larger(a: int, b: int) -> int:\n    if a == b:\n        raise ValueError('equal')\n    return max(a, b)\n"
PYTEST_FILES = {
    "parameters": """
@pytest.mark.parametrize("pair", [pytest.param([1, 9], id="x"), [9, 1], pytest.param([0, 0], marks=pytest.mark.skip)])
def test_one(pair): assert larger(*pair) == 9
@pytest.mark.parametrize(argnames=["pair"], argvalues=[([9, 1],)])
def test_row(pair): assert larger(*pair) == 9
@pytest.mark.parametrize("a", [1, 7])
class TestClass:
    def setup_method(self): self.seen = []
    def test_z(self, a):
        self.seen.append(a)
        assert (larger(a, 4), self.seen) == (max(a, 4), [a])
""",
    "fixtures": """
log = []
@pytest.fixture(autouse=True)
def around():
    log.append("before")
    yield
    log.append("after")
@pytest.fixture(params=[1, 7], name="a")
def numbers(request): return request.param
def test_params(a): assert larger(a, 4) == max(a, 4)
def test_resumed(): assert log[-2:] == ["after", "before"]
class TestOwn:
    @classmethod
    def setup_class(cls): cls.order = []
    @pytest.fixture
    def b(self): return 2
    def test_z(self, b): self.order.append(larger(1, b))
    def test_a(self): assert self.order == [2]
    class TestInner:
        def test_it(self): assert larger(2, 1) == 2
@pytest.fixture
def checked_afterwards():
    yield
    assert larger(1, 2) == 2
def test_teardown(checked_afterwards): pass
""",
    "helpers": """
from fractions import Fraction
def test_match():
    with pytest.raises(ValueError) as caught: larger(1, 1)
    assert caught.type is ValueError
def test_call_form(): pytest.raises(ValueError, larger, 2, 2)
def test_approx(): assert Fraction(larger(1, 2)) == pytest.approx(Fraction(2))
def test_infinite(): assert larger(3, 2) != pytest.approx(float("inf"))
def test_output(capsys):
    print(larger(1, 2))
    assert capsys.readouterr().out == "2\\n"
@pytest.mark.xfail
def test_expected(): assert larger(2, 1) == 0
@pytest.mark.skipif(True, reason="not yet")
def test_skipped(): assert False
@pytest.mark.slow
def test_own_mark(): assert larger(2, 1) == 2
""",
    "unittest": """
import unittest
def setUpModule():
    global TWO
    TWO = 2
class Larger(unittest.TestCase):
    def test_module(self): self.assertEqual(larger(1, TWO), 2)
    def test_first(self): self.assertEqual(larger(3, TWO), 3)
    def test_skips(self): self.skipTest("later")
    def test_raises(self): self.assertRaises(ValueError, larger, 1, 1)
    def test_subtests(self):
        for a in (1, 3):
            with self.subTest(a): self.assertEqual(larger(a, 2), max(a, 2))
    @unittest.expectedFailure
    def test_expected(self): self.assertEqual(larger(2, 1), 0)
@unittest.skip("later")
class Skipped(unittest.TestCase):
    def test_it(self): self.fail()
""",
}
JAVA_LARGER = (
    "static int larger(int a, int b) { if (a == b) { throw new IllegalArgumentException(); } return Math.max(a, b); }"
)
JUPITER = (
    "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;"
    "import static org.junit.jupiter.api.Assertions.*; import java.util.*; import java.util.stream.*;"
)
JUNIT_FILES = {
    "life cycle": JUPITER
    + """@TestMethodOrder(MethodOrderer.OrderAnnotation.class) class SomeTest {
      static List<Integer> log;
      @BeforeAll static void all() { log = new ArrayList<>(); }
      @AfterEach void after(TestInfo test) { log.add(0); }
      @Test @Order(1) void z(TestInfo test) { log.add(Question.larger(1, 2)); }
      @Test @Order(2) void a() { assertEquals(List.of(2, 0), log); }
      @Nested class Inner { @Test void runs() { assertEquals(2, Question.larger(2, 1)); } }
      @Nested @Disabled class Off { @Test void never() { fail(); } }
      @Test void assumes() { Assumptions.assumeTrue(false); }
      @Test @Timeout(10) void refuses() { assertThrows(IllegalArgumentException.class, () -> Question.larger(1, 1)); }
    }""",
    "parameters": JUPITER
    + """class SomeTest {
      static Stream<Arguments> rows() { return Stream.of(Arguments.of(Named.of("one", 1), 2), Arguments.of(3, 3)); }
      @ParameterizedTest @MethodSource("rows")
      void named(int a, int most) { assertEquals(most, Question.larger(a, 2)); }
      @ParameterizedTest @CsvSource({"1, 2", "3, 3"})
      void csv(int a, long most) { assertEquals(most, Question.larger(a, 2)); }
      @RepeatedTest(3) void again() { assertEquals(2, IntStream.of(2, 1).reduce(Question::larger).getAsInt()); }
      @TestFactory Stream<DynamicTest> made() {
        return Stream.of(1, 3).map(a -> DynamicTest.dynamicTest("" + a, () -> assertTrue(Question.larger(a, 2) > 1)));
      }
    }""",
    "libraries": """import org.junit.jupiter.api.Test; import java.util.List;
      import static org.assertj.core.api.Assertions.*; import static org.hamcrest.Matchers.*;
      class SomeTest {
        @Test void assertJ() { assertThat(List.of(Question.larger(1, 2))).hasSize(1).containsExactly(2); }
        @Test void thrown() { assertThatThrownBy(() -> Question.larger(1, 1)).isInstanceOf(RuntimeException.class); }
        @Test void hamcrest() { org.hamcrest.MatcherAssert.assertThat(Question.larger(1, 2), is(greaterThan(1))); }
      }""",
    "junit 4": """import org.junit.*; import static org.junit.Assert.*;
      public class SomeTest {
        int two;
        @Rule public org.junit.rules.Timeout limit = org.junit.rules.Timeout.seconds(10);
        @Before public void before() { two = 2; }
        @Test(timeout = 10_000) public void second() { assertEquals(two, Question.larger(1, two)); }
        @Test(expected = IllegalArgumentException.class) public void refuses() { Question.larger(1, 1); }
        @Ignore @Test public void later() { fail(); }
      }""",
    "junit 4 parameters": """import org.junit.*; import org.junit.runner.RunWith; import org.junit.runners.*;
      @RunWith(Parameterized.class) public class SomeTest {
        @Parameterized.Parameters public static Object[][] rows() { return new Object[][] {{1}, {3}}; }
        @Parameterized.Parameter public int a;
        @Test public void row() { Assert.assertEquals(Math.max(a, 2), Question.larger(a, 2)); }
      }""",
}


def passes_in(reports):
    """For each method, how many of its runs passed and did not fail afterwards."""
    cases = [case for each in reports for case in ElementTree.parse(each).iter("testcase")]
    lost = {
        (it.get("classname"), it.get("name"))
        for it in cases
        if {"failure", "error", "skipped"} & {each.tag for each in it}
    }
    passed = (it.get("name") for it in cases if (it.get("classname"), it.get("name")) not in lost)
    return Counter(name.partition("[")[0].partition("(")[0] for name in passed)


def our_passes(question, result):
    runs, parts = {each.name: each.runs for each in question.author_tests.tests}, Counter()
    for part in (each for each in result.parts if each.name in runs):
        parts[part.name.rpartition(".")[2]] += round(part.score * runs[part.name])
    return +parts


@pytest.mark.parametrize("name", PYTEST_FILES)
def test_pytest(make, grader, tmp_path, name):
    tests = f"import pytest\nfrom answer import larger\n{PYTEST_FILES[name]}"
    text = "Return the larger number. Raise `ValueError` if they are equal."
    question = make(None, files={"question.py": control(text, f"@C\n{LARGER}"), "test_it.py": tests})
    for answer in (LARGER, LARGER.replace("max(a, b)", "a")):
        write(tmp_path, {"answer.py": answer, "test_it.py": tests})
        options = ["-B", "-m", "pytest", "--disable-plugin-autoload", "--junitxml=out.xml"]
        subprocess.run([sys.executable, *options], cwd=tmp_path, capture_output=True, check=False)
        assert our_passes(question, grader.grade(question, answer)) == passes_in([tmp_path / "out.xml"])
    assert grader.grade_tests(question, tests).tests.caught


@pytest.mark.parametrize("name", JUNIT_FILES)
def test_students_may_write_any_of_these(make, grader, name):
    question = make(JAVA_LARGER, description="Return the larger number. Throw if they are equal.")
    result = grader.grade_tests(question, JUNIT_FILES[name])
    assert result.tests and result.tests.caught, result.message


@pytest.mark.installs
@pytest.mark.parametrize("name", JUNIT_FILES)
def test_junit(make, grader, tmp_path, name):
    files = {"SomeTest.java": JUNIT_FILES[name]}
    question = make(JAVA_LARGER, description="Return the larger number. Throw if they are equal.", files=files)
    launcher = jars.libraries(["org.junit.platform:junit-platform-console-standalone:1.14.1"])
    libraries = (jar.fetch() for jar in jars.pinned()["testing"] if "junit" not in jar.coordinates)
    path, jdk = os.pathsep.join(map(str, [".", *libraries, *launcher])), find_jdk()
    for answer in map(in_class, (JAVA_LARGER, JAVA_LARGER.replace("Math.max(a, b)", "a"))):
        write(tmp_path, {"Question.java": answer, **files})
        subprocess.run([jdk.tool("javac"), "-cp", path, "Question.java", *files], cwd=tmp_path, check=True)
        console = ["org.junit.platform.console.ConsoleLauncher", "execute", "-c", "SomeTest", "--reports-dir", "out"]
        subprocess.run([jdk.tool("java"), "-cp", path, *console], cwd=tmp_path, capture_output=True, check=False)
        assert our_passes(question, grader.grade(question, answer)) == passes_in((tmp_path / "out").glob("*.xml"))
