"""An audit tells a wrong solution from an open point, and both from a mistake that a class shares."""

import re

import pytest

import questioner
from questioner.course.disagreements.evidence import Answer, gather
from questioner.course.disagreements.findings import Auditor
from questioner.course.disagreements.near_copies import Origins, fingerprint
from tests.python_support import control
from tests.questioner.course.regrading.support import write
from tests.support import kinds, mostly_slow, records, run, write_question

LARGEST = [
    "int best = START; for (int v : a) { if (v > best) { best = v; } } return best;",
    "int best = START; for (int i = 0; i < a.length; i++) { best = Math.max(best, a[i]); } return best;",
    "return java.util.Arrays.stream(a).reduce(START, Math::max);",
    "int top = START, i = a.length; while (i-- > 0) { top = top < a[i] ? a[i] : top; } return top;",
    "int[] b = a.clone(); java.util.Arrays.sort(b); return Math.max(START, b[b.length - 1]);",
    "var set = new java.util.TreeSet<Integer>(); set.add(START); for (int v : a) set.add(v); return set.last();",
]
ABOUT_LARGEST = dict(marks="@Wrap", description="Write `largest`, which takes a non-empty array. Return its largest.")


def largest(number, start):
    return f"int largest(int[] a) {{ {LARGEST[number].replace('START', start)} }}"


@pytest.fixture(scope="module")
def audit(grader):
    def findings(question, answers, explains_marks=True):
        results = (grader.grade(question, each, question.language).model_dump(mode="json") for each in answers)
        graded = [Answer.of(str(at), str(at), each) for at, each in enumerate(results)]
        evidence = gather(question, list(filter(None, graded)), lambda key: {"": answers[int(key)]})
        return Auditor(question, explains_marks).findings(evidence, grader)

    return findings


@pytest.fixture(scope="module")
def sound(make):
    return make(largest(0, "a[0]"), **ABOUT_LARGEST)


def test_a_wrong_solution(make, audit):
    plainly_wrong = ["int largest(int[] a) { return 0; }", "int largest(int[] a) {"]
    answers = [*(largest(at, "a[0]") for at in range(5)), largest(5, "0"), *plainly_wrong]
    (finding,) = audit(make(largest(0, "0"), **ABOUT_LARGEST), answers)
    assert (finding.kind, finding.answers, finding.of) == ("solution_differs", 5, 6)
    assert finding.example == "largest(new int[] {-1})" and "all of `a` are negative" in finding.message
    assert [(each.behaviour, each.ids) for each in finding.sides] == [("0", ("5",)), ("-1", tuple("01234"))]


def test_the_change_that_would_correct_it(make, audit):
    question = make("boolean near(int n) { return n > 20 && n < 30; }", marks="@Wrap")
    bodies = ["n > 20 && n <= 30", "!(n < 21 || n > 30)", "Math.abs(2L * n - 51) < 10"]
    (finding,) = audit(question, [f"boolean near(int n) {{ return {each}; }}" for each in bodies])
    assert (finding.id, finding.example) == ("near-n-is-30", "near(30)")
    assert "On line 2, change `<` to `<=`." in finding.remedy


@pytest.mark.parametrize(
    ("description", "examples"),
    [("Return the first two characters, or fewer.", ['front("")']), ("`s` has at least 2 characters.", [])],
)
def test_a_solution_that_crashes_where_answers_agree(make, audit, description, examples):
    question = make(
        "String front(@NotNull String s) { return s.substring(0, 2); }", marks="@Wrap", description=description
    )
    bodies = ["s.length() < 2 ? s : s.substring(0, 2)", 'String.format("%.2s", s)', 's.replaceAll("(?s)(..).*", "$1")']
    answers = [f"String front(String s) {{ return {each}; }}" for each in bodies]
    assert [each.example for each in audit(question, answers, explains_marks=False)] == examples
    assert not audit(question, answers)


