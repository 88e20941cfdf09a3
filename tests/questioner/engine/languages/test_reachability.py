"""Only what the question's classes reach is graded."""

import pytest

from questioner.sources.handins import sources_among
from tests.support import in_class

METHOD = "public static boolean increasing(int a, int b, int c) { return a < b && b < c; }"
ANSWER = in_class(METHOD)
HELPED = "public static boolean increasing(int a, int b, int c) { return less(a, b) && less(b, c); }"
ORDER = "public class Order { public static boolean less(int a, int b) { return a < b; } }"
MAIN = "public static void main(String[] words) { %s }\n"
KOTLIN = "fun increasing(a: Int, b: Int, c: Int) = less(a, b) && less(b, c)"


@pytest.mark.parametrize(
    "others",
    [
        {"src/module-info.java": "module p { }", "src/package-info.java": "package hw;"},
        {
            "test/QuestionTest.java": """
                import org.junit.jupiter.api.Test;
                class QuestionTest {
                  @Test void t() {
                    Question.increasing(1, 2, 3);
                  }
                }
            """
        },
        {".gradle/Libs.java": "import org.gradle.api.Project; public class Libs { Project p; }"},
        {"Lab2.java": "public class Lab2 { void go() throws Exception { Thread.sleep(1); } }"},
        {"Lab2.java": "public class Lab2 { this does not parse"},
        {"Binary.java": b"\xca\xfe\0\0", "Huge.java": "class Huge { }" + " " * 200_000},
        {f"lab{n}/Lab{n}.java": f"class Lab{n} {{ }}" for n in range(300)},
        {"bin/Question.java": ANSWER},
        {"lab1/Question.java": in_class("int somethingElse() { return 1; }")},
        {"Main.java": in_class(MAIN % "Question.increasing(1, 2, (int) System.nanoTime());", "Main")},
    ],
    ids=["module", "junit", "gradle", "lab", "broken lab", "unreadable", "many", "copy", "namesake", "driver"],
)
def test_other_files_do_no_harm(grader, sample, others):
    result = grader.grade(sample("three_ints"), {"src/Question.java": ANSWER, **others})
    assert (result.verdict, result.findings) == ("correct", ())


@pytest.mark.parametrize(
    ("header", "call"),
    [
        ("import util.Order;", "Order.less"),
        ("import util.*;", "Order.less"),
        ("import static util.Order.less;", "less"),
        ("import static util.Order.*;", "less"),
        ("", "util.Order.less"),
    ],
)
def test_a_helper_is_found_where_the_compiler_would_look(grader, sample, header, call):
    files = {
        "hw/Question.java": f"package hw; {header} public class Question {{ {HELPED.replace('less', call)} }}",
        "util/Order.java": "package util; " + ORDER,
        "old/Order.java": "package old; " + ORDER.replace("<", ">"),
    }
    result = grader.grade(sample("three_ints"), files)
    assert result.verdict == "correct", result.message


def test_kotlins_functions_are_followed_across_files(grader, sample):
    files = {"A.kt": KOTLIN, "B.kt": "fun less(a: Int, b: Int) = a < b", "C.kt": "fun main() { Thread.sleep(1) }"}
    assert grader.grade(sample("three_ints"), files, "kotlin").verdict == "correct"


@pytest.mark.parametrize(
    ("helper", "verdict"),
    [(ORDER.replace("a < b", "a < b + System.nanoTime()"), "forbidden"), (ORDER.replace(";", ""), "compile_error")],
)
def test_a_file_that_is_reached_is_judged(grader, sample, helper, verdict):
    files = {"Question.java": in_class(HELPED.replace("less", "Order.less")), "Order.java": helper}
    result = grader.grade(sample("three_ints"), files)
    assert result.verdict == verdict
    assert "Order.java" in result.message


def test_two_different_answers_get_no_score(grader, sample):
    result = grader.grade(
        sample("three_ints"), {"a/Question.java": ANSWER, "b/Question.java": ANSWER.replace("<", ">")}
    )
    assert (result.verdict, result.score) == ("error", None)
    assert "a/Question.java and b/Question.java" in result.message


@pytest.mark.parametrize(
    ("statements", "members", "others"),
    [
        ("demo();", "private static void demo() { timed(); } static void timed() { System.nanoTime(); }", {}),
        ("new Question().demo();", "public void demo() { System.nanoTime(); }", {}),
        ("System.out.println(START);", "private static final long START = System.nanoTime();", {}),
        ("new Demo().run();", "static class Demo extends Thread { public void run() { } }", {}),
        ("Demo.show();", "", {"Demo.java": "import javafx.stage.Stage; class Demo { static void show() { } }"}),
        ("Demo.show();", "", {"Demo.java": "class Demo { static void show() { oops }"}),
    ],
)
def test_what_only_an_unused_main_needs_is_left_out(grader, sample, statements, members, others):
    files = {"Question.java": in_class(f"{MAIN % statements}{members}\n{METHOD}"), **others}
    result = grader.grade(sample("three_ints"), files)
    assert (result.verdict, result.findings) == ("correct", ()), result.message


def test_kotlins_main_takes_its_helpers_with_it(grader, sample):
    source = (
        f"{KOTLIN}\n"
        "fun less(a: Int, b: Int) = a < b\n"
        "val start = System.nanoTime()\n"
        "fun demo() = println(start)\n"
        "fun main() { demo(); less(1, 2) }"
    )
    assert grader.grade(sample("three_ints"), source, "kotlin").verdict == "correct"


def test_a_helper_that_the_answer_shares_with_main_stays(grader, sample):
    helper = "static boolean less(int a, int b) { return a < b + System.nanoTime(); }"
    assert grader.grade(sample("three_ints"), in_class(MAIN % "less(1, 2);" + helper + HELPED)).verdict == "forbidden"


def test_students_tests_are_picked_from_a_project(grader, sample):
    files = {
        "Question.java": in_class("int larger(int a, int b) { return 0; }"),
        "QuestionTest.java": """
            class QuestionTest {
              @Test void t() {
                assertEquals(2, larger(1, 2));
                assertEquals(3, larger(3, 1));
              }
            }
        """,
        "OtherTest.java": "class OtherTest { @Test void t() { new Other(); } }",
    }
    assert grader.grade_tests(sample("larger_of_two"), files).verdict == "correct"


def test_the_language_is_that_of_the_answer(sample):
    files = {"Answer.kt": KOTLIN.encode(), "Lab1.java": b"class Lab1 { }", "Lab2.java": b"class Lab2 { }"}
    assert sources_among(files, sample("three_ints")) == ("kotlin", {"Answer.kt": KOTLIN.encode()})


@pytest.mark.parametrize(
    "files",
    [
        {
            "Question.java": f"import hw.ui.*; {ANSWER}",
            "ui/Main.java": "package hw.ui; class Main { long t = System.nanoTime(); }",
        },
        {
            "Question.java": in_class(HELPED.replace("less", "Order.less")),
            "Order.java": ORDER[:-1] + "static void pause() { System.nanoTime(); } }",
        },
        {
            "A.kt": KOTLIN + "\nfun less(a: Int, b: Int): Boolean { val d = a < b; return d }",
            "Lab.kt": "val a = System.nanoTime()\nval d = System.nanoTime()",
        },
    ],
    ids=["unused import", "unused member of a helper", "namesakes of locals"],
)
def test_what_the_answer_only_seems_to_use_is_left_out(grader, sample, files):
    result = grader.grade(sample("three_ints"), files, "kotlin" if "A.kt" in files else "java")
    assert result.verdict == "correct", result.message
