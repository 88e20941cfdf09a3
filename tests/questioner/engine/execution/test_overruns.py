"""A program that never ends fails. One that is only slow passes, and is told what it was excused."""

import pytest

from questioner.engine.execution.overruns import foretells_overrun
from tests.support import checks

FORMULA = "return n < 1 ? 0 : (long) n * (n + 1L) / 2;"
LOOP = "long sum = 0; for (long i = 1; i <= n; i++) sum += i; return sum;"


@pytest.fixture(scope="module")
def total(make):
    return make(
        f"long total(int n) {{ {FORMULA} }} // mutate-disable", marks="@Wrap", description="It may be negative."
    )


@pytest.mark.parametrize(
    "body",
    [
        LOOP,
        "long sum = 0; for (long i = 1; i <= n; i++) for (long j = 0; j < i; j++) sum++; return sum;",
        "return n < 1 ? 0 : n + total(n - 1);",
        """
        if (n < 1) return 0;
        long[] sums = new long[n];
        sums[0] = 1;
        for (int i = 1; i < n; i++) sums[i] = sums[i - 1] + i + 1;
        return sums[n - 1];
        """,
        f"for (long d = 2; d < n && n % d != 0; d++) {{ }} {FORMULA}",
    ],
    ids=["linear", "quadratic", "recursive", "table", "slow on primes"],
)
@pytest.mark.slow
def test_a_slow_program_passes_and_is_told_what_was_skipped(grader, total, body):
    result = grader.grade(total, f"long total(int n) {{ {body} }}")
    assert "growth" in checks(result)
    assert "that it finished" in result.message


@pytest.fixture(scope="module")
def fib(make):
    solution = "long fib(int n) { long a = 0, b = 1; for (; n > 0; n--) { b += a; a = b - a; } return a; }"
    return make(solution, marks="@Wrap", description="`n` is from 0 to 90.")


def test_an_exponential_program_passes(grader, fib):
    assert "growth" in checks(grader.grade(fib, f"long fib(int n) {{ {NAIVE} }}"))


@pytest.mark.slow
def test_a_program_that_is_exponential_in_a_length_passes(grader, make):
    solution = "int best(@NotNull int[] a) { long sum = 0; for (int x : a) if (x > 0) sum++; return (int) sum; }"
    question = make(solution + " // mutate-disable", marks="@Wrap")
    subsets = """int best(int[] a) { return from(a, 0); }
    int from(int[] a, int i) {
      return i == a.length ? 0 : Math.max(from(a, i + 1), from(a, i + 1) + (a[i] > 0 ? 1 : 0));
    }"""
    assert "growth" in checks(grader.grade(question, subsets))


def test_a_large_table_made_once_is_no_hang(grader, total):
    table = (
        "static final long[] SUMS = new long[1_500_000];\n"
        "static {\n"
        "for (int i = 1; i < SUMS.length; i++) {\n"
        "SUMS[i] = SUMS[i - 1] + i;\n"
        "}\n"
        "}\n"
    )
    source = table + f"long total(int n) {{ if (n > 0 && n < SUMS.length) return SUMS[n]; {FORMULA} }}"
    assert "growth" not in checks(grader.grade(total, source))


@pytest.mark.parametrize(
    ("body", "call"),
    [
        (f"while (n > 12 && n % 2 == 1) {{ }} {LOOP}", "total(13)"),
        (f"while (n == 6173) {{ }} {FORMULA}", "total(6173)"),
        (f"while (n == 60173) {{ }} {LOOP}", "total(60173)"),
        (f"while (n == Integer.MAX_VALUE) {{ }} {FORMULA}", "total(2147483647)"),
        (f"for (int p = 1; p < n; p *= 2) {{ }} {FORMULA}", None),
        (f"if (n < -12) return total(n); {FORMULA}", None),
    ],
    ids=["odd", "constant", "slow and a constant", "largest", "overflowing doubling", "recursion"],
)
def test_a_hang_on_any_fair_input_fails(grader, total, body, call):
    result = grader.grade(total, f"long total(int n) {{ {body} }}")
    assert (result.verdict, result.score) == ("limit_exceeded", 0)
    assert call is None or result.failure.calls == (call,)


def test_a_slow_program_is_still_checked_on_every_input_that_it_can_finish(grader, total):
    source = """
        long total(int n) {
          long sum = 0;
          for (long i = 1; i <= n; i++) sum += i;
          return n < 999_999 ? (int) sum : sum;
        }
    """
    assert grader.grade(total, source).verdict == "incorrect"


@pytest.mark.parametrize(
    ("cost", "target", "expected"),
    [
        (lambda point: 2 ** (point / 4) / 2**20, 80, True),
        (lambda point: 2 ** (point / 4) / 2**20, 64, False),
        (lambda point: 0.5, 200, False),
        (lambda point: 0.5 if point > 57 else 0.0001, 200, False),
        (lambda point: point / 10**6, 200, False),
    ],
    ids=["linear", "linear but not far enough", "flat", "one jump", "logarithmic"],
)
def test_only_growth_foretells_an_overrun(cost, target, expected):
    assert foretells_overrun({point: cost(point) for point in range(60)}, target) == expected


@pytest.mark.parametrize(
    ("header", "solution", "naive"),
    [
        (
            "long f(int n, int k)",
            (
                "if (n < 0 || n > 60 || k < 0 || k > n) return 0; long c = 1; "
                "for (int i = 1; i <= k; i++) c = c * (n - k + i) / i; return c;"
            ),
            (
                "if (n < 0 || n > 60 || k < 0 || k > n) return 0; "
                "return k == 0 || k == n ? 1 : f(n - 1, k - 1) + f(n - 1, k);"
            ),
        ),
        (
            "int f(int n)",
            "return n < 1 ? 0 : n / 5 + n % 5;",
            "return n < 1 ? 0 : n < 5 ? n : 1 + Math.min(f(n - 5), f(n - 1));",
        ),
    ],
    ids=["in two numbers", "deeper than the stack"],
)
@pytest.mark.slow
def test_branching_recursion_passes(grader, make, header, solution, naive):
    question = make(f"{header} {{ {solution} }} // mutate-disable", marks="@Wrap")
    assert "growth" in checks(grader.grade(question, f"{header} {{ {naive} }}"))


NAIVE = "return n < 2 ? n : fib(n - 1) + fib(n - 2);"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f"if (n > 60) {{\nwhile (true) {{ }}\n}}\n{NAIVE}", "fib(61)"),
        (f"while (n > 60) {{ }} {NAIVE}", "fib("),
        ("for (double i = 0; i < Math.pow(4, n) / 100; i++) { }\n"
         "return new int[] {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610}[n];", "too few to tell"),
    ],
    ids=["a line", "a condition", "too little"],
)  # fmt: skip
def test_a_skipped_test_is_no_evidence(grader, fib, body, words):
    result = grader.grade(fib, f"long fib(int n) {{ {body} }}")
    assert result.verdict == "limit_exceeded" and words in result.message, result.message
