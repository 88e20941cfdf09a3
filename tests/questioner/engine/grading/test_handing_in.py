"""What students really hand in."""

import pytest

from tests.support import RIGHT, in_class

METHOD = "int larger(int a, int b) {\n  return Math.max(a, b);\n}\n"
CLASS = RIGHT.read_text()
ACCOUNT = """private long total;
public void deposit(int n) { if (n < 1) throw new IllegalArgumentException(); total += n; }
public boolean withdraw(int n) {
  if (n < 1) throw new IllegalArgumentException();
  if (n > total) return false;
  total -= n;
  return true;
}
public long balance() { return total; }
"""
MAIN = 'public static void main(String[] args) { System.exit(new java.io.File("x").hashCode()); }\n'


@pytest.mark.parametrize(
    "source",
    [
        "package edu.example.hw1;\n" + CLASS,
        "import java.util.*;\nimport java.io.File;\n" + CLASS,
        "\ufeff" + CLASS,
        CLASS.replace("\n", "\r\n").encode(),
        CLASS.replace("\n", "\r").encode(),
        CLASS.encode("utf-8-sig"),
        CLASS.encode("utf-16"),
        ("// café\n" + CLASS).encode("cp1252"),
        CLASS + "class Helper { }\n",
        CLASS.replace("{", "{ public static final int LIMIT = 3; public static void helper() { }", 1),
        CLASS.replace("{", "{" + MAIN, 1),
        {"Whatever (1).java": CLASS},
        {
            "A.java": CLASS.replace("!(", "Logic.not("),
            "B.java": "class Logic { static boolean not(boolean b) { return !b; } }",
        },
    ],
)
def test_a_class_in_any_usual_form(grader, sample, source):
    assert grader.grade(sample("three_ints"), source).verdict == "correct"


@pytest.mark.parametrize(
    "source",
    [
        METHOD,
        "public static " + METHOD,
        "private " + METHOD,
        "package a;\nimport java.util.List;\n" + METHOD,
        METHOD + MAIN,
        in_class(METHOD),
        in_class("public static " + METHOD + MAIN, name="Main"),
        "static final int UNUSED = 0;\n" + METHOD + "int helper() { return 1; }",
        "static int larger(int a, int b) { return new Pick().of(a, b); }\n"
        "class Pick { int of(int a, int b) { return a < b ? b : a; } }",
        METHOD + "// the end, with no newline",
    ],
)
def test_a_method_alone_or_in_its_class(grader, sample, source):
    assert grader.grade(sample("larger_of_two"), source).verdict == "correct"


@pytest.mark.slow
def test_extra_object_methods_and_private_statics_are_fine(grader, sample):
    extras = """private static int made; public String toString() { return "" + total; }
    public boolean equals(Object o) { return o == this; } public int hashCode() { return 1; }"""
    assert grader.grade(sample("bank_account"), in_class(ACCOUNT + extras, "Account")).verdict == "correct"


@pytest.mark.slow
def test_static_state_is_judged_by_behaviour(grader, sample):
    result = grader.grade(sample("bank_account"), in_class(ACCOUNT.replace("private", "private static"), "Account"))
    assert result.verdict == "incorrect"
    assert sum("new Account()" in call for call in result.failure.calls) == 2


@pytest.mark.parametrize(
    ("members", "expected", "found"),
    [
        (ACCOUNT.replace("private long", "public long"), "private long total", "public long total"),
        (ACCOUNT.replace("balance", "getBalance"), "public long balance()", "public long getBalance()"),
        (ACCOUNT.replace("long balance", "double balance"), "public long balance()", "public double balance()"),
        (ACCOUNT.replace("public void", "void"), "public void deposit(int)", "Found:    void deposit(int)"),
        (ACCOUNT + "public void setTotal(long n) { total = n; }", "setter", "public void setTotal(long)"),
        (ACCOUNT + "Account(int start) { }", "public Account()", "Account(int)"),
    ],
)
def test_a_design_error_shows_expected_beside_found(grader, sample, members, expected, found):
    result = grader.grade(sample("bank_account"), in_class(members, "Account"))
    assert result.verdict == "design_error"
    assert expected in result.message
    assert found in result.message


