"""Right answers are never failed on inputs that nobody meant, and wrong ones still are on those that somebody did."""

import pytest

from tests.support import CORRECT, in_class, kinds, kotlin_functions, mostly_slow, variant

LOOP = "int f(int n) { int sum = 0; while (n > 0) { sum += n % 10; n /= 10; } return sum; }"
UNTIL_ZERO = LOOP.replace("n > 0", "n != 0")
PAIR = """int f(int[] a, int target) {
  for (int i = 0; i < a.length; i++) { for (int j = i + 1; j < a.length; j++) { if (a[i] + a[j] == target) {
    return i;
  } } }
  return -1;
}"""


@pytest.mark.parametrize(
    ("description", "solution", "right", "wrong", "sentence"),
    mostly_slow(
        [
            ("Add up the digits.", LOOP, UNTIL_ZERO, LOOP.replace("n > 0", "n > 9"), "`n` is not negative."),
            (
                "Return the trace.",
                """
            int f(int[][] g) {
              int sum = 0;
              for (int i = 0; i < g.length; i++) sum += g[i][i] + g[i][g.length - 1];
              return sum;
            }
            """,
                """
            int f(int[][] g) {
              int sum = 0, i = 0;
              for (int[] row : g) sum += row[i++] + row[row.length - 1];
              return sum;
            }
            """,
                """
            int f(int[][] g) {
              int sum = 0, i = 0;
              for (int[] row : g) sum += Math.abs(row[i++]) + row[row.length - 1];
              return sum;
            }
            """,
                "`g` is square.",
            ),
            (
                "Return the dot product.",
                """
            long f(int[] a, int[] b) {
              long sum = 0;
              for (int i = 0; i < a.length; i++) sum += (long) a[i] * b[i];
              return sum;
            }
            """,
                """
            long f(int[] a, int[] b) {
              long sum = 0;
              for (int i = 0; i < b.length; i++) sum += (long) a[i] * b[i];
              return sum;
            }
            """,
                """
            long f(int[] a, int[] b) {
              long sum = 0;
              for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
              return sum;
            }
            """,
                "`a` and `b` have the same length.",
            ),
            (
                "Return the largest value of a non-empty array.",
                "int f(int[] a) { Arrays.sort(a); return a[a.length - 1]; }",
                "int f(int[] a) { return Arrays.stream(a).max().getAsInt(); }",
                "int f(int[] a) { return Arrays.stream(a).reduce(0, Math::max); }",
                "`a` is not empty.",
            ),
        ],
        every=3,
    ),
    ids=["a count", "a grid", "two arrays", "a side effect"],
)
def test_what_the_solution_only_falls_through_is_left_out(make, grader, description, solution, right, wrong, sentence):
    question = make(solution, marks="@Wrap", description=description)
    assert sentence in question.domain.sentences
    assert [grader.grade(question, source).verdict for source in (right, wrong)] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("solution", "options"),
    [
        (LOOP.replace("int sum", "if (n < 0) return -1; int sum"), {"description": "Add up the digits, or give -1."}),
        (LOOP, {"description": "Add up the digits. `f(-12)` returns `0`."}),
        (LOOP, {"files": {"wrong/Question.java": variant("@Incorrect", UNTIL_ZERO)}}),
        (
            LOOP.replace("int sum", "assert n > 0; int sum"),
            {"description": "It takes a positive int. Use assert for the rest."},
        ),
    ],
    ids=["a guard", "an example", "a wrong answer", "a refusal"],
)
@pytest.mark.slow
def test_what_the_author_provides_for_stays_in(make, grader, solution, options):
    assert grader.grade(make(solution, marks="@Wrap", **options), UNTIL_ZERO).verdict == "incorrect"


@pytest.mark.parametrize(
    ("description", "solution", "answer"),
    [
        ("Double a number.", "int sum = in.nextInt() * 2;", "int sum = Integer.parseInt(in.nextLine()) * 2;"),
        (
            "Read n, and then n integers separated by spaces. Add them up.",
            "int sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextInt();",
            'in.nextLine(); int sum = 0; for (String word : in.nextLine().split(" ")) sum += Integer.parseInt(word);',
        ),
    ],
)  # fmt: skip
def test_a_program_is_typed_only_what_it_reads(make, grader, description, solution, answer):
    main = "public static void main(String[] w) { Scanner in = new Scanner(System.in); %s System.out.println(sum); }"
    assert grader.grade(make(main % solution, description=description), in_class(main % answer)).verdict == "correct"


ANNOTATIONS = "import jakarta.validation.constraints.*; import questioner.api.*; "


