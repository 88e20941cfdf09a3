"""What fails a build, and what the author is told."""

import re

import pytest

from tests.support import SAMPLES, control, kinds, variant

TWICE = "int f(int n) { return n * 2; }"
# No search can invert a hash, so only the author can supply the input.
HIDDEN = "int f(@NotNull String s) {\n  if (s.hashCode() == -1268878963) {\n    return 1;\n  }\n  return s.length();\n}"


def messages(remarks):
    return "\n".join(remark.message for remark in remarks)


@pytest.mark.slow
def test_every_sample_builds_without_a_complaint(builder):
    reports = [build.report for build in builder.build_all(builder.find([SAMPLES]))]
    assert len(reports) >= 10
    remarks = [(report.question, remark.kind) for report in reports for remark in report.problems + report.notes]
    remarks = [remark for remark in remarks if remark[1] != "excluded"]
    assert remarks == [("digit-sum", "recursion"), ("fast-power", "efficiency"), ("tree-height", "recursion")]
    assert all(0 < report.iterations_needed < report.iterations <= 1024 for report in reports)


@pytest.mark.slow
def test_a_dead_line_fails_the_build_and_its_skeleton_is_a_remedy(attempt_build):
    report = attempt_build(HIDDEN, marks="@Wrap").report
    (dead,) = [problem for problem in report.problems if problem.kind == "dead_code"]
    assert dead.line == 4
    skeleton = dead.message[dead.message.index("@FixedParameters") :]
    assert "List<One<String>>" in skeleton
    assert attempt_build(HIDDEN + re.sub(r"/\*.*?\*/", '"foobar"', skeleton), marks="@Wrap").report.ok


def test_a_survivor_fails_the_build_and_its_comment_is_a_remedy(attempt_build):
    members = "int f(int n) {\n  return Integer.bitCount(Integer.reverse(n)) > 40 ? n : -n;\n}"
    report = attempt_build(members, marks="@Wrap").report
    assert set(kinds(report.problems)) == {"survivor"}
    assert report.mutants.survived == len(report.problems)
    assert (
        "    - return Integer.bitCount(Integer.reverse(n)) > 40 ? n : -n;\n    + return" in report.problems[0].message
    )
    comments = " ".join(set(re.findall(r"// mutate-disable-\S+", messages(report.problems))))
    waived = attempt_build(members.replace("-n;", f"-n; {comments}"), marks="@Wrap").report
    assert waived.ok
    assert waived.mutants.suppressed >= report.mutants.survived


def test_a_marked_dead_line_is_allowed(attempt_build):
    members = """int f(int n) {
      if (Integer.bitCount(n) > 32) { // mutate-disable
        return 7; // dead code
      }
      return n / 2;
    }"""
    report = attempt_build(members, marks="@Wrap").report
    assert report.ok
    assert kinds(report.notes) == ["coverage"]


@pytest.mark.parametrize(
    "value", ["new Random().nextInt(1000)", "(int) (Math.random() * 1000)", "new Object().hashCode()"]
)
def test_two_answers_for_one_input_fail_the_build(attempt_build, value):
    report = attempt_build(f"int f(int n) {{ return {value}; }}", marks="@Wrap").report
    assert kinds(report.problems) == ["nondeterministic"]


def test_a_disagreeing_solution_fails_the_build_with_the_input(attempt_build):
    other = {"other/Question.java": variant("@AlsoCorrect", "int f(int n) { return Math.abs(n + n); }")}
    (problem,) = attempt_build(TWICE, marks="@Wrap", files=other).report.problems
    assert (problem.kind, problem.file[-19:]) == ("disagreement", "other/Question.java")
    assert "f(-1)\nControl class: -2\nThis solution: 2" in problem.message


def test_a_disagreement_on_extreme_inputs_only_leaves_them_out(attempt_build, grader):
    lossy = "int f(int n) { return (int) ((float) n * 2); }"
    build = attempt_build(TWICE, marks="@Wrap", files={"other/Question.java": variant("@AlsoCorrect", lossy)})
    assert "do not all give the same answer" in messages(build.report.notes)
    assert grader.grade(build.question, lossy).verdict == "correct"


def test_what_is_left_out_is_noted_with_an_example(attempt_build):
    report = attempt_build("int f(int n) {\n  return 60 % (n - 7);\n}", marks="@Wrap").report
    (note,) = (each for each in report.notes if each.line == 3)
    assert note.kind == "excluded"
    assert "ArithmeticException" in note.message
    assert "f(7)" in note.message


