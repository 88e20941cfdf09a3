"""Kotlin submissions, variants and control classes."""

import pytest

from tests.support import CORRECT, bilingual, checks, kinds, kotlin_class, kotlin_functions

PET = """
private final String name; private int age;
public Pet(String setName) { assert setName != null; name = setName; }
public String getName() { return name; }
public int getAge() { return age; }
public void setAge(int setAge) { if (setAge < 0) { throw new IllegalArgumentException(); } age = setAge; }
public static int months(int years) { return 12 * years; }
"""
KOTLIN_PET = """class Pet(val name: String) {
  var age = 0
    set(value) { require(value >= 0); field = value }
  companion object { fun months(years: Int) = years * 12 }
}"""


@pytest.fixture(scope="module")
def pet(make):
    return make(PET, header="public class Pet", files={"kotlin/Pet.kt": kotlin_class(KOTLIN_PET)})


@pytest.mark.parametrize(
    "source",
    [
        "fun larger(a: Int, b: Int) = maxOf(a, b)",
        (
            "package hw\n"
            "import kotlin.math.max\n"
            "private fun larger(a: Int, b: Int): Int = max(a, b)\n"
            'fun main() { java.io.File("x").delete() }'
        ),
        "class Question { fun larger(a: Int, b: Int) = if (a > b) a else b }",
        "class Question { internal fun larger(a: Int, b: Int) = maxOf(a, b) }",
        "object Anything { fun larger(a: Int, b: Int) = listOf(a, b).sortedBy { it }.last() }",
        "import kotlin.math.max\ncompanion object { fun larger(a: Int, b: Int) = max(a, b) }",
        "fun larger(a: Int, b: Int) = this.pick(a, b)\nprivate fun pick(a: Int, b: Int) = maxOf(a, b)",
        '@file:Suppress("unused")\nfun Int.larger(b: Int) = coerceAtLeast(b)',
        "fun larger(a: Int, b: Int) = sequence { yield(a); yieldAll(listOf(b)) }.reduce(::maxOf)",
        (
            "enum class S { A, B }\n"
            "data class P(val a: Int, val b: Int)\n"
            "val z by lazy { 0 }\n"
            "fun larger(a: Int, b: Int): Int { val (x, y) = P(a, b).copy(); "
            "return z + when (S.entries[if (x > y) 0 else 1]) { S.A -> x; S.B -> y } }"
        ),
        (
            "fun larger(a: Int, b: Int) = runCatching { "
            'Regex(",").split(buildString { append("$a,$b") }).map(String::toInt).shuffled().max() }.getOrThrow()'
        ),
    ],
)
def test_ordinary_kotlin_passes_a_java_question(grader, sample, source):
    result = grader.grade(sample("larger_of_two"), source, "kotlin")
    assert result.verdict == "correct", result.message


@pytest.mark.parametrize(
    "source",
    [
        KOTLIN_PET,
        KOTLIN_PET.replace("class Pet", "data class Pet").replace("require", "assert"),
        KOTLIN_PET.replace("companion object { fun", "companion object Named { @JvmStatic fun"),
        KOTLIN_PET.replace("String)", "String?)").replace("var age", "init { requireNotNull(name) }; var age"),
    ],
)
def test_properties_companions_and_checks_stand_in_for_javas(grader, pet, source):
    assert checks(grader.grade(pet, source, "kotlin")) <= {"complexity", "class_size"}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            KOTLIN_PET.replace("val name: String) {", "private val name: String) { fun getName() = name"),
            "val name: String",
        ),
        (KOTLIN_PET.replace("val name", "var name"), "private set"),
        (
            KOTLIN_PET.replace("years: Int", "years: Long"),
            "fun months(Int): Int at the top level or in the companion object",
        ),
        ("fun months(years: Int) = years * 12", "needs a class named Pet"),
    ],
)
def test_design_errors_are_written_in_kotlin(grader, pet, source, words):
    result = grader.grade(pet, source, "kotlin")
    assert result.verdict == "design_error"
    assert words in result.message


def test_failures_are_written_in_kotlin(grader, pet):
    result = grader.grade(pet, KOTLIN_PET.replace("field = value", "field = value + 1"), "kotlin")
    assert result.failure.calls == ('val a = Pet("Ada")', "a.age = 0", "a.age")


def test_a_null_that_the_solution_handles_gets_a_hint(grader, make):
    question = make(
        "int size(String s) { return s == null ? -1 : s.length(); }",
        marks="@Wrap",
        description="If `s` is null, return -1.",
    )
    assert "question mark" in grader.grade(question, "fun size(s: String) = s.length", "kotlin").message


