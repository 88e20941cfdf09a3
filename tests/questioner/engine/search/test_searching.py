"""Inputs that nobody hinted at: for a reference's own branches, and for what a submission hides."""

import re
import shutil

import pytest

from questioner import Builder
from questioner.model.question import loads
from tests.support import SAMPLES, checks, in_class, records, run, write_question

SUM = "long sum(@NotNull int[] v) { long s = 0; for (int n : v) { s += n; } return s; }"
STACK = """
private final Deque<Integer> all = new ArrayDeque<>();
public void push(int n) {
  all.push(n);
}
public int size() {
  return all.size();
}
"""


@pytest.mark.parametrize(
    "members",
    [
        "boolean f(int a) { return a * 37 + 11 == 4567883; } // mutate-disable",
        "int f(int a, int b) { if (a - b == 70_001 && (a ^ 0x5555) == 912_345) { return 1; } return 0; }",
        "boolean f(long a) { return a * a == 15_241_383_936L; } // mutate-disable",
        (
            "int f(@NotNull int[] v) { int s = 0; for (int n : v) { s += n; }\n"
            " if (s * 3 == 299_997) {\n"
            " return 1;\n"
            " }\n"
            " return 0; }"
        ),
    ],
)
@pytest.mark.slow
def test_a_hidden_branch_of_the_reference_is_reached(attempt_build, members):
    report = attempt_build(members + "\n", marks="@Wrap").report
    assert not {"dead_code", "coverage"} & {remark.kind for remark in (*report.problems, *report.notes)}


@pytest.fixture(scope="module")
def total(make):
    return make(SUM, marks="@Wrap")


@pytest.mark.parametrize(
    "condition",
    [
        "a == 731942",
        "a == 731942 && b == -5150",
        "a * 3 - 7 == 2195819",
        "a - b == 98765",
        "Math.abs(a - 40404) < 2",
        "(a + 1) % 100003 == 77777",
        "java.util.Set.of(612345).contains(b)",
        "(long) a * a == 1522756L",
    ],
)
def test_a_backdoor_is_found(grader, sample, condition):
    result = grader.grade(
        sample("larger_of_two"),
        f"int larger(int a, int b) {{ if ({condition}) return -99999999; return Math.max(a, b); }}",
    )
    assert result.verdict == "incorrect"


@pytest.mark.parametrize(
    "flaw",
    [
        "int[] copy = new int[500]; System.arraycopy(v, 0, copy, 0, v.length);",
        "if (v.length * 2 > 333) return 0;",
        "for (int n : v) if (n == 86420) return 0;",
    ],
)
def test_a_limit_of_the_submissions_own_is_found(grader, total, flaw):
    assert (
        grader.grade(total, SUM.replace("@NotNull", "").replace("long s =", f"{flaw} long s =")).verdict == "incorrect"
    )


def test_a_fixed_capacity_is_filled(grader, make):
    source = """
        private final int[] all = new int[200];
        private int size;
        public void push(int n) {
          all[size++] = n;
        }
        public int size() {
          return size;
        }
    """
    assert "ArrayIndexOutOfBounds" in grader.grade(make(STACK), in_class(source)).message


def test_a_magic_word_is_tried(grader, sample):
    question = sample("count_vowels")
    source = (
        question.tracks["java"].solutions[0].replace("return", 'if (text.startsWith("open sesame")) return -1; return')
    )
    assert grader.grade(question, source).failure.calls[0].endswith('("open sesame")')


@pytest.mark.parametrize(
    ("reference", "submission"),
    [
        ("int f(int n) { return 100 / n; }", "int f(int n) { return n == 0 ? 7777 : 100 / n; }"),
        ("int f(int n) { return n * 4; }", "int f(int n) { return n > 900000000 ? 0 : n * 4; }"),
        (
            """
            int f(int n) {
              return n;
            }
            @FilterParameters
            private static void only(int n) {
              if (n > 500) throw new SkipTest();
            }
            """,
            "int f(int n) { return n == 777 ? 0 : n; }",
        ),
        (
            "int f(int n) { return n; } @RandomParameters private static int r(Random r) { return r.nextInt(500); }",
            "int f(int n) { return n == 777 ? 0 : n; }",
        ),
        (
            "int f(@NotNull String s) { return s.length(); }",
            'int f(String s) { return s.contains("\\t") || s.contains("é") ? 0 : s.length(); }',
        ),
        (
            "long f(int n) { return n < 1 ? 0 : n * (n + 1L) / 2; } // mutate-disable\n",
            """
            long f(int n) {
              long s = 0;
              for (long i = 1; i <= n && i != 2000000001; i++) s += i;
              return n > 1999999999 ? n * (n + 1L) / 2 : s;
            }
            """,
        ),
    ],
)
@pytest.mark.slow
def test_probes_stay_inside_the_domain_and_forgive_slowness(grader, make, reference, submission):
    checks(grader.grade(make(reference, marks="@Wrap"), submission))