def test_solution_throws_makes_accidents_behaviour(make, grader):
    question = make("int f(@NotNull int[] a) { return a[0]; }", marks="@Wrap", settings="solutionThrows = true")
    assert grader.grade(question, "int f(int[] a) { return a.length == 0 ? 0 : a[0]; }").verdict == "incorrect"


def test_the_plan_is_capped_and_still_exposes_everything(attempt_build):
    report = attempt_build(TWICE, marks="@Wrap", settings="maxTestCount = 8").report
    assert report.ok
    assert report.iterations == 8


def test_an_incorrect_example_that_is_right_fails_the_build(attempt_build):
    example = {"wrong/Question.java": variant("@Incorrect", "int f(int n) { return n + n; }")}
    assert kinds(attempt_build(TWICE, marks="@Wrap", files=example).report.problems) == ["example"]


def test_generators_define_the_domain(make):
    generator = "@RandomParameters private static int odd(Random r) { return 2 * r.nextInt(50) + 1; }"
    fixed = "@FixedParameters private static final List<Integer> F = List.of(1001);"
    question = make(f"{TWICE}\n{generator}\n{fixed}", marks="@Wrap")
    inputs = {step.arguments[0].atom for case in question.plan for step in case.steps}
    assert inputs == {*range(1, 100, 2), 1001}


def test_limit_bounds_the_calls_on_each_receiver(make):
    question = make("private int n; @Limit(2) public void add() { n++; } public int get() { return n; }")
    add = [operation.shape.name for operation in question.interface.operations].index("add")
    calls = [[step.receiver for step in case.steps if step.operation == add] for case in question.plan]
    assert max(receivers.count(receiver) for receivers in calls for receiver in receivers) == 2


@pytest.mark.parametrize(
    ("members", "options", "kind", "words", "line"),
    [
        ("int f(int n) { return n }", {}, "syntax", "';' expected", 2),
        ("\nint f(int n) { return m; }", {}, "compile", "cannot find symbol", 3),
        (TWICE, {"imports": "import org.nowhere.Thing;"}, "import", "questioner.toml", 1),
        ("private int f() { return 1; }", {}, "structure", "nothing to test", 1),
        (TWICE, {"settings": "maxTestCont = 3"}, "settings", "Did you mean `maxTestCount`", 1),
        (TWICE, {"settings": "seed = 1 + 1"}, "settings", "plain literal", 1),
        ("long f(int n) { return System.nanoTime(); }", {}, "solution", "System.nanoTime", None),
        ("int f(BitSet s) { return s.length(); }", {}, "generator", "private static BitSet", None),
        ("int f(int n) { return n / (n - n); }", {}, "untested", "ArithmeticException", 2),
        (TWICE + "\n@RandomParameters private static String g(Random r) { return null; }", {}, "hook", "No method", 3),
        (
            TWICE + "\n@RandomParameters private static int g(Random r) { return r.nextInt(-1); }",
            {},
            "hook",
            "bound",
            3,
        ),
        (
            "int f(int n) { while (n == 3) { } return n; }\n@FixedParameters static List<Integer> F = List.of(3);",
            {},
            "runaway",
            "f(3)",
            2,
        ),
        (None, {"files": {"Question.java": control(TWICE).replace("/* Do it. */", "")}}, "description", "comment", 1),
    ],
)
def test_author_errors_name_the_cause_and_line(attempt_build, members, options, kind, words, line):
    problem = attempt_build(members, **options).report.problems[0]
    assert (problem.kind, problem.line) == (kind, line)
    assert words in problem.message
    assert problem.file.endswith("Question.java")


@pytest.mark.slow
@pytest.mark.parametrize("type_", ["ArrayDeque<Integer>", "TreeSet<Object>"])
def test_a_collection_that_refuses_some_elements_builds(attempt_build, type_):
    """The condition never holds, so the build goes on to look among inputs with null in them."""
    build = attempt_build(
        f"int f({type_} items) {{ return Integer.bitCount(items.size()) > 40 ? 1 : items.size(); }}",
        settings="maxMutationCount = 3",
    )
    assert set(kinds(build.report.problems)) == {"survivor"}


def test_a_precaution_that_no_input_needs_fails_no_build(attempt_build):
    members = """int f(@NotNull String s) {
      if (s.length() < 1) { return 7; }
      return s.isEmpty() ? 0 : first(s) + s.indexOf('x');
    }
    private int first(String s) {
      if (s.length() == 0) {
        throw new IllegalStateException();
      }
      return s.charAt(0);
    }"""
    assert attempt_build(members, marks="@Wrap").report.problems == ()
