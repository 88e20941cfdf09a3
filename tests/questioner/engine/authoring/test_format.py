"""The parts of the question format that most questions do without."""

import re

import pytest

from jvm_bridge.toolchain.toolchain import JAVA_SOURCES
from questioner.engine.execution.runtime import Environment
from questioner.engine.grading.checks.features import features_of
from questioner.engine.languages.registry import frontend_for
from questioner.engine.languages.submission import AssemblySpec
from questioner.model.question import Template
from tests.support import ROOT, checks, in_class, kinds, variant

FILES = """
@RandomType
private static JenisolFileSystem files(Random r) {
  return new JenisolFileSystem("/data/in.txt", Generators.randomDNAString(r, 9));
}
@ProvideFileSystem
int size() throws Exception {
  return java.nio.file.Files.readString(java.nio.file.Path.of("data/in.txt")).length();
}
"""


@pytest.fixture(scope="module")
def reads_a_file(make):
    return make(FILES, marks="@Wrap")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (
            "java",
            """
            import java.io.*;
            import java.util.*;
            int size() throws Exception {
              Scanner s = new Scanner(new File("/data/in.txt"), "UTF-8");
              return s.hasNext() ? s.next().length() : 0;
            }
            """,
        ),
        (
            "java",
            """
            import java.io.*;
            int size() throws Exception {
              try (BufferedReader r = new BufferedReader(new FileReader("data/in.txt"))) {
                return r.lines().mapToInt(String::length).sum();
              }
            }
            """,
        ),
        ("java", 'int size() { return (int) java.nio.file.Paths.get("data").toFile().listFiles()[0].length(); }'),
        ("kotlin", 'fun size() = java.io.File("data/in.txt").readText().length'),
        ("kotlin", 'fun size() = java.io.File("data/in.txt").bufferedReader().use { it.readText() }.length'),
        ("kotlin", 'import kotlin.io.path.*\nfun size() = Path("data/in.txt").readLines().sumOf { it.length }'),
    ],
)
def test_files_can_be_read_in_the_usual_ways(grader, reads_a_file, language, source):
    result = grader.grade(reads_a_file, source, language)
    assert result.verdict == "correct", result.message


@pytest.mark.parametrize(
    "statement",
    [
        "new PrintWriter(name).close();",
        "new FileWriter(name).close();",
        "new File(name).createNewFile();",
        "java.nio.file.Files.writeString(java.nio.file.Path.of(name), name);",
        "interface Maker { PrintStream make(String name) throws Exception; } ((Maker) PrintStream::new).make(name);",
        "class Own extends PrintWriter { Own(String n) throws Exception { super(n); } } new Own(name).close();",
    ],
)
def test_no_real_file_is_reached(grader, reads_a_file, tmp_path, statement):
    source = (
        f'import java.io.*; int size() throws Exception {{ String name = "{tmp_path}/made"; {statement} return -1; }}'
    )
    assert grader.grade(reads_a_file, source).verdict == "incorrect"
    assert not any(tmp_path.iterdir())


def test_markers_around_members_give_students_the_rest_of_the_class(grader, make):
    question = make(
        "private int twice(int n) { return 2 * n; }\n"
        "// TEMPLATE_START\n"
        "int f(int n) { return twice(n) + 1; }\n"
        "// TEMPLATE_END"
    )
    assert checks(grader.grade(question, "int f(int x) { return 1 + twice(x); }")) == set()
    assert grader.grade(question, "\nint f(int x) { return thrice(x); }").line == 2


def test_a_template_file_replaces_the_derived_one(grader, make):
    template = "public class Question { int one = 1; void f(int n) {\n{{{ contents }}}\n} }"
    question = make(
        "void f(int n) {\n// TEMPLATE_START\nSystem.out.println(n + 1);\n// TEMPLATE_END\n}",
        files={"Question.java.hbs": template},
    )
    assert grader.grade(question, "System.out.println(n + one);").verdict == "correct"


def test_a_feature_check_that_throws_is_a_failed_constraint(grader, make):
    check = """
        @CheckFeatures
        private static List<String> c(Language l, Features a, Features b) {
          if (FeatureHelpers.usesLoop(b)) {
            throw new FeatureCheckException("No loops in " + l);
          }
          return List.of();
        }
    """
    imports = "import edu.illinois.cs.cs125.jeed.core.*; import edu.illinois.cs.cs125.questioner.lib.features.*;"
    question = make(f"int f(int n) {{ return n; }} {check}", marks="@Wrap", imports=imports)
    result = grader.grade(question, "fun f(n: Int): Int { listOf(1).forEach { }; return n }", "kotlin")
    assert (result.verdict, result.rule) == ("constraint_failed", "features")
    assert "No loops in kotlin" in result.message


