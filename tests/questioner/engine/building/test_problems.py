"""What the build says when a question of these kinds needs more from its author."""

import pytest

from tests.support import kinds, variant

CHECK = "@questioner.api.Check static boolean ok(int n, int result) {{ return {}; }}"
COMMONEST = """String f(@NotNull List<String> words) {
  Map<String, Integer> counts = new HashMap<>();
  words.forEach(word -> counts.merge(word, 1, Integer::sum));
  return counts.keySet().stream().max(Comparator.comparing(counts::get)).orElse("");
}"""


@pytest.mark.parametrize(
    ("members", "kind", "words"),
    [
        ("int f(int n) { return n / 2; }" + CHECK.format("true"), "check", "every mutant"),
        ("int f(int n) { return n / 2; }" + CHECK.format("result > 0"), "check", "rejects the solution"),
        ("long f(long n) { return n; }" + CHECK.format("true"), "hook", "fits 0 methods"),
        ("int f() { return new Random().nextInt(6); }", "nondeterministic", "boolean accepts(int result)"),
        (COMMONEST, "several_answers", "hash table"),
        ("@questioner.api.Efficient boolean f(boolean b) { return !b; }", "efficiency", "many sizes"),
    ],
)
def test_a_problem_names_its_remedy(attempt_build, members, kind, words):
    problems = attempt_build(members, marks="@Wrap").report.problems
    assert kinds(problems) == [kind]
    assert words in problems[0].message


def test_a_problem_in_a_file_beside_is_placed_there(attempt_build):
    part = "import java.util.List;\n@questioner.api.StudentWrites\nclass Part {\n  int size() { return nothing; }\n}\n"
    (problem,) = attempt_build("int f() { return 1; }", files={"Part.java": part}).report.problems
    assert (problem.file.rpartition("/")[2], problem.line) == ("Part.java", 4)


def test_an_example_that_differs_only_in_space_makes_space_count(make, grader):
    wrong = 'void f(int n) { System.out.print(n + "!"); }'
    example = variant("@Incorrect", wrong)
    right = wrong.replace("print(", "println(")
    assert grader.grade(make(right, marks="@Wrap"), wrong).verdict == "correct"
    assert (
        grader.grade(make(right, marks="@Wrap", files={"wrong/Question.java": example}), wrong).verdict == "incorrect"
    )


def test_overflow_in_common_code_is_left_out(make, grader):
    parent = """
        public class Meter {
          private int total;
          public void add(int n) {
            total += n;
          }
          public int total() {
            return total;
          }
        }
    """
    members = (
        "private long sum; public void add(int n) { super.add(n); sum += n; } public long twice() { return 2 * sum; }"
    )
    question = make(members, header="public class Question extends Meter", files={"Meter.java": parent})
    answer = """
        public class Question extends Meter {
          public void add(int n) {
            super.add(n);
          }
          public long twice() {
            return 2L * total();
          }
        }
    """
    assert grader.grade(question, answer).verdict == "correct"


def test_a_void_method_is_given_empty_arrays(make, grader):
    question = make("void clear(int[] a) { Arrays.fill(a, 0); }", marks="@Wrap")
    assert grader.grade(question, "void clear(int[] a) { a[0] = 0; Arrays.fill(a, 0); }").verdict == "incorrect"


def test_a_hook_can_call_both_sides_functions(make, grader):
    members = """Comparator<String> f() {
      return (a, b) -> a.length() != b.length() ? a.length() - b.length() : a.compareTo(b);
    }
    @Compare static void same(Comparator<String> x, Comparator<String> y) {
      for (String a : List.of("", "a", "b", "aa")) for (String b : List.of("", "a", "b", "aa"))
        if (Integer.signum(x.compare(a, b)) != Integer.signum(y.compare(a, b))) throw new CompareException(a + b);
    }"""
    question, answer = (
        make(members, marks="@Wrap"),
        "Comparator<String> f() { return Comparator.comparing(String::length)%s; }",
    )
    assert grader.grade(question, answer % ".thenComparing(s -> s)").verdict == "correct"
    assert grader.grade(question, answer % "").verdict == "incorrect"


def test_several_types_may_be_handed_in_as_several_files(grader, sample):
    files = {
        "lab/Worker.java": """
            package lab;
            public abstract class Worker {
              public abstract int pay();
              public int bonus() {
                return pay() / 10;
              }
            }
        """,
        "lab/Hourly.java": """
            package lab;
            public class Hourly extends Worker {
              private int n;
              public Hourly(int n) {
                this.n = n;
              }
              public int pay() {
                return 15 * n;
              }
            }
        """,
        "lab/Other.java": "package lab; class Other { int unfinished }",
    }
    assert grader.grade(sample("workers"), files).verdict == "correct"


@pytest.mark.parametrize(("description", "problems"), [("Do it.", ["identity"]), ("Are they the same object?", [])])
def test_a_solution_that_compares_strings_as_objects(attempt_build, description, problems):
    code = "boolean same(@NotNull String a, @NotNull String b) { return a.length() > 3 || a == b; }"
    report = attempt_build(code, description=description).report
    assert [each.kind for each in report.problems if each.kind == "identity"] == problems


def test_a_helpers_test_that_no_input_has_a_say_in(attempt_build):
    code = """boolean f(int a, int b) { return divides(a, 10) && divides(a, 5) && b > 0; }
    private boolean divides(int n, int by) { return by != 0 && n % by == 0; }"""
    assert attempt_build(code, marks="@Wrap").report.ok
