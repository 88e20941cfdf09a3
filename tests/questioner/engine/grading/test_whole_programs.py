"""Programs that read their input and print, in the styles that work with a terminal or a redirected file."""

import pytest

from tests.support import kotlin_functions

SCANNER = """
Scanner in = new Scanner(System.in);
int t = 0;
while (in.hasNextInt()) {
  t += in.nextInt();
  System.out.println("Total: " + t);
}
"""
READER = """
BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
int t = 0;
while (in.ready()) {
  t += Integer.parseInt(in.readLine());
  System.out.println("Total: " + t);
}
"""
KOTLIN = 'var t = 0; generateSequence(::readLine).forEach { t += it.toInt(); println("Total: $t") }'


def program(statements):
    return (
        "import java.util.*; import java.io.*; "
        f"public class Question {{ public static void main(String[] words) throws Exception {{ {statements} }} }}"
    )


@pytest.mark.parametrize(
    ("source", "language", "verdict"),
    [
        (program(SCANNER + "System.exit(0);"), "java", "correct"),
        (
            program(
                f"try {{ {SCANNER} System.exit(0); }} "
                "catch (Throwable e) { System.out.print(1); } finally { System.out.print(2); }"
            ),
            "java",
            "correct",
        ),
        (program("System.exit(0);" + SCANNER), "java", "incorrect"),
        (program(READER), "java", "correct"),
        (
            program(
                "byte[] all = new byte[System.in.available()]; System.in.read(all);"
                + SCANNER.replace("System.in", "new String(all)")
            ),
            "java",
            "correct",
        ),
        (program(SCANNER.replace("in.hasNextInt()", "(in = new Scanner(System.in)).hasNextInt()")), "java", "correct"),
        (program(SCANNER).replace("String[] words", ""), "java", "design_error"),
        (f"fun main() {{ {KOTLIN} }}", "kotlin", "correct"),
        (f"fun main(words: Array<String>) {{ {KOTLIN}; kotlin.system.exitProcess(0) }}", "kotlin", "correct"),
    ],
    ids=[
        "exit",
        "exit is final",
        "early exit",
        "ready",
        "available",
        "many scanners",
        "no entry",
        "kotlin",
        "kotlin exit",
    ],
)
def test_a_program_in_any_usual_style(grader, sample, source, language, verdict):
    result = grader.grade(sample("running_total"), source, language)
    assert result.verdict == verdict, result.message


def test_an_exit_status_counts_where_the_solution_sets_one(grader, make):
    statements = "int n = new Scanner(System.in).nextInt(); if (n < 0) { System.exit(2); } System.out.println(n);"
    question = make(f"public static void main(String[] words) {{ {statements} }}")
    assert grader.grade(question, program(statements)).verdict == "correct"
    failure = grader.grade(question, program(statements.replace("System.exit(2)", "return"))).failure
    assert (failure.expected, failure.actual) == ("exits with 2", "exits with 0")


def test_java_answers_a_kotlin_main_without_parameters(grader, make):
    marks = '@file:Correct(name = "Test", author = "a@example.edu", version = "1")'
    question = make(None, files={"Question.kt": kotlin_functions("fun main() { println(readln().length) }", marks)})
    source = program("System.out.println(new Scanner(System.in).nextLine().length());")
    assert grader.grade(question, source).verdict == "correct"