def test_a_solution_that_gives_nan_where_answers_agree(make, audit):
    question = make("double mean(int[] a) { return 1.0 * Arrays.stream(a).sum() / a.length; }", marks="@Wrap")
    bodies = [
        "return Arrays.stream(a).average().orElse(0);",
        "double sum = 0; for (int each : a) { sum += each; } return sum / Math.max(1, a.length);",
    ]
    (finding,) = audit(question, [f"double mean(int[] a) {{ {each} }}" for each in bodies], explains_marks=False)
    assert (finding.kind, finding.example) == ("solution_differs", "mean(new int[] {})")


@pytest.mark.slow
def test_slow_answers_are_evidence_where_they_finish(make, audit):
    question = make("int fib(int n) { return n < 2 ? n : fib(n - 2) + 1; }", marks="@Wrap", description="`n >= 0`.")
    bodies = [
        "return n < 2 ? n : fib(n - 2) + fib(n - 1);",
        "if (n == 0) return 0; if (n <= 2) return 1; int last = fib(n - 1); return last + fib(n - 2);",
    ]
    findings = audit(question, [f"int fib(int n) {{ {each} }}" for each in bodies])
    assert (findings[0].kind, findings[0].example) == ("solution_differs", "fib(4)")


@pytest.mark.parametrize("sharing", [2, 3, 4])
def test_a_shared_mistake_is_no_consensus(sound, audit, sharing):
    answers = [largest(at, "0" if at < sharing else "a[0]") for at in range(6)]
    answers += [largest(at, "Integer.MIN_VALUE") for at in (2, 4)]
    assert {each.kind for each in audit(sound, answers)} <= {"shared_mistake"}


def test_nor_are_copies(sound, audit):
    copies = [largest(0, "0").replace("best", f"m{at}") + f" // {at}" for at in range(9)]
    assert [each.kind for each in audit(sound, [*copies, largest(2, "a[0]")])] == ["shared_mistake"]


@pytest.mark.parametrize("resembling", [2, 5])
def test_nor_is_half_or_less_where_the_rest_resemble_the_solution(make, audit, resembling):
    solution = "int total(int a, int b) { return a + b + 1; }"
    wrong = ["return a + b + (a == 3 ? 0 : 1);", "if (a != 3) { b++; } return Math.toIntExact((long) b + a);"]
    answers = [f"{solution} // {at}" for at in range(resembling)] + [
        f"int total(int a, int b) {{ {it} }}" for it in wrong
    ]
    assert "solution_differs" not in [each.kind for each in audit(make(solution, marks="@Wrap"), answers)]


def test_nor_is_a_crash(make, audit):
    description = "Write `largest`, which returns the largest value of an array, or 0 if it is empty."
    question = make(largest(0, "a.length == 0 ? 0 : a[0]"), marks="@Wrap", description=description)
    (finding,) = audit(question, [largest(at, "a[0]") for at in range(6)])
    assert finding.kind == "shared_mistake"


def test_a_relation_between_two_parameters(make, audit):
    code = "@C\ndef compare(a: int, b: int) -> int:\n    return 1 if a > b else -1"
    question = make(None, files={"question.py": control("Return 1 if `a` is larger, and -1 if `b` is.", code)})
    bodies = [
        "(a > b) - (a < b)",
        "-1 if a < b else 1",
        "1 if b < a else -1",
        "[-1, 1][a > b]",
        "max(-1, min(1, a - b))",
    ]
    answers = [f"def compare(a, b):\n    return {each}" for each in bodies]
    (finding,) = audit(question, answers)
    assert (finding.kind, finding.constraint, finding.would_pass) == ("unspecified", "`a != b`.", ("0", "1", "4"))