@pytest.mark.parametrize("language", ["java", "kotlin"])
def test_declared_constraints_hold_and_are_not_shown_as_code(make, language):
    java = "int f(@NotNull @Size(min = 2) @Sorted List<@Min(5) Integer> a, @Max(-3) int k) { return a.get(1) + k; }"
    kotlin = "fun f(@Size(min = 2) @Sorted a: List<@Min(5) Int>, @Max(-3) k: Int) = a[1] + k"
    if language == "java":
        question = make(java, marks="@Wrap(autoStarter = true)", imports=ANNOTATIONS)
    else:
        question = make(None, files={"Question.kt": kotlin_functions(kotlin, f"@file:{CORRECT} {ANNOTATIONS}")})
    for numbers, k in (case.steps[0].arguments for case in question.plan):
        values = [item.atom for item in numbers.items]
        assert (len(values) >= 2, values == sorted(values), values[0] >= 5, k.atom <= -3) == (True,) * 4
    track = question.tracks[language]
    assert len(question.plan) > 500
    assert not any(word in f"{track.solutions}{track.starter}{track.template}" for word in ("@", "jakarta"))


def test_a_constraint_that_does_not_fit_its_type_is_a_problem(attempt_build):
    (problem,) = attempt_build("int f(\n@Sorted int n) { return n; }", imports=ANNOTATIONS).report.problems
    assert (problem.kind, problem.line) == ("constraint", 3)


def test_an_example_is_checked_and_tested(attempt_build):
    wrong = attempt_build(LOOP, description="`f(90817)` returns `24`.").report
    assert kinds(wrong.problems) == ["example_mismatch"]
    assert "25" in wrong.problems[0].message
    plan = attempt_build(LOOP, description="`f(90817)` returns `25`.").question.plan
    assert 90817 in [case.steps[0].arguments[0].atom for case in plan]


def test_a_promise_stops_the_build_until_its_filter_is_pasted(attempt_build):
    description = "Find the pair. You may assume that some pair adds up to the target."
    (problem,) = attempt_build(PAIR, description=description).report.problems
    assert problem.kind == "unclear_domain"
    condition = "a.length > 1 && new Question().f(a, target) >= 0"
    report = attempt_build(
        PAIR + problem.filter.code.replace(problem.filter.BLANK, condition), description=description
    ).report
    assert report.ok, report.problems
    assert "dead_code" in kinds(report.notes)


def test_any_order_is_accepted_and_any_answer_is_asked_about(attempt_build, grader):
    solution = "List<Integer> f(int a, int b) { return List.of(a, b); }"
    question = attempt_build(solution, marks="@Wrap", description="Return both, in any order.").question
    verdicts = [grader.grade(question, solution.replace("(a, b)", pair)).verdict for pair in ("(b, a)", "(b, b)")]
    assert verdicts == ["correct", "incorrect"]
    assert kinds(attempt_build(solution, description="Return any valid pair.").report.problems) == ["several_answers"]


def test_a_harmless_mutant_passes_and_one_outside_the_domain_is_equivalent(attempt_build):
    solution = """boolean f(String s) { if (s.length() > 50) { return false; }
      for (int i = 0, j = s.length() - 1; i < j; i++, j--) { if (s.charAt(i) != s.charAt(j)) { return false; } }
      return true; }"""
    report = attempt_build(solution, description="Is it a palindrome?\n\nConstraints: `s.length <= 20`").report
    assert report.ok, report.problems
    assert report.mutants.equivalent > 0 and report.mutants.likely_equivalent > 0


def test_a_comparison_that_no_input_came_near_still_fails_the_build(attempt_build):
    report = attempt_build(
        "int f(long n) { return Long.toString(n * 31, 7).hashCode() > 2_147_000_000 ? 1 : (int) n; }"
    ).report
    assert "survivor" in kinds(report.problems)


def test_students_are_told_what_is_tested(make):
    prompt = make("int f(int[] a) { return a[0]; }", description="Constraints: `1 <= a.length <= 9`").prompt("java")
    assert prompt.endswith("- `1 <= a.length <= 9`.\n- `a` must be left unchanged.")


SUMS = """private final int[] values;
public Question(int[] values) { this.values = values.clone(); }
public int sum(int from, int to) {
  int sum = 0;
  for (int i = from; i < Math.min(to, values.length); i++) sum += values[i];
  return sum;
}"""
STACK = """private final Deque<Integer> items = new ArrayDeque<>();
public void push(int item) { items.push(item); }
public Integer pop() { return items.poll(); }"""


@pytest.mark.slow
def test_a_method_is_held_to_what_its_object_was_made_with(make, grader):
    question = make(SUMS, description="Write a class.\n\nConstraints: `0 <= from <= to <= values.length`")
    right = SUMS.replace("Math.min(to, values.length)", "to")
    verdicts = [grader.grade(question, in_class(each)).verdict for each in (right, right.replace("< to", "< to - 1"))]
    assert verdicts == ["correct", "incorrect"]


def test_calls_that_are_promised_to_be_valid_are(attempt_build, grader):
    promise = "Write a stack class. You may assume that all calls to `pop` are valid."
    question = attempt_build(STACK, description=promise).question
    answers = (STACK.replace("poll", "pop"), STACK.replace("poll", "removeLast"))
    assert [grader.grade(question, in_class(each)).verdict for each in answers] == ["correct", "incorrect"]
    lenient = STACK.replace("items.poll()", "items.isEmpty() ? 0 : items.pop()")
    assert kinds(attempt_build(lenient, description=promise).report.problems) == ["unclear_domain"]