@pytest.mark.parametrize(
    ("name", "source", "verdict", "line"),
    [
        ("larger_of_two", "\n\nint larger(int a, int b) {\n  return c;\n}", "compile_error", 4),
        ("larger_of_two", "int larger(int a, int b) {\n\n  return a / b;\n}", "incorrect", None),
        ("larger_of_two", "import java.util.*;\nint larger(int a, int b) {\n  throw new Error();\n}", "incorrect", 3),
        ("fizz_buzz", "int x = 0;\nSystem.out.println(number / x);", "incorrect", 2),
        ("fizz_buzz", "int x = 0;\n\nint y = x\n", "compile_error", 3),
        ("three_ints", "package a;\r\n\r\n" + CLASS.replace("return", "System.exit(0); return"), "forbidden", 5),
    ],
)
def test_lines_are_the_students_own(grader, sample, name, source, verdict, line):
    result = grader.grade(sample(name), source)
    assert result.verdict == verdict
    assert line is None or result.line == line


@pytest.mark.parametrize("name", ["three_ints", "larger_of_two", "fizz_buzz"])
@pytest.mark.parametrize(
    ("source", "verdict", "reason"),
    [
        (b"", "compile_error", "no code"),
        ("// nothing yet\n", "compile_error", "no code"),
        (b"\xca\xfe\xba\xbe\x00\x00\x00\x3d", "compile_error", "not a text file"),
        (b"/" * 5_000_000, "limit_exceeded", "100,000 characters"),
        ("class A { int x = " + "(" * 20_000 + "1" + ")" * 20_000 + "; }", "limit_exceeded", "nested"),
        ("}}}", "compile_error", "line 1"),
    ],
    ids=["empty", "comment", "binary", "huge", "nested", "braces"],
)
def test_an_unusable_file_gets_a_verdict_with_a_reason(grader, sample, name, source, verdict, reason):
    result = grader.grade(sample(name), source)
    assert (result.verdict, result.score) == (verdict, 0)
    assert reason in result.message


def test_a_pasted_curly_quote_is_named(grader, sample):
    result = grader.grade(sample("fizz_buzz"), "System.out.println(\u201cFizz\u201d);")
    assert "left double quotation mark" in result.message


def test_own_copies_of_common_code_are_set_aside(grader, sample):
    source = """enum Pass { NONE, STUDENT, MEMBER } record Visitor(int age, Pass pass) { }
    int price(Visitor v) {
      return v.age() <= 5 || v.pass() == Pass.MEMBER ? 0 : v.age() > 64 || v.pass() == Pass.STUDENT ? 8 : 14;
    }"""
    assert grader.grade(sample("ticket_price"), source).verdict == "correct"


@pytest.mark.parametrize(
    ("declared", "verdict"),
    [("ArrayList<Integer>", "correct"), ("ArrayList<Object>", "design_error"), ("Collection<Integer>", "design_error")],
)
def test_a_result_may_be_declared_as_a_narrower_collection(make, grader, declared, verdict):
    question = make("List<Integer> f(int n) { return List.of(n, 1); }", marks="@Wrap")
    answer = f"import java.util.*; {declared} f(int n) {{ return new ArrayList<>(List.of(n, 1)); }}"
    assert grader.grade(question, answer).verdict == verdict


@pytest.mark.parametrize(
    ("imports", "result", "verdict"),
    [
        ("import java.awt.*; import java.sql.Date;", "Math.max(a, b)", "correct"),
        ("", "new java.awt.Point(a, b).x", "forbidden"),
        ("import java.nowhere.*;", "Math.max(a, b)", "compile_error"),
    ],
)
def test_an_answer_may_name_any_module_of_the_jdk(grader, sample, imports, result, verdict):
    source = f"{imports}\nint larger(int a, int b) {{ return {result}; }}"
    assert grader.grade(sample("larger_of_two"), source).verdict == verdict