def test_errors_are_on_the_students_lines(grader, sample):
    question = sample("larger_of_two")
    broken = grader.grade(question, "fun larger(a: Int, b: Int): Int {\n  a = b\n  return a\n}", "kotlin")
    assert (broken.verdict, broken.line) == ("compile_error", 2)
    inlined = grader.grade(
        question, "fun larger(a: Int, b: Int): Int {\n\n  return listOf(a).first { it > a }\n}", "kotlin"
    )
    assert (inlined.verdict, inlined.line) == ("incorrect", 3)
    assert grader.grade(question, "fun larger(a: Int {", "kotlin").verdict == "compile_error"


def test_one_submission_cannot_use_what_another_declared(grader, sample):
    question = sample("larger_of_two")
    assert (
        checks(
            grader.grade(
                question, "fun larger(a: Int, b: Int) = h(a, b)\nfun h(a: Int, b: Int) = maxOf(a, b)", "kotlin"
            )
        )
        == set()
    )
    assert grader.grade(question, "fun larger(a: Int, b: Int) = h(a, b)", "kotlin").verdict == "compile_error"


def test_tailrec_counts_as_recursion(grader, sample):
    question = sample("digit_sum")
    name = question.interface.operations[0].shape.name
    recursive = (
        f"fun {name}(n: Int): Int {{ require(n >= 0); return go(n, 0) }}\n"
        "tailrec fun go(n: Int, sum: Int): Int = if (n == 0) sum else go(n / 10, sum + n % 10)"
    )
    assert grader.grade(question, recursive, "kotlin").verdict == "correct"


def test_a_question_can_be_written_in_kotlin_alone(grader, sample):
    question = sample("long_words")
    assert "return listOf()" in question.tracks["kotlin"].starter
    wrong = grader.grade(
        question,
        "fun longWords(w: List<String>, n: Int) = w.filter { it.length >= n }.map { it.uppercase() }",
        "kotlin",
    )
    assert wrong.failure.calls == ('longWords(listOf("a"), 1)',)
    java = (
        "import java.util.*; List<String> longWords(List<String> w, int n) { "
        "return w.stream().filter(s -> s.length() > n).map(String::toUpperCase).toList(); }"
    )
    assert grader.grade(question, java, "java").verdict == "correct"


@pytest.mark.slow
def test_a_kotlin_control_class_takes_hooks_and_suppressions(grader, attempt_build):
    code = """data class Box(val size: Int, val label: String?) {
      fun fits(other: Box) = size >= other.size
      fun code(n: Int): Int { return if (n * 31 == 217) 1 else 0 }
      fun zero(n: Int): Int = n - n // mutate-disable
      companion object {
        @FixedParameters("code") private val CODES = listOf(7, 8)
        @RandomParameters("code") private fun any(random: java.util.Random): Int = random.nextInt(6)
      }
    }"""
    build = attempt_build(None, files={"Box.kt": kotlin_class(code, f"@{CORRECT}")})
    assert build.report.ok, build.report.problems
    assert build.report.mutants.suppressed
    own = code[: code.index("companion")] + "}"
    assert checks(grader.grade(build.question, own, "kotlin")) == set()
    assert grader.grade(build.question, own.replace("data ", ""), "kotlin").verdict == "design_error"


@pytest.mark.slow
def test_a_kotlin_survivor_fails_only_a_kotlin_control(attempt_build):
    code = "fun f(s: String): Int = if (s.length.countOneBits() > 40) 1 else s.length"
    alone = attempt_build(None, files={"Q.kt": kotlin_functions(code, f"@file:{CORRECT} @file:Wrap")})
    assert set(kinds(alone.report.problems)) == {"survivor"}
    assert "listOf(One<String>" in alone.report.problems[0].message
    second = attempt_build("int f(@NotNull String s) { return s.length(); }", **bilingual(code))
    assert second.report.ok
    assert second.report.mutants.listed


@pytest.mark.slow
def test_what_the_compiler_adds_is_no_mutant_dead_line_or_path(make):
    code = """data class Question(val n: Int) {
      enum class Sign { LOW, HIGH }
      fun total(step: Int = 1): Int {
        var sum = 0
        for (i in 1..3) sum += step
        return when (if (n < 0) Sign.LOW else Sign.HIGH) {
          Sign.LOW -> sum
          Sign.HIGH -> -sum
        }
      }
    }"""
    track = make(None, files={"Question.kt": kotlin_class(code, f"@{CORRECT}")}).tracks["kotlin"]
    assert (track.measures.dead_lines, track.measures.complexity) == (0, 6)


def test_a_lambda_is_not_shown_under_the_compilers_name_for_it(grader, sample):
    result = grader.grade(sample("larger_of_two"), "val larger = { a: Int, b: Int -> maxOf(a, b) }", "kotlin")
    assert result.verdict == "design_error"
    assert "$" not in result.message


def test_feedback_calls_a_static_method_on_its_class(grader, pet):
    assert "Pet.months(" in grader.grade(pet, KOTLIN_PET.replace("12", "11"), "kotlin").message
