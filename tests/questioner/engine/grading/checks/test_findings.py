"""Each check has a submission that trips it and a near miss that does not, in both languages."""

import pytest

from questioner import Grader
from tests.support import bilingual, checks

JAVA = "int sum(int[] a) {{\n  int sum = 0;\n  for (int n : a) {{\n    sum += n;\n  }}\n{}  return sum;\n}}\n"
KOTLIN = "fun sum(a: IntArray): Int {{\n  var sum = 0\n  for (n in a) {{\n    sum += n\n  }}\n{}  return sum\n}}\n"
FEATURES = """
@CheckFeatures
private static List<String> check(
    edu.illinois.cs.cs125.jeed.core.Features solution, edu.illinois.cs.cs125.jeed.core.Features submission) {
  int loops = submission.getFeatureMap().get(edu.illinois.cs.cs125.jeed.core.FeatureName.WHILE_LOOPS);
  return loops > 1 ? List.of("One loop will do.") : List.of();
}"""
ZEROS = ", ".join(["7"] * 60)

# For each check: Java that trips it, Java that nearly does, and the same two in Kotlin.
CASES = {
    "complexity": (
        "sum += sum > 0 && sum < 0 && sum == 3 ? 1 : 0;",
        "sum += sum > 0 && sum < 0 ? 1 : 0;",
        "sum += if (sum > 0 && sum < 0 && sum == 3) 1 else 0",
        "sum += if (sum > 0 && sum < 0) 1 else 0",
    ),
    "source_lines": (
        "sum += 0;\n" * 4,
        "sum += 0;\n// a comment\n" * 3,
        "sum += 0\n" * 4,
        "sum += 0\n// a comment\n" * 3,
    ),
    "executed_lines": (
        "for (int i = 0; i < 60; i++)\nsum += 0;",
        "for (int i = 0; i < 3; i++)\nsum += 0;",
        "for (i in 1..60)\nsum += 0",
        "for (i in 1..3)\nsum += 0",
    ),
    "allocation": (
        "sum += new int[100][0 * sum].length * 0;",
        "sum += new int[1][0 * sum].length * 0 * 0; ".replace("new int[1][0 * sum]", "a"),
        "sum += IntArray(100)[0]",
        "sum += a.size * 0",
    ),
    "dead_code": (
        "if (a == null)\nreturn 0;",
        "if (sum == 0)\nreturn 0;",
        "if (a.size < 0)\nreturn 0",
        "if (sum == 0)\nreturn 0",
    ),
    "class_size": (
        f"sum += new int[] {{{ZEROS}}}[0] - 7;",
        "sum += new int[] {7, 7}[0] - 7;",
        f"sum += intArrayOf({ZEROS})[0] - 7",
        "sum += intArrayOf(7, 7)[0] - 7",
    ),
    "extra_output": ("System.out.println(sum);", 'System.out.print("");', "println(sum)", 'print("")'),
    "library": (
        "sum += java.math.BigInteger.ZERO.intValue();",
        "sum += Math.abs(0);",
        "sum += java.math.BigInteger.ZERO.toInt()",
        "sum += listOf(0).first()",
    ),
    "features": (
        "while (sum != sum) { } while (sum != sum) { }",
        "while (sum != sum) { }",
        "while (sum != sum) { }; while (sum != sum) { }",
        "while (sum != sum) { }",
    ),
    "style": ("  sum+=0;", "  sum += 0;", "  sum+=0", "  sum += 0"),
}


def question_with(make, settings=""):
    reference = JAVA.format("").replace("int[] a", "@NotNull int[] a") + FEATURES
    return make(reference, **bilingual(KOTLIN.format(""), **{"questioner.toml": settings}))


@pytest.fixture(scope="module")
def question(make):
    return question_with(make)


@pytest.fixture(scope="module")
def styled(make):
    return question_with(make, "checkstyle = true\nktlint = true\n[weights]\nstyle = 0.1\nextra_output = 0.15")


@pytest.mark.parametrize("language", ["java", "kotlin"])
@pytest.mark.parametrize("check", CASES)
def test_a_check_trips_and_a_near_miss_does_not(grader, question, styled, check, language):
    template, (tripping, near) = (JAVA, CASES[check][:2]) if language == "java" else (KOTLIN, CASES[check][2:])
    asked = styled if check == "style" else question
    result = grader.grade(asked, template.format(tripping + "\n"), language)
    assert check in checks(result)
    assert check not in checks(grader.grade(asked, template.format(near + "\n"), language))
    finding = next(finding for finding in result.findings if finding.check == check)
    assert check == "features" or (finding.hint and finding.actual > finding.reference)
    assert finding.line == {"dead_code": 7, "extra_output": 6, "library": 6, "style": 6}.get(check)


def test_weights_lower_the_score_but_not_the_verdict(grader, styled):
    result = grader.grade(styled, JAVA.format("System.out.println(sum);\n"))
    assert (result.verdict, result.score) == ("correct", 0.75)
    assert grader.grade(styled, JAVA.format("")).score == 1


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("java", JAVA.format('sum += java.util.stream.Stream.of("" + sum).count() - 1;')),
        ("kotlin", KOTLIN.format("sum += a.map { it }.size * 0\n")),
    ],
)
@pytest.mark.slow
def test_findings_are_the_same_cold_and_warm(grader, question, language, source):
    with Grader() as cold:
        first = cold.grade(question, source, language)
    assert "allocation" in checks(first)
    assert [grader.grade(question, source, language) for _ in range(30 if language == "java" else 3)][-1] == first