def test_programs_agree_whatever_their_prompts(make, audit):
    def program(prompt, body):
        return (
            "public static void main(String[] args) { var in = new java.util.Scanner(System.in); "
            f'System.out.println("{prompt}"); int n = Integer.parseInt(in.nextLine()); int sum = 0; {body} '
            'System.out.println("Sum: " + sum); }'
        )

    description = "Write a program that reads a number from 1 to 100, and prints `Sum: ` and the sum of 1 up to it."
    question = make(program("Last?", "for (int i = 1; i < n; i++) { sum += i; }"), description=description)
    bodies = ["sum = n * (n + 1) / 2;", "while (n > 0) { sum += n--; }", "for (int i = 0; i <= n; i++) sum = sum + i;"]
    answers = [f"class Main {{ {program(f'Prompt {chr(65 + at)}:', each)} }}" for at, each in enumerate(bodies)]
    assert audit(question, answers)[0].kind == "solution_differs"


def test_near_copies():
    code = "int f(int[] values) { int total = 0; for (int each : values) { total += each; } return total; }"
    renamed = "// Mine\npublic static " + re.sub(r"total|each", r"my\g<0>", code).replace("; ", ";\n")
    origins = Origins()
    texts = [code, renamed, code.replace("+=", "*=").replace("0", "1")]
    assert [origins.of(fingerprint([each], "java")) for each in texts] == [0, 0, 1]


def test_from_audit_to_review(tmp_path):
    stars = 'String stars(int n) { var r = ""; for (int i = 0; i < n; i++) r += n == 1 ? "+" : "*"; return r; }'
    folder = write_question(tmp_path / "q", stars, marks="@Wrap", description="Return a row of `n` stars.")
    bodies = ['"*".repeat(Math.max(n, 0))', 'n <= 0 ? "" : "*" + stars(n - 1)', 'n > 0 ? "*".repeat(n) : ""']
    answers = write(
        tmp_path / "a", {f"{at}.java": f"String stars(int n) {{ return {it}; }}" for at, it in enumerate(bodies)}
    )
    done = run("audit", folder, answers, "--json", "--workers", "1")
    assert done.returncode == 1, done.stderr
    (finding,) = records(done)
    assert {"kind": "solution_differs", "example": "stars(1)", "answers": 3, "of": 3}.items() <= finding.items()
    assert "no open finding" in run("review", folder, "--accept", "other").stderr

    control_file = folder / "Question.java"
    control_file.write_text(control_file.read_text().replace('n == 1 ? "+" : ', ""))
    (finding,) = questioner.audit(folder, sorted(answers.iterdir()), workers=1).findings
    assert (finding.kind, finding.id) == ("settled", "stars-negative")
    assert run("review", folder, input="a\n").returncode == 0
    assert "// count-inputs: stars-negative" in control_file.read_text()
    assert not (folder / "Question.audit" / "findings.jsonl").exists()


@pytest.mark.slow
@pytest.mark.parametrize("decision", ["--accept", "--dismiss"])
def test_a_decision_ends_a_finding(tmp_path, decision):
    folder = write_question(tmp_path / "q", "int half(int n) { return n / 2; }", marks="@Wrap")
    bodies = ["n >> 1", "Math.floorDiv(n, 2)", "n >>> 1", "(int) (n * 0.5)", "(n - n % 2) / 2"]
    answers = write(
        tmp_path / "a", {f"{at}.java": f"int half(int n) {{ return {it}; }}" for at, it in enumerate(bodies)}
    )
    (finding,) = questioner.audit(folder, [answers], workers=1).findings
    assert (finding.kind, finding.constraint) == ("unspecified", "`n` is not negative.")
    assert run("review", folder, decision, finding.id).returncode == 0
    after = questioner.audit(folder, [answers], workers=1)
    assert (after.findings, after.verdicts["correct"]) == ([], 5 if decision == "--accept" else 2)


def test_there_must_be_evidence(sound, tmp_path):
    sound.save(tmp_path / "q.json")
    with pytest.raises(questioner.QuestionerError, match="nothing to audit"):
        questioner.audit(tmp_path / "q.json")
    with pytest.raises(questioner.QuestionerError, match=r"has 0 \(1 compile error\)"):
        questioner.audit(tmp_path / "q.json", [write(tmp_path / "a", {"A.java": "int largest("})], workers=1)