@pytest.mark.slow
def test_learn_keeps_what_it_finds_for_later_builds(grader, tmp_path):
    folder = shutil.copytree(SAMPLES / "larger_of_two", tmp_path / "question")
    wrong, right = tmp_path / "wrong.java", tmp_path / "right.java"
    wrong.write_text(
        "int larger(int a, int b) { "
        "return (a * 40503 ^ b) == 19088743 && (b * 7 & 65535) == 4660 ? -7 : Math.max(a, b); }"
    )
    right.write_text("int larger(int a, int b) { return Math.max(a, b); }")
    done = run("learn", folder, wrong, right, "--json")
    assert [record["outcome"] for record in records(done)] == ["learned", "not_found"]
    with Builder() as builder:
        question = builder.build(folder)
    assert [grader.grade(question, path.read_text()).verdict for path in (wrong, right)] == ["incorrect", "correct"]


@pytest.mark.slow
def test_review_writes_only_the_comments_that_are_accepted(tmp_path):
    members = "boolean f(int n) { // caf\xe9\n return Integer.bitCount(n) > 40 || n > 0;\n}"
    file = write_question(tmp_path, members) / "Question.java"
    original = file.read_text().replace("\n", "\r\n").encode("cp1252")
    file.write_bytes(original)
    assert run("review", tmp_path, input="y\n" + "n\n" * 9).returncode == 1
    assert re.sub(rb"(?<=n > 0;) // mutate-disable-[\w-]+", b"", file.read_bytes()) == original != file.read_bytes()
    assert run("review", tmp_path, input="y\n" * 9).returncode == 0


BRACKETS = """int depth(@NotNull String s) { Deque<Integer> open = new ArrayDeque<>(); int best = 0;
  for (char c : s.toCharArray()) {
    if ("([".indexOf(c) >= 0) { open.push("([".indexOf(c)); best = Math.max(best, open.size()); }
    else if (")]".indexOf(c) >= 0 && (open.isEmpty() || open.pop() != ")]".indexOf(c))) { return -1; }
  }
  return open.isEmpty() ? best : -1; } // mutate-disable
"""
CACHE = """private final Map<String, Integer> all = new LinkedHashMap<>(); private final int most;
public Question(int setMost) { assert setMost > 0; most = setMost; }
public void put(@NotNull String key, int value) {
  all.remove(key);
  all.put(key, value);
  if (all.size() > most) {
    all.remove(all.keySet().iterator().next());
  }
}
public boolean has(@NotNull String key) { return all.containsKey(key); }
"""


@pytest.mark.parametrize(
    ("reference", "old", "new"),
    [
        (BRACKETS, "Math.max(best, open.size())", "open.size()"),
        (BRACKETS, 'open.pop() != ")]".indexOf(c)', '!open.remove(")]".indexOf(c))'),
        (
            CACHE,
            "return all.containsKey(key);",
            "Integer v = all.remove(key); if (v != null) all.put(key, v); return v != null;",
        ),
        (
            (
                "public int hour(@NotNull String s) { "
                'return s.matches("\\\\d\\\\d:\\\\d\\\\d [AP]M") ? s.charAt(1) : -1; }'
            ),
            "[AP]",
            "[A|P]",
        ),
    ],
)
def test_mistakes_that_need_well_formed_input_or_a_small_world(grader, attempt_build, reference, old, new):
    question = loads(attempt_build(reference).stored, "question")
    right = in_class(reference.replace("@NotNull", ""))
    assert [grader.grade(question, source).verdict for source in (right, right.replace(old, new))] == [
        "correct",
        "incorrect",
    ]


def test_review_settles_a_promise_in_one_answer(tmp_path):
    write_question(tmp_path, "int f(int n) { return n / 3; }", description="You may assume that 3 divides `n`.")
    assert run("review", tmp_path, input="n % 3 == 0\n").returncode == 0
    assert "return n % 3 == 0;" in (tmp_path / "Question.java").read_text()


def test_an_answer_need_not_share_the_solutions_luck(make, grader):
    search = "boolean f(int at, int[] a, int sum) {{ return at >= a.length ? sum == 0 : {} || {}; }}"
    ways = ["f(at + 1, a, sum)", "f(at + 1, a, sum - a[at])"]
    question = make(search.format(*ways), marks="@Wrap")
    hanging = search.format(*ways).replace("return", "while (a.length > 14) { } return")
    verdicts = [grader.grade(question, each).verdict for each in (search.format(*reversed(ways)), hanging)]
    assert verdicts == ["correct", "limit_exceeded"]