@pytest.mark.parametrize(
    ("language", "code", "counts"),
    [
        (
            "java",
            """
            class A {
              private int a, b;
              int getA(int[][] g) {
                for (int[] r : g) {
                  while (a < 2) {
                    a++;
                  }
                }
                if (a == b) {
                  return 1;
                } else if (!true) {
                } else {
                  System.out.println(g.length);
                }
                return (int) 2.0;
              }
            }
            """,
            dict(
                CLASS_FIELD=1,
                GETTER=1,
                MULTIDIMENSIONAL_ARRAYS=1,
                ARRAYS=1,
                ENHANCED_FOR=1,
                NESTED_WHILE=1,
                IF_STATEMENTS=1,
                ELSE_IF=1,
                ELSE_STATEMENTS=1,
                COMPARISON_OPERATORS=2,
                PRINT_STATEMENTS=1,
                DOT_NOTATION=0,
                PRIMITIVE_CASTING=1,
                RETURN=2,
            ),
        ),
        (
            "kotlin",
            (
                "data class A(val a: Int, b: String?) { val c get() = a\n"
                " fun f() = when (a) { 1, 2 -> b?.length ?: 0\n"
                " else -> { for (i in 1..9 step 2) require(i == a); 0 } }\n"
                " companion object { val d = intArrayOf(1) } }"
            ),
            dict(
                DATA_CLASS=1,
                CLASS_FIELD=3,
                GETTER=1,
                WHEN_EXPRESSIONS=1,
                WHEN_ENTRY=2,
                SAFE_CALL_OPERATOR=1,
                ELVIS_OPERATOR=1,
                FOR_LOOP_RANGE=1,
                FOR_LOOP_STEP=1,
                REQUIRE_OR_CHECK=1,
                EQUALITY=1,
                STATIC_FIELD=1,
                ARRAY_LITERAL=1,
                NULLABLE_TYPE=1,
                HAS_COMPANION_OBJECT=1,
            ),
        ),
    ],
)
def test_features_are_counted(language, code, counts):
    assembly = frontend_for(language).assemble(
        {"": code}, AssemblySpec("file", "A", frozenset(), Template(), Environment(17))
    )
    found = [each["feature"] for each in features_of(assembly, frontend_for(language))["located"]]
    assert {feature: found.count(feature) for feature in counts} == counts


def test_every_feature_that_is_counted_has_a_name_in_the_api():
    declared = set(re.findall(r"\b[A-Z][A-Z_]+\b", next(JAVA_SOURCES.rglob("FeatureName.java")).read_text()))
    sources = "".join(path.read_text() for path in (ROOT / "questioner" / "engine" / "languages").rglob("features.py"))
    assert len(declared) == 116
    assert set(re.findall(r'"([A-Z][A-Z_]+)"', sources)) <= declared


def test_an_example_that_names_a_linter_switches_it_on(grader, attempt_build):
    example = variant('@Incorrect(reason = "checkstyle")', "int f(int n) {\n  return n+1;\n}")
    build = attempt_build("int f(int n) {\n  return n + 1;\n}", marks="@Wrap", files={"bad/Question.java": example})
    assert checks(grader.grade(build.question, "int f(int N) {\n  return N + 1;\n}")) == {"style"}


def test_a_library_comes_by_its_coordinates(grader, attempt_build):
    members = (
        "public static int f(Pair<Integer, Integer> p) { return p.getLeft() - p.getRight(); }\n"
        "@RandomParameters private static Pair<Integer, Integer> r(Random r) { "
        "return Pair.of(r.nextInt(9), r.nextInt(9)); }"
    )
    imports = "import org.apache.commons.lang3.tuple.Pair;"
    assert kinds(attempt_build(members, imports=imports).report.problems) == ["import"]
    question = attempt_build(
        members, imports=imports, files={"questioner.toml": 'libraries = ["org.apache.commons:commons-lang3:3.17.0"]'}
    ).question
    right = imports + in_class(members.split("\n")[0])
    assert grader.grade(question, right).verdict == "correct"
    unchosen = right.replace("return", "org.apache.commons.lang3.SystemUtils.getUserHome(); return")
    assert grader.grade(question, unchosen).verdict == "forbidden"


def test_ready_made_verifiers_and_analyses(grader, make):
    members = """private final int n; public Question(int setN) { n = setN; }
    public int compareTo(Question other) { return Integer.compare(n, other.n); }
    @Verify
    private static void v(TestResult<Integer, One<Question>> step) {
      edu.illinois.cs.cs125.questioner.lib.verifiers.ComparableKt.verify(step);
    }
    @InstanceValidator
    private static void i(Object made) {
      new AnalyzeClass(made.getClass()).shouldNotOverride("toString");
    }"""
    question = make(members)
    right = (
        "private int n; public Question(int m) { n = m; } "
        "public int compareTo(Question o) { return n < o.n ? -5 : n > o.n ? 9 : 0; }"
    )
    assert grader.grade(question, in_class(right)).verdict == "correct"
    assert "wrong sign" in grader.grade(question, in_class(right.replace("-5", "5"))).message
    assert (
        "should not override toString"
        in grader.grade(question, in_class(right + 'public String toString() { return ""; }')).message
    )


def test_a_comment_that_only_mentions_dead_code_allows_none(make):
    question = make("// This avoids dead code.\nint f(int n) { return n; }")
    assert question.tracks["java"].measures.dead_lines == 0


def test_a_hooks_helper_may_share_its_name_with_a_parameter(attempt_build):
    build = attempt_build("""int f(@NotNull String code) { return code.length(); }
        private static String code(Random random) { return "x".repeat(random.nextInt(9)); }
        @RandomParameters private static String draw(Random random) { return code(random); }""")
    assert build.report.problems == ()