def test_answers_that_resemble_the_solution_are_not_taken_for_copies(make, audit):
    code = "int f(int[] a) { int n = 0; for (int i = 0; i < a.length; i++) { if (a[i] % 2 == 0) { n += a[i] * i; } } "
    code += "for (int v : a) { while (v > 9 && n < 99) { v /= 10; n++; } } return n == 1 ? a.length : n - START; }"
    answers = [code.replace("START", "1").replace("v", each) for each in "vw"]
    question = make(code.replace("START", "2"), marks="@Wrap")
    assert audit(question, answers)[0].kind == "solution_differs"


def test_a_drawing_is_no_mere_wording(make, audit):
    question = make(
        'void bar(int n) { System.out.println("*".repeat(Math.min(n, 1))); }',
        marks="@Wrap",
        description="`0 <= n <= 9`",
    )
    bodies = ['System.out.println("*".repeat(n));', 'while (n-- > 0) System.out.print("*"); System.out.println();']
    (finding,) = audit(question, [f"void bar(int n) {{ {each} }}" for each in bodies])
    assert (finding.kind, finding.example) == ("solution_differs", "bar(2)")


PAIRS = "int pairs(@NotNull String s) { int n = 0; for (int i = 1; i < s.length(); i++) { TEST } return n; }"
OVERLAPPING = PAIRS.replace("TEST", "if (s.charAt(i) == s.charAt(i - 1)) { n++; }")
APART = [
    PAIRS.replace("@NotNull ", "").replace("TEST", "if (s.charAt(i) == s.charAt(i - 1)) { n++; i++; }"),
    "int pairs(String s) { if (s.length() < 2) return 0; "
    "return s.charAt(0) == s.charAt(1) ? 1 + pairs(s.substring(2)) : pairs(s.substring(1)); }",
    'int pairs(String s) { return (s.length() - s.replaceAll("(?s)(.)\\\\1", "").length()) / 2; }',
]
ABOUT_PAIRS = dict(marks="@Wrap", description="Count the doubled characters.")


@pytest.mark.slow
def test_another_reading_is_accepted_where_no_sentence_says_it(tmp_path, builder, grader):
    folder = write_question(tmp_path / "q", OVERLAPPING, **ABOUT_PAIRS)
    texts = [*APART[:2], OVERLAPPING.replace("@NotNull ", "").replace("{ n++; }", "n += 1; else continue;")]
    answers = write(tmp_path / "a", {f"{at}.java": each for at, each in enumerate(texts)})
    (finding,) = questioner.audit(folder, [answers], workers=1).findings
    assert (finding.kind, finding.constraint, finding.would_pass) == ("unspecified", None, ("0", "1"))
    assert run("review", folder, "--accept", finding.id).returncode == 0
    assert (folder / "Question.audit" / f"{finding.id}.accepted").read_text() in texts
    unheard, wrong = APART[2], APART[0].replace("i = 1", "i = 2")
    assert [grader.grade(builder.build(folder), each).verdict for each in (unheard, wrong)] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("answer", "words"),
    mostly_slow(
        [
            ('int pairs(String s) { new java.io.File("x").delete(); return 0; }', "may not"),
            ("int other() { return 0; }", "no longer fits"),
            ("int pairs(String s) { return 0; }", "fails an example"),
        ],
        every=3,
    ),
)
def test_an_accepted_answer_is_not_trusted(attempt_build, answer, words):
    files = {"Question.audit/one.accepted": answer}
    (problem,) = attempt_build(
        OVERLAPPING, files=files, marks="@Wrap", description='`pairs("aa")` returns 1.'
    ).report.problems
    assert (problem.kind, words in problem.message) == ("accepted", True) and problem.file.endswith("one.accepted")


def test_an_accepted_answer_cannot_empty_a_question(attempt_build):
    files = {"Question.audit/one.accepted": "int pairs(String s) { return 0; }"}
    assert kinds(attempt_build(OVERLAPPING, files=files, **ABOUT_PAIRS).report.problems) == ["hollow"]
